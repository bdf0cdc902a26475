package layout

// This file joins a header whose names run over two lines.

import (
	"slices"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
)

// joinsLineBelow adds the words on line n to the names above them, if that gives one name for each cell
// of the first row. Words that repeat under each heading are variants, and are left to stack.
func (b *block) joinsLineBelow(n int) bool {
	if n != b.line+1 && b.style != pipes || b.style.gap == 1 || b.next(n) == 0 {
		return false
	}
	lower, _ := b.style.split(b.doc.Line(n))
	if figures(lower) > 0 || slices.ContainsFunc(lower, literal.IsStandIn) || slices.ContainsFunc(lower, isNoName) {
		return false
	}
	if _, size := repetition(trimBlank(lower)); size > 1 || figures(b.header) > 0 {
		return false
	}
	if b.style.gap > 0 {
		return b.joinAligned(n)
	}
	return b.joinCells(lower, n)
}

func (b *block) joinAligned(n int) bool {
	if len(b.fields) < 2 || strings.ContainsAny(b.doc.Line(b.line), ":=") {
		return false
	}
	lower := alignedFields(b.doc.Line(n), b.style.gap)
	joined := slices.Clone(lower)
	overlaps := 0
	for _, upper := range b.fields {
		before := overlaps
		for i, f := range lower {
			if upper.Start < f.End && f.Start < upper.End {
				joined[i].Text = upper.Text + " " + f.Text
				overlaps++
			}
		}
		if overlaps == before {
			joined = append(joined, upper)
		}
	}
	slices.SortStableFunc(joined, func(a, b grid.Field) int { return a.Start - b.Start })
	row := texts(alignedFields(b.doc.Line(b.next(n)), b.style.gap))
	if overlaps == 0 || len(row) != len(joined) || figures(row) == 0 {
		return false
	}
	b.fields, b.header = joined, texts(joined)
	return true
}

// joinCells takes a blank name for more of the heading on its left, as merged cells are saved.
// The line must leave the rows' names blank, and have words only over numbers.
func (b *block) joinCells(lower []string, n int) bool {
	row, _ := b.style.split(b.doc.Line(b.next(n)))
	if len(lower) != len(b.header) || len(row) != len(lower) || lower[0] != "" || !slices.Contains(b.header[1:], "") {
		return false
	}
	for i, name := range lower {
		if name != "" && !literal.IsFigure(row[i]) {
			return false
		}
	}
	heading := ""
	for i, name := range lower {
		if b.header[i] != "" || name == "" {
			heading = b.header[i]
		}
		b.header[i] = strings.TrimSpace(heading + " " + name)
	}
	return true
}
