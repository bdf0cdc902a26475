package infer

// This file holds the evidence that tells numbers that someone chose from those that were measured.

import (
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// trails reports whether a clear metric stands before c.
func (c *column) trails() bool { return c.index > c.survey.firstMetric }

// leads reports whether c stands before every clear metric.
func (c *column) leads() bool { return c.index < c.survey.firstMetric }

func (c *column) isFallback() bool  { return c == c.survey.fallback }
func (c *column) isRatioTerm() bool { return c.isTerm }

func (c *column) isUnnamedTimeOrRate() bool { return c.isTimeOrRate() && !c.isMeasured }

func (c *column) isRagged() bool {
	s := c.spaced()
	isShortSetting := c.isNamedSetting() && c.words.EndIn(vocabulary.Fractions) && c.leads()
	return !s.round && !s.few && !c.opensTable() && !c.isNamedInput() && !isShortSetting
}

// followsFromCases reports whether c tells no rows apart, and yet has a value of its own in each.
func (c *column) followsFromCases() bool {
	s := c.spaced()
	if s.distinct < 3 || s.distinct < len(c.values) || c.isNamedSetting() || c.isNamedInput() || arePicked(c.values) {
		return false
	}
	return c.survey.knownCases().count == len(c.survey.rows)
}

// wavers reports whether c varies within cases, but only by a few percent.
func (c *column) wavers() bool {
	if c.spaced().small || !c.spaced().round && c.spaced().distinct > maxLevels {
		return false
	}
	e := c.onCases()
	return e.separates && e.widest > 1 && e.widest < 1.1 && !(c.crossesCases() && e.cases.count > 2)
}

func (c *column) isTrailingCount() bool {
	s := c.spaced()
	return c.trails() && s.small && c.whole && (s.lowest <= 0 || s.consecutive) && !c.isNamedSetting()
}

// fewRows is the most that people type by hand, when results too are round.
const fewRows = 12

// resemblesNeighbour reports whether c and the column beside it are like "before" and "after": close
// in every row, in a small table that has no other column of times.
func (c *column) resemblesNeighbour() bool {
	v := c.survey
	if c.header == "" || len(v.rows) > fewRows || c.isNamedSetting() || v.hasCost {
		return false
	}
	return c.resembles(c.beside(1)) || c.resembles(c.beside(-1))
}

func (c *column) resembles(other *column) bool {
	if other == nil || !other.isNumeric() || other.isMeasured || other.isNamedSetting() || other.unit() != c.unit() {
		return false
	}
	if slices.Equal(c.values, other.values) || arePowersOf(2, c.values) && arePowersOf(2, other.values) {
		return false
	}
	limit := 2.0
	if !c.spaced().round && !other.spaced().round && !c.spaced().ordered {
		limit = 20 // nobody lists sizes that are neither round nor in order
	}
	return slices.EqualFunc(c.values, other.values, func(a, b float64) bool { return max(a, b) <= limit*min(a, b) })
}

func (c *column) couldBeSize() bool { return c.isBare() || c.unit().Base == unit.Bytes }

func (c *column) isNamedSetting() bool {
	if c.isNamedResult() || !c.couldBeSize() {
		return false
	}
	if c.words.EndIn(vocabulary.Fractions) || c.words.Are(" bytes ") && c.leads() {
		return true
	}
	return c.words.NameSetting() && (c.whole || c.spaced().round)
}

// isNamedResult reports whether c is like "rows_scanned", "stats.size" or a histogram's "sizes.4",
// whatever noun it has.
func (c *column) isNamedResult() bool {
	last := len(c.words) - 1
	if last < 1 {
		return false
	}
	isBucket := c.isNested() && literal.IsDigit(c.words[last][0]) && len(c.leaf) == 1
	return isBucket || strings.HasSuffix(c.words[last], "ed") || c.words.StartIn(vocabulary.Findings+vocabulary.Products) ||
		c.group.EndIn(vocabulary.Findings)
}

// countsInput reports whether c counts something that an input has, such as cells. It comes before the
// metrics or is the same for several cases, and does not waver between repeats.
func (c *column) countsInput() bool {
	if !c.whole || !c.isBare() || c.isMeasured || c.isNamedResult() || c.spaced().lowest <= 0 || c.wavers() {
		return false
	}
	if c.leads() && c.words.Counts(vocabulary.Parts) {
		return true
	}
	cases := c.onCases().finer.count
	return c.words.Counts(vocabulary.Pieces) && 2*c.spaced().distinct <= cases
}

// restatesSetting reports whether c is like "ops" or "frame_count", and equals a dimension in every row.
func (c *column) restatesSetting() bool {
	return !c.constant && c.words.Counts(vocabulary.Pieces+vocabulary.Workloads) && c.survey.has(func(d *column) bool {
		return d.role == Dimension && slices.Equal(d.values, c.values)
	})
}

// convertsSetting reports whether c is like a "size_bytes" that rises with the "size_bits" before it.
func (c *column) convertsSetting() bool {
	d := c.beside(-1)
	if d == nil || d.role != Dimension || !c.leads() || !c.isNamedSetting() || !slices.Contains(d.words, c.words[0]) {
		return false
	}
	return fitLogs(oneGroup(len(c.survey.rows)), d.numbers(), c.numbers()).r > 0.95
}

// isEachRivalsOwn reports whether what is named as a setting, such as "nodes", has a ragged value of
// its own for each alternative. Alternatives are given the same input, so it is what they made of it.
func (c *column) isEachRivalsOwn() bool {
	s := c.spaced()
	isNamed := c.isNamedSetting() || c.isNamedInput() || c.words.Counts(vocabulary.Parts)
	if !isNamed || c.isSurelyNamedSetting() || c.constant {
		return false
	}
	if c.survey.has(c.hasRivalIn) {
		return true
	}
	e := c.onCases()
	isRivals := func(d *column) bool { return d.words.EndIn(vocabulary.Alternatives + vocabulary.Rivals) }
	isCrossed := len(e.cases.by) > 1 && !slices.ContainsFunc(e.cases.by, func(d *column) bool {
		return oneGroup(len(e.cases.of)).split(d).count == e.cases.count
	})
	isOwn := !s.round && !e.separates && 4*s.distinct >= 3*e.cases.count
	return isOwn && (isCrossed || slices.ContainsFunc(e.cases.by, isRivals))
}

// hasRivalIn reports whether c and another column are like "astar_nodes" and "bfs_nodes", each named
// for an alternative that also has a cost.
func (c *column) hasRivalIn(other *column) bool {
	last := len(c.words) - 1
	if last < 1 || len(other.words) != len(c.words) || slices.Equal(c.values, other.values) {
		return false
	}
	if arePicked(c.values) && arePicked(other.values) && !c.spaced().small {
		return false
	}
	hasCost := func(name string) bool {
		return c.survey.has(func(m *column) bool { return m != c && m != other && m.isCost() && slices.Contains(m.words, name) })
	}
	differs := func(at int) bool {
		return c.words[at] != other.words[at] && hasCost(c.words[at]) && hasCost(other.words[at])
	}
	return slices.Equal(c.words[1:], other.words[1:]) && differs(0) ||
		slices.Equal(c.words[:last], other.words[:last]) && differs(last)
}

// isSurelyNamedSetting tells "threads" and "n" from "size" and "depth", which can be results too.
func (c *column) isSurelyNamedSetting() bool {
	isNamed := c.words.Are(" n ") || c.words.EndIn(vocabulary.Threads) && !c.isMeasured
	if len(c.words) == 2 && c.words.StartIn(vocabulary.Hyperparameters) && c.words.EndIn(vocabulary.Settings) {
		return c.whole && c.isBare()
	}
	return isNamed && c.whole && c.isBare() && (c.leads() || c.spaced().round || c.spaced().balanced)
}

// isNamedInput reports whether c comes before the metrics under a name such as "k", "input_bytes" or "num_docs".
func (c *column) isNamedInput() bool {
	isLetter := len(c.header) == 1 && !c.words.Are(vocabulary.Coordinates)
	isAmount := c.words.EndIn(vocabulary.Amounts+" steps images ") && c.isRound()
	isCount := isAmount || c.words.StartIn(vocabulary.Quantifiers) && len(c.words) > 1
	isSide := len(c.words) == 1 && vocabulary.SideOf(c.header) != vocabulary.Neither
	isGiven := c.words.StartIn(vocabulary.Givens) && !c.isTimeOrRate() && !isSide
	isNamed := isLetter || isCount && c.isBare() || isGiven
	return isNamed && c.leads() && c.whole && !c.isMeasured && !c.isNamedResult()
}

// opensTable reports whether c is the first column, and runs as the cases of a table do.
func (c *column) opensTable() bool {
	s := c.spaced()
	switch {
	case c.index != 0 || !c.leads():
		return false
	case s.round:
		return c.whole || s.ordered || s.balanced
	case !c.whole:
		return false
	}
	return s.balanced || s.ordered && s.highest >= 2*s.lowest || s.lowest > 0 && s.highest >= 100*s.lowest
}

// isRound asks more of small numbers, since any of them would pass for round.
func (c *column) isRound() bool {
	s := c.spaced()
	switch {
	case !s.round || s.highest <= 0:
		return false
	case s.small && c.whole:
		return s.distinct > 2 && arePowersOf(2, c.values) || c.leads() && s.lowest > 0
	}
	return s.lowest > 0 || s.distinct > 2 || c.leads()
}

// hasEvenLevels holds for a sample of a long table as it does for the whole.
func (c *column) hasEvenLevels() bool {
	s := c.spaced()
	return s.balanced && s.distinct > 1 && !s.clustered && c.onCases().separates
}

func (c *column) sweeps() bool {
	s := c.spaced()
	isOnePerRow := c.leads() && s.round && c.survey.hasCost && c.onCases().finer.count == len(c.survey.rows)
	isChosen := s.round && (!s.small || s.distinct > 2) || isOnePerRow || c.isNamedSetting() && c.leads()
	isPlaced := c.leads() || c.isNamedSetting() || s.distinct > 2 && (arePowersOf(2, c.values) || arePowersOf(10, c.values))
	return isChosen && isPlaced && s.lowest > 0 && c.onCases().doubles
}

func (c *column) spansMagnitudes() bool {
	s := c.spaced()
	return c.leads() && !s.small && s.lowest > 0 && s.highest >= 10*s.lowest && arePicked(c.values)
}

// standsAmongSettings reports whether a label or a setting comes between c and the metrics, or c is
// round and follows a numeric setting.
func (c *column) standsAmongSettings() bool {
	v, s := c.survey, c.spaced()
	if !c.isBare() || s.lowest <= 0 && !s.repeating {
		return false
	}
	if c.leads() && slices.ContainsFunc(slice.First(v.columns[c.index+1:v.firstMetric], maxHeld), (*column).isLikelyLabel) {
		return true
	}
	before := c.beside(-1)
	followsSetting := before != nil && before.role == Dimension && before.isNumeric()
	return followsSetting && s.round && s.lowest > 0 && (c.leads() && c.whole || s.repeating)
}

// isChosenFraction knows a "loss_rate" of 0, 0.05 and 0.1 that a test imposed, and did not measure.
func (c *column) isChosenFraction() bool {
	v, s := c.survey, c.spaced()
	if c.whole || !s.round || s.lowest < 0 || s.highest > 1 || !c.isBare() || !c.leads() {
		return false
	}
	for _, next := range slice.First(v.columns[c.index+1:], maxHeld) {
		switch {
		case next.isNumeric() && next.isNamedSetting():
			return c.onCases().separates
		case next.isNumeric() && !next.spaced().round:
			return false
		}
	}
	return false
}

func (c *column) isLikelyLabel() bool {
	return c.role == Dimension || c.role == Undecided && c.isNamedSetting()
}

func (c *column) isLeadingConstant() bool {
	s := c.spaced()
	return c.leads() && s.steady && c.isBare() && s.lowest != 0
}

// isSteadyCount reports whether c is like a "total_count" of 32000000 throughout.
func (c *column) isSteadyCount() bool {
	const fewest = 3
	s := c.spaced()
	return c.trails() && c.constant && c.isBare() && s.round && s.lowest >= 100 && len(c.values) >= fewest
}

// isWorkload reports whether a name such as "ops" stands over how much was asked for.
func (c *column) isWorkload() bool {
	s := c.spaced()
	isNamed := c.words.EndIn(vocabulary.Workloads) && c.isBare() && !c.words.Any(vocabulary.Failures+vocabulary.Checks)
	return isNamed && s.round && s.lowest >= 100 && c.fractions == 0 && c.leads() && len(c.values) > 1
}

func (c *column) separatesLists() bool {
	return c.leads() && c.isBare() && c.whole && c.survey.hasLists && c.onCases().separates
}

// isLoopCount reports whether c says how often the code was called or timed. A solver's iterations
// are a result, and a count that the time rises with is a setting.
func (c *column) isLoopCount() bool {
	isRuns := c.words.EndIn(vocabulary.RunCounts)
	isLoops := c.words.EndIn(vocabulary.LoopCounts)
	if c.fractions > 0 || !isRuns && !isLoops && !c.words.Are(vocabulary.Tallies+" ops calls ") {
		return false
	}
	s, e := c.spaced(), c.onCases()
	isCalibrated := !s.small && c.fallsAsTimeRises()
	switch {
	case c.splitsLevels(), c.explainsUnlikeRows(), e.separates && s.round && e.widest >= 5:
		return false
	case isLoops && c.survey.timesWholeLoop():
		return false
	case isRuns:
		return isCalibrated || !e.separates && (c.constant || s.balanced || c.survey.hasCentre)
	case isLoops:
		return isCalibrated || s.round && !s.small || c.constant && len(c.values) > 2
	}
	return isCalibrated && (!s.round || c.wavers()) && s.lowest >= 100 && !c.isPlainlyMeasured()
}

// timesWholeLoop reports whether the only time is a total, which means nothing without its count.
func (v *survey) timesWholeLoop() bool {
	isTotal := func(c *column) bool { return c.words.Any(" total ") }
	isOther := func(c *column) bool { return c.isNumeric() && c.isTimeOrRate() && !isTotal(c) }
	return v.has(func(c *column) bool { return c.isTimeOrRate() && isTotal(c) }) && !v.has(isOther)
}

// fallsAsTimeRises reports whether c is high wherever some cost is low, as a calibrated count is.
func (c *column) fallsAsTimeRises() bool {
	return slices.ContainsFunc(c.survey.responses, func(cost *column) bool {
		isTime := cost.isTime() || cost.metric.Better == unit.Lower
		return isTime && cost != c && fitLogs(oneGroup(len(c.survey.rows)), c.numbers(), cost.numbers()).r < -0.9
	})
}

func (c *column) numbersRows() bool {
	s := c.spaced()
	isSerial := c.index == 0 && c.fractions == 0 && s.consecutive && s.distinct == len(c.survey.rows) && s.distinct >= 8
	return isSerial && !c.isNamedSetting() && c.survey.knownCases().count > 1
}

// isFixedLength reports whether c is like a "duration" of 30 s in every row.
func (c *column) isFixedLength() bool {
	const shortest = 10 // a coarse clock gives smaller numbers every time
	if !c.constant || !c.isTime() || len(c.values) < 2 || c.values[0] < shortest || !arePicked(c.values) {
		return false
	}
	isCost := func(other *column) bool { return other.isNumeric() && other.isCost() && !other.constant }
	first := c.survey.find(isCost)
	isStatistic := c.words.Any(vocabulary.Aggregates) || vocabulary.IsPercentile(c.metric.Name)
	return first != nil && first.index > c.index && !isStatistic && (c.isOftenMeasured() || len(c.values) > 3)
}

// isSpanOfData reports whether c is how many hours or days of input there were, going by the far finer time after it.
func (c *column) isSpanOfData() bool {
	isFineTime := func(other *column) bool {
		return other.index > c.index && other.fractions > 0 && (other.isTime() || other.words.StartIn(" t "))
	}
	return c.words.Are(" hours days ") && c.whole && c.spaced().highest >= 24 && c.survey.has(isFineTime)
}
