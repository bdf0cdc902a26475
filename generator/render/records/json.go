package records

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
	"benchbook/generator/report"
)

// A jsonLine is an object being written. Each key comes with the punctuation before it.
// With encoding/json, a comparison of 15,000 rows takes 21% more processor time.
type jsonLine []byte

func (l *jsonLine) text(key, value string) {
	// The only error is invalid UTF-8, which is replaced.
	*l, _ = jsontext.AppendQuote(append(*l, key...), value)
}

func (l *jsonLine) number(key string, value float64) {
	*l = appendNumber(append(*l, key...), value, "null")
}

func (l *jsonLine) side(s side) {
	l.number(`,"value":`, s.value)
	l.number(`,"n":`, s.n)
	if s.invocations > 0 {
		l.number(`,"invocations":`, float64(s.invocations))
	}
	l.failure(s.failure)
}

func (l *jsonLine) failure(f compare.Failure) {
	if f.Any() {
		l.text(`,"failure":`, f.Why.String())
		l.number(`,"failed_runs":`, float64(f.Runs))
	}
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

// WriteJSON writes an object on a line for each row and summary of every comparison.
func WriteJSON(w io.Writer, r *report.Report) error {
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
		l.side(rec.baseline)
		l.text(`},"candidate":{"label":`, rec.contrast.Candidate)
		l.side(rec.candidate)
		l.number(`},"ratio":`, rec.Ratio)
		l.number(`,"low":`, rec.Low)
		l.number(`,"high":`, rec.High)
		l.number(`,"p":`, rec.P)
		l.text(`,"verdict":`, string(rec.Verdict))
		if rec.Leans != "" {
			l.text(`,"leans":`, string(rec.Leans))
		}
		if rec.InRounds {
			l = append(l, `,"paired":true`...)
		}
		if rec.Verdict == compare.Unclear {
			l.number(`,"detects":`, rec.Detectable)
			l.number(`,"runs_needed":`, count(rec.RunsNeeded))
		}
		if rec.summary != "" {
			l.text(`,"summary":true,"kind":`, rec.summary)
		}
		if doubts := r.Doubts.In(r.Doubts.OfRows(rec.rows...)); doubts != nil {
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
