package printout

import (
	"maps"
	"slices"
	"strings"

	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A place is where a key first stands, among the figures that are surely measured.
type place uint8

const (
	elsewhere place = iota
	machine         // in a preamble that describes the computer
	preamble        // before them all, in a paragraph that has none
	leading         // before them all, on a line of its own in the paragraph of the first
	trailing        // after one, in the same block
)

// A usage is what a printout does with one key.
type usage struct {
	figures, texts int
	isUneven       bool // some figure is one that nobody would choose
	hasFraction    bool
	unit           string
	place          place
}

// A survey knows what the keys of a printout are, from all of their values.
type survey struct {
	hasUnits bool // some figure is a time or a rate
	hasSure  bool // some figure is surely measured
	isList   bool // no figure is sure, and each line has one
	keys     map[string]*usage
	roles    memo[itemKind, role]
	names
}

// An itemKind is all that an item's role depends on.
type itemKind struct {
	key, unit, text                                 string
	isFigure, isLoose, isLabel, isLate, hasFraction bool
}

func newSurvey(lines []*line) *survey {
	s := &survey{keys: map[string]*usage{}}
	s.roles, s.phrases = s.roles.fork(), s.phrases.fork()
	findProse(lines)
	applyCaptions(lines)
	splitPaths(lines)
	s.count(lines)
	s.findPlaces(lines)
	s.isList = !s.hasSure && !slices.ContainsFunc(lines, func(l *line) bool { return len(l.items) > 1 })
	s.shortenLabels(lines)
	s.findAnswers(lines)
	s.findLoneSizes(lines)
	s.forEach(lines, func(s *survey, i int) { s.revise(lines[i]) })
	s.findFailedCases(lines)
	s.findKeyedTitles(lines)
	s.findCases(lines)
	return s
}

// forEach visits lines on every core. Each batch has a survey of its own to remember roles and phrases in,
// and must change nothing else of it.
func (s *survey) forEach(lines []*line, visit func(s *survey, i int)) {
	forks := make([]survey, (len(lines)+linesPerBatch-1)/linesPerBatch)
	parallel.Batches(len(lines), linesPerBatch, func(first, end int) {
		fork := &forks[first/linesPerBatch]
		*fork = *s
		fork.roles, fork.phrases = s.roles.fork(), s.phrases.fork()
		for i := first; i < end; i++ {
			visit(fork, i)
		}
	})
	for _, fork := range forks {
		maps.Copy(s.roles.own, fork.roles.own)
		maps.Copy(s.phrases.own, fork.phrases.own)
	}
}

// A memo remembers what was worked out. Several forks of one may be used at once.
type memo[K comparable, V any] struct{ own, inherited map[K]V }

func (m memo[K, V]) fork() memo[K, V] { return memo[K, V]{own: map[K]V{}, inherited: m.own} }

func (m memo[K, V]) recall(key K) (value V, ok bool) {
	if value, ok = m.inherited[key]; !ok {
		value, ok = m.own[key]
	}
	return value, ok
}

// usageOf returns a blank usage for a key that only a revision gave to an item.
func (s *survey) usageOf(key string) *usage {
	if use := s.keys[key]; use != nil {
		return use
	}
	return &usage{}
}

func (s *survey) count(lines []*line) {
	s.openers = map[string]bool{}
	for _, l := range lines {
		if word := l.text[:wordEnd(l.text)]; word != "" && isDigit(word[len(word)-1]) {
			s.openers[word] = true
		}
		for _, it := range l.items {
			u := s.usageOf(it.key)
			s.keys[it.key] = u
			if !it.isFigure {
				u.texts++
				continue
			}
			u.figures++
			u.unit = it.unit
			u.isUneven = u.isUneven || !isRound(it.value)
			u.hasFraction = u.hasFraction || strings.Contains(it.value, ".")
			s.hasUnits = s.hasUnits || isPace(unitOf(it))
		}
	}
}

// findPlaces notes where each key first stands. Settings are printed before the work, and results after it.
func (s *survey) findPlaces(lines []*line) {
	isSure := s.sureTest()
	seen, block := map[string]bool{}, map[string]bool{}
	var pending []string // the new keys since the last sure figure
	describesMachine := false
	settle := func(p place) {
		for _, key := range pending {
			s.usageOf(key).place = p
		}
		pending = nil
	}
	endParagraph := func() {
		switch {
		case len(block) > 0:
			settle(trailing)
		case !s.hasSure && (describesMachine || slices.ContainsFunc(pending, (vocabulary.Machines+" device ").In)):
			describesMachine = true
			settle(machine)
		case !s.hasSure:
			settle(preamble)
		}
		pending = nil
		clear(block)
	}
	for i, l := range lines {
		if len(l.items) == 0 || i > 0 && l.number > lines[i-1].number+1 {
			endParagraph()
		}
		if !s.hasSure && slices.ContainsFunc(l.items, isSure) {
			settle(leading)
		}
		for _, it := range l.items {
			if !isSure(it) {
				if !seen[it.key] && !listsSettings(l) {
					seen[it.key], pending = true, append(pending, it.key)
				}
				continue
			}
			if name := strings.Join(l.subject, " ") + it.key; block[name] || len(block) == 0 {
				pending, block = nil, map[string]bool{name: true}
			} else {
				block[name] = true
				settle(trailing)
			}
			s.hasSure = true
		}
	}
	endParagraph()
}

// listsSettings knows a line such as "cache=on steps=50", wherever it stands.
func listsSettings(l *line) bool {
	isChosen := func(it item) bool { return it.isBound && (!it.isFigure || isRound(it.value) && it.unit == "") }
	return len(l.items) > 1 && slice.Count(l.items, isChosen) == len(l.items)
}

// sureTest returns a test for the figures that are measured beyond doubt.
func (s *survey) sureTest() func(item) bool {
	if s.hasUnits {
		return func(it item) bool { return it.isFigure && isPace(unitOf(it)) }
	}
	hasDirection := map[string]bool{}
	for key := range s.keys {
		hasDirection[key] = vocabulary.Better(key, unit.Unit{}) != unit.Unknown
	}
	return func(it item) bool { return it.isFigure && hasDirection[it.key] }
}
