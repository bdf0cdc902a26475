package privacy

import (
	"strings"
	"unicode"
)

// An editor replaces parts of a text, from left to right. It copies nothing until it has to.
type editor struct {
	text string
	done int // how much of text has been dealt with
	out  []byte
}

func (e *editor) replace(start, end int, with string) {
	if start < e.done || start >= end || e.text[start:end] == with {
		return
	}
	e.out = append(append(e.out, e.text[e.done:start]...), with...)
	e.done = end
}

func (e *editor) String() string {
	if e.done == 0 {
		return e.text
	}
	return string(e.out) + e.text[e.done:]
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool { return isLower(b) || isUpper(b) }
func isQuote(b byte) bool  { return b == '"' || b == '\'' || b == '`' }

// isNamePart reports whether b may be in the name of a host, an option or a variable.
func isNamePart(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' || b == '-' || b == '.' }

// runEnd returns the end of the bytes from start on that pass a test.
func runEnd(text string, start int, in func(byte) bool) int {
	for start < len(text) && in(text[start]) {
		start++
	}
	return start
}

// runStart returns the start of the bytes before end that pass a test.
func runStart(text string, end int, in func(byte) bool) int {
	for end > 0 && in(text[end-1]) {
		end--
	}
	return end
}

// endBefore returns where the first of some bytes stands from start on, or else the end of the text.
func endBefore(text string, start int, stops string) int {
	if i := strings.IndexAny(text[start:], stops); i >= 0 {
		return start + i
	}
	return len(text)
}

// valueAt returns the extent of a value: what is within its quotes, or else all before one of stops.
func valueAt(text string, at int, stops string) (start, end int) {
	if strings.HasPrefix(text[at:], `\"`) {
		return at + 2, endBefore(text, at+2, `\"`)
	}
	if at == len(text) || !isQuote(text[at]) {
		return at, endBefore(text, at, stops)
	}
	end = at + 1
	for end < len(text) && text[end] != text[at] {
		if text[end] == '\\' && end+1 < len(text) {
			end++
		}
		end++
	}
	return at + 1, end
}

// isPlain reports whether a value is a quantity or one ordinary word, such as "64KiB" or "uniform".
func isPlain(value string) bool {
	const longestWord = 12
	if isQuantity(value) || len(value) <= 3 {
		return true
	}
	rest := []rune(value)[1:]
	return len(rest) < longestWord && !strings.ContainsFunc(string(rest), func(r rune) bool { return !unicode.IsLower(r) })
}

// isQuantity reports whether a value is a number, a date or a size, with at most a short unit after it.
func isQuantity(value string) bool {
	const longestUnit, mostDigits = 4, 12
	end := runEnd(value, 0, func(b byte) bool { return isDigit(b) || strings.IndexByte(".,-+:x eTZ", b) >= 0 })
	number := value[:end]
	if !strings.ContainsAny(number, "0123456789") || strings.Count(number, ".") > 2 {
		return false
	}
	isUnit := len(value)-end <= longestUnit && !strings.ContainsAny(value[end:], "0123456789")
	return isUnit && runEnd(value, 0, isDigit) <= mostDigits
}
