// Package harness holds what the readers of tools' own output have in common: finding the figures
// in a line, the names of metrics and parameters, and the titles between pasted runs.
package harness

import (
	"fmt"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Metrics that mean the same in every harness.
const (
	Time       = "time"
	Latency    = "latency"
	Throughput = "throughput"
	Memory     = "memory"
	Allocs     = "allocs"
)

// Reasons that several readers give for skipping a line.
const (
	Failed     = "the benchmark failed"
	NotRun     = "the benchmark was skipped"
	Derived    = "worked out from other results"
	Ragged     = "the row does not have as many cells as its header"
	CutShort   = "the result is cut short"
	Unreadable = "the result's figures cannot be read"
)

// Package is the dimension for the package or namespace that a tool's other formats leave out.
const Package = "package"

var reserved = []string{dataset.Benchmark, dataset.Section, dataset.Variant, dataset.CPU, dataset.Cores,
	dataset.OS, dataset.Arch, dataset.Runtime, Package, "pkg"}

// Name returns the label for a benchmark's name.
func Name(name string) dataset.Label { return dataset.Label{Name: dataset.Benchmark, Value: name} }

// Param returns the label for a parameter, renamed if it would replace one of the reader's own.
func Param(name, value string) dataset.Label {
	if slices.Contains(reserved, name) {
		name = "param_" + name
	}
	return dataset.Label{Name: name, Value: value}
}

// Context returns the label for a circumstance of the run.
func Context(name, value string) dataset.Label {
	return dataset.Label{Name: name, Value: value, Context: true}
}

// Duration reads a number and a unit of time.
func Duration(figure, unitName string) (float64, unit.Unit, bool) {
	v, ok := number.Parse(figure, '.')
	if !ok {
		return 0, unit.Unit{}, false
	}
	u := unit.Parse(unitName)
	return v, u, u.Base == unit.Seconds
}

// Metric returns a metric whose direction follows from its name and unit.
func Metric(name string, u unit.Unit) dataset.Metric {
	return dataset.Metric{Name: name, Unit: u, Better: vocabulary.Better(name, u)}
}

// Column returns the column with a name and a unit, and describes it only if it is new.
func Column(t *dataset.Table, name string, u unit.Unit, describe func(string, unit.Unit) dataset.Metric) *dataset.Column {
	for _, c := range t.Columns {
		if c.Name == name && c.Unit == u {
			return c
		}
	}
	return t.Column(describe(name, u))
}

// MaxWidth bounds a table's metrics and its dimensions, since every row has room for each.
const MaxWidth = 1000

// TooWide reports whether a table has outgrown the limit, and if so refuses the file at line n.
func TooWide(doc *source.Document, t *dataset.Table, n int) bool {
	return refuses(doc, max(len(t.Columns), len(t.Dimensions)), n)
}

func refuses(doc *source.Document, width, n int) bool {
	if width <= MaxWidth {
		return false
	}
	message := fmt.Sprintf("the results have more than %d different metrics or parameters, which is the limit", MaxWidth)
	if !slices.ContainsFunc(doc.Problems[max(0, len(doc.Problems)-1):], func(p diag.Problem) bool { return p.Message == message }) {
		doc.Problems.Add(doc.At(n).Errorf("%s", message))
	}
	return true
}

// Count reads a number of runs or iterations. It is 0 for anything else.
func Count(s string) int {
	n, _ := strconv.ParseUint(s, 10, 62)
	return int(n)
}

// IsWhole reports whether s is a run of digits.
func IsWhole(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}
