package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// A style is one way to set cells apart.
type style struct {
	format    string
	separator byte // of delimited text
	gap       int  // of aligned text: the fewest spaces between the cells of its header
}

var (
	pipes  = &style{format: "pipe table"}
	tabs   = &style{format: "TSV", separator: '\t'}
	commas = &style{format: "CSV", separator: ','}
	// styles are tried in order. A comma comes late because names and numbers often hold one.
	styles = [...]*style{
		pipes,
		tabs,
		{format: "CSV", separator: ';'},
		commas,
		{format: "aligned table", gap: 2},
		{format: "aligned table", gap: 1},
	}
)

// MaxRowLength is far more than MaxColumns need, and keeps a huge line from being split many ways.
const MaxRowLength = source.MaxChunkLine

// appliesTo is a quick test of whether a line could have several cells in this style.
func (s *style) appliesTo(line string) bool {
	switch {
	case len(line) > MaxRowLength:
		return false
	case s.separator != 0:
		return strings.IndexByte(line, s.separator) >= 0
	case s.gap != 0:
		return strings.Contains(line, " ") || strings.ContainsAny(line, "\t\u00a0")
	}
	return grid.HasPipe(line)
}

// split returns the cells of a line. It reports false if a quoted cell runs on to the next line.
func (s *style) split(line string) (cells []string, closed bool) {
	switch {
	case s == runLists:
		if name, runs := cutRuns(line); runs != nil {
			return []string{name, runs[0]}, true
		}
		return nil, true
	case s.separator != 0:
		return grid.Split(make([]string, 0, strings.Count(line, string(s.separator))+1), line, s.separator)
	case s.gap != 0:
		return texts(alignedFields(line, s.gap)), true
	}
	var room [32]string
	cells = slices.Clone(grid.Pipes(room[:0], line))
	for i, cell := range cells {
		cells[i] = literal.Plain(cell)
	}
	return cells, true
}

// alignedFields splits at spaces, but keeps units and errors with what they follow.
func alignedFields(line string, gap int) []grid.Field {
	var room [32]grid.Field
	fields := grid.Fields(room[:0], line, gap)
	kept := fields[:0]
	for _, f := range fields {
		if last := len(kept) - 1; last >= 0 && continues(kept[last].Text, f.Text, f.Start-kept[last].End) {
			kept[last].Text, kept[last].End = kept[last].Text+" "+f.Text, f.End
		} else {
			kept = append(kept, f)
		}
	}
	return slices.Clone(kept)
}

// continues reports whether text, so many spaces on, is more of the cell before it.
func continues(before, text string, spaces int) bool {
	switch {
	case literal.IsDigit(text[0]):
		_, after, isSpread := literal.CutPlusMinus(before)
		return isSpread && after == ""
	case spaces == 1 && (text[0] == '(' || text[0] == '['):
		return true
	case literal.IsDigit(before[len(before)-1]) && literal.IsFigure(before) && unit.Parse(text).Known():
		return true
	}
	head, _, isSpread := literal.CutPlusMinus(text)
	return isSpread && head == "" && literal.IsFigure(before)
}

func texts(fields []grid.Field) []string {
	cells := make([]string, len(fields))
	for i, f := range fields {
		cells[i] = literal.Plain(f.Text)
	}
	return cells
}

// fitAligned splits a row to match its header: by count where that works, and otherwise, since a
// blank cell leaves no trace, by what stands under what. It returns nil if the line is no row.
func fitAligned(line string, header []grid.Field, gap int) []string {
	wide := alignedFields(line, 2)
	if len(wide) == len(header) || len(wide) > len(header) && endsInRemark(wide, header) {
		return texts(wide[:len(header)])
	}
	if cells := byPosition(wide, header); cells != nil {
		return cells
	}
	// A name that is also a unit, after a number, is a cell of its own.
	if apart := grid.Fields(nil, line, 2); len(apart) == len(header) {
		return texts(apart)
	}
	narrow := texts(alignedFields(line, 1))
	if len(narrow) == len(header) && (gap == 1 || len(wide) > 1 || figures(narrow) >= len(header)-1) {
		return narrow
	}
	// A name with spaces, before numbers with single spaces between them.
	numbers := len(header) - 1
	words := len(narrow) - numbers
	if words > 1 && numbers > 1 && figures(narrow[:words]) == 0 && figures(narrow[words:]) == numbers {
		return append([]string{strings.Join(narrow[:words], " ")}, narrow[words:]...)
	}
	return nil
}

// endsInRemark reports whether the fields that have no header are words to the right of the table.
func endsInRemark(fields, header []grid.Field) bool {
	last := len(header) - 1
	extra, edge := fields[last+1:], header[last].End
	if isRemark(extra[0].Text) {
		return true
	}
	crossesEdge := fields[last].Start < edge && extra[len(extra)-1].End > edge
	return crossesEdge && literal.IsFigure(fields[last].Text) && figures(texts(extra)) == 0
}

// isRemark reports whether text after a row's last cell is like "(baseline)" or "<-- best".
func isRemark(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	isSymbol := first > unicode.MaxLatin1 && unicode.IsSymbol(first)
	return strings.ContainsRune("([<#*", first) || strings.HasPrefix(text, "//") || isSymbol && !literal.HasDigit(text)
}

// byPosition returns nil unless each field stands under a header of its own.
func byPosition(fields, header []grid.Field) []string {
	if len(fields) < 2 {
		return nil
	}
	cells := make([]string, len(header))
	at := 0
	for _, f := range fields {
		for at < len(header) && header[at].End <= f.Start {
			at++
		}
		if at == len(header) || header[at].Start >= f.End || at+1 < len(header) && header[at+1].Start < f.End {
			return nil
		}
		cells[at] = literal.Plain(f.Text)
		at++
	}
	return cells
}

func figures(cells []string) int {
	n := 0
	for _, cell := range cells {
		if literal.IsFigure(cell) {
			n++
		}
	}
	return n
}

func nonBlank(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

func trimBlank(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
