// Package pyperf reads the JSON of pyperf and pyperformance.
package pyperf

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// JSON is what -o writes. Each of a benchmark's runs is a process, and its values are already for one loop.
var JSON = source.Format{Name: jsonName, Detect: harness.MentionsAll(`"runs"`, `"values"`), Read: readJSON}

const jsonName = "pyperf JSON"

// metadata stands with the suite where all its benchmarks agree, and otherwise with each.
type metadata struct {
	Name           string `json:"name"`
	Unit           string `json:"unit"`
	CPU            string `json:"cpu_model_name"`
	Implementation string `json:"python_implementation"`
	Version        string `json:"python_version"`
}

type benchmark struct {
	Metadata metadata `json:"metadata"`
	Runs     []struct {
		Values []float64 `json:"values"` // none in the run that calibrates
	} `json:"runs"`
}

func readJSON(doc *source.Document) {
	s := harness.NewSheet(doc, jsonName)
	for top := range jsondoc.Values(doc) {
		list := top.Member("benchmarks")
		if first := list.First().Member("runs").First(); !first.Has("values") && !first.Has("warmups") {
			continue
		}
		var suite metadata
		if shared := top.Member("metadata"); shared.IsObject() {
			if err := shared.Decode(&suite); err != nil {
				shared.Damaged(err)
			}
		}
		for value, b := range jsondoc.Records[benchmark](list) {
			b.add(s, value, suite)
		}
		top.Claim(source.Header)
	}
	s.Close()
}

func (b *benchmark) add(s *harness.Sheet, value jsondoc.Value, suite metadata) {
	var summary dataset.Summary
	for _, run := range b.Runs {
		if len(run.Values) > 0 {
			summary.Samples = append(summary.Samples, run.Values...)
			summary.Processes = append(summary.Processes, len(run.Values))
		}
	}
	summary.N = len(summary.Samples)
	own := b.Metadata
	name := cmp.Or(own.Name, suite.Name)
	if name == "" || summary.N == 0 || math.IsInf(stats.Mean(summary.Samples), 0) {
		value.Damaged(errors.New("the benchmark has no name or no values"))
		return
	}
	version, _, _ := strings.Cut(cmp.Or(own.Version, suite.Version), " ")
	runtime := strings.TrimSpace(cmp.Or(own.Implementation, suite.Implementation) + " " + version)
	row := s.Row(value.Line(), harness.Name(name),
		harness.Context(dataset.CPU, cmp.Or(own.CPU, suite.CPU)), harness.Context(dataset.Runtime, runtime))
	metric, unitName := harness.Time, unit.Seconds
	switch cmp.Or(own.Unit, suite.Unit) {
	case "byte":
		metric, unitName = harness.Memory, unit.Bytes
	case "integer":
		metric, unitName = "count", ""
	}
	s.Main(metric, unitName).SetSummary(row, stats.Mean(summary.Samples), summary)
}
