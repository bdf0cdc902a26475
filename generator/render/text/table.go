package text

import (
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/report"
)

const (
	gap = 2
	// A name shorter than this is not worth cutting: it is better that lines wrap.
	shortestName = 16
	// One name longer than this does not widen the column for every other row.
	widestColumn = 120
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
	heading [2]string // name and unit
	right   bool
	width   int
	texts   []int // its place in a line; several are joined by slashes
}

// lead returns the space before the field. What qualifies a figure stays close to it.
func (f *field) lead() int {
	if f.heading[0] == "" && f.role != label {
		return 1
	}
	return gap
}

func (f *field) text(l line) string {
	joined := l[f.texts[0]].string
	for _, at := range f.texts[1:] {
		joined = slashed(joined, l[at].string)
	}
	return joined
}

func slashed(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "/" + b
}

// fitHeading widens the field to fit its heading, unless it has no text.
func (f *field) fitHeading() {
	if f.width > 0 {
		f.width = min(widestColumn, max(f.width, displayWidth(f.heading[0]), displayWidth(f.heading[1])))
	}
}

// indexOf returns the first column with a role, or -1.
func indexOf(role report.Role, columns []report.Column) int {
	return slices.IndexFunc(columns, func(c report.Column) bool { return c.Role == role })
}

// layOut returns the fields that have anything in them.
func layOut(s *sheet) (fields []*field) {
	for i, c := range s.columns {
		heading := [2]string{diag.Printable(c.Name), diag.Printable(c.Unit)}
		f := &field{role: figure, texts: []int{textOf(i)}, heading: heading, right: c.Numeric}
		notes := &field{role: aside, texts: []int{noteOf(i)}}
		switch c.Role {
		case report.Label:
			f.role, notes.role = label, note
		case report.Amount:
			notes.role = spread
		case report.Change:
			if indexOf(report.Verdict, s.columns) < 0 {
				notes.role = note // which then holds the verdict
			}
		case report.Interval:
			f.role = interval
		case report.Detectable:
			f.role = detectable
		case report.RunsNeeded:
			// The heading is far wider than its numbers, so it takes two lines.
			f.heading[0], f.heading[1], _ = strings.Cut(heading[0], " ")
		}
		fields = append(fields, f, notes)
		if c.Role == report.Change || i == len(s.columns)-1 && indexOf(report.Change, s.columns) < 0 {
			fields = append(fields, &field{role: doubts, texts: []int{s.doubts()}})
		}
	}
	for _, f := range fields {
		f.width = s.widths[f.texts[0]]
		f.fitHeading()
	}
	return slices.DeleteFunc(fields, func(f *field) bool { return f.width == 0 })
}

// fit narrows fields to a screen. It gives up detail before it cuts names, and never a value,
// a verdict or a doubt.
func fit(s *sheet, fields []*field, screen int) []*field {
	excess := func() int {
		total := 0 // the mark and a space take the place of the first gap
		for _, f := range fields {
			total += f.lead() + f.width
		}
		return total - screen
	}
	for spare := interval; spare <= aside && excess() > 0; spare++ {
		if spare == spread {
			if fields = joinLabels(s, fields); excess() <= 0 {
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
func joinLabels(s *sheet, fields []*field) []*field {
	labels := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return f.role != label })
	if len(labels) < 2 {
		return fields
	}
	joined := &field{role: label}
	for _, f := range labels {
		joined.heading[0], joined.texts = slashed(joined.heading[0], f.heading[0]), append(joined.texts, f.texts...)
	}
	s.each(s.batches, func(l line) { joined.width = max(joined.width, displayWidth(joined.text(l))) })
	joined.fitHeading()
	return append([]*field{joined}, slices.DeleteFunc(fields, func(f *field) bool { return f.role == label })...)
}

func (p printer) table(s *sheet) {
	fields := layOut(s)
	if p.Width > 0 {
		fields = fit(s, fields, p.Width)
	}
	for i := range 2 {
		if slices.ContainsFunc(fields, func(f *field) bool { return f.heading[i] != "" }) {
			p.Write(p.appendLine(nil, " ", fields, func(f *field) (string, style) { return f.heading[i], faint }))
		}
	}
	parallel.Write(p, s.batches, 1, func(b []byte, batches []string) []byte {
		b = slices.Grow(b, 2*len(batches[0]))
		s.each(batches, func(l line) { b = p.appendRow(b, l, fields) })
		return b
	})
}

func (s Screen) appendRow(b []byte, l line, fields []*field) []byte {
	mark := l[len(l)-1].string
	emphasis := styleOf(mark)
	return s.appendLine(b, mark, fields, func(f *field) (string, style) {
		switch {
		case f.role == doubts:
			return f.text(l), caution
		case f.role == spread:
			return f.text(l), faint
		case f.role == label, l[f.texts[0]].emphasised:
			return f.text(l), emphasis
		}
		return f.text(l), normal
	})
}

// markOf returns what makes a change stand out, with colour or without.
func markOf(c *compare.Change) string {
	switch {
	case c == nil:
	case c.Verdict == compare.Failed:
		return "!"
	case c.Leans != "":
		return "?"
	case c.Verdict == compare.Worse:
		return "✗"
	case c.Verdict == compare.Better:
		return "✓"
	case c.Verdict == compare.Changed:
		return "*"
	}
	return " "
}

// styleOf returns the style of a mark's row. Red against cyan suits readers who cannot tell it from green.
func styleOf(mark string) style {
	switch mark {
	case "?":
		return caution
	case "✗", "!":
		return "\x1b[1;31m"
	case "✓":
		return "\x1b[1;36m"
	case "*":
		return bold
	}
	return normal
}

func (s Screen) appendLine(b []byte, mark string, fields []*field, content func(*field) (string, style)) []byte {
	b = s.appendStyled(b, styleOf(mark), mark)
	owed := 1 - gap // spaces wait for something to follow them
	for _, f := range fields {
		text, style := content(f)
		used := displayWidth(text)
		if used > f.width && s.Width > 0 {
			text = shorten(text, f.width)
			used = displayWidth(text)
		}
		padding := max(0, f.width-used)
		if owed += f.lead(); f.right {
			owed, padding = owed+padding, 0
		}
		if text != "" {
			b, owed = s.appendStyled(append(b, strings.Repeat(" ", owed)...), style, text), 0
		}
		owed += padding
	}
	return append(b, '\n')
}
