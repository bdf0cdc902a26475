// Package rank orders the sides of a comparison: which is best in each case, which overall, and
// where that changes. It takes its verdicts from package compare, and words nothing.
package rank

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// A Ranking sets all the sides of one metric against the best. With no known direction, that is the lowest.
type Ranking struct {
	Metric *compare.Metric
	Sides  []*Side // best first
	Cases  []*Case // in order of first appearance
	// Contests are the cases that several sides completed. Only they count towards the order.
	Contests []*Case
}

// A Side is one of the alternatives.
type Side struct {
	Name     string
	Contests []*Case // that it took part in
	Wins     []*Case // in which it is clearly the best
	Relative float64 // the geomean of its entries' Relative; NaN if it has none
	// IsPartial is set if it took part in no more than half as many contests as some other side.
	IsPartial bool
}

// A Case is one task, as each side did it.
type Case struct {
	ID      dataset.CaseID // of any side
	Entries []Entry        // best first
	Failed  []Entry        // the sides whose work failed, and which take no place
	Winner  *Side          // nil if the first two are too close to call, or there is no second
}

// An Entry is one side's result in a case.
type Entry struct {
	Side *Side
	*compare.Estimate
	Failure  compare.Failure
	Relative float64 // its value over the best; NaN unless both are positive

	row        *compare.Row
	isBaseline bool
}

// Of ranks the sides of a metric.
func Of(m *compare.Metric) *Ranking {
	k := &Ranking{Metric: m}
	k.gather()
	logs := map[*Side]*stats.Logs{}
	for _, side := range k.Sides {
		logs[side] = &stats.Logs{}
	}
	for _, c := range k.Cases {
		k.decide(c)
		if len(c.Entries) < 2 {
			continue
		}
		k.Contests = append(k.Contests, c)
		for _, e := range c.Entries {
			e.Side.Contests = append(e.Side.Contests, c)
			if !math.IsNaN(e.Relative) {
				logs[e.Side].Add(e.Relative)
			}
		}
	}
	most := 0
	for _, side := range k.Sides {
		side.Relative, most = logs[side].Geomean(), max(most, len(side.Contests))
	}
	for _, side := range k.Sides {
		side.IsPartial = 2*len(side.Contests) <= most
	}
	// A side that did only a few of the cases, perhaps the easy ones, cannot lead.
	score := func(side *Side) (isPartial int, lag float64) {
		if side.IsPartial {
			isPartial = 1
		}
		if math.IsNaN(side.Relative) {
			return isPartial, math.Inf(1)
		}
		return isPartial, math.Abs(math.Log(side.Relative))
	}
	slices.SortStableFunc(k.Sides, func(a, b *Side) int {
		partialA, lagA := score(a)
		partialB, lagB := score(b)
		return cmp.Or(partialA-partialB, cmp.Compare(lagA, lagB), len(b.Wins)-len(a.Wins))
	})
	// Nor can one lead on average a side that won more, if the two never met.
	winner := slices.MaxFunc(k.Sides, func(a, b *Side) int { return len(a.Wins) - len(b.Wins) })
	if winner != k.Sides[0] && k.GapOver(k.Contests, winner, k.Sides[0]).Pairs == nil {
		k.Sides = slices.Insert(slices.DeleteFunc(k.Sides, func(s *Side) bool { return s == winner }), 0, winner)
	}
	return k
}

// gather regroups the metric's rows by case.
func (k *Ranking) gather() {
	baseline := &Side{Name: k.Metric.Comparison.Baseline}
	k.Sides = []*Side{baseline}
	byPair := map[int]*Case{}
	for _, contrast := range k.Metric.Contrasts {
		side := &Side{Name: contrast.Candidate}
		k.Sides = append(k.Sides, side)
		for _, row := range contrast.Rows {
			if row.Reference {
				continue
			}
			var failures compare.Failures
			if row.Failures != nil {
				failures = *row.Failures
			}
			c := byPair[row.Pair]
			if c == nil {
				c = &Case{ID: row.Case()}
				byPair[row.Pair], k.Cases = c, append(k.Cases, c)
				c.add(Entry{Side: baseline, Estimate: row.Baseline, Failure: failures.Baseline, isBaseline: true})
			}
			c.add(Entry{Side: side, Estimate: row.Candidate, Failure: failures.Candidate, row: row})
		}
	}
}

func (c *Case) add(e Entry) {
	switch {
	case e.Failure.Any():
		c.Failed = append(c.Failed, e)
	case e.Estimate != nil:
		c.Entries = append(c.Entries, e)
	}
}

// decide orders a case's entries, and finds its winner.
func (k *Ranking) decide(c *Case) {
	slices.SortStableFunc(c.Entries, func(a, b Entry) int {
		if k.Metric.Better == unit.Higher {
			return cmp.Compare(b.Value, a.Value)
		}
		return cmp.Compare(a.Value, b.Value)
	})
	for i, e := range c.Entries {
		c.Entries[i].Relative = ratio(e.Estimate, c.Entries[0].Estimate)
	}
	if len(c.Entries) > 1 && k.Differ(c.Entries[0], c.Entries[1]) {
		c.Winner = c.Entries[0].Side
		c.Winner.Wins = append(c.Winner.Wins, c)
	}
}

func ratio(a, b *compare.Estimate) float64 {
	if r := a.Value / b.Value; b.Value > 0 && r > 0 && !math.IsInf(r, 0) && !a.Approximate && !b.Approximate {
		return r
	}
	return math.NaN()
}

// Change returns the judgement of the gap between two entries of a case, whichever way it points.
func Change(a, b Entry) compare.Change {
	switch {
	case a.isBaseline:
		return b.row.Change
	case b.isBaseline:
		return a.row.Change
	}
	return compare.Between(a.row, b.row)
}

// Differ reports whether two entries of a case can be told apart. Values that cannot be tested are
// taken as they stand.
func (k *Ranking) Differ(a, b Entry) bool {
	change := Change(a, b)
	if change.Verdict == compare.Untested {
		return change.Size() > math.Log1p(k.Metric.Threshold)
	}
	return change.Tendency().IsChange()
}

// Entry returns a side's result in the case, if it completed it.
func (c *Case) Entry(side *Side) (Entry, bool) {
	i := slices.IndexFunc(c.Entries, func(e Entry) bool { return e.Side == side })
	if i < 0 {
		return Entry{}, false
	}
	return c.Entries[i], true
}

// A Gap is how one side stands against another, over the cases that both completed.
type Gap struct {
	Side, Against *Side
	Ratio         float64    // the geomean
	Pairs         [][2]Entry // the side's entry, and the other's
}

// GapOver sets a side against another in some of the contests. Its Pairs are empty if they have none in common.
func (k *Ranking) GapOver(cases []*Case, side, against *Side) Gap {
	// Of thousands of sides, each may have done only a few cases.
	if len(cases) == len(k.Contests) {
		cases = side.Contests
		if len(against.Contests) < len(cases) {
			cases = against.Contests
		}
	}
	gap := Gap{Side: side, Against: against}
	var logs stats.Logs
	for _, c := range cases {
		a, hasA := c.Entry(side)
		b, hasB := c.Entry(against)
		if hasA && hasB && !math.IsNaN(ratio(a.Estimate, b.Estimate)) {
			logs.Add(a.Value / b.Value)
			gap.Pairs = append(gap.Pairs, [2]Entry{a, b})
		}
	}
	gap.Ratio = logs.Geomean()
	return gap
}

// Rows returns the comparison's rows that a gap rests on, for each of its sides that is a candidate.
func (g Gap) Rows() (rows [2][]*compare.Row) {
	for _, pair := range g.Pairs {
		for i, e := range pair {
			if e.row != nil {
				rows[i] = append(rows[i], e.row)
			}
		}
	}
	return rows
}

// Overturns reports whether the ranking's leader is another than a named side, and is well ahead of it in most cases.
func (k *Ranking) Overturns(name string) bool {
	wins := 0
	for _, c := range k.Sides[0].Wins {
		for _, e := range c.Entries[1:] {
			isNear := math.Abs(math.Log(e.Relative)) < math.Log1p(compare.LargeChange)
			if e.Side.Name == name && !isNear {
				wins++
			}
		}
	}
	return 2*wins > len(k.Contests)
}
