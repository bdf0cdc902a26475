package dataset

import (
	"iter"
	"math"
	"slices"
)

// A Vector has an item for each row or case, and takes room in proportion to those that were set.
// The rest are blank: NaN for a float64, and otherwise the zero value. The zero Vector is all blank.
//
// It is a plain array while enough of it is set, and else lists the indexes that are.
type Vector[T comparable] struct {
	items   []T
	indexes []int32 // of the items, rising; nil for a plain array
	gaps    int     // blanks that a plain array was padded with
}

const (
	// maxGapsPerItem is how much emptier than full a plain array may be.
	maxGapsPerItem = 7
	// freeGaps are too few to matter.
	freeGaps = 64
	// maxShifted bounds the items that an insertion moves, so that any order of setting is quick.
	maxShifted = 1024
)

func blank[T comparable]() (item T) {
	if number, ok := any(&item).(*float64); ok {
		*number = math.NaN()
	}
	return item
}

// Size returns the number of items that v has room for. It is 0 only if none was set.
func (v *Vector[T]) Size() int { return len(v.items) }

// At returns item i.
func (v *Vector[T]) At(i int) T {
	if v.indexes == nil && i < len(v.items) {
		return v.items[i]
	}
	if n := len(v.indexes); n > 0 && int(v.indexes[0]) <= i && i <= int(v.indexes[n-1]) {
		if at, found := slices.BinarySearch(v.indexes, int32(i)); found {
			return v.items[at]
		}
	}
	return blank[T]()
}

// Set replaces item i. It is quickest in rising order.
func (v *Vector[T]) Set(i int, item T) {
	switch {
	case v.indexes != nil:
		v.insert(i, item)
	case i < len(v.items):
		v.items[i] = item
	case i == len(v.items) && i < cap(v.items):
		v.items = append(v.items, item)
	case v.gaps+i-len(v.items) > freeGaps+maxGapsPerItem*(len(v.items)-v.gaps):
		v.makeList()
		v.insert(i, item)
	default:
		v.pad(i)
		v.items = append(v.items, item)
	}
}

// pad fills a plain array with blanks up to index i, and makes room for that.
func (v *Vector[T]) pad(i int) {
	v.gaps += i - len(v.items)
	v.items = Reserve(v.items, i+1-len(v.items))
	for none := blank[T](); len(v.items) < i; {
		v.items = append(v.items, none)
	}
}

func (v *Vector[T]) insert(i int, item T) {
	n := len(v.indexes)
	at, found := n, false
	if n > 0 && i <= int(v.indexes[n-1]) {
		at, found = slices.BinarySearch(v.indexes, int32(i))
	}
	if found {
		v.items[at] = item
		return
	}
	v.indexes, v.items = slices.Insert(v.indexes, at, int32(i)), slices.Insert(v.items, at, item)
	if isHalfFull := 2*n > int(v.indexes[n]); isHalfFull || n-at > maxShifted {
		v.makeArray()
	}
}

func (v *Vector[T]) makeList() {
	list := Vector[T]{indexes: []int32{}}
	for i, item := range v.All() {
		list.indexes, list.items = append(list.indexes, int32(i)), append(list.items, item)
	}
	*v = list
}

func (v *Vector[T]) makeArray() {
	items := slices.Repeat([]T{blank[T]()}, int(v.indexes[len(v.indexes)-1])+1)
	for at, i := range v.indexes {
		items[i] = v.items[at]
	}
	*v = Vector[T]{items: items}
}

// All yields the items that are not blank, in order. They may be replaced meanwhile.
func (v *Vector[T]) All() iter.Seq2[int, T] { return v.Between(0, math.MaxInt32) }

// Between is like All for the indexes from first up to end.
func (v *Vector[T]) Between(first, end int) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		items, indexes, none := v.items, v.indexes, blank[T]()
		for at, stop := v.position(first), v.position(end); at < stop; at++ {
			i, item := at, items[at]
			if indexes != nil {
				i = int(indexes[at])
			}
			if item == item && item != none && !yield(i, item) {
				return
			}
		}
	}
}

// position returns the number of items before index i.
func (v *Vector[T]) position(i int) int {
	if v.indexes == nil {
		return min(i, len(v.items))
	}
	at, _ := slices.BinarySearch(v.indexes, int32(i))
	return at
}

// Reserve makes room for so many more items.
func (v *Vector[T]) Reserve(n int) { v.items = Reserve(v.items, n) }

func (v *Vector[T]) clone() Vector[T] {
	return Vector[T]{slices.Clone(v.items), slices.Clone(v.indexes), v.gaps}
}

func (v *Vector[T]) clear() { *v = Vector[T]{items: v.items[:0]} }

// append copies the items of another vector to the indexes from start on.
func (v *Vector[T]) append(from *Vector[T], start int) {
	if v.indexes == nil && from.indexes == nil && len(v.items) == start {
		v.items, v.gaps = append(v.items, from.items...), v.gaps+from.gaps
		return
	}
	for i, item := range from.All() {
		v.Set(start+i, item)
	}
}

// moved returns a vector with each item at a new index, or left out if that is negative.
func (v *Vector[T]) moved(to []int32) (moved Vector[T]) {
	moved.Reserve(v.Size())
	for i, item := range v.All() {
		if to[i] >= 0 {
			moved.Set(int(to[i]), item)
		}
	}
	return moved
}
