package dataset

import (
	"iter"
	"math"
	"slices"
)

// Value returns a row's value, or NaN if it has none.
func (c *Column) Value(row int) float64 {
	if row >= len(c.Values) {
		return math.NaN()
	}
	return c.Values[row]
}

// All yields the rows that have a value, in order.
func (c *Column) All() iter.Seq2[int, float64] { return c.Between(0, math.MaxInt) }

// Between is like All for the rows from first up to end.
func (c *Column) Between(first, end int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for row := first; row < min(end, len(c.Values)); row++ {
			if v := c.Values[row]; v == v && !yield(row, v) {
				return
			}
		}
	}
}

// Numbers returns a new list of the values that exist.
func (c *Column) Numbers() []float64 { return slices.DeleteFunc(slices.Clone(c.Values), math.IsNaN) }

// Complete returns the values by row, if each of so many rows has one. The caller must not change them.
func (c *Column) Complete(rows int) (values []float64, ok bool) {
	return c.Values, len(c.Values) == rows && !c.HasGaps()
}

// IsBlank reports whether no row was ever set, even to a missing value.
func (c *Column) IsBlank() bool { return len(c.Values) == 0 }

// HasSummaries reports whether any row has a summary.
func (c *Column) HasSummaries() bool { return c.Summaries != nil }

// HasFailures reports whether any row failed.
func (c *Column) HasFailures() bool { return len(c.Failures) > 0 }

// HasDecimals reports whether SetDecimals was called.
func (c *Column) HasDecimals() bool { return c.Decimals != nil }

// IsConverted reports whether SetFactor was called.
func (c *Column) IsConverted() bool { return c.Factors != nil }

// AllSummaries yields the rows that have a summary, in order.
func (c *Column) AllSummaries() iter.Seq2[int, *Summary] { return nonZero(c.Summaries) }

// AllFailures yields the rows that failed, in order.
func (c *Column) AllFailures() iter.Seq2[int, Failure] { return nonZero(c.Failures) }

func nonZero[T comparable](byRow []T) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		var zero T
		for row, item := range byRow {
			if item != zero && !yield(row, item) {
				return
			}
		}
	}
}

// Factor returns what a row's value, as written, was multiplied by to be in c.Unit.
func (c *Column) Factor(row int) float64 {
	if row >= len(c.Factors) {
		return 1
	}
	return c.Factors[row]
}

// SetFactor records what Factor is to return.
func (c *Column) SetFactor(row int, factor float64) {
	for len(c.Factors) <= row {
		c.Factors = append(c.Factors, 1)
	}
	c.Factors[row] = factor
}

// Reserve makes room for so many more rows.
func (c *Column) Reserve(rows int) { c.Values = Reserve(c.Values, rows) }

// Clone returns a column that can be changed without changing c.
func (c *Column) Clone() *Column {
	return &Column{c.Metric, slices.Clone(c.Values), slices.Clone(c.Summaries), slices.Clone(c.Factors),
		slices.Clone(c.Decimals), slices.Clone(c.Failures)}
}

// Append copies another column's rows, in the same unit, to those from start on. c must end before them.
func (c *Column) Append(from *Column, start int) {
	c.grow(start)
	c.Values = append(c.Values, from.Values...)
	if from.Summaries != nil || c.Summaries != nil {
		c.Summaries = extended(append(extended(c.Summaries, start), from.Summaries...), len(c.Values))
	}
	for row, factor := range from.Factors {
		c.SetFactor(start+row, factor)
	}
	if len(from.Decimals) > 0 {
		c.Decimals = append(extended(c.Decimals, start), from.Decimals...)
	}
	if len(from.Failures) > 0 {
		c.Failures = append(extended(c.Failures, start), from.Failures...)
	}
}

// Clear drops every row, and keeps the room that they took.
func (c *Column) Clear() {
	c.Values, c.Summaries, c.Factors = c.Values[:0], nil, nil
	c.Decimals, c.Failures = c.Decimals[:0], c.Failures[:0]
}
