package formula

import "benchbook/generator/dataset"

// A failureWatch finds the groups of rows whose reduction would pass failed work off as a result.
// A sum lacks every run that failed. An average still stands for a case that has some runs left.
type failureWatch struct {
	table *dataset.Table
	sums  bool
	// survives says of each case in a group, once it has failed there, whether any of its runs has a value.
	survives map[groupCase]bool
}

type groupCase struct {
	group int32
	id    dataset.CaseID
}

func (w *failureWatch) fail(group int32, row int) {
	if w.survives == nil {
		w.survives = map[groupCase]bool{}
	}
	w.survives[groupCase{group, w.table.Cases[row]}] = false
}

// incomplete returns those groups, given each row's group and whether it has a value.
func (w *failureWatch) incomplete(groups []int32, hasValue func(row int) bool) map[int32]bool {
	if w.survives == nil {
		return nil
	}
	for row, group := range groups {
		k := groupCase{group, w.table.Cases[row]}
		if survives, failed := w.survives[k]; failed && !survives && !w.sums {
			w.survives[k] = hasValue(row)
		}
	}
	found := map[int32]bool{}
	for k, survives := range w.survives {
		if !survives {
			found[k.group] = true
		}
	}
	return found
}

// meetsFailure evaluates x at a row, and reports whether it read failed work or a reduction that lacks some.
func (p *probe) meetsFailure(x numbers, row int) (value float64, met bool) {
	p.failed = false
	value = x(row)
	return value, p.failed
}

// LacksFailedWork reports whether a number's value at a row comes through a function over rows, such
// as sum, that had to do without failed work.
func (v *Value) LacksFailedWork(row int) bool {
	if !v.ReadsOtherRows {
		return false
	}
	v.probe.mu.Lock()
	defer v.probe.mu.Unlock()
	_, met := v.probe.meetsFailure(v.Number, row)
	return met
}
