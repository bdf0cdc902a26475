// Package asv reads what `asv run` prints. The table that ends `asv compare` and `asv continuous`
// needs no code, and has a description.
package asv

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Run is a log with a line such as "[50.00%] ··· bench.time_sort  4.84±0.6μs" for each benchmark.
var Run = source.Format{Name: runName, Detect: harness.Mentions(mark), Read: readRun}

const (
	runName = "asv run"
	mark    = "%] ··· "
)

type reader struct {
	*harness.Sheet
	benchmark, commit string
}

func readRun(doc *source.Document) {
	if doc.HasResults() {
		return // the closing table has the same results, by side
	}
	r := &reader{Sheet: harness.NewSheet(doc, runName)}
	for n, line := range doc.FreeLines() {
		_, text, isResult := strings.Cut(line, mark)
		name, value := harness.Word(text)
		_, commit, namesCommit := strings.Cut(strings.Replace(line, " commit hash ", " commit ", 1), " commit ")
		switch {
		case namesCommit && strings.Contains(line, "%] · For "):
			r.commit, _ = harness.Word(strings.TrimSuffix(commit, ":"))
		case !isResult || name == "Running" || name == "Setting":
		case strings.HasPrefix(name, "="):
			r.readTable(n)
		default:
			r.benchmark = name
			r.add(n, strings.TrimSpace(value))
		}
		if strings.Contains(line, "%] ·") || strings.HasPrefix(line, "· ") {
			doc.ClaimFree(n, n, source.Header)
		}
	}
	r.Close()
}

// add reads one value. A benchmark with parameters has "ok" or "1/6 failed" in its place, and then a table.
func (r *reader) add(n int, value string, parameters ...dataset.Label) {
	labels := append([]dataset.Label{harness.Name(r.benchmark)}, parameters...)
	labels = append(labels, harness.Context("commit", r.commit))
	if value == "failed" {
		r.FailedRow(n, dataset.Failed, labels...)
		return
	}
	f, ok := literal.Parse(value, '.')
	if !ok || strings.HasSuffix(value, "failed") {
		return
	}
	row := r.Row(n, labels...)
	figure := harness.Figure{Value: f.Value, Decimals: number.Decimals(f.Digits, '.')}
	if f.HasSpread {
		// It is half the interquartile range.
		figure.PutSummary(r.column(f.Unit), row, dataset.Summary{Kind: dataset.Unstated, Error: f.Spread})
	} else {
		figure.Put(r.column(f.Unit), row)
	}
}

// column goes by the start of the benchmark's own name, as asv does.
func (r *reader) column(unitName string) *dataset.Column {
	name := r.benchmark[strings.LastIndexByte(r.benchmark, '.')+1:]
	switch {
	case harness.StartsWith(name, "mem_", "peakmem_"):
		return r.Main(harness.Memory, unit.Bytes)
	case unit.Parse(unitName).IsTime():
		return r.Main(harness.Time, unitName)
	}
	return r.Main("value", "")
}
