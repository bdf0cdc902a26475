package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// A binder finds what the names in one block of a config stand for in the data. It notes each
// name that it cannot find against the key that holds it, and goes on, so that all are reported.
// What it returns is of no use once it has a problem.
type binder struct {
	table    *dataset.Table
	block    config.Place
	problems diag.List
}

func (r *Result) binder(block config.Place) *binder {
	return &binder{table: r.Pool.Table, block: block}
}

func (b *binder) blame(key string, err error) { b.problems.Add(b.block.Blame(key, err)) }

func (b *binder) dimension(key, name string) *dataset.Dimension {
	d, err := b.table.NeedDimension(name)
	b.blame(key, err)
	return d
}

func (b *binder) dimensions(key string, names []string) []*dataset.Dimension {
	var found []*dataset.Dimension
	for _, name := range names {
		found = append(found, b.dimension(key, name))
	}
	return found
}

func (b *binder) column(key, name string) *dataset.Column {
	c, err := b.table.NeedColumn(name)
	b.blame(key, err)
	return c
}

// columns returns each column once, however often and in whatever spelling it is named.
func (b *binder) columns(key string, names []string) []*dataset.Column {
	var found []*dataset.Column
	for _, name := range names {
		if c := b.column(key, name); !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found
}

// condition returns a test of cases. An empty expression passes them all.
func (b *binder) condition(key, expression string) func(dataset.CaseID) bool {
	holds := b.conditionOver(key, expression, formula.CaseScope(b.table))
	return func(c dataset.CaseID) bool { return holds(int(c)) }
}

// conditionOver returns a test of whatever a scope ranges over.
func (b *binder) conditionOver(key, expression string, scope formula.Scope) func(i int) bool {
	v, err := formula.Condition(expression, scope)
	b.blame(key, err)
	return func(i int) bool { return v.Holds(i) }
}

// thresholds returns the smallest change that matters in each column. The entry for nil serves
// the columns that have none of their own.
func (b *binder) thresholds(list []config.Threshold) map[*dataset.Column]float64 {
	fractions := map[*dataset.Column]float64{nil: compare.DefaultThreshold}
	for _, threshold := range list {
		var column *dataset.Column
		if threshold.Metric != "" {
			column = b.column("threshold", threshold.Metric)
		}
		fractions[column] = threshold.Fraction
	}
	return fractions
}

// comparisons returns the comparison with an id, or all of them for "".
func (r *Result) comparisons(id string) ([]*compare.Comparison, error) {
	if id == "" {
		return r.Comparisons, nil
	}
	ids := slice.Map(r.Comparisons, func(c *compare.Comparison) string { return c.ID })
	if i := slices.Index(ids, id); i >= 0 {
		return r.Comparisons[i : i+1], nil
	}
	return nil, errorf("there is no comparison %q", id).WithHint(diag.Suggest(id, "comparisons", ids))
}

// errorf returns a problem whose position is for the caller to give.
func errorf(format string, args ...any) diag.Problem { return diag.Position{}.Errorf(format, args...) }
