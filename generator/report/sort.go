package report

import (
	"math"

	"benchbook/generator/compare"
	"benchbook/generator/parallel"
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

// sortDescending is stable, and puts NaN last. It sorts by one byte of the keys at a time, which
// takes the same time for each item however many there are.
func sortDescending[T any](items []T, key func(T) float64) {
	type keyed struct {
		key   uint64
		index int
	}
	from, to := make([]keyed, len(items)), make([]keyed, len(items))
	parallel.For(len(items), 10_000, func(i int) { from[i] = keyed{descending(key(items[i])), i} })
	for shift := 0; shift < 64; shift += 8 {
		var starts [257]int
		for i := range from {
			starts[1+from[i].key>>shift&255]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, k := range from {
			to[starts[byte(k.key>>shift)]] = k
			starts[byte(k.key>>shift)]++
		}
		from, to = to, from
	}
	copy(items, mapped(from, func(k keyed) T { return items[k.index] }))
}

// descending returns bits that grow as v falls.
func descending(v float64) uint64 {
	switch {
	case math.IsNaN(v):
		return math.MaxUint64
	case v < 0:
		return math.Float64bits(v)
	}
	return math.MaxInt64 - math.Float64bits(math.Abs(v))
}
