package report

import (
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
)

// renamesView sets the likely renames of a comparison side by side, or is nil.
func (b *builder) renamesView(c *compare.Comparison) *View {
	amount := amountColumn(metricText(c.Metrics[0].Column), c.Metrics[0].Column, "")
	t := &Table{Columns: []Column{{Name: "removed"}, amount, {Name: "added"}, amount}}
	for _, contrast := range c.Metrics[0].Contrasts {
		for _, rename := range explain.Renames(contrast) {
			old, now := rename.Names()
			was, is := rename.Removed.Baseline, rename.Added.Candidate
			t.Rows = append(t.Rows, NewRow(
				labelCell(old), Cell{Figure: b.valueFigure(was), Value: was.Value},
				labelCell(now), Cell{Figure: b.valueFigure(is), Value: is.Value},
			))
		}
	}
	if t.Shown = len(t.Rows); t.Shown == 0 {
		return nil
	}
	return &View{ID: b.idWithin(c, "renames"), Title: "Likely renames", Tables: []*Table{t}, Folded: true,
		Remarks: []string{"Matched by likeness of name and weight. No figure assumes them."}}
}
