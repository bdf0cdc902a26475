package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func fakeHash(i int) string { return fmt.Sprintf("a%02d%037x", i, 0) }

// writeActionData writes twelve commits of a tool's benchmarks, as github-action-benchmark does.
func (n notebook) writeActionData(tool string, benches func(i int) string) {
	var entries []string
	for i := range 12 {
		date := time.Date(2026, 3, 1+i, 12, 0, 0, 0, time.UTC)
		entries = append(entries, fmt.Sprintf(`{"commit": {"author": {"name": "PRIVATE", "email": "PRIVATE@example.com"},
			"id": %q, "timestamp": %q, "message": "Merge pull request #%d from PRIVATE/topic\n\nChange %[3]d\n\nSigned-off-by: PRIVATE"},
			"date": %d, "tool": %q, "benches": [%s]}`, fakeHash(i), date.Format(time.RFC3339), i, date.UnixMilli(), tool, benches(i)))
	}
	n.write("data.js", `window.BENCHMARK_DATA = {"lastUpdate": 1, "repoUrl": "https://PRIVATE@example.com/app",
		"entries": {"Benchmark": [`+strings.Join(entries, ",\n")+`]}}`)
}

func goBenches(i int) string {
	return fmt.Sprintf(`
		{"name": "BenchmarkSort/size=10", "value": %.1f, "unit": "ns/op\t 3 allocs/op", "extra": "9 times\n8 procs"},
		{"name": "BenchmarkSort/size=10 - ns/op", "value": %[1]f, "unit": "ns/op", "extra": "9 times\n8 procs"},
		{"name": "BenchmarkSort/size=10 - allocs/op", "value": 3, "unit": "allocs/op", "extra": "9 times\n8 procs"},
		{"name": "BenchmarkSort/size=20", "value": "%.1f", "unit": "ns/op", "extra": "9 times\n8 procs"}`,
		100*from(6, i, 1.3)+float64(i%3), 300+float64(i%3))
}

func TestActionHistoryOnAPage(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("go", goBenches)
	n.wantChanges("trend data.js", "Sort/size=10 step a060000 worse true")
	n.write("config.toml", "[[experiment]]\nid = 'speed'\n[[experiment.data]]\npath = 'data.js'")
	page := n.page()
	n.wantText(page, "1 regression still stands", "Change 6 (#6)", "2026-03-07", "https://example.com/app/compare/"+fakeHash(5))
	if strings.Contains(page, "PRIVATE") {
		t.Error("the page names a person")
	}
	n.write("data.js", "window.BENCHMARK_DATA = {\n\"entries\": {\"a\": [\n")
	n.wantText(n.run(2, "", "trend data.js"), "data.js:", "cut short")
}

func TestImportedHistoryContinuesWithTheToolsOwnOutput(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("go", goBenches)
	n.wantText(n.run(0, "", "record speed data.js"), "imported 12 of 12 runs")
	data, _ := os.ReadFile("data.js")
	n.wantText(n.run(0, string(data), "record speed -"), "imported 0 of 12 runs")
	n.run(2, "", "record speed data.js --commit 5")
	runs, _ := filepath.Glob("reports/speed/history/*")
	for _, name := range runs {
		if text, _ := os.ReadFile(name); strings.Contains(string(text), "PRIVATE") {
			t.Errorf("%s names a person", name)
		}
	}
	results := func(factor float64) string {
		return "pkg: example.com/sort\ncpu: Example Z9\n" + n.result("Sort/size=10", 131) + n.result("Sort/size=20", 301*factor)
	}
	n.run(0, results(1), historyGate)
	n.wantText(n.run(1, results(1.5), historyGate), "1 of 4 results got worse")
	for i := range 4 {
		n.record(100+i, "", results(1.5))
	}
	n.wantChanges("trend reports/speed/history", "Sort step a060000 worse true", "Sort step 100 worse true")
}

// ownOutput is a run as the action keeps it, and as the tool wrote it.
type ownOutput struct {
	tool, benches, output string
	results               int
}

var ownOutputs = []ownOutput{
	{"go", `{"name": "BenchmarkTop/kind=Heap (example.com/heap)", "value": 100, "unit": "ns/op\t 7 ops/s"},
		{"name": "BenchmarkTop/kind=List (example.com/heap)", "value": 200, "unit": "ns/op"}`,
		"pkg: example.com/heap\nBenchmarkTop/kind=Heap-8 9 100 ns/op 7 ops/s\nBenchmarkTop/kind=List-8 9 200 ns/op\n", 3},
	{"go", `{"name": "BenchmarkGet", "value": 100, "unit": "ns/op"}, {"name": "BenchmarkPut", "value": 9, "unit": "ns/op"},
		{"name": "BenchmarkGet", "value": 300, "unit": "ns/op"}`,
		"pkg: example.com/a/b\nBenchmarkGet 9 100 ns/op\nBenchmarkPut 9 9 ns/op\npkg: example.com/c\nBenchmarkGet 9 300 ns/op\n", 3},
	{"cargo", `{"name": "io::copy", "value": 1200, "unit": "ns/iter"}`, "test io::copy ... bench: 1,200 ns/iter (+/- 3)\n", 1},
	{"benchmarkjs", `{"name": "fib(20)", "value": 1146, "unit": "ops/sec"}`, "fib(20) x 1,146 ops/sec ±1.12% (91 runs sampled)\n", 1},
	{"pytest", `{"name": "test_a.py::test_sort[10]", "value": 4, "unit": "iter/sec"}`,
		`{"machine_info": {}, "benchmarks": [{"name": "test_sort[10]", "fullname": "test_a.py::test_sort[10]", "params": {"size": 10},
		"stats": {"mean": 0.25, "stddev": 0.001, "rounds": 9, "ops": 4}}]}`, 1},
	{"googlecpp", `{"name": "BM_A/n:5/min_time:0.500_mean", "value": 2, "unit": "ms/iter"},
		{"name": "BM_A/n:5/min_time:0.500_median", "value": 2, "unit": "ms/iter"},
		{"name": "BM_A/n:5/min_time:0.500_stddev", "value": 0.01, "unit": "ms/iter"}`,
		`{"benchmarks": [{"name": "BM_A/n:5/min_time:0.500", "iterations": 9, "real_time": 2, "cpu_time": 2, "time_unit": "ms"}]}`, 1},
	{"catch2", `{"name": "sum", "value": 344, "unit": "us"}`,
		"benchmark name  samples  iterations  estimated\n  mean  low mean  high mean\n  std dev  low std dev  high std dev\n" +
			strings.Repeat("-", 79) + "\nsum      100      2      3.4 ms\n    344 us    341 us    349 us\n    19 us    11 us    29 us\n", 1},
	{"jmh", `{"name": "org.B.m ( {\"b\":\"1\"} )", "value": 4, "unit": "ops/ms"},
		{"name": "org.B.m ( {\"b\":\"1\"} )", "value": 250, "unit": "us/op"}, {"name": "org.B.m ( {\"b\":\"1\"} )", "value": 900, "unit": "us/op"}`,
		"Benchmark  (b)   Mode  Cnt    Score   Error   Units\norg.B.m      1  thrpt    5    4.000 ± 0.001  ops/ms\n" +
			"org.B.m      1   avgt    5  250.000 ± 0.100   us/op\norg.B.m      1     ss    5  900.000 ± 0.100   us/op\n", 3},
	{"benchmarkdotnet", `{"name": "App.Maths.Sum(N: 10, Kind: Fast)", "value": 77, "unit": "ns"}`,
		`{"HostEnvironmentInfo": {"BenchmarkDotNetVersion": "0.13"}, "Benchmarks": [{"Namespace": "App", "Type": "Maths", "Method": "Sum",
		"Parameters": "N=10&Kind=Fast", "Statistics": {"N": 3, "Mean": 77, "StandardDeviation": 0.1}}]}`, 1},
	{"julia", `{"name": "fib/20", "value": 310, "unit": "ns"}`,
		`[{"Julia": "1.10", "BenchmarkTools": "1.5"}, [["BenchmarkGroup", {"data": {"fib": ["BenchmarkGroup",
		{"data": {"20": ["TrialEstimate", {"allocs": 0, "memory": 0, "time": 310}]}}]}}]]]`, 1},
	{"customSmallerIsBetter", `{"name": "Start", "value": 120, "unit": "ms"}, {"name": "Bundle", "value": 300, "unit": "KB"}`,
		`[{"name": "Start", "value": 0.12, "unit": "s", "extra": "9 runs"}, {"name": "Bundle", "value": 300, "unit": "KB"}]`, 2},
}

func TestEachToolOfTheActionContinuesItsImport(t *testing.T) {
	for _, test := range ownOutputs {
		t.Run(test.tool, func(t *testing.T) {
			n := newNotebook(t)
			n.writeActionData(test.tool, func(int) string { return test.benches })
			n.run(0, "", "record speed data.js")
			results := n.run(0, test.output, historyGate+" --format json")
			unmoved := 0
			for line := range strings.Lines(results) {
				if strings.Contains(line, `"ratio":1,`) && !strings.Contains(line, `"summary"`) {
					unmoved++
				}
			}
			if unmoved != test.results {
				t.Errorf("%d results equal their history, want %d:\n%s", unmoved, test.results, results)
			}
			for i := range 6 {
				n.record(100+i, "", test.output)
			}
			if text := n.run(0, "", "trend reports/speed/history"); strings.Contains(text, "No longer run") {
				t.Errorf("a series ends with the import:\n%s", text)
			}
			n.wantChanges("trend reports/speed/history")
		})
	}
}

func TestNewHardwareWhereAnImportEnds(t *testing.T) {
	for _, pace := range []float64{2, 1 / 1.3} {
		n := newNotebook(t)
		n.writeActionData("go", goBenches)
		n.run(0, "", "record speed data.js")
		results := func(factor float64) string {
			return n.result("Sort/size=10", 131*pace) + n.result("Sort/size=20", 301*pace*factor)
		}
		n.wantText(n.run(0, results(1), historyGate), "names no machine", "untested")
		if pace > 1 {
			n.run(1, results(1), historyGate+" --fail-on suspect")
		}
		// The first run is of the last commit that was imported.
		n.run(0, results(1), "record speed - --machine one --date 2026-03-12T12:00:00Z --commit "+fakeHash(11))
		for i := range 6 {
			n.wantText(n.run(0, "", "trend reports/speed/history"), "Where the imported history ends", "may be the machine")
			n.run(0, results(1), historyGate)
			n.record(100+i, "", results(1))
		}
		// The regression within the import is neither undone nor joined by another.
		n.wantText(n.run(0, "", "trend reports/speed/history"), "1 regression still stands: +29")
		n.wantText(n.run(1, results(1.2), historyGate), "1 of 4 results got worse")
	}
}

func TestImportContinuesOnTheFirstOfSeveralRunners(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("cargo", func(i int) string {
		const bench = `{"name": "%c", "value": %d, "unit": "ns/iter"}`
		return fmt.Sprintf(bench+","+bench+","+bench, 'a', 100+i%2, 'b', 100+i%3, 'c', 100)
	})
	n.run(0, "", "record speed data.js")
	for i := range 8 {
		const line = "test %c ... bench: 150 ns/iter (+/- 3)\n"
		n.record(100+i, "--machine "+[]string{"one", "two"}[i%2], fmt.Sprintf(line+line+line, 'a', 'b', 'c'))
	}
	n.wantText(n.run(0, "", "trend reports/speed/history"),
		"no lasting change", "3 of 3 together  one", "looks worse where the import ends, may be the machine\n")
}

func TestImportFromAStatedMachineIsABaseline(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("go", goBenches)
	n.run(0, "", "record speed data.js --machine one")
	n.run(1, n.result("Sort/size=10", 262)+n.result("Sort/size=20", 602), historyGate)
}

func TestActionDirections(t *testing.T) {
	n := newNotebook(t)
	for _, test := range []struct{ tool, unit, want string }{
		{"customBiggerIsBetter", "points", "better false"},
		{"customSmallerIsBetter", "points", "worse true"},
		{"pytest", "iter/sec", "better false"},
		{"jmh", "ops/s", "better false"},
		{"jmh", "ms/op", "worse true"},
	} {
		n.writeActionData(test.tool, func(i int) string {
			return fmt.Sprintf(`{"name": "a", "value": %g, "unit": %q}`, 100*from(6, i, 1.5)+float64(i%3), test.unit)
		})
		n.wantChanges("trend data.js", "a step a060000 "+test.want)
	}
}

func TestStatedDirectionOutlastsTheImport(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("customBiggerIsBetter", func(i int) string {
		return fmt.Sprintf(`{"name": "free", "value": %g, "unit": "MB"}`, 100*from(6, i, 1.5))
	})
	n.run(0, "", "record speed data.js")
	n.record(100, "", `[{"name": "free", "value": 150, "unit": "MB"}]`)
	n.wantText(n.run(0, "", "trend reports/speed/history"), "no regression stands", "1 improvement")
}

func TestASVBenchmarkEditedBetweenImports(t *testing.T) {
	n := newNotebook(t)
	if err := os.MkdirAll("results/vm", 0o777); err != nil {
		t.Fatal(err)
	}
	n.write("results/vm/machine.json", `{"machine": "vm", "version": 1}`)
	for round, version := range []string{"old", "new"} {
		n.write("results/benchmarks.json", fmt.Sprintf(`{"q.time_fill": {"type": "time", "version": %q},
			"q.track_accuracy": {"unit": "%%"}, "q.track_errors": {"unit": "%%"}, "version": 2}`, version))
		for i := 6 * round; i < 6*round+6; i++ {
			n.write(fmt.Sprintf("results/vm/%d.json", i), fmt.Sprintf(`{"commit_hash": %q, "date": %d, "version": 1,
				"results": {"q.time_fill": %d, "q.track_accuracy": %[3]d, "q.track_errors": %[3]d},
				"benchmark_version": {"q.time_fill": %q}}`, fakeHash(i), int64(1780000000+i)*1000, 10+10*round, version))
		}
		n.wantText(n.run(0, "", "record speed results"), "imported 6 of")
	}
	n.wantChanges("trend reports/speed/history",
		"q.track_accuracy step a060000 better false", "q.track_errors step a060000 worse true")
}

func TestASVResults(t *testing.T) {
	n := newNotebook(t)
	if err := os.MkdirAll(".asv/results/PRIVATE", 0o777); err != nil {
		t.Fatal(err)
	}
	n.write("asv.conf.json", "{\n// a comment\n\"show_commit_url\": \"https://example.com/app/commit/\"\n}")
	n.write(".asv/results/PRIVATE/machine.json", `{"machine": "PRIVATE", "version": 1}`)
	n.write(".asv/results/benchmarks.json", `{"version": 2,
		"q.time_fill": {"param_names": ["size", "kind"], "type": "time", "unit": "seconds", "version": "new"},
		"q.time_edited": {"param_names": [], "type": "time", "unit": "seconds", "version": "new"}}`)
	for i := range 12 {
		noise, last, version := 1+0.004*float64(i%3), "4.0", "old"
		if i >= 6 {
			version = "new"
		}
		if i == 11 {
			last = "null"
		}
		n.write(fmt.Sprintf(".asv/results/PRIVATE/%d.json", 20-i), fmt.Sprintf(`{"commit_hash": %q, "date": %d,
			"env_name": "existing-py_home_PRIVATE", "python": "/home/PRIVATE/python", "params": {"machine": "PRIVATE", "cpu": "Example Z9"},
			"result_columns": ["result", "params", "version"], "version": 2, "results": {
			"q.time_fill": [[1.0, NaN, %g, %s], [["10", "1000"], ["'list'", "'deque'"]], "new"],
			"q.time_edited": [[%g], [], %q]}}`,
			fakeHash(i), int64(1780000000+i)*1000, 3*noise*from(6, i, 1.5), last, noise*from(6, i, 9), version))
	}
	n.run(0, "", "record speed .asv/results")
	for _, folder := range []string{".asv/results", "reports/speed/history"} {
		n.wantChanges("trend "+folder, "q.time_fill failure a110000 failed true", "q.time_fill step a060000 worse true")
		lines := strings.Split(n.run(0, "", "trend --format json "+folder), "\n")
		var step struct {
			Dims map[string]string
			Link string
		}
		if err := json.Unmarshal([]byte(lines[1]), &step); err != nil {
			t.Fatal(err)
		}
		n.wantText(fmt.Sprint(step), "size:1000", "kind:list", "machine:Example Z9", "https://example.com/app/compare/")
	}
	if strings.Contains(n.page(), "PRIVATE") {
		t.Error("the page names the machine's host")
	}
}
