package table

import (
	"math"
	"slices"

	"benchbook/generator/read/number"
)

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
	round, roundRows, steps, fewest, most := 0, 0, 0, len(values), 0
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		s.distinct++
		fewest, most = min(fewest, end-start), max(most, end-start)
		if number.IsRound(sorted[start]) {
			round, roundRows = round+1, roundRows+end-start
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
	s.round = 4*round >= 3*s.distinct || s.lowest > 0 && 8*roundRows >= 7*len(values)
	s.repeating = 2*s.distinct <= len(values)
	s.balanced = s.repeating && (fewest >= 2 && 2*fewest >= most || 4*(rises+falls) <= len(values))
	s.ordered = s.distinct > 1 && (rises == 0 || falls == 0)
	s.consecutive = 2*steps > s.distinct-1
	return s
}

func arePowersOf(base float64, values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool {
		return v < 1 || v != math.Pow(base, math.Round(math.Log(v)/math.Log(base)))
	})
}
