package printout

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/read/harness"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Past these a line is prose or data, not a result.
const (
	maxLineLength = 1000
	maxPhrase     = 12 // words in a row
	maxSentence   = 6  // words in a row, in a line that ends with a full stop
)

// An item is one keyed value of a line.
type item struct {
	key      string // may be empty for a figure
	value    string
	unit     string
	isFigure bool
	isLoose  bool // only a space stands between the key and the figure
	isBound  bool // it is written "key=value", so its key is a name of its own
	isAnswer bool // it is what the timed work computed
	isFailed bool // its value is the word that stands where a measurement's figure should
	isLabel  bool // a colon follows, as in "1000: 3 ms"
	at       int  // how many words of the line's subject stand before it
	isLate   bool // it follows a label or a figure with a unit, so it is no part of a name
}

// A line is what one line of text says.
type line struct {
	number int
	indent int
	style  string // the marks before its text, by which titles of one level are known
	text   string
	better unit.Direction // what a remark in it says

	subject    []string // the words that are no item's key
	aside      []string // those after its figures
	items      []item
	isProse    bool
	isCommand  bool
	isCrossed  bool // a test runner's mark says that it failed
	isUnread   bool // it has figures that nothing names
	isCaption  bool // it says what the figures under it measure
	isKeyed    bool // a colon, an equals sign or a word such as "took" leads to a value
	isSentence bool // it ends with a full stop
}

// isDressed reports whether a line has the marks of a title.
func (l *line) isDressed() bool { return len(l.style) > 2 || strings.HasPrefix(l.style, "##") }

// sign returns the + or - before a line's text, if that is its only mark apart from bold.
func (l *line) sign() string {
	if mark := strings.TrimRight(l.style, "* "); mark == "+" || mark == "-" {
		return mark
	}
	return ""
}

// parser keeps its buffers from line to line.
type parser struct {
	tokens  []token
	line    *line
	words   []string // since the last mark or figure
	key     []string // waiting for its value
	isBound bool     // whether "=" with no space before it made that key
}

func (p *parser) parse(n int, text string) *line {
	if len(text) > maxLineLength {
		return &line{number: n, isProse: true}
	}
	l := newLine(n, text)
	if l.isCommand {
		return l
	}
	*p = parser{tokens: tokenize(p.tokens[:0], pairSlashed(plainFailure(cutAnnotation(plainDurations(l.text))))), line: l}
	for i := 0; i < len(p.tokens); i++ {
		i += p.take(p.tokens[i], p.tokens[i+1:])
	}
	p.closePhrase()
	if !p.isBound {
		l.subject = append(l.subject, p.key...)
	}
	l.isCommand = (strings.HasPrefix(l.text, "./") || strings.Contains(l.text, " && ")) && !l.isKeyed && !p.hasUnit()
	if l.isProse || l.isCommand {
		l.items = nil
	}
	return l
}

// take handles a token, and returns how many of the following ones it used too.
func (p *parser) take(t token, following []token) (used int) {
	switch t.kind {
	case word:
		if p.words == nil && p.key != nil && isClockTime(t.text) && namesDuration(p.key, t.text) {
			return p.takeFigure(token{figure, t.text, unit.Seconds}, following)
		}
		p.words = append(p.words, t.text)
		p.line.isKeyed = p.line.isKeyed || len(t.text) > 1 && isConnective(t.text)
		p.line.isProse = p.line.isProse || len(p.words) > maxPhrase || len(p.words) > maxSentence && p.line.isSentence
	case separator:
		// A gap may only line a figure up.
		next := slices.IndexFunc(following, func(t token) bool { return !t.isPadding() })
		if t.isPadding() && next >= 0 && following[next].kind == figure {
			return next
		}
		// A unit in brackets belongs to the key before it.
		if isBracketedUnit(t, following) && p.words != nil {
			p.words = append(p.words, "("+following[0].text+")")
			return 2
		}
		p.closePhrase()
	case assign:
		p.line.isKeyed = true
		p.openKey(len(p.words))
		p.isBound = false
	case bind:
		p.line.isKeyed = true
		p.openKey(p.boundWords())
		p.isBound = true
		if len(following) > 0 && following[0].kind == word {
			p.words = []string{following[0].text}
			p.closePhrase()
			return 1
		}
	case figure:
		return p.takeFigure(t, following)
	}
	return 0
}

// isClockTime knows "00:01:23" and "6:34", which is a time of day unless its key says otherwise.
func isClockTime(s string) bool {
	colons := strings.Count(s, ":")
	return (colons == 1 || colons == 2) && len(s) > colons*len(":00") && strings.Trim(s, "0123456789:") == ""
}

func namesDuration(key []string, clock string) bool {
	words := vocabulary.Split(strings.Join(key, " "))
	isPlain := len(words) == 1 && words[0] == "time" && !harness.StartsWith(clock, "0:", "00:")
	isMoment := words.Any(vocabulary.Ends + vocabulary.Clocks + vocabulary.Closings)
	return words.Any(vocabulary.Durations) && !isPlain && !isMoment
}

// boundWords returns how many words before a bare "=" are its key: one, unless the others describe it too.
func (p *parser) boundWords() int {
	n := min(1, len(p.words))
	describes := func(word string) bool { return vocabulary.DescribesMeasurement(word) && !isFailure(word) }
	for n < len(p.words) && describes(p.words[len(p.words)-n-1]) {
		n++
	}
	return n
}

func isBracketedUnit(open token, following []token) bool {
	return (open.text == "(" || open.text == "[") && len(following) > 1 &&
		following[1].kind == separator && unit.Parse(following[0].text).Known()
}

// closePhrase ends the words so far: as the value of a waiting key, or else as part of the subject.
func (p *parser) closePhrase() {
	switch {
	case p.words == nil:
	case p.key != nil:
		it := item{key: strings.Join(p.key, " "), value: strings.Join(p.words, " "), isBound: p.isBound}
		p.line.items = append(p.line.items, it)
		p.key = nil
	case !p.hasFigure():
		p.line.subject = append(p.line.subject, p.words...)
	case isFailure(strings.Join(p.words, " ")):
		p.line.items = append(p.line.items, item{key: statusKey, value: p.words[0]})
	case !p.hasUnit() && !strings.HasPrefix(p.words[0], "("):
		p.line.subject = append(p.line.subject, p.words...)
	default:
		// What follows the figures may be all that names them, as in "3 ms for quicksort".
		if len(p.line.subject) == 0 && len(p.line.items) == 1 && p.line.items[0].key == "" {
			p.line.items[0].key = harness.Unwrap(strings.Join(p.words, " "), "(", ")")
		} else {
			p.line.aside = append(p.line.aside, p.words...)
		}
	}
	p.words = nil
}

func (p *parser) hasFigure() bool {
	return slices.ContainsFunc(p.line.items, func(i item) bool { return i.isFigure })
}

func (p *parser) hasUnit() bool {
	return slices.ContainsFunc(p.line.items, func(i item) bool { return i.unit != "" && !i.isLabel })
}

func (p *parser) followsLabel() bool {
	last := len(p.line.items) - 1
	return last >= 0 && p.line.items[last].isLabel && p.words == nil && p.key == nil
}

// opensName reports whether a size is the first word of a name, as in "8 bytes at once: 3 ms".
func opensName(t token, following []token) bool {
	end := slices.IndexFunc(following, func(t token) bool { return t.kind != word && !t.isPadding() })
	hasWord := slices.ContainsFunc(following[:max(end, 0)], func(t token) bool { return t.kind == word })
	return hasWord && following[end].kind == assign && unit.Parse(t.unit).Base == unit.Bytes
}

// isSpeltOut reports whether a number goes on in words within a name, as in "sort 1 million items: 3 ms".
func isSpeltOut(t token, following []token) bool {
	end := slices.IndexFunc(following, func(t token) bool { return t.kind != word })
	return harness.IsWhole(t.text) && end > 0 && following[end].kind == assign &&
		len(following[0].text) > 1 && vocabulary.Multiplier(following[0].text) != ""
}

// openKey makes a key of the last n words.
func (p *parser) openKey(n int) {
	if n == 0 {
		return
	}
	key := p.words[len(p.words)-n:]
	p.words = p.words[:len(p.words)-n]
	switch {
	case len(p.words) > 0:
	case len(key) > 1 && namesCase(strings.Join(p.key, " ")):
		// In "Algorithm: heap time: 3 ms" the last word is a second key, but in "Algorithm: heap sort: 3 ms" it is not.
		if last := key[len(key)-1]; strings.HasPrefix(last, "(") && !isUnit(strings.Trim(last, "()")) || vocabulary.IsOperation(strings.ToLower(last)) {
			p.words, p.key = nil, nil
		} else {
			p.words, key = key[:len(key)-1], key[len(key)-1:]
		}
	default:
		p.words = nil
	}
	p.closePhrase()
	p.line.subject = append(p.line.subject, p.key...)
	p.key = key
}

func namesCase(key string) bool { return (vocabulary.Benchmarks + vocabulary.Alternatives).Names(key) }

func (p *parser) takeFigure(t token, following []token) (used int) {
	it := item{value: t.text, unit: t.unit, isFigure: true, isLate: p.hasUnit() || p.followsLabel()}
	if len(p.line.items) == 0 && p.key == nil && (p.words == nil && opensName(t, following) || isSpeltOut(t, following)) {
		p.words = append(p.words, t.text)
		return 0
	}
	if p.key == nil && isRank(t, following) {
		p.words = append(p.words, "p"+strings.TrimRight(t.text, " %"))
		return 0
	}
	if used := p.takeChange(t, following); used > 0 {
		return used
	}
	if at := givesUpAt(p.words); at >= 0 && unit.Parse(t.unit).IsTime() {
		// The figure says when the work was stopped, not how long it took.
		key := slices.Concat(p.line.subject, p.key, p.words[:at])
		it = item{key: strings.Join(key, " "), value: failureWord(p.words[at]), unit: t.unit, isFailed: len(key) > 0}
		p.line.items = append(p.line.items, it)
		p.line.subject, p.words, p.key = nil, nil, nil
		return 0
	}
	// In "finished after 3 s" the word only leads to the figure. Elsewhere it names a side.
	if last := len(p.words) - 1; last > 0 && p.words[last] == "after" && isVerb(p.words[last-1]) {
		p.words, p.line.isKeyed = p.words[:last], true
	}
	noun := ""
	switch {
	case t.unit == "" && isNoun(following) && !namesStatistic(following):
		noun, used = following[0].text, 1
	case p.countsOutcome(t, following):
		noun, used = following[0].text, 1
	case t.text == "1" && len(following) > 0 && isCountable(following[0].text):
		noun, used = following[0].text, 1
	}
	if isCountable(noun) {
		noun += "s" // as on the lines with other counts
	}
	it.isLabel = len(following) > used && following[used].kind == assign && !unit.Parse(t.unit).IsTime()
	isCounted := used == 1 && len(following) > 2 && following[1].text == "in" && !p.isBound
	switch {
	case p.words == nil && p.key != nil && isCounted:
		p.line.subject, it.key = append(p.line.subject, p.key...), noun // as in "heap: 500 ops in 2 s"
	case p.words == nil && p.key != nil:
		it.key, it.isBound = strings.Join(p.key, " "), p.isBound
		if used == 1 && len(following) > 1 && following[1].kind != separator {
			used, it.isLabel = 0, false // the word starts the next key
		}
	case noun != "" && p.words != nil && vocabulary.Split(p.words[len(p.words)-1]).Are(vocabulary.Settings):
		it.key, it.isLoose = strings.Join(p.words, " "), true // as in "array size 100 elements"
	case noun != "":
		p.closePhrase()
		p.line.subject = append(p.line.subject, p.key...)
		it.key = noun
	default:
		if p.words != nil && namesCase(strings.Join(p.key, " ")) && t.unit == "" {
			p.words = append(p.words, t.text) // as in "Model: Llama 3"
			return 0
		}
		p.line.subject = append(p.line.subject, p.key...)
		it.key, it.isLoose = strings.Join(p.words, " "), true
	}
	if namesStatistic(following) && (t.unit != "" || it.key == "" && noun == "") {
		p.line.subject = append(p.line.subject, strings.Fields(it.key)...)
		it.key, used = following[0].text, 1
	}
	it = withKeyUnit(p.shortenKey(it))
	it.at = len(p.line.subject)
	p.line.items = append(p.line.items, it)
	p.words, p.key = nil, nil
	return used
}

func isVerb(word string) bool {
	return isConnective(word) || strings.HasSuffix(word, "ed") || vocabulary.Participles.Has(strings.ToLower(word))
}

// countsOutcome knows the counts in "30 passed, 0 failed", which fail nothing. "Size 100 failed" does.
func (p *parser) countsOutcome(t token, following []token) bool {
	if len(following) == 0 || t.unit != "" || !vocabulary.Failures.Names(following[0].text) {
		return false
	}
	return p.words == nil && (t.text == "0" || p.key == nil && p.hasFigure())
}

// isRank knows the percentage that names a percentile in "99% <= 3 ms", "99%: 3 ms" and "99% in 3 ms".
func isRank(t token, following []token) bool {
	at := slices.IndexFunc(following, func(t token) bool { return t.kind != assign && !t.isPadding() && t.text != "in" })
	isTimed := at >= 0 && unit.Parse(following[at].unit).IsTime()
	return t.unit == unit.Percent && isTimed && vocabulary.Ranks.Has(strings.TrimRight(t.text, " %"))
}

func isCountable(noun string) bool {
	return (vocabulary.Settings + vocabulary.LoopCounts + vocabulary.Amounts).Has(strings.ToLower(noun) + "s")
}

// shortenKey moves to the subject the words before a setting's own, as in "heap sort with array size: 100".
func (p *parser) shortenKey(it item) item {
	words := strings.Fields(it.key)
	if len(words) < 3 || it.unit != "" || !vocabulary.Settings.Has(strings.ToLower(words[len(words)-1])) {
		return it
	}
	for i, word := range slices.Backward(words) {
		if i > 0 && word != "of" && isConnective(word) {
			p.line.subject, it.key = append(p.line.subject, words[:i+1]...), strings.Join(words[i+1:], " ")
			break
		}
	}
	return it
}

// namesStatistic reports whether the word after a figure says which it is, as in "3 ms mean, 5 ms max".
func namesStatistic(following []token) bool {
	if len(following) == 0 || len(following) > 1 && (following[1].kind != separator || following[1].isPadding()) {
		return false
	}
	name := strings.ToLower(following[0].text)
	return (vocabulary.Statistics + vocabulary.Quotients + vocabulary.ShellClocks).Has(name) || vocabulary.IsPercentile(name)
}

// withKeyUnit moves a unit from the end of a key, as in "heap sort (ms)", to its figure.
func withKeyUnit(it item) item {
	at := strings.LastIndex(it.key, " (")
	if at < 0 || it.unit != "" || !strings.HasSuffix(it.key, ")") {
		return it
	}
	if name := it.key[at+2 : len(it.key)-1]; unit.Parse(name).Known() && name != "min" {
		it.key, it.value, it.unit = it.key[:at], it.value+" "+name, name
	}
	return it
}

// isNoun reports whether the word after a number says what it counts, as in "4 threads".
func isNoun(following []token) bool {
	if len(following) == 0 || following[0].kind != word {
		return false
	}
	noun := strings.ToLower(following[0].text)
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && r != '(' && r != ')' }
	if vocabulary.Connectives.Has(noun) || strings.ContainsFunc(noun, isSign) {
		return false
	}
	isCounted := strings.HasSuffix(strings.TrimSuffix(noun, ")"), "s") || vocabulary.Settings.Has(noun)
	if len(following) == 1 {
		return isCounted
	}
	// In "4 threads 2.5 s" the word has a number on both sides, and in "n 4 threads=2" it is a key.
	next := following[1]
	return isCounted && next.kind != bind && (next.kind != figure || next.unit != "")
}
