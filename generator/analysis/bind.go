package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// A binder finds what the names in one block of a config stand for in the data. It notes each
// name that it cannot find against the key that holds it, and goes on, so that all are reported.
// What it returns is of no use once it has a problem.
type binder struct {
	table    *dataset.Table
	block    config.Place
	problems diag.List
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
	v, err := formula.Condition(expression, formula.CaseScope(b.table))
	b.blame(key, err)
	return func(c dataset.CaseID) bool { return v.Holds(int(c)) }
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
