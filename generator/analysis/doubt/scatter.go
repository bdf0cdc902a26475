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
