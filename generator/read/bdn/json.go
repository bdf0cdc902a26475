package bdn

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// JSON is the brief or the full JSON report, in which times are nanoseconds.
var JSON = source.Format{Name: jsonName, Read: readJSON, Detect: harness.MentionsAll(`"Benchmarks"`, `"Statistics"`)}

const (
	jsonName = "BenchmarkDotNet JSON"
	// level999 is how the report writes a confidence level of 99.9%.
	level999 = "12"
)

type record struct {
	DisplayInfo, Namespace, Type, Method, MethodTitle, Parameters string

	Statistics *statistics
	Memory     *struct {
		BytesAllocatedPerOperation *jsondoc.Number
		TotalOperations            jsondoc.Number
	}
	Measurements []struct {
		IterationMode, IterationStage string
		LaunchIndex                   int
	}
	Metrics []struct {
		Value      figure
		Descriptor struct{ DisplayName, Unit string }
	}
}

type statistics struct {
	OriginalValues     []jsondoc.Number
	N                  int
	Mean               jsondoc.Number
	Median             *jsondoc.Number
	StandardDeviation  figure
	ConfidenceInterval struct {
		Level  jsondoc.Text
		Margin figure
	}
}

// A figure is a number that the report writes as "" where it is undefined.
type figure = jsondoc.Text

func readJSON(doc *source.Document) {
	sheet := harness.NewSheet(doc, jsonName)
	t := sheet.Table
	for v := range jsondoc.Values(doc) {
		list := v.Member("Benchmarks")
		if !list.First().Has("Statistics") {
			continue
		}
		host := v.Member("HostEnvironmentInfo")
		machine := environment{os: runtimeName(host.Member("OsVersion").String()), cpu: host.Member("ProcessorName").String(),
			runtime: runtimeName(host.Member("RuntimeVersion").String())}
		for element, r := range jsondoc.Records[record](list) {
			if harness.TooWide(doc, t, element.Line()) {
				break
			}
			if r.Statistics == nil || r.Statistics.N < 1 {
				sheet.FailedRow(element.Line(), dataset.Failed, r.labels(doc, machine)...)
				continue
			}
			r.write(t, t.AddRow(t.Case(r.labels(doc, machine)...), element.Line()))
		}
		v.Claim(source.Header)
	}
	sheet.Close()
}

func (r *record) labels(doc *source.Document, machine environment) []dataset.Label {
	labels := append([]dataset.Label{label(doc, "Method", cmp.Or(r.MethodTitle, r.Method))}, paramLabels(r.Parameters, "&")...)
	labels = append(append(labels, label(doc, class, r.Type), label(doc, "Namespace", r.Namespace)), machine.labels()...)
	// The job is named only in DisplayInfo, where long parameters are shortened.
	for _, l := range displayLabels(doc, r.DisplayInfo) {
		if l.Name == job || l.Name == dataset.Runtime {
			labels = append(labels, l)
		}
	}
	return labels
}

func (r *record) write(t *dataset.Table, row int) {
	s, nanoseconds := r.Statistics, unit.Parse("ns")
	d := dataset.Summary{N: s.N}
	level := s.ConfidenceInterval.Level
	if margin, ok := number.Parse(string(s.ConfidenceInterval.Margin), '.'); ok && (level == level999 || level == "L999") {
		d.Kind, d.Error, d.Confidence = dataset.Interval, margin, confidence
	} else if deviation, ok := number.Parse(string(s.StandardDeviation), '.'); ok && s.N > 1 {
		d.Kind, d.Error = dataset.StdDev, deviation
	}
	if samples := jsondoc.Floats(s.OriginalValues); len(samples) == s.N && !slices.ContainsFunc(samples, math.IsNaN) {
		d.Samples, d.Processes = samples, r.launches()
	}
	t.Column(harness.Metric(harness.Time, nanoseconds)).SetSummary(row, float64(s.Mean), d)
	if s.Median != nil {
		t.Column(metricOf("Median", nanoseconds)).Set(row, float64(*s.Median))
	}
	// Some versions write zeros for memory that they did not measure.
	if r.Memory != nil && r.Memory.BytesAllocatedPerOperation != nil && r.Memory.TotalOperations > 0 {
		t.Column(metricOf(allocated, unit.Parse(unit.Bytes))).Set(row, float64(*r.Memory.BytesAllocatedPerOperation))
	}
	for _, m := range r.Metrics {
		if v, ok := number.Parse(string(m.Value), '.'); ok && m.Descriptor.DisplayName != "" {
			t.Column(metricOf(m.Descriptor.DisplayName, unit.ParseBinary(strings.TrimPrefix(m.Descriptor.Unit, "Count")))).Set(row, v)
		}
	}
}

// launches counts the samples from each process. Without measurements, one process is assumed.
func (r *record) launches() []int {
	var counts []int
	launch, total := 0, 0
	for _, m := range r.Measurements {
		if m.IterationStage != "Result" && m.IterationMode != "Result" {
			continue
		}
		if counts == nil || m.LaunchIndex != launch {
			counts, launch = append(counts, 0), m.LaunchIndex
		}
		counts[len(counts)-1]++
		total++
	}
	if total != r.Statistics.N {
		return []int{r.Statistics.N}
	}
	return counts
}
