package layout

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// dropCutRow leaves out a last row at which the file breaks off.
func (p *Part) dropCutRow(doc *source.Document) {
	n := len(p.Rows)
	if n > 1 && doc.Unterminated(p.Rows[n-1].Line) && !grid.IsClosed(doc.Line(doc.Len())) && IsCut(p.Rows) {
		doc.Damaged(p.Rows[n-1].Line, source.CutShort)
		p.Rows = p.Rows[:n-1]
	}
}

// IsCut reports whether the last cell of the last row seems to have lost its end. Many whole files lack
// a final line end too, so it goes by how the cells above are written.
func IsCut(rows []Row) bool {
	const recent = 50
	lastCell := func(r Row) string { return r.Cells[len(r.Cells)-1] }
	last, above := rows[len(rows)-1], rows[max(0, len(rows)-recent):len(rows)-1]
	cell, usual := lastCell(last), slice.Map(above, lastCell)
	if cell == "" || !literal.IsDigit(cell[0]) || slices.ContainsFunc(usual, isText) {
		return false
	}
	isAlike := func(r Row) bool { return len(r.Cells) == 1 || r.Cells[0] == last.Cells[0] }
	endsMidNumber := strings.Trim(cell, "0123456789.eE+-") == "" && !literal.IsDigit(cell[len(cell)-1])
	return endsMidNumber || lacksUnit(cell, usual) || lacksDecimals(cell, usual) ||
		lacksDigits(cell, slice.Map(slice.Filter(above, isAlike), lastCell))
}

// lacksUnit reports whether every cell above has a unit, of which the last has at most the start.
func lacksUnit(cell string, above []string) bool {
	unitOf := func(cell string) string { return strings.TrimLeft(cell, "0123456789., ") }
	own := unitOf(cell)
	isLonger := func(other string) bool { return unitOf(other) != own && strings.HasPrefix(unitOf(other), own) }
	return slice.Count(above, isLonger) == len(above)
}

func lacksDecimals(cell string, above []string) bool {
	decimals := func(cell string) int {
		if at := strings.LastIndexAny(cell, ".,"); at >= 0 && literal.IsFigure(cell) {
			return len(cell) - at - 1
		}
		return 0
	}
	counts := slice.Map(above, decimals)
	lost := slices.Min(counts) - decimals(cell)
	// A program that drops trailing zeros gives short numbers too, but seldom loses several by chance.
	keepsZeros := slices.ContainsFunc(above, func(cell string) bool { return strings.HasSuffix(cell, "0") })
	if slices.Min(counts) == slices.Max(counts) && keepsZeros && counts[0] > 1 {
		return lost > 0
	}
	return len(above) > 1 && (lost > 2 || lost > 1 && decimals(cell) == 0)
}

// lacksDigits reports whether a whole number is under a fifth of several of its own case that agree.
func lacksDigits(cell string, alike []string) bool {
	own, _ := literal.Parse(cell, '.')
	low, high := math.Inf(1), 0.0
	for _, other := range alike {
		f, _ := literal.Parse(other, '.')
		low, high = min(low, f.Value), max(high, f.Value)
	}
	return len(alike) > 1 && strings.Trim(cell, "0123456789") == "" && own.Value > 0 && high < 2*low && 5*own.Value < low
}
