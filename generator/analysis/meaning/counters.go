// Package meaning finds the columns whose meaning is known from their names, such as a count of
// instructions or the size of the problem. It only finds them; see audit and explain for their use.
package meaning

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// Counters finds a table's columns by any of their spellings.
type Counters map[string]*dataset.Column

// CountersOf indexes a table's columns.
func CountersOf(t *dataset.Table) Counters {
	found := Counters{}
	for _, c := range slices.Backward(t.Columns) {
		found[dataset.Key(c.Header)] = c
	}
	for _, c := range slices.Backward(t.Columns) {
		found[dataset.Key(c.Name)] = c
	}
	return found
}

// Find returns the column with the first of some spellings, which spaces separate, or nil.
func (c Counters) Find(spellings string) *dataset.Column {
	for name := range strings.FieldsSeq(spellings) {
		if column := c[name]; column != nil {
			return column
		}
	}
	return nil
}

// Instructions returns the count of instructions, or nil.
func Instructions(t *dataset.Table) *dataset.Column {
	// This is asked of every table, so most are turned away before any name is normalised.
	if !slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool {
		return len(c.Name) > 3 && strings.EqualFold(c.Name[:3], "ins") || c.Header == "instructions"
	}) {
		return nil
	}
	return CountersOf(t).Find("instructions instructions_op insns instr inst_retired_any")
}

// Cycles returns the count of cycles and the CPU time that they took. Either may be nil.
func Cycles(t *dataset.Table) (cycles, cpuTime *dataset.Column) {
	c := CountersOf(t)
	cycles, cpuTime = c.Find("cycles cpu_cycles cycles_op"), c.Find("task_clock cpu_clock cpu_time")
	// A harness that counts for each operation times one busy thread.
	if time := c.Find("time"); cpuTime == nil && cycles != nil && time != nil && isPerOperation(cycles) && isPerOperation(time) {
		cpuTime = time
	}
	return cycles, cpuTime
}

func isPerOperation(c *dataset.Column) bool { return strings.HasSuffix(c.Unit.Name, "/op") }

// Elapsed returns the time by the wall clock, or nil.
func Elapsed(t *dataset.Table) *dataset.Column {
	c := CountersOf(t).Find("elapsed elapsed_time time_elapsed wall wall_time real real_time time seconds duration_time")
	if c == nil || c.Unit.Base != unit.Seconds {
		return nil
	}
	return c
}
