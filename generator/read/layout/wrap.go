package layout

import (
	"slices"
	"strings"

	"benchbook/generator/read/grid"
)

// maxWrapped is how many lines one row of a box may take.
const maxWrapped = 6

// unwrap joins to the row on line n the lines that its cells spill onto, in a box that rules off each row.
// Such a line leaves most cells blank, unlike one more row under a merged label. It returns the row's last line.
func (b *block) unwrap(n int, cells []string) ([]string, int) {
	if !grid.IsRule(b.doc.Line(n-1)) || grid.IsRule(b.doc.Line(n+1)) {
		return cells, n
	}
	joined := slices.Clone(cells)
	for last := n; last < n+maxWrapped && b.doc.IsFree(last+1); last++ {
		line := b.doc.Line(last + 1)
		if grid.IsRule(line) {
			// A rule under the header and one at the foot do not rule off each row.
			if n-2 > b.line || grid.HasPipe(b.doc.Line(last+2)) {
				return joined, last
			}
			break
		}
		spilt, _ := b.style.split(line)
		if len(spilt) != len(cells) || 2*len(nonBlank(spilt)) >= len(nonBlank(cells)) {
			break
		}
		for i, text := range spilt {
			joined[i] = strings.TrimSpace(joined[i] + " " + text)
		}
	}
	return cells, n
}
