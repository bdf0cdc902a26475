package printout

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxSettingWords is the longest key that is taken for a setting for no better reason than a round value.
const maxSettingWords = 3

type role uint8

const (
	unread      role = iota // a figure that nothing names
	measurement             // a metric
	setting                 // a dimension
	undecided               // it holds like a setting, and its values will show whether it is one
	title                   // a dimension that has no key
	counter                 // numbers the runs, so it starts a record and is then dropped
	outcome                 // says whether the work succeeded
	remark                  // neither measured nor chosen, like the answer that a program computed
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
	roles    map[itemKind]role
	names
}

// An itemKind is all that an item's role depends on.
type itemKind struct {
	key, unit                                       string
	isFigure, isLoose, isLabel, isLate, hasFraction bool
}

func newSurvey(lines []*line) *survey {
	s := &survey{keys: map[string]*usage{}, roles: map[itemKind]role{}}
	findProse(lines)
	applyCaptions(lines)
	splitPaths(lines)
	s.count(lines)
	s.findPlaces(lines)
	s.isList = !s.hasSure && !slices.ContainsFunc(lines, func(l *line) bool { return len(l.items) > 1 })
	s.shortenLabels(lines)
	s.findAnswers(lines)
	s.findLoneSizes(lines)
	for _, l := range lines {
		s.revise(l)
	}
	s.findFailedCases(lines)
	s.findKeyedTitles(lines)
	s.findCases(lines)
	return s
}

func (s *survey) usageOf(key string) *usage {
	if s.keys[key] == nil {
		s.keys[key] = &usage{}
	}
	return s.keys[key]
}

func (s *survey) count(lines []*line) {
	s.openers = map[string]bool{}
	for _, l := range lines {
		if word := l.text[:wordEnd(l.text)]; word != "" && isDigit(word[len(word)-1]) {
			s.openers[word] = true
		}
		for _, it := range l.items {
			u := s.usageOf(it.key)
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

func unitOf(it item) unit.Unit {
	isPlural := strings.HasSuffix(it.key, "(s)") && !strings.Contains(it.value, ".") && !vocabulary.Durations.In(it.key)
	if it.unit == "" && !isPlural && strings.ContainsAny(it.key, "(_/ -") {
		_, u := vocabulary.SplitHeader(it.key)
		return u
	}
	return unit.Parse(it.unit)
}

func isPace(u unit.Unit) bool { return u.IsTime() || u.IsRate() || isTicks(u.Name) }

// isRound reports whether a figure has at most two significant digits, or is a power of two.
func isRound(figure string) bool {
	digits := number.Prefix(figure)
	if n, err := strconv.ParseUint(digits, 10, 64); err == nil && bits.OnesCount64(n) == 1 {
		return true
	}
	digits, _, _ = strings.Cut(strings.ToLower(digits), "e")
	return len(strings.Trim(strings.Map(keepDigit, digits), "0")) <= 2
}

func keepDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return r
	}
	return -1
}

func (s *survey) roleOf(it item) role {
	switch {
	case it.isFailed:
		return measurement
	case it.isAnswer:
		return remark
	case it.isFigure:
	case isFailure(it.value) || vocabulary.Successes.Names(it.value) || vocabulary.Flags.Names(it.key):
		return outcome
	case literal.IsMissing(it.value):
		return remark
	}
	kind := itemKind{it.key, it.unit, it.isFigure, it.isLoose, it.isLabel, it.isLate, strings.Contains(it.value, ".")}
	r, ok := s.roles[kind]
	if !ok {
		r = s.guessRole(it)
		s.roles[kind] = r
	}
	return r
}

// roleOfText tells a setting from a comment on the results.
func (s *survey) roleOfText(it item) role {
	words, use := vocabulary.Split(it.key), s.usageOf(it.key)
	isMeasure := len(words) > 0 && vocabulary.DescribesMeasurement(words[len(words)-1])
	switch {
	case words.EndIn(vocabulary.Notes + vocabulary.Clocks + vocabulary.Answers + vocabulary.Outcomes):
		return remark
	case words.EndIn(vocabulary.Conclusions), isMeasure && !words.EndIn(vocabulary.Descriptions):
		return remark
	case use.place == trailing && use.texts == 1, literal.IsFigure(it.key):
		return remark
	}
	return setting
}

// guessRole returns title for a figure that is part of a name, as in "Python 3.11".
func (s *survey) guessRole(it item) role {
	if !it.isFigure {
		return s.roleOfText(it)
	}
	if r, ok := s.roleByName(it); ok {
		return r
	}
	words, u, use := vocabulary.Split(it.key), unitOf(it), s.usageOf(it.key)
	isWhole, isBare := !strings.Contains(it.value, "."), it.unit == ""
	isMeasure := slices.ContainsFunc(words, vocabulary.DescribesMeasurement) && !words.NameSetting()
	hasDirection := vocabulary.Better(it.key, unit.Unit{}) != unit.Unknown
	isChosen := use.place == leading && !use.isUneven && !use.hasFraction && !it.isLoose
	switch {
	case isChosen && isBare && len(words) > 1 && !vocabulary.DescribesMeasurement(words[len(words)-1]):
		return setting // as in "Time steps: 2000"
	case use.place == machine && s.hasSure && use.figures == 1 && !it.isLoose && it.key != "":
		return setting
	case it.isLoose && (u.Base == unit.Hertz || isBare && isWhole && len(words) > 2):
		return title
	case u.Base == unit.Hertz && !use.isUneven:
		return setting
	case words.Are(vocabulary.Memories) && isWhole && use.figures == 1 && strings.HasPrefix(u.Name, "G"):
		return setting
	case it.isLate && !isWhole && isBare && (isPlainNoun(it.key) || it.key == "" && !s.hasUnits):
		return measurement
	case it.isLate && words.EndIn(vocabulary.Quotients), hasDirection, it.unit == "x", it.unit == "×":
		return measurement
	case it.key == "" && isBare:
		return unread
	case use.place == preamble && use.figures == 1 && s.hasUnits && !it.isLoose:
		return setting
	case isChosen:
		return setting
	case isMeasure:
		return measurement
	case it.isLoose && isBare && (s.hasUnits || isWhole):
		return title
	case use.place == leading && isBare && !use.hasFraction && use.figures > 1:
		return undecided
	case (use.isUneven || u.Base == unit.Bytes && !isWhole) && u.Base != unit.Hertz:
		return measurement
	case use.place == trailing, use.place == elsewhere && u.Base == unit.Percent:
		return measurement
	case s.isList && !it.isLate:
		return measurement
	case len(words) > maxSettingWords:
		return remark
	}
	return setting
}

// roleByName returns the role of a figure whose key or unit leaves no doubt.
func (s *survey) roleByName(it item) (r role, ok bool) {
	words, u, use := vocabulary.Split(it.key), unitOf(it), s.usageOf(it.key)
	isSetting := words.EndIn(vocabulary.Settings+vocabulary.Amounts) || len(words) == 1 && words.NameSetting()
	isWhole := !strings.Contains(it.value, ".")
	switch {
	case isPace(u) && words.Any(vocabulary.Allowances) && it.isLate:
		return remark, true // as in "p95: 18 ms (target: 200 ms)"
	case isPace(u) && words.Any(vocabulary.Allowances) && !use.isUneven, words.EndIn(vocabulary.Allowances):
		return setting, true
	case isPace(u), it.key == shareKey, words.Are(vocabulary.TimeLetters) && use.hasFraction && use.isUneven:
		return measurement, true
	case words.Are(vocabulary.Workloads) && s.hasUnits && use.figures > 0 && !use.isUneven && !use.hasFraction:
		return setting, true
	case words.EndIn(vocabulary.Indexes) && words.StartIn(vocabulary.Extremes) && isWhole:
		return setting, true
	case it.key == "times" && isWhole:
		return remark, true // as in "repeated 100 times"
	case words.EndIn(vocabulary.Indexes) && isWhole:
		return counter, true
	case words.Are(vocabulary.Callers) && words.Are(vocabulary.Identities):
		return remark, true // each run has a process id of its own
	case words.EndIn(vocabulary.Identities) && !it.isLoose && it.unit == "" && !words.Are(vocabulary.Operations):
		return setting, true
	case words.Are(vocabulary.Outcomes+vocabulary.ResponseCodes+" statuscode httpstatus ") && !words.Any(vocabulary.Answers):
		return outcome, true
	case words.Any(vocabulary.Answers+vocabulary.Clocks) && it.unit == "" && !words.Any(vocabulary.Durations):
		return remark, true
	case words.EndIn(vocabulary.RunCounts+vocabulary.LoopCounts) && (use.isUneven || len(words) > 1):
		return remark, true
	case isSetting && u.Base == unit.Bytes && use.place == trailing && len(words) > 1:
		return measurement, true
	case isSetting && (it.isLabel || !use.isUneven && isWhole || !u.Known()):
		return setting, true
	case it.isLabel && it.isLoose && it.key != "" && it.unit == "":
		return title, true
	}
	return setting, it.isLabel
}

// isPlainNoun tells a key such as "ratio" from the "on Python" or "gcc" before a version.
func isPlainNoun(key string) bool {
	return key != "" && key == strings.ToLower(key) && !strings.Contains(key, " ") && !vocabulary.Toolchains.Has(key)
}

func (s *survey) is(r role) func(item) bool { return func(it item) bool { return s.roleOf(it) == r } }

func (s *survey) firstMeasurement(l *line) int { return slices.IndexFunc(l.items, s.is(measurement)) }
