// Package grid splits lines into cells: delimited and quoted, between pipes or box-drawing
// strokes, or aligned with spaces. It gives no cell a meaning.
//
// Each function appends to the slice that it is given, so a caller can reuse one buffer.
// Cells come without surrounding space, and share memory with the line.
package grid

import "strings"

// Split appends the cells of a line of CSV or TSV. A cell in double quotes may hold the
// separator, line ends and doubled quotes. Split reports false if a quote is left open.
func Split(cells []string, line string, separator byte) (_ []string, closed bool) {
	for {
		end := strings.IndexByte(line, separator)
		cell := line
		if end >= 0 {
			cell = line[:end]
		}
		if !isTrimmed(cell) {
			cell = strings.TrimSpace(cell)
		}
		if cell != "" && cell[0] == '"' {
			var ok bool
			if cell, end, ok = unquote(line, separator); !ok {
				return append(cells, cell), false
			}
		}
		cells = append(cells, cell)
		if end < 0 {
			return cells, true
		}
		line = line[end+1:]
	}
}

// isTrimmed spares most cells a call, since unlike strings.TrimSpace it is small enough to inline.
func isTrimmed(s string) bool { return s != "" && s[0]-'!' < 95 && s[len(s)-1]-'!' < 95 }

// unquote reads the quoted cell that line starts with, and finds the separator after it.
func unquote(line string, separator byte) (cell string, end int, closed bool) {
	start := strings.IndexByte(line, '"') + 1
	at, doubled := start, false
	for {
		i := strings.IndexByte(line[at:], '"')
		if i < 0 {
			return line[start:], -1, false
		}
		if at += i + 1; at == len(line) || line[at] != '"' {
			break
		}
		at, doubled = at+1, true
	}
	rest := line[at:]
	if end = strings.IndexByte(rest, separator); end >= 0 {
		rest, end = rest[:end], at+end
	}
	if rest != "" && strings.TrimSpace(rest) != "" {
		// The quotes only open the text, as in `"fast" mode`.
		return strings.TrimSpace(line[:at+len(rest)]), end, true
	}
	if cell = line[start : at-1]; doubled {
		cell = strings.ReplaceAll(cell, `""`, `"`)
	}
	return strings.TrimSpace(cell), end, true
}

// endsBare marks the bytes that cannot be part of a JSON number, true, false or null.
var endsBare = [256]bool{',': true, '}': true, ']': true, ' ': true, '\t': true, '\r': true, '\n': true, '{': true, '"': true}

// CutJSON cuts from s the JSON value that it starts with, if that is simple enough to be a cell as
// it stands: a number, a word, a list of those, or a string. s must hold no escapes. Null is a blank cell.
func CutJSON(s string) (cell, rest string, ok bool) {
	if s == "" {
		return "", "", false
	}
	end := 0
	switch s[0] {
	case '"':
		if end = 1 + strings.IndexByte(s[1:], '"'); end == 0 {
			return "", "", false
		}
		if cell = s[1:end]; !isTrimmed(cell) {
			cell = strings.TrimSpace(cell)
		}
		return cell, s[end+1:], true
	case '[':
		end = strings.IndexByte(s, ']') + 1
		return s[:end], s[end:], end > 0 && !strings.ContainsAny(s[1:end], `[{"`)
	}
	for end < len(s) && !endsBare[s[end]] {
		end++
	}
	if s[:end] == "null" {
		return "", s[end:], true
	}
	return s[:end], s[end:], end > 0
}
