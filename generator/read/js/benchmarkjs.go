// Package js reads the JavaScript harnesses benchmark.js, tinybench and vitest.
package js

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// BenchmarkJS reads lines such as "parse x 1,204 ops/sec ±0.74% (93 runs sampled)".
var BenchmarkJS = source.Format{Name: "benchmark.js", Detect: harness.Mentions(" ops/sec"), Read: readBenchmarkJS}

func readBenchmarkJS(doc *source.Document) {
	s := harness.NewSheet(doc, "benchmark.js")
	s.Ranked = true
	var figures []harness.Figure
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		if s.Len() > 0 && harness.StartsWith(line, "Fastest is", "Slowest is") {
			doc.Skip(n, harness.Derived)
			continue
		}
		end := strings.LastIndex(line, " ops/sec")
		if end < 0 {
			readError(s, n)
			continue
		}
		name, rate := harness.LastWord(strings.TrimSpace(line[:end]))
		before, mark := harness.LastWord(name)
		isMarked, isWhole := mark == "x" || mark == "×", strings.Contains(line[end:], " sampled)")
		if !isMarked && !isWhole || grid.HasPipe(line[end:]) || strings.HasPrefix(line, "|") {
			continue
		}
		if isMarked {
			name = before
		}
		// Reporters put a bullet or a tick before the name, and console.log quotes it.
		name = strings.TrimRight(strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(name, "- "), "[ "), "✓✔•·'\"` "), ": ")
		figures = harness.Figures(figures[:0], line[end-len(rate):])
		if name != "" && (rate == "Infinity" || rate == "NaN") {
			s.Main(harness.Throughput, "ops/sec")
			s.FailedRow(n, dataset.Placeholder, harness.Name(name))
			continue
		}
		if name == "" || len(figures) == 0 || figures[0].Unit != "ops/sec" || !harness.StartsWithDigit(rate) {
			doc.Damaged(n, "the benchmark's name or rate is missing or malformed")
			continue
		}
		var detail dataset.Summary
		if len(figures) > 1 && figures[1].Unit == "%" {
			detail = harness.Margin(figures[0].Value, figures[1].Value, 0)
		}
		if isWhole && len(figures) > 2 && strings.HasPrefix(figures[2].Unit, "run") {
			detail.N = figures[2].Count()
		}
		row := s.Row(n, harness.Name(name))
		figures[0].PutSummary(s.Main(harness.Throughput, "ops/sec"), row, detail)
	}
	s.Close()
}

// readError reads what stands for a benchmark that threw: "parse: ", and perhaps the error.
// Without the error, it is told from a title only by a result right above it.
func readError(s *harness.Sheet, n int) {
	line := s.Doc.Line(n)
	ends := n == s.Doc.Len() || strings.HasPrefix(harness.Bare(s.Doc.Line(n+1)), "Fastest is")
	if ends && strings.HasSuffix(line, ":") {
		line += " " // which an editor trimmed
	}
	name, message, found := strings.Cut(line, ": ")
	message = strings.TrimSpace(message)
	kind, _ := harness.Word(strings.TrimPrefix(message, "name: "))
	follows := s.Len() > 0 && int(s.Lines[s.Len()-1]) == n-1
	precedes := strings.Contains(s.Doc.Line(n+1), " runs sampled)")
	isNamed := strings.HasSuffix(strings.TrimRight(kind, ":,"), "Error") && (follows || precedes)
	if found && (isNamed || message == "" && follows && (precedes || ends)) {
		s.Main(harness.Throughput, "ops/sec")
		s.FailedRow(n, dataset.Crashed, harness.Name(harness.Bare(name)))
	}
}
