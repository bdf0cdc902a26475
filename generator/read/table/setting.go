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
	named := c.words.nameSetting() && couldBeSize
	switch {
	case c.isRun:
		return metric, "runs side by side"
	case c.isMeasured():
		return metric, "named as a measurement"
	case u.IsRate(), u.Known() && !leading && !named:
		return metric, "has a unit"
	}
	s := spacingOf(c.values)
	why := ""
	switch {
	case named && v.isNamedSetting(c, s, leading):
		why = "named as a setting"
	case !couldBeSize || c.fractions > 0 && c.index > 0:
		if leading && s.round && s.balanced && s.distinct > 1 && (couldBeSize || len(c.values) >= 6) && v.separates(c) {
			why = "a few round values, before the metrics"
		}
	case !leading:
		if s.round && s.balanced && !s.small && s.distinct > 1 && v.crosses(c, s) {
			why = "a few round values, each tried with every case"
		}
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
	case bare && s.round && s.repeating && (v.isDimension(c.index+1) || few && v.isDimension(c.index-1) && v.columns[c.index-1].isNumeric()):
		return "stands among the settings"
	case bare && s.round && s.lowest > 0 && (!s.small || s.distinct <= 2) && v.standsBySetting(c) && slices.ContainsFunc(v.columns[c.index+1:], hasTime):
		return "round values between a setting and a time"
	case bare && slices.ContainsFunc(v.columns, func(c *column) bool { return c.lists > 0 }) && v.separates(c):
		return "tells lists of samples apart"
	}
	return ""
}

// standsBySetting reports whether c follows a numeric dimension, or precedes what is named as one.
func (v *survey) standsBySetting(c *column) bool {
	return v.isDimension(c.index-1) && v.columns[c.index-1].isNumeric() || c.index+1 < len(v.columns) && v.columns[c.index+1].words.nameSetting()
}

func hasTime(c *column) bool { return c.unit().IsTime() }

func (v *survey) isDimension(index int) bool {
	return index >= 0 && index < len(v.columns) && v.columns[index].role == dimension
}

// A spacing describes how a column's numbers are laid out, which is what tells the values that
// someone chose from those that were measured.
type spacing struct {
	distinct    int
	round       bool // nearly all are numbers that people pick
	small       bool // so small that any of them would pass for round
	repeating   bool // each comes up twice or more, on average
	balanced    bool // and about equally often, or in long runs
	ordered     bool // only rising, or only falling
	consecutive bool // mostly one apart
	lowest      float64
}

func spacingOf(values []float64) spacing {
	if len(values) == 0 {
		return spacing{}
	}
	sorted := slices.Sorted(slices.Values(values))
	s := spacing{lowest: sorted[0], small: sorted[len(sorted)-1] <= number.Small}
	round, steps, fewest, most := 0, 0, len(values), 0
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		s.distinct++
		fewest, most = min(fewest, end-start), max(most, end-start)
		if number.IsRound(sorted[start]) {
			round++
		}
		if start > 0 && sorted[start]-sorted[start-1] == 1 {
			steps++
		}
	}
	rises, falls := 0, 0
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	s.round = 4*round >= 3*s.distinct
	s.repeating = 2*s.distinct <= len(values)
	s.balanced = s.repeating && (fewest >= 2 && 2*fewest >= most || 4*(rises+falls) <= len(values))
	s.ordered = s.distinct > 1 && (rises == 0 || falls == 0)
	s.consecutive = 2*steps > s.distinct-1
	return s
}
