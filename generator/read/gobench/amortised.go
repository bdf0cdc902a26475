package gobench

import "benchbook/generator/dataset"

// This file keeps the number of operations that bytes were divided by, where that can move them.

// A quotient is the bytes of one row, and what they were divided by.
type quotient struct {
	column     *dataset.Column
	row        int
	operations string
}

// noteOperations keeps the count at once for bytes that come with no allocation for each operation.
// Beside allocations it matters only to a lone run, since repeats show a set-up's share by varying.
func (r *results) noteOperations(q quotient, allocations float64) {
	switch isRepeat := q.row > 0 && r.table.Cases[q.row] == r.table.Cases[q.row-1]; {
	case allocations == 0:
		q.keep()
	case isRepeat:
		r.lone = quotient{}
	default:
		r.lone.keep()
		r.lone = q
	}
}

func (q quotient) keep() {
	if q.column != nil && q.column.Value(q.row) > 0 {
		operations, _ := parseValue(q.operations)
		q.column.SetSummary(q.row, q.column.Value(q.row), dataset.Summary{Operations: operations})
	}
}
