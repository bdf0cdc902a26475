package infer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/read/number"
)

// A spacing describes how a column's numbers are laid out, which is what tells the values that
// someone chose from those that were measured.
type spacing struct {
	distinct          int
	rarest, commonest int // rows that the least and the most frequent value have
	lowest, highest   float64

	round       bool // nearly all are numbers that people pick
	small       bool // so small that any of them would pass for round
	repeating   bool // each comes up twice or more, on average
	balanced    bool // and about equally often, or in long runs
	steady      bool // all but one in a hundred are the same, so a sample may show no other
	few         bool // balanced, steady, or a handful of values that all repeat
	ordered     bool // only rising, or only falling
	consecutive bool // mostly one apart
	clustered   bool // mostly within a few percent of the next
}

// maxLevels is the most values that a setting is known by. A sample of a long table shows that many.
const maxLevels = 64

func (c *column) spaced() *spacing {
	if c.spacing == nil {
		c.spacing = spacingOf(c.values)
	}
	return c.spacing
}

func spacingOf(values []float64) *spacing {
	if len(values) == 0 {
		return &spacing{}
	}
	sorted := slices.Sorted(slices.Values(values))
	s := &spacing{rarest: len(values), lowest: sorted[0], highest: sorted[len(sorted)-1]}
	var round, roundRows, steps, near int
	for start, end := 0, 0; start < len(sorted); start = end {
		value := sorted[start]
		for end < len(sorted) && sorted[end] == value {
			end++
		}
		s.distinct++
		s.rarest, s.commonest = min(s.rarest, end-start), max(s.commonest, end-start)
		if number.IsRound(value) {
			round++
			roundRows += end - start
		}
		if start > 0 && value-sorted[start-1] == 1 {
			steps++
		}
		if start > 0 && value < 1.05*sorted[start-1] {
			near++
		}
	}
	rises, falls := turns(values)
	isEven := 3*s.rarest >= s.commonest
	s.small = s.highest <= number.Small
	s.round = 4*round >= 3*s.distinct || s.lowest > 0 && 8*roundRows >= 7*len(values)
	s.repeating = 2*s.distinct <= len(values)
	s.balanced = s.repeating && s.rarest >= 2 && (isEven || 4*(rises+falls) <= len(values) && s.lowest > 0)
	s.steady = len(values) > 1 && 100*s.commonest > 99*len(values)
	s.few = s.balanced || s.steady || s.rarest >= 2 && s.distinct <= 4
	s.ordered = s.distinct > 1 && (rises == 0 || falls == 0)
	s.consecutive = 2*steps > s.distinct-1
	s.clustered = 2*near > s.distinct-1 && !s.round
	return s
}

func turns(values []float64) (rises, falls int) {
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	return rises, falls
}

// arePicked reports whether every value is like 4096, 3000 or 2500. A rounded result such as 610 is not.
func arePicked(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool {
		if v < 1 || v != math.Trunc(v) {
			return true
		}
		fraction, _ := math.Frexp(v)
		digits := strings.TrimRight(strconv.FormatFloat(v, 'f', 0, 64), "0")
		return fraction != 0.5 && fraction != 0.75 && len(digits) > 1 && (len(digits) > 2 || digits[1] != '5')
	})
}

func arePowersOf(base float64, values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool {
		return v < 1 || v != math.Pow(base, math.Round(math.Log(v)/math.Log(base)))
	})
}
