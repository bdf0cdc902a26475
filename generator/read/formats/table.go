package formats

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/internal/slice"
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
	tabs      int  // before its first heading
	separator byte // ' ' for columns that are aligned
	columns   []column
}

// A column is a field in each row. With a label, it makes a row of its own from each line.
type column struct {
	fieldSpec
	label field
}

func (l *tableLayout) newHeader(line string) *header {
	h := &header{separator: ' '}
	if i := strings.IndexAny(line, "|,;\t"); i >= 0 {
		h.separator = line[i]
	}
	seen := map[string]int{}
	for _, heading := range h.headings(line) {
		seen[heading]++
		if seen[heading] > 1 {
			heading += " " + strconv.Itoa(seen[heading])
		}
		i := slices.IndexFunc(l.columns, func(r renaming) bool { return r.heading.matches(heading) })
		if i >= 0 {
			heading = l.columns[i].heading.fill(l.columns[i].field, heading)
		}
		var c column
		if name, assignment, ok := strings.Cut(heading, ", "); ok && i >= 0 {
			heading = name
			c.label.name, c.label.text, _ = strings.Cut(assignment, "=")
		}
		c.fieldSpec = newSpec(heading, site{})
		h.columns = append(h.columns, c)
	}
	return h
}

// headings splits a header. Where a web page has squeezed its gaps, only "16 bytes" keeps its space.
func (h *header) headings(line string) (headings []string) {
	if h.separator != ' ' || strings.Contains(line, "  ") {
		return h.split(line)
	}
	for word := range strings.FieldsSeq(line) {
		last := len(headings) - 1
		if last >= 0 && number.Prefix(headings[last]) == headings[last] && !harness.StartsWithDigit(word) {
			headings[last] += " " + word
		} else {
			headings = append(headings, word)
		}
	}
	return headings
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
		// Wide figures leave one space between them, so a row of figures is split from its end.
		words := strings.Fields(line)
		name := len(words) - len(h.columns) + 1
		if name == 1 || name > 1 && len(h.columns) > 1 && areFigures(words[name:]) {
			return append([]string{strings.Join(words[:name], " ")}, words[name:]...)
		}
		cells := slice.Map(strings.Split(line, "  "), strings.TrimSpace)
		return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
	}
	if strings.Count(line, `"`)%2 == 1 {
		return nil // a part of a row whose cell spans lines
	}
	cells, _ := grid.Split(nil, line, h.separator)
	return cells
}

func areFigures(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !harness.StartsWithDigit(word) })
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
			r.header, h.tabs = h, r.tabs
		}
		return true
	}
	if r.header == nil {
		return false
	}
	if strings.Trim(line, "|-:=+ ") == "" {
		return true
	}
	rows := slice.Filter(r.cells(n, line), func(fields []field) bool { return slices.ContainsFunc(fields, r.isResult) })
	if len(rows) == 0 {
		// A log may interrupt a table, but only separators tell the rows from it.
		if r.header.separator == ' ' {
			r.leaveTable()
		}
		return false
	}
	for _, fields := range rows {
		r.endRow()
		r.first = n
		r.add(fields)
	}
	return true
}

// cells returns the fields of each row that a line holds.
func (r *textReader) cells(n int, line string) (rows [][]field) {
	cells := r.header.split(line)
	if blanks := r.tabs - r.header.tabs; r.header.separator == '\t' && blanks > 0 {
		cells = append(make([]string, blanks), cells...)
	}
	if len(cells) != len(r.header.columns) {
		return nil
	}
	var labels []field
	captures := map[field][]capture{}
	for i, c := range r.header.columns {
		if c.label.name != "" && captures[c.label] == nil {
			labels = append(labels, c.label)
		}
		if c.name != "" {
			captures[c.label] = append(captures[c.label], capture{c.fieldSpec, cells[i], n, r.table.settings})
		}
	}
	shared := r.resolve(captures[field{}], false)
	if labels == nil {
		return [][]field{shared}
	}
	for _, label := range labels {
		own := r.resolve(captures[label], false)
		label.line = n
		rows = append(rows, slices.Concat(shared, []field{label}, own))
	}
	return rows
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
		gives := func(c column) bool { return c.name == f.name || c.label.name == f.name }
		return slices.ContainsFunc(r.header.columns, gives)
	})
	r.header = nil
}
