// Package layout finds the cells of home-made results: delimited, Markdown, box-drawn and aligned
// tables, JSON, and lines that match a pattern. It reduces each to sheets of named text cells, and
// leaves what the columns mean to package infer.
package layout

import (
	"slices"
	"strings"

	"benchbook/generator/read/source"
)

// MaxColumns limits the width of a table, far above what people write.
const MaxColumns = 4096

// A Row is the cells of one line or record.
type Row struct {
	Line      int
	Cells     []string
	CellLines []int // nil, or the line of each cell of a row that spans several
}

// A Part is a run of rows under one title. It becomes one table.
type Part struct {
	Title string
	Rows  []Row
}

// An Origin says where a column came from, if not from a header of its own.
type Origin uint8

const (
	OwnHeader    Origin = iota
	SecondHeader        // names the variant
	Across              // holds the headers of columns that stood side by side
	Crossing            // holds the cells that stood under those headers
	Beside              // stood to the right of those columns, or of the results around some records
	ObjectKey           // a JSON key that names a case
	Overall             // a field of the object around the records that is a result, and so has a record of its own
	Enclosing           // a field of the JSON object around the records
	Listed              // a setting that stood in a row among the metrics
	Subtracted          // an end less a start
)

// A Sheet is all the rows of a file that have the same columns. Every row has a cell for each name.
type Sheet struct {
	Format  string
	Line    int // of the header or first record
	Names   []string
	Origins []Origin
	Parts   []*Part
	Preface string // the words just above the table, which may say what its numbers are

	style    *style          // nil unless the rows are lines of a grid
	reshaped bool            // a row is no longer the cells of its line
	isText   map[string]bool // by the name of a JSON field, in any sheet of the document
}

// SureFormats are those whose header prose does not pass for by chance.
var SureFormats = [...]string{"CSV", "TSV", "pipe table", jsonFormat}

// Find returns the sheets among a document's free lines. It claims their headers and titles.
func Find(doc *source.Document) []*Sheet {
	if doc.Pattern != nil {
		return findMatches(doc)
	}
	sheets := append(findRecords(doc), findGrids(doc)...)
	if len(sheets)+len(doc.Tables) == 0 {
		sheets = findHeaderless(doc)
	}
	for _, s := range sheets {
		s.reshape()
	}
	return sheets
}

func (s *Sheet) addColumn(name string, from Origin) {
	s.Names = append(s.Names, name)
	s.Origins = append(s.Origins, from)
}

// Rows returns the rows of every part.
func (s *Sheet) Rows() []Row {
	if len(s.Parts) == 1 {
		return slices.Clip(s.Parts[0].Rows)
	}
	var rows []Row
	for _, p := range s.Parts {
		rows = append(rows, p.Rows...)
	}
	return rows
}

// IsGrid reports whether the rows are lines of cells, rather than records or matches.
func (s *Sheet) IsGrid() bool { return s.style != nil }

// IsDelimited reports whether the sheet is CSV or TSV.
func (s *Sheet) IsDelimited() bool { return s.style != nil && s.style.separator != 0 }

// HasSemicolons reports whether they separate the cells.
func (s *Sheet) HasSemicolons() bool { return s.style != nil && s.style.separator == ';' }

// IsJSON reports whether the rows are JSON records.
func (s *Sheet) IsJSON() bool { return s.Format == jsonFormat }

// PastLimit returns an error if line n was too large to be tried as a row.
func PastLimit(doc *source.Document, n int) error {
	line := doc.Line(n)
	if len(line) > MaxRowLength {
		return doc.At(n).Errorf("the line is longer than %d MiB, which is the limit for a row of a table", MaxRowLength>>20)
	}
	if len(line) <= MaxColumns {
		return nil
	}
	for _, s := range styles {
		if cells, _ := s.split(line); len(cells) > MaxColumns {
			return TooWide(doc, n)
		}
	}
	return nil
}

// TooWide returns the error for a table with more than MaxColumns.
func TooWide(doc *source.Document, line int) error {
	return doc.At(line).Errorf("the table has more than %d columns, which is the limit", MaxColumns)
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
