package printout

import (
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// findProse takes the items from the lines that a person wrote about the results, whose figures
// are quoted or estimated: those under a title such as "Notes", and those that talk.
func findProse(lines []*line) {
	isCommentary := false
	for i, l := range lines {
		followsGap := i > 0 && lines[i-1].number+1 < l.number
		if followsGap && lines[i-1].isProse || l.isDressed() {
			isCommentary = false
		}
		isListed := l.style != "" && !l.isDressed()
		if isCommentary && isListed || l.talks() {
			l.isProse, l.items = true, nil
		} else if l.text != "" {
			isCommentary = len(l.items) == 0 && vocabulary.Commentaries.Names(l.text)
		}
	}
}

// talks knows a long line that has the small words of speech, and does not end in its only figure.
func (l *line) talks() bool {
	const shortest = 8
	if len(l.items) == 0 || strings.Count(l.text, " ") < shortest {
		return false
	}
	words := strings.Fields(l.text)
	isSmall := func(word string) bool { return len(word) > 1 && vocabulary.Pronouns.Has(strings.ToLower(word)) }
	return slice.Count(words, isSmall) > 1 || l.isSentence && slices.ContainsFunc(words, isSmall)
}

// dropRemark makes prose of a long line whose figures are not measured as the others are, and come nowhere else.
func (s *survey) dropRemark(l *line) {
	const short, long = 5, 11 // spaces
	spaces := strings.Count(strings.Join(strings.Fields(l.text), " "), " ")
	if !s.hasUnits || spaces < short || s.firstMeasurement(l) < 0 {
		return
	}
	isResult := func(it item) bool {
		u := unitOf(it)
		isKeyed := l.isKeyed && !it.isLoose && it.key != "" && !l.isSentence && spaces < long
		isRepeated := it.key != "" && s.usageOf(it.key).figures > 1
		return isPace(u) || u.Base == unit.Bytes || isKeyed || isRepeated || it.isFailed
	}
	if !slices.ContainsFunc(l.items, isResult) {
		l.isProse, l.items = true, nil
	}
}
