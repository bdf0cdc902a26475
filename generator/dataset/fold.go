package dataset

import (
	"slices"
	"strings"
)

// ManyRare is how many rare dimensions or metrics it takes to make a table hard to read.
const ManyRare = 8

// IsRare reports whether a column that only some cases fill would be mostly empty.
func IsRare(filled, cases int) bool { return 4*filled <= cases }

// FoldRare returns some dimensions with one in place of those that few of the cases have, if there
// are many such. That one belongs to no table, knows only these cases, and has values like "rows=8, mode=fast".
func FoldRare(dimensions []*Dimension, cases []CaseID) []*Dimension {
	if len(dimensions) < ManyRare {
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
		if !IsRare(len(stated), len(cases)) {
			common = append(common, d)
			continue
		}
		for _, i := range stated {
			labels[i] = append(labels[i], d.Name+"="+d.Value(cases[i]))
		}
	}
	if len(dimensions)-len(common) < ManyRare {
		return dimensions
	}
	folded := &Dimension{Name: "parameters"}
	folded.intern("")
	for i, id := range cases {
		folded.codes.Set(int(id), folded.intern(strings.Join(labels[i], ", ")))
	}
	return append(common, folded)
}
