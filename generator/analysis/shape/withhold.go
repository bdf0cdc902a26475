package shape

import (
	"cmp"
	"fmt"
	"slices"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary/privacy"
)

// withhold hides the names in a run that no page will show, but that each build's blocks have yet to
// read. Their fingerprints serve a test of the whole name. Rather than judge what each expression
// needs, it tries a build both ways, and returns the dimensions whose names had to stay.
func withhold(t *dataset.Table, e *config.Experiment) (hidden int, kept []string) {
	var before *trial
	for _, d := range slices.Clone(t.Dimensions) {
		names := namesAtStake(d, e)
		if names == nil {
			continue
		}
		if before == nil {
			before = tryBuild(t, e)
		}
		masks := map[string]string{}
		for _, name := range names {
			if !before.shown.has[name] {
				masks[name] = privacy.MaskWhole(name)
			}
		}
		if len(masks) == 0 {
			continue
		}
		masked, current, cases := t.View(), t.FindDimension(d.Name), t.Cases
		label := func(row int) string {
			value := current.Value(cases[row])
			return cmp.Or(masks[value], value)
		}
		masked.Relabel(d.Name, label)
		if !tryBuild(masked, e).equals(before) {
			kept = append(kept, d.Name)
			continue
		}
		t.Relabel(d.Name, label)
		hidden += len(masks)
	}
	return hidden, kept
}

// namesAtStake returns a dimension's values that an exclusion quotes, or all of them if a column replaces it.
func namesAtStake(d *dataset.Dimension, e *config.Experiment) (names []string) {
	isReplaced := slices.ContainsFunc(e.Columns, func(c config.Column) bool {
		return c.Expr != "" && dataset.SameName(c.Name, d.Name)
	})
	var quoted []string
	for _, block := range e.Excludes {
		quoted = append(quoted, formula.Texts(block.Where)...)
	}
	for _, value := range d.Values[1:] {
		_, isNumber := dataset.ParseLabel(value)
		isOpen := !isNumber && !privacy.IsRecoded(value) && !privacy.IsMask(value)
		if isOpen && (isReplaced || slices.Contains(quoted, value)) {
			names = append(names, value)
		}
	}
	return names
}

// A trial is what a build would make of one run.
type trial struct {
	shown   names
	outcome []string // its problems, cases and values
}

func tryBuild(run *dataset.Table, e *config.Experiment) *trial {
	r, err := Merge([]Input{{Tables: []*dataset.Table{run}, Labels: map[*dataset.Table][]dataset.Label{}}})
	if err != nil {
		return &trial{outcome: []string{err.Error()}}
	}
	outcome := []string{fmt.Sprint(r.Apply(e.Excludes, e.Columns))}
	for _, id := range r.Table.Cases {
		outcome = append(outcome, dataset.DescribeCase(id, r.Table.Dimensions))
	}
	for _, d := range r.Derivations {
		if d.Column != nil {
			outcome = append(outcome, fmt.Sprint(d.Column.Numbers()))
		}
	}
	return &trial{namesOf(publishedNames(r.Table)), outcome}
}

func (t *trial) equals(other *trial) bool { return slices.Equal(t.outcome, other.outcome) }
