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

// MentionsAll returns a Detect function that looks for every one of some keys of JSON.
func MentionsAll(keys ...string) func(text string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return !contains(text, key) })
	}
}

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(p string) bool { return contains(text, p) })
}

// contains is strings.Contains, which stops at each match of a phrase's first byte. Results are
// full of quotes and spaces, so this looks for what follows those.
func contains(text, phrase string) bool {
	rest := strings.TrimLeft(phrase, `" `)
	for from := len(phrase) - len(rest); from <= len(text); from++ {
		i := strings.Index(text[from:], rest)
		if i < 0 {
			break
		}
		if from += i; strings.HasSuffix(text[:from+len(rest)], phrase) {
			return true
		}
	}
	return false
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
