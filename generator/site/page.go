package site

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"benchbook/generator/chart"
	"benchbook/generator/config"
	"benchbook/generator/notes"
	"benchbook/generator/report"
)

// Anchors of the page's own sections. A heading's id never has a dot, so none can collide.
const (
	resultsAnchor = "page.results"
	methodAnchor  = "page.method"
)

func viewAnchor(v *report.View) string { return "view." + v.ID }

// A frame is what every template is given.
type frame struct {
	Site        *config.Site
	Title       string
	Description string
	URL         string // of this page, if the site has a base URL
	Root        string // the way from this page to the site's top
	Alone       bool   // the page is a file on its own, with no site around it

	Stylesheets, Scripts []string // by address, on a site
	Style                template.CSS
	Script               template.JS
}

// pageData is what page.html is given.
type pageData struct {
	frame
	Experiment *config.Experiment
	Finding    template.HTML
	Claims     []claimData
	Doubts     []*report.Doubt // that figures refer to
	Settled    []*report.Doubt // that no figure rests on
	Contents   []notes.Heading

	Notes           template.HTML
	Views, Appendix []template.HTML

	Sources       []sourceData
	Omissions     []report.Omission
	Formulas      []report.Term
	Circumstances []report.Term
	Provenance    template.HTML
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
	links                []*notes.Link
	scratch              []byte
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// WritePage writes an experiment's page and the files that go with it.
func (s *Site) WritePage(page *Page, write Writer) (*Entry, error) {
	p := &pageWriter{site: s, page: page}
	data := p.data()
	data.Root = "../"
	for _, name := range p.scripts() {
		data.Scripts = append(data.Scripts, assetPath(name))
	}
	data.Stylesheets = stylesheetPaths()
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if err := s.execute(buf, "page.html", data); err != nil {
		return nil, err
	}
	folder := page.Experiment.ID + "/"
	files := map[string][]byte{folder + "index.html": buf.Bytes()}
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
	// Inside an element, these would end it or open a comment. Escaped, they mean the same.
	closer := regexp.MustCompile(`(?i)<(/script|/style|!--)`)
	inline := func(names []string) (text []byte) {
		for _, name := range names {
			text = append(append(text, s.asset(name)...), '\n')
		}
		if bytes.Contains(text, []byte("<!--")) || bytes.Contains(bytes.ToLower(text), []byte("</s")) {
			text = closer.ReplaceAll(text, []byte(`<\$1`))
		}
		return text
	}
	if data.Style = template.CSS(inline(stylesheets)); !inert {
		data.Script = template.JS(inline(p.scripts()))
	}
	var buf bytes.Buffer
	err := s.execute(&buf, "page.html", data)
	return buf.Bytes(), err
}

var stylesheets = []string{"site.css", "chart.css", "custom.css"}

func stylesheetPaths() (paths []string) {
	for _, name := range stylesheets {
		paths = append(paths, assetPath(name))
	}
	return paths
}

func (p *pageWriter) scripts() []string {
	names := []string{"table.js", "origin.js"}
	if p.hasCharts {
		names = append(names, "vendor/echarts.min.js", "chart.js")
	}
	if p.hasFlames {
		names = append(names, "flame.js")
	}
	return names
}

func (p *pageWriter) data() *pageData {
	page, e := p.page, p.page.Experiment
	d := &pageData{
		frame:      frame{Site: p.site.Site, Title: e.Title, Description: page.Finding.String()},
		Experiment: e,
		Finding:    template.HTML(p.appendText(nil, page.Finding)),
		Omissions:  page.Omissions(), Formulas: page.Formulas(), Circumstances: page.Circumstances(),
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
	for _, doubt := range page.Doubts {
		if doubt.Number > 0 {
			d.Doubts = append(d.Doubts, doubt)
		} else {
			d.Settled = append(d.Settled, doubt)
		}
	}
	if page.Note != nil {
		d.Notes = template.HTML(page.Note.HTML(p))
		d.Contents = slices.DeleteFunc(slices.Clone(page.Note.Headings), func(h notes.Heading) bool { return h.Level > 3 })
	}
	d.Views, d.Appendix = p.views(page.Views), p.views(page.Appendix)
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
		p.scratch = appendProvenance(p.scratch[:0], d.Sources, page.Provenance())
		d.Provenance = template.HTML(p.scratch)
	}
	return d
}

func (p *pageWriter) views(views []*report.View) (rendered []template.HTML) {
	for _, v := range p.page.Unplaced(views) {
		p.scratch = p.AppendView(p.scratch[:0], v)
		rendered = append(rendered, template.HTML(p.scratch))
	}
	return rendered
}

// AppendView implements notes.Page.
func (p *pageWriter) AppendView(b []byte, v *report.View) []byte {
	element, heading := "figure", "figcaption"
	if v.Folded && (p.page.Note == nil || !p.page.Note.Places(v)) {
		element, heading = "details", "summary"
	}
	b = appendAll(b, "<", element, ` class="view" id="`, escape(viewAnchor(v)), `"><`, heading, ">", escape(v.Title), "</", heading, ">\n")
	if v.Lead != nil {
		b = append(p.appendText(append(b, `<p class="lead">`...), v.Lead), "</p>\n"...)
	}
	if v.Grid {
		b = append(b, `<div class="timelines">`...)
	}
	for _, c := range v.Charts {
		if v.Grid {
			b = append(b, "<div>"...)
		}
		if c.Title != v.Title {
			b = appendAll(b, `<p class="subtitle">`, escape(c.Title), "</p>")
		}
		p.hasCharts, p.hasFlames = p.hasCharts || c.Kind != chart.Flame, p.hasFlames || c.Kind == chart.Flame
		if b = c.AppendHTML(b, !p.inert); v.Grid {
			b = append(b, "</div>"...)
		}
	}
	if v.Grid {
		b = append(b, "</div>"...)
	}
	if v.Events != nil {
		b = appendFolded(b, v.Events, shownEvents, "events", " earlier", p.appendEvent)
	} else {
		for _, t := range v.Tables {
			b = p.appendTable(b, v.Title, t)
		}
	}
	if v.Remarks != nil {
		b = append(b, `<p class="remarks">`...)
		for _, remark := range v.Remarks {
			b = appendAll(b, escape(remark), " ")
		}
		b = append(b, "</p>"...)
	}
	return appendAll(b, "</", element, ">\n")
}

// How many events, and changes within one, are shown before the rest are folded.
const shownEvents, shownChanges = 6, 4

func (p *pageWriter) appendEvent(b []byte, e report.Event) []byte {
	if e.Link != "" {
		b = appendAll(b, `<a href="`, escape(e.Link), `" rel="noreferrer">`, escape(e.Range), "</a>")
	} else {
		b = appendAll(b, "<b>", escape(e.Range), "</b>")
	}
	b = appendAll(b, " ", escape(e.Subject), ` <span class="where">`, escape(e.Remark), "</span>")
	return appendFolded(b, e.Changes, shownChanges, "changes", " more", p.appendText)
}

// appendFolded appends a list whose items past the first few are folded away.
func appendFolded[T any](b []byte, items []T, shown int, class, more string, appendItem func([]byte, T) []byte) []byte {
	list := func(items []T) {
		b = appendAll(b, `<ul class="`, class, `">`)
		for _, item := range items {
			b = append(appendItem(append(b, "<li>"...), item), "</li>\n"...)
		}
		b = append(b, "</ul>"...)
	}
	if len(items) <= shown+1 {
		list(items)
		return b
	}
	list(items[:shown])
	b = appendAll(b, "<details><summary>", strconv.Itoa(len(items)-shown), more, "</summary>")
	list(items[shown:])
	return append(b, "</details>"...)
}

// ImageURL implements notes.Page.
func (p *pageWriter) ImageURL(image *notes.Image) string {
	if p.alone {
		return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
	}
	return image.Name
}
