package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// fill makes the table, and says what history expects of each new result.
func (h *recent) fill() {
	for _, m := range h.metrics {
		h.table.Column(m.Metric)
	}
	knownFailures := h.addKnownFailures()
	h.expected = map[compare.Measure]*compare.Expected{}
	for i, m := range h.metrics {
		h.addBaselines(m, h.table.Columns[i], knownFailures)
		if m.Additive {
			h.expected[compare.Measure{Case: compare.AllCases, Column: h.table.Columns[i]}] = h.expectTotal(m)
		}
	}
	for _, c := range h.candidates {
		h.copyRows(c, h.caseOf(c, candidateSide))
	}
}

// addKnownFailures gives the baseline the failures that the new results only carry on, and returns their keys.
func (h *recent) addKnownFailures() map[int]bool {
	keys := map[int]bool{}
	for _, o := range h.trend.Outages {
		key := h.keyOf(o.Case)
		c, isRun := h.newCases[key]
		if o.Stands && isRun && h.isBaseline(o.Case) && h.pool.Failure(c, o.Column).Any() {
			keys[key] = true
			h.copyRows(o.Case, h.caseOf(c, historySide))
		} else if h.trend.Metrics == nil {
			h.copyRows(o.Case, h.caseOf(o.Case, historySide)) // there is no other baseline
		}
	}
	return keys
}

// addBaselines adds the recent values of a metric's series to a column.
func (h *recent) addBaselines(m *trend.Metric, column *dataset.Column, skipped map[int]bool) {
	chosen, lastMove := map[int]*trend.Series{}, map[int]int{}
	for _, s := range m.Series {
		key := h.keyOf(s.Case())
		lastMove[key] = max(lastMove[key], s.LastRegression())
		if h.isUsable(s) && !skipped[key] && (chosen[key] == nil || isBetterBaseline(s, chosen[key])) {
			chosen[key] = s
		}
	}
	next := map[*trend.Series]float64{}
	for key, s := range chosen {
		next[s] = s.Level()
		if c, isRun := h.newCases[key]; isRun {
			if e := h.pool.Estimate(c, m.Column); e != nil {
				next[s] = e.Value
			}
		}
	}
	forecasts := trend.Forecasts(next)
	for _, s := range m.Series {
		key := h.keyOf(s.Case())
		if chosen[key] != s {
			continue
		}
		named, isRun := h.newCases[key]
		if !isRun {
			named = s.Case()
		}
		id, f := h.caseOf(named, historySide), forecasts[s]
		for i := f.First; i <= f.Last; i++ {
			first := h.pool.AppendRows(nil, h.pool.Estimate(s.Cases[i], m.Column))[0]
			column.Set(h.addRow(id, first), s.Values[i])
		}
		h.doubtsImport = h.doubtsImport || f.Noise != nil && f.Noise.Unknown
		// A regression that another machine has seen since this one last ran is not the new results' doing.
		if h.borrowed != nil || lastMove[key] > s.LastPlace() {
			f.Noise = &compare.Expected{Unknown: true}
		}
		h.expected[compare.Measure{Case: id, Column: column}] = f.Noise
	}
}

// expectTotal returns what the baseline's machine says of the sum of a metric that adds up, or nil.
func (h *recent) expectTotal(m *trend.Metric) *compare.Expected {
	parts := slice.Filter(m.Series, func(s *trend.Series) bool { return h.isBaseline(s.Case()) })
	if parts == nil {
		return nil
	}
	next := 0.0
	for _, c := range h.candidates {
		if e := h.pool.Estimate(c, m.Column); e != nil {
			next += e.Value
		}
	}
	e := trend.ForecastTotal(parts, m.Threshold, next)
	if e != nil && h.borrowed != nil {
		e.Unknown = true
	}
	return e
}

// isBetterBaseline prefers a series that is long enough to test by, and then the later one.
func isBetterBaseline(s, than *trend.Series) bool {
	if long := len(s.Values) >= compare.MinRuns; long != (len(than.Values) >= compare.MinRuns) {
		return long
	}
	return s.LastPlace() > than.LastPlace()
}

// caseOf returns the case in the new table that has the paired labels of another, on one side.
func (h *recent) caseOf(c dataset.CaseID, side string) dataset.CaseID {
	labels := []dataset.Label{{Name: sideDimension, Value: side}}
	for _, d := range h.paired {
		labels = append(labels, dataset.Label{Name: d.Name, Value: d.Value(c), Context: d.Context})
	}
	if h.borrowed != nil && side == historySide {
		labels = append(labels, h.borrowed...)
	} else if h.borrowed != nil {
		labels = append(labels, h.own...)
	}
	return h.table.Case(labels...)
}

// addRow adds a row that stands where one of the pool's does.
func (h *recent) addRow(id dataset.CaseID, like int) int {
	from := h.pool.Table
	h.table.SourceOf = append(h.table.SourceOf, from.SourceOf[like])
	return h.table.AddRow(id, int(from.Lines[like]))
}

// copyRows copies the rows of a case, in the metrics that are followed.
func (h *recent) copyRows(c, id dataset.CaseID) {
	from := h.pool.Table
	for _, source := range h.pool.CaseRows(c) {
		old := int(source)
		row := h.addRow(id, old)
		h.table.SetInvocation(row, from.Invocation(old))
		for i, m := range h.metrics {
			copyValue(h.table.Columns[i], row, m.Column, old)
		}
		// A failure must not be lost with a metric that is not followed.
		failed := slices.IndexFunc(from.Columns, func(c *dataset.Column) bool {
			return c.Failure(old) != dataset.NoFailure
		})
		if failed >= 0 && !dataset.HasValues(h.table.Columns, row) {
			h.table.Fail(row, from.Columns[failed].Failure(old))
		}
	}
}

func copyValue(to *dataset.Column, row int, from *dataset.Column, old int) {
	if why := from.Failure(old); why != dataset.NoFailure {
		to.Fail(row, why)
	} else if summary := from.Summary(old); summary != nil {
		to.SetSummary(row, from.Value(old), *summary)
	} else {
		to.Set(row, from.Value(old))
	}
}
