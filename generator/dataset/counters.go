package dataset

import (
	"slices"
	"strings"

	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Counters finds a table's columns by any of their spellings.
type Counters map[string]*Column

// Counters indexes a table's columns.
func (t *Table) Counters() Counters {
	found := Counters{}
	for _, c := range slices.Backward(t.Columns) {
		found[Key(c.Header)] = c
	}
	for _, c := range slices.Backward(t.Columns) {
		found[Key(c.Name)] = c
	}
	return found
}

// Find returns the column with the first of some spellings, or nil.
func (c Counters) Find(spellings vocabulary.List) *Column {
	for _, name := range spellings.Words() {
		if column := c[name]; column != nil {
			return column
		}
	}
	return nil
}

// Instructions returns the count of instructions, or nil.
func (t *Table) Instructions() *Column {
	// This is asked of every table, so most are turned away before any name is normalised.
	if !slices.ContainsFunc(t.Columns, func(c *Column) bool {
		return len(c.Name) > 3 && strings.EqualFold(c.Name[:3], "ins") || c.Header == "instructions"
	}) {
		return nil
	}
	return t.Counters().Find(vocabulary.Instructions)
}

// Cycles returns the count of cycles and the CPU time that they took. Either may be nil.
func (t *Table) Cycles() (cycles, cpuTime *Column) {
	c := t.Counters()
	cycles, cpuTime = c.Find(vocabulary.Cycles), c.Find(vocabulary.CPUTimes)
	// A harness that counts for each operation times one busy thread.
	if cpuTime == nil && isPerOperation(cycles) && isPerOperation(c["time"]) {
		cpuTime = c["time"]
	}
	return cycles, cpuTime
}

func isPerOperation(c *Column) bool { return c != nil && strings.HasSuffix(c.Unit.Name, "/op") }

// Elapsed returns the time by the wall clock, or nil.
func (t *Table) Elapsed() *Column {
	c := t.Counters().Find(vocabulary.WallTimes)
	if c == nil || c.Unit.Base != unit.Seconds {
		return nil
	}
	return c
}
