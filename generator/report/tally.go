package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/rank"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// A Count is how many cases have a verdict.
type Count struct {
	Verdict compare.Verdict
	Cases   int
	Words   string // the verdict, or who won them
	Leaning string // how many of them may be worse or better
}

func (c Count) String() string {
	return unit.Fixed(float64(c.Cases), 0) + " " + c.Words + inBrackets(c.Leaning)
}

// A Tally counts the cases of the first comparison, each under the gravest verdict of its metrics.
type Tally struct {
	Counts    []Count
	Scope     string // such as "against main"
	IsContest bool
}

// alwaysCounted are shown even at zero, which is then the news.
var alwaysCounted = []compare.Verdict{compare.Failed, compare.Worse, compare.Better, compare.Unclear}

// Tally returns nil where there are no cases to count.
func (r *Report) Tally() *Tally {
	if len(r.Comparisons) == 0 {
		return nil
	}
	c := r.Comparisons[0]
	if c.Metrics[0].Totalled {
		return nil
	}
	if r.isOpenContest(c.Metrics[0]) {
		return r.contest(c.Metrics[0]).tally()
	}
	counts, leaning := c.Tally()
	// "0 worse" would reassure where nothing could be tested.
	anyTested := counts[compare.Untested] == 0 || slices.ContainsFunc(c.Metrics[0].Rows(), isTested)
	t := &Tally{Scope: "against " + r.shortSide(c, c.Baseline)}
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
		t.Counts = append(t.Counts, Count{v, counts[v], string(v), strings.Join(leans, ", ")})
	}
	return t
}

// tally counts who won the cases of a contest that has no baseline to be worse than.
func (k contest) tally() *Tally {
	const fewest, mostNamed = 3, 4
	if len(k.Contests) < fewest || k.Metric.Better == unit.Unknown {
		return nil
	}
	// A case that failures left to one side, or none, is no contest, but must not go uncounted.
	hasFailed := func(c *rank.Case) bool { return len(c.Failed) > 0 }
	failed := slice.Count(k.Cases, hasFailed)
	cases := len(k.Contests) + failed - slice.Count(k.Contests, hasFailed)
	t := &Tally{Scope: "of " + unit.Plural(cases, "case"), IsContest: true}
	winners := slice.Filter(k.Sides, func(side *rank.Side) bool { return len(side.Wins) > 0 })
	slice.SortDescending(winners, func(side *rank.Side) float64 { return float64(len(side.Wins)) })
	level := len(k.Contests)
	for i, side := range winners {
		level -= len(side.Wins)
		if i < mostNamed {
			t.Counts = append(t.Counts, Count{Cases: len(side.Wins), Words: "won by " + k.side(side).Text})
		} else {
			last := &t.Counts[mostNamed-1]
			last.Cases, last.Words = last.Cases+len(side.Wins), "won by others"
		}
	}
	if level > 0 {
		t.Counts = append(t.Counts, Count{Cases: level, Words: "too close to call"})
	}
	if failed > 0 {
		t.Counts = slices.Insert(t.Counts, 0, Count{Verdict: compare.Failed, Cases: failed, Words: "with a failure"})
	}
	return t
}
