package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/unit"
)

// This file joins the lines that a row's cells spill onto, in a box that rules off each row.

// maxWrapped is how many lines one row may take.
const maxWrapped = 6

// unwrap returns the whole cells of the row that starts on line n, and its last line.
func (b *block) unwrap(n int, cells []string) ([]string, int) {
	spilt := b.linesBeforeRule(n)
	if len(spilt) == 0 || !areSpilt(cells, spilt, columnWidths(b.doc.Line(n))) {
		return cells, n
	}
	joined := slices.Clone(cells)
	for _, line := range spilt {
		for i, text := range line {
			joined[i] = strings.TrimSpace(joined[i] + " " + text)
		}
	}
	return joined, n + len(spilt)
}

// linesBeforeRule returns the cells of the few lines between line n and the next rule, if one as wide is above it.
func (b *block) linesBeforeRule(n int) (lines [][]string) {
	rule := b.doc.Line(n - 1)
	if !grid.IsRule(rule) || utf8.RuneCountInString(rule) != utf8.RuneCountInString(b.doc.Line(n)) {
		return nil
	}
	for below := n + 1; below <= n+maxWrapped && b.doc.IsFree(below); below++ {
		if !grid.IsRule(b.doc.Line(below)) {
			cells, _ := b.style.split(b.doc.Line(below))
			lines = append(lines, cells)
			continue
		}
		// A rule under the header and one at the foot do not rule off each row.
		if n-2 > b.line || grid.HasPipe(b.doc.Line(below+1)) {
			return lines
		}
		break
	}
	return nil
}

// areSpilt tells the rest of some cells from more rows under a merged label. Each would not have fitted on
// the first line, and none is a figure, unless its unit spilt too.
func areSpilt(cells []string, lines [][]string, widths []int) bool {
	isRow := func(line []string) bool {
		return len(line) != len(cells) || 2*len(nonBlank(line)) >= len(nonBlank(cells))
	}
	if len(widths) != len(cells) || slices.ContainsFunc(lines, isRow) {
		return false
	}
	for i, text := range lines[0] {
		word, _ := harness.Word(text)
		hadRoom := utf8.RuneCountInString(cells[i]+" "+word) <= widths[i]
		isFigure := literal.IsFigure(text) && !unit.Parse(lines[len(lines)-1][i]).Known()
		if text != "" && (hadRoom || isFigure || literal.IsStandIn(text)) {
			return false
		}
	}
	return true
}

// columnWidths returns the room in each cell of a boxed line, less its margins.
func columnWidths(line string) (widths []int) {
	for cell := range strings.FieldsFuncSeq(strings.TrimSpace(line), func(r rune) bool { return grid.HasPipe(string(r)) }) {
		widths = append(widths, utf8.RuneCountInString(cell)-2)
	}
	return widths
}
