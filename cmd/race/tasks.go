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

// tiny is the scale at which an input has at most ten of anything.
const tiny, tinySize = 0, 10

func (t task) prepare(dir string, scale float64) error {
	m := &maker{dir: dir, random: rand.New(rand.NewPCG(*seed, 0)), isTiny: scale == tiny, err: os.RemoveAll(dir)}
	size := max(1, int(float64(t.size)*scale))
	if m.isTiny {
		size = tinySize
	}
	t.make(m, size)
	return m.err
}

func duckDB(query string) []string { return []string{"duckdb", "-csv", "-c", query} }

const (
	medians   = "select benchmark, size, version, median(time_ns), median(peak_bytes) from '%s' group by all"
	byVersion = " --by version --baseline old"
)

func goRuns(m *maker, cases int) { m.goText(cases, 20) }

var races = []task{
	{"compare-go", "5,000 Go benchmarks, 20 runs", 5000, goRuns, "compare old.txt new.txt",
		[]string{"benchstat", "old.txt", "new.txt"}},
	{"report-go", "the same, as a page", 5000, goRuns, "report old.txt new.txt -o out/report.html",
		[]string{"benchstat", "old.txt", "new.txt"}},
	{"site", "1,000 experiments", 1000, (*maker).site, "build -c site.toml -o out",
		[]string{"hugo", "--quiet", "-d", "out"}},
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

func exportAs(format string, flags ...string) task {
	command := "export e -o out/e --format " + format + " " + strings.Join(flags, " ")
	return task{format, "export, 5,000 cases of 20 runs", 5000, projectOf("", 20), command, nil}
}

func compareAs(format string) task {
	return task{"compare-as-" + format, "5,000 Go benchmarks, 20 runs",
		5000, goRuns, "compare old.txt new.txt --format " + format, nil}
}

func millionRows(m *maker, cases int) { m.rows("runs.csv", csvHeader, csvRow, cases, 500) }

func longTrend(m *maker, commits int) { m.history(200, commits) }

const preview = "serve -c site.toml --port 0"

func manyCases(m *maker, cases int) { m.rows("runs.csv", csvHeader, csvRow, cases, 1) }

var tasks = []task{
	{"quoted", "compare, 1 million quoted rows", 1000, func(m *maker, n int) { m.rows("runs.csv", csvHeader, quotedRow, n, 500) }, "compare runs.csv" + byVersion, nil},
	{"logged", "compare, 1 million rows, with a line of logging after each 2,000",
		500, (*maker).logged, "compare runs.csv" + byVersion, nil},
	{"long", "compare, 1 million rows that each name one of 50 metrics", 2000, func(m *maker, n int) { m.long(n, 50) }, "compare runs.csv" + byVersion, nil},
	{"wide", "compare, 10,000 rows of 500 metrics", 500, func(m *maker, n int) { m.wide(1000, n) }, "compare runs.csv" + byVersion, nil},
	{"long-names", "report, 5,000 names of 2 KB", 5000, func(m *maker, n int) {
		m.rows("runs.csv", csvHeader, strings.Repeat("ns::vector<T>::", 140)+csvRow, n, 5)
	}, "report runs.csv -o out/report.html" + byVersion, nil},
	{"cases", "compare, 1 million distinct cases", 500_000, manyCases, "compare runs.csv" + byVersion, nil},
	{"cases-go", "the same, as Go benchmarks of 3 metrics", 500_000, func(m *maker, n int) { m.goText(n, 1) }, "compare old.txt new.txt", nil},
	{"cases-report", "report, 1 million distinct cases",
		500_000, manyCases, "report runs.csv -o out/report.html" + byVersion, nil},
	{"files", "build, 10,000 tiny files", 10_000, func(m *maker, n int) {
		m.project("")
		for i := range n {
			m.rows(fmt.Sprintf("content/e/runs%05d.csv", i), csvHeader, csvRow, 4, 1)
		}
	}, "build -o out", nil},
	{"profile", "report, 100 MB of folded stacks",
		180_000, (*maker).folded, "report old.folded new.folded -o out/report.html", nil},
	{"formulas", "build, 1 million rows with exclusions and derived columns",
		1000, projectOf(formulas, 500), "build -o out", nil},
	{"audit", "inspect --findings, 1 million rows", 1000, millionRows, "inspect --findings runs.csv", nil},
	{"inspect", "1 million rows", 1000, millionRows, "inspect runs.csv", nil},
	{"inspect-json", "1 million rows", 1000, millionRows, "inspect --json runs.csv", nil},
	compareAs("markdown"), compareAs("csv"), compareAs("json"),
	{"trend", "200 benchmarks over 5,000 commits", 5000, longTrend, "trend runs.csv --over commit", nil},
	{"trend-json", "the same, as JSON", 5000, longTrend, "trend runs.csv --over commit --format json", nil},
	{"record", "5,000 Go benchmarks, 20 runs",
		5000, goRuns, "init out && record e new.txt -c out/config.toml --commit v1", nil},
	{"history", "build, 200 benchmarks in 2,000 recorded runs", 2000, (*maker).recorded, "build -o out", nil},
	{"recent", "compare --history, with the same",
		2000, (*maker).recorded, "compare --history e new.csv --machine " + machine, nil},
	{"new", "5,000 Go benchmarks, 20 runs", 5000, goRuns, "init out && new e old.txt new.txt -c out/config.toml", nil},
	{"rebuild", "1,000 experiments, over their site",
		1000, (*maker).site, "build -c site.toml -o out && build -c site.toml -o out", nil},
	{"serve", "1,000 experiments, until it listens", 1000, (*maker).site, preview, nil},
	{"edit", "the same, from saving a note until its page is rebuilt",
		1000, (*maker).site, preview + " >>content/e0/index.md", nil},
	exportAs("html"), exportAs("markdown"), exportAs("csv"), exportAs("svg", "--view time"), exportAs("png", "--view time"),
	{"pdf", "export, 500 cases of 20 runs, through Chromium", 500, projectOf("", 20), "export e -o out/e.pdf", nil},
	exportAs("zip"),
	{"verify", "that archive", 5000, projectOf("", 20), "export e -o out/e.zip && verify out/e.zip", nil},
}
