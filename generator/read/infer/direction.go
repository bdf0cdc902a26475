package infer

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// findDirections looks beyond their names for the unit and direction of metrics that have none.
// Their headers are then those of alternatives, such as two programs, or there are no headers.
func (v *survey) findDirections() {
	var named, nameless []*column
	for _, c := range v.columns {
		c.followPercentile()
		c.followTime()
		c.followRecall()
		switch {
		case c.role != Metric, c.names != nil, c.isRatio():
		case c.metric.Better != unit.Unknown, hasUnit(c):
			named = append(named, c)
		default:
			nameless = append(nameless, c)
		}
	}
	v.stateUnitOfTimes(named)
	// Among many alternatives, one may happen to be called "memory".
	areAlternatives := len(nameless) > 0 && 3*len(named) <= len(nameless) && !slices.ContainsFunc(named, hasUnit)
	if len(nameless) > 0 {
		said := readPreface(v.sheet.Preface)
		if areAlternatives && said != (statement{}) {
			nameless = append(nameless, named...)
		} else if len(nameless) < 2 || !said.unit.Known() || slices.ContainsFunc(named, said.mayDescribe) {
			said = statement{}
		}
		if said != (statement{}) {
			for _, c := range nameless {
				c.follow(said)
			}
			return
		}
	}
	grows := areAlternatives && slices.ContainsFunc(slice.First(nameless, maxResponses), (*column).growsWithSize)
	areTimes := grows || areAlternatives && (v.isTimeByLabel() || areSmall(nameless))
	isUntimed := !slices.ContainsFunc(named, (*column).isTimeOrRate) && len(nameless) <= maxLevels
	// Where one phase is surely a time, so are the others and their sum.
	arePhases := isUntimed && slices.ContainsFunc(nameless, func(c *column) bool { return c.isSumOf(nameless) }) &&
		slices.ContainsFunc(nameless, (*column).fallsWithThreads)
	for _, c := range nameless {
		isTime := arePhases || c.isTerm && v.ofTerms == unit.Lower || isUntimed && c.fallsWithThreads()
		if c.isTerm && v.ofTerms == unit.Higher {
			c.metric.Better, c.stated = unit.Higher, unit.Higher
		} else if isTime || areTimes && (c.couldBeAlternative() || c.isSumOf(nameless)) {
			c.metric.Better, c.metric.Guess = unit.Lower, dataset.GuessedTime
		}
	}
}

// stateUnitOfTimes gives columns such as "time" the unit that the text above them states, if no time has its own.
func (v *survey) stateUnitOfTimes(named []*column) {
	isBareTime := func(c *column) bool {
		return !hasUnit(c) && c.units == nil && c.words.Any(vocabulary.Durations) && c.couldBeAlternative()
	}
	if !slices.ContainsFunc(named, isBareTime) || slices.ContainsFunc(named, (*column).isTime) {
		return
	}
	if said := readPreface(v.sheet.Preface); said.unit.IsTime() {
		for _, c := range slice.Filter(named, isBareTime) {
			c.follow(statement{unit: said.unit})
		}
	}
}

// followPercentile gives a bare "lookup_avg" the direction of the "lookup_p99" beside it.
func (c *column) followPercentile() {
	const statistics = vocabulary.Centres + vocabulary.Extremes
	if c.role != Metric || c.metric.Better != unit.Unknown || !c.words.Any(statistics) {
		return
	}
	kin := c.survey.find(func(other *column) bool {
		_, quantity, isPercentile := vocabulary.ParsePercentile(other.metric.Name)
		return isPercentile && other.role == Metric && slices.Equal(vocabulary.Split(quantity), c.words.Without(statistics))
	})
	if kin != nil {
		c.metric.Better, c.stated = kin.metric.Better, kin.metric.Better
	}
}

// followRecall knows that a "precision" beside a "recall" is a score, and no setting.
func (c *column) followRecall() {
	isRecall := func(other *column) bool { return other.words.EndIn(" recall ") }
	if c.role == Metric && c.metric.Better == unit.Unknown && c.words.EndIn(" precision ") && c.survey.has(isRecall) {
		c.metric.Better, c.stated = unit.Higher, unit.Higher
	}
}

// followTime takes an unfamiliar rate for one of work done, if it falls in step as a time rises.
func (c *column) followTime() {
	isOpen := c.role == Metric && c.metric.Better == unit.Unknown && c.names == nil
	if isOpen && vocabulary.MayBeWork(c.metric.Name, c.unit()) && c.fallsAsTimeRises() {
		c.metric.Better, c.stated = unit.Higher, unit.Higher
	}
}

// isSumOf reports whether c is named as a total, and is about that of the other columns in its first row.
func (c *column) isSumOf(columns []*column) bool {
	if !c.words.Any(vocabulary.Totals) {
		return false
	}
	total, sum := c.numbers()[0], 0.0
	for _, part := range columns {
		if part != c {
			sum += part.numbers()[0]
		}
	}
	return math.Abs(sum-total) < 0.1*total
}

// follow gives c the unit and direction that the text above its table states.
func (c *column) follow(said statement) {
	if !c.couldBeAlternative() {
		return
	}
	if said.unit.Known() && c.units == nil {
		c.metric.Unit = said.unit
		c.metric.Better, c.metric.Guess = vocabulary.Better("", said.unit), dataset.GuessedUnit
	}
	if said.better != unit.Unknown {
		c.metric.Better, c.metric.Guess, c.stated = said.better, "", said.better
	}
}

// areSmall reports whether the values are like times in seconds or errors, both of which are better low:
// all under a hundredth, or mostly under a tenth and spread more widely than scores are.
func areSmall(columns []*column) bool {
	var values []float64
	for _, c := range columns {
		values = append(values, c.values...)
	}
	if len(values) == 0 {
		return true
	}
	slices.Sort(values)
	lowest, median, highest := values[0], values[len(values)/2], values[len(values)-1]
	return lowest > 0 && (highest < 0.01 || median < 0.1 && lowest < 0.01 && highest > 10*lowest)
}

func hasUnit(c *column) bool { return c.unit().Name != "" }

func (c *column) isRatio() bool {
	return c.words.Any(vocabulary.Ratios) || c.cellUnit.Name == "x" || c.cellUnit.Name == "×"
}

// couldBeAlternative spares what is named as a count, a size or a score the unit of the times beside it.
func (c *column) couldBeAlternative() bool {
	const quantities = vocabulary.Workloads + vocabulary.LoopCounts + vocabulary.Amounts + " count total score rate "
	return !c.words.NameSetting() && !c.words.Any(quantities)
}

// growsWithSize reports whether c keeps rising with some size, right up to the largest. A time does,
// whereas a score is bounded and a rate levels off.
func (c *column) growsWithSize() bool {
	v := c.survey
	labels := slice.Filter(slice.First(v.columns, maxLevels), func(d *column) bool { return d.role == Dimension })
	return slices.ContainsFunc(labels, func(size *column) bool {
		const tooManyThreads = 100
		if !size.isNumeric() || size.words.Any(vocabulary.Threads) {
			return false
		}
		if size.spaced().distinct < 3 || size.spaced().highest < tooManyThreads && !size.words.Any(vocabulary.Sizes+vocabulary.Exponents) {
			return false
		}
		others := v.titleGroups()
		for _, d := range labels {
			if d != size && others.split(d).count < others.split(d).split(size).count {
				others = others.split(d)
			}
		}
		sizes := size.numbers()
		middle := slices.Sorted(slices.Values(size.values))[(len(size.values)-1)/2]
		larger := slice.Map(sizes, func(s float64) float64 {
			if s < middle {
				return math.NaN()
			}
			return s
		})
		grows := slices.Max(extents(others, c.numbers())) >= 10 && fitLogs(others, sizes, c.numbers()).r > 0.8
		return grows && fitLogs(others, larger, c.numbers()).slope > 0.6
	})
}

// fallsWithThreads reports whether c falls steeply as threads are added, as the time of shared work does.
func (c *column) fallsWithThreads() bool {
	v := c.survey
	threads := v.find(func(d *column) bool {
		return d.role == Dimension && d.isNumeric() && d.words.Any(vocabulary.Threads) && !d.constant
	})
	if threads == nil || c.whole || !c.couldBeAlternative() && !c.words.Are(vocabulary.Totals) {
		return false
	}
	others := v.titleGroups()
	for _, d := range slice.First(v.columns, maxLevels) {
		if d.role == Dimension && d != threads {
			others = others.split(d)
		}
	}
	fit := fitLogs(others, threads.numbers(), c.numbers())
	// An efficiency falls too, but from exactly 1.
	return fit.r < -0.85 && fit.slope < -0.4 && c.spaced().highest != 1 && c.spaced().highest != 100
}

// isTimeByLabel reports whether every row's own label speaks of time, as in "GPU time: 0.16".
func (v *survey) isTimeByLabel() bool {
	return v.has(func(c *column) bool {
		isSilent := func(r layout.Row) bool { return !vocabulary.Split(r.Cells[c.index]).EndIn(vocabulary.Durations) }
		return c.role == Dimension && v.sheet.Names[c.index] == "" && !slices.ContainsFunc(v.rows, isSilent)
	})
}

// A statement is what the words above a table say of its numbers.
type statement struct {
	unit   unit.Unit
	better unit.Direction
}

// mayDescribe reports whether the stated unit could be that of a column whose name says what it is.
func (s statement) mayDescribe(c *column) bool {
	if s.unit.IsRate() {
		return c.metric.Better == unit.Higher || c.unit().IsRate()
	}
	return c.isTime() || c.isBare() && c.metric.Better == unit.Lower
}

var (
	directionPhrase = sync.OnceValue(func() *regexp.Regexp {
		const way = `(?i)\b(?:(lower|smaller|less|shorter)|higher|larger|bigger|more|greater)`
		return regexp.MustCompile(way + `\W+(?:\w+ )??(?:is |are |= ?)?(?:better|faster)`)
	})
	// A unit counts after "in", "are" or "unit:", alone in brackets, or as in "milliseconds per pass".
	unitPhrase = sync.OnceValue(func() *regexp.Regexp {
		const stated = `(?:\bare in |\bin |\bare |\bunits?: ?\[?)[*_\x60]*([\pLµ/]+(?: per second)?)`
		return regexp.MustCompile(`(?i)` + stated + `|[(\[]([\pLµ/]+)[,;)\]]|: (\pL*seconds) per `)
	})
)

// readPreface returns what the text above a table says. Its last line outweighs the rest.
func readPreface(text string) statement {
	text = strings.TrimSpace(text)
	all, last := readStatement(text), readStatement(text[strings.LastIndexByte(text, '\n')+1:])
	if !all.unit.Known() {
		all.unit = last.unit
	}
	return all
}

// readStatement returns what text says, unless it says two things.
func readStatement(text string) (said statement) {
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
		u := unit.Parse(strings.Clone(strings.Replace(match[1]+match[2]+match[3], " per second", "/s", 1)))
		isClear := len(u.Name) > 1 || match[2] == "s" && vocabulary.Durations.In(text) || strings.Contains(match[0], ":")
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
