// Package vocabulary says what a name means: the role of a column, which direction is better, a
// percentile, a machine, a baseline, something private. It holds every word list, once. It sees
// names only; evidence from a column's values is left to its callers.
package vocabulary

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A List is a set of lower-case words, with a space before and after each. Lists are constants,
// so they cost nothing at start, and + joins them.
type List string

// Has reports whether a lower-case word is in l.
func (l List) Has(word string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	if len(l) >= longList {
		return l.set()[word]
	}
	// Searching for the word alone is quicker, since spaces are the commonest byte of a list.
	for at := 1; at < len(l); at++ {
		i := strings.Index(string(l[at:]), word)
		if i < 0 {
			return false
		}
		at += i
		if l[at-1] == ' ' && l[at+len(word)] == ' ' {
			return true
		}
	}
	return false
}

// longList is the length from which a set pays. It saves a sixth of the time on key=value lines.
const longList = 256

var sets sync.Map // List to map[string]bool

func (l List) set() map[string]bool {
	if set, ok := sets.Load(l); ok {
		return set.(map[string]bool)
	}
	words := l.Words()
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	sets.Store(l, set)
	return set
}

// hasNoun is like Has, and also takes the plural of a word in l.
func (l List) hasNoun(word string) bool {
	stem, isPlural := strings.CutSuffix(word, "s")
	if l.Has(word) || isPlural && l.Has(stem) {
		return true
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return l.Has(stem + "y")
	}
	stem, isPlural = strings.CutSuffix(word, "es")
	return isPlural && len(stem) > 2 && strings.ContainsAny(stem[len(stem)-1:], "hsx") && l.Has(stem)
}

// In reports whether any word of a name is in l.
func (l List) In(name string) bool { return Split(name).Any(l) }

// Names reports whether a whole name, however it is punctuated, is in l.
func (l List) Names(name string) bool { return Split(name).Are(l) }

// within reports whether a word of l is any part of a lower-case text.
func (l List) within(text string) bool {
	for word := range strings.FieldsSeq(string(l)) {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// Words returns the words of l in order.
func (l List) Words() []string { return strings.Fields(string(l)) }

// Words are the parts of a name, in lower case.
type Words []string

// Split cuts a name at punctuation and within camel case: "pageLoad_ms" and "HTTPErrorCount" have three words.
func Split(name string) Words {
	var words Words
	start, previous := -1, ' '
	for i, r := range name {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || startsWord(previous, r, name[i+1:])) {
			words = append(words, strings.ToLower(name[start:i]))
			start = -1
		}
		if inWord && start < 0 {
			start = i
		}
		previous = r
	}
	if start >= 0 {
		words = append(words, strings.ToLower(name[start:]))
	}
	return words
}

// startsWord reports whether r is the capital that starts a word of camel case.
func startsWord(previous, r rune, rest string) bool {
	if !unicode.IsUpper(r) {
		return false
	}
	// Three small letters are needed after a run of capitals, so that "CPUs" and "GFLOPs" stay whole.
	return unicode.IsLower(previous) || len(rest) > 2 && isSmall(rest[0]) && isSmall(rest[1]) && isSmall(rest[2])
}

func isSmall(b byte) bool { return 'a' <= b && b <= 'z' }

// Any reports whether any word is in a list.
func (w Words) Any(list List) bool { return slices.ContainsFunc(w, list.Has) }

// StartIn reports whether the first word is in a list.
func (w Words) StartIn(list List) bool { return len(w) > 0 && list.Has(w[0]) }

// EndIn reports whether the last word is in a list.
func (w Words) EndIn(list List) bool { return len(w) > 0 && list.Has(w[len(w)-1]) }

// Are reports whether the words, run together, are one word of a list.
func (w Words) Are(list List) bool { return list.Has(strings.Join(w, "")) }

// Without returns the words that are not in a list.
func (w Words) Without(list List) Words { return slices.DeleteFunc(slices.Clone(w), list.Has) }

// WithoutDigits returns what names such as "test 9" and "test 10" have in common.
func WithoutDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}
