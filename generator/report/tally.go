package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// A Count is how many cases have a verdict.
type Count struct {
	Verdict compare.Verdict
	Cases   int
	Leaning string // how many of them may be worse or better
}

func (c Count) String() string {
	return unit.Fixed(float64(c.Cases), 0) + " " + string(c.Verdict) + inBrackets(c.Leaning)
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
	if c.Metrics[0].Totalled || r.isOpenContest(c.Metrics[0]) {
		return nil
	}
	counts, leaning := c.Tally()
	// "0 worse" would reassure where nothing could be tested.
	anyTested := counts[compare.Untested] == 0 || slices.ContainsFunc(c.Metrics[0].Rows(), isTested)
	t := &Tally{Baseline: c.By.Describe(c.Baseline)}
	others := slice.Filter(compare.Verdicts, func(v compare.Verdict) bool { return !slices.Contains(alwaysCounted, v) })
	for i, v := range slices.Concat(alwaysCounted, others) {
		if counts[v] == 0 && (i >= len(alwaysCounted) || !anyTested && v != compare.Failed) {
			continue
		}
		var leans []string
		for _, way := range []compare.Verdict{compare.Worse, compare.Better} {
			if n := leaning[[2]compare.Verdict{v, way}]; n > 0 && v != compare.Failed {
				leans = append(leans, fmt.Sprintf("%d perhaps %s", n, way))
			}
		}
		t.Counts = append(t.Counts, Count{v, counts[v], strings.Join(leans, ", ")})
	}
	return t
}
