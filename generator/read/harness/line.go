package harness

import (
	"iter"
	"slices"
	"strings"

	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// Uncomment removes the marks of a comment or a quotation from the start of a line, since results
// are often kept beside the code that they time. Columns stay in line with each other.
// It leaves "#", which some tools print themselves.
func Uncomment(line string) string { return cutMarks(line, false) }

// Bare returns a Spaced line without its margins, or any marks of a quotation or comment.
func Bare(line string) string {
	for line = literal.PlainSpaces(line); ; {
		rest := cutMarks(line, true)
		if len(rest) == len(line) {
			return strings.TrimSpace(line)
		}
		line = rest
	}
}

func cutMarks(line string, hashes bool) string {
	start := skipSpace(line, 0)
	end := start
	for end < len(line) && (line[end] == '/' || line[end] == '*' || line[end] == '>' || line[end] == '!' || hashes && line[end] == '#') {
		end++
	}
	if end > start && (end == len(line) || line[end] <= ' ' || strings.HasPrefix(line[start:], "//")) {
		return line[end:]
	}
	return line
}

// Lines yields a document's free lines, uncommented.
func Lines(doc *source.Document) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for n, line := range doc.FreeLines() {
			if !yield(n, Uncomment(line)) {
				return
			}
		}
	}
}

// Word returns the first word of s, and the rest without leading space.
func Word(s string) (word, rest string) {
	start := skipSpace(s, 0)
	end := start
	for end < len(s) && s[end] > ' ' {
		end++
	}
	return s[start:end], s[skipSpace(s, end):]
}

// LastWord returns the last word of s, and what precedes it without trailing space.
func LastWord(s string) (before, word string) {
	start := len(s)
	for start > 0 && s[start-1] > ' ' {
		start--
	}
	return strings.TrimSpace(s[:start]), s[start:]
}

func skipSpace(s string, i int) int {
	for i < len(s) && s[i] <= ' ' {
		i++
	}
	return i
}

// StartsWith reports whether s has any of the prefixes.
func StartsWith(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

// StartsWithDigit reports whether s starts with an ASCII digit.
func StartsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }

func isDigit(c byte) bool { return c-'0' <= 9 }
