package table

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A role is what a column is read as.
type role uint8

const (
	undecided role = iota
	dimension
	context
	private // a dimension whose values are replaced by numbers
	metric
	spread     // the error of a metric
	runCount   // the runs behind a summary
	metricName // in a long table, names the metric of each row
	unitName
	counter   // numbers the repeats
	unvarying // ignored because it never changes
	ignored
)

func (r role) isLabel() bool { return r == dimension || r == context || r == private }

func (c *column) assign(r role, why string) { c.role, c.why = r, why }

func (v *survey) withRole(r role) []*column {
	return slices.DeleteFunc(slices.Clone(v.columns), func(c *column) bool { return c.role != r })
}

// assignRoles settles first what a column shows alone, then the numbers that could be either a
// setting or a measurement, from left to right.
func (v *survey) assignRoles(opts source.Options) {
	for _, c := range v.columns {
		switch {
		case named(opts.Dimensions, &c.metric):
			c.assign(dimension, "as asked")
		case named(opts.Metrics, &c.metric):
			c.assign(metric, "as asked")
		default:
			c.assign(c.evidentRole())
		}
	}
	v.findLongForm()
	v.findSpreads()
	var last *column
	for _, c := range v.columns {
		if c.role == undecided || c.role == metric {
			last = c
		}
	}
	leading := true
	for _, c := range v.columns {
		switch {
		case c.role == dimension && c.why == whyText:
			v.reconsiderText(c, leading)
		case c.role == undecided:
			if c.assign(v.numericRole(c, leading)); c == last && leading && c.role != metric {
				c.assign(metric, "the last column of numbers")
			}
		}
		leading = leading && c.role != metric
	}
}

const whyText = "text"

// evidentRole returns the role that a column's name and cells settle, whatever stands beside it.
func (c *column) evidentRole() (role, string) {
	numeric := c.isNumeric()
	leaf := wordsOf(leafOf(c.header))
	isNested := len(leaf) < len(c.words)
	isPrivate := !numeric && (leaf.are(privateWords) || leaf.any(secretWords) && c.constant ||
		isNested && c.words[0] == "env" && !leaf.any(contextWords))
	switch {
	case c.origin == secondHeader:
		return dimension, "a second header row"
	case c.origin == objectKey:
		return dimension, "the keys of an object"
	case c.filled() == 0 && c.constant:
		return unvarying, "empty"
	case leaf.are(noteWords) && (!numeric || c.texts > 0):
		return ignored, "free text"
	case isPrivate && c.constant:
		return unvarying, "private, and the same in every row"
	case isPrivate:
		return private, "private, so its values are numbered"
	case 2*c.dates > c.filled(), c.words.endIn(clockWords) && (!numeric || c.fractions == 0 || c.looksLikeEpoch()), c.isClock():
		return ignored, "a timestamp"
	case c.words.any(contextWords) && !c.isMeasured() && (!numeric || c.words.any(" commit sha ") && c.fractions == 0 && !c.unit().Known()):
		return context, "describes the run"
	case c.origin == enclosing:
		return c.enclosingRole(numeric)
	case c.isCounter():
		return counter, "numbers the repeats"
	case c.lists > 0 && c.words.any(boundWords):
		return ignored, "bounds, not runs"
	case c.lists > 0 && c.words.endIn(settingWords):
		return dimension, "named as a setting"
	case c.filled() == 0 && c.isMeasured():
		return metric, "named as a measurement"
	case !numeric:
		return dimension, whyText
	case c.words.endIn(identityWords) && !c.metric.Unit.Known() && c.cellUnit.Name == "" && (c.fractions == 0 || c.words.endIn(" version ver ")):
		return dimension, "an identifier"
	case c.whole && c.fractions == 0 && len(c.values) > 0 && slices.Max(c.values) > 1<<60 && !c.isMeasured():
		return ignored, "too long for a measurement, so a checksum or the like"
	case isNested && among(parameterWords, c.words[0]) && c.lists == 0:
		return dimension, "among the parameters"
	case c.lists > 0:
		return metric, "lists of numbers"
	case c.spreads > 0:
		return metric, "has errors"
	}
	return undecided, ""
}

// enclosingRole keeps what may tell runs apart, and leaves out a dump of the run's surroundings.
func (c *column) enclosingRole(numeric bool) (role, string) {
	switch {
	case numeric && (c.isMeasured() || c.unit().IsTime() && !c.words.any(parameterWords) || c.lists > 0 || c.fractions > 0 && !c.constant && !c.words.any(parameterWords+identityWords)):
		return ignored, "a figure for the whole run"
	case !c.constant:
		return dimension, "a field around the records"
	case c.sentences+c.compounds > 0, strings.ContainsAny(c.first, `/\`), !numeric && strings.Contains(c.header, "."):
		return unvarying, "the same for the whole file"
	}
	return context, "a field around the records"
}

// looksLikeEpoch reports whether the numbers are Unix times from 2001 on.
func (c *column) looksLikeEpoch() bool { return len(c.values) > 0 && slices.Min(c.values) >= 1e9 }

// isClock reports whether a "time" is when something happened. Nanoseconds as large would be whole.
func (c *column) isClock() bool {
	return c.words.endIn(" time ") && !isCentre(c) && !c.unit().Known() && !c.whole &&
		!slices.ContainsFunc(c.values, func(v float64) bool { return v != 0 && (v < 1.4e9 || v > 2.2e9) })
}

func (c *column) isCounter() bool {
	name := c.words.without(" id no nr num number 0 ")
	unnamed := c.index == 0 && (c.header == "" || c.header == "#" || c.words.are(" no nr i "))
	if !unnamed && !(len(name) > 0 && name.endIn(counterWords) && (len(name) == 1 || name.endIn(" run trial repeat repetition seed "))) {
		return false
	}
	if !c.isNumeric() || c.fractions+c.lists > 0 || c.unit().Known() && !unnamed {
		return false
	}
	s := spacingOf(c.values)
	if c.header == "" && s.distinct < len(c.values) && (s.lowest > 0 || s.ordered) {
		return false // with no name to go by, it could as well be a number of threads
	}
	return name.endIn(" seed ") || !unnamed && !s.round && s.distinct > 50 && s.lowest < 100 ||
		s.consecutive && (s.lowest <= 1 || s.distinct > 1 && !unnamed) || s.distinct == 1 && s.lowest <= number.Small && !unnamed
}

// reconsiderText drops text that would make every row a case of its own without naming it.
func (v *survey) reconsiderText(c *column, leading bool) {
	isFirst := v.withRole(dimension)[0] == c
	switch {
	case 2*c.sentences > c.texts && !(isFirst && leading):
		c.assign(ignored, "free text")
	case 2*c.compounds > c.texts && (!leading || c.metric.Unit.Known() || strings.HasPrefix(c.first, "[") && !isFirst):
		c.assign(ignored, whyCompound)
	}
}

const whyCompound = "its cells are not single values"

// findLongForm recognises a table with one value to a row, and columns for its name or unit.
func (v *survey) findLongForm() {
	find := func(list string) *column {
		for _, c := range v.columns {
			if c.words.are(list) && c.why != "as asked" {
				return c
			}
		}
		return nil
	}
	value, name, units := find(" value val score result "), find(" metric measure measurement counter "), find(" unit units ")
	if units != nil && value == nil && units.index > 0 && v.columns[units.index-1].role == undecided {
		value = v.columns[units.index-1]
	}
	if value == nil || !value.isNumeric() {
		return
	}
	if units != nil && !units.isNumeric() {
		units.assign(unitName, value.header)
		value.assign(metric, "has a unit")
	}
	if name != nil && !name.isNumeric() {
		name.assign(metricName, value.header)
		value.assign(metric, "named by the "+dataset.Key(name.header)+" column")
		// The value is the only measurement, so the numbers before it can only be settings.
		for _, c := range v.columns[:value.index] {
			if c.role == undecided && !c.isMeasured() {
				c.assign(dimension, "stands before the value")
			}
		}
	}
	if c := find(" error err "); c != nil && c.role == undecided && (name != nil || units != nil) && value.role == metric {
		value.summary = summary{c, dataset.Unstated}
		c.assign(spread, "read as the error of the value")
	}
}
