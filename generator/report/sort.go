package report

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
)

// prominence puts changes first, largest first, then whatever may have changed.
func prominence(c *compare.Change) float64 {
	return float64(c.Prominence()) + math.Atan(c.Size())/2 // the second part is below 1
}

// SortByChange orders the rows of a comparison's table as a long one already is.
func SortByChange(rows []Row) {
	if len(rows) <= fewRows {
		sortDescending(rows, func(row Row) float64 { return prominence(row.Change) })
	}
}

// sortDescending is stable, and puts NaN last.
func sortDescending[T any](items []T, key func(T) float64) {
	type keyed struct {
		key   float64
		index int
	}
	order := make([]keyed, len(items))
	for i, item := range items {
		order[i] = keyed{key(item), i}
	}
	slices.SortFunc(order, func(a, b keyed) int { return cmp.Or(cmp.Compare(b.key, a.key), a.index-b.index) })
	copy(items, mapped(order, func(k keyed) T { return items[k.index] }))
}
