package harness

import (
	"slices"
	"strings"

	"benchbook/generator/read/literal"
)

// Mentions returns a Detect function that looks for any of a tool's phrases.
func Mentions(phrases ...string) func(text string) bool {
	return func(text string) bool {
		if head := Head(text); strings.Contains(head, "\u00a0") && containsAny(literal.PlainSpaces(head), phrases) {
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

// contains is strings.Contains, which stops at each match of a phrase's first byte. Results repeat
// themselves, so this looks for the byte that is rarest in a sample of the text.
func contains(text, phrase string) bool {
	if len(text) < 4<<10 {
		return strings.Contains(text, phrase)
	}
	var counts [256]uint16
	for _, c := range []byte(text[len(text)/2:][:min(len(text)/64, 2048)]) {
		counts[c]++
	}
	rare := 0
	for i := range len(phrase) {
		if counts[phrase[i]] < counts[phrase[rare]] {
			rare = i
		}
	}
	for from := 0; from+len(phrase) <= len(text); from++ {
		i := strings.Index(text[from+rare:], phrase[rare:])
		if i < 0 {
			break
		}
		if from += i; strings.HasPrefix(text[from:], phrase) {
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
