package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
)

// maxReversalValues is how many values a dimension may have before a pattern in them could be
// chance, unless they are numbers on two sides of a crossing.
const maxReversalValues = 12

// A Reversal is an effect that goes one way at some values of a dimension and the other way at
// others, so that one average would hide it.
type Reversal struct {
	Dimension     *dataset.Dimension
	Better, Worse []*Aggregate
}

// moves returns a test for the rows that went one way, or that lean so.
func moves(v Verdict) func(*Row) bool {
	return func(r *Row) bool { return !r.Reference && r.Failures == nil && r.Tendency() == v }
}

func (c *Contrast) moved() []*Row {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(r *Row) bool { return !moves(Better)(r) && !moves(Worse)(r) })
}

func isMixed(rows []*Row) bool {
	return slices.ContainsFunc(rows, moves(Better)) && slices.ContainsFunc(rows, moves(Worse))
}

// Crossings returns the sets of rows that differ only in d, and yet move in both directions.
func (c *Contrast) Crossings(d *dataset.Dimension) [][]*Row {
	if !isMixed(c.Rows) {
		return nil
	}
	rows := slices.DeleteFunc(c.moved(), func(r *Row) bool { return d.Code(r.Case()) == 0 })
	cases := make([]dataset.CaseID, len(c.Rows))
	for i, row := range c.Rows {
		cases[i] = row.Case()
	}
	// A dimension that only restates d would leave every row in a set of its own.
	byValue := dataset.NewPartition(cases, d)
	others := slices.DeleteFunc(slices.Clone(c.Metric.Comparison.Paired), func(other *dataset.Dimension) bool {
		return other == d || !other.NamesBenchmarks() && byValue.Determines(other)
	})
	return slices.DeleteFunc(dataset.GroupBy(rows, (*Row).Case, others...), func(set []*Row) bool { return !isMixed(set) })
}

// findReversal returns the reversal that accounts for the most rows, if one accounts for most.
func (c *Contrast) findReversal(paired []*dataset.Dimension) (best *Reversal) {
	if !isMixed(c.Rows) {
		return nil
	}
	moved, mostRows := c.moved(), 0
	for _, d := range paired {
		numeric := slices.ContainsFunc(moved, func(r *Row) bool {
			_, ok := d.Number(r.Case())
			return ok
		})
		if !numeric && c.hasManyValues(d) {
			continue
		}
		groups := c.groups(d)
		// Unrelated benchmarks that move apart are a mixed result, not a reversal.
		if d.NamesBenchmarks() && !slices.ContainsFunc(groups, func(s *Aggregate) bool { return len(s.Rows) > 1 }) {
			continue
		}
		reversal, rows := c.reversalOf(d, groups)
		if reversal.Better != nil && reversal.Worse != nil && rows > mostRows && 4*rows >= 3*len(moved) &&
			(len(groups) <= maxReversalValues || reversal.crossesOnce()) && len(c.Crossings(d)) > 0 {
			best, mostRows = reversal, rows
		}
	}
	return best
}

func (c *Contrast) hasManyValues(d *dataset.Dimension) bool {
	values := dataset.NewGrouper([]*dataset.Dimension{d})
	return slices.ContainsFunc(c.Rows, func(r *Row) bool { return values.Group(r.Case()) >= maxReversalValues })
}

// reversalOf sorts out the groups that went one way only, and counts the rows that took them there.
func (c *Contrast) reversalOf(d *dataset.Dimension, groups []*Aggregate) (r *Reversal, rows int) {
	r = &Reversal{Dimension: d}
	for _, s := range groups {
		better, worse := count(s.Rows, moves(Better)), count(s.Rows, moves(Worse))
		switch {
		case d.Code(s.Rows[0].Case()) == 0:
		case worse == 0 && 2*better >= len(s.Rows) && s.direction(c.Metric) == Better:
			r.Better, rows = append(r.Better, s), rows+better
		case better == 0 && 2*worse >= len(s.Rows) && s.direction(c.Metric) == Worse:
			r.Worse, rows = append(r.Worse, s), rows+worse
		}
	}
	return r, rows
}

// crossesOnce reports whether the better values are all below the worse ones, or all above.
func (r *Reversal) crossesOnce() bool {
	span := func(groups []*Aggregate) (least, most float64) {
		least, most = math.Inf(1), math.Inf(-1)
		for _, s := range groups {
			v, _ := r.Dimension.Number(s.Rows[0].Case())
			least, most = min(least, v), max(most, v)
		}
		return least, most
	}
	leastBetter, mostBetter := span(r.Better)
	leastWorse, mostWorse := span(r.Worse)
	return mostBetter < leastWorse || mostWorse < leastBetter
}

func count(rows []*Row, test func(*Row) bool) (n int) {
	for _, row := range rows {
		if test(row) {
			n++
		}
	}
	return n
}
