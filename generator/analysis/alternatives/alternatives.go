// Package alternatives finds what one set of results was made to compare: the values of a
// dimension, some columns, or a part of the benchmarks' names. It answers with the config that
// would ask for that comparison, and leaves the comparing to package compare.
package alternatives

import (
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// A Choice is the config that sets some alternatives against each other.
type Choice struct {
	Split        string          // for the data block, if they are columns
	Columns      []config.Column // to add, if they are a part of the names
	By, Baseline string
	// IsSure is set where the sides are called such as "before" and "after".
	IsSure bool
}

// Options limit the search.
type Options struct {
	Baseline string // must be one of the alternatives, if it is set
	// KeepNames is set where the user already refers to metrics or benchmarks by name.
	// Then only a sure choice may take them apart.
	KeepNames bool
	// Ranked is set where the tool that wrote the results sets its benchmarks against each other.
	Ranked bool
}

// Find returns the likeliest alternatives in a table, or nil if it seems to have none.
func Find(t *dataset.Table, opts Options) *Choice {
	cases := measuredCases(t)
	var best *candidate
	bestScore := 0.0
	for _, c := range slices.Concat(inDimensions(t, cases, opts.Ranked), inColumns(t), inNames(t, cases)) {
		if !c.takeBaseline(opts.Baseline) {
			continue
		}
		reshapes := c.Split != "" || c.Columns != nil
		if opts.KeepNames && reshapes && !c.IsSure {
			continue
		}
		if score := c.score(opts.Baseline != ""); score > bestScore {
			best, bestScore = c, score
		}
	}
	if best == nil {
		return nil
	}
	if !opts.KeepNames && opts.Baseline == "" {
		best.shorten()
		if best.Split == "" && len(best.sides) > 2 {
			best.Split = tasksAcross(t)
		}
	}
	return &best.Choice
}

// Tasks returns the pattern that makes cases of the columns of a table with no alternatives, if each
// is a piece of work that was timed at several sizes, or only once. Otherwise it returns "".
func Tasks(t *dataset.Table) string {
	// Among phases, one may take no time, which among cases would be a failure.
	hasZero := func(c *dataset.Column) bool { return slices.Contains(c.Numbers(), 0) }
	switch {
	case slices.ContainsFunc(t.Columns, hasZero):
	case isList(t):
		return asBenchmarks(t.Columns)
	case len(t.Dimensions) == 1 && dataset.SizeAmong(t.Dimensions) != nil:
		return tasksAcross(t)
	}
	return ""
}

// isList reports whether a home-made table is one row of many like figures, under names that
// say nothing of what was measured, as an object of names and times is.
func isList(t *dataset.Table) bool {
	const fewest = 5
	if t.Len() != 1 || len(t.Dimensions) > 0 || len(t.Columns) < fewest {
		return false
	}
	first := t.Columns[0]
	return !slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool {
		isAlike := c.Unit.Base == first.Unit.Base && c.Better == first.Better
		return c.Why == "" || !isAlike || !namesSide(c.Name, c.Unit.IsTime())
	})
}

// measuredCases returns the cases that have a value or a failure in a metric that is not minor.
func measuredCases(t *dataset.Table) (cases []dataset.CaseID) {
	columns := slices.DeleteFunc(slices.Clone(t.Columns), func(c *dataset.Column) bool { return c.Minor })
	seen := make([]bool, t.CaseCount())
	for row, isFilled := range t.Filled(columns) {
		if c := t.Cases[row]; isFilled && !seen[c] {
			seen[c] = true
			cases = append(cases, c)
		}
	}
	return cases
}

// freeName returns a name for a new dimension of alternatives.
func freeName(t *dataset.Table) string {
	name := dataset.Variant
	for t.FindDimension(name) != nil || t.FindColumn(name) != nil {
		name = "other_" + name
	}
	return name
}
