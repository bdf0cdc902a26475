package infer

import (
	"slices"

	"benchbook/generator/read/layout"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A Column is one that a reader has found by itself.
type Column struct {
	Name string // with its unit, if the cells have none: "time (ms)"
	Role Role   // Dimension, Metric or Ignored; Undecided leaves it to the rules
	Why  string // the reason for Role
}

// Table reads rows of text cells into a table for each part, and claims their lines.
// Every row must have a cell for each column.
func Table(doc *source.Document, format string, columns []Column, parts ...*layout.Part) {
	s := &layout.Sheet{Format: format, Parts: parts, Origins: make([]layout.Origin, len(columns))}
	rows := s.Rows()
	if len(rows) == 0 {
		return
	}
	s.Line = rows[0].Line
	for _, c := range columns {
		s.Names = append(s.Names, c.Name)
	}
	if isTooWide(doc, s) {
		return
	}
	v := newSurvey(s, nil, columns, doc.Options)
	fill(doc, newPlan(doc, v, v.marks()))
}

// Sheets reads the sheets of one document into tables, and claims their lines.
func Sheets(doc *source.Document, sheets []*layout.Sheet) {
	if slices.ContainsFunc(sheets, func(s *layout.Sheet) bool { return isTooWide(doc, s) }) {
		return
	}
	surveys := make([]*survey, len(sheets))
	var marks number.Marks
	for i, s := range sheets {
		surveys[i] = newSurvey(s, nil, nil, doc.Options)
		marks.Add(surveys[i].marks())
	}
	for _, v := range surveys {
		fill(doc, newPlan(doc, v, marks))
	}
}

// Begin reads a sheet of one part that is only the head of a table, and returns a Writer for the
// rest. Samples of the rest inform the roles. It returns nil if the table has to be read whole.
func Begin(doc *source.Document, head *layout.Sheet, samples []layout.Row) *Writer {
	v := newSurvey(head, samples, nil, doc.Options)
	if v.sheet != head {
		return nil
	}
	p := newPlan(doc, v, v.marks())
	p.noteAssumptions(v)
	return writePart(doc, p, p.parts[0])
}

func fill(doc *source.Document, p *plan) {
	for _, part := range p.parts {
		writePart(doc, p, part).Close()
	}
}

func writePart(doc *source.Document, p *plan, part *layout.Part) *Writer {
	w := newWriter(doc, p, part.Title)
	b := w.NewBatch()
	b.reserve(len(part.Rows))
	for _, r := range part.Rows {
		doc.Claim(r.Line, source.Result)
		for _, line := range r.CellLines {
			if line > 0 {
				doc.Claim(line, source.Result)
			}
		}
		b.Add(r)
	}
	w.Write(b, 0)
	return w
}

func isTooWide(doc *source.Document, s *layout.Sheet) bool {
	if len(s.Names) <= layout.MaxColumns {
		return false
	}
	doc.Problems.Add(layout.TooWide(doc, s.Line))
	return true
}
