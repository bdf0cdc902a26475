package analysis

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
)

// An Outcome is a row of a comparison or a summary of several, which prose, tables and claims
// treat alike. One of its fields is set.
type Outcome struct {
	Row     *compare.Row
	Summary *compare.Aggregate
}

// Change returns how the candidate differs from the baseline.
func (o Outcome) Change() *compare.Change {
	if o.Row != nil {
		return &o.Row.Change
	}
	return &o.Summary.Change
}

// Contrast returns the candidate and metric that the outcome belongs to.
func (o Outcome) Contrast() *compare.Contrast {
	if o.Row != nil {
		return o.Row.Contrast
	}
	return o.Summary.Contrast
}

// Values returns the two sides, NaN where absent.
func (o Outcome) Values() (baseline, candidate float64) {
	if o.Row != nil {
		return compare.ValueOf(o.Row.Baseline), compare.ValueOf(o.Row.Candidate)
	}
	return o.Summary.Baseline, o.Summary.Candidate
}

// Share returns the outcome's part of its total's difference, or NaN.
func (o Outcome) Share() float64 {
	if o.Row != nil {
		return o.Row.Share
	}
	whole := o.Summary.Contrast.Overall.Difference
	if !o.Summary.Total || whole == 0 {
		return math.NaN()
	}
	return o.Summary.Difference / whole
}

// Label returns the outcome's value of a dimension, or "" if its rows differ in it.
func (o Outcome) Label(d *dataset.Dimension) string {
	switch {
	case d == o.Contrast().Metric.Comparison.By:
		return o.Contrast().Candidate
	case o.Row != nil:
		return d.Value(o.Row.Case())
	case slices.Contains(o.Summary.Group, d):
		return d.Value(o.Summary.Rows[0].Case())
	}
	return ""
}

// SummaryKind returns "total" or "geomean", or "" for a row.
func (o Outcome) SummaryKind() string {
	switch {
	case o.Summary == nil:
		return ""
	case o.Summary.Total:
		return "total"
	}
	return "geomean"
}
