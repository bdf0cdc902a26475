package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// doubtRenames stands beside the rows that read as removed and added, but probably only changed name.
func (r *Report) doubtRenames(c *compare.Comparison) {
	for _, contrast := range c.Metrics[0].Contrasts {
		var told, blocks []string
		var pairs []int
		var estimates []*compare.Estimate
		for _, rename := range explain.Renames(contrast) {
			pairs, estimates = append(pairs, rename.Removed.Pair, rename.Added.Pair), append(estimates, rename.Removed.Baseline, rename.Added.Candidate)
			old, now := rename.Names()
			text, key := fmt.Sprintf("%q is probably %q renamed", now, old), dataset.Key(rename.Dimension.Name)
			if rename.ByWeight {
				text = fmt.Sprintf("%q weighs as much as %q did, and may be it renamed", now, old)
			}
			if !slices.Contains(told, text) {
				expr := fmt.Sprintf("%s == %q ? %q : %s", key, old, now, key)
				told, blocks = append(told, text), append(blocks, "[[column]]\nname = "+config.Quote(key)+"\nexpr = "+config.Quote(expr))
			}
		}
		if len(told) > maxTold {
			told = append(told[:maxTold], "and "+strconv.Itoa(len(told)-maxTold)+" more likewise")
		}
		if told == nil {
			continue
		}
		r.Doubts = append(r.Doubts, &Doubt{
			Kind: Renamed, Where: r.whereEstimates(estimates), Resolve: strings.Join(blocks, "\n\n"),
			Message: strings.Join(told, "; ") + ". Until the names are matched, one row reads as removed and another as added.",
			undermines: func(rows []*compare.Row) bool {
				// A total is the same whatever its parts are called.
				return len(rows) == 1 && isAbout(rows[0], c, contrast.Candidate) && slices.Contains(pairs, rows[0].Pair)
			},
		})
	}
}

// renamesView sets the likely renames of a comparison side by side, or is nil.
func (r *Report) renamesView(c *compare.Comparison) *View {
	t := &Table{Columns: []Column{{Name: "removed"}, {Name: metricText(c.Metrics[0].Column), Numeric: true}, {Name: "added"}, {Name: metricText(c.Metrics[0].Column), Numeric: true}}}
	for _, contrast := range c.Metrics[0].Contrasts {
		for _, rename := range explain.Renames(contrast) {
			old, now := rename.Names()
			was, is := rename.Removed.Baseline, rename.Added.Candidate
			t.Rows = append(t.Rows, Row{cells: []Cell{labelCell(old), {Figure: r.valueFigure(was), Value: was.Value}, labelCell(now), {Figure: r.valueFigure(is), Value: is.Value}}})
		}
	}
	if t.Shown = len(t.Rows); t.Shown == 0 {
		return nil
	}
	return &View{ID: r.idWithin(c, "renames"), Title: "Likely renames", Tables: []*Table{t}, Folded: true,
		Remarks: []string{"Matched by likeness of name and weight. No figure assumes them."}}
}
