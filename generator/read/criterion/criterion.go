// Package criterion reads the files that Criterion keeps under target/criterion, and the JSON that
// cargo-criterion and critcmp make of them. Package rust reads its console.
package criterion

import (
	"cmp"
	"errors"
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

var (
	// JSON reads estimates.json and sample.json, critcmp's --export, and cargo-criterion's messages.
	JSON = source.Format{Name: jsonName, Read: readJSON,
		Detect: harness.Mentions(`"point_estimate"`, `"sampling_mode"`, `"benchmark-complete"`)}
	// CSV reads raw.csv, in which each sample is the total for some iterations.
	CSV = source.Format{Name: csvName, Read: readCSV, Detect: func(text string) bool {
		return mentionsIterations(harness.Head(text))
	}}
)

const (
	jsonName = "Criterion JSON"
	csvName  = "Criterion CSV"
)

// nanoseconds is the unit of Criterion's own timer. Its JSON does not say if another was used.
const nanoseconds = "ns"

func readJSON(doc *source.Document) {
	s := harness.NewSheet(doc, jsonName)
	place, _ := Locate("", doc.Name)
	for top := range jsondoc.Values(doc) {
		rows := s.Len()
		switch {
		case estimateOf(top, "mean").Has("point_estimate") && !estimateOf(top, "std_dev").IsObject():
			doc.Problems.Add(doc.At(top.Line()).Errorf("these are Criterion's changes from a saved run, not its times").
				WithHint("give new/estimates.json, or the whole folder"))
		case estimateOf(top, "mean").Has("point_estimate"):
			addEstimates(s, top, harness.Name(place.Benchmark))
		case top.Has("iters") && top.Has("times"):
			addSample(s, top, place.Benchmark)
		case top.Member("reason").String() == "benchmark-complete":
			addEstimates(s, top, harness.Name(top.Member("id").String()))
		case top.Member("reason").String() == "group-complete":
			top.Claim(source.Header)
		}
		for name, b := range top.Member("benchmarks").Members() {
			if estimates := b.Member("criterion_estimates_v1"); estimates.IsObject() {
				addEstimates(s, estimates, harness.Name(name))
			}
		}
		if s.Len() > rows {
			top.Claim(source.Header)
		}
	}
	s.Close()
}

// estimateOf finds a statistic, which old versions spell in camel case.
func estimateOf(estimates jsondoc.Value, name string) jsondoc.Value {
	for own, member := range estimates.Members() {
		if own == name || strings.EqualFold(own, strings.ReplaceAll(name, "_", "")) {
			return member
		}
	}
	return jsondoc.Value{}
}

// interval reads an estimate in either the layout of the folder or that of cargo-criterion.
func interval(estimate jsondoc.Value) (value float64, summary dataset.Summary, ok bool) {
	bounds, level := estimate, 0.95
	value, ok = estimate.Member("estimate").Float()
	if !ok {
		bounds = estimate.Member("confidence_interval")
		value, ok = estimate.Member("point_estimate").Float()
		level, _ = bounds.Member("confidence_level").Float()
	}
	low, _ := bounds.Member("lower_bound").Float()
	high, _ := bounds.Member("upper_bound").Float()
	if 0 < low && low <= high && level > 0 && level < 1 {
		summary = dataset.Summary{Kind: dataset.Interval, Error: (high - low) / 2, Confidence: level}
		summary.Low, summary.High = low, high
	}
	return value, summary, ok
}

// addEstimates leads with what the console prints: the slope where samples differ in length, or else the mean.
func addEstimates(s *harness.Sheet, estimates jsondoc.Value, name dataset.Label) {
	typical := estimateOf(estimates, "slope")
	if !typical.IsObject() {
		typical = estimateOf(estimates, "mean")
	}
	value, summary, ok := interval(typical)
	if !ok {
		estimates.Damaged(errors.New("the estimates have no mean"))
		return
	}
	row := s.Row(typical.Line(), name)
	unitName := cmp.Or(typical.Member("unit").String(), nanoseconds)
	s.Main(harness.Time, unitName).SetSummary(row, value, summary)
	for _, statistic := range []string{"mean", "median"} {
		estimate := estimateOf(estimates, statistic)
		if value, summary, ok := interval(estimate); ok {
			summary.Line, summary.Median = estimate.Line(), statistic == "median"
			s.Minor(statistic, unitName).SetSummary(row, value, summary)
		}
	}
}

type sample struct {
	Iterations []float64 `json:"iters"`
	Totals     []float64 `json:"times"`
}

func addSample(s *harness.Sheet, top jsondoc.Value, name string) {
	for value, found := range jsondoc.Records[sample](top) {
		if !found.add(s, value.Line(), name, nanoseconds) {
			value.Damaged(errors.New("each sample needs a time and a count of iterations"))
		}
	}
}

// add divides each total by its iterations. All the samples come from one process.
func (x *sample) add(s *harness.Sheet, line int, name, unitName string) bool {
	n := len(x.Totals)
	if n == 0 || n != len(x.Iterations) || slices.Min(x.Iterations) < 1 {
		return false
	}
	times := make([]float64, n)
	for i := range times {
		times[i] = x.Totals[i] / x.Iterations[i]
	}
	mean := stats.Mean(times)
	if math.IsInf(mean, 0) || math.IsNaN(mean) {
		return false
	}
	metric := harness.Time
	if !unit.Parse(unitName).IsTime() {
		metric = unitName
	}
	row := s.Row(line, harness.Name(name))
	summary := dataset.Summary{N: n, Samples: times, Processes: []int{n}}
	if n >= dataset.MinRuns {
		summary.Kind, summary.Error = dataset.StdErr, stats.MeanStdErr(times)
	}
	s.Main(metric, unitName).SetSummary(row, mean, summary)
	return true
}

// Wrote reports whether a table was read from one of Criterion's files.
func Wrote(t *dataset.Table) bool { return t.Format == jsonName || t.Format == csvName }
