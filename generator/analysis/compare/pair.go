package compare

import (
	"slices"

	"benchbook/generator/dataset"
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
	for _, side := range sides[1:] {
		matched := slices.Clone(baseline)
		added := map[int]bool{}
		for _, id := range side {
			switch key := keys.Group(id); {
			case key < len(baseline) && matched[key].candidate == absent:
				matched[key].candidate = int32(id)
			case key >= len(baseline) && !added[key]:
				added[key] = true
				matched = append(matched, pair{int32(key), absent, int32(id)})
			default:
				return nil, false
			}
		}
		pairs = append(pairs, matched)
	}
	return pairs, true
}
