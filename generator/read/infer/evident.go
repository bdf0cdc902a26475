package infer

// This file holds the evidence that a column gives alone, by its name, its origin or its cells.

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/stats"
	"benchbook/generator/vocabulary"
)

func (c *column) isAskedDimension() bool { return c.isNamedIn(c.survey.opts.Dimensions) }
func (c *column) isAskedMetric() bool    { return c.isNamedIn(c.survey.opts.Metrics) }
func (c *column) isAsked() bool          { return c.isAskedDimension() || c.isAskedMetric() }

func (c *column) isSecondHeader() bool { return c.origin == layout.SecondHeader }
func (c *column) isAcross() bool       { return c.origin == layout.Across }
func (c *column) isCrossing() bool     { return c.origin == layout.Crossing }
func (c *column) isObjectKey() bool    { return c.origin == layout.ObjectKey }
func (c *column) isEnclosing() bool    { return c.origin == layout.Enclosing }

func (c *column) isListed() bool  { return c.origin == layout.Listed }
func (c *column) isOverall() bool { return c.origin == layout.Overall }

func (c *column) isOverallResult() bool {
	return c.isOverall() && (c.isMeasured || !c.isBare() || !c.whole || !c.isNumeric())
}

func (c *column) isOverallSetting() bool {
	return (c.isOverall() || c.origin == layout.Beside) && arePicked(c.values) && c.onCases().separates
}

func (c *column) isText() bool       { return !c.isNumeric() }
func (c *column) isEmpty() bool      { return c.filled() == 0 && c.constant }
func (c *column) holdsLists() bool   { return c.lists > 0 }
func (c *column) holdsSpreads() bool { return c.spreads > 0 }
func (c *column) isRepeat() bool     { return c.isRun }

// isPrivate keeps a credential that is all digits from being published as a measurement. Labels are
// screened later, once the files are merged.
func (c *column) isPrivate() bool {
	privacy := vocabulary.PrivacyOf(c.header)
	if c.isNumeric() {
		return privacy == vocabulary.Secret && c.fractions+c.lists == 0 && c.isBare() && !c.isMeasured
	}
	return privacy == vocabulary.Secret || c.leaf.Are(vocabulary.Surroundings)
}

func (c *column) isConstantSecret() bool {
	isVariable := c.isText() && c.isNested() && c.words[0] == "env" && !c.isCircumstance()
	isCredential := c.isPrivate() && vocabulary.PrivacyOf(c.header) == vocabulary.Secret
	return c.constant && (isVariable || isCredential || c.isText() && c.leaf.Are(" token "))
}

func (c *column) isTimestamp() bool {
	switch {
	case 2*c.dates > c.filled(), c.holdsTimesOfDay():
		return true
	case c.words.EndIn(vocabulary.Clocks):
		return c.isText() || c.fractions == 0 || c.holdsUnixTimes(1)
	case c.isBare() && (c.words.StartIn(" timestamp ") || c.words.Are(" epoch unix ")):
		return c.isNumeric() && (c.holdsUnixTimes(1) || c.holdsUnixTimes(1000))
	case !c.words.EndIn(" time ") || c.isCentre() || !c.isBare():
		return false
	}
	// A duration in nanoseconds can be as large, but would be whole, and would vary more.
	isLogged := slices.Contains(c.survey.sheet.Names, "level") && slices.ContainsFunc(c.survey.sheet.Names, vocabulary.Messages.Has)
	if c.words.StartIn(vocabulary.Ends) || isLogged {
		return c.holdsUnixTimes(1) || c.holdsUnixTimes(1000)
	}
	return !c.whole && c.holdsUnixTimes(1)
}

// isWantedDate reports whether a history asks for its dates by their usual names, and c has them under another.
func (c *column) isWantedDate() bool {
	v := c.survey
	isNamed := func(name string) bool { return vocabulary.Dates.Has(dataset.Key(name)) }
	if !slices.ContainsFunc(v.opts.Dimensions, isNamed) || slices.ContainsFunc(v.sheet.Names, isNamed) {
		return false
	}
	return c == v.find(func(other *column) bool { return other.isTimestamp() && !other.holdsTimesOfDay() })
}

// holdsTimesOfDay tells "08:45" on a clock from minutes and seconds. Under a bare "time" it takes
// another cost beside it, and a clock that never goes back.
func (c *column) holdsTimesOfDay() bool {
	if !strings.Contains(c.first, ":") || c.metric.Unit.Known() {
		return false
	}
	isOtherCost := func(other *column) bool { return other != c && other.isNumeric() && other.isCost() }
	_, falls := turns(c.values)
	isClock := c.words.Are(" time ") && falls == 0 && c.survey.has(isOtherCost)
	isNamed := c.words.Without(" time ").EndIn(vocabulary.Moments) && !c.words.Any(" wall ")
	return (isClock || isNamed) && !slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		return !literal.IsTimeOfDay(r.Cells[c.index])
	})
}

// holdsUnixTimes reports whether the numbers count from 1970 to our own day, in so many steps a second.
func (c *column) holdsUnixTimes(perSecond float64) bool {
	return len(c.values) > 0 && !slices.ContainsFunc(c.values, func(v float64) bool {
		return v != 0 && (v < 1e9*perSecond || v > 2.2e9*perSecond)
	})
}

// isCircumstance takes a number for a commit's hash that happens to have no letters.
func (c *column) isCircumstance() bool {
	if c.isMeasured {
		return false
	}
	if c.isNumeric() {
		countsCPUs := c.constant && len(c.words) > 1 && c.words.Counts(" cpus gpus ")
		return (countsCPUs || c.words.Any(vocabulary.Commits)) && c.fractions == 0 && c.isBare()
	}
	return c.words.Any(vocabulary.Machines + vocabulary.Commits)
}

func (c *column) isEnclosingFigure() bool {
	if !c.isEnclosing() || !c.isNumeric() {
		// A list of lists is a trace or a histogram.
		rest, isList := strings.CutPrefix(c.first, "[")
		return c.isEnclosing() && isList && strings.HasPrefix(strings.TrimSpace(rest), "[")
	}
	isSetting := c.words.Any(vocabulary.Parameters)
	varies := c.fractions > 0 && !c.constant && !c.words.Any(vocabulary.Identities)
	return c.isMeasured && !c.isMachinePart() || c.lists > 0 || !isSetting && (c.isTime() || varies)
}

// isMachinePart reports whether c is like "system.memory_gb".
func (c *column) isMachinePart() bool {
	return c.isNested() && c.words.StartIn(vocabulary.Setups)
}

// isEnclosingDump leaves out what a report says of its surroundings at length.
func (c *column) isEnclosingDump() bool {
	if !c.isEnclosingConstant() {
		return false
	}
	return c.sentences+c.compounds > 0 || strings.ContainsAny(c.first, `/\`) || c.isText() && c.isNested() || c.isNote()
}

func (c *column) isEnclosingConstant() bool { return c.isEnclosing() && c.constant }

func (c *column) isCounter() bool {
	name := c.words.Without(vocabulary.Serials)
	if len(name) > 1 {
		name = name.Without(vocabulary.Subscripts)
	}
	isUnnamed := c.index == 0 && (c.header == "" || c.header == "#" || c.words.Are(vocabulary.Numberings+" i "))
	isNamed := name.EndIn(vocabulary.Indexes) && (len(name) == 1 || name.EndIn(vocabulary.SureRepeats+" seed "))
	isNamed = isNamed || len(c.words) > 1 && name.Are(vocabulary.Engagements+" request req ")
	if !isUnnamed && !isNamed || !c.isNumeric() || !c.whole || c.lists > 0 || c.partsLevels() || c.countsSteps() {
		return false
	}
	s := c.spaced()
	switch {
	case isUnnamed && c.fractions > 0:
		return false
	case c.header == "" && s.distinct < len(c.values) && (s.lowest > 0 || s.ordered):
		return false // with no name to go by, it could as well be a number of threads
	case isUnnamed:
		return s.consecutive && s.lowest <= 1 && (c.header != "" || c.countsOn()) && !c.ordersResults()
	case !c.isBare():
		return false
	case name.EndIn(" seed "), !s.round && s.distinct > 50 && s.lowest < 100:
		return true
	}
	return s.consecutive && (s.distinct > 1 || s.lowest <= number.Small)
}

// countsOn tells numbers for rows from 1, 2, 4 or 1 to 4, which are more often threads.
func (c *column) countsOn() bool {
	s := c.spaced()
	return s.lowest == 0 || s.highest == float64(s.distinct) && s.distinct > 2
}

func (c *column) holdsBounds() bool { return c.lists > 0 && c.words.Any(vocabulary.Bounds) }

func (c *column) isListOfSettings() bool { return c.lists > 0 && c.words.EndIn(vocabulary.Settings) }

func (c *column) lacksEveryValue() bool {
	isNamed := c.isMeasured && !c.words.Any(vocabulary.Failures) || c.isTimeOrRate()
	return isNamed && c.filled() == c.standIns || c.constant && c.index > 0 && vocabulary.Pendings.Names(c.first)
}

func (c *column) isChecksum() bool {
	if c.words.EndIn(vocabulary.Checksums) && c.index > 0 && (c.isNumeric() || c.holdsHashes()) {
		return !c.isTimeOrRate() && (c.fractions == 0 || c.words.EndIn(" checksum ") && c.survey.hasCost && c.isBare())
	}
	if c.words.EndIn(" id ") && c.words.Any(vocabulary.Repeats+vocabulary.Engagements) {
		return c.holdsHashes()
	}
	return c.isNumeric() && c.whole && c.fractions == 0 && c.spaced().highest > 1<<60 && !c.isMeasured
}

// holdsHashes reports whether the cells are hexadecimal, or UUIDs.
func (c *column) holdsHashes() bool {
	return !slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		cell := r.Cells[c.index]
		return len(cell) < 6 || strings.Trim(cell, "0123456789abcdefABCDEFx-") != ""
	})
}

// isCheck reports whether c is like "pass_memory": it may be false in a run that was sound.
func (c *column) isCheck() bool {
	isNamed := len(c.words) > 1 && (c.words.StartIn(" pass passed ") || c.words.EndIn(" ok passed "))
	return isNamed && c.isBare() && c.holdsOnly(vocabulary.Yeses+vocabulary.Noes)
}

// holdsOnly reports whether every cell is blank or one of some words.
func (c *column) holdsOnly(words vocabulary.List) bool {
	return !slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		cell := r.Cells[c.index]
		return cell != "" && !words.Has(strings.ToLower(cell))
	})
}

func (c *column) isRatioOfFolded() bool {
	return c.origin == layout.Beside && (c.words.Any(vocabulary.Ratios) || strings.ContainsAny(c.header, "Δ%×"))
}

// comparesInWords reports whether c has cells such as "3.0x slower" and "40% less", after the results that
// they come from. Without their words, the numbers would point both ways.
func (c *column) comparesInWords() bool {
	worded := 0
	for _, r := range c.survey.rows {
		if isWordedRatio(r.Cells[c.index]) {
			worded++
		}
	}
	isResult := func(other *column) bool { return other.index < c.index && other.index > 0 && other.isNumeric() }
	return worded > 0 && 2*worded >= c.filled() && c.survey.has(isResult)
}

func isWordedRatio(cell string) bool {
	at := strings.IndexAny(cell, "x×%")
	if at < 1 || !strings.Contains(cell[at:], " ") || strings.Trim(cell[:at], "0123456789.,~≈+-* ") != "" {
		return false
	}
	return vocabulary.Split(strings.TrimLeft(cell[at:], "x×%")).StartIn(vocabulary.Degrees)
}

func (c *column) isRemarkOnFolded() bool { return c.origin == layout.Beside && !c.onCases().separates }

// isProcessID tells the system's number for a process from a program's own for its workers.
func (c *column) isProcessID() bool {
	const lowest = 1000
	return c.words.Are(" pid ppid processid ") && c.whole && c.spaced().lowest >= lowest && c.survey.has((*column).isText) &&
		c.spaced().distinct == len(c.values) && !c.spaced().consecutive
}

// identifiesRepeats tells an id that a database gave each run from one that names a query or an input.
// The rows that it would part come in runs of one length, and take about as long.
func (c *column) identifiesRepeats() bool {
	rows := len(c.survey.rows)
	if !c.words.Are(" id ") || !c.spaced().consecutive || 10*c.spaced().distinct < 9*rows {
		return false
	}
	cases, cost := c.survey.roughCases()
	const many = 50 // more than people write out, and so few that a sample of a long table shows them
	if rows >= many*cases.count && cases.count > 1 {
		return true
	}
	if cost == nil || cases.count < 2 || rows < 3*cases.count || rows%cases.count != 0 {
		return false
	}
	return stats.Median(extents(cases, cost.numbers())) < 1.5
}

// roughCases groups the rows by their texts and named settings, before any role is known, and
// returns the first cost that is finely measured, if there is one.
func (v *survey) roughCases() (cases grouping, cost *column) {
	cases = v.titleGroups()
	for _, c := range slice.First(v.columns, maxHeld) {
		switch {
		case c.isText() && c.dates == 0, c.isNamedSetting() && c.spaced().repeating:
			cases = cases.split(c)
		case c.isNumeric() && c.isCost() && (cost == nil || cost.whole && !c.whole):
			cost = c
		}
	}
	return cases, cost
}

// roughResults is like roughCases, and takes the last column where none is named as a cost.
func (v *survey) roughResults() (cases grouping, result *column) {
	cases, result = v.roughCases()
	return cases, cmp.Or(result, v.columns[len(v.columns)-1])
}

// countsSteps reports whether the cost climbs tenfold with what is named as a counter, as it does with
// the iterations of a search.
func (c *column) countsSteps() bool {
	if c.header == "" || c.spaced().distinct > maxLevels {
		return false
	}
	cases, cost := c.survey.roughCases()
	if cost == nil || slices.Max(extents(cases, cost.numbers())) < 10 {
		return false
	}
	return c.spaced().distinct > 3 && fitLogs(cases, c.numbers(), cost.numbers()).r > 0.9
}

// partsLevels reports whether what is named as a counter has a few values, each with repeats of its
// own, whose costs lie much further apart than one run's luck could put them.
func (c *column) partsLevels() bool {
	const few, far = 8, 3
	if s := c.spaced(); s.distinct < 2 || s.distinct > few || !s.repeating {
		return false
	}
	cases, result := c.survey.roughResults()
	if result == c || slices.Max(extents(cases, result.numbers())) < far {
		return false
	}
	finer := cases.split(c)
	return stats.Median(extents(finer, result.numbers())) < 1.5 && differsBetween(cases, finer, result.numbers())
}

func (c *column) isIdentifier() bool {
	isPlain := c.isBare() && c.cellUnit.Name == "" && !vocabulary.IsPercentile(c.header)
	return isPlain && c.words.EndIn(vocabulary.Identities) && (c.fractions == 0 || c.words.EndIn(vocabulary.Versions))
}

// holdsVersions knows a column "python" of 3.9 and 3.12. Beside a column "ruby" it would hold times.
func (c *column) holdsVersions() bool {
	isBrand := func(other *column) bool { return other.isNumeric() && other.words.Any(vocabulary.Brands) }
	if len(c.words) != 1 || !isBrand(c) || !c.isBare() || c.fractions == 0 || c.filled() != len(c.values) {
		return false
	}
	isOther := func(other *column) bool { return other != c && other.isNumeric() }
	isRival := func(other *column) bool {
		return isOther(other) && (isBrand(other) || other.words.Any(vocabulary.Implementations))
	}
	precedesOther := slices.ContainsFunc(c.survey.columns[c.index:], isOther)
	if !precedesOther || c.survey.has(isRival) || slices.Min(c.values) < 1 || slices.Max(c.values) > 2*slices.Min(c.values) {
		return false
	}
	// Measurements are printed with the same number of digits, so beside other such they prove nothing.
	var hasDecimals [3]bool
	for _, r := range c.survey.rows {
		_, minor, _ := strings.Cut(r.Cells[c.index], ".")
		if len(minor) >= len(hasDecimals) {
			return false
		}
		hasDecimals[len(minor)] = true
	}
	return c.survey.hasCost || c.index == 0 && hasDecimals[1]
}

// holdsCommaLists knows "15,17" under a name that is of no measurement, in a table whose times are like 0.25.
func (c *column) holdsCommaLists() bool {
	if c.mark('.') != ',' || c.isMeasured || !c.isBare() || c.survey.opts.Decimal != 0 {
		return false
	}
	return c.survey.has(func(other *column) bool { return other.isCost() && other.mark(',') == '.' })
}

// headsSides reports whether c is like a "network latency" of 0, 50 and 100 ms, which was imposed on both sides.
func (c *column) headsSides() bool {
	isSide := func(side vocabulary.Side) func(*column) bool {
		return func(other *column) bool { return other.isNumeric() && vocabulary.SideOf(other.header) == side }
	}
	return c.index == 0 && vocabulary.SideOf(c.header) == vocabulary.Neither && c.spaced().round && !c.constant &&
		c.survey.has(isSide(vocabulary.Baseline)) && c.survey.has(isSide(vocabulary.Candidate))
}

// facesOtherSide reports whether c and the next column are called no more than "before" and "after".
func (c *column) facesOtherSide() bool {
	next := c.beside(1)
	if next == nil || !next.isNumeric() || len(c.words) != 1 || len(next.words) != 1 || c.unit() != next.unit() {
		return false
	}
	return vocabulary.AreSides([]string{c.words[0], next.words[0]})
}

// isGoal reports whether c is like "target_ms", beside what was measured.
func (c *column) isGoal() bool {
	isNamed := c.words.StartIn(vocabulary.Goals) || len(c.words) == 2 && c.words.EndIn(vocabulary.Goals)
	return isNamed && c.lists+c.spreads == 0 && c.spaced().round &&
		c.survey.has(func(other *column) bool { return other != c && other.isNumeric() && other.isCost() })
}

func (c *column) isParameter() bool {
	if !c.isNested() || c.lists > 0 {
		return false
	}
	isDescribed := c.group.EndIn(vocabulary.Specifications) && c.whole && !c.isMeasured
	return isDescribed || c.words.StartIn(vocabulary.Parameters)
}

// isPlainlyMeasured reports whether the name is of a measurement, and of nothing that people set.
func (c *column) isPlainlyMeasured() bool { return c.isMeasured && !c.isOftenMeasured() }

func (c *column) isOftenMeasured() bool {
	isImposed := c.words.EndIn(vocabulary.Imposed) || c.words.EndIn(vocabulary.Settings+vocabulary.Fractions)
	isStatistic := c.words.Any(vocabulary.Aggregates+" peak ") || vocabulary.IsPercentile(c.metric.Name)
	return c.isMeasured && isImposed && !isStatistic
}

func (c *column) isNote() bool { return c.leaf.Are(vocabulary.Notes) }

// holdsSentences spares the first label of a row, which names it however long it is.
func (c *column) holdsSentences() bool {
	return 2*c.sentences > c.texts && (c.trails() || c.followsLabel() && !c.onCases().separates)
}

func (c *column) holdsCompounds() bool {
	isList := strings.HasPrefix(c.first, "[") && c.followsLabel()
	return 2*c.compounds > c.texts && (c.trails() || c.metric.Unit.Known() || isList)
}

func (c *column) followsLabel() bool {
	return slices.ContainsFunc(c.survey.columns[:c.index], func(c *column) bool { return c.role == Dimension })
}

// isTrailingSerial reports whether c is like the id or the log file of a run, whose case several labels
// have already named. It would keep any two rows from pairing.
func (c *column) isTrailingSerial() bool {
	v := c.survey
	if !c.trails() || c.isDoubtfulText() {
		return false
	}
	cases, rows := c.onCases().cases, len(v.rows)
	isUnique := func(c *column) bool { return oneGroup(rows).split(c).count == rows }
	isNamed := c.words.Any(vocabulary.Alternatives + vocabulary.Rivals)
	isCrossed := len(cases.by) > 1 && cases.count == rows && !slices.ContainsFunc(cases.by, isUnique)
	return !isNamed && isCrossed && isUnique(c)
}

// isRepeatsAnswer reports whether c is like the route that a solver found. The labels before it and
// the number of the repeat already tell every row apart.
func (c *column) isRepeatsAnswer() bool {
	repeat := c.survey.find(func(other *column) bool { return other.role == counter && other.spaced().repeating })
	if repeat == nil || !c.trails() || c.words.Any(vocabulary.Alternatives+vocabulary.Rivals) {
		return false
	}
	e := c.onCases()
	return e.separates && e.cases.count > 1 && e.cases.split(repeat).count == len(c.survey.rows)
}

func (c *column) isRunningOrder() bool {
	return c.leaf.EndIn(" order ") && strings.HasPrefix(c.first, `["`) && c.isEnclosing()
}
