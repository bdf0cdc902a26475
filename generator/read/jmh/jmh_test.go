package jmh

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{JSON, CSV, Text}

func TestRead(t *testing.T) { harnesstest.Golden(t, formats...) }

func FuzzRead(f *testing.F) { harnesstest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, formats...) }

func BenchmarkManyForks(b *testing.B) {
	records := make([]any, 2000)
	for i := range records {
		forks := make([][5]float64, 5)
		for j := range 25 {
			forks[j/5][j%5] = 100 + math.Sqrt(float64(i+j))
		}
		records[i] = map[string]any{"benchmark": fmt.Sprint("com.example.Codec.parse", i), "mode": "avgt", "threads": 1,
			"jmhVersion": "1.37", "jdkVersion": "21.0.4", "forks": 5, "params": map[string]string{"size": "16"},
			"primaryMetric": map[string]any{"score": forks[2][2], "scoreError": math.Pi, "scoreUnit": "ns/op", "rawData": forks}}
	}
	text, err := json.MarshalIndent(records, "", "    ")
	if err != nil {
		b.Fatal(err)
	}
	harnesstest.Time(b, string(text), JSON)
}

func TestSamplesKnowTheirFork(t *testing.T) {
	for _, text := range []string{
		`[{"benchmark": "Ring.push", "primaryMetric": {"score": 2, "scoreUnit": "ns/op", "rawData": [[1, 2], [3]]}}]`,
		"# Benchmark mode: Average time, time/op\n# Benchmark: Ring.push\n# Fork: 1 of 2\n" +
			"Iteration 1: 1.0 ns/op\nIteration 2: 2.0 ns/op\n# Fork: 2 of 2\nIteration 1: 3.0 ns/op\n",
	} {
		if got := harnesstest.Read(text, formats...).Tables[0].Columns[0].Summary(0).Processes; !slices.Equal(got, []int{2, 1}) {
			t.Errorf("%q: samples by fork are %v, want [2 1]", text, got)
		}
	}
}

func TestApproximateScores(t *testing.T) {
	doc := harnesstest.Read("Ring.a avgt 5 ≈ 10⁻⁴ s/op\nRing.b avgt 5 0.001 ± 0.001 s/op\nRing.c avgt 5 ? 10?? s/op\n", Text)
	c := doc.Tables[0].Columns[0]
	if len(c.Numbers()) != 2 || !c.Summary(0).Approximate || c.Summary(1).Approximate || len(doc.Problems) != 1 {
		t.Errorf("want one approximate score, one exact and one lost; got\n%s", harnesstest.Describe(doc))
	}
}
