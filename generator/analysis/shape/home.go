package shape

import (
	"slices"
	"strconv"

	"benchbook/generator/dataset"
)

// publicValues returns a dimension's values with home folders hidden, or nil if it has none.
// Values that differed only in whose home it was are numbered, so that they stay distinct.
func publicValues(d *dataset.Dimension) []string {
	if !slices.ContainsFunc(d.Values, func(v string) bool { return dataset.HideHome(v) != v }) {
		return nil
	}
	values, seen := make([]string, len(d.Values)), map[string]int{}
	for i, value := range d.Values {
		values[i] = dataset.HideHome(value)
		if seen[values[i]]++; seen[values[i]] > 1 {
			values[i] += " (" + strconv.Itoa(seen[values[i]]) + ")"
		}
	}
	return values
}
