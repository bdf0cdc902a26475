package terminal

import (
	"bytes"
	"slices"
	"strings"

	"benchbook/generator/compare"
	"benchbook/generator/diag"
	"benchbook/generator/parallel"
	"benchbook/generator/report"
)

const (
	gap = 2
	// A name shorter than this is not worth cutting: it is better that lines wrap.
	shortestName = 16
	// One name longer than this does not widen the column for every other row.
	widestColumn = 120
	rowsPerBatch = 500 // enough for another core to pay
)

// A role is what a field holds, which decides its style and whether a narrow screen can do without it.
type role uint8

const (
	label role = iota
	figure
	doubts
	note // that the row needs

	// A narrow screen gives these up, in this order.
	interval
	detectable
	spread
	aside // a note that only restates the change or the row's mark
)

// A field is a column of the text: a column of the table, or what qualifies one.
type field struct {
	role    role
	column  int
	heading [2]string // name and unit
	right   bool
	width   int
	text    func(*report.Row) string
}

// lead returns the space before the field. What qualifies a figure stays close to it.
func (f *field) lead() int {
	if f.heading[0] == "" && f.role != label {
		return 1
	}
	return gap
}

// measure widens the field to fit its text, unless it has none.
func (f *field) measure(rows []report.Row) {
	for i := range rows {
		f.width = max(f.width, displayWidth(f.text(&rows[i])))
	}
	if f.width > 0 {
		f.width = min(widestColumn, max(f.width, displayWidth(f.heading[0]), displayWidth(f.heading[1])))
	}
}

// layOut returns the fields that have anything in them.
func layOut(t *report.Table, rows []report.Row) (fields []*field) {
	// The labels are followed by the two sides, and then the change.
	change := 0
	for i, c := range t.Columns {
		if c.Name == "change" {
			change = i
		}
	}
	for i, c := range t.Columns {
		f := &field{role: figure, column: i, heading: [2]string{diag.Printable(c.Name), diag.Printable(c.Unit)}, right: c.Numeric}
		f.text = func(row *report.Row) string { return diag.Printable(row.Cells[i].Text) }
		notes := &field{role: aside, column: i, text: func(row *report.Row) string { return diag.Printable(row.Cells[i].Note) }}
		switch {
		case i < change-2:
			f.role, notes.role = label, note
		case i < change:
			notes.role = spread
		case i == change && !slices.ContainsFunc(t.Columns[i:], func(c report.Column) bool { return c.Name == "verdict" }):
			notes.role = note
		case c.Name == "95% interval":
			f.role = interval
		case c.Name == detectableHeading:
			f.role = detectable
		case c.Name == runsHeading:
			f.heading[0], f.heading[1], _ = strings.Cut(runsHeading, " ")
		}
		if fields = append(fields, f, notes); i == change {
			// A change has the doubts of both its sides, so once is enough.
			fields = append(fields, &field{role: doubts, column: i, text: func(row *report.Row) string { return doubtMarks(row.Cells[i].Doubts) }})
		}
	}
	parallel.For(len(fields), 1+len(fields)*rowsPerBatch/(len(rows)+1), func(i int) { fields[i].measure(rows) })
	return slices.DeleteFunc(fields, func(f *field) bool { return f.width == 0 })
}

// fit narrows fields to a screen. It gives up detail before it cuts names, and never a value,
// a verdict or a doubt.
func fit(rows []report.Row, fields []*field, screen int) []*field {
	excess := func() int {
		total := 0 // the mark and a space take the place of the first gap
		for _, f := range fields {
			total += f.lead() + f.width
		}
		return total - screen
	}
	for spare := interval; spare <= aside && excess() > 0; spare++ {
		if spare == spread {
			if fields = joinLabels(rows, fields); excess() <= 0 {
				break
			}
		}
		fields = slices.DeleteFunc(fields, func(f *field) bool { return f.role == spare })
	}
	for excess() > 0 {
		widest := slices.MaxFunc(fields, func(a, b *field) int { return a.width - b.width })
		if widest.width <= shortestName {
			break
		}
		widest.width--
	}
	return fields
}

// joinLabels puts a row's labels in one field, which wastes less room on those that it lacks.
func joinLabels(rows []report.Row, fields []*field) []*field {
	labels := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return f.role != label })
	if len(labels) < 2 {
		return fields
	}
	join := func(part func(*field) string) string {
		var parts []string
		for _, f := range labels {
			if text := part(f); text != "" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, "/")
	}
	joined := &field{role: label, heading: [2]string{join(func(f *field) string { return f.heading[0] })}}
	joined.text = func(row *report.Row) string { return join(func(f *field) string { return f.text(row) }) }
	joined.measure(rows)
	return append([]*field{joined}, slices.DeleteFunc(fields, func(f *field) bool { return f.role == label })...)
}

func (p printer) table(t *report.Table) {
	rows := slices.Concat(t.Rows, t.Footer)
	fields := layOut(t, rows)
	if p.Width > 0 {
		fields = fit(rows, fields, p.Width)
	}
	for i := range 2 {
		if slices.ContainsFunc(fields, func(f *field) bool { return f.heading[i] != "" }) {
			p.line(" ", normal, fields, func(f *field) (string, style) { return f.heading[i], faint })
		}
	}
	// A round of batches is laid out on every core, and then written in order.
	batches := make([]bytes.Buffer, 8)
	for round := range slices.Chunk(rows, len(batches)*rowsPerBatch) {
		parts := slices.Collect(slices.Chunk(round, rowsPerBatch))
		parallel.For(len(parts), 1, func(i int) {
			for j := range parts[i] {
				printer{&batches[i], p.Screen}.row(&parts[i][j], fields)
			}
		})
		for i := range parts {
			batches[i].WriteTo(p)
		}
	}
}

func (p printer) row(row *report.Row, fields []*field) {
	mark, emphasis := markOf(row.Change)
	p.line(mark, emphasis, fields, func(f *field) (string, style) {
		switch {
		case f.role == doubts:
			return f.text(row), caution
		case f.role == spread:
			return f.text(row), faint
		case f.role == label, row.Cells[f.column].Verdict.IsChange():
			return f.text(row), emphasis
		}
		return f.text(row), normal
	})
}

// markOf returns what makes a change stand out, with colour or without.
func markOf(c *compare.Change) (string, style) {
	switch {
	case c.Leans != "":
		return "?", caution
	case c.Verdict == compare.Worse:
		return "✗", verdictStyles[c.Verdict]
	case c.Verdict == compare.Better:
		return "✓", verdictStyles[c.Verdict]
	case c.Verdict == compare.Changed:
		return "*", verdictStyles[c.Verdict]
	}
	return " ", normal
}

func (p printer) line(mark string, markStyle style, fields []*field, content func(*field) (string, style)) {
	p.styled(markStyle, mark)
	owed := 1 - gap // spaces wait for something to follow them
	for _, f := range fields {
		text, s := content(f)
		used := displayWidth(text)
		if used > f.width && p.Width > 0 {
			text = shorten(text, f.width)
			used = displayWidth(text)
		}
		padding := max(0, f.width-used)
		if owed += f.lead(); f.right {
			owed, padding = owed+padding, 0
		}
		if text != "" {
			p.WriteString(strings.Repeat(" ", owed))
			p.styled(s, text)
			owed = 0
		}
		owed += padding
	}
	p.WriteByte('\n')
}
