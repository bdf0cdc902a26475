package records

import (
	"bytes"
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/spreadsheet"
	"benchbook/generator/report"
)

var csvHeadings = strings.Split("metric,unit,baseline,candidate,baseline_value,baseline_n,candidate_value,candidate_n,"+
	"ratio,low,high,p,verdict,leans,detects,runs_needed,summary,doubts,baseline_failure,candidate_failure", ",")

// WriteCSV writes a line for each row and summary of every comparison.
func WriteCSV(w io.Writer, r *report.Report) error {
	var dimensions []*dataset.Dimension
	var fields []string
	for _, d := range r.Pool.Table.Dimensions {
		if slices.ContainsFunc(r.Comparisons, func(c *compare.Comparison) bool { return slices.Contains(c.Paired, d) }) {
			name := d.Name
			for slices.Contains(csvHeadings, name) || slices.Contains(fields, name) {
				name += "_"
			}
			dimensions, fields = append(dimensions, d), append(fields, spreadsheet.Field(diag.Printable(name)))
		}
	}
	if err := csv.NewWriter(w).WriteAll([][]string{append(fields, csvHeadings...)}); err != nil {
		return err
	}
	return writeRecords(w, r, func(b []byte, records iter.Seq[record]) []byte {
		return appendCSV(b, r, dimensions, records)
	})
}

func appendCSV(b []byte, r *report.Report, dimensions []*dataset.Dimension, records iter.Seq[record]) []byte {
	buffer := bytes.NewBuffer(b)
	out := csv.NewWriter(buffer)
	var fields []string
	text := func(texts ...string) {
		for _, text := range texts {
			fields = append(fields, spreadsheet.Field(diag.Printable(text)))
		}
	}
	numbers := func(values ...float64) {
		for _, v := range values {
			fields = append(fields, string(appendNumber(make([]byte, 0, 32), v, "")))
		}
	}
	for rec := range records {
		fields = fields[:0]
		for _, d := range dimensions {
			if slices.Contains(rec.dimensions, d) {
				text(d.Value(rec.rows[0].Case()))
			} else {
				text("")
			}
		}
		var doubts []string
		for _, d := range r.Doubts.In(r.Doubts.OfRows(rec.rows...)) {
			doubts = append(doubts, d.Message)
		}
		m := rec.contrast.Metric
		text(m.Name, m.Unit.Name, m.Comparison.Baseline, rec.contrast.Candidate)
		numbers(rec.baseline.value, rec.baseline.n, rec.candidate.value, rec.candidate.n)
		numbers(rec.Ratio, rec.Low, rec.High, rec.P)
		text(string(rec.Verdict), string(rec.Leans))
		numbers(rec.Detectable, count(rec.RunsNeeded))
		text(rec.summary, strings.Join(doubts, " "), rec.baseline.failure.String(), rec.candidate.failure.String())
		out.Write(fields)
	}
	out.Flush()
	return buffer.Bytes()
}
