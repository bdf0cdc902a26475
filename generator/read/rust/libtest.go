// Package rust reads what `cargo bench` prints with libtest, Criterion and divan.
package rust

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// Libtest reads Rust's built-in harness, and Criterion's imitation of it.
var Libtest = source.Format{Name: "libtest", Detect: harness.Mentions("bench: ", "... FAILED"), Read: readLibtest}

// libtestSamples is how many samples libtest always takes.
const libtestSamples = 50

func readLibtest(doc *source.Document) {
	s := harness.NewSheet(doc, "libtest")
	var (
		name     string // waits for its figures, which the benchmark's own output can push down
		figures  []harness.Figure
		imitated bool
		targets  targets
	)
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		before, result, measured := cutLast(line, "bench: ")
		test, outcome, started := strings.Cut(line, " ...")
		if _, test, _ = strings.Cut(test, "test "); started && test != "" {
			name = strings.TrimSpace(test)
		} else if started = false; measured && strings.HasSuffix(before, "... ") {
			name = strings.TrimSpace(strings.TrimSuffix(before, "... "))
		}
		outcome = strings.TrimSpace(outcome)
		figures = harness.Figures(figures[:0], result)
		switch {
		case measured && name != "" && len(figures) > 0 && strings.HasSuffix(figures[0].Unit, "/iter"):
			addLibtest(s, n, name, figures, strings.Contains(result, ")"))
			imitated = imitated || strings.ContainsAny(name, "/ ")
			name = ""
		case measured && (started || strings.Contains(result, "/iter")):
			doc.Damaged(n, "the benchmark's name or time is missing or malformed")
			name = ""
		case started && strings.HasPrefix(outcome, "FAILED"), name != "" && line == "FAILED":
			s.FailedRow(n, dataset.Failed, harness.Name(name))
			name = ""
		case name != "" && isPanic(line):
			s.FailedRow(n, dataset.Crashed, harness.Name(name))
			name = ""
		case started && harness.StartsWith(outcome, "ignored", "ok"):
			doc.Skip(n, "a test or benchmark that was ignored or not timed")
			name = ""
		case started:
			doc.Claim(n, source.Note)
		case harness.StartsWith(line, "running ") && strings.Contains(line, " test"), harness.StartsWith(line, "test result: "):
			doc.Claim(n, source.Header)
		default:
			targets.note(doc, n, line)
		}
	}
	if imitated {
		asDeviations(s.Table)
	}
	s.Close()
	targets.tellApart(s.Table)
}

func addLibtest(s *harness.Sheet, n int, name string, figures []harness.Figure, hasRange bool) {
	row := s.Row(n, harness.Name(name))
	detail := dataset.Summary{Median: true}
	if hasRange && len(figures) > 1 {
		detail.Kind, detail.Error, detail.N = dataset.Range, figures[1].Value, libtestSamples
	}
	figures[0].PutSummary(s.Main(harness.Time, figures[0].Unit), row, detail)
	if len(figures) > 2 && figures[2].Unit == "MB/s" {
		s.Minor(harness.Throughput, "MB/s").Set(row, figures[2].Value)
	}
}

// asDeviations corrects the errors of Criterion's `--output-format bencher`, which gives itself
// away by names that are not Rust paths.
func asDeviations(t *dataset.Table) {
	for _, c := range t.Columns {
		for _, d := range c.AllSummaries() {
			if d.Kind == dataset.Range {
				d.Kind, d.N = dataset.StdDev, 0
			}
		}
	}
}

func cutLast(s, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[:i], s[i+len(separator):], true
	}
	return s, "", false
}
