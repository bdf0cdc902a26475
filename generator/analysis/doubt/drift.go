package doubt

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/stats"
)

// drift stands beside the changes between sides that seem to have run one after the other.
func drift(_ Input, c *compare.Comparison) (doubts List) {
	const message = "%s and %s seem to have run one after the other on a machine whose speed drifted, " +
		"which could explain a change. `benchbook run` has the sides take turns."
	for _, contrast := range c.Metrics[0].Contrasts {
		isChange := func(row *compare.Row) bool { return row.Contrast == contrast && row.Verdict.IsChange() }
		if contrast.Drifted && slices.ContainsFunc(contrast.Rows, isChange) {
			doubts = append(doubts, &Doubt{
				Kind:       Confounded,
				Message:    fmt.Sprintf(message, c.By.Describe(c.Baseline), c.By.Describe(contrast.Candidate)),
				undermines: func(rows []*compare.Row) bool { return slices.ContainsFunc(rows, isChange) },
			})
		}
	}
	return doubts
}

const (
	// leastSuite is the fewest cases that a change to the code is unlikely to move alike.
	leastSuite = 5
	// A busy or throttled machine seldom differs from a quiet one by more than mostDrift.
	mostDrift = 2
)

// movedTogether stands beside a suite whose cases all moved about as far from one file to another.
// No test can tell that from a change of machine, unless the sides took turns.
func movedTogether(in Input, c *compare.Comparison) (doubts List) {
	const message = "Nearly every case moved by about as much, as it would if the machine was faster for one side. " +
		"`benchbook run` has the sides take turns."
	m := c.Metrics[0]
	if !m.Unit.IsTime() && !m.Unit.IsRate() || m.Totalled || slices.ContainsFunc(c.Context, Confounds) {
		return nil
	}
	for _, contrast := range m.Contrasts {
		var moves []float64
		for _, row := range contrast.Rows {
			if row.Ratio > 0 && !row.Exact && !row.InRounds && !row.ByHistory && ranApart(in.Pool, row) {
				moves = append(moves, math.Log(row.Ratio))
			}
		}
		isChange := func(row *compare.Row) bool { return row.Contrast == contrast && row.Verdict.IsChange() }
		if !contrast.Drifted && areAlike(moves) && slices.ContainsFunc(contrast.Rows, isChange) {
			doubts = append(doubts, &Doubt{
				Kind:       Confounded,
				Message:    message,
				undermines: func(rows []*compare.Row) bool { return slices.ContainsFunc(rows, isChange) },
			})
		}
	}
	return doubts
}

// ranApart reports whether a row's sides are from different files, and not known to have taken turns.
func ranApart(pool *compare.Pool, row *compare.Row) bool {
	source := pool.Source(row.Candidate)
	return !source.IsRound && source != pool.Source(row.Baseline)
}

// areAlike reports whether four in five of some log ratios lie within half of their median from it.
func areAlike(moves []float64) bool {
	if len(moves) < leastSuite {
		return false
	}
	typical, near := stats.Median(moves), 0
	for _, move := range moves {
		if math.Abs(move-typical) < math.Abs(typical)/2 {
			near++
		}
	}
	return 5*near >= 4*len(moves) && math.Abs(typical) < math.Log(mostDrift)
}
