package report

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// A viewer builds one view of some data.
type viewer struct {
	*builder
	data  analysis.View
	view  *View
	named []*dataset.Dimension // if set, those that tell cases apart
	terse bool                 // its tables have columns in place of sentences of advice, and go with no chart
}

// configuredView builds the view that a block of the config asks for.
func (b *builder) configuredView(data analysis.View) (*View, error) {
	v := &viewer{builder: b, data: data, view: &View{ID: data.Block.ID, Title: data.Block.Title}}
	if data.Err != nil {
		return v.view, data.Err
	}
	return v.view, data.Block.Blame("kind", v.build())
}

// listViewer returns a viewer for a table that the caller fills, and whose tail is folded.
func (b *builder) listViewer(view *View) *viewer {
	return &viewer{builder: b, data: analysis.View{Block: config.View{Top: breakdownRows}}, view: view}
}

func (v *viewer) build() error {
	if v.view.Title == "" {
		v.view.Title = v.defaultTitle()
	}
	if v.data.Block.Kind == config.Table {
		v.addTable()
	} else {
		for _, column := range v.data.Columns {
			if err := v.addChart(cmp.Or(v.data.Block.Kind, v.kindFor(column)), column); err != nil {
				return err
			}
		}
	}
	if v.data.Block.Where != "" {
		v.remark("Only where " + cmp.Or(v.keptValues(), v.Censor.Selection(v.data.Block.Where)) + ".")
	}
	return nil
}

// keptValues says in words what a view's condition kept: "codec is json or gob". It is empty unless
// the condition is about dimensions alone, and leaves few of their values.
func (v *viewer) keptValues() string {
	cases := v.data.Cases
	if v.data.Comparison != nil {
		cases = compare.RowCases(v.data.Rows[v.data.Columns[0]])
	}
	var clauses []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(formula.Names(v.data.Block.Where)))) {
		d := v.Pool.Table.FindDimension(name)
		if d == nil {
			return ""
		}
		groups := dataset.GroupBy(cases, func(id dataset.CaseID) dataset.CaseID { return id }, d)
		values := slice.Map(groups, func(group []dataset.CaseID) string { return d.Value(group[0]) })
		if len(values) > maxTold+1 || slices.Contains(values, "") {
			return ""
		}
		clauses = append(clauses, d.Name+" is "+strings.Join(values, " or "))
	}
	return diag.And(clauses)
}

func (v *viewer) defaultTitle() string {
	title := diag.And(slice.Map(v.data.Columns, metricText))
	if len(v.data.Columns) > maxTold {
		title = "results"
	}
	title = cmp.Or(distributionTitle(v.data.Block.Kind, v.data.Columns[0]), title)
	if v.data.XMetric != nil {
		title += " against " + metricText(v.data.XMetric)
	} else if v.data.X != nil {
		title += " by " + v.data.X.Name
	}
	if c := v.data.Comparison; c != nil && len(c.Candidates) == 1 {
		title += ": " + v.shortSide(c, c.Candidates[0]) + " against " + v.shortSide(c, c.Baseline)
	} else if c != nil {
		title += " against " + v.shortSide(c, c.Baseline)
	}
	return titleCase(title)
}

// titleCase gives a capital to a plain word. Any other would become another name.
func titleCase(title string) string {
	if first, _, _ := strings.Cut(title, " "); strings.Trim(first, "abcdefghijklmnopqrstuvwxyz:,") == "" {
		return capitalize(title)
	}
	return title
}

func (v *viewer) remark(text string) {
	// A chart and a table may each say what the values are, and one may have more to add.
	i := slices.IndexFunc(v.view.Remarks, func(said string) bool {
		return strings.HasPrefix(text, strings.TrimSuffix(said, "."))
	})
	switch {
	case i >= 0:
		v.view.Remarks[i] = text
	case text != "":
		v.view.Remarks = append(v.view.Remarks, text)
	}
}

// amounts returns the estimates that a chart of a metric's values shows.
func (v *viewer) amounts(column *dataset.Column) []*compare.Estimate {
	return v.amountsIn(column, v.data.Rows[column])
}

func (v *viewer) amountsIn(column *dataset.Column, rows []*compare.Row) []*compare.Estimate {
	if v.data.Comparison == nil {
		return v.Estimates(column, v.data.Cases)
	}
	return compare.SideEstimates(slice.Filter(rows, func(row *compare.Row) bool { return !row.Reference }))
}

// dimensions returns those that may tell the view's cases apart.
func (v *viewer) dimensions() []*dataset.Dimension {
	if v.named != nil {
		return v.named
	}
	if v.data.Comparison == nil {
		return v.Pool.Table.Dimensions
	}
	return append(slices.Clone(v.data.Comparison.Paired), v.data.Comparison.By)
}

// adds reports whether a metric's rows are parts of a whole.
func (v *viewer) adds(column *dataset.Column) bool {
	if v.data.Comparison == nil {
		return column.Additive
	}
	return v.data.Comparison.Metric(column).Totalled
}
