package formula

import (
	"slices"
	"sync"

	"benchbook/generator/dataset"
)

// A Cell is one metric's value in one row.
type Cell struct {
	Column *dataset.Column
	Row    int
}

// A probe lets a caller replace or watch the metrics that a compiled expression reads.
type probe struct {
	mu    sync.Mutex
	given []float64 // in place of Value.Own, if not nil
	trace *trace
	// failed is set on reading failed work within a function over rows, or a result that lacks some.
	failed bool
}

// A trace gathers the cells that an expression reads, each once.
type trace struct {
	cells  []Cell
	seen   map[Cell]bool
	groups map[*[]int32]bool // those whose rows have been followed
	limit  int
}

func (t *trace) isFull() bool { return len(t.cells) >= t.limit }

func (t *trace) add(cell Cell) {
	if cell.Column.Has(cell.Row) && !t.seen[cell] && !t.isFull() {
		t.seen[cell] = true
		t.cells = append(t.cells, cell)
	}
}

// follow evaluates x over a group's rows, the first time that the group is met.
func (t *trace) follow(group *[]int32, x numbers) {
	if t.groups[group] {
		return
	}
	t.groups[group] = true
	for _, row := range *group {
		if t.isFull() {
			return
		}
		x(int(row))
	}
}

// metric returns a metric's variable as the expression reads it, through the probe.
func (c *compiler) metric(variable *Value) *Value {
	column, probe := variable.Multiple, c.probe
	own := -1
	if c.depth == 0 {
		if !slices.Contains(c.own, column) {
			c.own = append(c.own, column)
		}
		own = slices.Index(c.own, column)
	}
	mayFail := own < 0 && column.HasFailures()
	return &Value{Multiple: column, Number: func(row int) float64 {
		if mayFail && column.Failure(row) != dataset.NoFailure {
			probe.failed = true
		}
		if probe.trace != nil {
			probe.trace.add(Cell{column, row})
		}
		if own >= 0 && probe.given != nil {
			return probe.given[own]
		}
		return variable.Number(row)
	}}
}

// With evaluates a number at a row as if the metrics in v.Own had the given values there.
func (v *Value) With(row int, given []float64) float64 {
	v.probe.given = given
	result := v.Number(row)
	v.probe.given = nil
	return result
}

// Trace returns the first limit cells that a number reads at some rows, in the order of reading.
// Those that functions such as at and sum read are included. Calls of Trace may run at once.
func (v *Value) Trace(rows []int, limit int) []Cell {
	v.probe.mu.Lock()
	defer v.probe.mu.Unlock()
	t := &trace{seen: map[Cell]bool{}, groups: map[*[]int32]bool{}, limit: limit}
	v.probe.trace = t
	for i := 0; i < len(rows) && !t.isFull(); i++ {
		v.Number(rows[i])
	}
	v.probe.trace = nil
	return t.cells
}
