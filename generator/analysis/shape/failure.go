package shape

import (
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// spreadFailures fails the other measurements of a row whose work failed: a crash uses little memory.
// It copies the columns that it changes, whose values another table may share.
func spreadFailures(t *dataset.Table) {
	failed := slice.Filter(t.Columns, (*dataset.Column).HasFailures)
	for i, to := range t.Columns {
		for _, from := range failed {
			if areRivals(from.Metric, to.Metric) {
				continue
			}
			for row, why := range from.AllFailures() {
				if why == dataset.ManyErrors || !t.Columns[i].Has(row) {
					continue
				}
				if t.Columns[i] == to {
					t.Columns[i] = to.Clone()
				}
				t.Columns[i].Fail(row, why)
			}
		}
	}
}

// areRivals reports whether two metrics may be of different work, as with a column for each algorithm.
func areRivals(a, b dataset.Metric) bool {
	isStatistic := func(m dataset.Metric) bool { return m.Minor || vocabulary.IsPercentile(m.Name) }
	return a.Unit.Base == b.Unit.Base && !isStatistic(a) && !isStatistic(b)
}
