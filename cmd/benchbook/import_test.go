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
