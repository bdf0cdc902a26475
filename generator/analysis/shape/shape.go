// Package shape turns tables as read into the one table that an experiment is about: it selects,
// labels and merges them, converts units, drops excluded rows and derives columns.
// Rows stay whole; pooling them is left to compare.
package shape

import (
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// An Input is a data block with the tables of the files that it names.
type Input struct {
	Data   config.Data
	Tables []*dataset.Table
	Labels map[*dataset.Table][]dataset.Label // that every row of a table gains
}

// A Result is the shaped table, with an account of what was done to it.
type Result struct {
	Table       *dataset.Table
	Unused      []dataset.Excerpt // results that no data block selected
	Exclusions  []Exclusion
	Derivations []Derivation
	Warnings    diag.List
	// PairedByOrder names the dimensions of which old runs hold only numbers, such as "host 2".
	PairedByOrder []string

	merged  []*dataset.Dimension // as they were before any block
	hasRuns bool                 // some rows are of recorded runs
}

// An Exclusion is the rows that one exclude block dropped.
type Exclusion struct {
	config.Exclude
	Rows     int
	Excerpts []dataset.Excerpt
}

// Apply drops excluded rows, and then derives columns, each block in turn.
func (r *Result) Apply(excludes []config.Exclude, columns []config.Column) error {
	var problems diag.List
	for _, block := range excludes {
		problems.Add(r.exclude(block))
	}
	for _, block := range columns {
		problems.Add(r.derive(block))
	}
	return problems.Err()
}

func (r *Result) exclude(block config.Exclude) error {
	t := r.Table
	scope := formula.RowScope(t)
	scope.SawWholeNames = true
	where, err := formula.Condition(block.Where, scope)
	if err != nil {
		return block.Blame("where", err)
	}
	keep := make([]bool, t.Len())
	isSettled := recodedRows(t, formula.Names(block.Where))
	var dropped []int
	for row := range keep {
		keep[row] = !where.Holds(row) || isSettled(row)
		if !keep[row] {
			dropped = append(dropped, row)
		}
	}
	switch len(dropped) {
	case 0:
		if r.hasRuns {
			return nil // they were recorded without such rows
		}
		r.Warnings.Add(block.At("where").Warnf("this exclusion matches no rows").
			WithHint("remove it, if the data no longer needs it"))
		return nil
	case t.Len():
		return block.At("where").Errorf("this exclusion matches every row").
			WithHint("where names the rows to drop, not those to keep")
	}
	r.Exclusions = append(r.Exclusions, Exclusion{block, len(dropped), t.Excerpts(dropped, nil)})
	t.Keep(keep)
	return nil
}
