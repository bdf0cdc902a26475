package table

import (
	"slices"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// maxStencils bounds the cost of a file whose records leave out many different fields.
const maxStencils = 8

// A recordSplitter splits JSON Lines into the cells of a sheet. A program writes the same text
// around the values of every record, so that text is parsed once and from then on only matched.
type recordSplitter struct {
	sheet    *sheet
	stencils []stencil
}

// A stencil is the text around the values of one record, and the column of each value.
type stencil struct {
	around  []string
	columns []int
}

func (r *recordSplitter) split(cells []string, line string) ([]string, bool) {
	cells = slices.Grow(cells, len(r.sheet.names))[:len(r.sheet.names)]
	for i := range r.stencils {
		if s := &r.stencils[i]; s.cut(cells, line) {
			return cells, true
		}
	}
	record, ok := soleObject(line)
	members := membersOf(record)
	if !ok || areCases(members) || isColumnar(members) || holdsRecords(record) {
		return cells, false
	}
	clear(cells)
	var s stencil
	rest := strings.Clone(line)
	for _, f := range flatten(nil, "", members, ownHeader) {
		column := r.sheet.columnOf(f)
		if column < 0 {
			return cells, false
		}
		cells[column] = f.cell
		at := valueIndex(rest, f.text)
		s.around, s.columns, rest = append(s.around, rest[:at]), append(s.columns, column), rest[min(len(rest), at+len(f.text)):]
	}
	s.around = append(s.around, rest)
	// A record with an escape in it does not fit its own stencil, which is then of no use.
	if check := make([]string, len(cells)); len(r.stencils) < maxStencils && s.cut(check, line) && slices.Equal(check, cells) {
		r.stencils = append(r.stencils, s)
	}
	return cells, len(s.columns) > 0
}

// soleObject returns the object that is the whole of a line.
func soleObject(line string) (jsondoc.Value, bool) {
	for v := range jsondoc.Values(source.New("", line, source.Options{})) {
		return v, v.IsObject() && v.Err == nil && v.Text == strings.TrimSpace(line) &&
			!slices.ContainsFunc(membersOf(v), func(m member) bool { return m.value.Err != nil })
	}
	return jsondoc.Value{}, false
}

// valueIndex finds the first value after a key that is written as text.
func valueIndex(s, text string) int {
	for at := range len(s) {
		if strings.HasPrefix(s[at:], text) && strings.HasSuffix(strings.TrimRight(s[:at], " \t"), ":") {
			return at
		}
	}
	return len(s)
}

// cut fills cells from a line, and reports whether the line has the stencil's text around them.
func (s *stencil) cut(cells []string, line string) bool {
	if strings.IndexByte(line, '\\') >= 0 {
		return false
	}
	if len(s.columns) != len(cells) {
		clear(cells)
	}
	for i, column := range s.columns {
		var ok bool
		if line, ok = strings.CutPrefix(line, s.around[i]); !ok {
			return false
		}
		if cells[column], line, ok = grid.CutJSON(line); !ok {
			return false
		}
	}
	return line == s.around[len(s.columns)]
}
