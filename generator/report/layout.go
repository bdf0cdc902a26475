package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// A plan says which dimensions become what in a chart.
type plan struct{ categories, series []*dataset.Dimension }

// unplaced returns the dimensions that are needed, beyond a plan's, to keep every case apart.
func (v *viewer) unplaced(cases []dataset.CaseID, p plan) []*dataset.Dimension {
	return dataset.Distinguishing(v.dimensions(), cases, v.placed(p)...)
}

// hiddenNames returns the dimensions, such as an algorithm, that say what a case is but that a plan
// has no need of, because each of their values happened to be measured at settings of its own.
// Leaving one out would pass different things off as one.
func (v *viewer) hiddenNames(cases []dataset.CaseID, p plan) []*dataset.Dimension {
	placed := v.placed(p)
	return slice.Filter(dataset.Distinguishing(v.dimensions(), cases), func(d *dataset.Dimension) bool {
		isSynonym := func(other *dataset.Dimension) bool { return dataset.AreSynonyms(cases, d, other) }
		return !areSizes(d, cases) && !slices.ContainsFunc(placed, isSynonym)
	})
}

// placed returns the dimensions that a plan, or the view's panels, already show.
func (v *viewer) placed(p plan) []*dataset.Dimension {
	placed := slices.Concat(p.categories, p.series)
	if v.data.Panels != nil {
		placed = append(placed, v.data.Panels)
	}
	return placed
}

// briefName is dataset.NameCase for a sentence, without a section's outer title where the inner one is enough.
func briefName(id dataset.CaseID, dimensions []*dataset.Dimension) string {
	name := dataset.NameCase(id, dimensions)
	for _, d := range slice.Filter(dimensions, func(d *dataset.Dimension) bool { return d.Name == dataset.Section }) {
		outer, inner, _ := strings.Cut(d.Value(id), " / ")
		namesakes := slice.Count(d.Values, func(title string) bool { return strings.HasSuffix(title, inner) })
		if namesakes == 1 {
			name = strings.Replace(name, outer+" / ", "", 1)
		}
	}
	return name
}

const maxBarsInGroup = 4

// defaultSeries picks the compared dimension, or else one with a few values, to tell bars apart.
func (v *viewer) defaultSeries(cases []dataset.CaseID, ofRatios bool) []*dataset.Dimension {
	choices := dataset.Distinguishing(v.dimensions(), cases)
	// The sides of a comparison keep their colours even in a chart of one case.
	showsSides := v.data.Comparison != nil && !ofRatios
	if len(choices) < 2 && !showsSides && (v.data.X == nil || slices.Contains(choices, v.data.X)) {
		return nil
	}
	if v.data.Comparison != nil {
		choices = slice.Filter(choices, v.isCompared)
	} else {
		choices = slice.Filter(choices, func(d *dataset.Dimension) bool { return crosses(d, choices, cases) })
	}
	for _, d := range slices.Backward(choices) {
		if d != v.data.X && d != v.data.Panels && countGroups(cases, d) <= maxBarsInGroup {
			return []*dataset.Dimension{d}
		}
	}
	return nil
}

// crosses reports whether every case has a value of d, and some differ in nothing else. Only then
// do its values make series that stand side by side.
func crosses(d *dataset.Dimension, all []*dataset.Dimension, cases []dataset.CaseID) bool {
	others := slice.Filter(all, func(other *dataset.Dimension) bool { return other != d })
	lacks := func(id dataset.CaseID) bool { return d.Code(id) == 0 }
	return !slices.ContainsFunc(cases, lacks) && !dataset.Determines(cases, others, d)
}

// place sorts marks into the chart's panels, categories and series.
func (v *viewer) place(c *plot.Chart, marks []mark, p plan) {
	series := dataset.NewGrouper(p.series)
	for i, m := range marks {
		if marks[i].Series = series.Group(m.id); len(p.series) > 0 && series.Len() > len(c.Series) {
			c.Series = append(c.Series, v.seriesOf(m.id, p.series, c.Kind == plot.Heatmap))
		}
	}
	groups := [][]mark{marks}
	if v.data.Panels != nil {
		groups = dataset.GroupBy(marks, markCase, v.data.Panels)
	}
	drawn := len(marks) // categories; any others need only be counted
	if v.data.Block.Top == 0 && (c.Kind == plot.Bars || c.Kind == plot.Samples || c.Kind == plot.Ratio) {
		drawn = plot.MaxRows
	}
	for _, group := range groups {
		panel := plot.Panel{Points: make([]plot.Point, 0, min(len(group), drawn))}
		categories := dataset.NewGrouper(p.categories)
		if v.data.Panels != nil {
			panel.Title = dataset.NameCase(group[0].id, []*dataset.Dimension{v.data.Panels})
		}
		for _, m := range group {
			hasCategories := p.categories != nil || c.Kind != plot.Lines && c.Kind != plot.Scatter
			if m.Category = categories.Group(m.id); m.Category >= drawn {
				panel.Further = categories.Len() - drawn
				continue
			} else if hasCategories && m.Category == len(panel.Categories) {
				panel.Categories = append(panel.Categories, cmp.Or(v.caseName(m.id, p.categories), c.Y.Title))
			}
			panel.Points = append(panel.Points, m.Point)
		}
		c.Panels = append(c.Panels, panel)
	}
}

// seriesOf names a series, and gives it the colour that it has everywhere on the page.
func (v *viewer) seriesOf(id dataset.CaseID, dimensions []*dataset.Dimension, isColumn bool) plot.Series {
	if isColumn {
		return plot.Series{Name: dimensions[0].Value(id)}
	}
	key := strings.Join(slice.Map(dimensions, func(d *dataset.Dimension) string { return d.Name }), "\x00")
	colours := v.colours[key]
	if colours == nil {
		colours = map[string]int{}
		v.colours[key] = colours
		// Charts of ratios lack the baseline, which should still have the first colour.
		if c := v.data.Comparison; c != nil && len(dimensions) == 1 && dimensions[0] == c.By {
			colours[v.shortSide(c, c.Baseline)] = 0
		}
	}
	name := v.caseName(id, dimensions)
	if _, ok := colours[name]; !ok {
		colours[name] = len(colours)
	}
	return plot.Series{Name: name, Colour: colours[name]}
}

// foldCategories keeps each panel's first categories. Parts of a whole get a row for the rest.
func (v *viewer) foldCategories(c *plot.Chart, adds bool) {
	top := v.data.Block.Top
	for i := range c.Panels {
		panel := &c.Panels[i]
		all := len(panel.Categories)
		if all <= top+1 && adds || all <= top {
			continue
		}
		rest := make([]float64, max(1, len(c.Series)))
		panel.Points = slices.DeleteFunc(panel.Points, func(p plot.Point) bool {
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
			panel.Points = append(panel.Points, plot.Point{Category: top, Series: series, Value: sum})
		}
	}
}
