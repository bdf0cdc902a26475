package shape

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// spreadFailures fails the other measurements of a row whose work failed: a crash uses little memory.
// It copies the columns that it changes, whose values another table may share.
func spreadFailures(t *dataset.Table) {
	failed := make([]dataset.Column, len(t.Columns))
	for i, c := range t.Columns {
		failed[i] = *c
	}
	for _, to := range t.Columns {
		isOwn := false
		for _, from := range failed {
			if from.Failures == nil || areRivals(from.Metric, to.Metric) {
				continue
			}
			for row, why := range from.Failures {
				if why == dataset.NoFailure || why == dataset.ManyErrors || !to.Has(row) {
					continue
				}
				if !isOwn {
					to.Values, to.Summaries = slices.Clone(to.Values), slices.Clone(to.Summaries)
					to.Failures, isOwn = slices.Clone(to.Failures), true
				}
				to.Fail(row, why)
			}
		}
	}
}

// areRivals reports whether two metrics may be of different work, as with a column for each algorithm.
func areRivals(a, b dataset.Metric) bool {
	isStatistic := func(m dataset.Metric) bool { return m.Minor || vocabulary.IsPercentile(m.Name) }
	return a.Unit.Base == b.Unit.Base && !isStatistic(a) && !isStatistic(b)
}
