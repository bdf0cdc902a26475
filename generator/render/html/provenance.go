package html

import (
	"bytes"
	"iter"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/dataset"
	"benchbook/generator/report"
)

// appendProvenance writes the data that assets/origin.js shows. It uses arrays rather than
// objects, and writes each recurring text once, because it has an entry for every number on the page.
// With encoding/json, a page of 15,000 rows takes 12% more processor time.
func (p *pageWriter) appendProvenance(b []byte, sources []sourceData, origins iter.Seq[report.Explanation]) []byte {
	b = append(b, `<script type="application/json" id="page.origins">{"sources":`...)
	b = appendList(b, sources, func(b []byte, s sourceData) []byte {
		return appendList(b, []string{s.Name, s.SHA256, s.URL}, appendString)
	})
	texts, indexes := make([]string, 0, 64), dataset.Index{}
	indexes.Reserve(cap(texts))
	b = append(b, `,"origins":[`...)
	start := len(b)
	shorten := func(b []byte) []byte {
		if len(b)-start >= longPiece {
			b = p.bulk.appendStandIn(b[:start], b[start:])
			start = len(b)
		}
		return b
	}
	for o := range origins {
		if b = shorten(b); len(texts) > 0 {
			b = append(b, ',')
		}
		b = append(b, '[')
		for _, text := range [...]string{o.Case, o.Subject, o.Method} {
			n, isNew := indexes.Intern(dataset.HashText(text), func(n uint32) bool { return texts[n] == text })
			if isNew {
				texts = append(dataset.Reserve(texts, 1), text)
			}
			b = append(appendInt(b, int(n)), ',')
		}
		b = appendString(b, o.Result)
		b = appendList(append(b, ','), o.Parts, appendInt)
		b = appendList(append(b, ','), o.Excerpts, appendExcerpt)
		b = append(appendOperands(b, o.Operands), ']')
	}
	b = appendList(append(b, `],"texts":`...), texts, func(b []byte, text string) []byte {
		return appendString(shorten(b), text)
	})
	return append(b, "}</script>"...)
}

func appendOperands(b []byte, o report.Operands) []byte {
	if o == (report.Operands{}) {
		return b
	}
	b = append(b, ",["...)
	for _, v := range [...]float64{o.Candidate, o.Baseline, o.Whole} {
		b = append(strconv.AppendFloat(b, v, 'g', 9, 64), ',')
	}
	return append(appendString(b, o.Unit), ']')
}

func appendExcerpt(b []byte, e report.Excerpt) []byte {
	b = appendString(append(appendInt(append(b, '['), e.Source), ','), e.Lines)
	b = appendList(append(b, ','), e.Values, func(b []byte, v report.SourceValue) []byte {
		return append(appendString(append(appendInt(append(b, '['), v.Line), ','), v.Text), ']')
	})
	if e.InRecords {
		b = append(b, ",true"...)
	}
	return append(b, ']')
}

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

// appendString writes JSON that is safe inside a script element.
func appendString(b []byte, s string) []byte {
	start := len(b)
	b, _ = jsontext.AppendQuote(b, s) // which replaces invalid text, as well as reporting it
	if bytes.IndexByte(b[start:], '<') >= 0 {
		b = append(b[:start], bytes.ReplaceAll(b[start:], []byte("<"), []byte(`\u003c`))...)
	}
	return b
}
