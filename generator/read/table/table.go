// Package table reads home-made results, for which no tool says what the columns mean.
// Packages layout and printout find their cells, and package infer decides what they are.
package table

import (
	"slices"
	"strings"

	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/printout"
	"benchbook/generator/read/source"
)

// Read claims the home-made results among a document's free lines.
func Read(doc *source.Document) {
	first := len(doc.Tables)
	read(doc)
	refuseMisreadings(doc, first)
}

func read(doc *source.Document) {
	asTables := doc.Fork()
	sheets := layout.Find(asTables)
	if doc.Pattern == nil && len(doc.Tables) == 0 && !coverMost(sheets, doc) {
		// Lines of one shape also line up, or have commas, so they can pass for a table.
		if p := printout.Find(doc); p != nil && outweighs(p, sheets) {
			p.Read()
			return
		}
	}
	*doc = *asTables
	infer.Sheets(doc, sheets)
}

// coverMost reports whether some sheets are surely the document, which spares a long one a second look.
func coverMost(sheets []*layout.Sheet, doc *source.Document) bool {
	rows := 0
	for _, s := range sheets {
		if s.IsJSON() {
			return true
		}
		for _, part := range s.Parts {
			if len(part.Rows) > 0 && !strings.ContainsAny(doc.Line(s.Line), ":=") {
				rows += len(part.Rows)
			}
		}
	}
	return rows > max(doc.Len()/2, manyRows)
}

// manyRows is where a second look starts to take time.
const manyRows = 200

// outweighs reports whether a printout explains a document better than some sheets do.
func outweighs(p *printout.Printout, sheets []*layout.Sheet) bool {
	rows, alsoPrinted, hasHeader := 0, 0, false
	for _, s := range sheets {
		for i, row := range s.Rows() {
			rows++
			hasHeader = hasHeader || i == 0 && row.Line > s.Line
			if _, found := slices.BinarySearch(p.Lines, row.Line); found {
				alsoPrinted++
			}
		}
	}
	if 2*p.Keyed > len(p.Lines) || p.Keyed > 0 && !hasHeader {
		return len(p.Lines) > 2*(rows-alsoPrinted) || !hasHeader && 2*alsoPrinted >= rows
	}
	return len(p.Lines)-alsoPrinted > rows
}
