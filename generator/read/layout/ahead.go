package layout

import (
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/source"
)

// A readAhead does the work of each line on every core, for a loop that takes the lines in order.
// It runs ahead by a share of the lines so far, so that little is wasted when the loop stops.
// The work must not depend on what the loop does in the meantime.
type readAhead[T any] struct {
	doc   *source.Document
	start int // the loop's first line
	work  func(n int) T

	first   int // the line of results[0]
	results []T
}

// restart forgets the work done ahead of line n, for a loop that has changed what it depends on.
func (a *readAhead[T]) restart(n int) { a.start, a.first, a.results = n, 0, a.results[:0] }

func (a *readAhead[T]) at(n int) T {
	const batch, most = 128, 8192
	if n >= a.first+len(a.results) {
		count := min((n-a.start)/8, most, a.doc.Len()-n+1)
		if count < 2*batch {
			return a.work(n)
		}
		a.first, a.results = n, append(a.results[:0], make([]T, count)...)
		parallel.For(count, batch, func(i int) { a.results[i] = a.work(n + i) })
	}
	return a.results[n-a.first]
}
