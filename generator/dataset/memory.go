package dataset

// With a million rows, much of the time goes to the system handing over pages of memory.

// Reserve is slices.Grow for a long column. Grow clears the new memory, which touches every page
// of it at once and stalls the other cores; memory fresh from the system needs no clearing.
func Reserve[T any](byRow []T, more int) []T {
	if cap(byRow)-len(byRow) >= more {
		return byRow
	}
	return append(make([]T, 0, len(byRow)+max(more, len(byRow), 4)), byRow...)
}
