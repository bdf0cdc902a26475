package html

import (
	"encoding/base64"
	"html/template"
	"slices"
	"sync"

	"benchbook/generator/analysis/doubt"
	"benchbook/generator/config"
	"benchbook/generator/internal/slice"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

// Anchors of the page's own sections. A heading's id never has a dot, so none can collide.
const (
	resultsAnchor = "page.results"
	methodAnchor  = "page.method"
)

func viewAnchor(v *report.View) string { return "view." + v.ID }

// pageData is what every template is given. It embeds nothing, since a template is slow to find
// a field that is embedded.
type pageData struct {
	Site        *config.Site
	Title       string
	Description string
	URL         string // of this page, if the site has a base URL
	Root        string // the way from this page to the site's top
	Alone       bool   // the page is a file on its own, with no site around it

	Stylesheets, Scripts []string // by address, on a site
	Style                template.CSS
	Script               template.JS

	Entries []*Entry // on the index

	// The rest is on an experiment's page.
	Experiment Experiment
	Finding    template.HTML
	Advice     template.HTML
	Span       template.HTML // of a history
	Tally      *report.Tally
	Claims     []claimData
	Doubts     doubt.List // that figures refer to
	Settled    doubt.List // that no figure rests on
	Contents   []notes.Heading

	Opening, Notes  template.HTML
	Views, Appendix []template.HTML

	Sources       []sourceData
	Omissions     []report.Omission
	Formulas      []report.Term
	Circumstances []report.Term
	HasVerdicts   bool
	Provenance    template.HTML
}

// An Experiment is what a byline is given.
type Experiment struct {
	*config.Experiment
	Index string // the address of the index, where tags lead; empty in a single file
}

// size returns a little more than the bytes that the page will take.
func (d *pageData) size() int {
	size := 64<<10 + len(d.Style) + len(d.Script) + len(d.Notes) + len(d.Provenance)
	for _, view := range slices.Concat(d.Views, d.Appendix) {
		size += len(view)
	}
	for _, e := range d.Entries {
		size += 512 + len(e.Summary) + len(e.Thumbnail)
	}
	return size
}

type claimData struct {
	report.Claim
	Evidence []template.HTML
	More     int // rows beyond the evidence
}

type sourceData struct {
	report.Source
	URL string // where the raw file is published, if it is
}

// A pageWriter renders one page, and notes what it turned out to need.
type pageWriter struct {
	site         *Site
	page         *Page
	alone, inert bool // a single file; one with no scripts

	hasCharts, hasFlames bool
	hasDashboard         bool
	links                []*notes.Link
	spare                []byte // empty, with room to append
	bulk                 bulk
	ledger               report.Ledger // of the figures written so far
}

// keep returns a part of the page that was appended to p.spare, whose room the next part reuses.
func (p *pageWriter) keep(part []byte) template.HTML {
	p.spare = part[:0]
	return template.HTML(part)
}

// A workspace is the memory that one page after another is rendered in.
type workspace struct {
	html  []byte
	spare [256 << 10]byte // enough for most parts of most pages
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// WritePage writes an experiment's page and the files that go with it.
func (s *Site) WritePage(page *Page, write Writer) (*Entry, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	p := &pageWriter{site: s, page: page, spare: w.spare[:0]}
	data := p.data()
	data.Root, data.Experiment.Index = "../", "../index.html"
	data.Scripts = slice.Map(p.scripts(), assetPath)
	data.Stylesheets = slice.Map(stylesheets(page.Note, p.hasDashboard), assetPath)
	html, err := s.render(w.html, "page.html", data)
	if err != nil {
		return nil, err
	}
	w.html = html
	folder := page.Experiment.ID + "/"
	files := map[string][]byte{folder + "index.html": p.bulk.fill(html)}
	if page.Note != nil {
		for _, image := range page.Note.Images {
			files[folder+image.Name] = image.Data
		}
	}
	for _, raw := range page.Raw {
		files[folder+rawPath(raw.Name)] = raw.Data
	}
	for name, content := range files {
		if err := write(name, content); err != nil {
			return nil, err
		}
	}
	return p.entry(data), nil
}

// Standalone returns a page as one file that needs no other. An inert one has no scripts.
func (s *Site) Standalone(page *Page, inert bool) ([]byte, error) {
	p := &pageWriter{site: s, page: page, alone: true, inert: inert}
	data := p.data()
	data.Alone, data.URL = true, ""
	data.Style = template.CSS(s.inline(stylesheets(page.Note, p.hasDashboard)...))
	if !inert {
		data.Script = s.packScripts(p.scripts())
	}
	html, err := s.render(nil, "page.html", data)
	return p.bulk.fill(html), err
}

// stylesheets lists those that a page needs. Its note may be nil.
func stylesheets(note *notes.Note, hasDashboard bool) []string {
	names := []string{"site.css", "chart.css"}
	if note != nil && note.HasMath {
		names = append(names, "vendor/temml.css")
	}
	if note != nil && (note.HasMath || note.HasCode) {
		names = append(names, "notes.css")
	}
	if hasDashboard {
		names = append(names, dashboardStyle)
	}
	return append(names, "custom.css")
}

func (p *pageWriter) scripts() []string {
	names := []string{"table.js", "origin.js"}
	if note := p.page.Note; note != nil && note.HasMath {
		names = append(names, mathScripts...)
	}
	if p.hasCharts || p.hasFlames {
		names = append(names, "save.js")
	}
	if p.hasCharts {
		names = append(names, "vendor/echarts.min.js", "chart.js")
	}
	if p.hasFlames {
		names = append(names, "flame.js")
	}
	if p.hasDashboard {
		names = append(names, dashboardScripts...)
	}
	return names
}

func (p *pageWriter) data() *pageData {
	page, e := p.page, p.page.Experiment
	d := &pageData{
		Site: p.site.Site, Title: e.Title, Description: page.Finding.String(),
		Experiment: Experiment{Experiment: e},
		Finding:    template.HTML(p.appendFinding(nil)),
		Advice:     template.HTML(p.appendText(nil, page.Advice)), Tally: page.Tally(),
		Span:      template.HTML(p.appendText(nil, page.Span())),
		Omissions: page.Omissions(), Formulas: page.Formulas(), Circumstances: page.Circumstances(),
		HasVerdicts: page.HasVerdicts(),
	}
	if p.site.BaseURL != "" {
		d.URL = p.site.BaseURL + escapePath(e.ID) + "/"
	}
	for _, claim := range page.Claims {
		c := claimData{Claim: claim, More: claim.Rows - len(claim.Evidence)}
		for _, text := range claim.Evidence {
			c.Evidence = append(c.Evidence, template.HTML(p.appendText(nil, text)))
		}
		d.Claims = append(d.Claims, c)
	}
	d.Doubts, d.Settled = page.Doubts.Open(), page.Doubts.Settled()
	views := page.Views
	if page.Note != nil {
		var opening []byte
		opening, views = p.appendOpening(p.spare)
		d.Opening = p.keep(opening)
		d.Notes = template.HTML(page.Note.HTML(p))
		d.Contents = slices.DeleteFunc(slices.Clone(page.Note.Headings), func(h notes.Heading) bool { return h.Level > 3 })
	}
	d.Views, d.Appendix = p.views(views), p.views(page.Appendix)
	if d.Views != nil || d.Appendix != nil {
		d.Contents = append(d.Contents, notes.Heading{Level: 2, ID: resultsAnchor, Text: "Results"})
	}
	d.Contents = append(d.Contents, notes.Heading{Level: 2, ID: methodAnchor, Text: "Data and method"})
	for _, source := range page.Sources() {
		s := sourceData{Source: source}
		if !p.alone && slices.ContainsFunc(page.Raw, func(raw Raw) bool { return raw.Name == source.Name }) {
			s.URL = escapePath(rawPath(source.Name))
		}
		d.Sources = append(d.Sources, s)
	}
	if !p.inert {
		d.Provenance = p.keep(p.appendProvenance(p.spare, d.Sources, page.Explain(&p.ledger)))
	}
	return d
}

// appendFinding sets whatever follows the headline in smaller type. An author's own words stay whole.
func (p *pageWriter) appendFinding(b []byte) []byte {
	headline, rest := p.page.Finding.Headline()
	if rest == nil || p.page.Experiment.Finding != "" {
		return p.appendText(b, p.page.Finding)
	}
	b = append(p.appendText(b, headline), " <small>"...)
	return append(p.appendText(b, rest), "</small>"...)
}

func (p *pageWriter) views(views []*report.View) (rendered []template.HTML) {
	for _, v := range p.page.Unplaced(views) {
		rendered = append(rendered, p.keep(p.appendView(p.spare, v)))
	}
	return rendered
}

// ImageURL implements notes.Page.
func (p *pageWriter) ImageURL(image *notes.Image) string {
	if p.alone {
		return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
	}
	return image.Name
}
