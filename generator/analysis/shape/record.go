package shape

import (
	"slices"
	"strings"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// Omissions count what a config kept out of a recorded run, for good.
type Omissions struct {
	Rows  int // excluded
	Names int // recoded, or hidden
	// Kept are the dimensions that hold names which no page shows, because a block needs to read them.
	Kept []string
}

// ForRecord returns the inputs as one table that a recorded run may hold. A run is committed, so it
// holds masks in place of private names, and no name that the experiment's blocks exclude or recode.
// Blocks that look at more than labels are left to each build, as are any with a fault.
func ForRecord(inputs []Input, e *config.Experiment) (*dataset.Table, Omissions, error) {
	var omitted Omissions
	r, err := Merge(weighProfiles(inputs, 1))
	if err != nil {
		return nil, omitted, err
	}
	t := r.Table
	var needed []string // the names that a build will read before a recoding
	for _, block := range e.Excludes {
		if !appliesOnRecording(block, t) {
			needed = append(needed, formula.Names(block.Where)...)
		} else if err := r.exclude(block); err != nil {
			return nil, omitted, err
		}
	}
	for _, block := range e.Columns {
		if !slices.ContainsFunc(needed, func(name string) bool { return dataset.SameName(name, block.Name) }) {
			omitted.Names += recode(t, block)
		}
		needed = append(needed, formula.Names(block.Expr)...)
	}
	for _, d := range slices.Clone(t.Dimensions) {
		if d.HasHidden() || len(r.Exclusions) > 0 {
			mask(t, d.Name)
		}
	}
	hidden, kept := withhold(t, e)
	omitted.Names, omitted.Kept = omitted.Names+hidden, kept
	for _, exclusion := range r.Exclusions {
		omitted.Rows += exclusion.Rows
	}
	return t, omitted, nil
}

// appliesOnRecording reports whether an exclusion reads only labels, or reads a file's name, which a run does not keep.
func appliesOnRecording(block config.Exclude, t *dataset.Table) bool {
	scope := formula.CaseScope(t)
	if slices.Contains(formula.Names(block.Where), "file") {
		scope = formula.RowScope(t)
	}
	_, err := formula.Condition(block.Where, scope)
	return err == nil
}

// recode applies a block that replaces a dimension's values going by nothing else, and marks them so
// that no build applies it twice. It returns how many it replaced.
func recode(t *dataset.Table, block config.Column) int {
	d := t.FindDimension(block.Name)
	isOther := func(name string) bool { return !dataset.SameName(name, block.Name) }
	if d == nil || block.Expr == "" || slices.ContainsFunc(formula.Names(block.Expr), isOther) {
		return 0
	}
	v, err := formula.Compile(block.Expr, formula.RowScope(t))
	if err != nil {
		return 0
	}
	label, cases, replaced := formula.Label(v), t.Cases, map[string]bool{}
	t.Relabel(d.Name, func(row int) string {
		written, recoded := d.Written(d.Value(cases[row])), label(row)
		if recoded == written {
			return written
		}
		replaced[written] = true
		return privacy.MarkRecoded(recoded)
	})
	concealDerived(t, d.Name, privacy.ColumnOf(d.Name))
	return len(replaced)
}

// recodedRows returns a test for the rows in which one of some dimensions was recorded already
// recoded. The exclusions that read it were applied then, to the name that is now gone.
func recodedRows(t *dataset.Table, names []string) func(row int) bool {
	dimensions := slice.Filter(slice.Map(names, t.FindDimension), func(d *dataset.Dimension) bool {
		return d != nil && d.HasHidden()
	})
	return func(row int) bool {
		return slices.ContainsFunc(dimensions, func(d *dataset.Dimension) bool {
			return privacy.IsRecoded(d.Written(d.Value(t.Cases[row])))
		})
	}
}

// mask replaces a dimension's values by their masks, and forgets those that no row has. It drops a
// dimension that is one credential or one host throughout: the run's stamp describes the machine.
func mask(t *dataset.Table, name string) {
	d, cases := t.FindDimension(name), t.Cases
	masks := d.Masked()
	isIdle := len(masks) == 2 && strings.HasPrefix(masks[1], privacy.Hidden) && vocabulary.IsIncidental(name)
	t.Relabel(name, func(row int) string {
		if isIdle {
			return ""
		}
		return masks[d.Code(cases[row])]
	})
}
