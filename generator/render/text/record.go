package text

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/spreadsheet"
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
type side struct{ value, n float64 }

func count(n int) float64 {
	if n == 0 {
		return math.NaN()
	}
	return float64(n)
}

func sideOf(e *compare.Estimate) side {
	if e == nil {
		return side{math.NaN(), 0}
	}
	return side{e.Value, count(e.N)}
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
			if c := row.Contrast; !yield(record{&row.Change, c, rows[i : i+1], c.Metric.Comparison.Paired, sideOf(row.Baseline), sideOf(row.Candidate), ""}) {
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
		kind := "geomean"
		if s.Total {
			kind = "total"
		}
		if len(s.Rows) > 1 {
			records = append(records, record{&s.Change, c, s.Rows, s.Group, side{s.Baseline, math.NaN()}, side{s.Candidate, math.NaN()}, kind})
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

// A jsonLine is an object being written. Each key comes with the punctuation before it.
type jsonLine []byte

func (l *jsonLine) text(key, value string) {
	// The only error is invalid UTF-8, which is replaced.
	*l, _ = jsontext.AppendQuote(append(*l, key...), value)
}

func (l *jsonLine) number(key string, value float64) {
	*l = appendNumber(append(*l, key...), value, "null")
}

// inert escapes the characters that JSON allows in a string, but that would drive a terminal.
func (l jsonLine) inert() []byte {
	if !slices.ContainsFunc(l, func(b byte) bool { return b > '~' }) {
		return l
	}
	var escaped []byte
	for _, r := range string(l) {
		if r > '~' && diag.Printable(string(r)) != string(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

func writeJSON(w io.Writer, r *report.Report, _ Screen) error {
	return writeRecords(w, r, func(b []byte, records iter.Seq[record]) []byte { return appendJSON(b, r, records) })
}

func appendJSON(b []byte, r *report.Report, records iter.Seq[record]) []byte {
	var l jsonLine
	for rec := range records {
		m := rec.contrast.Metric
		l = append(l[:0], `{"dims":{`...)
		comma := ""
		for _, d := range rec.dimensions {
			if value := d.Value(rec.rows[0].Case()); value != "" {
				l.text(comma, d.Name)
				l.text(":", value)
				comma = ","
			}
		}
		l.text(`},"metric":`, m.Name)
		l.text(`,"unit":`, m.Unit.Name)
		l.text(`,"baseline":{"label":`, m.Comparison.Baseline)
		l.number(`,"value":`, rec.baseline.value)
		l.number(`,"n":`, rec.baseline.n)
		l.text(`},"candidate":{"label":`, rec.contrast.Candidate)
		l.number(`,"value":`, rec.candidate.value)
		l.number(`,"n":`, rec.candidate.n)
		l.number(`},"ratio":`, rec.Ratio)
		l.number(`,"low":`, rec.Low)
		l.number(`,"high":`, rec.High)
		l.number(`,"p":`, rec.P)
		l.text(`,"verdict":`, string(rec.Verdict))
		if rec.Leans != "" {
			l.text(`,"leans":`, string(rec.Leans))
		}
		if rec.Verdict == compare.Unclear {
			l.number(`,"detects":`, rec.Detectable)
			l.number(`,"runs_needed":`, count(rec.RunsNeeded))
		}
		if rec.summary != "" {
			l.text(`,"summary":true,"kind":`, rec.summary)
		}
		if doubts := r.DoubtsAbout(rec.rows...); doubts != nil {
			key := `,"doubts":[`
			for _, d := range doubts {
				l.text(key, d.Message)
				key = ","
			}
			l = append(l, ']')
		}
		l = append(l, "}\n"...)
		b = append(b, l.inert()...)
	}
	return b
}

var csvHeadings = strings.Split("metric,unit,baseline,candidate,baseline_value,baseline_n,candidate_value,candidate_n,"+
	"ratio,low,high,p,verdict,leans,detects,runs_needed,summary,doubts", ",")

func writeCSV(w io.Writer, r *report.Report, _ Screen) error {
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
	return writeRecords(w, r, func(b []byte, records iter.Seq[record]) []byte { return appendCSV(b, r, dimensions, records) })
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
		for _, d := range r.DoubtsAbout(rec.rows...) {
			doubts = append(doubts, d.Message)
		}
		m := rec.contrast.Metric
		text(m.Name, m.Unit.Name, m.Comparison.Baseline, rec.contrast.Candidate)
		numbers(rec.baseline.value, rec.baseline.n, rec.candidate.value, rec.candidate.n, rec.Ratio, rec.Low, rec.High, rec.P)
		text(string(rec.Verdict), string(rec.Leans))
		numbers(rec.Detectable, count(rec.RunsNeeded))
		text(rec.summary, strings.Join(doubts, " "))
		out.Write(fields)
	}
	out.Flush()
	return buffer.Bytes()
}
