package analysis

import (
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/shape"
)

// Inputs returns the values, as they were read, from which some estimates of a derived metric were
// computed. It stops at a limit, and reports whether it found them all.
func (r *Result) Inputs(estimates []*compare.Estimate, limit int) (cells []formula.Cell, complete bool) {
	t := &tracer{result: r, seen: map[formula.Cell]bool{}, limit: limit}
	for _, e := range estimates {
		if !t.follow(r.Derivation(e.Column), r.Pool.AppendRows(nil, e)) {
			return t.cells, false
		}
	}
	return t.cells, true
}

// A tracer follows formulas back, through the columns that other formulas made, to values as read.
type tracer struct {
	result *Result
	cells  []formula.Cell
	seen   map[formula.Cell]bool
	limit  int
}

// follow adds what a derivation read for some rows of one case. It returns false at the limit.
func (t *tracer) follow(d *shape.Derivation, rows []int) bool {
	read := d.Trace(rows, t.limit+1)
	for _, cell := range read {
		if t.seen[cell] {
			continue
		}
		t.seen[cell] = true
		earlier := t.result.Derivation(cell.Column)
		switch {
		case len(t.cells) == t.limit:
			return false
		case earlier == nil:
			t.cells = append(t.cells, cell)
		case !t.follow(earlier, []int{cell.Row}):
			return false
		}
	}
	return len(read) <= t.limit
}
