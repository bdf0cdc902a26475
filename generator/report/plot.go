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
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// A mark is a point that has yet to be given its panel, category and series.
type mark struct {
	id dataset.CaseID
	plot.Point
}

func markCase(m mark) dataset.CaseID { return m.id }

// rowKinds are the charts that have a row for each category, and in it a mark for each series.
var rowKinds = map[config.Kind]plot.Kind{config.Bars: plot.Bars, config.Samples: plot.Samples, config.Ratio: plot.Ratio}

func (v *viewer) addChart(kind config.Kind, column *dataset.Column) error {
	switch kind {
	case config.Waterfall:
		return v.addWaterfalls(column)
	case config.Scatter, config.LoadCurve:
		v.addPlane(column)
		return nil
	case config.Flame:
		return v.addFlames(column)
	case config.Percentiles, config.Cumulative, config.Histogram, config.OverTime:
		return v.addDistribution(kind, column)
	}
	c := v.newChart(column)
	ofRatios := kind == config.Ratio || kind == config.Heatmap && v.data.Comparison != nil
	var marks []mark
	if ofRatios {
		marks = v.ratioMarks(c, column)
	} else {
		marks = v.amountMarks(c, column)
	}
	// Only a view of the config has an id in its block.
	if id := v.data.Block.ID; len(marks) == 0 && id != "" && len(v.data.Columns) == 1 {
		return failf("view %q has nothing to draw: a ratio needs a value above zero on both sides", id).
			WithHint(`use kind = "bars" or "table"`)
	}
	if len(marks) == 0 {
		v.remark("There is nothing to draw for " + metricText(column) + ": a ratio needs a value above zero on both sides.")
		v.view.Charts = v.view.Charts[:len(v.view.Charts)-1]
		return nil
	}
	if kind == config.Stack || v.data.Block.Kind == config.Bars && v.data.Block.ID != "" {
		marks = append(marks, v.failedMarks(column)...)
	}
	cases := slice.Map(marks, markCase)
	p := plan{series: v.data.Series}
	if v.data.X != nil {
		p.categories = []*dataset.Dimension{v.data.X}
	}
	switch kind {
	case config.Lines:
		return v.drawLines(c, marks)
	case config.Stack:
		c.Kind = plot.Stack
		if marks = v.stackMarks(&p, marks); marks == nil {
			return failf("a stack cannot show negative values").WithHint(`use kind = "bars"`)
		}
	case config.Heatmap:
		if v.data.X == nil {
			return failf("a heat map needs x, the dimension across it")
		}
		c.Kind, p = plot.Heatmap, plan{categories: v.data.Series, series: p.categories}
		p.categories = append(p.categories, v.unplaced(cases, p)...)
	default:
		c.Kind = rowKinds[kind]
		if p.series == nil {
			p.series = v.defaultSeries(cases, ofRatios)
		}
		p.categories = append(p.categories, v.unplaced(cases, p)...)
		if v.data.X == nil && v.data.Series == nil {
			p.categories = slices.Concat(v.hiddenNames(cases, p), p.categories)
		}
	}
	v.place(c, marks, p)
	if kind == config.Stack {
		labelShortStacks(c)
	}
	if v.data.Block.Top > 0 {
		v.foldCategories(c, v.adds(column) && !ofRatios)
	}
	if kind == config.Heatmap && ofRatios {
		v.addGeomeans(c, column, p)
	}
	return nil
}

// newChart adds a chart of a metric to the view.
func (v *viewer) newChart(column *dataset.Column) *plot.Chart {
	c := &plot.Chart{ID: v.view.ID, Title: v.view.Title, Y: metricAxis(column)}
	if n := len(v.view.Charts); n > 0 {
		c.ID += "-" + strconv.Itoa(n+1)
	}
	if len(v.data.Columns) > 1 {
		c.Title = metricText(column)
	}
	if page := v.pageScaler(column); page.shared {
		c.Y.Scale, c.Y.KeepsScale = page.scale, page.servesProse()
	}
	c.Y.Log = slices.Contains(v.data.Block.Log, "y")
	for _, reference := range v.data.Block.References {
		c.References = append(c.References, plot.Reference{Value: reference.Value, Label: reference.Label})
	}
	v.view.Charts = append(v.view.Charts, c)
	return c
}

func metricAxis(column *dataset.Column) plot.Axis {
	return plot.Axis{Title: metricText(column), Unit: column.Unit, Better: column.Better}
}

// addReferenceRows draws a comparison's references as lines.
func (v *viewer) addReferenceRows(c *plot.Chart, column *dataset.Column) {
	for _, row := range v.data.Rows[column] {
		e := cmp.Or(row.Baseline, row.Candidate)
		if e != nil && row.Reference && row.Contrast == row.Contrast.Metric.Contrasts[0] {
			c.References = append(c.References, plot.Reference{Value: e.Value, Label: rowName(row, row.Contrast.Rows).Text})
		}
	}
}

func (v *viewer) amountMarks(c *plot.Chart, column *dataset.Column) []mark {
	v.addReferenceRows(c, column)
	amounts := v.amounts(column)
	v.remarkOnSpread(v.amounts)
	return slice.Map(amounts, func(e *compare.Estimate) mark {
		return mark{e.Case, plot.Point{Value: e.Value, Low: lowOf(e), High: e.High, Samples: e.Samples}}
	})
}

// lowOf returns where a whisker starts. That of a time stops at zero, though the interval of a few runs may not.
func lowOf(e *compare.Estimate) float64 {
	if e.Value > 0 && isTime(e.Column) {
		return max(0, e.Low)
	}
	return e.Low
}

var tones = map[compare.Verdict]plot.Tone{
	compare.Better:  plot.Better,
	compare.Worse:   plot.Worse,
	compare.Changed: plot.Changed,
}

func (v *viewer) ratioMarks(c *plot.Chart, column *dataset.Column) (marks []mark) {
	m := v.data.Comparison.Metric(column)
	title := metricText(column) + " against " + v.sideName(m, m.Comparison.Baseline).Text
	c.Y = plot.Axis{Title: title, Ratio: true, Multiples: m.Multiples, Better: column.Better}
	c.Band, marks = m.Threshold, make([]mark, 0, len(v.data.Rows[column]))
	for _, row := range v.data.Rows[column] {
		if row.Ratio > 0 && !row.Reference {
			marks = append(marks, mark{row.Case(), plot.Point{
				Value: row.Ratio, Low: row.Low, High: row.High, Label: string(row.Verdict),
				Tone: tones[row.Tendency()], Unsure: row.Leans != "",
			}})
		}
	}
	if v.canDrawWhiskers() && slices.ContainsFunc(marks, func(m mark) bool { return m.Low < m.High }) {
		v.remark("In the chart of changes, whiskers are 95% intervals, and the band holds changes under " +
			percentText(m.Threshold) + ".")
	} else if len(v.view.Tables) == 0 {
		v.remarkOnSpread(v.amounts)
	}
	isLeftOut := func(row *compare.Row) bool { return row.Reference || !(row.Ratio > 0) && row.Failures == nil }
	if left := slice.Count(v.data.Rows[column], isLeftOut); left > 0 && len(marks) > 0 {
		v.remark(fmt.Sprintf("The chart leaves out %s with no ratio.", unit.Plural(left, "case")))
	}
	return marks
}

// stackMarks adds up the cases that share a bar and a series. It returns nil if any is negative.
func (v *viewer) stackMarks(p *plan, marks []mark) (sums []mark) {
	cases := slice.Map(marks, markCase)
	if p.categories == nil && v.data.Comparison != nil {
		p.categories = []*dataset.Dimension{v.data.Comparison.By}
	}
	if rest := v.unplaced(cases, *p); p.series == nil {
		p.series = rest
	} else if p.categories == nil {
		p.categories = rest
	} else if len(rest) > 0 {
		names := slice.Map(rest, func(d *dataset.Dimension) string { return d.Name })
		v.remark("Each part is the sum over " + diag.And(names) + ".")
	}
	for _, group := range dataset.GroupBy(marks, markCase, v.placed(*p)...) {
		sum := mark{id: group[0].id}
		for _, m := range group {
			if m.Failure != "" {
				sum.Failure = m.Failure
			} else {
				sum.Value += m.Value
			}
		}
		if sums = append(sums, sum); sum.Value < 0 {
			return nil
		}
	}
	return sums
}

// addGeomeans ends each row of a heat map of ratios with its geomean.
func (v *viewer) addGeomeans(c *plot.Chart, column *dataset.Column, p plan) {
	rows := slice.Filter(v.data.Rows[column], func(row *compare.Row) bool { return row.Ratio > 0 && !row.Reference })
	if len(c.Panels) > 1 || len(c.Series) < 2 || v.data.X == v.data.Comparison.By {
		return
	}
	panel := &c.Panels[0]
	for i, group := range dataset.GroupBy(rows, (*compare.Row).Case, p.categories...) {
		if i < len(panel.Categories) {
			panel.Points = append(panel.Points, plot.Point{
				Category: i, Series: len(c.Series), Value: compare.Geomean(group).Ratio, Label: "geomean",
			})
		}
	}
	c.Series = append(c.Series, plot.Series{Name: "geomean"})
	v.remark("Columns are " + v.data.X.Name + "; a gap has no pair of runs.")
}
