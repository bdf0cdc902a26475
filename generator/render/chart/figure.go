package chart

import (
	"slices"
	"strings"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// A figure is a chart with everything decided that does not depend on its width.
// Each static layout and the live chart are drawn from the same figure.
type figure struct {
	plot.Chart
	live   bool   // it will have tooltips
	x, y   *scale // across and up; a chart of rows has no y
	values *scale // whichever of them measures Point.Value
	panes  []pane // one for each panel
	keys   []key
	notes  []string

	slots      int     // bars or dots in a row
	slotHeight float64 // in pixels
	column     bool    // values are listed beside the plot, not at the ends of bars
}

type pane struct {
	glyphs []glyph
	tags   []tag
	traces []trace
	slots  int // in each of its rows
}

// A spot is a place in a plot: fractions of its size from the bottom left, raised by
// some pixels. Rows are placed from their bottom, so a name can go above or beside them.
type spot struct{ x, y, rise float64 }

// A glyph is a box or a line between two spots, or a dot at the first.
type glyph struct {
	form     scene.Form
	style    scene.Style
	series   int // or noSeries
	from, to spot
	tip      string
}

const noSeries = -1

// A tag is text about a glyph.
type tag struct {
	at     spot
	room   float64 // if not 0, the share of the plot's width that the text is centred in
	series int
	ink    scene.Ink
	text   string
	brief  string // stands in where the text does not fit
	minor  bool   // it is placed after the others
}

// A key explains a colour or a symbol.
type key struct {
	style  scene.Style
	series int
	name   string
}

var (
	gridStyle      = scene.Style{Weight: 1, Fade: 89}
	baseStyle      = scene.Style{Weight: 1, Fade: 45}
	referenceStyle = scene.Style{Weight: 1, Fade: 20, Dashed: true}
)

func newFigure(c *plot.Chart, live bool) *figure {
	f := &figure{Chart: *c, live: live}
	f.trim()
	f.panes = make([]pane, len(f.Panels))
	for i := range f.panes {
		f.panes[i].slots = f.slots
		if f.slots > 1 && hasOnlyFailures(&f.Panels[i]) {
			f.panes[i].slots = fullestRow(&f.Panels[i])
		}
	}
	switch {
	case len(f.Panels) == 0:
	case f.Kind == plot.Heatmap:
		f.planHeatmap()
	case f.hasRows():
		f.planRows()
	default:
		f.planXY()
	}
	if f.values == nil || !f.anyValue() {
		f.panes, f.keys, f.notes = nil, nil, []string{"No values to draw."}
	}
	return f
}

func (f *figure) anyValue() bool {
	return slices.ContainsFunc(f.Panels, func(p plot.Panel) bool {
		return slices.ContainsFunc(p.Points, func(p plot.Point) bool {
			return drawable(p.Value) || slices.ContainsFunc(p.Samples, drawable)
		})
	})
}

func (f *figure) note(text string) {
	if !slices.Contains(f.notes, text) {
		f.notes = append(f.notes, text)
	}
}

func hasInterval(p *plot.Point) bool { return p.Low < p.High && drawable(p.Value) }

// domain gathers what the axis of values must cover.
func (f *figure) domain() (d domain) {
	for _, panel := range f.Panels {
		d.values = slices.Grow(d.values, len(panel.Points))
		for i := range panel.Points {
			p := &panel.Points[i]
			d.values = append(d.values, p.Value)
			if f.Kind == plot.Samples {
				d.values = append(d.values, p.Samples...)
			}
			if hasInterval(p) {
				d.bounds = append(d.bounds, p.Low, p.High)
			}
		}
	}
	for _, r := range f.References {
		d.bounds = append(d.bounds, r.Value)
	}
	if f.Y.Ratio && f.Band > 0 {
		d.bounds = append(d.bounds, 1/(1+f.Band), 1+f.Band)
	}
	return d
}

// allPositive reports whether a log axis would lose none of values.
func allPositive(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v <= 0 })
}

// seriesStyle returns the colour and symbol of a series.
func (f *figure) seriesStyle(series int) scene.Style {
	n := max(0, f.Series[series].Colour)
	return scene.Style{Ink: scene.SeriesInk(n), Symbol: scene.Symbol(n % scene.SeriesSymbols)}
}

// keySeries adds a key for each series that has points, if there are several.
func (f *figure) keySeries(swatch bool) {
	if len(f.Series) < 2 {
		return
	}
	var used [maxSeries]bool
	for _, panel := range f.Panels {
		for i := range panel.Points {
			used[panel.Points[i].Series] = true
		}
	}
	for i, s := range f.Series {
		style := f.seriesStyle(i)
		if swatch {
			style.Symbol = scene.Swatch
		}
		if used[i] {
			f.keys = append(f.keys, key{style, i, s.Name})
		}
	}
}

var (
	toneStyles = [...]scene.Style{
		plot.Neutral: {Ink: scene.Muted, Hollow: true},
		plot.Better:  {Ink: scene.Better},
		plot.Worse:   {Ink: scene.Worse, Symbol: scene.Square},
		plot.Changed: {Ink: scene.SeriesInk(0), Symbol: scene.Triangle},
		plot.Total:   {Ink: scene.Plain, Symbol: scene.Diamond},
	}
	toneNames = [...]string{plot.Better: "better", plot.Worse: "worse", plot.Changed: "changed", plot.Total: ""}
)

// toneOf judges a change of the given sign by the direction that is better.
func (f *figure) toneOf(change float64) plot.Tone {
	switch {
	case f.Y.Better == unit.Unknown:
		return plot.Changed
	case (change < 0) == (f.Y.Better == unit.Lower):
		return plot.Better
	}
	return plot.Worse
}

// tip returns a point's tooltip: a heading, then lines of detail.
func (f *figure) tip(heading string, p *plot.Point) string {
	if !f.live {
		return ""
	}
	name, value, interval, remark := scene.Clip(f.Series[p.Series].Name), f.values.format(p.Value), "", ""
	if f.Kind == plot.Scatter {
		heading = strings.Trim(name+", "+heading, ", ")
		name = f.Y.Title // tells the value from the X on the next line
	}
	if name != "" {
		name += ": "
	}
	if hasInterval(p) {
		interval = " (" + f.values.format(p.Low) + " to " + f.values.format(p.High) + ")"
	}
	if p.Label != "" && !strings.HasSuffix(heading, p.Label) {
		remark = "\n" + scene.Clip(p.Label)
	}
	return scene.Clip(heading) + "\n" + name + value + interval + remark
}

// addGuides adds what lies behind the data: shaded strips, the base line and references.
func (f *figure) addGuides(p *pane) {
	across := func(s *scale, form scene.Form, style scene.Style, from, to float64, tip string) {
		g := glyph{form, style, noSeries, spot{x: from}, spot{x: to, y: 1}, tip}
		if s == f.y {
			g.from, g.to = spot{y: from}, spot{x: 1, y: to}
		}
		p.glyphs = append(p.glyphs, g)
	}
	for _, s := range [...]*scale{f.x, f.y} {
		if s == nil || !s.squeezed() {
			continue
		}
		if !f.Compact {
			f.note("The grey end of the axis is squeezed to fit outliers.")
		}
		for end, k := range s.core {
			if k.at != float64(end) {
				across(s, scene.Box, scene.Style{Fade: 93}, k.at, float64(end), "")
			}
		}
	}
	s := f.values
	if s.Ratio && f.Band > 0 {
		across(s, scene.Box, bandStyle, s.at(1/(1+f.Band)), s.at(1+f.Band), "")
	}
	if base := s.value(0); s.Ratio || !s.Log && s.core[0].level <= 0 && s.core[1].level >= 0 {
		across(s, scene.Line, baseStyle, s.at(base), s.at(base), "")
	}
	for _, r := range f.References {
		if s.holds(r.Value) {
			across(s, scene.Line, referenceStyle, s.at(r.Value), s.at(r.Value), scene.Clip(r.Label)+"\n"+s.format(r.Value))
		}
	}
}

var bandStyle = scene.Style{Ink: scene.SeriesInk(0), Fade: 85, Symbol: scene.Swatch}

func (f *figure) keyBand() {
	if f.values.Ratio && f.Band > 0 && !f.Compact {
		f.keys = append(f.keys, key{bandStyle, noSeries, "within " + trimZeros(unit.Share(f.Band))})
	}
}
