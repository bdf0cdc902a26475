package report

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/internal/slice"
)

// A Count is how many cases have a verdict.
type Count struct {
	Verdict compare.Verdict
	Cases   int
}

// A Tally counts the cases of the first comparison, each under the gravest verdict of its metrics.
type Tally struct {
	Counts   []Count
	Baseline string
}

// alwaysCounted are shown even at zero, which is then the news.
var alwaysCounted = []compare.Verdict{compare.Failed, compare.Worse, compare.Better, compare.Unclear}

// Tally returns nil where there is no baseline that anyone chose, or no cases to count.
func (r *Report) Tally() *Tally {
	if len(r.Comparisons) == 0 {
		return nil
	}
	c := r.Comparisons[0]
	if c.Metrics[0].Totalled || r.ranksOnly(c.Metrics[0]) {
		return nil
	}
	counts := c.Tally()
	others := slice.Filter(compare.Verdicts, func(v compare.Verdict) bool {
		return counts[v] > 0 && !slices.Contains(alwaysCounted, v)
	})
	return &Tally{
		Counts:   slice.Map(slices.Concat(alwaysCounted, others), func(v compare.Verdict) Count { return Count{v, counts[v]} }),
		Baseline: c.By.Describe(c.Baseline),
	}
}
