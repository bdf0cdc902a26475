package doubt

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

const (
	// Two tests at one rate come within sameRate of each other.
	sameRate = 1.03
	// A tester that sends flat out keeps as many requests under way as it has workers, within sameWorkers.
	sameWorkers = 1.25
)

// differentLoads stands beside load tests that were sent requests at different rates. If both ran flat
// out that is a result, and by Little's law they then had as many requests under way.
func differentLoads(in Input, c *compare.Comparison) (doubts List) {
	offered, latency := in.Pool.Table.FindColumn(dataset.OfferedRate), in.Pool.Table.FindColumn("latency")
	if offered == nil || latency == nil {
		return nil
	}
	value := func(e *compare.Estimate, column *dataset.Column) float64 {
		return compare.ValueOf(in.Pool.Estimate(e.Case, column))
	}
	isUnlike := func(row *compare.Row) bool {
		if !row.IsPaired() {
			return false
		}
		rates := value(row.Candidate, offered) / value(row.Baseline, offered)
		workers := rates * value(row.Candidate, latency) / value(row.Baseline, latency)
		return math.Abs(math.Log(rates)) > math.Log(sameRate) && math.Abs(math.Log(workers)) > math.Log(sameWorkers)
	}
	const message = "%s was sent %s and %s %s, which could explain any change. Test both at one rate."
	for _, contrast := range c.Metrics[0].Contrasts {
		rows := slice.Filter(contrast.Rows, isUnlike)
		if len(rows) == 0 {
			continue
		}
		rate := func(e *compare.Estimate) string { return unit.Format(value(e, offered), offered.Unit) }
		isDoubted := func(row *compare.Row) bool {
			return slices.ContainsFunc(rows, func(unlike *compare.Row) bool { return unlike.Pair == row.Pair })
		}
		doubts = append(doubts, &Doubt{
			Kind: Confounded,
			Message: fmt.Sprintf(message,
				c.By.Describe(contrast.Candidate), rate(rows[0].Candidate), c.By.Describe(c.Baseline), rate(rows[0].Baseline)),
			undermines: func(rows []*compare.Row) bool {
				return isAbout(rows[0], contrast) && slices.ContainsFunc(rows, isDoubted)
			},
		})
	}
	return doubts
}

// lessWork stands beside the times in which a candidate got less done.
func lessWork(_ Input, c *compare.Comparison) List {
	found := c.Shortfalls()
	if found == nil {
		return nil
	}
	doubted := map[*compare.Row]bool{}
	for _, s := range found {
		doubted[s.Row] = true
	}
	isDoubted := func(row *compare.Row) bool { return doubted[row] }
	return List{{
		Kind:       Confounded,
		Message:    "The times are not of equal work: " + found[0].String() + ".",
		undermines: func(rows []*compare.Row) bool { return slices.ContainsFunc(rows, isDoubted) },
	}}
}
