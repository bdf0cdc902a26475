// Package table reads home-made results, for which no tool says what the columns mean.
// Packages layout and printout find their cells, and package infer decides what they are.
package table

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/printout"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Read claims the home-made results among a document's free lines.
func Read(doc *source.Document) {
	// A word such as "Benchmark" is enough for a tool's reader to look, and to find nothing.
	doc.Tables = slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() == 0 })
	first := len(doc.Tables)
	read(doc)
	refuseMisreadings(doc, first)
}

func read(doc *source.Document) {
	asTables := doc.Fork()
	sheets := layout.Find(asTables)
	isWrapped := len(doc.Tables) == 1 && doc.Tables[0] == doc.Wrapper
	if doc.Pattern == nil && (len(doc.Tables) == 0 || isWrapped) && !coverMost(sheets, doc) {
		// Lines of one shape also line up, or have commas, so they can pass for a table.
		switch p := printout.Find(doc); {
		case p == nil || !outweighs(p, sheets, doc):
		case !isWrapped:
			p.Read()
			return
		case p.Fills(doc.Wrapper):
			p.ReadWithin(doc.Wrapper)
			return
		}
	}
	*doc = *asTables
	infer.Sheets(doc, sheets)
}

// coverMost reports whether some sheets are surely the document, which spares a long one a second look.
func coverMost(sheets []*layout.Sheet, doc *source.Document) bool {
	rows, least := 0, manyRows
	for _, s := range sheets {
		if s.IsJSON() {
			return true
		}
		if s.IsDelimited() && len(s.Rows()) > 0 && s.Rows()[0].Line > s.Line {
			least = 0 // it has a header
		}
		for _, part := range s.Parts {
			if len(part.Rows) > 0 && !strings.ContainsAny(doc.Line(s.Line), ":=") {
				rows += len(part.Rows)
			}
		}
	}
	return rows > max(doc.Len()/2, least)
}

// manyRows is where a second look starts to take time.
const manyRows = 200

// outweighs reports whether a printout explains a document better than some sheets do.
func outweighs(p *printout.Printout, sheets []*layout.Sheet, doc *source.Document) bool {
	if slices.ContainsFunc(sheets, namesMetric) || slices.ContainsFunc(sheets, isWrittenUp(doc)) {
		return false
	}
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
	if rows == alsoPrinted && len(sheets) == 1 && isListed(doc, sheets[0]) {
		return false
	}
	isWorded := p.Keyed > 0 || slices.ContainsFunc(sheets, isPunctuated)
	if 2*p.Keyed > len(p.Lines) || isWorded && !hasHeader {
		return len(p.Lines) > 2*(rows-alsoPrinted) || !hasHeader && 2*alsoPrinted >= rows
	}
	return len(p.Lines)-alsoPrinted > rows
}

// isPunctuated reports whether a sheet's first row reads as a sentence that was cut at its spaces.
func isPunctuated(s *layout.Sheet) bool {
	endsClause := func(cell string) bool { return strings.HasSuffix(cell, ",") || strings.HasSuffix(cell, ";") }
	rows := s.Rows()
	return len(rows) > 0 && slices.ContainsFunc(rows[0].Cells, endsClause)
}

// namesMetric reports whether a sheet has a sure header, with a name in it such as "time".
func namesMetric(s *layout.Sheet) bool {
	isKeyed := func(name string) bool { return strings.ContainsAny(name, ":=") }
	isMetric := func(name string) bool { return dataset.MetricFromHeader(name).Better != unit.Unknown }
	isSure := slices.Contains(layout.SureFormats[:], s.Format) && !slices.ContainsFunc(s.Names, isKeyed)
	return isSure && slices.ContainsFunc(s.Names, isMetric)
}

// isWrittenUp returns a test of whether a sheet is a Markdown table with times or rates in its cells.
func isWrittenUp(doc *source.Document) func(*layout.Sheet) bool {
	isTimed := func(r layout.Row) bool { return slices.ContainsFunc(r.Cells, literal.IsTimed) }
	return func(s *layout.Sheet) bool {
		below := doc.Line(s.Line + 1)
		return grid.HasPipe(below) && grid.IsRule(below) && slices.ContainsFunc(s.Rows(), isTimed)
	}
}

// isListed reports whether strokes set a name apart from its figure in every row, and nothing else does.
func isListed(doc *source.Document, s *layout.Sheet) bool {
	return len(s.Names) == 2 && !slices.ContainsFunc(s.Rows(), func(r layout.Row) bool {
		line := doc.Line(r.Line)
		return !strings.Contains(line, "|") || strings.ContainsAny(line, ":=")
	})
}
