package printout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// revise mends what the parser made of a line, now that the roles of its keys are known.
func (s *survey) revise(l *line) {
	findRunNumber(l)
	findSize(l)
	findName(l)
	s.findChosenShare(l)
	findShares(l)
	findVerdict(l)
	s.findStatus(l)
	s.findStandIns(l)
	if s.firstMeasurement(l) < 0 {
		s.joinValue(l)
	}
	s.absorbNumberedNames(l)
	s.dropRemark(l)
	s.dropAsides(l)
	dropRestatements(l)
}

// findLoneSizes makes a title of a line such as "4 KB" or "7B" that opens a paragraph, among times or rates.
func (s *survey) findLoneSizes(lines []*line) {
	for i, l := range lines[:max(0, len(lines)-1)] {
		opensParagraph := i == 0 || lines[i-1].number+1 < l.number
		if !s.hasUnits || !opensParagraph || len(l.items) != 1 || len(l.subject) > 0 {
			continue
		}
		if it := l.items[0]; it.key == "" && unit.Parse(it.unit).Base == unit.Bytes && isRound(it.value) {
			l.subject, l.items = strings.Fields(l.text), nil
		}
	}
}

// findRunNumber takes "run2" out of a longer name, and has it count the repeats as "run 2" would.
func findRunNumber(l *line) {
	if len(l.subject) < 2 || len(l.items) == 0 {
		return
	}
	last := len(l.subject) - 1
	if digits, ok := strings.CutPrefix(l.subject[last], "run"); ok && harness.IsWhole(digits) {
		l.subject = l.subject[:last]
		l.items = slices.Insert(l.items, 0, item{key: "run", value: digits, isFigure: true, isLoose: true, at: last})
		for i := range l.items {
			l.items[i].at = min(l.items[i].at, last)
		}
	}
}

// findSize knows the setting in "encrypt (16 bytes) took 3 ms".
func findSize(l *line) {
	timed := slices.IndexFunc(l.items, func(it item) bool { return isPace(unit.Parse(it.unit)) })
	for i, it := range l.items[:max(timed, 0)] {
		if it.key == "" && unit.Parse(it.unit).Base == unit.Bytes && !strings.Contains(it.value, ".") {
			l.items[i].key, l.items[i].isLabel = sizeKey, true
		}
	}
}

// findChosenShare knows the setting in "misses=10% time=3 ms", which is round on every line and comes first.
func (s *survey) findChosenShare(l *line) {
	if len(l.items) < 2 || !isPace(unitOf(l.items[1])) {
		return
	}
	it := &l.items[0]
	use := s.usageOf(it.key)
	it.isLabel = it.isLabel || it.isBound && it.unit == unit.Percent && use.figures > 1 && !use.isUneven && !use.hasFraction
}

// findName takes the name from the first key of a line such as "hash set insert: 3 ms  lookup: 1 ms".
func findName(l *line) {
	if len(l.items) < 2 || len(l.subject) > 0 || l.items[0].unit == "" || !isPace(unit.Parse(l.items[1].unit)) {
		return
	}
	name, operation := harness.LastWord(l.items[0].key)
	isOperation := func(word string) bool { return vocabulary.IsOperation(strings.ToLower(word)) }
	if name != "" && isOperation(operation) && isOperation(l.items[1].key) {
		l.subject, l.items[0].key = strings.Fields(name), operation
	}
}

// findShares settles a figure that sets the one before it against a whole. After a time, a percentage is a
// percentile's rank or else a share, and after a count it says that count again.
func findShares(l *line) {
	for i := len(l.items) - 1; i > 0; i-- {
		it, before := &l.items[i], &l.items[i-1]
		isBytes := func(it *item) bool { return unit.Parse(it.unit).Base == unit.Bytes }
		switch rank := strings.TrimSuffix(it.value, unit.Percent); {
		case it.key != "" || before.isLabel:
		case isBytes(it) && isBytes(before) && strings.Contains(l.text, " / "):
			l.items = slices.Delete(l.items, i, i+1) // what there is room for
		case it.unit != unit.Percent:
		case !before.isFigure && strings.Contains(before.value, "/"):
			it.key, it.isLoose = before.key, false // as in "Accuracy: 47/50 (94%)"
			l.items = slices.Delete(l.items, i-1, i)
		case !before.isFigure:
		case before.unit == "" && !strings.Contains(before.value, "."):
			l.items = slices.Delete(l.items, i, i+1)
		case vocabulary.Ranks.Has(rank) && (vocabulary.Delays + vocabulary.Latencies).In(before.key):
			before.key += " p" + rank
			l.items = slices.Delete(l.items, i, i+1)
		default:
			it.key = shareKey
		}
	}
}

// dropRestatements drops a time that says the one before it again in another unit, as in "1520 ms (1.5 s)".
func dropRestatements(l *line) {
	l.items = slices.CompactFunc(l.items, func(it, before item) bool {
		if it.key != "" || !unit.Parse(it.unit).IsTime() || strings.Contains(it.unit, "/") {
			return false
		}
		a, _ := literal.Parse(before.value, '.')
		b, _ := literal.Parse(it.value, '.')
		value, converts := a.Convert(b)
		const rounding = 0.05
		return converts && it.unit != before.unit && math.Abs(value-a.Value) <= rounding*a.Value
	})
}

// shortenLabels finds the name in sentences such as "heap sort of length 100: 3 ms". Where the words
// before a setting differ from line to line, only the last is its key.
func (s *survey) shortenLabels(lines []*line) {
	opensLine := func(l *line) bool {
		return len(l.items) > 0 && l.items[0].isLoose && s.roleOf(l.items[0]) == setting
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
		switch word := lastWord(it.key); {
		case unit.Parse(it.unit).Base == unit.Bytes && !vocabulary.Split(word).NameSetting():
			l.subject, it.key = append(l.subject, strings.Fields(it.key)...), sizeKey
		case differs[word]:
			l.subject = append(l.subject, strings.Fields(strings.TrimSuffix(it.key, word))...)
			it.key = word
		}
	}
}

// findAnswers knows lines such as "fib(30) = 832040 in 12 ms". Where their keys differ, each names its line,
// and its figure is an answer or, if it is round, a setting.
func (s *survey) findAnswers(lines []*line) {
	lines = slice.Filter(lines, func(l *line) bool {
		at := len(l.items) - 2
		if at < 0 || slices.ContainsFunc(l.items[:at], func(it item) bool { return !it.isLabel }) {
			return false
		}
		it, next := l.items[at], l.items[at+1]
		_, isNamed := s.roleByName(it)
		isBare := it.isFigure && it.unit == "" && !isNamed && s.phrase(it.key, it).measure == ""
		isTimed := isPace(unit.Parse(next.unit)) && s.phrase(next.key, next).whole == ""
		return isBare && isTimed && (at > 0) == (it.key == "")
	})
	for _, l := range lines {
		it := &l.items[len(l.items)-2]
		if len(lines) > 1 && (it.key == "" || s.usageOf(it.key).figures < len(lines)) {
			l.subject = append(l.subject, strings.Fields(it.key)...)
			it.key, it.isLoose, it.isLabel, it.isAnswer = "", false, true, !isRound(it.value) || it.key == ""
		}
	}
}

// joinValue keeps whole the text after a line's only key, as in "CPU: Ryzen 7 (8 cores)".
// After a word such as "Benchmark", that text is a title.
func (s *survey) joinValue(l *line) {
	if len(l.items) == 0 || l.items[0].isFigure && !l.items[0].isLoose || s.roleOf(l.items[0]) == outcome {
		return
	}
	key, value, found := strings.Cut(l.text, ": ")
	if !found {
		key, value, found = strings.Cut(l.text, " - ")
	}
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	hasOwnKeys := slices.ContainsFunc(l.items, func(it item) bool {
		return s.roleOf(it) == counter || it.isFigure && s.roleOf(it) == setting && s.usageOf(it.key).figures > 1
	})
	whole := item{key: key, value: value}
	switch {
	case !found || value == "" || hasOwnKeys || strings.Contains(value, ": ") || strings.ContainsAny(key, "=,|"):
	case s.roleOf(whole) == setting && announcesCase(key):
		l.text, l.subject, l.items = value, strings.Fields(value), nil
	case !strings.Contains(value, "="):
		l.subject, l.items = nil, []item{whole}
	}
}

// announcesCase knows keys such as "Results" and "Offload test".
func announcesCase(key string) bool {
	words := vocabulary.Split(key)
	isOfTest := words.EndIn(vocabulary.Fillers) && words.EndIn(vocabulary.Benchmarks)
	return isOfTest || len(words.Without(vocabulary.Fillers)) == 0
}

// findKeyedTitles makes a title of a line such as "Baseline: no flags", if its key comes only once
// and it stands alone over some figures.
func (s *survey) findKeyedTitles(lines []*line) {
	for i, l := range lines[:max(0, len(lines)-1)] {
		if len(l.items) != 1 || l.items[0].isFigure || l.items[0].isBound || s.roleOf(l.items[0]) != setting {
			continue
		}
		key := l.items[0].key
		opensParagraph := i == 0 || lines[i-1].number+1 < l.number || lines[i-1].text == ""
		isNew := key != "" && s.usageOf(key).texts <= 1 && !vocabulary.Descriptions.In(key)
		next := lines[i+1]
		isOverFigures := next.text == "" || next.isCaption || s.firstMeasurement(next) >= 0
		if isNew && (opensParagraph && isOverFigures || l.isDressed() || isDigit(key[len(key)-1])) {
			l.subject, l.items = strings.Fields(l.text), nil
		}
	}
}

// absorbNumberedNames moves into a line's subject the figures that are only part of a name.
// So are whole numbers that nothing names, on a line with no measurement.
func (s *survey) absorbNumberedNames(l *line) {
	isTitle := s.hasSure && looksLikeTitle(l)
	isHeading := isTitle || s.hasSure && s.firstMeasurement(l) < 0
	isNamed := len(l.subject) > 0 || len(l.items) == 1 || slices.ContainsFunc(l.items, s.is(title))
	isPart := func(it item) bool {
		r := s.roleOf(it)
		isNumeral := isHeading && isNamed && r == unread && !strings.Contains(it.value, ".")
		return r == title || isNumeral || isTitle && r == measurement
	}
	for _, it := range slices.Backward(l.items) {
		if isPart(it) && !s.isTally(it) {
			l.subject = slices.Insert(l.subject, min(it.at, len(l.subject)), strings.Fields(it.key+" "+it.value)...)
		}
	}
	l.items = slices.DeleteFunc(l.items, isPart)
}

// isTally knows the count in "Did 48113 lookups in 1 s", which differs from run to run.
func (s *survey) isTally(it item) bool {
	return vocabulary.Deeds.Names(it.key) && s.usageOf(it.key).isUneven
}

// looksLikeTitle knows a line such as "=== best of 5 ===" or "With 50 ms of delay:", whose figures were chosen.
func looksLikeTitle(l *line) bool {
	const longest = 5 // words beside a count that is a result
	isChosen := func(it item) bool { return !it.isFigure || isRound(it.value) && !strings.Contains(it.value, ".") }
	hasPace := slices.ContainsFunc(l.items, func(it item) bool { return isPace(unit.Parse(it.unit)) })
	isLong := len(strings.Fields(l.text)) > longest+len(l.items)
	hasKey := strings.ContainsAny(l.text, ":=") || hasPace && l.isKeyed
	opens := strings.HasSuffix(l.text, ":") || strings.HasSuffix(l.text, "...")
	// "Phase 2: reads (50% hits)" is numbered as a title is.
	opens = opens || len(l.items) > 1 && l.items[0].isLabel && !hasPace && vocabulary.Stages.Names(l.items[0].key)
	return slice.Count(l.items, isChosen) == len(l.items) && (opens || !hasKey && (l.isDressed() || (isLong || l.style == "**") && !hasPace))
}

// dropAsides drops the counts that stand beside a setting, as in "Size 10, 350 solutions".
// They would make it a line of measurements, whose setting holds for no other line.
func (s *survey) dropAsides(l *line) {
	isCount := func(it item) bool {
		isOpen := s.roleOf(it) == measurement || s.roleOf(it) == undecided
		return isOpen && unitOf(it).Name == "" && !strings.Contains(it.value, ".") && s.phrase(it.key, it).measure == ""
	}
	hasResult := slices.ContainsFunc(l.items, func(it item) bool { return s.roleOf(it) == measurement && !isCount(it) })
	if s.hasUnits && !hasResult && slices.ContainsFunc(l.items, s.is(setting)) {
		l.items = slices.DeleteFunc(l.items, isCount)
	}
}
