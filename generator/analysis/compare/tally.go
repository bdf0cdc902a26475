package compare

import (
	"math"

	"benchbook/generator/vocabulary"
)

// Gravity orders changes by how soon a reader must hear of them: failures, regressions, what may be
// regressions, and then all else.
func (c *Change) Gravity() int {
	switch {
	case c.Verdict == Failed:
		return 3
	case c.Verdict == Worse:
		return 2
	case c.Leans == Worse:
		return 1
	}
	return 0
}

// Tally counts a comparison's cases by verdict. Each counts once for each candidate, under the
// gravest of what its metrics show, or else under its first change. Those with no firm verdict are
// counted again by the way that they lean.
func (c *Comparison) Tally() (counts map[Verdict]int, leaning map[[2]Verdict]int) {
	counts, leaning = map[Verdict]int{}, map[[2]Verdict]int{}
	verdicts := map[rowKey]*Change{}
	for _, m := range c.Metrics {
		for _, contrast := range m.Contrasts {
			contrast.takeGravest(verdicts)
		}
	}
	for _, change := range verdicts {
		counts[change.Verdict]++
		if change.Leans != "" {
			leaning[[2]Verdict{change.Verdict, change.Leans}]++
		}
	}
	return counts, leaning
}

func (c *Contrast) takeGravest(verdicts map[rowKey]*Change) {
	for result := range c.results {
		at := rowKey{c.Candidate, absent} // for a total
		if result.Row != nil {
			at = result.Row.key()
		}
		was := verdicts[at]
		isGraver := was == nil || result.Gravity() > was.Gravity() && result.Leans == ""
		// What only looks better must not hide a large move the other way.
		hidesLoss := was != nil && was.Leans == Better && result.Leans == Worse && result.Alarming()
		if isGraver || hidesLoss || was.Prominence() < 2 && result.Verdict.IsChange() {
			verdicts[at] = result.Change
		}
	}
}

// NamesBaseline reports whether the baseline is called such as "before" or "main", so that the other
// sides are changes to it and not just its rivals.
func (c *Comparison) NamesBaseline() bool {
	side := vocabulary.SideOf(c.Baseline)
	isBrief := len(vocabulary.Split(c.Baseline)) <= 2 // unlike "oldObjectToMap"
	return isBrief && (side == vocabulary.Baseline || side == vocabulary.MainBranch)
}

// IsPace reports whether a metric says how fast the work went.
func (m *Metric) IsPace() bool { return m.Unit.IsTime() || m.Unit.IsRate() }

// Restates reports whether a row only says again what the same case's row of another metric does,
// as a throughput does of a time. A tail that moved twice as far says more.
func (r *Row) Restates(lead *Row) bool {
	if !r.Contrast.Metric.IsPace() || !lead.Contrast.Metric.IsPace() || math.IsNaN(lead.Ratio) {
		return false
	}
	sameWay := r.direction(r.Contrast.Metric) == lead.direction(lead.Contrast.Metric)
	return sameWay && lead.Tendency().IsChange() && r.Size() <= 2*lead.Size()
}
