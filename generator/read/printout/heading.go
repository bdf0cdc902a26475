package printout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/vocabulary"
)

const (
	maxTitle  = 120 // letters
	plainRank = 10  // of a title with no marks and no indent
	maxTitles = 6   // lines of one style above the figures that can be titles
)

// A worth is how surely a line is a title.
type worth uint8

const (
	prose   worth = iota // not fit to publish, but it may be all that tells two blocks apart
	chatter              // a command or a message
	distant              // a plain line with others between it and the figures
	sure
)

// A heading is a line whose words may be a title.
type heading struct {
	*line
	title  string
	level  string // the same for headings that look alike and stand as near to their figures
	rank   int    // lower for a heading that looks grander
	worth  worth
	isLast bool // no later heading has its level
}

// findHeadings returns the headings that stand before each line with fields.
func findHeadings(lines []*line, fields [][]field, isTrailing map[string]bool) [][]*heading {
	above := make([][]*heading, len(lines))
	var held []*heading
	leads := func(f field) bool { return f.isLocal || isMeasurement(f) || !isTrailing[f.key] }
	for i, l := range lines {
		if len(fields[i]) > 0 && !slices.ContainsFunc(fields[i], leads) {
			continue // it describes the figures above it
		}
		if !slices.ContainsFunc(fields[i], isMeasurement) && !isDetail(lines, fields, i) {
			if h := newHeading(lines, fields, i); h != nil {
				held = append(h.endLists(held), h)
			}
		}
		if len(fields[i]) > 0 && l.text != "" {
			above[i], held = numberLevels(held), nil
		}
	}
	all, hasLater := slices.Concat(above...), map[string]bool{}
	demoteRefrains(all)
	for _, h := range slices.Backward(all) {
		h.isLast, hasLater[h.level] = !hasLater[h.level], true
	}
	return above
}

// isHeading reports whether a line is surely a heading of Markdown, whose marks give its level.
func (l *line) isHeading() bool {
	return strings.HasPrefix(l.style, "##") && strings.Trim(l.style, "#") == ""
}

// endLists drops the points of a list that stand before a Markdown heading, and so over nothing.
func (h *heading) endLists(above []*heading) []*heading {
	if !h.isHeading() {
		return above
	}
	return slices.DeleteFunc(above, func(point *heading) bool { return point.sign() != "" || point.style == "*" })
}

// sumsUp reports whether a heading is such as "Summary", under which figures may be printed again.
func (h *heading) sumsUp() bool { return h.worth != prose && vocabulary.Recaps.In(h.title) }

// isDetail reports whether a line hangs under the measurement above it, and over nothing.
func isDetail(lines []*line, fields [][]field, i int) bool {
	return followsMeasurement(lines, fields, i) && i+1 < len(lines) &&
		lines[i].indent > max(lines[i-1].indent, lines[i+1].indent)
}

func followsMeasurement(lines []*line, fields [][]field, i int) bool {
	return i > 0 && lines[i-1].number+1 == lines[i].number && slices.ContainsFunc(fields[i-1], isMeasurement)
}

// continuesList reports whether a line opens as the one above it does, with a number and a mark.
// Under "300 - 4.8 s", "900 - gave up" is a case with no figure, and no title.
func continuesList(above, text string) bool {
	mark := func(text string) string {
		word, _ := harness.Word(strings.TrimLeft(text, "0123456789 "))
		if !startsWithDigit(text) || word != "-" && word != ":" {
			return ""
		}
		return word
	}
	return mark(text) != "" && mark(text) == mark(above)
}

// newHeading returns nil for a line that has nothing to tell one block from another.
func newHeading(lines []*line, fields [][]field, i int) *heading {
	l := lines[i]
	h := &heading{line: l, title: titleOf(l), worth: sure}
	words := vocabulary.Split(strings.Join(slices.DeleteFunc(strings.Fields(h.title), isConnective), " "))
	isAside := words.StartIn(vocabulary.Closings) || len(words) > 1 && words.EndIn(vocabulary.Confirmations)
	endsParagraph := i+1 < len(lines) && lines[i+1].number > l.number+1
	underline := ""
	if i+1 < len(lines) && !endsParagraph && lines[i+1].text == "" && lines[i+1].style != "" {
		underline = lines[i+1].style[:1]
	}
	switch {
	case l.isProse || utf8.RuneCountInString(l.text) > maxTitle:
		h.title, h.worth = l.text, prose
	case h.sumsUp() && !l.isCaption && (l.style+underline != "" || strings.HasSuffix(l.text, ":")):
	case l.isCaption, len(words.Without(vocabulary.Fillers)) == 0, isAside && !l.isCommand && !l.isHeading():
		return nil
	case followsMeasurement(lines, fields, i) && continuesList(lines[i-1].text, l.text):
		return nil
	case l.isCommand, l.isUnread, l.style == "" && endsParagraph && followsMeasurement(lines, fields, i):
		h.worth = chatter
	}
	style := l.style[:min(len(l.style), 6)]
	if strings.IndexFunc(style, isSymbol) == 0 {
		style = "*" // each title may have a picture of its own
	}
	h.rank = rankOf(style+underline, l.indent)
	h.level = fmt.Sprint(h.rank, " ", style, underline, h.worth == prose, style == "" && (len(l.items) == 0 || strings.HasSuffix(l.text, ":")))
	return h
}

// rankOf orders Markdown's headings, then double and single rules, then plain lines by their indent.
func rankOf(marks string, indent int) int {
	switch {
	case marks == "$":
		return 1
	case strings.HasPrefix(marks, "#"):
		return strings.Count(marks, "#")
	case strings.ContainsAny(marks, "=═"):
		return plainRank - 2
	case len(marks) > 1:
		return plainRank - 1
	}
	return plainRank + indent/2
}

// numberLevels tells apart the headings of one style by how near they stand to the figures.
func numberLevels(held []*heading) (near []*heading) {
	counts := map[string]int{}
	for _, h := range slices.Backward(held) {
		n := counts[h.level]
		counts[h.level]++
		if n > 0 && h.style == "" {
			h.worth = min(h.worth, distant)
		}
		if h.level += strconv.Itoa(n); n < maxTitles {
			near = append(near, h)
		}
	}
	slices.Reverse(near)
	return near
}

// demoteRefrains puts a title such as "Details" under the others of its level, if it comes once
// after each of several.
func demoteRefrains(headings []*heading) {
	type key struct{ level, title string }
	counts, parents := map[key]int{}, map[key]map[string]bool{}
	for _, h := range headings {
		counts[key{h.level, h.title}]++
	}
	perLevel := map[string]int{}
	for _, h := range headings {
		perLevel[h.level]++
	}
	latest := map[string]string{} // by level, the last title that comes only once
	for _, h := range headings {
		k := key{h.level, h.title}
		switch {
		case counts[k] == 1:
			latest[h.level] = h.title
		case latest[h.level] == "":
		case parents[k] == nil:
			parents[k] = map[string]bool{latest[h.level]: true}
		default:
			parents[k][latest[h.level]] = true
		}
	}
	for _, h := range headings {
		k := key{h.level, h.title}
		// Markdown's marks give the level, unless nearly every other heading is this one.
		if len(parents[k]) == counts[k] && (!h.isHeading() || 3*counts[k] > perLevel[k.level]) {
			h.level, h.rank = h.level+" within", h.rank+1
		}
	}
}

// titleOf returns a line's words, less its settings, any date, and what only announces it.
func titleOf(l *line) string {
	if l.isCommand {
		return l.text
	}
	words := l.subject
	if len(l.items) == 0 || l.isUnread {
		words = strings.Fields(strings.TrimRight(l.text, ":.…"))
	}
	if literal.HasDate(l.text) {
		words = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			isNumber := !strings.ContainsFunc(word, unicode.IsLetter)
			return isNumber || literal.HasDate(word) || vocabulary.Calendar.Names(word)
		})
	}
	if len(words) > 1 && strings.EqualFold(words[0], "now") {
		words = words[1:]
	}
	isSwitch := len(l.items) == 0 && len(words) > 1 && words[len(words)-1] == "on" // as in "cache on"
	isVariant := opensVariant(words)
	words = trimWords(words, func(word string) bool {
		isPart := isSwitch && word == "on" || isVariant && word == "With"
		return isConnective(word) && !isPart || vocabulary.Openings.Has(strings.ToLower(word)) || word == "-"
	})
	return harness.Undressed(strings.Join(words, " "))
}
