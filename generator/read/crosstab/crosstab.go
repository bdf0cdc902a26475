// Package crosstab reads the tables of tools that set runs side by side, with a column for each:
// critcmp, criterion-table and pyperf's compare_to. Each column becomes a variant.
package crosstab

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

var (
	// CriterionTable reads cells such as "`1.18 ms` (✅ **1.00x**)", under a heading that names the group.
	CriterionTable = source.Format{Name: "criterion-table", Read: criterionTable.read,
		Detect: harness.Mentions("**1.00x**)")}
	// Pyperf reads `pyperf compare_to --table`, with cells such as "99.6 ns: 1.34x slower".
	Pyperf = source.Format{Name: "pyperf table", Read: pyperfTable.read, Detect: func(text string) bool {
		return harness.Mentions("| Benchmark ")(text) &&
			harness.Mentions("x slower", "x faster", "not significant")(text)
	}}
)

// A layout is one tool's table between pipes.
type layout struct {
	format string
	corner string                 // the first cell of the header
	isOwn  func(cell string) bool // only this tool writes such a cell
	ratio  string                 // what follows a time in a cell
	labels func(heading, row string) []dataset.Label
}

var criterionTable = layout{
	format: "criterion-table",
	isOwn:  func(cell string) bool { return strings.Contains(cell, "**1.00x**)") },
	ratio:  " (",
	labels: func(heading, row string) []dataset.Label {
		return []dataset.Label{harness.Name(heading), {Name: "parameter", Value: row}}
	},
}

var pyperfTable = layout{
	format: "pyperf table",
	corner: "Benchmark",
	isOwn: func(cell string) bool {
		_, change, _ := strings.Cut(cell, ": ")
		return strings.Contains(change, "x slower") || strings.Contains(change, "x faster") || cell == "not significant"
	},
	ratio:  ":",
	labels: func(_, row string) []dataset.Label { return []dataset.Label{harness.Name(row)} },
}

func (l layout) read(doc *source.Document) {
	s := harness.NewSheet(doc, l.format)
	heading, tableEnd := "", 0
	for n, line := range doc.FreeLines() {
		line = strings.TrimSpace(literal.PlainSpaces(harness.Uncomment(line)))
		switch {
		case n <= tableEnd:
		case strings.HasPrefix(line, "#"):
			heading = strings.Trim(line, "# ")
		case strings.HasPrefix(line, "|"):
			rows, last := gather(doc, n)
			tableEnd = last
			if len(rows) > 1 && l.owns(rows) {
				l.readTable(s, heading, rows)
				doc.ClaimFree(n, last, source.Header)
			}
		}
	}
	s.Close()
}

type row struct {
	line  int
	cells []string
}

// gather returns the rows of the table that starts at a line, and its last line.
func gather(doc *source.Document, first int) (rows []row, last int) {
	for last = first; doc.IsFree(last); last++ {
		line := harness.Bare(doc.Line(last))
		if !harness.StartsWith(line, "|", "+-", "+=") {
			break
		}
		if !grid.IsRule(line) {
			rows = append(rows, row{last, grid.Pipes(nil, line)})
		}
	}
	return rows, last - 1
}

func (l layout) owns(rows []row) bool {
	header := rows[0].cells
	return len(header) > 1 && len(header) <= harness.MaxWidth && header[0] == l.corner &&
		slices.ContainsFunc(rows[1:], func(r row) bool { return slices.ContainsFunc(r.cells, l.isOwn) })
}

func (l layout) readTable(s *harness.Sheet, heading string, rows []row) {
	header := rows[0].cells
	for _, r := range rows[1:] {
		switch {
		case len(r.cells) != len(header):
			s.Doc.Damaged(r.line, harness.Ragged)
		case r.cells[0] == "Geometric mean":
			s.Doc.Skip(r.line, harness.Derived)
		default:
			l.readRow(s, r, header, l.labels(heading, plain(r.cells[0])))
		}
	}
}

func (l layout) readRow(s *harness.Sheet, r row, header []string, labels []dataset.Label) {
	for i := 1; i < len(header); i++ {
		text, _, _ := strings.Cut(r.cells[i], l.ratio)
		figures := harness.Figures(nil, text)
		switch {
		case len(figures) == 1 && figures[0].IsTime():
			row := s.Row(r.line, append(labels, variant(plain(header[i])))...)
			figures[0].Put(s.Main(harness.Time, figures[0].Unit), row)
		case text == "not significant":
			s.Doc.Warn(r.line, "pyperf leaves out a time that did not change significantly; its JSON has them all")
		case len(figures) > 0:
			s.Doc.LeaveOut(r.line, "a cell was not read: it needs one time with its unit")
		}
	}
}

func variant(name string) dataset.Label { return dataset.Label{Name: dataset.Variant, Value: name} }

// plain removes emphasis, and code marks within it.
func plain(cell string) string { return strings.Trim(grid.Plain(cell), "`") }
