// Package ruby reads the console of benchmark-ips.
package ruby

import (
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// IPS reads lines such as "push  23.582M (±15.2%) i/s -  4.606M in 0.2s". The error is the standard
// deviation of the rate over cycles of 100 ms, whose number is not printed.
var IPS = source.Format{Name: "benchmark-ips", Detect: harness.Mentions("%) i/s"), Read: readIPS}

// rateUnits are by the letter that follows a rate.
var rateUnits = map[string]string{"": "ops/s", "k": "kops/s", "M": "Mops/s", "B": "Gops/s", "T": "Tops/s"}

func readIPS(doc *source.Document) {
	s := harness.NewSheet(doc, "benchmark-ips")
	s.Ranked = true
	var runtime dataset.Label
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		before, _, isResult := strings.Cut(line, "%) i/s")
		switch {
		case isResult:
			readResult(s, n, before, runtime)
		case strings.HasSuffix(line, " i/100ms"):
			if name, _ := harness.LastWord(strings.TrimSpace(strings.TrimSuffix(line, " i/100ms"))); name == "" {
				nameAbove(doc, n)
			}
			doc.Skip(n, "warm-up")
		case harness.StartsWith(line, "Warming up --", "Calculating --"),
			line == "Comparison:", line == "with 95.0% confidence":
			doc.Claim(n, source.Header)
		case strings.Trim(line, "-") == "" && line != "" && strings.HasSuffix(doc.Line(n-1), " i/100ms"):
			doc.Claim(n, source.Header)
		case s.Len() > 0 && strings.Contains(line, ": ") && strings.Contains(line+" - ", " i/s - "):
			doc.Skip(n, harness.Derived)
		case harness.StartsWith(line, "ruby ", "jruby ", "truffleruby ") && strings.HasSuffix(line, "]"):
			runtime = runtimeOf(line)
			doc.Claim(n, source.Note)
		}
	}
	s.Close()
}

// runtimeOf reads "ruby 3.3.0 (2023-12-25 revision 5124f9ac75) +YJIT [x86_64-linux]".
func runtimeOf(line string) dataset.Label {
	words := strings.Fields(line)
	name := words[0] + " " + words[1]
	if strings.Contains(line, " +YJIT") {
		name += " +YJIT"
	}
	return harness.Context(dataset.Runtime, name)
}

// readResult reads "push  23.582M (±15.2".
func readResult(s *harness.Sheet, n int, text string, runtime dataset.Label) {
	open := max(0, strings.LastIndexByte(text, '('))
	name, rate := harness.LastWord(strings.TrimSpace(text[:open]))
	figures := harness.Figures(nil, rate+" ("+text[open:])
	if name == "" {
		name = nameAbove(s.Doc, n)
	}
	if name == "" || len(figures) != 2 || rateUnits[figures[0].Unit] == "" {
		s.Doc.Damaged(n, harness.Unreadable)
		return
	}
	row := s.Row(n, harness.Name(name), runtime)
	summary := harness.Spread(figures[0].Value*(figures[1].Value/100), 0)
	// With few cycles, or one, the deviation is printed as 0.
	if summary.Error == 0 || math.IsInf(summary.Error, 0) {
		summary = dataset.Summary{}
	}
	figures[0].PutSummary(s.Main(harness.Throughput, rateUnits[figures[0].Unit]), row, summary)
}

// nameAbove claims a name that was too long to share a line with its figures.
func nameAbove(doc *source.Document, n int) string {
	if !doc.IsFree(n - 1) {
		return ""
	}
	doc.Claim(n-1, source.Header)
	return harness.Bare(doc.Line(n - 1))
}
