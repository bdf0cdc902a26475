package doubt

import (
	"slices"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
)

// fromFindings ties each audit finding to the cases whose rows, after exclusions, it still names.
func fromFindings(in Input) List {
	if len(in.Findings) == 0 {
		return nil
	}
	t := in.Pool.Table
	var doubts List
	bySource := map[*dataset.Source][]int{}
	for i, f := range in.Findings {
		d := &Doubt{
			Kind: f.Kind, Message: f.Message, Resolve: f.Resolve,
			Where: dataset.Excerpt{Source: f.Source, Spans: dataset.Spans(f.Lines)}.Describe(),
			cases: map[dataset.CaseID]bool{},
		}
		for _, name := range f.Metrics {
			if c := t.FindColumn(name); c != nil {
				d.columns = append(d.columns, c)
			}
		}
		doubts = append(doubts, d)
		bySource[f.Source] = append(bySource[f.Source], i)
	}

	var source *dataset.Source
	var own []int // the findings in source
	for row, id := range t.Cases {
		if t.Source(row) != source {
			source, own = t.Source(row), bySource[t.Source(row)]
		}
		for _, i := range own {
			if namesRow(&in.Findings[i], doubts[i].columns, t, row) {
				doubts[i].cases[id] = true
			}
		}
	}
	for _, d := range doubts {
		d.columns = withDerived(d.columns, in.Derivations)
	}
	return doubts
}

// namesRow reports whether a finding names the line of a row, or of its value in one of some columns.
func namesRow(f *audit.Finding, columns []*dataset.Column, t *dataset.Table, row int) bool {
	names := func(line int) bool {
		_, found := slices.BinarySearch(f.Lines, line)
		return found
	}
	if f.Metrics == nil {
		return names(int(t.Lines[row]))
	}
	return slices.ContainsFunc(columns, func(c *dataset.Column) bool { return c.Has(row) && names(t.Line(row, c)) })
}

// withDerived adds the columns that were derived from some others, at any remove.
func withDerived(columns []*dataset.Column, derivations []shape.Derivation) []*dataset.Column {
	// A derivation reads only what came before it, so one pass finds them all.
	for _, d := range derivations {
		if slices.ContainsFunc(d.Inputs, func(c *dataset.Column) bool { return slices.Contains(columns, c) }) {
			columns = append(columns, d.Column)
		}
	}
	return columns
}
