package compare

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

const absent = -1

// A pair is a case of the baseline and the case of a candidate that has the same labels.
type pair struct{ id, baseline, candidate int32 }

// pair decides which dimensions are context, and pairs each candidate's cases on the others.
// A setting that has one value in each side, but not the same in all, counts as context too.
func (c *Comparison) pair(t *dataset.Table, sides [][]dataset.CaseID) [][]pair {
	// A circumstance that only some cases state is still context, unless stating it is all
	// that tells two cases apart, as with Go's names for one processor and for eight.
	c.divideDimensions(t, sides, true)
	pairs, distinct := c.match(sides)
	if !distinct {
		c.divideDimensions(t, sides, false)
		pairs, _ = c.match(sides)
	}
	return c.setDescriptorsAside(sides, pairs)
}

func (c *Comparison) divideDimensions(t *dataset.Table, sides [][]dataset.CaseID, allowGaps bool) {
	c.Paired, c.Context = nil, nil
	for _, d := range t.Dimensions {
		stated := func(id dataset.CaseID) bool { return d.Code(id) != 0 }
		values := make([]string, len(sides))
		used, constant := false, true
		for i, side := range sides {
			first := slices.IndexFunc(side, stated)
			if first < 0 {
				continue
			}
			used, values[i] = true, d.Value(side[first])
			constant = constant && !slices.ContainsFunc(side, func(id dataset.CaseID) bool {
				return d.Code(id) != d.Code(side[first]) && (stated(id) || !allowGaps)
			})
		}
		differs := slices.ContainsFunc(values, func(value string) bool { return value != values[0] })
		switch {
		case d == c.By || !used:
		case constant && (d.Context || differs):
			c.Context = append(c.Context, Context{d, values})
		default:
			c.Paired = append(c.Paired, d)
		}
	}
}

// match returns each candidate's pairs, and whether the cases of each side were all distinct.
func (c *Comparison) match(sides [][]dataset.CaseID) (pairs [][]pair, distinct bool) {
	keys := dataset.NewGrouper(c.Paired)
	keys.Reserve(len(sides[0]))
	baseline := make([]pair, 0, len(sides[0]))
	for _, id := range sides[0] {
		key := keys.Group(id)
		if key < len(baseline) {
			return nil, false
		}
		baseline = append(baseline, pair{int32(key), int32(id), absent})
	}
	lastSide := make([]int, len(baseline)) // by key: the last candidate that had it, from 1
	for i, side := range sides[1:] {
		var matched []pair
		if !c.Partial {
			matched = slices.Clone(baseline)
		}
		for _, id := range side {
			key := keys.Group(id)
			if key == len(lastSide) {
				lastSide = append(lastSide, 0)
			}
			if lastSide[key] == i+1 {
				return nil, false
			}
			lastSide[key] = i + 1
			switch {
			case key >= len(baseline):
				matched = append(matched, pair{int32(key), absent, int32(id)})
			case c.Partial:
				matched = append(matched, pair{int32(key), baseline[key].baseline, int32(id)})
			default:
				matched[key].candidate = int32(id)
			}
		}
		pairs = append(pairs, matched)
	}
	if c.Partial {
		pairs[0] = append(pairs[0], slice.Filter(baseline, func(p pair) bool { return lastSide[p.id] == 0 })...)
	}
	return pairs, true
}

// arePartial reports whether the candidates lack so many of the baseline's cases that rows to say
// so would bury the rest. That takes at least five candidates.
func arePartial(sides [][]dataset.CaseID) bool {
	const few, perCase = 100, 4
	cases, lacking := 0, 0
	for _, side := range sides {
		cases += len(side)
		lacking += max(0, len(sides[0])-len(side))
	}
	return lacking > max(few, perCase*cases)
}
