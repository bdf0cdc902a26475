package chart

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

const (
	maxDotsOnLine = 40  // past this a line is dense, and has no symbols or error bars
	maxDots       = 800 // in all the panels of a chart
	maxStops      = 12
)

// A trace is a line through values, broken wherever y is NaN.
type trace struct {
	series int
	style  scene.Style
	points []xy
	dense  bool
}

type xy struct{ x, y float64 }

// planXY plans the kinds whose values run up: lines and scatter plots.
func (f *figure) planXY() {
	names := f.mergeCategories()
	var across domain
	longest := 0
	for i := range f.Panels {
		p := &f.Panels[i]
		p.Points = slices.DeleteFunc(p.Points, func(p plot.Point) bool { return !drawable(p.X) })
		across.values = slices.Grow(across.values, len(p.Points))
		for j := range p.Points {
			across.values = append(across.values, p.Points[j].X)
		}
		if f.Kind == plot.Scatter {
			across.bounds = append(across.bounds, scatterBounds(p)...)
		} else {
			for _, m := range p.Marks {
				across.bounds = append(across.bounds, m.X)
			}
		}
		longest = max(longest, len(p.Points)/len(f.Series))
	}
	up := f.domain()
	if f.Y.Reach > 0 && len(up.values) > 0 {
		middle := slices.Min(up.values)/2 + slices.Max(up.values)/2
		up.bounds = append(up.bounds, middle*(1-f.Y.Reach), middle*(1+f.Y.Reach))
	}
	switch {
	case f.Connected:
		// The far end of a curve is the point of it.
	case f.Kind == plot.Scatter:
		across.outliers, up.outliers = 0.05, 0.05
	case names != nil && longest >= 20:
		up.outliers = 0.01
	}
	if names != nil {
		f.x = newScale(plot.Axis{Title: f.X.Title}, domain{values: []float64{0, float64(len(names) - 1)}})
		f.x.names = names
	} else {
		f.X.Log = (f.X.Log || spansMagnitudes(across.values)) && allPositive(across.values)
		stops := slices.Compact(slices.Sorted(slices.Values(across.values)))
		f.x = newScale(f.X, across)
		if f.X.Percentiles {
			stops = []float64{1, 2, 10, 100, 1e3, 1e4, 1e5, 1e6}
			stops = slices.DeleteFunc(stops, func(v float64) bool {
				return v > 1.001*f.x.peak || v < slices.Min(across.values)
			})
		}
		if f.Kind == plot.Lines && len(stops) <= maxStops {
			f.x.stops = slices.DeleteFunc(stops, func(v float64) bool { return !f.x.holds(v) })
		}
	}
	f.Y.Log = (f.Y.Log || names == nil && spansMagnitudes(up.values)) && allPositive(up.values)
	f.y = newScale(f.Y, up)
	// Zero is worth showing when it costs little of the height.
	if low, high := f.y.core[0].level, f.y.core[1].level; !f.y.Log && low < high/3 && allPositive(up.values) {
		up.bounds = append(up.bounds, 0)
		f.y = newScale(f.Y, up)
	}
	f.values = f.y

	for i := range f.Panels {
		f.addGuides(&f.panes[i])
		f.addMarks(&f.Panels[i], &f.panes[i])
		if f.Kind == plot.Scatter {
			f.scatter(&f.Panels[i], &f.panes[i])
		} else {
			f.lines(&f.Panels[i], &f.panes[i])
		}
	}
	f.keySeries(false)
	f.keyBand()
	f.keyScatter()
}

// mergeCategories puts the categories of all panels of a line chart on one axis, and sets
// the X of points and marks to their places on it. It returns nil if there are none.
func (f *figure) mergeCategories() (names []string) {
	if f.Kind != plot.Lines {
		return nil
	}
	for i := range f.Panels {
		p := &f.Panels[i]
		if len(p.Categories) == 0 {
			continue
		}
		place := func(category int) float64 { return float64(category) }
		if names == nil {
			names = slices.Clip(p.Categories)
		} else if !slices.Equal(names, p.Categories) {
			index := make(map[string]int, len(names))
			for j, name := range names {
				index[name] = j
			}
			for _, name := range p.Categories {
				if _, ok := index[name]; !ok {
					index[name], names = len(names), append(names, name)
				}
			}
			place = func(category int) float64 { return float64(index[p.Categories[category]]) }
		}
		for j := range p.Points {
			p.Points[j].X = place(p.Points[j].Category)
		}
		p.Marks = slices.DeleteFunc(slices.Clone(p.Marks), func(m plot.Mark) bool {
			return !(m.X >= 0 && m.X < float64(len(p.Categories)))
		})
		for j, m := range p.Marks {
			whole, fraction := math.Modf(m.X)
			p.Marks[j].X = place(int(whole)) + fraction
		}
	}
	return names
}

// xTip returns the X of a point in words.
func (f *figure) xTip(x float64) string {
	if !f.live {
		return ""
	}
	text := f.x.format(x)
	if f.x.names == nil {
		text = trimZeros(text)
	}
	if f.X.Title == "" {
		return text
	}
	return f.X.Title + ": " + text
}

// addDot adds a point's symbol and error bar.
func (f *figure) addDot(pane *pane, p *plot.Point, style scene.Style, tip string) spot {
	at := spot{x: f.x.at(p.X), y: f.y.at(p.Value)}
	if hasInterval(p) {
		bar := scene.Style{Ink: style.Ink, Weight: 2, Fade: 40}
		if f.Kind == plot.Scatter {
			bar.Weight = 1 // lighter than the lines that join points
		}
		pane.glyphs = append(pane.glyphs, glyph{form: scene.Line, style: bar,
			series: p.Series, from: spot{x: at.x, y: f.y.at(p.Low)}, to: spot{x: at.x, y: f.y.at(p.High)}})
	}
	pane.glyphs = append(pane.glyphs, glyph{scene.Dot, style, p.Series, at, at, tip})
	return at
}

func (f *figure) addMarks(panel *plot.Panel, pane *pane) {
	marks := slices.DeleteFunc(slices.Clone(panel.Marks), func(m plot.Mark) bool { return !f.x.holds(m.X) })
	f.noteLeftOut(min(len(marks), maxGuides), len(marks), "marks")
	panel.Marks = marks[:min(len(marks), maxGuides)]
	for _, m := range panel.Marks {
		at := f.x.at(m.X)
		pane.glyphs = append(pane.glyphs, glyph{scene.Line, scene.Style{Ink: toneStyles[m.Tone].Ink, Weight: 1, Dashed: true},
			noSeries, spot{x: at}, spot{x: at, y: 1}, f.xTip(m.X) + "\n" + scene.Clip(m.Label)})
	}
}

func (f *figure) lines(panel *plot.Panel, pane *pane) {
	for rest := panel.Points; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Series == rest[0].Series {
			n++
		}
		f.line(pane, rest[:n], f.Curves || n > maxDotsOnLine || len(panel.Points)*len(f.Panels) > maxDots)
		rest = rest[n:]
	}
}

// line adds the points of one series.
func (f *figure) line(pane *pane, points []plot.Point, dense bool) {
	slices.SortStableFunc(points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
	series := points[0].Series
	style := f.seriesStyle(series)
	t := trace{series: series, dense: dense, points: make([]xy, 0, len(points)),
		style: scene.Style{Ink: style.Ink, Weight: 2, Dashed: f.Series[series].Colour/scene.SeriesInks%2 == 1}}
	if dense && !f.Curves {
		t.style.Weight = 1
	}
	for i := range points {
		p := &points[i]
		if !f.x.holds(p.X) {
			continue
		}
		if f.x.names != nil && i > 0 && p.X > points[i-1].X+1 {
			t.points = append(t.points, xy{math.Floor((points[i-1].X + p.X) / 2), math.NaN()})
		}
		if !f.y.holds(p.Value) {
			t.points = append(t.points, xy{p.X, math.NaN()})
			continue
		}
		t.points = append(t.points, xy{p.X, p.Value})
		if !dense {
			f.addDot(pane, p, style, f.tip(f.xTip(p.X), p))
		} else if hasInterval(p) && !f.Compact {
			f.note("Intervals are not drawn where points are dense.")
		}
	}
	pane.traces = append(pane.traces, t)
}

// thin keeps the lowest and highest point in each of so many columns, which at
// that width draws the same line, spikes included.
func (f *figure) thin(points []xy, columns int) []xy {
	if len(points) <= 2*columns {
		return points
	}
	kept := make([]xy, 0, 2*columns+2)
	column := func(i int) int { return int(f.x.at(points[i].x) * float64(columns)) }
	for i := 0; i < len(points); {
		low, high := i, i
		for this := column(i); i < len(points) && column(i) == this; i++ {
			if y := points[i].y; math.IsNaN(points[low].y) {
				low, high = i, i
			} else if y < points[low].y {
				low = i
			} else if y > points[high].y {
				high = i
			}
		}
		if kept = append(kept, points[min(low, high)]); low != high {
			kept = append(kept, points[max(low, high)])
		}
	}
	return kept
}
