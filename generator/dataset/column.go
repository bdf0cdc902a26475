package dataset

import (
	"iter"
	"math"
	"slices"

	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A Metric is something that was measured.
type Metric struct {
	Name     string // without its unit: "latency"
	Header   string // as the file has it, where that differs: "latency (ms)"
	Unit     unit.Unit
	Better   unit.Direction
	Declared bool   // Better is the author's word, even if it is unknown
	Additive bool   // rows are parts of a whole, like self time in a profile
	Exact    bool   // counted, not sampled, like allocations: one run can be judged
	Minor    bool   // supports another metric, like a minimum or a percentile; folded away
	Computed bool   // worked out by its reader from other figures, so no line holds it as it is
	OverRows bool   // worked out from several rows, so equal values in a case are one value and not repeats
	Why      string // the reader's reason, where it had to guess the column's role
	Guess    string // what the reader assumed of it, if that could well be wrong
}

// NewMetric returns a metric whose direction follows from its name and unit.
func NewMetric(name, unitName string) Metric {
	u := unit.Parse(unitName)
	return Metric{Name: name, Unit: u, Better: vocabulary.Better(name, u)}
}

// MetricFromHeader is like NewMetric for a header that may hold the unit.
func MetricFromHeader(header string) Metric {
	name, u := vocabulary.SplitHeader(header)
	return Metric{Name: name, Header: header, Unit: u, Better: vocabulary.Better(name, u)}
}

// A Column holds one metric's values by row. It takes room only for the rows that have one.
type Column struct {
	Metric
	values    Vector[float64] // never infinite
	summaries Vector[*Summary]
	factors   Vector[float64]
	decimals  Vector[uint8]
	failures  Vector[Failure]
}

// Set gives a row its value. An infinite value counts as missing.
func (c *Column) Set(row int, value float64) {
	if math.IsInf(value, 0) {
		value = math.NaN()
	}
	c.values.Set(row, value)
}

// Value returns a row's value, or NaN if it has none.
func (c *Column) Value(row int) float64 { return c.values.At(row) }

// Has reports whether a row has a value.
func (c *Column) Has(row int) bool { return !math.IsNaN(c.Value(row)) }

// All yields the rows that have a value, in order.
func (c *Column) All() iter.Seq2[int, float64] { return c.values.All() }

// Between is like All for the rows from first up to end.
func (c *Column) Between(first, end int) iter.Seq2[int, float64] { return c.values.Between(first, end) }

// Numbers returns a new list of the values that exist.
func (c *Column) Numbers() []float64 {
	return slices.DeleteFunc(slices.Clone(c.values.items), math.IsNaN)
}

// Count returns the number of values that exist.
func (c *Column) Count() (n int) {
	for range c.All() {
		n++
	}
	return n
}

// Complete returns the values by row, if each of so many rows has one. The caller must not change them.
func (c *Column) Complete(rows int) (values []float64, ok bool) {
	if c.Size() != rows {
		return nil, false
	}
	for _, v := range c.values.items {
		if math.IsNaN(v) {
			return nil, false
		}
	}
	return c.values.items, true
}

// Size returns the number of rows that c has room for, which is in proportion to those that were set.
func (c *Column) Size() int { return c.values.Size() }

// IsBlank reports whether no row was ever set, even to a missing value.
func (c *Column) IsBlank() bool { return c.Size() == 0 }

// Centre returns a row's value as pages show it: the median of its runs, where the file has enough of them.
func (c *Column) Centre(row int) float64 {
	if s := c.Summary(row); s != nil {
		if runs := s.Runs(); runs != nil {
			return stats.Median(slices.Clone(runs))
		}
	}
	return c.Value(row)
}

// SetSummary gives a row its value and what else the file says about it.
func (c *Column) SetSummary(row int, value float64, d Summary) {
	c.Set(row, value)
	c.summaries.Set(row, &d)
}

// Summary returns the summary whose centre a row's value is, or nil for a plain number.
func (c *Column) Summary(row int) *Summary { return c.summaries.At(row) }

// HasSummaries reports whether any row has a summary.
func (c *Column) HasSummaries() bool { return c.summaries.Size() > 0 }

// AllSummaries yields the rows that have a summary, in order.
func (c *Column) AllSummaries() iter.Seq2[int, *Summary] { return c.summaries.All() }

// SetDecimals records how many digits a row's value was written with after its decimal mark,
// trailing zeros included.
func (c *Column) SetDecimals(row, decimals int) {
	c.decimals.Set(row, uint8(min(decimals, math.MaxUint8)))
}

// DecimalsOf returns what SetDecimals recorded for a row, or 0.
func (c *Column) DecimalsOf(row int) int { return int(c.decimals.At(row)) }

// HasDecimals reports whether SetDecimals was called.
func (c *Column) HasDecimals() bool { return c.decimals.Size() > 0 }

// SetFactor records what a row's value, as written, was multiplied by to be in c.Unit.
func (c *Column) SetFactor(row int, factor float64) { c.factors.Set(row, factor) }

// Factor returns what SetFactor recorded for a row, or 1.
func (c *Column) Factor(row int) float64 {
	if factor := c.factors.At(row); !math.IsNaN(factor) {
		return factor
	}
	return 1
}

// IsConverted reports whether SetFactor was called.
func (c *Column) IsConverted() bool { return c.factors.Size() > 0 }

// Reserve makes room for so many more values.
func (c *Column) Reserve(values int) { c.values.Reserve(values) }

// Clone returns a column that can be changed without changing c.
func (c *Column) Clone() *Column {
	return &Column{
		c.Metric, c.values.clone(), c.summaries.clone(), c.factors.clone(), c.decimals.clone(), c.failures.clone(),
	}
}

// Append copies another column's rows, as they are, to those from start on.
func (c *Column) Append(from *Column, start int) {
	c.values.append(&from.values, start)
	c.summaries.append(&from.summaries, start)
	c.factors.append(&from.factors, start)
	c.decimals.append(&from.decimals, start)
	c.failures.append(&from.failures, start)
}

// Clear drops every row, and keeps the room that they took.
func (c *Column) Clear() {
	c.values.clear()
	c.summaries.clear()
	c.factors.clear()
	c.decimals.clear()
	c.failures.clear()
}

// Moved returns a column with each row where a list says, or left out if that is negative.
func (c *Column) Moved(to []int32) *Column {
	return &Column{
		c.Metric, c.values.moved(to), c.summaries.moved(to),
		c.factors.moved(to), c.decimals.moved(to), c.failures.moved(to),
	}
}

// ErrorKind returns the kind of the first error figure that the column has, if any.
func (c *Column) ErrorKind() ErrorKind {
	for _, s := range c.AllSummaries() {
		if s.Kind != NoError {
			return s.Kind
		}
	}
	return NoError
}

// IsAllZero knows a column that a program printed and never filled.
func (c *Column) IsAllZero() bool {
	for _, value := range c.All() {
		if value != 0 {
			return false
		}
	}
	return !c.HasFailures()
}

// ShareRow reports whether some row has a value in all of the columns.
func ShareRow(columns ...*Column) bool {
	for row := range columns[0].All() {
		if !slices.ContainsFunc(columns, func(c *Column) bool { return !c.Has(row) }) {
			return true
		}
	}
	return false
}
