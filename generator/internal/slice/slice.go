// Package slice has the few operations on slices that the standard package slices lacks.
package slice

import (
	"cmp"
	"slices"
)

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	results := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		results = append(results, f(item))
	}
	return results
}

// Filter returns the items that pass a test, or nil if none does.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for i, item := range items {
		if !keep(item) {
			continue
		}
		if kept == nil {
			kept = make([]T, 0, len(items)-i)
		}
		kept = append(kept, item)
	}
	return kept
}

// Count returns how many items pass a test.
func Count[T any](items []T, counts func(T) bool) int {
	n := 0
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// First returns the first n items, or all of them if there are fewer.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// SortDescending sorts items by a key, which it computes once for each. It is stable, and puts NaN last.
func SortDescending[T any](items []T, key func(T) float64) {
	type keyed struct {
		key   float64
		index int
	}
	order := make([]keyed, len(items))
	for i, item := range items {
		order[i] = keyed{key(item), i}
	}
	slices.SortFunc(order, func(a, b keyed) int { return cmp.Or(cmp.Compare(b.key, a.key), a.index-b.index) })
	copy(items, Map(order, func(k keyed) T { return items[k.index] }))
}
