// Package gobench reads what `go test -bench` prints, as text or JSON, and benchstat's tables.
package gobench

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Text is the output of `go test -bench`.
var Text = source.Format{Name: textName, Read: readText,
	Detect: harness.Mentions("ns/op", "goos: ", prefix, "FAIL\t", " failed]")}

const (
	textName = "Go benchmark text"
	prefix   = "Benchmark"
)

func readText(doc *source.Document) {
	s := stream{results: newResults(doc, textName)}
	for n, line := range harness.Lines(doc) {
		s.read(n, line)
	}
	s.endCrash()
	s.finish()
	if s.table.Len() > 0 {
		doc.Ending = s.ending
	}
}

// A stream is the output of one test binary after another.
type stream struct {
	*results
	batch   *batch
	pending string // a benchmark whose figures were pushed to a later line by its own output
	failure string // the latest benchmark of this binary to fail
	crash   *crash
	ending  source.Ending
	sign    string // of the line, in a diff
	whole   bool   // each line is known to have ended
	words   []string
	figures figures
}

// read claims a line if it is one of go test's.
func (s *stream) read(n int, line string) {
	if s.sign = ""; line != "" && (line[0] == '+' || line[0] == '-') && isName(strings.TrimSpace(line[1:])) {
		s.sign, line = line[:1], line[1:]
	}
	s.words = splitWords(s.words[:0], line)
	words := s.words
	if len(words) == 0 {
		return
	}
	if !isName(words[0]) {
		if s.readOther(n, words) || s.readCrash(n, words) {
			return
		}
		if isSetting(line) {
			s.readSetting(n, words)
		}
		// The name may follow a comment mark or another tool's prefix.
		if i := slices.IndexFunc(words, isName); i > 0 && slices.Contains(words[i:], "ns/op") {
			words = words[i:]
		} else if i := slices.Index(words, "ns/op"); i >= 2 && s.pending != "" && harness.IsWhole(words[i-2]) {
			s.readFigures(n, s.pending, words[i-2:])
			return
		} else if i != 3 || !harness.IsWhole(words[1]) {
			return
		}
	}
	s.readResult(n, words[0], words[1:])
}

// splitWords is strings.Fields into a buffer, without the pipes of a Markdown table.
func splitWords(words []string, line string) []string {
	line = literal.PlainSpaces(line)
	for i := 0; i < len(line); i++ {
		if line[i] <= ' ' {
			continue
		}
		start := i
		for i < len(line) && line[i] > ' ' {
			i++
		}
		if word := line[start:i]; word != "|" {
			words = append(words, word)
		}
	}
	return words
}

// isName applies the testing package's rule, by which "Benchmarking" is no benchmark.
func isName(word string) bool {
	rest, ok := strings.CutPrefix(word, prefix)
	return ok && rest != "" && rest[0]-'a' >= 26 && rest[0] != ':' && rest[0] != ',' && !strings.HasPrefix(rest, "DotNet")
}

func (s *stream) readResult(n int, name string, words []string) {
	switch {
	case len(words) == 0:
		s.pending = name
		s.note(n, source.Header)
		if s.mayBeCut(n) && strings.HasSuffix(s.doc.Line(n), "\t") {
			s.fail(n, dataset.TimedOut, name) // go test was stopped while it waited for the figures
		}
	case words[0] == "---" && len(words) > 1:
		s.number(entry{s.current(), name, s.sign}) // it has its ending, like the names with results
		s.readOther(n, words)
	case mayCrash(words[0]) && crashIn(strings.Join(words, " ")) != dataset.NoFailure:
		s.pending = name
		s.readCrash(n, words)
	case len(words) > 1 && words[0] == "0" && (words[1] == "NaN" || words[1] == "0"):
		// A benchmark that panics may print this as the process dies.
		s.pending = name
		s.crash = cmp.Or(s.crash, &crash{line: n, why: dataset.Crashed, name: name, traced: true})
		s.note(n, source.Note)
	case s.readFigures(n, name, words):
	case strings.Contains(s.doc.Line(n), "\t") || s.table.Len() > 0 && s.mayBeCut(n):
		s.pending = name
		s.logged(words[0])
		if s.mayBeCut(n) && s.table.Len() > 0 {
			s.doc.Damaged(n, harness.CutShort)
		} else {
			s.note(n, source.Note)
		}
	}
}

// figures are what follows a name: "1000 12.5 ns/op 48 B/op".
type figures struct {
	counted bool     // they start with the number of iterations, or do without it
	count   string   // that number, if they have it
	pairs   []string // the words after that
	values  []float64
	units   []string // of the values
	rest    []string // the pairs that are no value and unit
}

func (f *figures) parse(words []string) {
	f.pairs, f.counted, f.count = words, true, ""
	// Write-ups often drop the number of iterations.
	if len(words) < 2 || !isStandardUnit(words[1]) {
		f.pairs, f.counted, f.count = words[1:], isCount(words[0]), words[0]
	}
	f.values, f.units = f.values[:0], f.units[:0]
	for f.rest = f.pairs; len(f.rest) > 1 && isUnit(f.rest[1]); f.rest = f.rest[2:] {
		v, ok := parseValue(f.rest[0])
		if !ok {
			break
		}
		f.values, f.units = append(f.values, v), append(f.units, f.rest[1])
	}
}

// isCountedBytes reports whether a figure is bytes that come with counts of operations and allocations.
func (f *figures) isCountedBytes(i int) bool {
	return f.units[i] == "B/op" && f.count != "" && i+1 < len(f.units) && f.units[i+1] == "allocs/op"
}

// readFigures reports whether the words after a name were meant as a result.
func (s *stream) readFigures(n int, name string, words []string) bool {
	f := &s.figures
	f.parse(words)
	switch {
	case f.counted && s.mayBeCut(n) && s.table.Len() > 0 && isCut(f.pairs, f.rest):
		s.doc.Damaged(n, harness.CutShort)
	case hasTwice(f.units), len(f.values) > 0 && s.batch == nil && !strings.Contains(f.units[0], "/"):
		// This is someone's own table, such as one of runs side by side.
		return true
	case f.counted && len(f.values) > 0 && !slices.ContainsFunc(f.rest, isStandardUnit):
		s.add(n, entry{s.current(), name, s.sign}, f)
	case !f.counted && len(words) > 3 && s.afterOutput(n, name, words):
	case slices.ContainsFunc(words, isStandardUnit) && !strings.Contains(s.doc.Line(n), "|"):
		s.doc.Damaged(n, harness.Unreadable)
	default:
		return false
	}
	s.pending = ""
	return true
}

// afterOutput reads figures that follow, on the same line, what the benchmark itself printed.
func (s *stream) afterOutput(n int, name string, words []string) bool {
	i := slices.Index(words, "ns/op")
	return i > 2 && isCount(words[i-2]) && s.readFigures(n, name, words[i-2:])
}

func (s *stream) add(n int, e entry, f *figures) {
	if s.crash != nil && s.crash.traced {
		s.endCrash()
	}
	s.crash, s.ending = nil, source.Unfinished
	row := s.table.AddRow(s.number(e), n)
	for i, name := range f.units {
		if harness.TooWide(s.doc, s.table, n) {
			break
		}
		c := s.column(i, name)
		harness.Figure{Value: f.values[i], Decimals: number.Decimals(f.pairs[2*i], '.')}.Put(c, row)
		if math.IsNaN(f.values[i]) && isPlaceholder(f.pairs[2*i], c) {
			c.Fail(row, dataset.Placeholder)
		} else if f.pairs[2*i] == "NaN" && len(s.gaps) < dataset.MaxGaps {
			s.gaps = append(s.gaps, gap{row, c})
		}
		if f.isCountedBytes(i) {
			s.noteOperations(quotient{c, row, f.count}, f.values[i+1])
		}
	}
	if row == 0 {
		s.reserve(s.doc.Len() - n)
	}
	s.doc.Claim(n, source.Result)
}

// hasTwice reports whether a unit among the first few recurs.
func hasTwice(units []string) bool {
	for i, name := range units[:min(len(units), maxParams)] {
		if slices.Contains(units[:i], name) {
			return true
		}
	}
	return false
}

func isCount(word string) bool {
	return harness.IsWhole(word) || harness.IsWhole(strings.ReplaceAll(word, ",", ""))
}

func isStandardUnit(word string) bool { return slices.Contains(standardUnits, word) }

// isUnit tells a unit from the next figure, or from a comparison such as "-3.2%" or "1.5x".
func isUnit(word string) bool {
	if word[0] >= 'A' && word[0] <= 'z' {
		return true
	}
	_, isNumber := number.Parse(strings.TrimRight(word, "%x"), '.')
	return !isNumber && !strings.ContainsAny(word[:1], "(<~-+=/") && !strings.HasPrefix(word, "±")
}

// isCut reports whether a file's last line stops within a figure or a unit.
func isCut(pairs, rest []string) bool {
	if len(rest) == 1 || len(pairs) == 0 {
		return len(pairs) == 0 || rest[0][0]-'0' <= 9
	}
	last := pairs[len(pairs)-1]
	return slices.ContainsFunc(standardUnits, func(whole string) bool { return last != whole && strings.HasPrefix(whole, last) })
}

// readOther reads the lines that go test prints around results.
func (s *stream) readOther(n int, words []string) bool {
	switch first := words[0]; {
	case first == "---" && len(words) > 2 && words[1] == "FAIL:":
		s.readFail(n, words[2])
	case first == "---" && len(words) > 2 && words[1] == "SKIP:":
		s.pending = ""
		s.doc.Skip(n, harness.NotRun)
	case first == "---" && len(words) > 2 && words[1] == "BENCH:", first == "FAIL" && len(words) == 1:
		s.note(n, source.Note)
	case first == "PASS" && len(words) == 1:
		s.crash, s.pending, s.ending = nil, "", source.Finished
		s.endInvocation()
		s.note(n, source.Note)
	case isTrailer(words):
		s.readTrailer(n, words)
		s.ending = source.Finished
		s.endInvocation()
	case first == "Unit" && len(words) > 2 && strings.Contains(words[2], "="):
		s.unitLines = append(s.unitLines, slices.Clone(words[1:]))
		s.note(n, source.Note)
	default:
		i := settingIndex(first)
		if i < 0 {
			return false
		}
		s.endCrash()
		s.endInvocation()
		s.batch = s.current().with(i, strings.Join(words[1:], " "))
		s.batch.isClosed, s.pending, s.failure = false, "", ""
		s.note(n, source.Note)
	}
	return true
}

// isTrailer recognises "ok pkg 1.2s", "FAIL pkg 1.2s", "FAIL pkg [build failed]" and "? pkg [no test files]".
func isTrailer(words []string) bool {
	if len(words) < 3 {
		return false
	}
	last := words[len(words)-1]
	switch words[0] {
	case "FAIL":
		return last == "failed]" || harness.StartsWithDigit(words[2]) && strings.HasSuffix(words[2], "s")
	case "ok":
		return strings.HasSuffix(words[2], "s")
	}
	return words[0] == "?" && last == "files]"
}

func (s *stream) mayBeCut(n int) bool { return !s.whole && s.doc.Unterminated(n) }

func (s *stream) current() *batch {
	if s.batch == nil {
		s.batch = &batch{}
	}
	return s.batch
}

// describe applies a line such as "Unit hits/op better=higher assume=exact".
func describe(m *dataset.Metric, properties []string) {
	for _, property := range properties {
		switch property {
		case "better=higher":
			m.Better = unit.Higher
		case "better=lower":
			m.Better = unit.Lower
		case "assume=exact":
			m.Exact = true
		}
	}
}
