package report

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// This file passes on what a tool found against a run that it had saved, which is not among the data.

// savedMoves returns the times that the tool called changed, each way from the largest change.
func (r *Report) savedMoves() (slower, faster []*compare.Estimate) {
	t := r.Pool.Table
	if len(t.Sources) != 1 || len(t.Columns) == 0 || !t.Columns[0].HasSummaries() {
		return nil, nil
	}
	moved := slice.Filter(r.Estimates(t.Columns[0], r.Pool.Cases), func(e *compare.Estimate) bool {
		return e.Summary != nil && e.Summary.Moved > 0 && len(r.Pool.CaseRows(e.Case)) == 1
	})
	slice.SortDescending(moved, func(e *compare.Estimate) float64 { return math.Abs(math.Log(e.Summary.Moved)) })
	faster = slice.Filter(moved, func(e *compare.Estimate) bool { return savedVerdict(e) == compare.Better })
	slower = slice.Filter(moved, func(e *compare.Estimate) bool { return savedVerdict(e) == compare.Worse })
	return slower, faster
}

func savedVerdict(e *compare.Estimate) compare.Verdict {
	if e.Summary.Moved > 1 {
		return compare.Worse
	}
	return compare.Better
}

func (r *Report) savedRunFinding() Text {
	slower, faster := r.savedMoves()
	var clauses []Text
	if slower != nil {
		clauses = append(clauses, r.savedClause(slower, "slower", maxTold))
	}
	if faster != nil {
		clauses = append(clauses, r.savedClause(faster, "faster", 1))
	}
	if clauses == nil {
		return nil
	}
	if len(slower) > 1 && faster != nil {
		clauses[0] = append(clauses[0], plain(","))
	}
	return slices.Concat(say("Against a run that it had saved, the tool found "), list(clauses), say("."))
}

// savedClause names the largest few of some moves that went one way.
func (r *Report) savedClause(moved []*compare.Estimate, way string, named int) Text {
	dimensions := r.namingDimensions()
	nameOf := func(e *compare.Estimate) Figure { return name(dataset.NameCase(e.Case, dimensions)) }
	if len(moved) == 1 {
		return say("{} "+way+" ({})", nameOf(moved[0]), r.savedFigure(moved[0]))
	}
	told := list(slice.Map(slice.First(moved, named), func(e *compare.Estimate) Text {
		return say("{} ({})", nameOf(e), r.savedFigure(e))
	}))
	if len(moved) <= named {
		return append(told, plain(" "+way))
	}
	return append(say(unit.Plural(len(moved), "case")+" "+way+", most "), told...)
}

func (r *Report) savedFigure(e *compare.Estimate) Figure {
	return Figure{Text: unit.Change(e.Summary.Moved), Origin: savedOrigin{e}, Doubts: r.Doubts.OfEstimate(e)}
}

// A savedOrigin is a change that the tool printed beside a time.
type savedOrigin struct{ *compare.Estimate }

func (o savedOrigin) explain(p *explainer) Explanation {
	e := p.explainEstimate(o.Estimate)
	e.Subject += ", against the saved run"
	e.Result = unit.Change(o.Summary.Moved) + ", " + string(savedVerdict(o.Estimate))
	e.Method = "The tool printed this change and its verdict under the time. " + savedCaveat
	return e
}

func (o savedOrigin) numberParts(*Ledger) []int { return nil }

const savedCaveat = "The saved run is not among the data, so nothing was tested again."

// addSavedRunView draws the changes, regressions first, and lists them if they do not all fit.
func (b *builder) addSavedRunView() {
	slower, faster := b.savedMoves()
	all := slices.Concat(slower, faster)
	if len(all) == 0 {
		return
	}
	column, cases := all[0].Column, compare.EstimateCases(all)
	v := &viewer{builder: b, data: b.PlainView(config.View{}, []*dataset.Column{column})}
	v.view = &View{ID: b.freeID("changes"), Title: "Changes from the saved run"}
	dimensions := b.namingDimensions()

	budget := v.rowBudget(cases)
	drawn := slice.First(slower, budget-min(len(faster), 1))
	drawn = slices.Concat(drawn, slice.First(faster, budget-len(drawn)))
	if len(drawn) < len(all) {
		v.remark(fmt.Sprintf("The chart has the largest %d of %d changes.", len(drawn), len(all)))
		t := v.savedTable(all, dimensions)
		t.Shown = max(v.shown(len(all)), min(len(slower), maxRegressions))
		v.view.Tables = []*Table{t}
	}
	c := v.newChart(column)
	c.Kind = plot.Ratio
	c.Y = plot.Axis{Title: metricText(column) + " against the saved run", Ratio: true, Better: column.Better}
	v.place(c, slice.Map(drawn, func(e *compare.Estimate) mark {
		return mark{e.Case, plot.Point{Value: e.Summary.Moved, Tone: tones[savedVerdict(e)]}}
	}), plan{categories: dimensions})

	v.remark("These are the changes that the tool reported. " + savedCaveat)
	b.Views = append(b.Views, v.view)
}

func (v *viewer) savedTable(moved []*compare.Estimate, dimensions []*dataset.Dimension) *Table {
	dimensions, columns := v.labelColumns(dimensions, compare.EstimateCases(moved))
	t := &Table{Columns: append(columns, Column{Role: Change, Name: "change", Numeric: true})}
	for _, e := range moved {
		change := Cell{Figure: v.savedFigure(e), Value: e.Summary.Moved, Verdict: savedVerdict(e)}
		t.Rows = append(t.Rows, NewRow(append(labelCells(e.Case, dimensions), change)...))
	}
	return t
}
