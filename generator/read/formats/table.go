package formats

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
)

// A tableLayout says how to know a tool's table, and which field each column is.
type tableLayout struct {
	header   []*pattern
	columns  []renaming
	settings bool // the columns that nothing else takes are dimensions
}

type renaming struct {
	heading glob
	field   string // "" to leave the column out
}

func decodeTable(top *tomldoc.Table) *tableLayout {
	if !top.Has("table") {
		return nil
	}
	t := top.Table("table")
	layout := &tableLayout{header: decodePatterns(t, "header"), settings: t.Flag("settings")}
	if !t.Has("header") {
		t.Fail("header", `add header = '^name,time'`, "a table needs a pattern that matches its header")
	}
	columns := t.Table("columns")
	for _, heading := range columns.KeysAsWritten() {
		layout.columns = append(layout.columns, renaming{newGlob(heading), columns.Text(heading)})
	}
	t.Finish()
	return layout
}

// A header is the first line of one table.
type header struct {
	separator byte // ' ' for columns that are aligned
	columns   []fieldSpec
}

func (l *tableLayout) newHeader(line string) *header {
	h := &header{separator: ' '}
	if i := strings.IndexAny(line, "|,;\t"); i >= 0 {
		h.separator = line[i]
	}
	seen := map[string]int{}
	for _, heading := range h.split(line) {
		seen[heading]++
		if seen[heading] > 1 {
			heading += " " + strconv.Itoa(seen[heading])
		}
		i := slices.IndexFunc(l.columns, func(r renaming) bool { return r.heading.matches(heading) })
		if i >= 0 {
			heading = l.columns[i].heading.fill(l.columns[i].field, heading)
		}
		h.columns = append(h.columns, newSpec(heading, site{}))
	}
	return h
}

func (h *header) split(line string) []string {
	switch h.separator {
	case '|':
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
		for i, cell := range cells {
			cells[i] = strings.Trim(cell, " \t`*")
		}
		return cells
	case ' ':
		if words := strings.Fields(line); len(words) == len(h.columns) {
			return words
		}
		cells := slices.DeleteFunc(strings.Split(line, "  "), func(cell string) bool { return strings.TrimSpace(cell) == "" })
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		return cells
	}
	cells, _ := grid.Split(nil, line, h.separator)
	return cells
}

// readTable reads a line if it is a table's header, its rule or one of its rows.
func (r *textReader) readTable(n int, line string) bool {
	if r.table == nil {
		return false
	}
	if slices.ContainsFunc(r.table.header, func(p *pattern) bool { return p.matches(line) }) {
		r.leaveTable()
		r.match(r.table.header, n, line)
		if h := r.table.newHeader(line); len(h.columns) <= harness.MaxWidth {
			r.header = h
		}
		return true
	}
	if r.header == nil {
		return false
	}
	if strings.Trim(line, "|-:=+ ") == "" {
		return true
	}
	fields := r.cells(n, line)
	if !slices.ContainsFunc(fields, r.isResult) {
		// A log may interrupt a table, but only separators tell the rows from it.
		if r.header.separator == ' ' {
			r.leaveTable()
		}
		return false
	}
	r.endRow()
	r.first = n
	r.add(fields)
	return true
}

func (r *textReader) cells(n int, line string) []field {
	cells := r.header.split(line)
	if len(cells) != len(r.header.columns) {
		return nil
	}
	var captures []capture
	for i, spec := range r.header.columns {
		if spec.name != "" {
			captures = append(captures, capture{spec, cells[i], n, r.table.settings})
		}
	}
	return r.resolve(captures, false)
}

func (r *textReader) isResult(f field) bool {
	return r.role(f) == measure && number.Prefix(f.text) != "" || f.name == failureField && f.text != ""
}

// leaveTable forgets the labels that came from a table's columns.
func (r *textReader) leaveTable() {
	if r.header == nil {
		return
	}
	r.endRow()
	r.labels = slices.DeleteFunc(r.labels, func(f field) bool {
		return slices.ContainsFunc(r.header.columns, func(spec fieldSpec) bool { return spec.name == f.name })
	})
	r.header = nil
}
