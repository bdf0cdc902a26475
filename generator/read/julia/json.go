// Package julia reads what BenchmarkTools.save writes.
package julia

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// JSON is a list of versions and a tree of groups, in which each node is its type's name and its fields.
var JSON = source.Format{Name: jsonName, Detect: harness.MentionsAll(`Benchmark`, `"allocs"`), Read: readJSON}

const jsonName = "BenchmarkTools.jl JSON"

// A trial has its times, in nanoseconds for one evaluation, or one estimate of them.
type trial struct {
	Times  []float64 `json:"times"`
	Time   *float64  `json:"time"`
	Memory float64   `json:"memory"`
	Allocs float64   `json:"allocs"`
}

type reader struct {
	*harness.Sheet
	runtime dataset.Label
}

func readJSON(doc *source.Document) {
	r := reader{Sheet: harness.NewSheet(doc, jsonName)}
	for top := range jsondoc.Values(doc) {
		parts := slices.Collect(top.Elements())
		switch {
		case len(parts) != 2:
			continue
		case parts[0].Has("BenchmarkTools"):
			r.runtime = harness.Context(dataset.Runtime, "Julia "+parts[0].Member("Julia").String())
			for node := range parts[1].Elements() {
				r.readNode(node, nil)
			}
		case strings.HasSuffix(parts[0].String(), "BenchmarkGroup"):
			// JSON.print writes a group with no versions around it.
			r.runtime = harness.Context(dataset.Runtime, "Julia")
			r.readNode(top, nil)
		default:
			continue
		}
		top.Claim(source.Header)
	}
	r.Close()
}

func (r *reader) readNode(node jsondoc.Value, path []string) {
	parts := slices.Collect(node.Elements())
	if len(parts) != 2 {
		return
	}
	kind, fields := parts[0].String(), parts[1]
	for name, child := range fields.Member("data").Members() {
		r.readNode(child, append(slices.Clip(path), name))
	}
	if !strings.HasSuffix(kind, "Trial") && !strings.HasSuffix(kind, "TrialEstimate") {
		return
	}
	for value, t := range jsondoc.Records[trial](fields) {
		r.add(value.Line(), strings.Join(path, "/"), t)
	}
}

func (r *reader) add(line int, name string, t *trial) {
	row := r.Row(line, harness.Name(name), r.runtime)
	switch time := r.Main(harness.Time, "ns"); {
	case t.Time != nil:
		time.Set(row, *t.Time)
	case len(t.Times) > 0 && !math.IsInf(stats.Mean(t.Times), 0):
		n := len(t.Times)
		time.SetSummary(row, stats.Mean(t.Times), dataset.Summary{N: n, Samples: t.Times, Processes: []int{n}})
	default:
		r.Fail(row, dataset.Placeholder)
	}
	exact := func(m *dataset.Metric) { m.Exact = true }
	r.Define(harness.Memory, unit.Bytes, exact).Set(row, t.Memory)
	r.Define(harness.Allocs, "", exact).Set(row, t.Allocs)
}
