package printout

import (
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A caption is a line such as "Latency (ms):", which says what the figures under it are.
type caption struct {
	line    *line
	measure string // empty if the line is also a title, or gives only a unit
	unit    string
}

// applyCaptions gives figures the measure and unit that a line above them states. The measure holds
// for one paragraph. The unit holds further, for fractions.
func applyCaptions(lines []*line) {
	var c caption
	var first *line // with figures under c
	for i, l := range lines {
		endsParagraph := first != nil && (l.number > lines[i-1].number+1 || l.indent < first.indent)
		if endsParagraph || len(l.items) == 0 && len(l.subject) > 0 {
			c, first = caption{unit: c.unit}, nil
		}
		if len(l.items) == 0 {
			if next, ok := captionOf(l); ok {
				c = next
				if l.isHeading() && i+1 < len(lines) && namesOwnMetric(lines[i+1]) {
					c.measure = ""
				}
			}
			continue
		}
		if first == nil {
			first = l
		}
		for j := range l.items {
			c.apply(&l.items[j], l)
		}
	}
}

// namesOwnMetric reports whether a line opens with a figure such as "Build time: 3 s". The heading above
// it then names a case, even one such as "Fastest speed".
func namesOwnMetric(l *line) bool {
	return len(l.items) > 0 && hasNoun(l.items[0])
}

func hasNoun(it item) bool {
	return !vocabulary.IsPercentile(it.key) && vocabulary.Better(it.key, unit.Unit{}) != unit.Unknown
}

func captionOf(l *line) (c caption, ok bool) {
	if l.isCommand || len(l.subject) == 0 {
		return c, false
	}
	var measure []string
	for i, word := range l.subject {
		name := strings.Trim(word, "()")
		u := unit.Parse(name)
		isStated := name != word || i > 0 && (l.subject[i-1] == "in" || vocabulary.Durations.Names(l.subject[i-1]))
		switch {
		case isStated && isPace(u) && name != "min" && !strings.EqualFold(name, "second"):
			c.unit = name
		case !isConnective(word) && !(vocabulary.Fillers.Names(word) && !vocabulary.Durations.Names(word)):
			measure = append(measure, word)
		}
	}
	c.line = l
	if !slices.ContainsFunc(measure, func(word string) bool { return !vocabulary.DescribesMeasurement(word) }) {
		c.measure = strings.Join(measure, " ")
	}
	isNamed := vocabulary.Better(c.measure, unit.Unit{}) != unit.Unknown
	return c, isNamed || c.unit != ""
}

func (c caption) apply(it *item, l *line) {
	if c.line == nil && (c.unit == "" || !strings.Contains(it.value, ".")) || !it.isFigure || it.isLabel {
		return
	}
	words := vocabulary.Split(it.key)
	isStatistic := len(words) > 0 && vocabulary.DescribesMeasurement(it.key)
	isAlone := slice.Count(l.items, func(other item) bool { return other.isFigure && !other.isLabel }) == 1
	const counts = vocabulary.Amounts + vocabulary.Indexes + vocabulary.RunCounts + vocabulary.LoopCounts +
		vocabulary.Workloads + vocabulary.Tallies + vocabulary.Quotients
	u := unitOf(*it)
	isNamed := hasNoun(*it)
	switch {
	case !isAlone && !isStatistic, u.Name == "" && (words.NameSetting() || words.EndIn(counts)):
		return
	case isNamed && !words.Any(vocabulary.Durations), isNamed && !unit.Parse(c.unit).IsTime():
		return
	case u.Name == "" && c.unit != "":
		it.value, it.unit = it.value+" "+c.unit, c.unit
	case u.Name != "" && !suits(c.measure, u):
		return
	}
	if c.measure != "" && !isNamed {
		it.key, it.isLoose, c.line.isCaption = strings.TrimSpace(c.measure+" "+it.key), false, true
	}
}

// suits reports whether a measure can be in a unit. Over rates, "Memory" is a title.
func suits(measure string, u unit.Unit) bool {
	better := vocabulary.Better(measure, unit.Unit{})
	isTime := vocabulary.Durations.In(measure)
	return isTime && (u.IsTime() || isTicks(u.Name)) || better == unit.Higher && u.IsRate() ||
		better == unit.Lower && !isTime && u.Base == unit.Bytes
}
