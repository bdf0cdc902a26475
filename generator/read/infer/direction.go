package infer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// findDirections looks beyond their names for the unit and direction of metrics that have none.
// Their headers are then those of alternatives, such as two programs, or there are no headers.
func (v *survey) findDirections() {
	var nameless []*column
	var named []*column
	for _, c := range v.columns {
		switch {
		case c.role != Metric, c.names != nil, c.isRatio():
		case c.isMeasured && c.metric.Better != unit.Unknown, c.unit().Name != "":
			named = append(named, c)
		default:
			nameless = append(nameless, c)
		}
	}
	if len(nameless) == 0 {
		return
	}
	said := readPreface(v.sheet.Preface)
	hasNamed := len(named) > 0
	// Among many alternatives, one may happen to be called "memory".
	if said != (statement{}) && 3*len(named) <= len(nameless) && !slices.ContainsFunc(named, hasUnit) {
		nameless, hasNamed = append(nameless, named...), false
	}
	for _, c := range nameless {
		if !hasNamed && said.unit.Known() && c.units == nil && c.couldBeIn(said.unit) {
			c.metric.Unit = said.unit
			c.metric.Better = vocabulary.Better("", said.unit)
			c.metric.Guess = dataset.GuessedUnit
		}
		switch {
		case !hasNamed && said.better != unit.Unknown:
			c.metric.Better, c.stated = said.better, said.better
			if c.metric.Guess == dataset.GuessedUnit {
				c.metric.Guess = "" // it no longer decides which way is better
			}
		case c.metric.Better != unit.Unknown:
		case c.isTerm && v.termsAreTimes, !hasNamed && c.looksTimed():
			c.metric.Better, c.metric.Guess = unit.Lower, dataset.GuessedTime
		}
	}
}

func hasUnit(c *column) bool { return c.unit().Name != "" }

func (c *column) isRatio() bool {
	return c.words.Any(vocabulary.Ratios) || c.cellUnit.Name == "x" || c.cellUnit.Name == "×"
}

// couldBeIn spares what is named as a count or a size the unit of the times beside it.
func (c *column) couldBeIn(u unit.Unit) bool {
	return !c.words.NameSetting() && !c.words.Any(vocabulary.Workloads+vocabulary.LoopCounts+vocabulary.Values+" count ") ||
		c.words.Are(vocabulary.Values)
}

// looksTimed reports whether values with no name at all are fractions that grow in step with a size.
// Scores are bounded, and rates do not start near zero, so a time is much the likeliest.
func (c *column) looksTimed() bool {
	if c.metric.Name != unnamed || c.whole || c.spaced().lowest < 0 || c.spaced().lowest >= 1 {
		return false
	}
	return c.survey.has(func(size *column) bool {
		if size.role != Dimension || size.words.Any(vocabulary.Threads) || !size.isNumeric() {
			return false
		}
		others := oneGroup(len(c.survey.rows))
		for _, d := range c.survey.columns[:min(len(c.survey.columns), maxLevels)] {
			if d.role == Dimension && d != size {
				others = others.split(d)
			}
		}
		grows := slices.Max(extents(others, c.numbers())) >= 10
		return grows && correlation(others, size.numbers(), c.numbers()) > 0.8
	})
}

// A statement is what the words above a table say of its numbers.
type statement struct {
	unit   unit.Unit
	better unit.Direction
}

var (
	directionPhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:(lower|smaller|less|shorter)|higher|larger|bigger|more|greater)\W+(?:\w+ )??(?:is |are |= ?)?(?:better|faster)`)
	})
	// A unit counts after "in" or "unit:", or alone in brackets.
	unitPhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\bin |\bunits?: ?)[*_\x60]*([\pLµ/]+(?: per second)?)|[(\[]([\pLµ/]+)[,;)\]]`)
	})
)

// readPreface returns what text says, unless it says two things.
func readPreface(text string) (said statement) {
	if strings.TrimSpace(text) == "" {
		return said
	}
	for i, match := range directionPhrase().FindAllStringSubmatch(text, -1) {
		better := unit.Higher
		if match[1] != "" {
			better = unit.Lower
		}
		if i > 0 && better != said.better {
			said.better = unit.Unknown
			break
		}
		said.better = better
	}
	for _, match := range unitPhrase().FindAllStringSubmatch(text, -1) {
		u := unit.Parse(strings.Clone(strings.Replace(match[1]+match[2], " per second", "/s", 1)))
		isClear := len(u.Name) > 1 || match[2] == "s" && vocabulary.Durations.In(text)
		if !isClear || u.Name == "min" || !u.IsTime() && !u.IsRate() {
			continue
		}
		if factor, ok := u.To(said.unit); said.unit.Known() && (!ok || factor != 1) {
			return statement{better: said.better}
		}
		said.unit = u
	}
	return said
}
