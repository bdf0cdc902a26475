package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// A viewer builds one view from a block whose names have been checked against the data.
type viewer struct {
	*Report
	block config.View
	view  *View
	terse bool // its tables leave advice to the caller

	comparison *compare.Comparison // nil for plain data
	columns    []*dataset.Column
	x, panels  *dataset.Dimension
	xMetric    *dataset.Column // of a scatter plot
	series     []*dataset.Dimension

	rows  map[*dataset.Column][]*compare.Row // of the comparison: those selected, in order
	cases []dataset.CaseID                   // of plain data, likewise
}

// needsComparison has the kinds that draw changes rather than amounts.
var needsComparison = []config.Kind{config.Ratio, config.Waterfall}

func (r *Report) view(block config.View) (*View, error) {
	v := &viewer{Report: r, block: block, view: &View{ID: block.ID, Title: block.Title}}
	if block.Of == "" && slices.Contains(needsComparison, block.Kind) {
		if len(r.Comparisons) != 1 {
			return v.view, block.At("kind").Errorf("a %s view needs a comparison", block.Kind).WithHint("name a [[compare]] block's id with of")
		}
		v.comparison = r.Comparisons[0]
	} else if block.Of != "" {
		named, err := r.comparisons(block.Of)
		if err != nil {
			return v.view, block.Blame("of", err)
		}
		v.comparison = named[0]
	}
	if err := v.resolve(); err != nil {
		return v.view, err
	}
	return v.view, block.Blame("kind", v.build())
}

// resolve looks up the block's names and selects its data.
func (v *viewer) resolve() error {
	var problems diag.List
	t, block := v.Pool.Table, v.block
	dimension := func(key, name string) *dataset.Dimension {
		if name == "" {
			return nil
		}
		d, err := t.NeedDimension(name)
		problems.Add(block.Blame(key, err))
		return d
	}
	for _, name := range block.Metrics {
		column, err := t.NeedColumn(name)
		if err == nil && v.comparison != nil && v.comparison.Metric(column) == nil {
			err = failf("comparison %q does not cover %s", v.comparison.ID, name).WithHint("add it to that block's metrics, if its rows have it")
		}
		problems.Add(block.Blame("metrics", err))
		v.columns = append(v.columns, column)
	}
	if block.Kind == config.Scatter && block.X == "" {
		problems.Add(block.Blame("kind", failf("a scatter plot needs x, the metric along it")))
	} else if block.Kind == config.Scatter {
		var err error
		v.xMetric, err = t.NeedColumn(block.X)
		problems.Add(block.Blame("x", err))
	} else {
		v.x = dimension("x", block.X)
	}
	v.panels = dimension("panels", block.Panels)
	v.series = mapped(block.Series, func(name string) *dataset.Dimension { return dimension("series", name) })
	switch {
	case len(problems) > 0:
		return problems
	case v.comparison != nil:
		return v.selectRows()
	}
	return v.selectCases()
}

var rowOrders = map[string]func(*compare.Row) float64{
	"difference": func(row *compare.Row) float64 { return math.Abs(row.Difference) },
	"change":     func(row *compare.Row) float64 { return row.Size() },
	"ratio":      func(row *compare.Row) float64 { return row.Ratio },
	"baseline":   func(row *compare.Row) float64 { return valueOf(row.Baseline) },
	"candidate":  func(row *compare.Row) float64 { return valueOf(row.Candidate) },
}

func (v *viewer) selectRows() error {
	order, ok := rowOrders[v.block.Sort]
	if !ok && v.block.Sort != "" {
		return v.block.At("sort").Errorf("a comparison cannot be sorted by %q", v.block.Sort).
			WithHint(diag.Suggest(v.block.Sort, "choices", strings.Fields("difference change ratio baseline candidate")))
	}
	if v.columns == nil {
		v.columns = []*dataset.Column{v.comparison.Metrics[0].Column}
	}
	v.rows = map[*dataset.Column][]*compare.Row{}
	for _, column := range v.columns {
		all := v.comparison.Metric(column).Rows()
		where, err := formula.Condition(v.block.Where, v.outcomeScope(mapped(all, func(row *compare.Row) outcome { return outcome{row: row} })))
		if err != nil {
			return v.block.Blame("where", err)
		}
		var rows []*compare.Row
		for i, row := range all {
			if where.Holds(i) {
				rows = append(rows, row)
			}
		}
		if order != nil {
			sortDescending(rows, order)
		}
		v.rows[column] = rows
	}
	v.columns = filtered(v.columns, func(c *dataset.Column) bool { return v.rows[c] != nil })
	return v.checkNotEmpty()
}

func (v *viewer) selectCases() error {
	where, err := formula.Condition(v.block.Where, formula.CaseScope(v.Pool.Table))
	if err != nil {
		return v.block.Blame("where", err)
	}
	names := slices.Concat(formula.Names(v.block.Where), v.block.Series, []string{v.block.X, v.block.Panels})
	v.cases = filtered(v.CasesFor(names...), func(id dataset.CaseID) bool { return where.Holds(int(id)) })
	present := v.metrics(v.cases)
	if v.columns != nil {
		v.columns = filtered(v.columns, func(c *dataset.Column) bool { return slices.Contains(present, c) })
	} else if v.columns = present; v.block.Kind != config.Table {
		v.columns = present[:min(1, len(present))]
	}
	v.cases = filtered(v.cases, func(id dataset.CaseID) bool {
		return slices.ContainsFunc(v.columns, func(c *dataset.Column) bool { return v.Pool.Estimate(id, c) != nil })
	})
	if err := v.checkNotEmpty(); err != nil || v.block.Sort == "" {
		return err
	}
	by := v.columns[0]
	if v.block.Sort != "value" {
		if by, err = v.Pool.Table.NeedColumn(v.block.Sort); err != nil {
			return v.block.Blame("sort", err)
		}
	}
	sortDescending(v.cases, func(id dataset.CaseID) float64 { return valueOf(v.Pool.Estimate(id, by)) })
	return nil
}

func (v *viewer) checkNotEmpty() error {
	if len(v.columns) > 0 {
		return nil
	}
	return v.block.At("where").Errorf("view %q selects no results", v.block.ID).WithHint("check the names and values in where and metrics")
}

func (v *viewer) build() error {
	if v.view.Title == "" {
		v.view.Title = v.defaultTitle()
	}
	if v.block.Kind == config.Table {
		v.addTable()
	} else {
		for _, column := range v.columns {
			if err := v.addChart(cmp.Or(v.block.Kind, v.kindFor(column)), column); err != nil {
				return err
			}
		}
	}
	if v.block.Where != "" {
		v.remark("Only where " + dataset.HideHome(v.block.Where) + ".")
	}
	return nil
}

func (v *viewer) defaultTitle() string {
	title := diag.And(mapped(v.columns, metricText))
	if len(v.columns) > maxTold {
		title = "results"
	}
	if v.xMetric != nil {
		title += " against " + metricText(v.xMetric)
	} else if v.x != nil {
		title += " by " + v.x.Name
	}
	if c := v.comparison; c != nil && len(c.Candidates) == 1 {
		title += ": " + labelText(c.By, c.Candidates[0]) + " against " + labelText(c.By, c.Baseline)
	} else if c != nil {
		title += " against " + labelText(c.By, c.Baseline)
	}
	// Only a plain word can take a capital without becoming another name.
	if first, _, _ := strings.Cut(title, " "); strings.Trim(first, "abcdefghijklmnopqrstuvwxyz:,") == "" {
		return capitalize(title)
	}
	return title
}

func (v *viewer) remark(text string) {
	if text != "" && !slices.Contains(v.view.Remarks, text) {
		v.view.Remarks = append(v.view.Remarks, text)
	}
}

// amounts returns the estimates that a chart of a metric's values shows.
func (v *viewer) amounts(column *dataset.Column) []*compare.Estimate {
	return v.amountsIn(column, v.rows[column])
}

func (v *viewer) amountsIn(column *dataset.Column, rows []*compare.Row) []*compare.Estimate {
	if v.comparison == nil {
		return v.estimates(column, v.cases)
	}
	return sideEstimates(filtered(rows, func(row *compare.Row) bool { return !row.Reference }))
}

// dimensions returns those that may tell the view's cases apart.
func (v *viewer) dimensions() []*dataset.Dimension {
	if v.comparison == nil {
		return v.Pool.Table.Dimensions
	}
	return append(slices.Clone(v.comparison.Paired), v.comparison.By)
}

// adds reports whether a metric's rows are parts of a whole.
func (v *viewer) adds(column *dataset.Column) bool {
	if v.comparison == nil {
		return column.Additive
	}
	return v.comparison.Metric(column).Totalled
}
