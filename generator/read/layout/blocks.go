package layout

import (
	"strconv"

	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// UnlikeBlocks parts untitled rows at blank lines, as gnuplot does, if each block goes through the same
// settings and most are too far from the one before to be its repeats. A cold first run is not enough.
func UnlikeBlocks(doc *source.Document, all *Part) []*Part {
	const far = 2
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
	unlike := 0
	for n, b := range blocks[1:] {
		previous := blocks[n].Rows
		if len(previous) < 2 || len(b.Rows) != len(previous) {
			return []*Part{all}
		}
		apart := 0
		for i, r := range b.Rows {
			last := len(r.Cells) - 1
			if last > 0 && r.Cells[0] != previous[i].Cells[0] {
				return []*Part{all}
			}
			own, _ := literal.Parse(r.Cells[last], '.')
			usual, _ := literal.Parse(previous[i].Cells[last], '.')
			if own.Unit == usual.Unit && max(own.Value, usual.Value) > far*min(own.Value, usual.Value) {
				apart++
			}
		}
		if 2*apart > len(previous) {
			unlike++
		}
	}
	if 2*unlike < len(blocks) {
		return []*Part{all}
	}
	return blocks
}
