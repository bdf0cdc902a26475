package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/render/chart"
	"benchbook/generator/unit"
)

// A plan says which dimensions become what in a chart.
type plan struct{ categories, series []*dataset.Dimension }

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
	// The sides of a comparison keep their colours even in a chart of one case.
	if len(choices) < 2 && (v.comparison == nil || ofRatios) && (v.x == nil || slices.Contains(choices, v.x)) {
		return nil
	}
	if v.comparison != nil {
		choices = filtered(choices, func(d *dataset.Dimension) bool { return d == v.comparison.By })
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
	drawn := len(marks) // categories; any others need only be counted
	if v.block.Top == 0 && (c.Kind == chart.Bars || c.Kind == chart.Samples || c.Kind == chart.Ratio) {
		drawn = chart.MaxRows
	}
	for _, group := range groups {
		panel, categories := chart.Panel{Points: make([]chart.Point, 0, min(len(group), drawn))}, dataset.NewGrouper(p.categories)
		if v.panels != nil {
			panel.Title = caseText(group[0].id, []*dataset.Dimension{v.panels})
		}
		for _, m := range group {
			hasCategories := p.categories != nil || c.Kind != chart.Lines && c.Kind != chart.Scatter
			if m.Category = categories.Group(m.id); m.Category >= drawn {
				panel.Further = categories.Len() - drawn
				continue
			} else if hasCategories && m.Category == len(panel.Categories) {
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
