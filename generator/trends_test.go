package generator

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/recorded"
)

// writeLongHistory makes a site of one experiment with a run of each benchmark at each commit.
// One benchmark in four has a step, and some share theirs.
func writeLongHistory(tb testing.TB, dir string, benchmarks, commits int, units []string) {
	folder := filepath.Join(dir, "history", "long")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		tb.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for commit := range commits {
		t := &dataset.Table{}
		for i := range benchmarks {
			row := t.AddRow(t.Case(
				dataset.Label{Name: dataset.Benchmark, Value: fmt.Sprintf("Parse/case%03d", i)},
				dataset.Label{Name: dataset.Cores, Value: "8", Context: true}, dataset.Label{Name: "pkg", Value: "example.com/parser"},
				dataset.Label{Name: dataset.OS, Value: "linux", Context: true}, dataset.Label{Name: dataset.Arch, Value: "amd64", Context: true},
				dataset.Label{Name: dataset.CPU, Value: "AMD EPYC 7B13", Context: true},
			), 0)
			level := float64(100 + 37*i)
			if i%4 == 0 && commit >= commits*(1+i%40*(i%7+1)%90)/100 {
				level *= 0.8 + 0.1*float64(i%7)
			}
			for j, name := range units {
				if j == 0 {
					t.Column(dataset.NewMetric("time", name)).Set(row, math.Round(10*level*math.Exp(0.02*random.NormFloat64()))/10)
				} else {
					t.Column(dataset.NewMetric(name, name)).Set(row, math.Round(level/float64(j*j)))
				}
			}
		}
		run := recorded.Run{Table: t, Stamp: recorded.Stamp{
			Commit: fmt.Sprintf("%016x%024x", random.Uint64(), commit), Date: time.Unix(1.7e9+3600*int64(commit), 0),
			Subject: fmt.Sprint("Change number ", commit), Branch: "main", Machine: "bench-1",
		}}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.run", commit)), run.Encode(), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "config.toml"), []byte("[[experiment]]\nid = 'long'\n"), 0o666); err != nil {
		tb.Fatal(err)
	}
}

// BenchmarkLongHistory builds 200 benchmarks over 2,000 runs. Its memory figure is all that the
// process has ever taken from the system, so it holds only for the first case that is run.
func BenchmarkLongHistory(b *testing.B) {
	for _, units := range [][]string{{"ns/op"}, {"ns/op", "B/op", "allocs/op"}} {
		b.Run(fmt.Sprint("metrics=", len(units)), func(b *testing.B) {
			dir := b.TempDir()
			writeLongHistory(b, dir, 200, 2000, units)
			for b.Loop() {
				if _, _, err := Build(BuildOptions{Config: filepath.Join(dir, "config.toml"), Output: filepath.Join(dir, "public")}); err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				runtime.GC()
				b.StartTimer()
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func TestHistoryBuildsTheSameBytes(t *testing.T) {
	var pages [2][]byte
	for i := range pages {
		dir := t.TempDir()
		writeLongHistory(t, dir, 40, 60, []string{"ns/op", "allocs/op"})
		if _, _, err := Build(BuildOptions{Config: filepath.Join(dir, "config.toml"), Output: filepath.Join(dir, "public")}); err != nil {
			t.Fatal(err)
		}
		pages[i], _ = os.ReadFile(filepath.Join(dir, "public", "long", "index.html"))
	}
	if !bytes.Contains(pages[0], []byte("regressions still stand")) || !bytes.Equal(pages[0], pages[1]) {
		t.Error("want two equal pages with regressions on them")
	}
}
