package printout

import (
	"iter"
	"slices"
	"strings"

	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// failed stands for any report of a failure that has no word of its own for it.
const failed = "failed"

func isFailure(text string) bool {
	words := vocabulary.Split(text)
	return words.Are(vocabulary.Failures) || len(words) <= 3 && words.StartIn(vocabulary.Failures)
}

// plainFailure puts one word in place of what says that a line's work failed: the message in
// "join: error: connection reset", or the figure in "join: inf ms".
func plainFailure(text string) string {
	key, value, found := strings.Cut(text, ": ")
	word, rest := harness.Word(value)
	if !found || word == "" || startsWithDigit(word) || (vocabulary.Notes + vocabulary.Closings).In(key) {
		return text
	}
	next, _ := harness.Word(rest)
	isNoNumber := literal.IsInfinite(word) || strings.EqualFold(strings.TrimPrefix(word, "-"), "nan")
	opensMessage := strings.HasSuffix(word, ":") || isConnective(next) || next == "after" || harness.StartsWith(next, "(", "-")
	word = strings.TrimSuffix(word, ":")
	switch {
	case isNoNumber && isPace(unit.Parse(strings.TrimRight(next, ".,"))):
		return key + ": " + failed
	case !opensMessage || startsWithDigit(rest) || next == "after":
		return text
	case vocabulary.Failures.Names(word):
		return key + ": " + word
	case vocabulary.Split(word).EndIn(vocabulary.Faults):
		return key + ": " + failed
	}
	return text
}

// failQueries fails the time that a database's client prints even under an error, and leaves
// out the error's details.
func failQueries(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		isFailing := false
		for n, text := range lines {
			switch text = literal.PlainSpaces(text); {
			case isFailing && harness.StartsWith(text, " ", "LINE ", "DETAIL:", "HINT:", "CONTEXT:", "QUERY:"):
				continue
			case isFailing && strings.HasPrefix(text, "Time: "):
				text = "Time: " + failed
			}
			isFailing = harness.StartsWith(text, "ERROR:", "psql:") && strings.Contains(text, "ERROR:  ")
			if !isFailing && !yield(n, text) {
				return
			}
		}
	}
}

// failAfterErrors puts a cross before a result that directly follows an error which names it, as
// "query took 20 ms" does "ERROR: query failed: connection refused".
func failAfterErrors(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var said vocabulary.Words // by an error on the line above
		for n, text := range lines {
			namesWork := len(said) > 1 && (said[1] == failed || said[1] == "timed")
			if namesWork && literal.HasDigit(text) && vocabulary.Split(text)[0] == said[0] {
				text = "✗ " + text
			}
			said = vocabulary.FatalMessage(text)
			if !yield(n, text) {
				return
			}
		}
	}
}

// isErrorMessage knows a line such as "MemoryError: could not allocate 2 GiB", whose figures measure nothing.
func isErrorMessage(text string) bool {
	const fewest = 3 // words
	kind, message, _ := strings.Cut(text, ": ")
	words := strings.Fields(message)
	isWorded := len(words) > fewest && !slices.ContainsFunc(words[:2], literal.HasDigit) && !strings.Contains(words[0], "=")
	return isWorded && literal.HasDigit(message) && vocabulary.Split(kind).EndIn(vocabulary.Alarms)
}

// findVerdict fails a line whose figures are followed by a word such as "WRONG", or by "correct: false".
func findVerdict(l *line) {
	words := vocabulary.Split(strings.Join(l.aside, " "))
	isWrong := words.Any(vocabulary.WrongAnswers) && !words.Any(vocabulary.Negations)
	if isWrong {
		l.aside, l.items = nil, append(l.items, item{key: statusKey, value: failed})
	}
	for i, it := range l.items {
		isCheck := !it.isFigure && (vocabulary.Checks + vocabulary.Verifications).Names(it.key)
		if value := strings.ToLower(it.value); isCheck && (vocabulary.Noes + vocabulary.WrongAnswers).Has(value) {
			l.items[i] = item{key: statusKey, value: failed}
		} else if isCheck && vocabulary.Yeses.Has(value) {
			l.items[i] = item{key: statusKey, value: "ok"}
		}
	}
}

// findStatus takes a word such as "ok" from between a name and its "key=value" pairs, or "FAIL" from
// either side of a name.
func (s *survey) findStatus(l *line) {
	isStatus := func(word string) bool { return isFailure(word) || vocabulary.Successes.Names(word) }
	if l.isCrossed && s.firstMeasurement(l) >= 0 {
		l.items = append(l.items, item{key: statusKey, value: failed})
		return
	}
	last := len(l.subject) - 1
	if last < 0 {
		return
	}
	isNamed := last > 0 || len(l.items) > 1 || len(l.items) == 1 && l.items[0].key != ""
	switch first, word := l.subject[0], l.subject[last]; {
	case last > 0 && isStatus(word) && slices.ContainsFunc(l.items, func(it item) bool { return it.isBound }):
		l.subject, l.items = l.subject[:last], append(l.items, item{key: statusKey, value: word})
	case isNamed && first == strings.ToUpper(first) && isStatus(first) && s.firstMeasurement(l) >= 0:
		l.subject, l.items = l.subject[1:], append(l.items, item{key: statusKey, value: first})
	case last > 0 && word == strings.ToUpper(word) && isStatus(word) && s.firstMeasurement(l) >= 0:
		l.subject, l.items = l.subject[:last], append(l.items, item{key: statusKey, value: word})
	}
}

// findStandIns marks as failed a measurement that has a word in place of its figure.
func (s *survey) findStandIns(l *line) {
	failure := slices.IndexFunc(l.items, func(it item) bool { return !it.isFigure && isFailure(it.value) })
	if failure < 0 {
		return
	}
	for i, it := range l.items {
		use := s.usageOf(it.key)
		figure := item{key: it.key, value: "0.1", unit: use.unit, isFigure: true}
		isStandIn := !it.isFigure && (i == failure || literal.IsMissing(it.value))
		if isStandIn && it.key != "" && use.figures > 0 && s.roleOf(figure) == measurement {
			it.value, it.unit, it.isFailed = l.items[failure].value, use.unit, true
			l.items[i] = it
		}
	}
}

// findFailedCases knows "dump: timeout" beside "load: 3 ms". It is a case of its own, and no word on the other.
func (s *survey) findFailedCases(lines []*line) {
	for i, l := range lines {
		if len(l.items) != 1 || l.items[0].isFigure || !isFailure(l.items[0].value) || l.items[0].key == "" {
			continue
		}
		it := &l.items[0]
		if p := s.phrase(it.key, *it); namesOutcome(p) || p.measure != "" {
			continue
		}
		for _, other := range lines[max(0, i-1):min(len(lines), i+2)] {
			if len(other.items) != 1 || other == l || other.indent != l.indent {
				continue
			}
			if own := other.items[0]; isPace(unit.Parse(own.unit)) && !own.isLoose && own.key != "" && s.phrase(own.key, own).measure == "" {
				it.unit, it.isFailed = own.unit, true
			}
		}
	}
}

func namesOutcome(p phrase) bool {
	return (vocabulary.Outcomes + vocabulary.Checks + vocabulary.Verifications).In(p.whole)
}

// standsForFigure reports whether a key that has a word such as "timeout" would otherwise have a figure.
func (s *survey) standsForFigure(p phrase) bool {
	return !namesOutcome(p) && (p.measure != "" || s.listed[""] != "")
}

// givesUpAt returns where words such as "timed out after" start at the end of a phrase, or -1.
func givesUpAt(words []string) int {
	last := len(words) - 1
	if last < 1 {
		return -1
	}
	// Work "failed in" some time, but one may also recover from a "failure in" some time.
	isPast := strings.HasSuffix(strings.ToLower(words[last-1]), "ed") || words[last-1] == "out"
	if !strings.EqualFold(words[last], "after") && (words[last] != "in" || !isPast) {
		return -1
	}
	for start := max(0, last-2); start < last; start++ {
		if (vocabulary.Failures + vocabulary.Stoppings).Names(strings.Join(words[start:last], " ")) {
			return start
		}
	}
	return -1
}

func failureWord(word string) string {
	if vocabulary.Failures.Names(word) {
		return word
	}
	return "timeout"
}
