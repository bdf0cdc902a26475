package printout

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Names for what a printout leaves unnamed.
const (
	nameKey   = dataset.Benchmark
	statusKey = "status"
	labelKey  = "param"
	valueKey  = "value"
)

// maxSettingWords is the longest key that is taken for a setting for no better reason than a round value.
const maxSettingWords = 3

type role uint8

const (
	unread      role = iota // a figure that nothing names
	measurement             // a metric
	setting                 // a dimension
	title                   // a dimension that has no key
	counter                 // numbers the runs, so it starts a record and is then dropped
	outcome                 // says whether the work succeeded
	remark                  // neither measured nor chosen, like the answer that a program computed
)

// A field is an item whose role is known, under the name of its column.
type field struct {
	key, value string
	role       role
	line       int
	isLocal    bool // it stands on a line of measurements, and says nothing of other lines
}

// A survey knows what the keys of a printout are, from all of their values.
type survey struct {
	hasUnits bool            // some figure is a time or a rate
	isUneven map[string]bool // by key, whether any figure is one that nobody would choose
	uses     map[string]int  // by key, how many figures it has
	roles    map[itemKind]role
	phrases  map[phraseKey]phrase

	subjects map[series]map[string]bool
	isCase   map[string]bool   // the subjects that name cases
	listed   map[string]string // by the words that describe them, the column of series with several subjects
}

// An itemKind is all that an item's role depends on.
type itemKind struct {
	key, unit                                       string
	isFigure, isLoose, isLabel, isLate, hasFraction bool
}

// A phrase is a key taken apart: "Time taken for heap sort" is the "Time" of "heap sort".
type phrase struct{ subject, measure, whole string }

type phraseKey struct {
	text   string
	isTime bool
}

// A series is the lines whose first measurement is of one kind.
type series struct{ measure, base string }

func newSurvey(lines []*line) *survey {
	s := &survey{
		isUneven: map[string]bool{},
		uses:     map[string]int{},
		roles:    map[itemKind]role{},
		phrases:  map[phraseKey]phrase{},
		subjects: map[series]map[string]bool{},
		isCase:   map[string]bool{},
		listed:   map[string]string{},
	}
	for _, l := range lines {
		for _, it := range l.items {
			if it.isFigure {
				s.uses[it.key]++
				s.hasUnits = s.hasUnits || isPace(unitOf(it))
				s.isUneven[it.key] = s.isUneven[it.key] || !isRound(it.value)
			}
		}
	}
	s.shortenLabels(lines)
	for _, l := range lines {
		s.absorbNumberedNames(l)
		s.dropAsides(l)
		if i := s.firstMeasurement(l); i >= 0 {
			s.noteSubject(l, l.items[i])
		}
	}
	for series, subjects := range s.subjects {
		for subject := range subjects {
			s.isCase[subject] = s.isCase[subject] || len(subjects) > 1
		}
		if column := measureName(series.measure, series.base); len(subjects) > 1 {
			s.listed[series.measure] = min(cmp.Or(s.listed[series.measure], column), column)
		}
	}
	return s
}

func unitOf(it item) unit.Unit {
	if it.unit == "" && strings.ContainsAny(it.key, "(_/ ") {
		_, u := vocabulary.SplitHeader(it.key)
		return u
	}
	return unit.Parse(it.unit)
}

func isPace(u unit.Unit) bool { return u.IsTime() || u.IsRate() }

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
	if !it.isFigure && (isFailure(it.value) || vocabulary.Successes.Names(it.value)) {
		return outcome
	}
	kind := itemKind{it.key, it.unit, it.isFigure, it.isLoose, it.isLabel, it.isLate, strings.Contains(it.value, ".")}
	r, ok := s.roles[kind]
	if !ok {
		r = s.guessRole(it)
		s.roles[kind] = r
	}
	return r
}

// guessRole returns title for a figure that is part of a name, as in "Python 3.11".
func (s *survey) guessRole(it item) role {
	words, u := vocabulary.Split(it.key), unitOf(it)
	isSetting := words.EndIn(vocabulary.Settings+vocabulary.Amounts) || len(words) == 1 && words.NameSetting()
	isMeasure := slices.ContainsFunc(words, vocabulary.DescribesMeasurement)
	isWhole := !strings.Contains(it.value, ".")
	switch {
	case !it.isFigure && (words.Any(vocabulary.Notes+vocabulary.Clocks+vocabulary.Answers+vocabulary.Outcomes) || isMeasure):
		return remark
	case !it.isFigure:
		return setting
	case isPace(u):
		return measurement
	case words.EndIn(vocabulary.Indexes) && isWhole:
		return counter
	case words.Are(vocabulary.Outcomes) && !words.Any(vocabulary.Answers):
		return outcome
	case words.Any(vocabulary.Answers+vocabulary.Clocks) && it.unit == "":
		return remark
	case words.EndIn(vocabulary.RunCounts+vocabulary.LoopCounts) && (s.isUneven[it.key] || len(words) > 1):
		return remark
	case isSetting && (it.isLabel || !s.isUneven[it.key] && isWhole || !u.Known()):
		return setting
	case it.isLabel && it.isLoose && it.key != "" && it.unit == "":
		return title
	case it.isLabel:
		return setting
	case it.isLoose && (u.Base == unit.Hertz || it.unit == "" && isWhole && len(words) > 2):
		return title
	case u.Base == unit.Hertz && !s.isUneven[it.key]:
		return setting
	case words.Are(vocabulary.Memories) && strings.HasPrefix(u.Name, "G") && isWhole && s.uses[it.key] == 1:
		return setting
	case it.isLate && !isWhole && it.unit == "" && (isPlainNoun(it.key) || it.key == "" && !s.hasUnits):
		return measurement
	case it.isLate && words.EndIn(vocabulary.Quotients):
		return measurement
	case vocabulary.Better(it.key, unit.Unit{}) != unit.Unknown || isMeasure && !words.NameSetting():
		return measurement
	case it.key == "" && it.unit == "":
		return unread
	case it.isLoose && it.unit == "" && (s.hasUnits || isWhole):
		return title
	case (s.isUneven[it.key] || u.Base == unit.Bytes && !isWhole) && u.Base != unit.Hertz || it.unit == "x" || it.unit == "×":
		return measurement
	case len(words) > maxSettingWords:
		return remark
	}
	return setting
}

// isPlainNoun tells a key such as "ratio" from the "on Python" or "gcc" before a version.
func isPlainNoun(key string) bool {
	return key != "" && key == strings.ToLower(key) && !strings.Contains(key, " ") && !vocabulary.Toolchains.Has(key)
}

// shortenLabels finds the name in sentences such as "heap sort of length 100: 3 ms". Where the words
// before a setting differ from line to line, only the last is its key.
func (s *survey) shortenLabels(lines []*line) {
	opensLine := func(l *line) bool {
		return len(l.items) > 1 && l.items[0].isLoose && s.roleOf(l.items[0]) == setting && s.firstMeasurement(l) > 0
	}
	lastWord := func(key string) string { return key[strings.LastIndexByte(key, ' ')+1:] }
	lines = slice.Filter(lines, opensLine)
	firstKeys, differs := map[string]string{}, map[string]bool{}
	for _, l := range lines {
		key := l.items[0].key
		word := lastWord(key)
		firstKeys[word] = cmp.Or(firstKeys[word], key)
		differs[word] = differs[word] || firstKeys[word] != key
	}
	for _, l := range lines {
		it := &l.items[0]
		if word := lastWord(it.key); differs[word] {
			l.subject = append(l.subject, strings.Fields(strings.TrimSuffix(it.key, word))...)
			it.key = word
		}
	}
}

// absorbNumberedNames moves into a line's subject the figures that are only part of a name.
func (s *survey) absorbNumberedNames(l *line) {
	l.items = slices.DeleteFunc(l.items, func(it item) bool {
		if s.roleOf(it) != title {
			return false
		}
		l.subject = append(l.subject, it.key, it.value)
		return true
	})
}

// dropAsides drops the counts that stand beside a setting, as in "Size 10, 350 solutions".
// They would make it a line of measurements, whose setting holds for no other line.
func (s *survey) dropAsides(l *line) {
	isCount := func(it item) bool {
		return s.roleOf(it) == measurement && unitOf(it).Name == "" && !strings.Contains(it.value, ".") &&
			s.phrase(it.key, it).measure == ""
	}
	hasSetting := slices.ContainsFunc(l.items, func(it item) bool { return s.roleOf(it) == setting })
	hasResult := slices.ContainsFunc(l.items, func(it item) bool { return s.roleOf(it) == measurement && !isCount(it) })
	if s.hasUnits && hasSetting && !hasResult {
		l.items = slices.DeleteFunc(l.items, isCount)
	}
}

func (s *survey) firstMeasurement(l *line) int {
	return slices.IndexFunc(l.items, func(it item) bool { return s.roleOf(it) == measurement })
}

func (s *survey) noteSubject(l *line, first item) {
	p := s.phrase(strings.Join(l.subject, " ")+" "+first.key, first)
	if p.subject == "" {
		return
	}
	key := series{strings.ToLower(p.measure), unitOf(first).Base}
	if s.subjects[key] == nil {
		s.subjects[key] = map[string]bool{}
	}
	s.subjects[key][p.subject] = true
}

// phrase takes a key apart. Only words at its ends can describe the measurement, so that
// "Time for shortest wait first" keeps its "wait".
func (s *survey) phrase(text string, of item) phrase {
	key := phraseKey{text, !of.isFigure || unitOf(of).IsTime()}
	if p, ok := s.phrases[key]; ok {
		return p
	}
	words, describes := strings.Fields(text), vocabulary.DescribesMeasurement
	if key.isTime {
		describes = vocabulary.DescribesTime
	}
	isPlain := func(w string) bool { return !isConnective(w) && !describes(w) && !unit.Parse(w).IsRate() }
	start, end := 0, len(words)
	for start < end && !isPlain(words[start]) {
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
	s.phrases[key] = p
	return p
}

// isConnective leaves alone a lone capital, which names a case more often than it starts a sentence.
func isConnective(word string) bool {
	return word != "A" && vocabulary.Connectives.Has(strings.ToLower(word))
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
	case words != "":
		return words
	case u.IsTime():
		return "time"
	case u.IsRate():
		return "throughput"
	case base == unit.Bytes:
		return "memory"
	}
	return valueKey
}

// fields returns what a line adds to a record.
func (s *survey) fields(l *line) (fields []field) {
	first := s.firstMeasurement(l)
	run := 0 // where the fields of the latest run start, on a line that has several
	add := func(key, value string, r role) {
		if r == measurement && slices.ContainsFunc(fields[run:], func(f field) bool { return f.key == key }) {
			r = unread // a row of a table, perhaps, and surely not the same figure again
		}
		fields = append(fields, field{key: key, value: value, role: r, line: l.number, isLocal: first >= 0})
	}
	var name, firstKey string
	if first >= 0 {
		name, firstKey = s.nameAndKey(l, l.items[first])
		if name != "" {
			add(nameKey, name, setting)
		}
	}
	for i, it := range l.items {
		p := s.phrase(it.key, it)
		key, r := p.whole, s.roleOf(it)
		switch {
		case i == first:
			key = firstKey
		case r == counter && 0 <= first && first < i && it.isLabel:
			run = len(fields)
			if name != "" {
				add(nameKey, name, setting)
			}
		case r == measurement && run > 0 && it.key == l.items[first].key:
			key = firstKey
		case r == measurement:
			key = measureName(key, unitOf(it).Base)
		case r == outcome && isFailure(it.value) && len(l.items) == 1 && s.standsForFigure(p):
			if s.listed[strings.ToLower(p.measure)] != "" {
				fields = append(fields, field{key: nameKey, value: p.subject, role: setting, line: l.number, isLocal: true})
				key = cmp.Or(p.measure, s.listed[""])
			}
			r = measurement
		case r == outcome:
			key = statusKey
		case key == "":
			key = labelKey
		}
		add(key, it.value, r)
	}
	return fields
}

// standsForFigure reports whether a key that has a word such as "timeout" would otherwise have a figure.
func (s *survey) standsForFigure(p phrase) bool {
	if (vocabulary.Outcomes + vocabulary.Checks + vocabulary.Verifications).In(p.whole) {
		return false
	}
	return p.measure != "" || s.listed[""] != ""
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
	text, u := strings.Join(l.subject, " "), unitOf(first)
	subject, own, both := s.phrase(text, first), s.phrase(first.key, first), s.phrase(text+" "+first.key, first)
	switch {
	case subject.subject != "" && own.whole != "" && own.subject == "":
		return subject.whole, own.whole
	case s.hasPeer(l, first):
		return subject.whole, measureName(own.whole, u.Base)
	case s.isCase[both.subject] || isPace(u) && both.measure == "":
		return both.subject, measureName(both.measure, u.Base)
	case subject.subject != "":
		return subject.subject, measureName(cmp.Or(own.whole, both.measure), u.Base)
	}
	return "", measureName(both.whole, u.Base)
}
