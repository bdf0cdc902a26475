package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// A task is a command with the input to time it on.
type task struct {
	name, about string
	size        int // of the input, in whatever make counts
	make        func(m *maker, size int)
	command     string
	peer        []string
}

func (t task) prepare(dir string, scale float64) error {
	m := &maker{dir: dir, random: rand.New(rand.NewPCG(*seed, 0)), err: os.RemoveAll(dir)}
	t.make(m, max(1, int(float64(t.size)*scale)))
	return m.err
}

func duckDB(query string) []string { return []string{"duckdb", "-csv", "-c", query} }

const (
	medians   = "select benchmark, size, version, median(time_ns), median(peak_bytes) from '%s' group by all"
	byVersion = " --by version --baseline old"
)

func goRuns(m *maker, cases int) { m.goText(cases, 20) }

var races = []task{
	{"compare-go", "5,000 Go benchmarks, 20 runs", 5000, goRuns, "compare old.txt new.txt", []string{"benchstat", "old.txt", "new.txt"}},
	{"report-go", "the same, as a page", 5000, goRuns, "report old.txt new.txt -o out/report.html", []string{"benchstat", "old.txt", "new.txt"}},
	{"site", "1,000 experiments", 1000, (*maker).site, "build -c site.toml -o out", []string{"hugo", "--quiet", "-d", "out"}},
	{"compare-csv", "2 million rows", 2000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, csvRow, n, 500) },
		"compare runs.csv" + byVersion, duckDB(fmt.Sprintf(medians, "runs.csv"))},
	{"compare-jsonl", "1 million rows", 2000, func(m *maker, n int) { m.rows("runs.jsonl", "", jsonRow, n, 250) },
		"compare runs.jsonl" + byVersion, duckDB(fmt.Sprintf(medians, "runs.jsonl"))},
	{"compare-jmh", "5,000 results a side", 5000, (*maker).jmh, "compare old.json new.json",
		duckDB("select filename, benchmark, params, list_median(flatten(primaryMetric.rawData)) from read_json('*.json', filename = true)")},
	{"small", "10 Go benchmarks, 10 runs", 10, func(m *maker, n int) { m.goText(n, 10) }, "compare old.txt new.txt", []string{"benchstat", "old.txt", "new.txt"}},
}

const formulas = `
[[exclude]]
where = 'is_copy || time > 1.05 * median(time, benchmark, size, version)'
reason = "Disturbed"
[[column]]
name = "each"
expr = 'time / size'
[[column]]
name = "relative"
expr = 'time / at(time, version, "old")'
[[column]]
name = "family"
expr = 'capture(benchmark, "[0-9]$")'
`

func projectOf(blocks string, runs int) func(*maker, int) {
	return func(m *maker, cases int) {
		m.project(blocks)
		m.rows("content/e/runs.csv", csvHeader, csvRow, cases, runs)
	}
}

func exportAs(format string) task {
	return task{format, "export, 5,000 cases of 20 runs", 5000, projectOf("", 20), "export e --format " + format + " -o out/e", nil}
}

var tasks = []task{
	{"quoted", "compare, 1 million quoted rows", 1000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, quotedRow, n, 500) }, "compare runs.csv" + byVersion, nil},
	{"wide", "compare, 10,000 rows of 500 metrics", 500, func(m *maker, n int) { m.wide(1000, n) }, "compare runs.csv" + byVersion, nil},
	{"long-names", "report, 5,000 names of 2 KB", 5000, func(m *maker, n int) {
		m.rows("runs.csv", csvHeader, strings.Repeat("ns::vector<T>::", 140)+csvRow, n, 5)
	}, "report runs.csv -o out/report.html" + byVersion, nil},
	{"cases", "compare, 1 million distinct cases", 500_000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, csvRow, n, 1) }, "compare runs.csv" + byVersion, nil},
	{"files", "build, 10,000 tiny files", 10_000, func(m *maker, n int) {
		m.project("")
		for i := range n {
			m.rows(fmt.Sprintf("content/e/runs%05d.csv", i), csvHeader, csvRow, 4, 1)
		}
	}, "build -o out", nil},
	{"profile", "report, 100 MB of folded stacks", 180_000, (*maker).folded, "report old.folded new.folded -o out/report.html", nil},
	{"formulas", "build, 1 million rows with exclusions and derived columns", 1000, projectOf(formulas, 500), "build -o out", nil},
	{"audit", "inspect --findings, 1 million rows", 1000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, csvRow, n, 500) }, "inspect --findings runs.csv", nil},
	{"inspect", "inspect --json, 1 million rows", 1000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, csvRow, n, 500) }, "inspect --json runs.csv", nil},
	{"trend", "200 benchmarks over 5,000 commits", 5000, func(m *maker, n int) { m.history(200, n) }, "trend runs.csv --over commit", nil},
	exportAs("html"), exportAs("markdown"), exportAs("csv"), exportAs("zip"),
}
