// Package catch2 reads the benchmarks of the Catch2 test framework, from its console or its XML.
package catch2

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/unit"
)

// defaultConfidence is assumed for the console, which does not print the level.
const defaultConfidence = 0.95

// A result is a mean and its bootstrap interval.
type result struct {
	name string
	path []string // the test case and its sections, across which names repeat
	line int
	mean float64
	unit unit.Unit
	dataset.Summary
}

func (r *result) setInterval(low, high, confidence float64) {
	if low <= high && confidence > 0 && confidence < 1 {
		r.Kind, r.Low, r.High, r.Error, r.Confidence = dataset.Interval, low, high, high/2-low/2, confidence
	}
}

func (r *result) addTo(t *dataset.Table) {
	c := t.Case(harness.Name(r.name), dataset.Label{Name: "test_case", Value: strings.Join(r.path, " / ")})
	t.Column(harness.Metric(harness.Time, r.unit)).SetSummary(t.AddRow(c, r.line), r.mean, r.Summary)
}
