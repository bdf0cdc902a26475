package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Advice says how to have a document read that no reader understands, with a pattern that fits it if
// one can be found.
func Advice(doc *source.Document) string {
	const describe = "describe the format, as docs/descriptions.md shows"
	pattern := suggestPattern(doc)
	if pattern == "" {
		return "give a regular expression with named groups as pattern in the config, or as --pattern; or " + describe
	}
	return "try --pattern '" + pattern + "' (pattern in a config), or " + describe
}

// suggestPattern returns a short pattern for the commonest kind of line that has a figure, or "".
func suggestPattern(doc *source.Document) string {
	const mostLines = 2000
	lines := map[string][][]string{} // by the pattern of their figure
	best, bestScore := "", 0
	for n := 1; n <= min(doc.Len(), mostLines); n++ {
		words := wordsOf(doc.Line(n))
		at, weight := timedWord(words), 3
		if at < 0 {
			at, weight = lastNumber(words), 1
		}
		if at < 0 {
			continue
		}
		figure := figurePattern(words, at)
		lines[figure] = append(lines[figure], words[:at])
		if score := weight * len(lines[figure]); score > bestScore {
			best, bestScore = figure, score
		}
	}
	if best == "" {
		return ""
	}
	return namePattern(lines[best]) + best
}

// wordsOf returns the words of a line that is short enough to be a result, and is no sentence.
func wordsOf(line string) []string {
	const longest, mostWords = 500, 16
	if len(line) > longest || strings.HasSuffix(line, ".") {
		return nil
	}
	if words := strings.Fields(line); len(words) <= mostWords {
		return words
	}
	return nil
}

// cutFigure splits a word such as "t=1.5ms," around its number. The unit may be the next word.
func cutFigure(words []string, at int) (before, unitName string, ok bool) {
	word := words[at]
	start := strings.LastIndexAny(word, "=:([") + 1
	_, unitName, ok = number.Cut(word[start:], '.')
	if unitName == "" && at+1 < len(words) {
		unitName = words[at+1]
	}
	unitName = strings.TrimRight(unitName, ",;)]>")
	if !unit.Parse(unitName).Known() {
		unitName = ""
	}
	return word[:start], unitName, ok && !literal.HasDate(word)
}

// timedWord returns the first word that is a time or a rate, or -1.
func timedWord(words []string) int {
	for at := range words {
		if _, name, ok := cutFigure(words, at); ok && (unit.Parse(name).IsTime() || unit.Parse(name).IsRate()) {
			return at
		}
	}
	return -1
}

func lastNumber(words []string) int {
	for at := range slices.Backward(words) {
		if _, _, ok := cutFigure(words, at); ok {
			return at
		}
	}
	return -1
}

// figurePattern matches a figure by the word before it and the kind of its unit.
func figurePattern(words []string, at int) string {
	before, unitName, _ := cutFigure(words, at)
	isPlain := func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune("_:=([", r) }
	lead := ""
	switch {
	case before != "" && strings.TrimFunc(before, isPlain) == "":
		lead = regexp.QuoteMeta(before)
	case at > 1 && strings.TrimFunc(words[at-1], isPlain) == "":
		lead = regexp.QuoteMeta(words[at-1]) + `\s+`
	default:
		lead = `\b`
	}
	switch u := unit.Parse(unitName); {
	case u.Base == unit.Seconds && len(unitName) <= len("µs"):
		return lead + `(?P<time>[\d.,]+ ?[nµum]?s)\b`
	case u.Known() && !strings.Contains(unitName, "'"):
		return lead + `(?P<value>[\d.,]+ ?` + regexp.QuoteMeta(unitName) + ")"
	}
	return lead + `(?P<value>\d[\d.,]*)\D*$`
}

// namePattern takes the first word that differs between some lines as their name, if any does.
func namePattern(lines [][]string) string {
	for at, word := range lines[0] {
		differs := func(words []string) bool { return at < len(words) && words[at] != word }
		if slices.ContainsFunc(lines, differs) && !literal.HasDate(word) {
			return `^\s*` + strings.Repeat(`\S+\s+`, at) + `(?P<name>\S+)\s.*?`
		}
	}
	return ""
}
