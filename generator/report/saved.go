package report

import (
	"math"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// savedRunFinding passes on what a tool found against a run that it had saved, which is not among the data.
func (r *Report) savedRunFinding() Text {
	t := r.Pool.Table
	if len(t.Sources) != 1 || len(t.Columns) == 0 || !t.Columns[0].HasSummaries() {
		return nil
	}
	moved := slice.Filter(r.Estimates(t.Columns[0], r.Pool.Cases), func(e *compare.Estimate) bool {
		return e.Summary != nil && e.Summary.Moved > 0 && len(r.Pool.CaseRows(e.Case)) == 1
	})
	if len(moved) == 0 {
		return nil
	}
	slice.SortDescending(moved, func(e *compare.Estimate) float64 { return math.Abs(math.Log(e.Summary.Moved)) })
	var clauses []Text
	for _, way := range [...]string{"slower", "faster"} {
		own := slice.Filter(moved, func(e *compare.Estimate) bool { return (e.Summary.Moved > 1) == (way == "slower") })
		if len(own) > 0 {
			clauses = append(clauses, r.savedMoves(own, way))
		}
	}
	return append(append(say("Against a run that it had saved, the tool found "), list(clauses)...), plain("."))
}

// savedMoves names the largest of some moves that went one way.
func (r *Report) savedMoves(moved []*compare.Estimate, way string) Text {
	largest := name(dataset.NameCase(moved[0].Case, r.namingDimensions()))
	change := plain(unit.Change(moved[0].Summary.Moved))
	if len(moved) == 1 {
		return say("{} "+way+" ({})", largest, change)
	}
	return say(unit.Plural(len(moved), "case")+" "+way+" (most {}, {})", largest, change)
}
