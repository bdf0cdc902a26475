package dataset

import (
	"slices"
	"strings"
)

const (
	// minFolded is how many rare dimensions it takes to make a table hard to read.
	minFolded = 8
	// casesPerLabel is how seldom a dimension is stated before it counts as rare.
	casesPerLabel = 4
)

// FoldRare returns some dimensions with one in place of those that few of the cases have, if there
// are many such. That one belongs to no table, knows only these cases, and has values like "rows=8, mode=fast".
func FoldRare(dimensions []*Dimension, cases []CaseID) []*Dimension {
	if len(dimensions) < minFolded {
		return dimensions
	}
	cases = slices.Compact(slices.Sorted(slices.Values(cases)))
	labels := make([][]string, len(cases))
	var common []*Dimension
	for _, d := range dimensions {
		var stated []int
		for id := range d.codes.All() {
			if i, found := slices.BinarySearch(cases, CaseID(id)); found {
				stated = append(stated, i)
			}
		}
		if len(stated)*casesPerLabel > len(cases) {
			common = append(common, d)
			continue
		}
		for _, i := range stated {
			labels[i] = append(labels[i], d.Name+"="+d.Value(cases[i]))
		}
	}
	if len(dimensions)-len(common) < minFolded {
		return dimensions
	}
	folded := &Dimension{Name: "parameters"}
	folded.intern("")
	for i, id := range cases {
		folded.codes.Set(int(id), folded.intern(strings.Join(labels[i], ", ")))
	}
	return append(common, folded)
}
