// Package profile reads profiles: binary pprof, folded stacks, and the text of perf report,
// pprof -top, gprof and cProfile.
//
// Each gives a row for each function. Its "self" is what was spent in the function itself, and
// adds up to the whole; its "total" includes what it called, and does not.
package profile

import (
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Names of the metrics and the dimension that profiles share.
const (
	Self   = "self"
	Total  = "total"
	Module = "module"
	// Share follows Self or Total in the name of a percentage that stands beside an amount.
	Share = " share"
)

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

// Cost returns the column of a metric of which less is better. Only Self leads and adds up.
func (p *Parts) Cost(name, unitName string) *dataset.Column {
	return p.Define(name, unitName, func(m *dataset.Metric) {
		m.Better, m.Additive, m.Minor = unit.Lower, name == Self, name != Self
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
