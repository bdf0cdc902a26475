package html

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"benchbook/assets"
	"benchbook/generator/internal/slice"
	"benchbook/generator/render/chart"
	"benchbook/generator/render/notes"
)

// maxSearchText bounds what one note adds to the search index.
const maxSearchText = 50_000

// An Entry is what the rest of the site needs to know about a page.
type Entry struct {
	Experiment
	ID, Title string // as in the experiment, where a template is slower to find them
	URL       string
	Summary   template.HTML // the finding
	Thumbnail template.HTML

	finding string
	search  []byte // a JSON array, as assets/search.js reads it
	anchors []string
	links   []*notes.Link
}

func (p *pageWriter) entry(data *pageData) *Entry {
	page := p.page
	e := &Entry{
		Experiment: Experiment{page.Experiment, "index.html"},
		ID:         page.Experiment.ID,
		Title:      page.Experiment.Title,
		URL:        pagePath(page.Experiment.ID),
		finding:    data.Description,
		links:      p.links,
	}
	var summary []byte
	for _, f := range page.Finding {
		if f.Origin != nil {
			summary = appendDoubts(appendAll(summary, "<b>", escape(f.Text), "</b>"), f.Doubts, escape(e.URL))
		} else {
			summary = append(summary, escape(f.Text)...)
		}
	}
	e.Summary = template.HTML(summary)
	if small := page.Thumbnail(); small != nil {
		e.Thumbnail = template.HTML(chart.AppendHTML(p.spare, small, false))
	}
	text := ""
	if page.Note != nil {
		text = page.Note.PlainText()
		for _, h := range page.Note.Headings {
			e.anchors = append(e.anchors, h.ID)
		}
	}
	for _, v := range slices.Concat(page.Views, page.Appendix) {
		e.anchors = append(e.anchors, viewAnchor(v))
	}
	e.anchors = append(e.anchors, resultsAnchor, methodAnchor)
	text = strings.ToValidUTF8(text[:min(len(text), maxSearchText)], "")
	e.search = bytes.Clone(appendList(p.spare, []string{e.ID, data.Description + " " + text, strings.Join(page.Names(), " · ")}, appendString))
	return e
}

// WriteShared writes everything but the experiments' own pages.
func (s *Site) WriteShared(entries []*Entry, write Writer) error {
	if err := s.WriteIndex(entries, write); err != nil {
		return err
	}
	for _, name := range overlaid(assets.FS, s.assets) {
		if name == unpacker || strings.HasSuffix(name, packedExtension) {
			continue // only a single file needs them
		}
		if err := write(assetPath(name), s.asset(name)); err != nil {
			return err
		}
	}
	// It is served at any depth, so it can link to nothing by a relative path.
	missing := &pageData{Site: s.Site, Title: "Page not found", Root: s.BaseURL, Alone: true}
	missing.Style = template.CSS(slices.Concat(s.asset("site.css"), s.asset("custom.css")))
	if err := s.writeTemplate("404.html", missing, write); err != nil {
		return err
	}
	return write(".nojekyll", nil)
}

// WriteIndex writes the files that list every page: the index, its feed, its search and the sitemap.
func (s *Site) WriteIndex(entries []*Entry, write Writer) error {
	// The newest come first, and otherwise the config's order holds.
	entries = slices.SortedStableFunc(slices.Values(entries), func(a, b *Entry) int {
		return strings.Compare(b.Date, a.Date)
	})
	index := &pageData{
		Entries: entries, Site: s.Site, Title: s.Title, Description: s.Description, URL: s.BaseURL,
		Stylesheets: slice.Map(stylesheets(nil, false), assetPath), Scripts: []string{assetPath("search.js")},
	}
	if err := s.writeTemplate("index.html", index, write); err != nil {
		return err
	}
	feed, err := s.feed(entries)
	if err != nil {
		return err
	}
	if err := write(feedPath, feed); err != nil {
		return err
	}
	// A script, not JSON, since a page opened from disk may not fetch.
	size := 0
	for _, e := range entries {
		size += len(e.search) + 1
	}
	search := appendList(slices.Grow([]byte("window.benchbookSearch="), size+4), entries, func(b []byte, e *Entry) []byte {
		return append(b, e.search...)
	})
	if err := write(assetPath("search-index.js"), append(search, ";\n"...)); err != nil || s.BaseURL == "" {
		return err
	}
	sitemap := appendAll(nil, `<?xml version="1.0" encoding="UTF-8"?>`+"\n",
		`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`+"\n",
		"<url><loc>", escape(s.BaseURL), "</loc></url>\n")
	for _, e := range entries {
		if sitemap = appendAll(sitemap, "<url><loc>", escape(s.BaseURL+escapePath(e.ID)), "/</loc>"); e.Date != "" {
			sitemap = appendAll(sitemap, "<lastmod>", e.Date, "</lastmod>")
		}
		sitemap = append(sitemap, "</url>\n"...)
	}
	return write("sitemap.xml", append(sitemap, "</urlset>\n"...))
}

func (s *Site) writeTemplate(name string, data *pageData, write Writer) error {
	html, err := s.render(nil, name, data)
	if err != nil {
		return err
	}
	return write(name, html)
}
