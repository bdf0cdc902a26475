// Package profile reads profiles: binary pprof, folded stacks, and the text of perf report,
// pprof -top, gprof and cProfile.
//
// Each gives a row for each function. Its "self" is what was spent in the function itself, and
// adds up to the whole; its "total" includes what it called, and does not.
package profile

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Module is the dimension for the library or program that a function is in.
const Module = "module"

// Parts is a table of the parts of a program, for one run of it or several.
type Parts struct {
	*harness.Sheet
	runStart int   // the first row of the current run
	latest   []int // by case, one past the row that last had it
	twins    map[dataset.CaseID]int
}

// NewParts adds an empty table to a document.
func NewParts(doc *source.Document, format string) *Parts {
	return &Parts{Sheet: harness.NewSheet(doc, format)}
}

// StartRun begins another profile, whose parts are repeats of those before.
func (p *Parts) StartRun() { p.runStart, p.twins = p.Len(), nil }

// Part adds a row. Two parts of one run are never repeats of each other, so where they have the
// same labels, as static functions can, the first label of the later one gets a number.
func (p *Parts) Part(line int, labels ...dataset.Label) int {
	row := p.Row(line, labels...)
	c := p.Cases[row]
	if int(c) < len(p.latest) && p.latest[c] > p.runStart {
		if p.twins == nil {
			p.twins = map[dataset.CaseID]int{}
		}
		p.twins[c]++
		labels[0].Value += " #" + strconv.Itoa(p.twins[c]+1)
		c = p.Case(labels...)
		p.Cases[row] = c
	}
	p.latest = append(p.latest, make([]int, p.CaseCount()-len(p.latest))...)
	p.latest[c] = row + 1
	return row
}

// harnessLoops are in the names of functions that repeat a benchmark until its time is up, the surest first.
var harnessLoops = []string{"testing.(*B).runN", "testing.(*B).RunParallel", "benchmark::internal::BenchmarkRunner",
	"criterion::routine", "_jmhStub", "pytest_benchmark/fixture"}

// setWindow says that the table's amounts grow with how long the profiler ran, and what is known of that.
// Amounts at an instant, such as the memory in use, do not.
func (p *Parts) setWindow(sampleType string, seconds float64) {
	functions := p.FindDimension(dataset.Function)
	if functions == nil || harness.StartsWith(sampleType, "inuse", "goroutine") {
		return
	}
	p.Window = &dataset.Window{Seconds: seconds}
	for _, loop := range harnessLoops {
		i := slices.IndexFunc(functions.Values, func(name string) bool { return strings.Contains(name, loop) })
		if i >= 0 {
			p.Window.Harness = functions.Values[i]
			return
		}
	}
}

// Cost returns the column of a metric of which less is better. Only Self leads and adds up.
func (p *Parts) Cost(name, unitName string) *dataset.Column {
	return p.Define(name, unitName, func(m *dataset.Metric) {
		m.Better, m.Additive, m.Minor = unit.Lower, name == dataset.Self, name != dataset.Self
		m.Unit = unit.ParseBinary(unitName)
	})
}

// calls returns the column of how often each function was called.
func (p *Parts) calls() *dataset.Column {
	return p.Define("calls", "", func(m *dataset.Metric) { m.Better, m.Minor, m.Exact = unit.Lower, true, true })
}

func function(name string) dataset.Label { return dataset.Label{Name: dataset.Function, Value: name} }

func module(name string) dataset.Label { return dataset.Label{Name: Module, Value: name} }

// BaseName drops the folders of a path, which belong to the machine that was profiled.
func BaseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }
