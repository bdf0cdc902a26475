package alternatives

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// Contests are several small ones in one file, each with sides of its own, so that no one comparison holds them.
type Contests struct {
	Group, Side *dataset.Dimension
	Cases       [][]dataset.CaseID // of each group that has a contest
}

// FindContests returns the contests among some cases of a table, or nil if most groups hold none.
func FindContests(t *dataset.Table, cases []dataset.CaseID) *Contests {
	for _, d := range t.Dimensions {
		group := groupingOf(t, cases, d)
		if group == nil {
			continue
		}
		groups := casesBy(cases, group)
		contests := slice.Filter(groups, func(own []dataset.CaseID) bool {
			// A harness's group is made to set its members against each other. A section may hold anything.
			c := &candidate{heading: d.Name, ranked: vocabulary.Groupings.Names(group.Name) && group.Name != dataset.Section}
			for _, id := range slice.First(own, fewSides+1) {
				c.add(d.Value(id), 0)
			}
			return len(c.sides) == len(own) && c.takeBaseline("") && !c.isMostlySweep() && c.score(false) > 0
		})
		if 2*len(contests) > len(groups) {
			return &Contests{group, d, contests}
		}
	}
	return nil
}

// groupingOf returns the dimension that divides the values of d into several groups of several, or nil.
func groupingOf(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) *dataset.Dimension {
	i := slices.IndexFunc(t.Dimensions, func(group *dataset.Dimension) bool {
		if group == d || !vocabulary.Groupings.Names(group.Name) {
			return false
		}
		sided := slice.Filter(cases, func(id dataset.CaseID) bool { return d.Code(id) != 0 })
		groups := len(casesBy(sided, group))
		return groups > 1 && len(d.Values) > 2*groups && dataset.Determines(sided, []*dataset.Dimension{d}, group)
	})
	if i < 0 {
		return nil
	}
	return t.Dimensions[i]
}

func casesBy(cases []dataset.CaseID, d *dataset.Dimension) [][]dataset.CaseID {
	return dataset.GroupBy(cases, func(id dataset.CaseID) dataset.CaseID { return id }, d)
}
