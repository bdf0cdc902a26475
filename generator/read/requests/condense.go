package requests

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

// A Rereader returns the same rows of a table with an ignored column as a dimension, or nil.
type Rereader func(column string) *dataset.Table

// Condense returns the percentiles of a home-made table that is a log of requests, or else the table.
func Condense(t *dataset.Table, opts source.Options, reread Rereader) *dataset.Table {
	if opts.Requests == source.Never || opts.Requests == source.Auto && t.Len() < leastRequests {
		return t
	}
	outcomes, ends := outcomesOf(t)
	r := findRoles(t, opts, ends)
	if r == nil {
		return t
	}
	r.latencies = withUnitsJoined(r.latencies)
	l := r.newLog(t.Format)
	l.hasOutcome = ends.known
	columns := slices.Concat(r.latencies, r.others)
	runOf := findRuns(t, reread)
	next := request{labels: make([]string, len(r.labels)+1), values: make([]float64, len(columns)), time: math.NaN()}
	for row, c := range t.Cases {
		for i, d := range r.labels {
			next.labels[i] = d.Value(c)
		}
		next.labels[len(r.labels)] = runOf(row)
		for i, column := range columns {
			next.values[i] = column.Value(row)
			if i < len(r.latencies) && column.Failure(row) != dataset.NoFailure {
				next.values[i] = unanswered
			}
		}
		next.line = int(t.Lines[row])
		next.failed = slices.ContainsFunc(outcomes, func(failed func(row int) bool) bool { return failed(row) })
		l.add(&next)
	}
	if opts.Requests == source.Auto && !l.hasHundreds() {
		return t
	}
	condensed := l.table()
	condensed.Title = t.Title
	return condensed
}

// findRuns returns what gives the number of each row's run, which is "" in a log of one invocation.
func findRuns(t *dataset.Table, reread Rereader) func(row int) string {
	for _, column := range t.Ignored {
		if !namesRuns(column.Name) {
			continue
		}
		numbered := reread(column.Name)
		if numbered == nil {
			continue
		}
		if d := numbered.FindDimension(column.Name); d != nil && areRuns(len(d.Values)-1, t.Len()) {
			return func(row int) string { return d.Value(numbered.Cases[row]) }
		}
	}
	return func(int) string { return "" }
}

// outcomesOf returns a test of failure for each dimension or metric that says how a request ended.
func outcomesOf(t *dataset.Table) (outcomes []func(row int) bool, ends endings) {
	for _, d := range t.Dimensions {
		if failed := ends.add(d.Name, d.Values); failed != nil {
			outcomes = append(outcomes, func(row int) bool { return failed(d.Value(t.Cases[row])) })
		}
	}
	for _, c := range t.Columns {
		if failed := ends.add(c.Name, cellsOf(c)); failed != nil {
			outcomes = append(outcomes, func(row int) bool { return failed(cellOf(c, row)) })
		}
	}
	return outcomes, ends
}

// withUnitsJoined makes one column of a latency that is written in several units, as Go prints
// durations. Apart, each would have only the fast or only the slow requests.
func withUnitsJoined(columns []*dataset.Column) (joined []*dataset.Column) {
	for _, c := range columns {
		i := slices.IndexFunc(joined, func(first *dataset.Column) bool {
			_, converts := c.Unit.To(first.Unit)
			return converts && first.Name == c.Name
		})
		if i < 0 {
			joined = append(joined, c.Clone())
			continue
		}
		factor, _ := c.Unit.To(joined[i].Unit)
		for row, v := range c.All() {
			joined[i].Set(row, v*factor)
		}
	}
	return joined
}
