package recorded

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// everything returns a run that uses each part of the first format.
func everything() *Run {
	t := &dataset.Table{}
	cpu := dataset.Label{Name: "cpu", Value: "Zen 4", Context: true}
	for _, labels := range [][]dataset.Label{
		{{Name: "benchmark", Value: "Sort"}, cpu, {Name: "size", Value: "16"}},
		{{Name: "benchmark", Value: "\"a\"\tb\n\xff µ "}, cpu},
	} {
		t.AddRow(t.Case(labels...), 0)
	}
	times := t.Column(dataset.MetricFromHeader("time (ms)"))
	times.SetSummary(0, 1.25, dataset.Summary{
		Kind: dataset.Interval, Error: 0.5, Low: 1, High: 2, Confidence: 0.999, N: 3,
		Samples: []float64{1, 1.25, 2}, Processes: []int{2, 1}, Approximate: true, Running: 0.5,
	})
	times.SetSummary(1, 3e-9, dataset.Summary{Kind: dataset.StdDev, Samples: []float64{0}})
	t.Column(dataset.Metric{Name: "count", Better: unit.Higher, Additive: true, Exact: true, Minor: true}).Set(1, -7)
	t.Column(dataset.Metric{Name: "rate", Unit: unit.One("frames", unit.Rate)}).Set(0, 60)
	return &Run{Stamp: Stamp{
		Commit: "8c1d2e3f4a5b6c7d8e9f0a1b2c3d4e5f6a7b8c9d", Date: time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC), Depth: 42,
		Subject: "Sort in place", Branch: "main", Machine: "bench-1", Repository: "https://example.com/sort",
	}, Table: t}
}

func diffRuns(want, got *Run) string {
	labels := func(r *Run) (rows [][]dataset.Label) {
		for _, c := range r.Table.Cases {
			row := append(r.Table.Labels(c), r.Labels...)
			slices.SortFunc(row, func(a, b dataset.Label) int { return strings.Compare(a.Name, b.Name) })
			rows = append(rows, row)
		}
		return rows
	}
	return cmp.Diff(want.Stamp, got.Stamp) + cmp.Diff(labels(want), labels(got)) +
		cmp.Diff(contents(want.Table), contents(got.Table), cmpopts.EquateNaNs(), cmpopts.EquateComparable(unit.Unit{}))
}

func firstFormat(t testing.TB) string {
	text, err := os.ReadFile(filepath.Join("testdata", "everything-1.run"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Users have files like this one, so it must never be edited to make the test pass.
func TestFirstFormatOpensWhole(t *testing.T) {
	for _, text := range []string{firstFormat(t), strings.ReplaceAll(firstFormat(t), "\n", "\r\n"), string(everything().Encode())} {
		run, err := new(Decoder).Decode("a.run", text)
		if err != nil {
			t.Fatal(err)
		}
		if diff := diffRuns(everything(), run); diff != "" {
			t.Error(diff)
		}
	}
}

func TestBinaryUnitKeepsItsSize(t *testing.T) {
	run := everything()
	run.Table.Columns[0].Unit = unit.ParseBinary("KB")
	got, err := new(Decoder).Decode("a.run", string(run.Encode()))
	if err != nil {
		t.Fatal(err)
	}
	if c := got.Table.Columns[0]; c.Unit != unit.Parse("B") || c.Value(0) != 1280 || c.Summary(0).Error != 512 {
		t.Errorf("got %v ± %v %s, want 1280 ± 512 B", c.Value(0), c.Summary(0).Error, c.Unit.Name)
	}
}

func TestDamage(t *testing.T) {
	text := firstFormat(t)
	for old, test := range map[string]struct{ replacement, want string }{
		"benchbook-run\t1": {"benchbook-run\t3", "a.run:1:1: error: this run is in format 3"},
		"benchbook-run":    {"goos: linux", "not a recorded run"},
		"\nend\n":          {"\n", "cut short"},
		"\nbranch":         {"\n<<<<<<< HEAD\nbranch", "a.run:6:1: error: this recorded run is damaged"},
		"\t1.25\t":         {"\t1,25\t", `"1,25" is not a number`},
		"detail\t1":        {"detail\t9", "belongs to no value"},
	} {
		if _, err := new(Decoder).Decode("a.run", strings.Replace(text, old, test.replacement, 1)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q: got %v, want %q", test.replacement, err, test.want)
		}
	}
	for cut := range len(text) - 1 {
		if _, err := new(Decoder).Decode("a.run", text[:cut]); err == nil {
			t.Errorf("the first %d bytes passed for a run", cut)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(firstFormat(f))
	f.Fuzz(func(t *testing.T, text string) {
		run, err := new(Decoder).Decode("a.run", text)
		if err != nil {
			return
		}
		for _, c := range run.Table.Columns {
			if len(c.Numbers()) > run.Table.Len() || slices.ContainsFunc(c.Numbers(), func(v float64) bool { return math.IsInf(v, 0) }) {
				t.Errorf("%s has the values %v in %d rows", c.Name, c.Numbers(), run.Table.Len())
			}
		}
	})
}
func TestSecondFormat(t *testing.T) {
	want := everything()
	want.Parent, want.Imported = "1f2e3d4c", "asv"
	summary := want.Table.Columns[0].Summary(0)
	summary.Median, summary.Furthest, summary.Operations = true, true, 1200
	want.Table.Columns[2].Fail(1, dataset.TimedOut)
	want.Table.Columns[2].SetDecimals(0, 2)
	want.Table.SetInvocation(1, 3)
	got, err := new(Decoder).Decode("a.run", string(want.Encode()))
	if err != nil {
		t.Fatal(err)
	}
	if diff := diffRuns(want, got) + cmp.Diff(want.Table.Invocations, got.Table.Invocations); diff != "" {
		t.Error(diff)
	}
}

func TestFirstFormatGetsTodaysMetrics(t *testing.T) {
	run, err := new(Decoder).Decode("a.run", "benchbook-run\t1\ndepth\t1\nmetric\t99th latency\tms\tminor\n"+
		"metric\tfailures\t/s\thigher\nresult\t12\t3\nend\n")
	if err != nil {
		t.Fatal(err)
	}
	tail, failures := run.Table.Columns[0], run.Table.Columns[1]
	if tail.Minor || tail.Better != unit.Lower || failures.Better != unit.Lower || run.Depth != 0 {
		t.Errorf("got %+v and %+v at depth %d", tail.Metric, failures.Metric, run.Depth)
	}
}

func TestFirstFormatOfVitest(t *testing.T) {
	run, err := new(Decoder).Decode("a.run", "benchbook-run\t1\nlabel\tgroup\t|bench| a.bench.js (3 tests) > sort\n"+
		"metric\tthroughput\tops/s\nmetric\tmean\tms\nmetric\tp995\tms\nmetric\tp999\tms\nresult\t1\t2\t3\t4\nend\n")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{run.Labels[0].Value}
	for _, c := range run.Table.Columns {
		got = append(got, c.Name)
	}
	if want := []string{"a.bench.js > sort", "throughput", "latency", "p99.5", "p99.9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A content is all that a column says of a row.
type content struct {
	dataset.Metric
	Value, Factor float64
	Decimals      int
	Summary       *dataset.Summary
	Failure       dataset.Failure
}

func contents(t *dataset.Table) (all []content) {
	for _, c := range t.Columns {
		for row := range t.Len() {
			all = append(all, content{c.Metric, c.Value(row), c.Factor(row), c.DecimalsOf(row), c.Summary(row), c.Failure(row)})
		}
	}
	return all
}
