package report

import (
	"math"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// RowNamer returns what names each of a metric's rows among the others.
func RowNamer(m *compare.Metric) func(*compare.Row) string {
	dimensions := distinguishing(m.Comparison.Paired, rowCases(m.Rows()))
	if dimensions == nil {
		// The metric's one case is still one among those of the other metrics.
		var all []dataset.CaseID
		for _, other := range m.Comparison.Metrics {
			all = append(all, rowCases(other.Rows())...)
		}
		dimensions = distinguishing(m.Comparison.Paired, all)
	}
	if len(m.Contrasts) > 1 || dimensions == nil {
		dimensions = append(dimensions, m.Comparison.By)
	}
	return func(row *compare.Row) string { return caseText(row.Case(), dimensions) }
}

// ChangeText prints a change in a metric as its table does.
func ChangeText(m *compare.Metric, c *compare.Change) string { return changeText(c, m.Unit) }

// DoubtsAbout returns the doubts that undermine any of some rows of one comparison.
func (r *Report) DoubtsAbout(rows ...*compare.Row) []*Doubt {
	set := r.rowDoubts(rows...)
	return filtered(r.Doubts, func(d *Doubt) bool { return d.Number > 0 && set&d.set() != 0 })
}

// AdviceFigures returns the change that an unclear row would have shown, and the runs that would
// settle it. Each is empty if there is nothing useful to say.
func AdviceFigures(c *compare.Change) (detectable, runs string) {
	if c.Detectable <= 100 {
		detectable = unit.Share(c.Detectable)
	}
	if c.RunsNeeded > 0 {
		runs = strconv.Itoa(c.RunsNeeded)
	}
	return detectable, runs
}

// PText prints a p-value, or nothing if there is none.
func PText(p float64) string {
	if math.IsNaN(p) {
		return ""
	}
	return strconv.FormatFloat(p, 'g', 3, 64)
}
