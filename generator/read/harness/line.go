package harness

import (
	"iter"
	"strings"

	"benchbook/generator/read/source"
)

// Uncomment removes the marks of a comment or a quotation from the start of a line, since results
// are often kept beside the code that they time. Columns stay in line with each other.
func Uncomment(line string) string {
	start := 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	for end < len(line) && (line[end] == '/' || line[end] == '*' || line[end] == '>') {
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
