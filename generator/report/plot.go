package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/chart"
	"benchbook/generator/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

// A mark is a point that has yet to be given its panel, category and series.
type mark struct {
	id dataset.CaseID
	chart.Point
}

func markCase(m mark) dataset.CaseID { return m.id }

// A plan says which dimensions become what in a chart.
type plan struct{ categories, series []*dataset.Dimension }

func (v *viewer) addChart(kind config.Kind, column *dataset.Column) error {
	switch {
	case kind == config.Waterfall:
		return v.addWaterfalls(column)
	case kind == config.Flame:
		return v.addFlames(column)
	}
	c := v.newChart(column)
	ofRatios := kind == config.Ratio || kind == config.Heatmap && v.comparison != nil
	marks := v.amountMarks(c, column)
	if ofRatios {
		marks = v.ratioMarks(c, column)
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
		c.Title += ": " + metricText(column)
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
	c.Band, c.References = m.Threshold, c.References[:len(v.block.References)]
	for _, row := range v.rows[column] {
		if row.Ratio > 0 && !row.Reference {
			marks = append(marks, mark{row.Case(), chart.Point{Value: row.Ratio, Low: row.Low, High: row.High, Tone: tones[row.Verdict], Label: string(row.Verdict)}})
		}
	}
	if left := len(v.rows[column]) - len(marks); left > 0 && marks != nil {
		v.remark(fmt.Sprintf("The chart leaves out %s with no ratio.", unit.Plural(left, "case")))
	}
	return marks
}

// unplaced returns the dimensions that are needed, beyond a plan's, to keep every case apart.
func (v *viewer) unplaced(cases []dataset.CaseID, p plan) []*dataset.Dimension {
	placed := slices.Concat(p.categories, p.series)
	if v.panels != nil {
		placed = append(placed, v.panels)
	}
	return distinguishing(v.dimensions(), cases, placed...)
}

const maxBarsInGroup = 4

// defaultSeries picks the compared dimension, or else one with a few values, to tell bars apart.
func (v *viewer) defaultSeries(cases []dataset.CaseID, ofRatios bool) []*dataset.Dimension {
	choices := distinguishing(v.dimensions(), cases)
	if len(choices) < 2 && (v.x == nil || slices.Contains(choices, v.x)) {
		return nil
	}
	if v.comparison != nil {
		choices = filtered(choices, func(d *dataset.Dimension) bool { return d == v.comparison.By })
	} else if ofRatios {
		return nil
	}
	for _, d := range slices.Backward(choices) {
		if d != v.x && d != v.panels && countGroups(cases, d) <= maxBarsInGroup {
			return []*dataset.Dimension{d}
		}
	}
	return nil
}

// place sorts marks into the chart's panels, categories and series.
func (v *viewer) place(c *chart.Chart, marks []mark, p plan) {
	series := dataset.NewGrouper(p.series)
	for i, m := range marks {
		if marks[i].Series = series.Group(m.id); p.series != nil && series.Len() > len(c.Series) {
			c.Series = append(c.Series, v.seriesOf(m.id, p.series, c.Kind == chart.Heatmap))
		}
	}
	groups := [][]mark{marks}
	if v.panels != nil {
		groups = dataset.GroupBy(marks, markCase, v.panels)
	}
	for _, group := range groups {
		panel, categories := chart.Panel{Points: make([]chart.Point, 0, len(group))}, dataset.NewGrouper(p.categories)
		if v.panels != nil {
			panel.Title = caseText(group[0].id, []*dataset.Dimension{v.panels})
		}
		for _, m := range group {
			hasCategories := p.categories != nil || c.Kind != chart.Lines && c.Kind != chart.Scatter
			if m.Category = categories.Group(m.id); hasCategories && categories.Len() > len(panel.Categories) {
				panel.Categories = append(panel.Categories, cmp.Or(caseText(m.id, p.categories), c.Y.Title))
			}
			panel.Points = append(panel.Points, m.Point)
		}
		c.Panels = append(c.Panels, panel)
	}
}

// seriesOf names a series, and gives it the colour that it has everywhere on the page.
func (v *viewer) seriesOf(id dataset.CaseID, dimensions []*dataset.Dimension, isColumn bool) chart.Series {
	if isColumn {
		return chart.Series{Name: dimensions[0].Value(id)}
	}
	key := strings.Join(mapped(dimensions, func(d *dataset.Dimension) string { return d.Name }), "\x00")
	if v.colours == nil {
		v.colours = map[string]map[string]int{}
	}
	colours := v.colours[key]
	if colours == nil {
		colours = map[string]int{}
		v.colours[key] = colours
		// Charts of ratios lack the baseline, which should still have the first colour.
		if c := v.comparison; c != nil && len(dimensions) == 1 && dimensions[0] == c.By {
			colours[labelText(c.By, c.Baseline)] = 0
		}
	}
	name := caseText(id, dimensions)
	if _, ok := colours[name]; !ok {
		colours[name] = len(colours)
	}
	return chart.Series{Name: name, Colour: colours[name]}
}

func (v *viewer) drawLines(c *chart.Chart, marks []mark) error {
	cases := mapped(marks, markCase)
	if v.x == nil && !v.fitLines(cases) {
		return failf("lines need x, the dimension along them")
	}
	p := plan{categories: []*dataset.Dimension{v.x}, series: v.series}
	p.series = append(p.series, v.unplaced(cases, p)...)
	c.Kind, c.X = chart.Lines, chart.Axis{Title: v.x.Name, Log: slices.Contains(v.block.Log, "x")}
	if isNumeric(v.x, cases) {
		p.categories = nil
		for i, m := range marks {
			marks[i].X, _ = v.x.Number(m.id)
		}
		if v.block.Log == nil {
			c.X.Log = isGeometric(mapped(marks, func(m mark) float64 { return m.X }))
			values := mapped(marks, func(m mark) float64 { return m.Value })
			c.Y.Log = c.X.Log && slices.Max(values) > 100*slices.Min(values)
		}
	}
	v.place(c, marks, p)
	for _, panel := range c.Panels {
		slices.SortStableFunc(panel.Points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	}
	return nil
}

// isGeometric reports whether sizes would be spaced more evenly on a log axis.
func isGeometric(x []float64) bool {
	slices.Sort(x)
	if x = slices.Compact(x); len(x) < 3 || x[0] <= 0 {
		return false
	}
	var widest, widestLog float64
	for i := 1; i < len(x); i++ {
		widest, widestLog = max(widest, x[i]-x[i-1]), max(widestLog, math.Log(x[i]/x[i-1]))
	}
	last := x[len(x)-1]
	return widestLog/math.Log(last/x[0]) < widest/(last-x[0])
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

// foldCategories keeps each panel's first categories. Parts of a whole get a row for the rest.
func (v *viewer) foldCategories(c *chart.Chart, adds bool) {
	top := v.block.Top
	for i := range c.Panels {
		panel := &c.Panels[i]
		all := len(panel.Categories)
		if all <= top+1 && adds || all <= top {
			continue
		}
		rest := make([]float64, max(1, len(c.Series)))
		panel.Points = slices.DeleteFunc(panel.Points, func(p chart.Point) bool {
			if p.Category >= top {
				rest[p.Series] += p.Value
			}
			return p.Category >= top
		})
		if panel.Categories = panel.Categories[:top]; !adds {
			v.remark(fmt.Sprintf("The chart shows the first %d of %d.", top, all))
			continue
		}
		panel.Categories = append(panel.Categories, unit.Plural(all-top, "other"))
		for series, sum := range rest {
			panel.Points = append(panel.Points, chart.Point{Category: top, Series: series, Value: sum})
		}
	}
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
