// Package table reads home-made results: delimited, Markdown, box-drawn and aligned tables, JSON,
// and lines that match a pattern. No tool says what their columns mean, so it has to tell.
//
// Each layout is first reduced to sheets of named text cells. A survey of a sheet's columns gives
// a plan, which says what each column is, and one row parser follows that plan into tables.
package table

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// Limits on a table's size, far above what people write.
const (
	MaxColumns = 4096
	maxCells   = 1 << 28 // rows times metrics, where cells rather than headers name the metrics
)

// A row is the cells of one line or record.
type row struct {
	line  int
	cells []string
}

// A part is a run of rows under one title. It becomes one table.
type part struct {
	title string
	rows  []row
}

// An origin says where a column came from, if not from a header of its own.
type origin uint8

const (
	ownHeader    origin = iota
	secondHeader        // names the variant
	objectKey           // a JSON key that names a case
	enclosing           // a field of the JSON object around the records
)

// A sheet is all the rows of a file that have the same columns.
type sheet struct {
	format  string
	line    int // of the header or first record
	names   []string
	origins []origin
	parts   []*part
	style   *style // nil unless the rows are lines of a grid
}

func (s *sheet) addColumn(name string, from origin) {
	s.names, s.origins = append(s.names, name), append(s.origins, from)
}

func (s *sheet) rows() []row {
	if len(s.parts) == 1 {
		return slices.Clip(s.parts[0].rows)
	}
	var rows []row
	for _, p := range s.parts {
		rows = append(rows, p.rows...)
	}
	return rows
}

// Read claims the home-made results among a document's free lines.
func Read(doc *source.Document) { fill(doc, find(doc), nil) }

func find(doc *source.Document) []*sheet {
	if doc.Pattern != nil {
		return findMatches(doc)
	}
	sheets := findRecords(doc)
	sheets = append(sheets, findGrids(doc)...)
	if len(sheets)+len(doc.Tables) == 0 {
		return findHeaderless(doc)
	}
	return sheets
}

// fill turns sheets into tables, and returns the last one's writer. Samples are further rows of
// the last sheet, which only inform its plan.
func fill(doc *source.Document, sheets []*sheet, samples []row) (last *writer) {
	surveys := make([]*survey, len(sheets))
	var marks number.Marks
	for i, s := range sheets {
		if len(s.names) > MaxColumns {
			doc.Problems.Add(tooWide(doc, s.line))
			return nil
		}
		rows := s.rows()
		if i == len(sheets)-1 {
			rows = append(rows, samples...)
		}
		surveys[i] = newSurvey(s, rows, doc.Options)
		surveys[i].assignRoles(doc.Options)
		marks.Add(surveys[i].marks())
	}
	for i, s := range sheets {
		p := newPlan(doc, surveys[i], marks)
		for _, part := range s.parts {
			p.fillMergedCells(part.rows)
			last = newWriter(doc, p, part.title)
			b := newBatch(p)
			b.reserve(len(part.rows))
			for _, r := range part.rows {
				doc.Claim(r.line, source.Result)
				b.add(r.cells, r.line)
			}
			last.write(b, 0)
		}
	}
	return last
}

// PastLimit returns an error if line n was too large to be tried as a row.
func PastLimit(doc *source.Document, n int) error {
	line := doc.Line(n)
	switch {
	case len(line) > maxRowLength:
		return doc.At(n).Errorf("the line is longer than %d MiB, which is the limit for a row of a table", maxRowLength>>20)
	case len(line) > MaxColumns && slices.ContainsFunc(styles[:], func(s *style) bool { cells, _ := s.split(line); return len(cells) > MaxColumns }):
		return tooWide(doc, n)
	}
	return nil
}

func tooWide(doc *source.Document, line int) error {
	return doc.At(line).Errorf("the table has more than %d columns, which is the limit", MaxColumns)
}

// named reports whether a column is among those that the user listed.
func named(names []string, m *dataset.Metric) bool { return slices.ContainsFunc(names, m.Is) }
