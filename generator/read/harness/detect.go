package harness

import (
	"slices"
	"strings"
)

// Mentions returns a Detect function that looks for any of a tool's phrases.
func Mentions(phrases ...string) func(text string) bool {
	return func(text string) bool {
		if head := Head(text); strings.Contains(head, "\u00a0") && containsAny(Spaced(head), phrases) {
			return true
		}
		return containsAny(text, phrases)
	}
}

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, p) })
}

// Head returns the whole lines at the start of a text, where an exported file shows its format.
func Head(text string) string {
	const size = 16 << 10
	if len(text) > size {
		if end := strings.IndexByte(text[size:], '\n'); end >= 0 {
			return text[:size+end+1]
		}
	}
	return text
}
