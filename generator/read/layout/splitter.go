package layout

import (
	"slices"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// A Splitter appends the cells of a line, and reports whether the line fits its sheet.
type Splitter func(cells []string, line string) ([]string, bool)

// HasPlainLines reports whether s is one run of rows that a Splitter can read from their lines alone.
func (s *Sheet) HasPlainLines() bool {
	isNested := slices.ContainsFunc(s.Origins, func(o Origin) bool { return o != OwnHeader })
	return (s.IsDelimited() || s.IsJSON()) && len(s.Parts) == 1 && !s.reshaped && !isNested
}

// IsLaidOutLike reports whether two sheets set their cells apart in the same way.
func (s *Sheet) IsLaidOutLike(other *Sheet) bool { return s.style == other.style }

// NewSplitter returns a Splitter for one goroutine. The sheet must have plain lines.
func (s *Sheet) NewSplitter() Splitter {
	if s.IsJSON() {
		return (&recordSplitter{sheet: s}).split
	}
	width, needed := len(s.Names), len(trimBlank(s.Names))
	return func(cells []string, line string) ([]string, bool) {
		cells, closed := grid.Split(cells, strings.TrimSuffix(line, "\n"), s.style.separator)
		if len(cells) != width && len(cells) >= needed && len(trimBlank(cells)) <= width {
			cells = padded(cells, width)
		}
		return cells, closed && len(cells) == width && line[0] != '#'
	}
}

// maxStencils bounds the cost of a file whose records leave out many different fields.
const maxStencils = 8

// A recordSplitter splits JSON Lines into the cells of a sheet. A program writes the same text
// around the values of every record, so that text is parsed once and from then on only matched.
type recordSplitter struct {
	sheet    *Sheet
	stencils []stencil
}

// A stencil is the text around the values of one record, and the column of each value.
type stencil struct {
	around  []string
	columns []int
}

func (r *recordSplitter) split(cells []string, line string) ([]string, bool) {
	cells = slices.Grow(cells, len(r.sheet.Names))[:len(r.sheet.Names)]
	for i := range r.stencils {
		if s := &r.stencils[i]; s.cut(cells, line) {
			return cells, true
		}
	}
	record, ok := soleObject(line)
	members := membersOf(record)
	if !ok || areCases(members) || rowsOf(members) != nil || holdsRecords(record) {
		return cells, false
	}
	fields := flatten(nil, "", members, OwnHeader)
	if !r.sheet.accepts(fields, dataNames(fields)) || alongAxis(fields) != nil {
		return cells, false
	}
	clear(cells)
	var s stencil
	rest := strings.Clone(line)
	for _, f := range fields {
		column := r.sheet.columnOf(f)
		if column < 0 {
			return cells, false
		}
		cells[column] = f.cell
		at := valueIndex(rest, f.text)
		s.around = append(s.around, rest[:at])
		s.columns = append(s.columns, column)
		rest = rest[min(len(rest), at+len(f.text)):]
	}
	s.around = append(s.around, rest)
	// A record with an escape in it does not fit its own stencil, which is then of no use.
	check := make([]string, len(cells))
	if len(r.stencils) < maxStencils && s.cut(check, line) && slices.Equal(check, cells) {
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
