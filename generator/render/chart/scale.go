package chart

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// A scale maps values to fractions of an axis, and prints them.
type scale struct {
	plot.Axis
	knots  []knot // rising; the scale is straight between them
	core   [2]knot
	shown  unit.Scale
	prefix string    // that clings to shown numbers: the "M" of "1.2M"
	peak   float64   // the largest size of a value
	stops  []float64 // values that make better ticks than round ones do
	names  []string  // of 0, 1, 2…, on an axis of categories
}

// A knot pins a value, or its logarithm on a log axis, to a fraction of the axis.
type knot struct{ level, at float64 }

// A domain is what a scale must cover.
type domain struct {
	values   []float64
	bounds   []float64 // intervals and references
	fromZero bool
	outliers float64 // the share of values at either end that may be set apart
}

// drawable rules out NaN, and sizes at which differences would overflow.
func drawable(v float64) bool { return math.Abs(v) < 1e200 }

// spansMagnitudes reports whether a linear axis would flatten most of values.
func spansMagnitudes(values []float64) bool {
	least, most := math.Inf(1), 0.0
	for _, v := range values {
		if v < 0 {
			return false
		}
		if v > 0 && drawable(v) {
			least, most = min(least, v), max(most, v)
		}
	}
	flat, positive := 0, 0
	for _, v := range values {
		if v > 0 {
			positive++
			if v < most/30 {
				flat++
			}
		}
	}
	return most >= 100*least && 2*flat >= positive
}

func newScale(axis plot.Axis, d domain) *scale {
	s := &scale{Axis: axis}
	s.Log = s.Log || s.Ratio
	levels := make([]float64, 0, len(d.values))
	for _, v := range d.values {
		if s.holds(v) {
			levels = append(levels, s.level(v))
			s.peak = max(s.peak, math.Abs(v))
		}
	}
	s.pickUnit(d.values)

	var anchor span
	if s.Ratio || d.fromZero && !s.Log {
		anchor.add(0)
	}
	all := anchor
	all.add(levels...)
	core := s.bulk(levels, anchor, d.outliers)
	apart := [2]bool{core.low > all.low, core.high < all.high}
	// An interval may widen the core, but not so far as to undo setting outliers apart.
	reach := max(core.size(), s.slight(core))
	near := span{core.low - reach, core.high + reach, true}
	for _, v := range d.bounds {
		if !s.holds(v) {
			continue
		}
		level := s.level(v)
		all.add(level)
		if (level >= near.low || !apart[0]) && (level <= near.high || !apart[1]) {
			core.add(level)
		}
	}
	s.pin(core, all, d.fromZero && !s.Log)
	return s
}

// A span is the range of the numbers added to it.
type span struct {
	low, high float64
	filled    bool
}

func (s *span) add(values ...float64) {
	for _, v := range values {
		if !s.filled {
			*s = span{v, v, true}
		}
		s.low, s.high = min(s.low, v), max(s.high, v)
	}
}

func (s span) size() float64 { return s.high - s.low }

// bulk returns the span of levels without the few that would flatten the rest.
func (s *scale) bulk(levels []float64, bulk span, share float64) span {
	if share == 0 || len(levels) < 6 {
		bulk.add(levels...)
		return bulk
	}
	slices.Sort(levels)
	spare := max(1, int(share*float64(len(levels))))
	bulk.add(levels[spare], levels[len(levels)-1-spare])
	reach := 3 * max(bulk.size(), s.slight(bulk))
	if s.Ratio && bulk.size() < 0.03 {
		reach = 0 // the rest did not change, so there is nothing to flatten
	}
	low, high := bulk.low-reach, bulk.high+reach
	for _, level := range levels {
		if level >= low && level <= high || reach == 0 {
			bulk.add(level)
		}
	}
	return bulk
}

// slight returns a difference of level that is not worth breaking an axis for. Among changes it is
// larger, since the few that stand apart are the news, and the rest is noise.
func (s *scale) slight(bulk span) float64 {
	switch {
	case s.Ratio:
		return 0.3
	case s.Log:
		return 0.04
	}
	return 0.04 * max(math.Abs(bulk.low), math.Abs(bulk.high))
}

// pin gives most of the axis to core, and a strip at either end to what else is in all.
func (s *scale) pin(core, all span, fromZero bool) {
	const strip, margin = 0.14, 0.04
	below, above := all.low < core.low, all.high > core.high
	pad := margin * core.size()
	switch {
	case core.size() <= 1e-9*math.Abs(core.high)+1e-200:
		if pad = 0.1; !s.Log && math.Abs(core.high) > 1e-200 {
			pad *= math.Abs(core.high)
		} else if !s.Log {
			pad = 1
		}
		if core.high += pad; !fromZero {
			core.low -= pad
		}
	case !fromZero:
		if core.high += pad; s.Log || core.low != 0 {
			core.low -= pad
		}
	}
	s.core = [2]knot{{core.low, 0}, {core.high, 1}}
	if below && all.low < core.low {
		s.core[0].at = strip
		s.knots = append(s.knots, knot{all.low, margin / 2})
	}
	if above && all.high > core.high {
		s.core[1].at = 1 - strip
	}
	s.knots = append(s.knots, s.core[:]...)
	if s.core[1].at < 1 {
		s.knots = append(s.knots, knot{all.high, 1 - margin/2})
	}
}

// pickUnit finds the multiple of the unit that suits the larger values, which set the ticks.
func (s *scale) pickUnit(values []float64) {
	if s.Ratio {
		s.shown, s.prefix = unit.Scale{Factor: 1}, "×"
		return
	}
	larger := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !drawable(v) || s.isSlight(v) })
	s.shown, _ = unit.SharedScale(s.Unit, append(larger, s.peak))
	if size := s.peak * s.Scale.Factor; s.KeepsScale || size >= 0.1 && size < 1e5 {
		s.shown, _ = s.Scale.Aligned(append(larger, s.peak))
	}
	number := s.shown.Number(s.peak)
	s.prefix = number[strings.LastIndexAny(number, "0123456789")+1:]
}

// isSlight reports whether v is too small beside the largest value to share its precision.
func (s *scale) isSlight(v float64) bool { return v != 0 && math.Abs(v) < s.peak/100 }

func (s *scale) holds(v float64) bool { return drawable(v) && (v > 1e-200 || !s.Log) }

func (s *scale) level(v float64) float64 {
	if s.Log {
		return math.Log(v)
	}
	return v
}

func (s *scale) value(level float64) float64 {
	if s.Log {
		return math.Exp(level)
	}
	return level
}

// at returns where v lies on the axis, from 0 to 1.
func (s *scale) at(v float64) float64 {
	if s.Log && v <= 0 {
		return 0
	}
	level, i := s.level(v), 1
	for i < len(s.knots)-1 && level > s.knots[i].level {
		i++
	}
	a, b := s.knots[i-1], s.knots[i]
	// The conversion stops a fused multiply-add, which would round differently on some machines.
	return max(0, min(1, a.at+float64((b.at-a.at)*((level-a.level)/(b.level-a.level)))))
}

func (s *scale) squeezed() bool { return len(s.knots) > 2 }

// label prints v to stand beside its mark, where the axis's title gives the unit.
func (s *scale) label(v float64) string {
	switch {
	case s.Multiples:
		return unit.Ratio(v)
	case s.Log && s.KeepsScale:
		return s.Scale.Among(v).Format(v)
	case s.Log:
		return s.format(v)
	case s.isSlight(v) && s.prefix != "":
		// A count's multiple clings to each number, so a small one can have its own.
		return strings.TrimSuffix(s.format(v), " "+s.shown.Label)
	case s.isSlight(v):
		// It stays in the axis's unit, but needs more decimals than the others.
		v *= s.shown.Factor
		own, _ := unit.SharedScale(unit.Unit{}, []float64{v})
		return own.Number(v)
	}
	return s.shown.Number(v)
}

// format prints v to be read on its own.
func (s *scale) format(v float64) string {
	switch {
	case s.names != nil:
		return s.names[max(0, min(len(s.names)-1, int(math.Round(v))))]
	case s.Percentiles:
		return percentileAt(v)
	case s.Ratio && !s.Multiples:
		return unit.Change(v)
	case s.Ratio:
		return unit.Ratio(v)
	}
	return unit.Format(v, s.Unit)
}

// percentileAt names the percentile that one request in so many exceeds.
func percentileAt(oneIn float64) string {
	return "p" + trimZeros(unit.Fixed(100-100/oneIn, max(0, int(math.Log10(oneIn)))))
}

// title names the axis, with its unit and how to read it.
func (s *scale) title() string {
	var remarks []string
	if s.shown.Label != "" && !s.ticksCarryUnits() && s.shown.Label != s.Title {
		remarks = append(remarks, s.shown.Label)
	}
	if s.Log && !s.Ratio && !s.Percentiles {
		remarks = append(remarks, "log scale")
	}
	if s.Better != unit.Unknown {
		remarks = append(remarks, s.Better.String()+" is better")
	}
	text := strings.Join(remarks, ", ")
	if s.Title == "" || text == "" {
		return s.Title + text
	}
	return s.Title + " (" + text + ")"
}
