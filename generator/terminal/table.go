package terminal

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"benchbook/generator/compare"
	"benchbook/generator/diag"
	"benchbook/generator/report"
)

const (
	gap = 2
	// A name shorter than this is not worth cutting: it is better that lines wrap.
	shortestName = 24
	// One name longer than this does not widen the column for every other row.
	widestColumn = 120
)

// A field is a column of the text: a column of the table, or the notes beside one.
type field struct {
	column  int
	notes   bool
	heading [2]string // name and unit
	right   bool
	width   int
}

// text returns what a row has in the field.
func (f *field) text(row *report.Row) string {
	switch cell := &row.Cells[f.column]; {
	case !f.notes && cell.IsName:
		return diag.Printable(cell.Text)
	case !f.notes:
		return cell.Text
	case cell.Doubts == 0:
		return cell.Note
	default:
		return strings.TrimSpace(cell.Note + " " + doubtMarks(cell.Doubts))
	}
}

func (f *field) lead() int {
	if f.notes {
		return 1
	}
	return gap
}

// layOut returns the fields that have anything in them, each as wide as it needs.
func layOut(t *report.Table, rows []report.Row) (fields []*field) {
	for i, c := range t.Columns {
		heading := [2]string{diag.Printable(c.Name), diag.Printable(c.Unit)}
		if c.Name == runsHeading {
			heading[0], heading[1], _ = strings.Cut(runsHeading, " ")
		}
		for _, f := range []*field{{column: i, heading: heading, right: c.Numeric}, {column: i, notes: true}} {
			for j := range rows {
				f.width = max(f.width, displayWidth(f.text(&rows[j])))
			}
			if f.width > 0 {
				f.width = min(widestColumn, max(f.width, displayWidth(f.heading[0]), displayWidth(f.heading[1])))
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// fit narrows fields to a screen. It gives up what the other columns imply before it cuts names,
// and never a figure's value, its verdict or its doubts.
func fit(t *report.Table, rows []report.Row, fields []*field, screen int) []*field {
	excess := func() int {
		total := 1 - gap + 1 // the mark, and a space after it
		for _, f := range fields {
			total += f.lead() + f.width
		}
		return total - screen
	}
	for _, spare := range []func(*field) bool{
		func(f *field) bool { return t.Columns[f.column].Name == "95% interval" },
		func(f *field) bool { return t.Columns[f.column].Name == detectableHeading },
		func(f *field) bool {
			return f.notes && t.Columns[f.column].Numeric && !slices.ContainsFunc(rows, func(row report.Row) bool {
				cell := row.Cells[f.column]
				return cell.Doubts != 0 || strings.ContainsFunc(cell.Note, unicode.IsLower) && !strings.HasPrefix(cell.Note, "±")
			})
		},
	} {
		if excess() > 0 {
			fields = slices.DeleteFunc(fields, spare)
		}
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

func (p printer) table(t *report.Table) {
	rows := slices.Concat(t.Rows, t.Footer)
	fields := layOut(t, rows)
	if p.Width > 0 {
		fields = fit(t, rows, fields, p.Width)
	}
	for i := range 2 {
		if slices.ContainsFunc(fields, func(f *field) bool { return f.heading[i] != "" }) {
			p.line(" ", normal, fields, func(f *field) (string, style) { return f.heading[i], faint })
		}
	}
	for i := range rows {
		row := &rows[i]
		mark, emphasis := markOf(row.Change)
		p.line(mark, emphasis, fields, func(f *field) (string, style) {
			switch cell := &row.Cells[f.column]; {
			case f.notes && cell.Doubts != 0:
				return f.text(row), caution
			case f.notes && cell.Verdict == "":
				return f.text(row), faint
			case cell.Verdict.IsChange(), cell.IsName:
				return f.text(row), emphasis
			}
			return f.text(row), normal
		})
	}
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

// shorten cuts the middle out of text, since names tend to differ at their ends.
func shorten(text string, columns int) string {
	runes := []rune(text)
	head, tail := 0, len(runes)
	for room := columns - 1; head < tail; {
		if head <= len(runes)-tail {
			if room -= runeWidth(runes[head]); room < 0 {
				break
			}
			head++
		} else {
			if room -= runeWidth(runes[tail-1]); room < 0 {
				break
			}
			tail--
		}
	}
	return string(runes[:head]) + "…" + string(runes[tail:])
}

func displayWidth(text string) (columns int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			columns++
		} else {
			columns += runeWidth(r)
		}
	}
	return columns
}

func runeWidth(r rune) int {
	const firstCombining = 0x300
	if r < firstCombining || r == '−' {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	return 1
}
