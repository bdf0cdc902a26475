package layout

import (
	"slices"
	"strconv"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
)

// UnlikeBlocks parts untitled rows at blank lines, as gnuplot does, if each block goes through the same
// settings and most of those are too far apart to be repeats. One cold or disturbed run among several is not enough.
func UnlikeBlocks(doc *source.Document, all *Part) []*Part {
	if all.Title != "" || len(all.Rows) == 0 {
		return []*Part{all}
	}
	var blocks []*Part
	start := 0
	for i, r := range all.Rows {
		if i+1 == len(all.Rows) || isBlank(doc.Line(r.Line+1)) {
			title := "block " + strconv.Itoa(len(blocks)+1)
			blocks, start = append(blocks, &Part{Title: title, Rows: all.Rows[start : i+1 : i+1]}), i+1
		}
	}
	first := blocks[0].Rows
	isOther := func(b *Part) bool {
		return !slices.EqualFunc(b.Rows, first, func(a, b Row) bool { return len(a.Cells) == 1 || a.Cells[0] == b.Cells[0] })
	}
	if len(first) < 2 || len(blocks) < 2 || slices.ContainsFunc(blocks, isOther) {
		return []*Part{all}
	}
	apart := 0
	for i, r := range first {
		cells := slice.Map(blocks, func(b *Part) string { return b.Rows[i].Cells[len(r.Cells)-1] })
		if values := valuesOfOneKind(cells); len(values) > 1 && stats.AreApart(values) {
			apart++
		}
	}
	if 2*apart <= len(first) {
		return []*Part{all}
	}
	return blocks
}
