package trend

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// An Outage is some points in a row at which one benchmark failed.
type Outage struct {
	Case   dataset.CaseID // the latest that failed
	Column *dataset.Column
	Why    dataset.Failure
	// First and Last index Trend.Points. From is the last point at which it worked, or -1 if none.
	From, First, Last int
	Runs              int // the points that it lasted
	// Mended is the next point at which it worked, or -1 if none.
	Mended int
	// Stands says that the benchmark is still run, and still fails.
	Stands bool
}

// findOutages adds a track's outages to t.
func (t *Trend) findOutages(pool *compare.Pool, tr *track, columns []*dataset.Column, placeOf placer) {
	if !slices.ContainsFunc(columns, (*dataset.Column).HasFailures) {
		return
	}
	var open *Outage
	var places []int32
	worked := -1
	for i, c := range tr.cases {
		place := int(placeOf(c))
		if column, why := failureOf(pool, c, columns); why != dataset.NoFailure {
			if open == nil {
				open = &Outage{From: worked, First: place, Last: -1, Mended: -1}
				t.Outages, tr.outages = append(t.Outages, open), append(tr.outages, open)
			}
			if open.Last != place {
				open.Runs++
				tr.failed = append(tr.failed, int32(place))
			}
			open.Case, open.Column, open.Why, open.Last = c, column, why, place
		}
		if i+1 < len(tr.cases) && placeOf(tr.cases[i+1]) == placeOf(c) {
			continue
		}
		places = append(places, int32(place))
		if open != nil && open.Last != place {
			open.Mended, open = place, nil
		}
		if open == nil {
			worked = place
		}
	}
	if open != nil {
		open.Stands = !tr.machine.retired && !hasStopped(places, tr.machine.latest())
	}
}

// A survivorCheck keeps the runs that are left of failed work from passing for a gain.
type survivorCheck struct {
	pool  *compare.Pool
	sound float64 // the series' last value in which no run failed
}

// admits reports whether a series' next estimate is one of its points. To drop every value a little
// better than the last would turn a flaky benchmark's noise into a regression.
func (s *survivorCheck) admits(e *compare.Estimate) bool {
	if !s.pool.Failure(e.Case, e.Column).Any() {
		s.sound = e.Value
		return true
	}
	gain := s.sound / e.Value
	if e.Column.Better == unit.Higher {
		gain = 1 / gain
	}
	return !(gain > 1+compare.LargeChange)
}

// failureOf returns the first failure among a case's rows.
func failureOf(pool *compare.Pool, c dataset.CaseID, columns []*dataset.Column) (*dataset.Column, dataset.Failure) {
	for _, column := range columns {
		for _, row := range pool.CaseRows(c) {
			if why := column.Failure(int(row)); why != dataset.NoFailure {
				return column, why
			}
		}
	}
	return nil, dataset.NoFailure
}
