// Package markdown writes a report's sentences and tables as GitHub's Markdown, in which the
// user's text makes no markup, link or mention.
package markdown

import (
	"fmt"
	"strings"
	"unicode"

	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/report"
)

// joiner is invisible. GitHub finds mentions, references and emoji after it has undone
// backslashes, so only a character in between stops them.
const joiner = "&#8288;"

// Escape returns text as it may stand in a paragraph, a heading or a table's cell.
func Escape(text string) string {
	var b strings.Builder
	runes := []rune(diag.Printable(text))
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		if strings.ContainsRune("\\`*[]<>|~&$#", r) || r == '_' && !(isWord(i-1) && isWord(i+1)) || opensBlock(runes, i) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		continues := i+1 < len(runes) && runes[i+1] != ' '
		if continues && (strings.ContainsRune("@#:", r) || r == '.' && i >= 3 && strings.EqualFold(string(runes[i-3:i]), "www")) {
			b.WriteString(joiner)
		}
	}
	return b.String()
}

// opensBlock reports whether a character would make a list or a rule of text that starts a line.
func opensBlock(text []rune, i int) bool {
	const longestNumber = 9
	switch endsWord := i+1 == len(text) || text[i+1] == ' '; text[i] {
	case '-', '+', '=':
		return i == 0 && (endsWord || text[1] == text[0])
	case '.', ')':
		return endsWord && i > 0 && i <= longestNumber && strings.Trim(string(text[:i]), "0123456789") == ""
	}
	return false
}

// Details returns the start of a folded part, which "</details>" ends.
func Details(summary string) string {
	// A summary is HTML, where backslashes do nothing.
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@"+joiner, "#", "#"+joiner)
	return "<details><summary>" + escaper.Replace(diag.Printable(summary)) + "</summary>\n\n"
}

// Code returns text as a code span. In a table, Cell must be used instead.
func Code(text string) string {
	if text = diag.Printable(text); strings.TrimSpace(text) == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Figure returns a figure, with the user's names as code and the numbers of its doubts after it.
func Figure(f report.Figure) string {
	if f.IsName {
		return Code(f.Text)
	}
	return Escape(f.Text) + Escape(doubtMarks(f))
}

func doubtMarks(f report.Figure) (marks string) {
	for _, number := range f.Doubts.Numbers() {
		marks += fmt.Sprintf(" [%d]", number)
	}
	return marks
}

// Text returns a sentence or two.
func Text(text report.Text) string {
	var b strings.Builder
	for _, f := range text {
		b.WriteString(Figure(f))
	}
	return b.String()
}

// Cell returns what stands between two pipes of a table.
func Cell(c report.Cell) string {
	text := Figure(c.Figure)
	if c.IsName {
		text = strings.ReplaceAll(text, "|", `\|`)
	}
	if c.Verdict.IsChange() && text != "" {
		text = "**" + text + "**"
	}
	switch {
	case c.Note == "":
		return text
	case strings.HasPrefix(c.Note, "±"):
		return text + " " + Escape(c.Note)
	}
	return text + " (" + Escape(c.Note) + ")"
}

// Header returns the two lines that start a table.
func Header(columns []report.Column) string {
	headings, rule := "|", "|"
	for _, c := range columns {
		headings += " " + Escape(c.Heading()) + " |"
		if c.Numeric {
			rule += "--:|"
		} else {
			rule += ":--|"
		}
	}
	return headings + "\n" + rule + "\n"
}

// Row returns one line of a table.
func Row(cells []report.Cell) string { return string(appendRow(nil, cells)) }

func appendRow(b []byte, cells []report.Cell) []byte {
	for _, c := range cells {
		b = append(append(append(b, "| "...), Cell(c)...), ' ')
	}
	return append(b, "|\n"...)
}

// Table returns a whole table, with no rows folded away.
func Table(t *report.Table) string {
	var text strings.Builder
	text.WriteString(Header(t.Columns))
	parallel.Write(&text, t.AllRows(), report.RowsPerBatch, func(b []byte, rows []report.Row) []byte {
		for _, cells := range report.Cells(rows) {
			b = appendRow(b, cells)
		}
		return b
	})
	return text.String()
}
