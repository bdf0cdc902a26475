package chart

import (
	"cmp"
	"slices"

	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// Limits keep a chart legible, and its size bounded.
const (
	maxPanels      = 12
	maxSeries      = 24
	maxSlots       = 160 // bars or dots down a whole chart
	maxCompactRows = 6
	maxGuides      = 40 // references, or marks in a panel
)

func count(n int) string { return unit.Fixed(float64(n), 0) }

// noteLeftOut says so if fewer things are shown than were given.
func (f *figure) noteLeftOut(shown, given int, things string) {
	if shown < given {
		f.note("Showing " + count(shown) + " of " + count(given) + " " + things + ".")
	}
}

// trim replaces the figure's series and panels by copies that are within the limits,
// and whose points all have valid indexes and are in order of series.
func (f *figure) trim() {
	given := max(1, len(f.Series))
	f.Series = slices.Clone(f.Series[:min(len(f.Series), maxSeries)])
	if len(f.Series) == 0 {
		f.Series = []plot.Series{{}}
	}
	last := len(f.Series) - 1
	if f.Kind == plot.Stack && given > maxSeries {
		f.Series[last].Name = count(given-last) + " others"
	} else {
		f.noteLeftOut(len(f.Series), given, "series")
	}
	f.References = slices.DeleteFunc(slices.Clone(f.References[:min(len(f.References), maxGuides)]),
		func(r plot.Reference) bool { return !drawable(r.Value) })

	panels := slices.Clone(f.Panels[:min(len(f.Panels), maxPanels)])
	if f.Compact {
		if len(panels) > 1 && f.hasRows() && hasOnlyFailures(&panels[0]) {
			panels = panels[1:]
		}
		panels = panels[:min(len(panels), 1)]
	}
	f.noteLeftOut(len(panels), len(f.Panels), "panels")
	for i := range panels {
		p := &panels[i]
		categorical := f.hasRows() || f.Kind == plot.Lines && len(p.Categories) > 0
		points := make([]plot.Point, 0, len(p.Points)+len(p.Line.Values))
		for point := range p.All {
			if f.Kind == plot.Stack && point.Series < given {
				point.Series = min(point.Series, last)
			}
			if point.Series >= 0 && point.Series <= last &&
				(!categorical || point.Category >= 0 && point.Category < len(p.Categories)) {
				points = append(points, point)
			}
		}
		if f.Kind != plot.Waterfall && last > 0 {
			slices.SortStableFunc(points, func(a, b plot.Point) int { return cmp.Compare(a.Series, b.Series) })
		}
		p.Points = points
	}
	f.Panels = slices.DeleteFunc(panels, func(p plot.Panel) bool { return len(p.Points) == 0 })
	if f.hasRows() && len(f.Panels) > 0 {
		f.trimRows()
	}
}

func (f *figure) hasRows() bool { return f.Kind != plot.Lines && f.Kind != plot.Scatter }

func (f *figure) trimRows() {
	f.slots = 1
	if f.Kind == plot.Bars || f.Kind == plot.Ratio || f.Kind == plot.Samples {
		for i := range f.Panels {
			f.slots = max(f.slots, fullestRow(&f.Panels[i]))
		}
	}
	limit := max(3, min(plot.MaxRows, maxSlots/f.slots/len(f.Panels)))
	if f.Compact {
		limit = max(1, maxCompactRows/f.slots)
	}
	shown, given := 0, 0
	for i := range f.Panels {
		p := &f.Panels[i]
		if f.Kind == plot.Waterfall {
			foldSteps(p, limit)
			continue
		}
		given += len(p.Categories) + p.Further
		keepRows(p, limit)
		shown += len(p.Categories)
	}
	f.noteLeftOut(shown, given, "rows")
}

// fullestRow returns the most points that a row of a panel has to draw.
func fullestRow(p *plot.Panel) (most int) {
	filled := make([]int, len(p.Categories))
	for _, point := range p.Points {
		filled[point.Category]++
		most = max(most, min(filled[point.Category], maxSeries))
	}
	return most
}

// keepRows keeps a panel's first rows, and a few totals from further down.
func keepRows(p *plot.Panel, limit int) {
	if len(p.Categories) <= limit {
		return
	}
	const maxTotals = 3
	moved := map[int]int{}
	names := slices.Clone(p.Categories[:limit])
	points := p.Points[:0]
	for _, point := range p.Points {
		if point.Category >= limit {
			if _, ok := moved[point.Category]; !ok && point.Tone == plot.Total && len(moved) < maxTotals {
				moved[point.Category] = len(names)
				names = append(names, p.Categories[point.Category])
			}
			row, ok := moved[point.Category]
			if !ok {
				continue
			}
			point.Category = row
		}
		points = append(points, point)
	}
	p.Categories, p.Points = names, points
}

// foldSteps gives each point of a waterfall its own row. It sums the steps past the
// limit into one, since leaving them out would break the chain.
func foldSteps(p *plot.Panel, limit int) {
	var names []string
	var points []plot.Point
	for i, point := range p.Points {
		name, end := p.Categories[point.Category], i == len(p.Points)-1 && point.Tone == plot.Total
		if len(p.Points) > limit+2 && i >= limit && !end {
			if i == limit {
				names, points = append(names, ""), append(points, plot.Point{Category: limit})
			}
			if point.Tone != plot.Total && drawable(point.Value) {
				points[limit].Value += point.Value
			}
			names[limit] = count(i-limit+1) + " others"
			continue
		}
		point.Category = len(names)
		names, points = append(names, name), append(points, point)
	}
	p.Categories, p.Points = names, points
}
