package shape

import (
	"maps"
	"slices"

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

// failNewAnswers lets a program such as grep exit with 1 only if it does so on every side. Where it
// found its match on another, it did different work.
func failNewAnswers(t *dataset.Table) {
	codes, names := t.FindColumn(dataset.ExitCode), t.FindDimension(dataset.Benchmark)
	if codes == nil || !codes.Minor || names == nil || len(t.Sources) < 2 {
		return
	}
	var ones []int
	succeeded := map[string]bool{}
	highest := map[*dataset.Source]float64{}
	for row, code := range codes.All() {
		highest[t.Source(row)] = max(highest[t.Source(row)], code)
		if code == 0 {
			succeeded[names.Value(t.Cases[row])] = true
		} else {
			ones = append(ones, row)
		}
	}
	hasCleanFile := slices.Contains(slices.Collect(maps.Values(highest)), 0)
	for _, row := range ones {
		if hasCleanFile || succeeded[names.Value(t.Cases[row])] {
			codes.Fail(row, dataset.NonZeroExit)
		}
	}
}

// failNonAnswers fails the runs in which a solver gave up, which is quicker than to find the answer.
// Where no run has another answer, nobody recorded them. It copies the columns that it changes.
func failNonAnswers(t *dataset.Table) {
	d := dataset.FindAnswers(t.Dimensions)
	if d == nil {
		return
	}
	gaveUp := make([]bool, t.CaseCount())
	for id := range gaveUp {
		gaveUp[id] = vocabulary.NonAnswers.Names(d.Value(dataset.CaseID(id)))
	}
	if !slices.Contains(gaveUp, true) || !slices.Contains(gaveUp, false) {
		return
	}
	// One that tells cases apart is a setting, as for a lookup of a known and an unknown key.
	others := slice.Filter(t.Dimensions, func(other *dataset.Dimension) bool { return other != d })
	if len(others) == 0 || !dataset.Determines(t.Cases, others, d) {
		return
	}
	for i, c := range t.Columns {
		t.Columns[i] = c.Clone()
		for row := range c.All() {
			if gaveUp[t.Cases[row]] {
				t.Columns[i].Void(row, dataset.Failed)
			}
		}
	}
}

// areRivals reports whether two metrics may be of different work, as with a column for each algorithm.
func areRivals(a, b dataset.Metric) bool {
	isStatistic := func(m dataset.Metric) bool { return m.Minor || vocabulary.IsPercentile(m.Name) }
	return a.Unit.Base == b.Unit.Base && !isStatistic(a) && !isStatistic(b)
}
