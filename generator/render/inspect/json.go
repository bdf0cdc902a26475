// Package inspect prints what was read from a file, and how: for people, or as JSON Lines.
package inspect

import (
	"io"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read"
	"benchbook/generator/unit"
)

const valuesPerBatch = 4096

// JSON writes an object for each value, before any pooling or conversion.
// It appends the fields itself, since reflection would take most of the time.
func JSON(w io.Writer, file *read.File) error {
	for _, t := range file.Tables {
		opening := append(appendText([]byte(`{"file":`), file.Source.Name), `,"line":`...)
		dims, metrics := make([][]byte, t.CaseCount()), make([][]byte, len(t.Columns))
		for i, c := range t.Columns {
			metrics[i] = appendMetric(nil, c.Metric)
		}
		batch := 1 + valuesPerBatch/(1+len(t.Columns))
		parallel.For(len(dims), batch, func(id int) {
			dims[id] = appendLabels(append(appendText([]byte(`,"table":`), t.Title), `,"dims":`...), t.Labels(dataset.CaseID(id)))
		})
		err := parallel.InOrder((t.Len()+batch-1)/batch, func(text *[]byte, n int) {
			b := (*text)[:0]
			for row := n * batch; row < min((n+1)*batch, t.Len()); row++ {
				for i, c := range t.Columns {
					if c.Has(row) || c.Failure(row) != dataset.NoFailure {
						b = strconv.AppendInt(append(b, opening...), int64(t.Line(row, c)), 10)
						b = append(append(b, dims[t.Cases[row]]...), metrics[i]...)
						b = append(appendValue(b, c, row), "}\n"...)
					}
				}
			}
			*text = b
		}, func(text *[]byte, _ int) error {
			_, err := w.Write(*text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// appendMetric writes the members that describe a value, up to the value itself.
func appendMetric(b []byte, m dataset.Metric) []byte {
	b = appendText(append(b, `,"metric":`...), m.Name)
	b = appendText(append(b, `,"unit":`...), m.Unit.Name)
	if m.Better != unit.Unknown {
		b = appendText(append(b, `,"better":`...), m.Better.String())
	}
	return append(b, `,"value":`...)
}

// appendValue writes a row's value, or how its work failed and what was printed all the same.
func appendValue(b []byte, c *dataset.Column, row int) []byte {
	summary := c.Summary(row)
	if c.Has(row) {
		return appendDetail(appendNumber(b, c.Value(row)), summary)
	}
	printed := math.NaN()
	if summary != nil && summary.Voided != 0 {
		printed = summary.Voided
	}
	return appendText(append(appendNumber(b, printed), `,"failure":`...), c.Failure(row).String())
}

func appendDetail(b []byte, d *dataset.Summary) []byte {
	if d == nil {
		return b
	}
	if d.Kind != dataset.NoError {
		b = appendNumber(append(b, `,"error":`...), d.Error)
	}
	if d.N != 0 {
		b = strconv.AppendInt(append(b, `,"n":`...), int64(d.N), 10)
	}
	before := `,"samples":[`
	for _, sample := range d.Samples {
		b, before = appendNumber(append(b, before...), sample), ","
	}
	if len(d.Samples) > 0 {
		b = append(b, ']')
	}
	return b
}

func appendNumber(b []byte, v float64) []byte {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return append(b, "null"...)
	}
	return jsontext.AppendFloat(b, v, 64)
}

func appendText(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // the only error is invalid UTF-8, which is replaced
	return b
}

// appendLabels writes labels in their own order, which a map would lose.
func appendLabels(b []byte, labels []dataset.Label) []byte {
	b = append(b, '{')
	for i, l := range labels {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendText(append(appendText(b, l.Name), ':'), l.Value)
	}
	return append(b, '}')
}
