package analysis

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// A View is the data that a view block asks for, with its names bound.
type View struct {
	Block      config.View
	Comparison *compare.Comparison // nil for plain data
	Columns    []*dataset.Column
	X, Panels  *dataset.Dimension // may be nil
	XMetric    *dataset.Column    // of a scatter plot or a load curve
	Series     []*dataset.Dimension

	Rows  map[*dataset.Column][]*compare.Row // of the comparison: those selected, in order
	Cases []dataset.CaseID                   // of plain data, likewise

	// A load curve has a sweep for each column, and a scatter plot a trade-off.
	Sweeps    []*curves.Sweep
	TradeOffs []*curves.TradeOff

	// Err says why the block selects nothing. The fields above but Block then mean nothing.
	Err error
}

func (r *Result) bindView(block config.View) View {
	v := View{Block: block}
	v.Comparison, v.Err = r.viewedComparison(block)
	if v.Err != nil {
		return v
	}
	b := r.binder(block.Place)
	for _, name := range block.Metrics {
		column := b.column("metrics", name)
		if column != nil && v.Comparison != nil && v.Comparison.Metric(column) == nil {
			b.blame("metrics", errorf("comparison %q does not cover %s", v.Comparison.ID, name).
				WithHint("add it to that block's metrics, if its rows have it"))
		}
		v.Columns = append(v.Columns, column)
	}
	switch {
	case block.Kind == config.Scatter && block.X == "":
		b.blame("kind", errorf("a scatter plot needs x, the metric along it"))
	case block.X != "" && block.Kind.SetsMetricsAgainstEachOther():
		v.XMetric = b.column("x", block.X)
	case block.X != "":
		v.X = b.dimension("x", block.X)
	}
	if block.Panels != "" {
		v.Panels = b.dimension("panels", block.Panels)
	}
	v.Series = b.dimensions("series", block.Series)

	switch {
	case len(b.problems) > 0:
		v.Err = b.problems
	case v.Comparison != nil:
		v.Err = r.selectRows(&v)
	case !block.Kind.SetsMetricsAgainstEachOther():
		v.Err = r.selectCases(&v)
	}
	if v.Err == nil && block.Kind.SetsMetricsAgainstEachOther() {
		v.Err = r.bindPlanes(&v)
	}
	return v
}

// PlainView returns the view of some metrics' values that a block would give if it named them.
func (r *Result) PlainView(block config.View, columns []*dataset.Column) View {
	v := View{Block: block, Columns: columns}
	v.Err = r.selectCases(&v)
	return v
}

// viewedComparison returns the comparison that a view shows, or nil for plain data.
func (r *Result) viewedComparison(block config.View) (*compare.Comparison, error) {
	drawsChanges := block.Kind == config.Ratio || block.Kind == config.Waterfall
	switch {
	case block.Of != "":
		named, err := r.comparisons(block.Of)
		if err != nil {
			return nil, block.Blame("of", err)
		}
		return named[0], nil
	case !drawsChanges:
		return nil, nil
	case len(r.Comparisons) != 1:
		return nil, block.At("kind").Errorf("a %s view needs a comparison", block.Kind).
			WithHint("name a [[compare]] block's id with of")
	}
	return r.Comparisons[0], nil
}

// ByDifference is the key that sorts rows by how much they add to or take from a total.
func ByDifference(row *compare.Row) float64 { return math.Abs(row.Difference) }

// ByChange is the key that sorts rows by how far they moved either way.
func ByChange(row *compare.Row) float64 { return row.Size() }

var rowOrders = map[string]func(*compare.Row) float64{
	"difference": ByDifference,
	"change":     ByChange,
	"ratio":      func(row *compare.Row) float64 { return row.Ratio },
	"baseline":   func(row *compare.Row) float64 { return compare.ValueOf(row.Baseline) },
	"candidate":  func(row *compare.Row) float64 { return compare.ValueOf(row.Candidate) },
}

func (r *Result) selectRows(v *View) error {
	block := v.Block
	order, ok := rowOrders[block.Sort]
	if !ok && block.Sort != "" {
		choices := strings.Fields("difference change ratio baseline candidate")
		return block.At("sort").Errorf("a comparison cannot be sorted by %q", block.Sort).
			WithHint(diag.Suggest(block.Sort, "choices", choices))
	}
	if v.Columns == nil {
		v.Columns = []*dataset.Column{v.Comparison.Metrics[0].Column}
	}
	b := r.binder(block.Place)
	v.Rows = map[*dataset.Column][]*compare.Row{}
	for _, column := range v.Columns {
		all := v.Comparison.Metric(column).Rows()
		where := b.conditionOver("where", block.Where, outcomeScope(b.table, rowOutcomes(all)))
		if len(b.problems) > 0 {
			return b.problems
		}
		var rows []*compare.Row
		for i, row := range all {
			if where(i) {
				rows = append(rows, row)
			}
		}
		if order != nil {
			slice.SortDescending(rows, order)
		}
		v.Rows[column] = rows
	}
	v.Columns = slice.Filter(v.Columns, func(c *dataset.Column) bool { return v.Rows[c] != nil })
	return v.checkNotEmpty()
}

func (r *Result) selectCases(v *View) error {
	block := v.Block
	b := r.binder(block.Place)
	where := b.condition("where", block.Where)
	if len(b.problems) > 0 {
		return b.problems
	}
	names := slices.Concat(formula.Names(block.Where), block.Series, []string{block.X, block.Panels})
	v.Cases = slice.Filter(r.CasesFor(names...), where)
	present := r.Metrics(v.Cases)
	for _, column := range v.Columns {
		if d := r.Derivation(column); d != nil && r.Estimates(column, r.Pool.Cases) == nil && !column.HasFailures() {
			return block.At("metrics").Errorf("view %q has nothing to show: %s has no values", block.ID, d.Name).
				WithHint("its formula divides by zero, or reads something that every row lacks")
		}
	}
	switch {
	case v.Columns != nil:
		v.Columns = slice.Filter(v.Columns, func(c *dataset.Column) bool { return slices.Contains(present, c) })
	case block.Kind == config.Table:
		v.Columns = present
	default:
		v.Columns = slice.First(present, 1)
	}
	// Other charts have no place for failed work.
	namesFailures := block.Kind == config.Table || block.Kind == config.Stack || block.Kind == config.Bars
	v.Cases = slice.Filter(v.Cases, func(id dataset.CaseID) bool {
		return slices.ContainsFunc(v.Columns, func(c *dataset.Column) bool {
			return r.Pool.Estimate(id, c) != nil || namesFailures && r.Pool.Failure(id, c).Any()
		})
	})
	if err := v.checkNotEmpty(); err != nil || block.Sort == "" {
		return err
	}

	by := v.Columns[0]
	if block.Sort != "value" {
		by = b.column("sort", block.Sort)
	}
	if len(b.problems) > 0 {
		return b.problems
	}
	slice.SortDescending(v.Cases, func(id dataset.CaseID) float64 { return compare.ValueOf(r.Pool.Estimate(id, by)) })
	return nil
}

func (v *View) checkNotEmpty() error {
	if len(v.Columns) > 0 {
		return nil
	}
	return v.selectsNothing()
}

func (v *View) selectsNothing() error {
	return v.Block.At("where").Errorf("view %q selects no results", v.Block.ID).
		WithHint("check the names and values in where and metrics")
}
