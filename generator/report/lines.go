package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// wideRange is the ratio of values from which they follow a log axis of sizes onto one of their own.
// Against a plain axis, even linear growth would look explosive.
const wideRange = 20

func (v *viewer) drawLines(c *plot.Chart, marks []mark) error {
	cases := slice.Map(marks, markCase)
	if v.data.X == nil && !v.fitLines(cases) {
		return failf("lines need x, the dimension along them")
	}
	series := v.lineDimensions(cases, plan{categories: []*dataset.Dimension{v.data.X}, series: v.data.Series})
	if areSizes(v.data.X, cases) {
		marks = append(marks, v.gaps(cases)...)
	}
	v.placeLines(c, marks, series)
	return nil
}

// placeLines makes a chart of a line for each series, along the view's X.
func (v *viewer) placeLines(c *plot.Chart, marks []mark, series []*dataset.Dimension) {
	p := plan{categories: []*dataset.Dimension{v.data.X}, series: series}
	c.Kind, c.X = plot.Lines, plot.Axis{Title: v.data.X.Name, Log: slices.Contains(v.data.Block.Log, "x")}
	if cases := slice.Map(marks, markCase); areSizes(v.data.X, cases) {
		p.categories = nil
		if !slices.ContainsFunc(cases, func(id dataset.CaseID) bool { return !strings.HasSuffix(v.data.X.Value(id), "B") }) {
			c.X.Unit = unit.Parse("B") // so that "4MB" is not drawn at 4.194M
		}
		for i, m := range marks {
			marks[i].X, _ = v.data.X.Size(m.id)
		}
		if v.data.Block.Log == nil {
			c.X.Log = isGeometric(slice.Map(marks, func(m mark) float64 { return m.X }))
			values := slices.DeleteFunc(slice.Map(marks, func(m mark) float64 { return m.Value }), math.IsNaN)
			c.Y.Log = c.X.Log && len(values) > 0 && slices.Max(values) > wideRange*slices.Min(values)
		}
	}
	v.place(c, marks, p)
	for _, panel := range c.Panels {
		slices.SortStableFunc(panel.Points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
	}
}

// lineDimensions returns what tells one line from another, given a plan that has the axis along them.
func (v *viewer) lineDimensions(cases []dataset.CaseID, p plan) []*dataset.Dimension {
	isChosen := p.series != nil
	p.series = slices.Concat(p.series, v.unplaced(cases, p))
	if isChosen {
		return p.series
	}
	named := slices.Concat(v.hiddenNames(cases, p), p.series)
	// A name that leaves most lines with one point describes a place on the axis, and no line.
	if 2*countGroups(cases, v.placed(plan{series: named})...) > len(cases) {
		return p.series
	}
	return named
}

// gaps marks the cases whose rows were all excluded, so that no line is drawn across them.
func (v *viewer) gaps(drawn []dataset.CaseID) (gaps []mark) {
	t := v.Pool.Table
	if len(v.Pool.Cases) == t.CaseCount() {
		return nil
	}
	lines := dataset.NewGrouper(slice.Filter(v.tableDimensions(), func(d *dataset.Dimension) bool { return d != v.data.X }))
	first, last := math.Inf(1), math.Inf(-1)
	for _, id := range drawn {
		x, _ := v.data.X.Size(id)
		first, last = min(first, x), max(last, x)
		lines.Group(id)
	}
	known := lines.Len()
	for id := range dataset.CaseID(t.CaseCount()) {
		x, ok := v.data.X.Size(id)
		isWithin := ok && x > first && x < last
		if isWithin && len(v.Pool.CaseRows(id)) == 0 && lines.Group(id) < known {
			gaps = append(gaps, mark{id, plot.Point{Value: math.NaN()}})
		}
	}
	return gaps
}

// tableDimensions returns all that the table has, or what the view has in their place.
func (v *viewer) tableDimensions() []*dataset.Dimension {
	if v.named != nil {
		return v.named
	}
	return v.Pool.Table.Dimensions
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
