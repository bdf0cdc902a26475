package scene

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// FontSize is that of all text, in pixels.
const FontSize = 12

const ellipsis = "…"

// advances are the widths of printable ASCII in hundredths of an em. The reader's font
// is unknown, so they follow DejaVu Sans, the widest of the usual system fonts.
var advances = [...]uint8{
	32, 41, 46, 84, 64, 95, 78, 28, 39, 39, 50, 84, 32, 37, 32, 34,
	64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 54,
	100, 69, 69, 70, 77, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79,
	61, 79, 70, 64, 62, 74, 69, 99, 69, 62, 69, 39, 34, 39, 84, 50,
	50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 62,
	64, 64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84,
}

// BoldWidth is how much wider bold text runs.
const BoldWidth = 1.16

func advance(r rune) int {
	switch {
	case r >= ' ' && r <= '~':
		return int(advances[r-' '])
	case r == 'µ':
		return 64
	case r < 0x2000, r == '−':
		return 84
	case r < 0x1f000:
		return 103
	}
	return 130 // emoji
}

// Width returns an upper estimate of the width of s, in pixels.
func Width(s string) float64 {
	sum := 0
	for _, r := range s {
		sum += advance(r)
	}
	return float64(sum*FontSize) / 100
}

// Widest returns the width of the widest of texts.
func Widest(texts []string) (width float64) {
	for _, s := range texts {
		width = max(width, Width(s))
	}
	return width
}

// head returns as much of the start of s as fits in width.
func head(s string, width float64) string {
	room := int(width * 100 / FontSize)
	for i, r := range s {
		if room -= advance(r); room < 0 {
			return s[:i]
		}
	}
	return s
}

// tail returns as much of the end of s as fits in width.
func tail(s string, width float64) string {
	room := int(width * 100 / FontSize)
	for i := len(s); i > 0; {
		r, size := utf8.DecodeLastRuneInString(s[:i])
		if room -= advance(r); room < 0 {
			return s[i:]
		}
		i -= size
	}
	return s
}

// Fit shortens s to a width: first by emptying its brackets, innermost first, as suits
// C++ and Rust names, and then by cutting out its middle. It returns "" if next to nothing fits.
func Fit(s string, width float64) string {
	if Width(s) <= width {
		return s
	}
	if width < 2*FontSize {
		return ""
	}
	if strings.Contains(s, "::") {
		for depth := 2; depth > 0; depth-- {
			if s = emptyBrackets(s, depth); Width(s) <= width {
				return s
			}
		}
	}
	width -= Width(ellipsis)
	if width < 4*FontSize {
		return head(s, width) + ellipsis // two stubs would say less than one
	}
	start := head(s, width*0.45)
	return start + ellipsis + strings.TrimPrefix(tail(s, width-Width(start)), ellipsis)
}

// emptyBrackets replaces what lies in brackets nested to a depth. It leaves s alone
// if they do not pair up, as in "operator<<".
func emptyBrackets(s string, depth int) string {
	var b strings.Builder
	level, from := 0, 0
	for i := range len(s) {
		switch s[i] {
		case '<', '(':
			if level++; level == depth {
				b.WriteString(s[from : i+1])
				from = i + 1
			}
		case '>', ')':
			if level == depth && i-from > len(ellipsis) {
				b.WriteString(ellipsis)
				from = i
			}
			level--
		}
	}
	if level != 0 {
		return s
	}
	return b.String() + s[from:]
}

// FitAll fits each of names. Those that would then look alike show where they differ.
func FitAll(names []string, width float64) []string {
	if Widest(names) <= width {
		return names
	}
	fitted := make([]string, len(names))
	for i, name := range names {
		fitted[i] = Fit(name, width)
	}
	distinct := slices.Clone(fitted)
	for i, name := range names {
		shared := -1
		for j, other := range names {
			if fitted[i] == fitted[j] && name != other && fitted[i] != name && fitted[i] != "" {
				shared = max(shared, sharedPrefix(name, other))
			}
		}
		if shared >= 0 {
			distinct[i] = fitAround(name, shared, width)
		}
	}
	return distinct
}

func sharedPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// fitAround shortens s to its start and the word at an offset.
func fitAround(s string, offset int, width float64) string {
	width -= 2 * Width(ellipsis)
	word := strings.TrimRightFunc(s[:offset], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	from := offset - len(tail(s[len(word):offset], width*0.3))
	start := head(s[:from], width*0.35)
	rest := head(s[from:], width-Width(start))
	if len(start) < from {
		start += ellipsis
	}
	if from+len(rest) < len(s) {
		rest += ellipsis
	}
	return start + rest
}

// Wrap breaks s at spaces into lines of a width.
func Wrap(s string, width float64) (lines []string) {
	for s != "" {
		line := head(s, max(width, 2*FontSize))
		if space := strings.LastIndexByte(line, ' '); len(line) < len(s) && space > 0 {
			line = line[:space]
		}
		lines = append(lines, line)
		s = strings.TrimLeft(s[len(line):], " ")
	}
	return lines
}

// Clip bounds the size of a name that is shown whole, in a tooltip.
func Clip(s string) string {
	if start := head(s, 3000); len(start) < len(s) {
		return start + ellipsis
	}
	return s
}
