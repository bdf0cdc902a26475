package doubt

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// scatteredRepeats stands beside invocations that were pooled although they may be of different
// things, as when a load tester does not print its URL.
func scatteredRepeats(in Input, c *compare.Comparison) List {
	m := c.Metrics[0]
	var rows []*compare.Row
	var first *compare.Estimate
	for _, contrast := range m.Contrasts {
		for _, row := range contrast.Rows {
			for _, e := range [...]*compare.Estimate{row.Baseline, row.Candidate} {
				if isScattered(in.Pool, e) {
					rows = append(rows, row)
					if first == nil {
						first = e
					}
				}
			}
		}
	}
	if first == nil {
		return nil
	}
	const message = "Some invocations were taken for repeats although one is %s another in %s. " +
		"If they measure different things, give each a name or a title."
	return List{{
		Kind:       Guessed,
		Message:    fmt.Sprintf(message, unit.Ratio(slices.Max(first.Samples)/slices.Min(first.Samples)), m.Name),
		Where:      where(in.Pool, []*compare.Estimate{first}),
		undermines: isAmong(rows),
	}}
}

func isScattered(pool *compare.Pool, e *compare.Estimate) bool {
	if e == nil || e.Invocations < 2 || len(e.Samples) != e.Invocations {
		return false
	}
	return slices.Max(e.Samples) > 2*slices.Min(e.Samples) && !pool.Source(e).IsRound &&
		stats.AreScattered(slices.Clone(e.Samples))
}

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
