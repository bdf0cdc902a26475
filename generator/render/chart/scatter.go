package chart

import (
	"cmp"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

var frontierStyle = scene.Style{Weight: 7, Fade: 88}

// scatterBounds returns what the axis across must cover besides the points.
func scatterBounds(panel *plot.Panel) (bounds []float64) {
	for _, p := range panel.Points {
		if p.Across != nil && p.Across.Low < p.Across.High {
			bounds = append(bounds, p.Across.Low, p.Across.High)
		}
	}
	for _, m := range panel.Marks {
		bounds = append(bounds, m.X)
	}
	return bounds
}

func (f *figure) scatter(panel *plot.Panel, pane *pane) {
	f.addFrontier(panel, pane)
	if f.Connected {
		f.connect(panel.Points, pane)
	}
	points := slices.DeleteFunc(panel.Points, func(p plot.Point) bool { return !f.x.holds(p.X) || !f.y.holds(p.Value) })
	// Thinning on an ever coarser grid drops only points that others hide, never a stray one.
	for cells := 200.0; len(points) > maxDots/len(f.Panels) && cells > 1; cells *= 0.8 {
		f.note("Some points that lie close to others are left out.")
		taken := map[[3]int]bool{}
		points = slices.DeleteFunc(points, func(p plot.Point) bool {
			cell := [3]int{p.Series, int(f.x.at(p.X) * cells), int(f.y.at(p.Value) * cells / 2)}
			hidden := taken[cell]
			taken[cell] = true
			return hidden
		})
	}
	panel.Points = points
	for i := range points {
		p := &points[i]
		style := f.seriesStyle(p.Series)
		if len(f.Series) == 1 && p.Tone != plot.Neutral {
			style = toneStyles[p.Tone]
		}
		style.Hollow = style.Hollow || p.Hollow
		across := f.xTip(p.X)
		if i := p.Across; i != nil && i.Low < i.High {
			y := f.y.at(p.Value)
			bar := scene.Style{Ink: style.Ink, Weight: 1, Fade: 40}
			from, to := spot{x: f.x.at(i.Low), y: y}, spot{x: f.x.at(i.High), y: y}
			pane.glyphs = append(pane.glyphs, glyph{scene.Line, bar, p.Series, from, to, ""})
			across += " (" + f.x.format(i.Low) + " to " + f.x.format(i.High) + ")"
		}
		at := f.addDot(pane, p, style, f.tip(p.Label, p)+"\n"+across)
		if p.Label != "" && !f.Compact {
			t := tag{at: at, series: p.Series, text: cmp.Or(p.Brief, p.Label), brief: p.Brief, minor: p.Hollow}
			if p.InFull {
				t.text = p.Label
			}
			pane.tags = append(pane.tags, t)
		}
	}
}

// connect joins each point to the next of its series, unless either is missing. A curve may double
// back, so it is made of glyphs, where a trace would have to run from left to right.
func (f *figure) connect(points []plot.Point, pane *pane) {
	if len(points) > maxDots/len(f.Panels) {
		f.note("There are too many points to join.")
		return
	}
	for i := 1; i < len(points); i++ {
		if series := points[i].Series; series == points[i-1].Series {
			f.addSegment(pane, &points[i-1], &points[i], scene.Style{Ink: f.seriesStyle(series).Ink, Weight: 2}, series)
		}
	}
}

func (f *figure) addFrontier(panel *plot.Panel, pane *pane) {
	for i := 1; i < min(len(panel.Frontier), maxDots); i++ {
		f.addSegment(pane, &panel.Frontier[i-1], &panel.Frontier[i], frontierStyle, noSeries)
	}
}

func (f *figure) addSegment(pane *pane, from, to *plot.Point, style scene.Style, series int) {
	if f.x.holds(from.X) && f.y.holds(from.Value) && f.x.holds(to.X) && f.y.holds(to.Value) {
		place := func(p *plot.Point) spot { return spot{x: f.x.at(p.X), y: f.y.at(p.Value)} }
		pane.glyphs = append(pane.glyphs, glyph{scene.Line, style, series, place(from), place(to), ""})
	}
}

// keyScatter explains the frontier and hollow points, if there are any.
func (f *figure) keyScatter() {
	if f.Kind != plot.Scatter || f.Compact {
		return
	}
	hasFrontier := func(p plot.Panel) bool { return len(p.Frontier) > 1 }
	hasHollow := func(p plot.Panel) bool {
		return slices.ContainsFunc(p.Points, func(p plot.Point) bool { return p.Hollow })
	}
	if slices.ContainsFunc(f.Panels, hasFrontier) {
		f.keys = append(f.keys, key{scene.Style{Fade: 80, Symbol: scene.Swatch}, noSeries, "Pareto frontier"})
	}
	if slices.ContainsFunc(f.Panels, hasHollow) {
		f.keys = append(f.keys, key{toneStyles[plot.Neutral], noSeries, f.HollowKey})
	}
}
