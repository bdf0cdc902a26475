package printout

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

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
	}
	kind := itemKind{it.key, it.unit, "", it.isFigure, it.isLoose, it.isLabel, it.isLate, strings.Contains(it.value, ".")}
	if !it.isFigure {
		kind.text = it.value
	}
	r, ok := s.roles.recall(kind)
	if !ok {
		r = s.guessRole(it)
		s.roles.own[kind] = r
	}
	return r
}

// roleOfText tells a setting from a comment on the results.
func (s *survey) roleOfText(it item) role {
	words, use := vocabulary.Split(it.key), s.usageOf(it.key)
	isMeasure := len(words) > 0 && vocabulary.DescribesMeasurement(words[len(words)-1])
	switch {
	case isFailure(it.value) || vocabulary.Successes.Names(it.value) || words.Are(vocabulary.Flags):
		return outcome
	case literal.IsMissing(it.value), words.EndIn(vocabulary.Notes + vocabulary.Clocks + vocabulary.Answers + vocabulary.Outcomes):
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
