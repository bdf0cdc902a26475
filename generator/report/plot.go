package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/render/chart"
	"benchbook/generator/unit"
)

// A mark is a point that has yet to be given its panel, category and series.
type mark struct {
	id dataset.CaseID
	chart.Point
}

func markCase(m mark) dataset.CaseID { return m.id }

func (v *viewer) addChart(kind config.Kind, column *dataset.Column) error {
	switch kind {
	case config.Waterfall:
		return v.addWaterfalls(column)
	case config.Flame:
		return v.addFlames(column)
	}
	c := v.newChart(column)
	ofRatios := kind == config.Ratio || kind == config.Heatmap && v.comparison != nil
	var marks []mark
	if ofRatios {
		marks = v.ratioMarks(c, column)
	} else {
		marks = v.amountMarks(c, column)
	}
	if len(marks) == 0 {
		v.remark("There is nothing to draw for " + metricText(column) + ": a ratio needs a value above zero on both sides.")
		v.view.Charts = v.view.Charts[:len(v.view.Charts)-1]
		return nil
	}
	cases := mapped(marks, markCase)
	p := plan{series: v.series}
	if v.x != nil {
		p.categories = []*dataset.Dimension{v.x}
	}
	switch kind {
	case config.Lines:
		return v.drawLines(c, marks)
	case config.Scatter:
		v.drawScatter(c, marks)
		return nil
	case config.Stack:
		c.Kind = chart.Stack
		if marks = v.stackMarks(&p, marks); marks == nil {
			return failf("a stack cannot show negative values").WithHint(`use kind = "bars"`)
		}
	case config.Heatmap:
		if v.x == nil {
			return failf("a heat map needs x, the dimension across it")
		}
		c.Kind, p = chart.Heatmap, plan{categories: v.series, series: p.categories}
		p.categories = append(p.categories, v.unplaced(cases, p)...)
	default:
		c.Kind = map[config.Kind]chart.Kind{config.Bars: chart.Bars, config.Samples: chart.Samples, config.Ratio: chart.Ratio}[kind]
		if p.series == nil {
			p.series = v.defaultSeries(cases, ofRatios)
		}
		p.categories = append(p.categories, v.unplaced(cases, p)...)
	}
	v.place(c, marks, p)
	if v.block.Top > 0 {
		v.foldCategories(c, v.adds(column) && !ofRatios)
	}
	if kind == config.Heatmap && ofRatios {
		v.addGeomeans(c, column, p)
	}
	return nil
}

// newChart adds a chart of a metric to the view.
func (v *viewer) newChart(column *dataset.Column) *chart.Chart {
	c := &chart.Chart{ID: v.view.ID, Title: v.view.Title, Y: metricAxis(column)}
	if n := len(v.view.Charts); n > 0 {
		c.ID += "-" + strconv.Itoa(n+1)
	}
	if len(v.columns) > 1 {
		c.Title = metricText(column)
	}
	c.Y.Log = slices.Contains(v.block.Log, "y")
	for _, reference := range v.block.References {
		c.References = append(c.References, chart.Reference{Value: reference.Value, Label: reference.Label})
	}
	v.view.Charts = append(v.view.Charts, c)
	return c
}

func metricAxis(column *dataset.Column) chart.Axis {
	return chart.Axis{Title: metricText(column), Unit: column.Unit, Better: column.Better}
}

func (v *viewer) amountMarks(c *chart.Chart, column *dataset.Column) []mark {
	for _, row := range v.rows[column] {
		if e := cmp.Or(row.Baseline, row.Candidate); row.Reference && row.Contrast == row.Contrast.Metric.Contrasts[0] {
			c.References = append(c.References, chart.Reference{Value: e.Value, Label: rowName(row, row.Contrast.Rows).Text})
		}
	}
	amounts := v.amounts(column)
	v.remark(spreadRemark(amounts))
	return mapped(amounts, func(e *compare.Estimate) mark {
		return mark{e.Case, chart.Point{Value: e.Value, Low: e.Low, High: e.High, Samples: e.Samples}}
	})
}

var tones = map[compare.Verdict]chart.Tone{compare.Better: chart.Better, compare.Worse: chart.Worse, compare.Changed: chart.Changed}

func (v *viewer) ratioMarks(c *chart.Chart, column *dataset.Column) (marks []mark) {
	m := v.comparison.Metric(column)
	c.Y = chart.Axis{Title: metricText(column) + " against " + labelText(v.comparison.By, v.comparison.Baseline), Ratio: true, Better: column.Better}
	c.Band, marks = m.Threshold, make([]mark, 0, len(v.rows[column]))
	for _, row := range v.rows[column] {
		if row.Ratio > 0 && !row.Reference {
			marks = append(marks, mark{row.Case(), chart.Point{Value: row.Ratio, Low: row.Low, High: row.High, Tone: tones[row.Verdict], Label: string(row.Verdict)}})
		}
	}
	if slices.ContainsFunc(marks, func(m mark) bool { return m.Low < m.High }) {
		v.remark("In the chart of changes, whiskers are 95% intervals, and the band holds changes under " + percentText(m.Threshold) + ".")
	} else if len(v.view.Tables) == 0 {
		v.remark(spreadRemark(v.amounts(column)))
	}
	if left := len(v.rows[column]) - len(marks); left > 0 && len(marks) > 0 {
		v.remark(fmt.Sprintf("The chart leaves out %s with no ratio.", unit.Plural(left, "case")))
	}
	return marks
}

func (v *viewer) drawScatter(c *chart.Chart, marks []mark) {
	c.Kind, c.X = chart.Scatter, metricAxis(v.xMetric)
	c.X.Log = slices.Contains(v.block.Log, "x")
	marks = filtered(marks, func(m mark) bool { return v.Pool.Estimate(m.id, v.xMetric) != nil })
	p := plan{series: v.series}
	named := v.unplaced(mapped(marks, markCase), p)
	for i, m := range marks {
		marks[i].X, marks[i].Label = v.Pool.Estimate(m.id, v.xMetric).Value, caseText(m.id, named)
	}
	v.place(c, marks, p)
}

// stackMarks adds up the cases that share a bar and a series. It returns nil if any is negative.
func (v *viewer) stackMarks(p *plan, marks []mark) (sums []mark) {
	cases := mapped(marks, markCase)
	if p.categories == nil && v.comparison != nil {
		p.categories = []*dataset.Dimension{v.comparison.By}
	}
	if rest := v.unplaced(cases, *p); p.series == nil {
		p.series = rest
	} else if p.categories == nil {
		p.categories = rest
	} else if len(rest) > 0 {
		v.remark("Each part is the sum over " + diag.And(mapped(rest, func(d *dataset.Dimension) string { return d.Name })) + ".")
	}
	placed := slices.Concat(p.categories, p.series)
	if v.panels != nil {
		placed = append(placed, v.panels)
	}
	for _, group := range dataset.GroupBy(marks, markCase, placed...) {
		sum := mark{id: group[0].id}
		for _, m := range group {
			sum.Value += m.Value
		}
		if sums = append(sums, sum); sum.Value < 0 {
			return nil
		}
	}
	return sums
}

// addGeomeans ends each row of a heat map of ratios with its geomean.
func (v *viewer) addGeomeans(c *chart.Chart, column *dataset.Column, p plan) {
	rows := filtered(v.rows[column], func(row *compare.Row) bool { return row.Ratio > 0 && !row.Reference })
	if len(c.Panels) > 1 || len(c.Series) < 2 || v.x == v.comparison.By {
		return
	}
	panel := &c.Panels[0]
	for i, group := range dataset.GroupBy(rows, (*compare.Row).Case, p.categories...) {
		if i < len(panel.Categories) {
			panel.Points = append(panel.Points, chart.Point{Category: i, Series: len(c.Series), Value: compare.Geomean(group).Ratio, Label: "geomean"})
		}
	}
	c.Series = append(c.Series, chart.Series{Name: "geomean"})
	v.remark("Columns are " + v.x.Name + "; a gap has no pair of runs.")
}
