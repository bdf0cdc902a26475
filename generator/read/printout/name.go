package printout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// names knows which words of a printout name cases, and which name what was measured of them.
type names struct {
	isBreakdown bool // the cases are steps of one piece of work, which a total sums up

	openers      map[string]bool // the first words of lines, that end in a digit
	phrases      memo[phraseKey, phrase]
	isCase       map[string]bool   // the subjects that name cases
	isPhase      map[string]bool   // the subjects that name parts of each case's work
	hasPeerCases map[string]bool   // by the base of a unit: lines such as "sort: old 3 ms, new 2 ms" name cases
	phaseKeys    map[string]bool   // their columns
	listed       map[string]string // by the words that describe them, the column of series with several subjects
}

// A phrase is a key taken apart: "Time taken for heap sort" is the "Time" of "heap sort".
type phrase struct{ subject, measure, whole string }

type phraseKey struct {
	text           string
	isTime, isBare bool
}

// A series is the lines whose first measurement is of one kind.
type series struct {
	measure, base string
	isPace        bool
}

// findCases takes the subjects of a series for cases, if it has several. Beside times or rates,
// counts and sizes are metrics with names of their own.
func (s *survey) findCases(lines []*line) {
	s.isCase, s.isPhase, s.listed = map[string]bool{}, map[string]bool{}, map[string]string{}
	s.hasPeerCases = map[string]bool{}
	subjects := map[series]map[string]int{}
	isTimed := map[series]bool{} // some line of it has a time or a rate
	leads := map[phrase]bool{}
	totals, walls := 0, 0
	for _, l := range lines {
		i := s.firstMeasurement(l)
		if i < 0 {
			continue
		}
		first, u := l.items[i], unitOf(l.items[i])
		if !s.hasPeerCases[u.Base] && s.hasPeer(l, first) && s.phrase(strings.Join(l.subject, " "), first).subject != "" {
			s.hasPeerCases[u.Base] = true
		}
		p := s.phrase(fullKey(l, first), first)
		leads[p] = true
		if p.subject == "" {
			if u.IsTime() && vocabulary.Totals.In(p.measure) {
				totals++
			}
			if u.IsTime() && vocabulary.WallClocks.In(p.measure) {
				walls++
			}
			continue
		}
		key := series{seriesName(p.measure), u.Base, isPace(u) || vocabulary.Durations.In(p.measure)}
		isTimed[key] = isTimed[key] || slices.ContainsFunc(l.items, func(it item) bool { return isPace(unitOf(it)) })
		if subjects[key] == nil {
			subjects[key] = map[string]int{}
		}
		subjects[key][p.subject]++
	}
	for series, counts := range subjects {
		s.isBreakdown = s.isBreakdown || totals > 0 && series.isPace && areSteps(counts)
		for subject := range counts {
			if len(counts) > 2 && series.measure != "" && vocabulary.Split(subject).EndIn(vocabulary.Preparations) {
				s.isPhase[subject] = true
			}
		}
		switch {
		case series.isPace && series.measure != "" && (arePhases(counts, totals) || areClocks(counts, walls)):
			for subject := range counts {
				s.isPhase[subject] = true
			}
		case len(counts) > 1 && (series.isPace || isTimed[series] || !s.hasUnits):
			for subject := range counts {
				s.isCase[subject] = true
			}
			column := measureName(series.measure, series.base)
			s.listed[series.measure] = min(cmp.Or(s.listed[series.measure], column), column)
		}
	}
	s.phaseKeys = map[string]bool{}
	for p := range leads {
		if s.isPhase[p.subject] {
			s.phaseKeys[p.whole] = true
		}
	}
}

// splitPaths takes the case from keys such as "parser.lex_ms", if the lines name several.
func splitPaths(lines []*line) {
	cut := func(l *line) (path, leaf string) {
		if len(l.items) != 1 || !l.items[0].isFigure || strings.Contains(l.items[0].key, " ") {
			return "", ""
		}
		key := l.items[0].key
		dot := strings.LastIndexByte(key, '.')
		if dot <= 0 || vocabulary.DescribesMeasurement(key[:dot]) {
			return "", ""
		}
		if leaf = key[dot+1:]; !hasPaceUnit(leaf, l.items[0]) && !vocabulary.DescribesMeasurement(leaf) {
			return "", ""
		}
		return key[:dot], leaf
	}
	paths := map[string]bool{}
	for _, l := range lines {
		if path, _ := cut(l); path != "" {
			paths[path] = true
		}
	}
	if len(paths) < 2 {
		return
	}
	for _, l := range lines {
		if path, leaf := cut(l); path != "" {
			l.subject, l.items[0].key = append(l.subject, path), leaf
			l.items[0].at = len(l.subject)
		}
	}
}

// seriesName is the same for "Elapsed time" and "Execution time".
func seriesName(measure string) string {
	if isPlainTime(measure) {
		return "time"
	}
	return strings.ToLower(measure)
}

func isPlainTime(name string) bool {
	return name != "" && len(vocabulary.Split(name).Without(vocabulary.PlainTimes)) == 0
}

// arePhases reports whether keys such as "Build time" and "Query time" are parts of each block's work.
// They are if each block sums them up, or if they are the clocks of a profiler.
func arePhases(counts map[string]int, totals int) bool {
	for subject, n := range counts {
		isSummed := n > 1 && n == totals && !vocabulary.NamesSort(subject) && !vocabulary.Implementations.Names(subject)
		if !isSummed && !vocabulary.Split(subject).StartIn(vocabulary.Shares) {
			return false
		}
	}
	return true
}

// areClocks reports whether a CPU time and a GPU time come with each wall time, and so are of the same run.
func areClocks(counts map[string]int, walls int) bool {
	for subject, n := range counts {
		if n != walls || !vocabulary.Processors.Names(subject) {
			return false
		}
	}
	return true
}

// areSteps reports whether some subjects include a preparation, and none is a way to do the work.
func areSteps(counts map[string]int) (found bool) {
	for subject := range counts {
		if vocabulary.NamesSort(subject) || vocabulary.Implementations.Names(subject) {
			return false
		}
		found = found || vocabulary.Preparations.In(subject)
	}
	return found
}

// fullKey returns all the words that may name a line's first measurement.
func fullKey(l *line, first item) string { return strings.Join(l.subject, " ") + " " + first.key }

// phrase takes a key apart. Only words at its ends can describe the measurement, so that
// "Time for shortest wait first" keeps its "wait".
func (s *survey) phrase(text string, of item) phrase {
	key := phraseKey{text, !of.isFigure || unitOf(of).IsTime(), of.unit == ""}
	if p, ok := s.phrases.recall(key); ok {
		return p
	}
	words, describes := strings.Fields(text), vocabulary.DescribesMeasurement
	if key.isTime {
		describes = vocabulary.DescribesTime
	}
	isPlain := func(w string) bool {
		top, per, _ := strings.Cut(w, "/") // as in "latency/token"
		isQuotient := per != "" && vocabulary.Durations.Names(top)
		isOfName := w == "times" && countsTimes(words) || s.isSerial(w)
		return isOfName || !isConnective(w) && !describes(w) && !isQuotient && !hasPaceUnit(w, of)
	}
	start, end := 0, len(words)
	for start < end && !isPlain(words[start]) && !opensVariant(words) {
		start++
	}
	for start < end && !isPlain(words[end-1]) {
		end--
	}
	p := phrase{
		subject: strings.Join(words[start:end], " "),
		measure: strings.Join(slices.DeleteFunc(slices.Concat(words[:start], words[end:]), isConnective), " "),
		whole:   strings.Join(trimWords(words, isConnective), " "),
	}
	s.phrases.own[key] = p
	return p
}

// countsTimes knows a name such as "filter 2 million times".
func countsTimes(words []string) bool {
	at := slices.Index(words, "times")
	return at > 0 && (startsWithDigit(words[at-1]) || vocabulary.Multiplier(words[at-1]) != "")
}

// isSerial tells the "q10" that follows "q9" from a quantile.
func (s *survey) isSerial(word string) bool {
	stem := strings.TrimRight(word, "0123456789")
	n, err := strconv.Atoi(word[len(stem):])
	return err == nil && len(stem) == 1 && (s.openers[stem+strconv.Itoa(n-1)] || s.openers[stem+strconv.Itoa(n+1)])
}

// opensVariant knows a name such as "With cache", whose first word sets it against "Without cache".
func opensVariant(words []string) bool {
	return len(words) > 1 && words[0] == "With" && !isConnective(words[1]) && !vocabulary.DescribesTime(words[1])
}

// hasPaceUnit knows a word such as "ops/s" or "cold_start_ms", which names a metric by itself.
func hasPaceUnit(word string, of item) bool {
	if of.unit != "" || !strings.ContainsAny(word, "_-") {
		return unit.Parse(word).IsRate()
	}
	_, u := vocabulary.SplitHeader(word)
	return isPace(u)
}

// isConnective leaves alone a lone letter, which names a case more often than it joins a sentence.
func isConnective(word string) bool {
	return len(word) > 1 && vocabulary.Connectives.Has(strings.ToLower(word))
}

func trimWords(words []string, trim func(string) bool) []string {
	for len(words) > 0 && trim(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && trim(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// measureName names a measurement by its words, or else by the base of its unit.
func measureName(words, base string) string {
	u := unit.One(base, base)
	switch {
	case vocabulary.TimeLetters.Names(words):
		return "time"
	case words != "":
		return words
	case u.IsTime():
		return "time"
	case u.IsRate():
		return "throughput"
	case isTicks(base):
		return base
	case base == unit.Bytes:
		return "memory"
	case strings.HasPrefix(base, unit.Allocs):
		return unit.Allocs
	case base == "x" || base == "×":
		return "ratio"
	}
	return valueKey
}

// hasPeer reports whether a line has the same measurement of something else, as in "old: 3 ms, new: 2 ms".
// Its keys are then columns, and none names the line's case.
func (s *survey) hasPeer(l *line, first item) bool {
	p := s.phrase(first.key, first)
	return p.subject != "" && slices.ContainsFunc(l.items, func(it item) bool {
		other := s.phrase(it.key, it)
		isAlike := other.measure == p.measure && unitOf(it).Base == unitOf(first).Base
		return it != first && s.roleOf(it) == measurement && other.subject != "" && isAlike
	})
}

// nameAndKey returns the case that a line names, if any, and the column of its first measurement.
func (s *survey) nameAndKey(l *line, first item) (name, key string) {
	u := unitOf(first)
	subject, own := s.phrase(strings.Join(l.subject, " "), first), s.phrase(first.key, first)
	both := s.phrase(fullKey(l, first), first)
	isOneOfPairs := first.isBound && (len(l.items) > 1 || subject.subject != "")
	switch {
	case s.isPhase[both.subject]:
		return "", both.whole
	case s.hasPeer(l, first) && subject.subject == "" && subject.whole != "" && !s.hasPeerCases[u.Base]:
		return "", subject.whole + " " + own.whole
	case subject.subject != "" && own.whole != "" && own.subject == "":
		return subject.whole, own.whole
	case s.hasPeer(l, first), isOneOfPairs && subject.subject != "":
		return subject.whole, measureName(own.whole, u.Base)
	case s.isCase[both.subject] || isPace(u) && both.measure == "" && !isOneOfPairs:
		return both.subject, measureName(both.measure, u.Base)
	case subject.subject != "":
		return subject.subject, measureName(cmp.Or(own.whole, both.measure), u.Base)
	}
	return "", measureName(both.whole, u.Base)
}
