package table

import (
	"slices"

	"benchbook/generator/read/number"
	"benchbook/generator/unit"
)

// numericRole tells a setting from a measurement. A column is leading if no metric precedes it.
// In doubt it is a metric, unless the rows need it to be told apart: a wrong metric is one column
// too many, but a wrong dimension keeps every row from pairing.
func (v *survey) numericRole(c *column, leading bool) (role, string) {
	u := c.unit()
	couldBeSize := !u.Known() || u.Base == unit.Bytes
	named := c.words.nameSetting() && couldBeSize || leading && c.words.are(" bytes ")
	switch {
	case c.isRun:
		return metric, "runs side by side"
	case c.isMeasured() && !(leading && v.isWorkload(c)):
		return metric, "named as a measurement"
	case u.IsRate(), u.Known() && !leading && !named:
		return metric, "has a unit"
	}
	s := spacingOf(c.values)
	why := ""
	switch {
	case named && v.isNamedSetting(c, s, leading):
		why = "named as a setting"
	case leading && !named && v.hasRival(c):
		return metric, "like the numbers beside it"
	case leading && !u.Known() && v.opensRow(c, s):
		why = "chosen values, ahead of what is measured"
	case v.countsRuns(c, s):
		return ignored, "the number of runs"
	case !couldBeSize || c.fractions > 0 && c.index > 0:
		if leading && s.round && s.balanced && s.distinct > 1 && (couldBeSize || len(c.values) >= 6) && v.separates(c) {
			why = "a few round values, before the metrics"
		}
	case !leading:
		why = v.whyTrailingSetting(c, s)
	case c.index == 0 && c.fractions == 0 && s.consecutive && s.distinct == len(v.rows) && s.distinct >= 8 && v.cases().count > 1:
		return counter, "numbers the rows"
	default:
		why = v.whyLeadingSetting(c, s)
	}
	switch {
	case why != "":
		return dimension, why
	case u.Known():
		return metric, "has a unit"
	}
	return metric, "numbers that do not look chosen"
}

// isWorkload reports whether a name such as "ops" stands over how much was asked for.
func (v *survey) isWorkload(c *column) bool {
	if c.unit().Known() || c.fractions > 0 || !slices.ContainsFunc(v.columns[c.index+1:], hasTime) {
		return false
	}
	s := spacingOf(c.values)
	return s.round && s.repeating && s.lowest >= 1000
}

// countsRuns reports whether c says how often each row was measured. A solver's iterations are a result.
func (v *survey) countsRuns(c *column, s spacing) bool {
	isCount := c.words.endIn(runCountWords) || c.words.endIn(" iterations iters ") && s.round && (!s.small || c.constant && len(c.values) > 2)
	return isCount && c.fractions == 0 && (c.constant || s.balanced || slices.ContainsFunc(v.columns, isCentre)) && !v.separates(c)
}

// fewRows is the most rows that someone types by hand, when results too are round.
const fewRows = 12

// hasRival reports whether c and the next column are like "before" and "after": close in every row,
// in a small table that has no other column of times.
func (v *survey) hasRival(c *column) bool {
	if c.header == "" || len(v.rows) > fewRows || c.index+1 == len(v.columns) || slices.ContainsFunc(v.columns, isCost) {
		return false
	}
	next := v.columns[c.index+1]
	return next.role == undecided && !next.isMeasured() && !next.words.nameSetting() && next.unit() == c.unit() &&
		!slices.Equal(c.values, next.values) && !(arePowersOf(2, c.values) && arePowersOf(2, next.values)) &&
		slices.EqualFunc(c.values, next.values, func(a, b float64) bool { return max(a, b) <= 2*min(a, b) })
}

// opensRow reports whether c is among the settings that a row lists before its first clear
// measurement. Results are often rounded or small, so being round is not enough.
func (v *survey) opensRow(c *column, s spacing) bool {
	ahead := v.columns[c.index+1:]
	end := slices.IndexFunc(ahead, (*column).isClearlyMeasured)
	if end < 0 || s.lowest <= 0 || c.index == 0 && s.consecutive {
		return false
	}
	enclosed := slices.ContainsFunc(ahead[:end], func(c *column) bool { return c.role == dimension || c.words.nameSetting() })
	switch {
	case c.fractions > 0 && c.constant:
		return !c.whole && v.cases().count > 2
	case c.fractions > 0:
		return enclosed && (s.round && v.separates(c) || s.balanced && !v.separates(c))
	}
	return s.round && (enclosed || isCost(ahead[end]) && (s.repeating && !s.small || c.constant || arePowersOf(2, c.values) && slices.Max(c.values) > 2 || arePowersOf(10, c.values)))
}

// isClearlyMeasured reports whether a name, a unit or ragged fractions show a column to be a result.
func (c *column) isClearlyMeasured() bool {
	if c.role != undecided {
		return c.role == metric
	}
	return c.isMeasured() || hasTime(c) || c.unit().IsRate() || !c.whole && !c.constant && !number.IsRound(slices.Max(c.values)) && !number.IsRound(slices.Min(c.values))
}

// isNamedSetting checks a name against the values, since "size" or "threads" can be a result too.
func (v *survey) isNamedSetting(c *column, s spacing, leading bool) bool {
	switch {
	case c.fractions > 0:
		return leading && s.round
	case s.round:
		return true
	case !leading:
		return s.balanced && v.separates(c)
	}
	return c.index == 0 || c.words.are(" n ") || s.balanced && !c.unit().Known() ||
		(s.repeating || len(c.words) == 1 && !c.unit().Known()) && v.separates(c)
}

// whyLeadingSetting says why numbers that stand before every metric look chosen, if they do.
func (v *survey) whyLeadingSetting(c *column, s spacing) string {
	bare := !c.unit().Known()
	few := s.distinct > 1 && 4*s.distinct <= len(c.values)
	switch {
	case c.index == 0 && (s.balanced && (c.fractions == 0 || s.round) || s.consecutive && s.ordered && c.fractions == 0):
		return "regular values in the first column"
	case c.index == 0 && (s.round && (s.ordered || c.fractions == 0) || s.ordered && s.distinct > 2 && c.fractions == 0) &&
		(s.round && s.distinct > 3 || oneGroup(v.rows).sweeps(v.rows, c)):
		return "round or ordered values in the first column"
	case c.fractions > 0:
	case c.index == 0 && bare && s.lowest > 0 && slices.Max(c.values) >= 100*s.lowest:
		return "values far apart in the first column"
	case bare && s.distinct > 1 && s.distinct < len(c.values) && v.isDimension(c.index-1) && v.isDimension(c.index+1) && !v.separates(c):
		return "stands among the settings, and follows from them"
	case bare && c.constant && len(c.values) > 1 && s.lowest != 0:
		return "constant, before the metrics"
	case (s.balanced || s.round && (s.repeating && !s.small || few && !s.consecutive)) && v.separates(c):
		return "a few values that repeat, before the metrics"
	case s.round && (!s.small || s.ordered && s.distinct > 2) && v.cases().sweeps(v.rows, c):
		return "round values far apart, before the metrics"
	case bare && s.round && s.repeating && (v.isDimension(c.index+1) || few && v.followsSetting(c)):
		return "stands among the settings"
	case bare && s.round && s.lowest > 0 && (!s.small || s.distinct <= 2) && v.standsBySetting(c) && slices.ContainsFunc(v.columns[c.index+1:], hasTime):
		return "round values between a setting and a time"
	case bare && slices.ContainsFunc(v.columns, func(c *column) bool { return c.lists > 0 }) && v.separates(c):
		return "tells lists of samples apart"
	}
	return ""
}

// whyTrailingSetting is like whyLeadingSetting for numbers that follow a metric.
func (v *survey) whyTrailingSetting(c *column, s spacing) string {
	switch {
	case !s.round:
	case s.balanced && !s.small && s.distinct > 1 && v.crosses(c, s):
		return "a few round values, each tried with every case"
	case s.repeating && s.lowest > 0 && v.followsSetting(c):
		return "stands among the settings"
	case s.distinct > 2 && arePowersOf(2, c.values) && v.separates(c):
		return "powers of two that tell rows apart"
	}
	return ""
}

// standsBySetting reports whether c follows a numeric dimension, or precedes what is named as one.
func (v *survey) standsBySetting(c *column) bool {
	return v.followsSetting(c) || c.index+1 < len(v.columns) && v.columns[c.index+1].words.nameSetting()
}

func (v *survey) followsSetting(c *column) bool {
	return v.isDimension(c.index-1) && v.columns[c.index-1].isNumeric()
}

func hasTime(c *column) bool  { return c.unit().IsTime() }
func isCentre(c *column) bool { return c.words.any(centreWords) }

// isCost reports whether a column is a time, a rate or the like, and not a figure derived from one.
func isCost(c *column) bool {
	return hasTime(c) || c.unit().IsRate() || c.metric.Better == unit.Lower || isCentre(c)
}

func (v *survey) isDimension(index int) bool {
	return index >= 0 && index < len(v.columns) && v.columns[index].role == dimension
}
