// Package records writes a report's comparisons and trends for scripts, unrounded: as CSV, or as
// JSON Lines.
package records

import (
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/report"
)

// A record is a row or a summary, unrounded, for scripts.
type record struct {
	*compare.Change
	contrast            *compare.Contrast
	rows                []*compare.Row
	dimensions          []*dataset.Dimension // that its rows share
	baseline, candidate side
	summary             string // "geomean", "total", or empty for a row
}

// A side has NaN for what is unknown.
type side struct {
	value, n    float64
	invocations int // 0 if the runs are taken to be independent
	failure     compare.Failure
}

func count(n int) float64 {
	if n == 0 {
		return math.NaN()
	}
	return float64(n)
}

func sideOf(e *compare.Estimate) side {
	if e == nil {
		return side{value: math.NaN()}
	}
	return side{value: e.Value, n: count(e.N), invocations: e.Invocations}
}

// writeRecords has format append the text of a few records at a time, on every core.
func writeRecords(w io.Writer, r *report.Report, format func(b []byte, records iter.Seq[record]) []byte) error {
	var batches []iter.Seq[record]
	for _, c := range r.Comparisons {
		for _, m := range c.Metrics {
			for _, contrast := range m.Contrasts {
				for rows := range slices.Chunk(contrast.Rows, report.RowsPerBatch) {
					batches = append(batches, rowRecords(rows))
				}
				batches = append(batches, summaryRecords(contrast))
			}
		}
	}
	return parallel.Write(w, batches, 1, func(b []byte, batch []iter.Seq[record]) []byte { return format(b, batch[0]) })
}

func rowRecords(rows []*compare.Row) iter.Seq[record] {
	return func(yield func(record) bool) {
		for i, row := range rows {
			rec := record{
				Change: &row.Change, contrast: row.Contrast, rows: rows[i : i+1],
				dimensions: row.Contrast.Metric.Comparison.Paired,
				baseline:   sideOf(row.Baseline), candidate: sideOf(row.Candidate),
			}
			if f := row.Failures; f != nil {
				rec.baseline.failure, rec.candidate.failure = f.Baseline, f.Candidate
			}
			if !yield(rec) {
				return
			}
		}
	}
}

func summaryRecords(c *compare.Contrast) iter.Seq[record] {
	summaries := slices.Clone(c.Groups)
	if c.Reversal == nil {
		summaries = append(summaries, c.Overall)
	}
	var records []record
	for _, s := range summaries {
		if len(s.Rows) > 1 {
			records = append(records, record{
				Change: &s.Change, contrast: c, rows: s.Rows, dimensions: s.Group,
				baseline: side{value: s.Baseline, n: math.NaN()}, candidate: side{value: s.Candidate, n: math.NaN()},
				summary: analysis.Outcome{Summary: s}.SummaryKind(),
			})
		}
	}
	return slices.Values(records)
}

// appendNumber appends the shortest text that reads back as v, or else missing.
func appendNumber(b []byte, v float64, missing string) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(b, missing...)
	case size == 0 || size >= 1e-5 && size < 1e21:
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	return strconv.AppendFloat(b, v, 'e', -1, 64)
}
