package js

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

var (
	// Vitest reads the tables that `vitest bench` prints.
	Vitest = source.Format{Name: "vitest", Detect: harness.Mentions("p995 "), Read: readVitest}
	// VitestJSON reads what `vitest bench --outputJson` writes.
	VitestJSON = source.Format{Name: "vitest JSON", Detect: harness.Mentions(`"p995"`), Read: readVitestJSON}
)

// vitestTimes are the columns between "hz" and "rme", which are in milliseconds.
var vitestTimes = [...]string{"min", "max", "mean", "p75", "p99", "p995", "p999"}

type vitestResult struct {
	name    string
	hz, rme float64
	times   [len(vitestTimes)]float64
	samples int
}

func (r *vitestResult) add(s *harness.Sheet, line int, group string) {
	row := s.Row(line, dataset.Label{Name: "group", Value: group}, harness.Name(r.name))
	s.Main(harness.Throughput, "ops/s").SetSummary(row, r.hz, harness.Margin(r.hz, r.rme, r.samples))
	for i, name := range vitestTimes {
		s.Minor(name, "ms").Set(row, r.times[i])
	}
}

func readVitest(doc *source.Document) {
	s := harness.NewSheet(doc, "vitest")
	group, inTable := "", false
	var suites []suite
	for n, raw := range doc.FreeLines() {
		line := harness.Bare(raw)
		mark, rest := harness.Word(line)
		switch {
		case mark == "name" && isVitestHeader(rest):
			group, inTable = joinSuites(suites), true
			doc.Claim(n, source.Header)
		case s.Len() > 0 && (strings.HasSuffix(mark, "x") && strings.HasPrefix(rest, "faster than ") || mark == "BENCH"):
			// The line above names the benchmark that is faster.
			if mark != "BENCH" && doc.IsFree(n-1) {
				doc.Skip(n-1, harness.Derived)
			}
			doc.Skip(n, harness.Derived)
		case slices.Contains([]string{"✓", "√", "✔", "❯", "×"}, mark) && !strings.Contains(rest, "%  "):
			suites, inTable = openSuite(suites, raw, rest), false
			doc.Claim(n, source.Note)
		case isBenchFile(line) && !strings.Contains(rest, "%  "):
			suites, inTable = openSuite(suites, raw, line), false
			doc.Claim(n, source.Note)
		case !inTable:
		case strings.HasSuffix(line, "(baseline)"):
			doc.Skip(n, "a saved run that vitest compared with")
		case mark == "↓":
			doc.Skip(n, harness.NotRun)
		default:
			if result, ok := parseVitestRow(line); ok {
				result.add(s, n, group)
			} else if mark == "·" {
				doc.Damaged(n, "a benchmark needs a name and ten figures")
			} else {
				inTable = line == ""
			}
		}
	}
	s.Close()
}

func isVitestHeader(rest string) bool {
	words := strings.Fields(rest)
	return len(words) == len(vitestTimes)+3 && words[0] == "hz" && slices.Equal(words[1:len(vitestTimes)+1], vitestTimes[:])
}

// A suite is a file or a describe block. Older versions nest them by indentation.
type suite struct {
	name   string
	indent int
}

// maxSuites is far beyond any nesting of describe blocks.
const maxSuites = 16

// openSuite reads "✓ a.bench.js > parse (2) 814ms" into the suites that are open.
func openSuite(open []suite, raw, name string) []suite {
	indent := strings.Index(harness.Spaced(raw), name)
	if before, took := harness.LastWord(name); harness.StartsWithDigit(took) && strings.HasSuffix(took, "ms") {
		name = before
	}
	if before, count := harness.LastWord(name); strings.HasPrefix(count, "(") && harness.IsWhole(strings.Trim(count, "()")) {
		name = before
	}
	open = slices.DeleteFunc(open, func(s suite) bool { return s.indent >= indent || isBenchFile(name) })
	return append(open[:min(len(open), maxSuites)], suite{name, indent})
}

func isBenchFile(text string) bool {
	path, _ := harness.Word(text)
	return strings.Contains(path, ".bench.") && path[0] != '/'
}

func joinSuites(open []suite) string {
	names := make([]string, len(open))
	for i, s := range open {
		names[i] = s.name
	}
	return strings.Join(names, " > ")
}

// parseVitestRow reads from the right, since a name may hold anything.
func parseVitestRow(line string) (result vitestResult, ok bool) {
	var buffer [len(vitestTimes) + 3]harness.Figure
	percent := strings.LastIndexByte(line, '%')
	name := line[:percent+1]
	for range len(buffer) - 1 {
		name, _ = harness.LastWord(name)
	}
	figures := harness.Figures(buffer[:0], line[len(name):])
	if name == "" || len(figures) < len(buffer) || figures[len(buffer)-2].Unit != "%" {
		return result, false
	}
	if mark, rest := harness.Word(name); strings.HasSuffix(mark, "·") || mark == "✓" {
		name = rest
	}
	result = vitestResult{name: name, hz: figures[0].Value,
		rme: figures[len(buffer)-2].Value, samples: figures[len(buffer)-1].Count()}
	for i := range result.times {
		result.times[i] = figures[i+1].Value
	}
	return result, true
}

type vitestRecord struct {
	Name    string  `json:"name"`
	Hz      float64 `json:"hz"`
	RME     float64 `json:"rme"`
	Samples uint32  `json:"sampleCount"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Mean    float64 `json:"mean"`
	P75     float64 `json:"p75"`
	P99     float64 `json:"p99"`
	P995    float64 `json:"p995"`
	P999    float64 `json:"p999"`
}

func readVitestJSON(doc *source.Document) {
	s := harness.NewSheet(doc, "vitest JSON")
	for top := range jsondoc.Values(doc) {
		rows := s.Len()
		for file := range top.Member("files").Elements() {
			for group := range file.Member("groups").Elements() {
				name := group.Member("fullName").String()
				for value, r := range jsondoc.Records[vitestRecord](group.Member("benchmarks")) {
					if r.Hz <= 0 {
						value.Skip(harness.Failed)
						continue
					}
					result := vitestResult{name: r.Name, hz: r.Hz, rme: r.RME, samples: int(r.Samples),
						times: [...]float64{r.Min, r.Max, r.Mean, r.P75, r.P99, r.P995, r.P999}}
					result.add(s, value.Line(), name)
				}
			}
		}
		if s.Len() > rows {
			top.Claim(source.Header)
		}
	}
	s.Close()
}
