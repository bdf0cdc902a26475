package shape

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// Sides finds two columns that are one metric before and after a change. It returns a data block's
// split that makes them values of dataset.Variant, and the baseline; or "" if there are none.
func Sides(columns []*dataset.Column) (split, baseline string) {
	for _, names := range vocabulary.SidePairs() {
		find := func(name string) int {
			return slices.IndexFunc(columns, func(c *dataset.Column) bool { return strings.EqualFold(c.Name, name) })
		}
		if i, j := find(names[0]), find(names[1]); i >= 0 && j >= 0 {
			if _, converts := columns[i].Unit.To(columns[j].Unit); converts {
				return "(?P<" + dataset.Variant + ">" + columns[i].Name + "|" + columns[j].Name + ")", columns[i].Name
			}
		}
	}
	return "", ""
}
