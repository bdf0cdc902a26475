package archive

import (
	"fmt"
	"maps"
	"slices"
)

// A labelIndex finds the items that have some labels, whatever others they have.
type labelIndex[T any] struct {
	items   []T
	labelOf func(item T, name string) string
	// byNames has a map from values to items for each set of names that has been asked about.
	byNames map[string]map[string][]T
}

func newLabelIndex[T any](items []T, labelOf func(T, string) string) *labelIndex[T] {
	return &labelIndex[T]{items: items, labelOf: labelOf, byNames: map[string]map[string][]T{}}
}

func (x *labelIndex[T]) with(labels map[string]string) []T {
	names := slices.Sorted(maps.Keys(labels))
	keyOf := func(value func(name string) string) string {
		var key []byte
		for _, name := range names {
			key = fmt.Appendf(key, "%q", value(name))
		}
		return string(key)
	}
	set := keyOf(func(name string) string { return name })
	if x.byNames[set] == nil {
		x.byNames[set] = map[string][]T{}
		for _, item := range x.items {
			key := keyOf(func(name string) string { return x.labelOf(item, name) })
			x.byNames[set][key] = append(x.byNames[set][key], item)
		}
	}
	return x.byNames[set][keyOf(func(name string) string { return labels[name] })]
}
