// Package report lays out one experiment as plain data: its finding, charts, tables and method.
// Every number is formatted here, once, and keeps a reference to where it came from.
// There is no HTML; see site, export and terminal for the outputs.
package report

import (
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
	"benchbook/generator/render/chart"
)

// Analysis is the result that a Report lays out.
type Analysis = analysis.Result

// A Report is what there is to say about an experiment. It is not safe for concurrent use.
type Report struct {
	*Analysis

	Finding Text
	Doubts  []*Doubt
	Claims  []Claim
	Views   []*View
	// Appendix has each comparison in full, where the configured views may show only parts.
	Appendix []*View

	origins *originTable
	colours map[string]map[string]int // by dimension, then by value
}

// A Figure is a piece of text that may be a number with a history.
type Figure struct {
	Text   string
	Origin int // its number in Report.Provenance, from 1; 0 for plain text
	Doubts DoubtSet
	IsName bool // the user's own name for something
}

// A Text is a sentence or two with figures in it.
type Text []Figure

func (t Text) String() string {
	var b strings.Builder
	for _, f := range t {
		b.WriteString(f.Text)
	}
	return b.String()
}

// A View is one place on the page: charts and tables under a title.
type View struct {
	ID, Title string
	Lead      Text // what to see in it
	Charts    []*chart.Chart
	Tables    []*Table
	Remarks   []string // how to read it, and what it leaves out
	Folded    bool
	// Events, where an output can show them, take the place of the tables.
	Events []Event
	Grid   bool // the charts are small, and go side by side
}

// Brief returns a report with only its finding and doubts, for outputs that need no more.
// Its figures have no origins, so several cores may ask for its tables at once.
func Brief(a *analysis.Result) *Report { return begin(a, nil) }

func begin(a *analysis.Result, origins *originTable) *Report {
	r := &Report{Analysis: a, origins: origins}
	r.gatherDoubts()
	if len(r.Trends) > 0 && len(r.Comparisons) == 0 {
		r.Finding = r.timeline(0).finding()
	} else {
		r.Finding = joined(r.finding(), r.reasons())
	}
	return r
}

// New returns the whole report. A claim that fails is no error here; see Claim.Failure.
// Despite an error the report can still check a note's selections.
func New(a *analysis.Result) (*Report, error) {
	r := begin(a, newOriginTable())
	var problems diag.List
	for _, block := range a.Experiment.Views {
		view, err := r.view(block)
		problems.Add(err)
		r.Views = append(r.Views, view)
	}
	if len(r.Trends) == 0 || len(r.Comparisons) > 0 {
		r.addDefaultViews()
	}
	for i := range r.Trends {
		r.timeline(i).addViews()
	}
	for _, block := range a.Experiment.Claims {
		claim, err := r.claim(block)
		problems.Add(err)
		r.Claims = append(r.Claims, claim)
	}
	return r, problems.Err()
}

// View returns the view with an id, or an error that lists the choices.
func (r *Report) View(id string) (*View, error) {
	var ids []string
	for _, views := range [][]*View{r.Views, r.Appendix} {
		for _, v := range views {
			if v.ID == id {
				return v, nil
			}
			ids = append(ids, v.ID)
		}
	}
	return nil, failf("there is no view %q", id).WithHint(diag.Suggest(id, "views", ids))
}

// Thumbnail returns a small version of the first chart, or nil.
func (r *Report) Thumbnail() *chart.Chart {
	for _, v := range r.Views {
		if len(v.Charts) > 0 {
			small := *v.Charts[0]
			small.Compact = true
			return &small
		}
	}
	return nil
}

// comparisons returns the comparison with an id, or all of them for "".
func (r *Report) comparisons(id string) ([]*compare.Comparison, error) {
	var ids []string
	for i, c := range r.Comparisons {
		if c.ID == id {
			return r.Comparisons[i : i+1], nil
		}
		ids = append(ids, c.ID)
	}
	if id != "" {
		return nil, failf("there is no comparison %q", id).WithHint(diag.Suggest(id, "comparisons", ids))
	}
	return r.Comparisons, nil
}

func failf(format string, args ...any) diag.Problem { return diag.Position{}.Errorf(format, args...) }
