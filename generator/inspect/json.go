// Package inspect prints what was read from a file, and how: for people, or as JSON Lines.
package inspect

import (
	"encoding/json"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
)

// A value is one number as it stands in its file.
type value struct {
	File    string          `json:"file"`
	Line    int             `json:"line"`
	Table   string          `json:"table"`
	Dims    json.RawMessage `json:"dims"`
	Metric  string          `json:"metric"`
	Unit    string          `json:"unit"`
	Value   float64         `json:"value"`
	Error   *float64        `json:"error,omitempty"`
	N       int             `json:"n,omitempty"`
	Samples []float64       `json:"samples,omitempty"`
}

// JSON writes an object for each value, before any pooling or conversion.
func JSON(w io.Writer, file *read.File) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	for _, t := range file.Tables {
		dims := make([]json.RawMessage, t.CaseCount())
		for row, id := range t.Cases {
			if dims[id] == nil {
				dims[id] = object(t.Labels(id))
			}
			for _, c := range t.Columns {
				if !c.Has(row) {
					continue
				}
				v := value{File: file.Source.Name, Line: t.Line(row, c), Table: t.Title, Dims: dims[id],
					Metric: c.Name, Unit: c.Unit.Name, Value: c.Values[row]}
				if d := c.Detail(row); d != nil {
					v.N, v.Samples = d.N, d.Samples
					if d.Kind != dataset.NoError {
						v.Error = &d.Error
					}
				}
				if err := out.Encode(v); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// object writes labels in their own order, which a map would lose.
func object(labels []dataset.Label) json.RawMessage {
	text := []byte{'{'}
	for i, l := range labels {
		if i > 0 {
			text = append(text, ',')
		}
		// The only error is invalid UTF-8, which is replaced.
		text, _ = jsontext.AppendQuote(text, l.Name)
		text, _ = jsontext.AppendQuote(append(text, ':'), l.Value)
	}
	return append(text, '}')
}
