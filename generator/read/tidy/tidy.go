package tidy

import (
	"benchbook/generator/dataset"
)

// Mark heads the first column, which numbers the rows that the values came from.
const Mark = "benchbook_row"

// A field is a column that is not a dimension.
type field int

const (
	metric field = iota
	value
	units
	better
	// A file has those from here on only if some value needs them.
	spread
	spreadKind
	confidence
	low
	high
	runs
	samples
	running
	factor
	decimals
	invocation
	failure
	traits
	origin
	fieldCount
)

var headings = [fieldCount]string{
	"metric", "value", "unit", "better", "error", "error_kind", "confidence", "error_low", "error_high",
	"n", "samples", "running", "converted_by", "decimals", "invocation", "failure", "traits", "source",
}

// dimensionSuffix tells a dimension from a field of the same name.
const dimensionSuffix = " (dimension)"

// The traits of a value, and of a unit whose KB is 1024 bytes.
const (
	approximate = "approximate"
	median      = "median"
	binary      = "binary"
)

// A trait is a word for something that is true of a metric.
type trait struct {
	word string
	flag *bool
}

func traitsOf(m *dataset.Metric) []trait {
	return []trait{{"adds", &m.Additive}, {"exact", &m.Exact}, {"minor", &m.Minor}}
}
