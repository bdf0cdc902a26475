// Package report lays out an analysis.Result as plain data: its finding, charts, tables and method.
// Every number is formatted here, once, and keeps a reference to where it came from.
//
// The same Result always gives the same Report. There is no HTML; see render for the outputs.
package report

import (
	"strings"
	"sync"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/doubt"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
)

// A Report is what there is to say about an experiment. Nothing changes it once it is made, so any
// number of outputs may render it, in any order or at once.
type Report struct {
	*analysis.Result

	Finding Text
	Advice  Text // what was guessed, and how to settle what is in doubt
	Claims  []Claim
	Views   []*View
	// Appendix has each comparison in full, where the configured views may show only parts.
	Appendix []*View

	memo *sync.Map // each column's scaler, metric's ranking and comparison's leading metric, once needed
}

func remembered[T any](memo *sync.Map, key any, compute func() T) T {
	known, ok := memo.Load(key)
	if !ok {
		known, _ = memo.LoadOrStore(key, compute())
	}
	return known.(T)
}

// A Figure is a piece of text that may be a number with a history.
type Figure struct {
	Text   string
	Origin Origin // nil for plain text
	Doubts doubt.Set
	IsName bool       // the user's own name for something
	Link   *ChartLink // where a page draws what it names, if anywhere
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
	Charts    []*plot.Chart
	Tables    []*Table
	Remarks   []string // how to read it, and what it leaves out
	Legend    string   // explains columns that other views may have too
	Folded    bool
	// Events, where an output can show them, take the place of the tables.
	Events []Event
	Grid   bool // the charts are small, and go side by side
	// A Dashboard, where an output can show one, takes the place of the tables too.
	Dashboard *Dashboard
	OnRequest bool // it is shown only where the notes place it
}

// Brief returns a report with only its finding, for outputs that need no views or claims.
func Brief(result *analysis.Result) *Report {
	r := &Report{Result: result, memo: &sync.Map{}}
	if len(r.Trends) > 0 && len(r.Comparisons) == 0 {
		r.Finding = r.timeline(0).finding()
	} else {
		r.Finding, r.Advice = r.withCurves(joined(r.finding(), r.reasons())), joined(r.choice(), r.settlement())
	}
	r.Finding = joined(r.Finding, r.rerunFinding())
	return r
}

// A builder adds the views to a report.
type builder struct {
	*Report
	colours map[string]map[string]int // of series: by their dimensions, then by name
}

// New returns the whole report. A claim that fails is no error here; see Claim.Failure.
// Despite an error the report can still check a note's selections.
func New(result *analysis.Result) (*Report, error) {
	b := &builder{Report: Brief(result), colours: map[string]map[string]int{}}
	var problems diag.List
	for _, data := range result.Views {
		view, err := b.configuredView(data)
		problems.Add(err)
		b.Views = append(b.Views, view)
	}
	if len(b.Trends) == 0 || len(b.Comparisons) > 0 {
		b.addDefaultViews()
	}
	b.addCurveViews()
	for i := range b.Trends {
		b.timeline(i).addViews(b)
	}
	b.addRerunViews()
	for _, checked := range result.Claims {
		problems.Add(checked.Err)
		b.Claims = append(b.Claims, b.claim(checked))
	}
	return b.Report, problems.Err()
}

// WithFinding returns a copy of the report that opens with an author's own words, after any failures.
func (r *Report) WithFinding(finding Text) *Report {
	c := *r
	c.Finding, c.Advice = joined(r.failures(), finding, r.rerunFinding()), nil
	return &c
}

// WithViews returns a copy of the report in which each view is replaced by what change makes of it.
func (r *Report) WithViews(change func(*View) *View) *Report {
	c := *r
	c.Views, c.Appendix = slice.Map(r.Views, change), slice.Map(r.Appendix, change)
	return &c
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
func (r *Report) Thumbnail() *plot.Chart {
	for _, v := range r.Views {
		if len(v.Charts) > 0 {
			small := *v.Charts[0]
			small.Compact = true
			return &small
		}
	}
	return nil
}

func failf(format string, args ...any) diag.Problem { return diag.Position{}.Errorf(format, args...) }
