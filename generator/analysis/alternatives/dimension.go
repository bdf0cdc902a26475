package alternatives

import (
	"slices"

	"benchbook/generator/dataset"
)

// inDimensions offers the values of each dimension.
func inDimensions(t *dataset.Table, cases []dataset.CaseID, isRanked bool) (found []*candidate) {
	isPart := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return c.Additive })
	for _, d := range t.Dimensions {
		if sides := len(d.Values) - 1; sides < 2 || sides > maxSides {
			continue
		}
		c := &candidate{Choice: Choice{By: d.Name}, heading: d.Name, isPart: isPart, ranked: isRanked && d.Name == dataset.Benchmark}
		tasks := dataset.NewGrouper(taskDimensions(t, cases, d))
		for _, id := range cases {
			c.add(d.Value(id), tasks.Group(id))
		}
		found = append(found, c)
	}
	return found
}

// taskDimensions returns the dimensions that vary within some value of d. The others only describe it.
func taskDimensions(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) []*dataset.Dimension {
	return slices.DeleteFunc(slices.Clone(t.Dimensions), func(other *dataset.Dimension) bool {
		return other == d || dataset.Determines(cases, []*dataset.Dimension{d}, other)
	})
}
