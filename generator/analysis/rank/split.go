package rank

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

const (
	maxStretches = 3 // beyond which the lead only wanders
	maxKinds     = 4 // values of a dimension that has no order
)

// A Split is a dimension that says which side wins.
type Split struct {
	Along     *dataset.Dimension
	IsOrdered bool
	Stretches []Stretch // ascending, if the values are ordered; two or more, unless some cases are mixed
	Mixed     []*Case   // at the largest size or at one kind, if several sides win there
}

// A Stretch is some values of a dimension at which one side wins every case that has a winner.
type Stretch struct {
	Winner *Side
	Groups [][]*Case // the cases at each value
}

// Split returns the dimension along which the lead changes hands, or nil.
func (k *Ranking) Split() *Split {
	if !slices.ContainsFunc(k.Sides[1:], func(side *Side) bool { return side.Wins != nil }) {
		return nil
	}
	dimensions := dataset.WithSizes(k.Metric.Comparison.Paired)
	var partial *Split
	for _, split := range []func(*dataset.Dimension) *Split{k.splitBySize, k.splitByKind} {
		for _, d := range dimensions {
			switch s := split(d); {
			case s == nil:
			case !s.IsOrdered && s.Mixed != nil:
				partial = cmp.Or(partial, s)
			case len(s.Stretches) > 1 && k.changesHands(s, dimensions):
				return s
			}
		}
	}
	return partial
}

// changesHands reports whether some benchmark has different winners along an ordered split.
// Otherwise its sizes only happen to belong to unrelated ones.
func (k *Ranking) changesHands(s *Split, dimensions []*dataset.Dimension) bool {
	names := slice.Filter(dimensions, func(d *dataset.Dimension) bool { return d != s.Along && d.NamesBenchmarks() })
	return !s.IsOrdered || slices.ContainsFunc(k.groups(names...), func(group []*Case) bool {
		_, isMixed := winnerOf(group)
		return isMixed
	})
}

func (k *Ranking) groups(dimensions ...*dataset.Dimension) [][]*Case {
	return dataset.GroupBy(k.Contests, func(c *Case) dataset.CaseID { return c.ID }, dimensions...)
}

// winnerOf returns the one side that wins in some cases. It is nil if none does, or several do.
func winnerOf(cases []*Case) (winner *Side, isMixed bool) {
	for _, c := range cases {
		if winner != nil && c.Winner != nil && c.Winner != winner {
			return nil, true
		}
		winner = cmp.Or(winner, c.Winner)
	}
	// A case with no clear winner still speaks against a side that trails there.
	if trails(winner, cases) {
		return nil, true
	}
	return winner, false
}

// trails reports whether a side is well behind the best in any of some cases.
func trails(side *Side, cases []*Case) bool {
	const far = 0.1
	isBehind := func(e Entry) bool { return e.Side == side && math.Abs(math.Log(e.Relative)) > far }
	return slices.ContainsFunc(cases, func(c *Case) bool { return slices.ContainsFunc(c.Entries, isBehind) })
}

func (k *Ranking) splitBySize(d *dataset.Dimension) *Split {
	size := func(group []*Case) float64 {
		v, _ := d.Size(group[0].ID)
		return v
	}
	if slices.ContainsFunc(k.Contests, func(c *Case) bool { _, ok := d.Size(c.ID); return !ok }) {
		return nil
	}
	groups := k.groups(d)
	slices.SortStableFunc(groups, func(a, b []*Case) int { return cmp.Compare(size(a), size(b)) })
	s := &Split{Along: d, IsOrdered: true}
	// Curves cross at different sizes, so the winners may be mixed between stretches, but nowhere else.
	isCrossing, placed := false, 0
	for _, group := range groups {
		winner, isMixed := winnerOf(group)
		last := len(s.Stretches) - 1
		switch {
		case isMixed && last < 0:
			return nil
		case winner == nil:
			isCrossing = isCrossing || isMixed || last >= 0 && trails(s.Stretches[last].Winner, group)
			continue
		case last >= 0 && !tookPart(s.Stretches[last].Winner, group):
			return nil // nobody took the lead from it
		case last < 0 || s.Stretches[last].Winner != winner:
			s.Stretches = append(s.Stretches, Stretch{winner, [][]*Case{group}})
		case isCrossing:
			return nil
		default:
			s.Stretches[last].Groups = append(s.Stretches[last].Groups, group)
		}
		isCrossing, placed = false, placed+1
	}
	if isCrossing && placed == len(groups)-1 && placed > maxKinds {
		s.Mixed, isCrossing = groups[placed], false
	}
	if isCrossing || len(s.Stretches) > maxStretches || 2*placed <= len(groups) {
		return nil
	}
	return s
}

// tookPart reports whether a side has a result in any of some cases, or may be one that failed there.
func tookPart(side *Side, cases []*Case) bool {
	return slices.ContainsFunc(cases, func(c *Case) bool {
		return len(c.Failed) > 0 || slices.ContainsFunc(c.Entries, func(e Entry) bool { return e.Side == side })
	})
}

func (k *Ranking) splitByKind(d *dataset.Dimension) *Split {
	groups := k.groups(d)
	if len(groups) > maxKinds {
		return nil
	}
	s := &Split{Along: d}
	for _, group := range groups {
		winner, isMixed := winnerOf(group)
		_, isSize := d.Size(group[0].ID)
		if isMixed && s.Mixed == nil && len(groups) > 2 && !isSize && d.Code(group[0].ID) != 0 {
			s.Mixed = group
			continue
		}
		if winner == nil || d.Code(group[0].ID) == 0 {
			return nil
		}
		i := slices.IndexFunc(s.Stretches, func(stretch Stretch) bool { return stretch.Winner == winner })
		if i < 0 {
			i, s.Stretches = len(s.Stretches), append(s.Stretches, Stretch{Winner: winner})
		}
		s.Stretches[i].Groups = append(s.Stretches[i].Groups, group)
	}
	return s
}

// Rows returns the comparison's rows for the cases of a stretch.
func (s Stretch) Rows() (rows []*compare.Row) {
	for _, c := range slices.Concat(s.Groups...) {
		for _, e := range c.Entries {
			if e.row != nil {
				rows = append(rows, e.row)
			}
		}
	}
	return rows
}
