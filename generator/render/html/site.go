// Package html renders reports as HTML: a site of pages with an index, or one page that stands alone.
// It computes no numbers and touches no output folder; see report and output for those.
package html

import (
	"html/template"
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

// A Writer stores one file of a site under a slash path. It does not keep data.
type Writer func(name string, data []byte) error

// A Page is everything that one experiment shows.
type Page struct {
	*report.Report
	Note *notes.Note // nil if it has none
	Raw  []Raw
}

// A Raw is a file of results that the config publishes as it is.
type Raw struct {
	Path, Name string // in the project, and as published
	Data       []byte
}

// WithViews returns a copy of the page in which each view is replaced by what change makes of it.
func (p *Page) WithViews(change func(*report.View) *report.View) *Page {
	return &Page{Report: p.Report.WithViews(change), Note: p.Note, Raw: p.Raw}
}

// Unplaced returns the views that follow the notes: those that the notes neither show nor must ask for.
func (p *Page) Unplaced(views []*report.View) []*report.View {
	return slices.DeleteFunc(slices.Clone(views), func(v *report.View) bool {
		return v.OnRequest || p.Note != nil && p.Note.Places(v)
	})
}

// A Site renders the pages of one project. It is safe for concurrent use.
type Site struct {
	*config.Site
	Experiments []*config.Experiment // those that get a page
	Inputs      []string             // the project's own templates and assets
	// PublishesDrafts lets any page link to a draft. A preview shows drafts, but does not publish them.
	PublishesDrafts bool

	templates *template.Template
	assets    map[string][]byte // those that the project overrides or adds
	targets   map[string]*config.Experiment
}

// New loads a project's templates and assets over the embedded ones.
func New(project *config.Site, drafts bool) (*Site, error) {
	s := &Site{Site: project, PublishesDrafts: drafts}
	for _, e := range project.Experiments {
		if drafts || !e.Draft {
			s.Experiments = append(s.Experiments, e)
		}
	}
	s.indexTargets()
	if err := s.loadTheme(); err != nil {
		return nil, err
	}
	return s, nil
}
