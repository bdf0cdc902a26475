package js

import (
	"cmp"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// VitestJSON reads what `vitest bench --outputJson` writes, and the JSON reporter of vitest 5.
var VitestJSON = source.Format{Name: "vitest JSON", Detect: harness.Mentions(`"p995"`), Read: readVitestJSON}

// vitestStatistics describe the times, in milliseconds.
type vitestStatistics struct {
	RME          float64 `json:"rme"`
	SampleCount  uint32  `json:"sampleCount"`
	SamplesCount uint32  `json:"samplesCount"` // since vitest 5
	Min          float64 `json:"min"`
	Max          float64 `json:"max"`
	Mean         float64 `json:"mean"`
	P75          float64 `json:"p75"`
	P99          float64 `json:"p99"`
	P995         float64 `json:"p995"`
	P999         float64 `json:"p999"`
}

func (v *vitestStatistics) result(name string, hz float64) *vitestResult {
	r := &vitestResult{name: name, hz: harness.Figure{Value: hz}, rme: v.RME}
	r.samples = int(cmp.Or(v.SampleCount, v.SamplesCount))
	for i, time := range [...]float64{v.Min, v.Max, v.Mean, v.P75, v.P99, v.P995, v.P999} {
		r.times[i].Value = time
	}
	return r
}

type vitestBenchmark struct {
	Name string  `json:"name"`
	Hz   float64 `json:"hz"`
	vitestStatistics
}

type vitestTask struct {
	Name       string           `json:"name"`
	Latency    vitestStatistics `json:"latency"`
	Throughput vitestStatistics `json:"throughput"`
}

func readVitestJSON(doc *source.Document) {
	s := harness.NewSheet(doc, "vitest JSON")
	s.Ranked = true
	for top := range jsondoc.Values(doc) {
		rows := s.Len()
		for file := range top.Member("files").Elements() {
			for group := range file.Member("groups").Elements() {
				name := group.Member("fullName").String()
				for value, b := range jsondoc.Records[vitestBenchmark](group.Member("benchmarks")) {
					b.result(b.Name, b.Hz).add(s, value.Line(), name)
				}
			}
		}
		for file := range top.Member("testResults").Elements() {
			path := file.Member("name").String()
			for test := range file.Member("assertionResults").Elements() {
				readVitestTest(s, path[strings.LastIndexAny(path, `/\`)+1:], test)
			}
		}
		if s.Len() > rows {
			top.Claim(source.Header)
		}
	}
	s.Close()
}

func readVitestTest(s *harness.Sheet, file string, test jsondoc.Value) {
	path := []string{file}
	for title := range test.Member("ancestorTitles").Elements() {
		path = append(path, title.String())
	}
	group := strings.Join(append(path, test.Member("title").String()), " > ")
	first := s.Len()
	for benchmark := range test.Member("benchmarks").Elements() {
		for value, t := range jsondoc.Records[vitestTask](benchmark.Member("tasks")) {
			t.Latency.result(t.Name, t.Throughput.Mean).add(s, value.Line(), group)
		}
	}
	if test.Member("status").String() != "failed" {
		return
	}
	if s.Len() == first {
		s.Row(test.Line(), groupLabel(group), harness.Name(harness.WholeRun))
	}
	for row := first; row < s.Len(); row++ {
		s.Fail(row, dataset.Failed)
	}
}
