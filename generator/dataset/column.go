package dataset

import (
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
	Additive bool   // rows are parts of a whole, like self time in a profile
	Exact    bool   // counted, not sampled, like allocations: one run can be judged
	Minor    bool   // supports another metric, like a minimum or a percentile; folded away
	Computed bool   // worked out by its reader from other figures, so no line holds it as it is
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

// A Column holds one metric's values by row.
type Column struct {
	Metric
	Values    []float64  // NaN where missing, never infinite
	Summaries []*Summary // nil, or by row and nil for a plain number
	Factors   []float64  // nil, or by row: what the value as written was multiplied by to be in Unit

	// Decimals has the digits that each row's value was written with after its decimal mark,
	// trailing zeros included. It is 0, or too short, where the reader does not say.
	Decimals []uint8
	// Failures says which rows' work failed. Rows past its end did not.
	Failures []Failure
}

// Set gives a row its value. An infinite value counts as missing.
func (c *Column) Set(row int, value float64) {
	if math.IsInf(value, 0) {
		value = math.NaN()
	}
	if row == len(c.Values) && c.Summaries == nil {
		c.Values = append(c.Values, value)
		return
	}
	c.grow(row + 1)
	c.Values[row] = value
}

// SetSummary gives a row its value and what else the file says about it.
func (c *Column) SetSummary(row int, value float64, d Summary) {
	if c.Summaries == nil {
		c.Summaries = []*Summary{}
	}
	c.Set(row, value)
	c.Summaries[row] = &d
}

// Void is like Fail for a row whose tool printed a value all the same.
func (c *Column) Void(row int, why Failure) {
	var summary Summary
	if c.Has(row) {
		summary.Voided = c.Values[row]
	}
	if old := c.Summary(row); old != nil {
		summary.Line = old.Line
	}
	c.Fail(row, why)
	c.SetSummary(row, math.NaN(), summary)
}

// SetDecimals records how many digits a row's value was written with after its decimal mark.
func (c *Column) SetDecimals(row, decimals int) {
	c.Decimals = extended(c.Decimals, row+1)
	c.Decimals[row] = uint8(min(decimals, math.MaxUint8))
}

// DecimalsOf returns what SetDecimals recorded for a row, or 0.
func (c *Column) DecimalsOf(row int) int {
	if row >= len(c.Decimals) {
		return 0
	}
	return int(c.Decimals[row])
}

// extended returns s with zeros added until it has n items.
func extended[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}

// Has reports whether a row has a value.
func (c *Column) Has(row int) bool { return row < len(c.Values) && !math.IsNaN(c.Values[row]) }

// Centre returns a row's value as pages show it: the median of its runs, where the file has enough of them.
func (c *Column) Centre(row int) float64 {
	if s := c.Summary(row); s != nil {
		if runs := s.Runs(); runs != nil {
			return stats.Median(slices.Clone(runs))
		}
	}
	return c.Values[row]
}

// HasGaps reports whether any row lacks a value.
func (c *Column) HasGaps() bool {
	for _, v := range c.Values {
		if v != v {
			return true
		}
	}
	return false
}

// Summary returns the summary whose centre a row's value is, or nil for a plain number.
func (c *Column) Summary(row int) *Summary {
	if row >= len(c.Summaries) {
		return nil
	}
	return c.Summaries[row]
}

func (c *Column) grow(rows int) {
	c.Values = slices.Grow(c.Values, max(0, rows-len(c.Values)))
	for len(c.Values) < rows {
		c.Values = append(c.Values, math.NaN())
	}
	if c.Summaries != nil && len(c.Summaries) < len(c.Values) {
		c.Summaries = append(c.Summaries, make([]*Summary, len(c.Values)-len(c.Summaries))...)
	}
}

// An ErrorKind says what a file means by the figure after "±".
type ErrorKind uint8

const (
	NoError   ErrorKind = iota
	StdDev              // of the runs
	StdErr              // of the mean
	Interval            // half of a confidence interval, at Summary.Confidence
	Range               // the largest run minus the smallest
	Deviation           // the median absolute deviation, or the distance to the furthest run
	Unstated            // the file does not say; shown, but never tested
)

func (k ErrorKind) String() string {
	return [...]string{"", "standard deviation", "standard error", "confidence interval",
		"range", "deviation", "unstated error"}[k]
}

// A Summary is what a file says of the runs behind a value, which is their centre.
// Its figures are in the column's unit, even where the file gives a percentage.
type Summary struct {
	Line int // where the value stands, if not on its row's line

	Kind       ErrorKind
	Error      float64
	Low, High  float64 // the ends of a lopsided Interval; both 0 otherwise
	Confidence float64 // of an Interval: 0.999
	N          int     // runs behind the summary; 0 if unknown

	Samples []float64 // the runs themselves, where the file has them
	// Processes gives the number of Samples from each process in turn, for tools whose samples
	// from one process are not independent. It is nil where each sample counts as a run.
	Processes []int

	// Distribution, for a percentile of requests, is how all of them were spread. N then counts them.
	Distribution *Distribution

	Median      bool    // the value is the median of the runs, not their mean
	Approximate bool    // only an order of magnitude; no ratio may come of it
	Voided      float64 // what the tool printed for work that failed, or 0; only inspect shows it
	Running     float64 // share of the time that a multiplexed counter ran; 0 if all of it
}

// MinRuns is the fewest runs that say anything about noise.
const MinRuns = 3

// Runs returns the samples, or the mean of each process's. It returns nil if there are under MinRuns.
// The caller must not change them.
func (d *Summary) Runs() []float64 {
	runs := d.Samples
	if d.Processes != nil {
		runs = d.AppendProcessMeans(nil)
	}
	if len(runs) < MinRuns {
		return nil
	}
	return runs
}

// AppendProcessMeans appends the mean of the samples from each process.
func (d *Summary) AppendProcessMeans(means []float64) []float64 {
	means = slices.Grow(means, len(d.Processes))
	rest := d.Samples
	for _, n := range d.Processes {
		n = min(n, len(rest))
		if n > 0 {
			means, rest = append(means, stats.Mean(rest[:n])), rest[n:]
		}
	}
	return means
}

// Scaled returns a copy of d for a value multiplied by a positive factor.
func (d Summary) Scaled(factor float64) *Summary {
	d.Error, d.Low, d.High = d.Error*factor, d.Low*factor, d.High*factor
	d.Samples = slices.Clone(d.Samples)
	for i := range d.Samples {
		d.Samples[i] *= factor
	}
	return &d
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
