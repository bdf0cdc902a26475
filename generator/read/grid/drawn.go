package grid

import (
	"strings"
	"unicode/utf8"
)

// isStroke reports whether r is a pipe or an upright box-drawing stroke.
func isStroke(r rune) bool {
	return r == '|' || r == '│' || r == '┃' || r == '║' || r == '┆' || r == '┊' || r == '╎'
}

// HasPipe reports whether a line holds a pipe or an upright box-drawing stroke, or LaTeX's sign for one.
func HasPipe(line string) bool {
	const boxDrawing = 0xe2 // the first byte of each such character
	isDrawn := strings.IndexByte(line, boxDrawing) >= 0 && strings.ContainsFunc(line, isStroke)
	return isDrawn || strings.IndexByte(line, '|') >= 0 || isTeXRow(line)
}

// IsClosed reports whether a line ends in a pipe or an upright stroke.
func IsClosed(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line))
	return isStroke(last)
}

// Pipes appends the cells of a row of a Markdown, LaTeX or box-drawn table.
// A stroke at either end of the line is a border, and `\|` is a pipe within a cell.
func Pipes(cells []string, line string) []string {
	line = strings.TrimSpace(line)
	if isTeXRow(line) && !strings.Contains(line, "|") {
		return texCells(cells, line)
	}
	escapes := strings.Contains(line, `\|`)
	add := func(cell string) {
		if escapes {
			cell = strings.ReplaceAll(cell, `\|`, "|")
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	start := 0
	for i, r := range line {
		if r < '|' || !isStroke(r) || r == '|' && i > 0 && line[i-1] == '\\' {
			continue
		}
		if i > 0 {
			add(line[start:i])
		}
		start = i + utf8.RuneLen(r)
	}
	if start < len(line) {
		add(line[start:])
	}
	return cells
}

// IsRule reports whether a line only draws: "|---|--:|", "+====+" or "├──┼──┤".
func IsRule(line string) bool {
	dashes := 0
	for _, r := range line {
		switch {
		case r == '-', r == '=', r == '_', r == '~', r == '—', r >= '─' && r <= '╿' && !isStroke(r):
			dashes++
		case r == '\\':
			return isTeXRule(line)
		case r != ' ' && r != '\t' && r != '+' && r != ':' && !isStroke(r):
			return false
		}
	}
	return dashes >= 3 || dashes > 0 && HasPipe(line)
}

// Plain removes the Markdown emphasis or code marks around a cell.
func Plain(cell string) string {
	if cell == "" || cell[0] != '*' && cell[0] != '`' {
		return cell
	}
	for _, mark := range [...]string{"**", "*", "`"} {
		inner, opens := strings.CutPrefix(cell, mark)
		inner, closes := strings.CutSuffix(inner, mark)
		if opens && closes && inner != "" && !strings.Contains(inner, mark) {
			cell = strings.TrimSpace(inner)
		}
	}
	return cell
}

// A Field is a piece of a space-aligned line. Start and End count characters, not bytes.
type Field struct {
	Text       string
	Start, End int
}

// Fields appends the pieces of a line that a tab, or at least gap spaces, set apart.
func Fields(fields []Field, line string, gap int) []Field {
	from, column := 0, 0 // from is the last field's first byte
	joinsUntil := 0      // the column from which a word starts another field
	for i := 0; i < len(line); {
		start, startColumn := i, column
		for i < len(line) && line[i]-'!' < 95 {
			i++
		}
		if column += i - start; i == start {
			r, size := utf8.DecodeRuneInString(line[i:])
			i, column = i+size, column+1
			switch r {
			case '\t':
				column, joinsUntil = (column-1)|7+1, 0
				continue
			case ' ', '\u00a0':
				for i < len(line) && line[i] == ' ' {
					i, column = i+1, column+1
				}
				continue
			}
		}
		if startColumn >= joinsUntil {
			fields, from = append(fields, Field{Start: startColumn}), start
		}
		last := &fields[len(fields)-1]
		last.Text, last.End, joinsUntil = line[from:i], column, column+max(gap, 1)
	}
	return fields
}
