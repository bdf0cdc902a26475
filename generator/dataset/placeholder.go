package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// FailPlaceholders fails the rows of a home-made table in which a -1, a 0 or a type's limit stands among
// real times or rates. Tools' metrics are left to their readers, which know what such values mean.
func (t *Table) FailPlaceholders() {
	var unresolved []*Column
	for _, c := range t.Columns {
		if c.Why == "" {
			continue
		}
		signs := signsOf(c)
		if signs.zeros > 0 && signs.greatest == 0 && isUnresolved(t, c) {
			unresolved = append(unresolved, c)
			continue
		}
		if signs.greatest >= math.MaxInt32 {
			markLimits(c)
		}
		if signs.manyNegatives {
			continue
		}
		if signs.negative != 0 {
			markNegative(c, signs)
		}
		// Several zeros would speak against a column that was only taken for a time.
		hasZeroTime := signs.zeros > 0 && isTimeOrSpeed(c) || signs.zeros == 1 && c.Guess == GuessedTime
		if hasZeroTime && signs.isFarFromZero(c) && !hasCoarseClock(t, c) {
			markZeros(t, c)
		}
	}
	for _, c := range unresolved {
		t.Ignored = append(t.Ignored, Ignored{c.Header, "zero in every row, though the mean is not: the clock was too coarse"})
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c *Column) bool { return slices.Contains(unresolved, c) })
}

// isUnresolved reports whether a column of zeros is one rival's percentile of a time whose mean is above
// zero. A slow clock reads 0 for most single calls, which would pass for the best.
func isUnresolved(t *Table, c *Column) bool {
	rank, quantity, isPercentile := vocabulary.ParsePercentile(c.Name)
	isRival := func(other *Column) bool {
		p, _, ok := vocabulary.ParsePercentile(other.Name)
		return ok && p == rank && other != c
	}
	isMean := func(other *Column) bool {
		words := vocabulary.Split(other.Name)
		isSameQuantity := slices.Equal(words.Without(vocabulary.Centres), vocabulary.Split(quantity))
		return words.Any(vocabulary.Centres) && isSameQuantity && other.Unit.IsTime() && signsOf(other).zeros == 0
	}
	return isPercentile && c.TakesTime() && !c.HasFailures() &&
		slices.ContainsFunc(t.Columns, isMean) && slices.ContainsFunc(t.Columns, isRival)
}

// signs describe the values of a column around zero.
type signs struct {
	negative      float64 // the first below zero, or 0
	manyNegatives bool    // there is another, so they are differences
	zeros         int
	greatest      float64
	least         int // the row of the least value above zero, or -1
}

func signsOf(c *Column) signs {
	s, least := signs{least: -1}, math.Inf(1)
	for row, v := range c.All() {
		switch {
		case v > 0:
			if v > s.greatest {
				s.greatest = v
			}
			if v < least {
				least, s.least = v, row
			}
		case v == 0:
			s.zeros++
		case v < 0 && s.negative == 0:
			s.negative = v
		case v < 0 && v != s.negative:
			s.manyNegatives = true
		}
	}
	return s
}

// isFarFromZero reports whether the least value is so many ticks of its last digit that a real
// time could hardly have been rounded to 0.
func (s signs) isFarFromZero(c *Column) bool {
	if s.least < 0 {
		return false
	}
	least := c.Value(s.least) / c.Factor(s.least)
	const digits = 12 // drops what a conversion adds
	least, _ = strconv.ParseFloat(strconv.FormatFloat(least, 'g', digits, 64), 64)
	_, fraction, _ := strings.Cut(strconv.FormatFloat(least, 'f', -1, 64), ".")
	decimals := max(c.DecimalsOf(s.least), len(fraction))
	// A format may pad a coarse clock's readings with zeros, as in 0.003000.
	const telling = 5 // values
	if values := c.Numbers(); len(values) >= telling && c.Factor(s.least) == 1 {
		if step := stats.Step(slices.DeleteFunc(slices.Clone(values), math.IsNaN), 1, 0); step > 0 {
			decimals = min(decimals, int(math.Round(-math.Log10(step))))
		}
	}
	const ticks = 20
	return least*math.Pow10(decimals) >= ticks
}

// hasCoarseClock reports whether every case is mostly zeros, with a few ticks of a slow clock among them.
func hasCoarseClock(t *Table, c *Column) bool {
	const longestTick = 0.016 // Windows's, in seconds
	toSeconds, isTime := c.Unit.To(unit.Parse(unit.Seconds))
	if !isTime {
		return false
	}
	type readings struct{ zeros, ticks int }
	byCase := make([]readings, t.CaseCount())
	for row, v := range c.All() {
		switch r := &byCase[t.Cases[row]]; {
		case v*toSeconds > longestTick:
			return false
		case v == 0:
			r.zeros++
		default:
			r.ticks++
		}
	}
	isFine := func(r readings) bool { return r != readings{} && (r.ticks < 2 || r.zeros < r.ticks) }
	return !slices.ContainsFunc(byCase, isFine)
}

// TakesTime reports whether c is a measure of the whole of some work, which cannot truly be 0.
func (c *Column) TakesTime() bool {
	return !c.Minor && !c.Additive && isTimeOrSpeed(c) && !vocabulary.Overheads.In(c.Name)
}

func isTimeOrSpeed(c *Column) bool {
	words := vocabulary.Split(c.Name)
	if words.Any(vocabulary.Ratios) {
		return false
	}
	isNamed := words.Any(vocabulary.Durations+vocabulary.Centres) ||
		vocabulary.IsPercentile(c.Name) && words.Any(vocabulary.TimeSuffixes)
	isTime := c.Unit.IsTime() || !c.Unit.Known() && isNamed
	isSpeed := c.Better == unit.Higher && (c.Unit.IsRate() || words.Any(" throughput "))
	return c.Better == unit.Lower && isTime || isSpeed
}

// markLimits fails the times and rates that are the largest number of some type: a minimum that was
// never set, or a count that wrapped around.
func markLimits(c *Column) {
	if !isTimeOrSpeed(c) {
		return
	}
	const written = 1e-5 // the error of "1.84467e+19"
	isNear := func(v, limit float64) bool { return math.Abs(v/limit-1) < written }
	for row, v := range c.All() {
		isLargest := isNear(v, math.MaxInt64) || isNear(v, math.MaxUint64) || isNear(v, math.MaxFloat32) || isNear(v, math.MaxFloat64)
		if isLargest || v == math.MaxInt32 || v == math.MaxUint32 {
			c.Fail(row, Placeholder)
		}
	}
}

// markNegative takes a lone negative number for a failure where no real value could be below zero.
// Among sizes and counts it more often means that nothing was measured.
func markNegative(c *Column, s signs) {
	isMinusOne := s.negative == -1 && !vocabulary.Ratios.In(c.Name)
	isUnnamed := c.Better == unit.Unknown && !c.Unit.Known()
	failed := (isTimeOrSpeed(c) || c.Guess == GuessedTime) && s.negative == math.Trunc(s.negative) ||
		isMinusOne && isUnnamed && s.zeros == 0 && s.isFarFromZeroOrFractional(c)
	if !failed && (!isMinusOne || c.Better == unit.Unknown) {
		return
	}
	for row, v := range c.All() {
		switch {
		case v != s.negative:
		case failed:
			c.Fail(row, Placeholder)
		default:
			c.Set(row, math.NaN())
		}
	}
}

func (s signs) isFarFromZeroOrFractional(c *Column) bool {
	return s.isFarFromZero(c) || slices.ContainsFunc(c.Numbers(), func(v float64) bool { return v > 0 && v != math.Trunc(v) })
}

// markZeros spares what can truly take no time: the small end of a sweep, a part of a time such as a
// pause, and a phase that one benchmark lacks altogether, so long as the rest of its row was measured.
func markZeros(t *Table, c *Column) {
	words := vocabulary.Split(c.Name)
	isPart := words.Any(vocabulary.Overheads)
	isWhole := len(words.Without(vocabulary.Durations+vocabulary.Centres+" total ")) == 0 || c.Name == c.Unit.Name
	isSmall, isEverTimed := smallEnds(t, c), timedBenchmarks(t, c)
	for row, v := range c.All() {
		if v != 0 || isSmall(t.Cases[row]) || isPart && len(t.Columns) == 1 {
			continue
		}
		isMeasured := func(other *Column) bool { return other.Value(row) > 0 && (isPart || isTimeOrSpeed(other)) }
		isOptional := isPart || !isWhole && !isEverTimed(t.Cases[row])
		if !isOptional || !slices.ContainsFunc(t.Columns, isMeasured) {
			c.Fail(row, Placeholder)
		}
	}
}

// timedBenchmarks returns a test of whether some case with the same texts for labels is above zero.
func timedBenchmarks(t *Table, c *Column) func(CaseID) bool {
	benchmarks := NewGrouper(slices.DeleteFunc(slices.Clone(t.Dimensions), holdsNumbers))
	for row, v := range c.All() {
		if v > 0 {
			benchmarks.Group(t.Cases[row])
		}
	}
	timed := benchmarks.Len()
	return func(id CaseID) bool { return benchmarks.Group(id) < timed }
}

// holdsNumbers reports whether d has several values, and starts with a number.
func holdsNumbers(d *Dimension) bool {
	if len(d.Values) < 3 {
		return false
	}
	_, isNumber := ParseLabel(d.Values[1])
	return isNumber
}

// smallEnds returns a test of whether a case is smaller, in some numeric setting, than every like
// case that has a time above zero.
func smallEnds(t *Table, c *Column) func(CaseID) bool {
	var tests []func(CaseID) bool
	for i, d := range t.Dimensions {
		if !holdsNumbers(d) || c.Better != unit.Lower {
			continue
		}
		alike := NewGrouper(slices.Delete(slices.Clone(t.Dimensions), i, i+1))
		least := map[int]float64{}
		for row, v := range c.All() {
			setting, ok := d.Number(t.Cases[row])
			if !ok || !(v > 0) {
				continue
			}
			group := alike.Group(t.Cases[row])
			if known, seen := least[group]; !seen || setting < known {
				least[group] = setting
			}
		}
		tests = append(tests, func(id CaseID) bool {
			setting, _ := d.Number(id)
			known, seen := least[alike.Group(id)]
			return seen && setting < known
		})
	}
	return func(id CaseID) bool {
		return slices.ContainsFunc(tests, func(test func(CaseID) bool) bool { return test(id) })
	}
}
