package js

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// Vitest reads the tables that `vitest bench` prints.
var Vitest = source.Format{Name: "vitest", Detect: harness.Mentions("p995 ", "|bench| "), Read: readVitest}

// vitestTimes are the columns between "hz" and "rme", which are in milliseconds.
var vitestTimes = [...]string{"min", "max", "mean", "p75", "p99", "p995", "p999"}

const vitestMean = 2

type vitestResult struct {
	name    string
	hz      harness.Figure
	rme     float64 // of the mean time
	times   [len(vitestTimes)]harness.Figure
	samples int
}

func (r *vitestResult) add(s *harness.Sheet, line int, group string) (row int) {
	row = s.Row(line, groupLabel(group), harness.Name(r.name))
	latency := s.Define(harness.Latency, "ms", func(m *dataset.Metric) { m.Header = "mean" })
	if r.hz.Value <= 0 {
		s.Fail(row, dataset.Failed)
		return row
	}
	mean := r.mean()
	latency.Computed = latency.Computed || mean.Value != r.times[vitestMean].Value
	mean.PutSummary(latency, row, harness.Margin(mean.Value, r.rme, r.samples))
	// Since vitest 5 this is the mean of each call's rate, in which slow calls hardly count.
	r.hz.PutSummary(s.Minor(harness.Throughput, "ops/s"), row, harness.Margin(r.hz.Value, r.rme, r.samples))
	for i, name := range vitestTimes {
		switch {
		case i < vitestMean:
			r.times[i].Put(s.Minor(name, "ms"), row)
		case i > vitestMean:
			r.times[i].Put(s.Percentile(name, "ms"), row)
		}
	}
	return row
}

// mean returns the mean time. The table rounds it to 100 ns, so for fast code the rate tells it
// better, provided that the two agree.
func (r *vitestResult) mean() harness.Figure {
	written := r.times[vitestMean]
	lastDigit, fromRate := math.Pow10(-written.Decimals), 1000/r.hz.Value
	if written.Decimals > 0 && written.Value < 100*lastDigit && math.Abs(fromRate-written.Value) <= lastDigit/2 {
		return harness.Figure{Value: fromRate}
	}
	return written
}

func groupLabel(name string) dataset.Label { return dataset.Label{Name: "group", Value: name} }

// A failedTest is one that vitest marks with a cross. It may still have a table.
type failedTest struct {
	line     int
	group    string
	hasTable bool
}

func (t *failedTest) end(s *harness.Sheet) {
	if t.line > 0 && !t.hasTable {
		s.FailedRow(t.line, dataset.Failed, groupLabel(t.group), harness.Name(harness.WholeRun))
	}
	*t = failedTest{}
}

func readVitest(doc *source.Document) {
	s := harness.NewSheet(doc, "vitest")
	s.Ranked = true
	group, inTable := "", false
	var suites []suite
	var failed failedTest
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
			failed.end(s)
			suites, inTable = openSuite(suites, raw, rest), false
			if mark == "×" {
				failed = failedTest{line: n, group: joinSuites(suites)}
			}
			doc.Claim(n, source.Note)
		case mark == "FAIL" && isBenchFile(cutProject(rest)) && strings.HasSuffix(rest, " ]"):
			s.FailedRow(n, dataset.Failed, harness.Name(harness.Build)) // the file could not be loaded
		case harness.StartsWith(line, "RUN  v", "Test Files  ", "Tests  ", "Start at  ", "Duration  "):
			inTable = false
			doc.Claim(n, source.Note)
		case isBenchFile(line) && !strings.Contains(rest, "%  "):
			failed.end(s)
			suites, inTable = openSuite(suites, raw, line), false
			doc.Claim(n, source.Note)
		case !inTable:
		case strings.HasSuffix(line, "(baseline)"):
			doc.Skip(n, "a saved run that vitest compared with")
		case mark == "↓":
			doc.Skip(n, harness.NotRun)
		default:
			result, ok := parseVitestRow(line)
			switch {
			case ok && failed.line > 0:
				s.Fail(result.add(s, n, group), dataset.Failed)
				failed.hasTable = true
			case ok:
				result.add(s, n, group)
			case mark == "·":
				doc.Damaged(n, "a benchmark needs a name and ten figures")
			default:
				inTable = line == ""
			}
		}
	}
	failed.end(s)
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
	indent := strings.Index(literal.PlainSpaces(raw), name)
	if before, took := harness.LastWord(name); harness.StartsWithDigit(took) && strings.HasSuffix(took, "ms") {
		name = before
	}
	if open := strings.LastIndex(name, " ("); open >= 0 && isTestCount(name[open+len(" ("):]) {
		name = name[:open]
	}
	name = cutProject(name)
	open = slices.DeleteFunc(open, func(s suite) bool { return s.indent >= indent || isBenchFile(name) })
	return append(open[:min(len(open), maxSuites)], suite{name, indent})
}

// isTestCount recognises the end of "(2)" or "(3 tests | 1 failed)".
func isTestCount(text string) bool {
	count, rest := harness.Word(strings.TrimSuffix(text, ")"))
	return harness.IsWhole(count) && strings.HasSuffix(text, ")") && (rest == "" || strings.HasPrefix(rest, "test"))
}

// cutProject removes the name that vitest 5 gives to every project of benchmarks.
func cutProject(name string) string {
	if word, rest := harness.Word(name); word == "|bench|" || word == "bench" && isBenchFile(rest) {
		return rest
	}
	return name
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
	result = vitestResult{name: name, hz: figures[0],
		rme: figures[len(buffer)-2].Value, samples: figures[len(buffer)-1].Count()}
	for i := range result.times {
		result.times[i] = figures[i+1]
	}
	return result, true
}
