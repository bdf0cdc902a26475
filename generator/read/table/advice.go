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

// A sighting is a line with a figure in it.
type sighting struct {
	words []string
	at    int // the word that holds the figure
}

// suggestPattern returns a short pattern for the commonest kind of line that has a figure. It returns ""
// unless that pattern does read most such lines.
func suggestPattern(doc *source.Document) string {
	const mostLines = 2000
	head := doc.Text[:doc.Offset(min(doc.Len(), mostLines)+1)]
	lines := map[string][]sighting{} // by the pattern of their figure
	best, bestScore := "", 0
	for line := range strings.Lines(head) {
		words := wordsOf(strings.TrimSuffix(line, "\n"))
		at, weight := timedWord(words), 3
		if at < 0 {
			at, weight = lastNumber(words), 1
		}
		if at < 0 {
			continue
		}
		figure := leadPattern(words, at) + figurePattern(words, at)
		lines[figure] = append(lines[figure], sighting{words, at})
		if score := weight * len(lines[figure]); score > bestScore {
			best, bestScore = figure, score
		}
	}
	if best == "" {
		return ""
	}
	for _, pattern := range [...]string{namedPattern(lines[best]), best} {
		if pattern != "" && 2*rowsRead(head, pattern, doc.Options) > len(lines[best]) {
			return pattern
		}
	}
	return ""
}

// rowsRead returns how many rows a pattern gives.
func rowsRead(text, pattern string, opts source.Options) (rows int) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return 0
	}
	opts.Pattern = compiled
	trial := source.New("", text, opts)
	read(trial)
	for _, t := range trial.Tables {
		rows += t.Len()
	}
	return rows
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
	unitName = strings.TrimRight(unitName, ",;)]>!.")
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

// isPlainWord reports whether a word can stand for itself in a pattern within a shell's quotes.
func isPlainWord(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !strings.ContainsRune("_:=([", r)
	})
}

// leadPattern matches what stands just before a figure.
func leadPattern(words []string, at int) string {
	switch before, _, _ := cutFigure(words, at); {
	case isPlainWord(before):
		return regexp.QuoteMeta(before)
	case before == "" && at > 1 && isPlainWord(words[at-1]):
		return regexp.QuoteMeta(words[at-1]) + `\s+`
	}
	return `\b`
}

// figurePattern matches a figure by the kind of its unit.
func figurePattern(words []string, at int) string {
	const digits = `\d[\d.,]*(?:e-?\d+)?`
	_, unitName, _ := cutFigure(words, at)
	switch u := unit.Parse(unitName); {
	case u.Base == unit.Seconds && slices.Contains([]string{"ns", "µs", "us", "ms", "s"}, unitName):
		return `(?P<time>` + digits + ` ?[nµum]?s)\b`
	case u.Known() && !strings.Contains(unitName, "'"):
		return `(?P<value>` + digits + ` ?` + regexp.QuoteMeta(unitName) + ")"
	}
	return `(?P<value>` + digits + `)\D*$`
}

// namedPattern takes the first word that differs between some lines as their name, or returns "". It
// counts words back from the figure, since a pattern also sees any timestamp that starts a line.
func namedPattern(lines []sighting) string {
	first := lines[0]
	before := func(s sighting, back int) string {
		if back > s.at {
			return ""
		}
		return s.words[s.at-back]
	}
	pattern := ""
	for back := first.at; back > 0; back-- {
		word := before(first, back)
		differs := slices.ContainsFunc(lines, func(s sighting) bool { return before(s, back) != word })
		switch {
		case pattern == "" && differs && !literal.HasDate(word):
			pattern = `(?P<name>\S+)\s+`
		case pattern == "":
		case !differs && isPlainWord(word):
			pattern += regexp.QuoteMeta(word) + `\s+`
		default:
			pattern += `\S+\s+`
		}
	}
	if pattern == "" {
		return ""
	}
	if key, _, _ := cutFigure(first.words, first.at); key != "" {
		pattern += `\S*[=:(\[]`
	}
	return pattern + figurePattern(first.words, first.at)
}
