package chart

import (
	"math"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

const (
	lineHeight   = 17 // of a line of text
	textHeight   = 14 // that a label keeps clear
	uprightWidth = 13.0
	roomy        = 480 // the width from which there is room for side panels and longer labels
)

// A box is a rectangle in pixels.
type box struct{ x, y, width, height float64 }

func (b box) overlaps(o box) bool {
	return b.x < o.x+o.width && o.x < b.x+b.width && b.y < o.y+o.height && o.y < b.y+b.height
}

// place returns the pixel at a spot of a plot.
func (b box) place(s spot) (x, y float64) {
	return b.x + float64(s.x*b.width), b.y + float64((1-s.y)*b.height) - s.rise
}

// A layout draws a figure at one width, from the top down.
type layout struct {
	*figure
	scene.Scene
	areas   []box    // of the plots
	claimed []box    // by labels that others must avoid
	asides  []string // notes that only this width needs
}

// layOut draws the figure at a width, reusing the memory of shapes.
func (f *figure) layOut(width float64, shapes []scene.Shape) *layout {
	l := &layout{figure: f, Scene: scene.Scene{Width: width, Height: 2, Shapes: shapes[:0]}}
	l.drawKeys()
	switch {
	case len(f.panes) == 0:
	case f.hasRows():
		l.drawRows()
	default:
		l.drawXY()
	}
	// A thumbnail leaves its notes to the chart that it leads to.
	if !f.Compact || f.live || len(f.panes) == 0 {
		for _, note := range slices.Concat(f.notes, l.asides) {
			l.paragraph(note, scene.Style{Ink: scene.Muted}, 0)
		}
	}
	l.Height = math.Ceil(l.Height + 2)
	return l
}

func (l *layout) add(s scene.Shape) { l.Shapes = append(l.Shapes, s) }

func (l *layout) line(layer scene.Layer, style scene.Style, x, y, x2, y2 float64) {
	l.add(scene.Shape{Form: scene.Line, Layer: layer, Style: style, X: x, Y: y, X2: x2, Y2: y2})
}

func text(layer scene.Layer, style scene.Style, x, y float64, s string) scene.Shape {
	return scene.Shape{Form: scene.Text, Layer: layer, Style: style, X: x, Y: y, Text: s}
}

// extent returns the room that a text takes.
func extent(s *scene.Shape) box {
	width := scene.Width(s.Text)
	if s.Bold {
		width *= scene.BoldWidth
	}
	if s.Upright {
		return box{s.X - uprightWidth/2, s.Y - width, uprightWidth, width}
	}
	return box{s.X + s.Nudge - width*float64(s.Anchor)/2, s.Y - textHeight/2, width, textHeight}
}

// claim adds a text, and reports true, unless it would leave the picture or touch another.
func (l *layout) claim(s scene.Shape) bool {
	b := extent(&s)
	if s.Text == "" || b.x < -0.01 || b.x+b.width > l.Width+0.01 {
		return false
	}
	if !s.Upright {
		b.x, b.width = b.x-2, b.width+4
	}
	if slices.ContainsFunc(l.claimed, b.overlaps) {
		return false
	}
	l.claimed = append(l.claimed, b)
	l.add(s)
	return true
}

// centred returns a text centred on x, or as nearly as stays between left and right.
func centred(layer scene.Layer, ink scene.Ink, x, y float64, s string, left, right float64) scene.Shape {
	shape := text(layer, scene.Style{Ink: ink, Anchor: scene.Middle}, x, y, s)
	half := scene.Width(s) / 2
	shape.Nudge = max(left+half, min(right-half, x)) - x
	return shape
}

// paragraph adds up to three lines of text below all else. Its anchor lies at x.
func (l *layout) paragraph(s string, style scene.Style, x float64) {
	width := l.Width
	if style.Bold {
		width /= scene.BoldWidth
	}
	lines, full := scene.Wrap(s, width), ""
	if len(lines) > 3 {
		lines, full = append(lines[:2], scene.Fit(lines[2]+"…", width)), s
	}
	for _, line := range lines {
		shape := text(scene.Frame, style, x, l.Height+lineHeight/2, line)
		shape.Full = full
		l.add(shape)
		l.Height += lineHeight
	}
}

// heading adds a panel's title.
func (l *layout) heading(title string, x, y, width float64) {
	shape := text(scene.Frame, scene.Style{Bold: true}, x, y+lineHeight/2, scene.Fit(title, width/scene.BoldWidth))
	shape.Full = title
	l.add(shape)
}

func (l *layout) drawKeys() {
	if len(l.keys) == 0 {
		return
	}
	// A key is a button on a live chart, so its row is tall enough to tap.
	const indent, gap, height = 15, 12, 24
	names := make([]string, len(l.keys))
	for i, k := range l.keys {
		names[i] = k.name
	}
	x := 0.0
	for i, name := range scene.FitAll(names, min(l.Width, 310)-indent) {
		k, width := l.keys[i], indent+scene.Width(name)
		if x+width > l.Width {
			x, l.Height = 0, l.Height+height
		}
		y, series := l.Height+height/2, int16(k.series+1)
		l.add(scene.Shape{Form: scene.Dot, Layer: scene.Frame, Style: k.style, Series: series, X: x, Y: y, Nudge: 6})
		l.add(scene.Shape{Form: scene.Text, Layer: scene.Frame, Series: series, X: x, Y: y, Nudge: indent, Text: name, Full: k.name})
		x += width + gap
	}
	l.Height += height + 4
}

// drawGlyphs draws a plot's glyphs in an area.
func (l *layout) drawGlyphs(p *pane, area box) {
	l.areas = append(l.areas, area)
	for i := range p.glyphs {
		g := &p.glyphs[i]
		s := scene.Shape{Form: g.form, Layer: scene.Data, Style: g.style}
		s.X, s.Y = area.place(g.from)
		s.X2, s.Y2 = area.place(g.to)
		// A sliver still shows that something is there.
		if g.form == scene.Box && s.X != s.X2 && math.Abs(s.X2-s.X) < 1 {
			s.X2 = s.X + 1
		}
		l.add(s)
	}
}

// fitTicks returns as many ticks as can be labelled along a width.
func (l *layout) fitTicks(width float64) []tick {
	for count := max(4, int(width/72)); ; count-- {
		ticks := l.x.ticks(count)
		clear := true
		for i := range ticks {
			if l.x.names != nil {
				ticks[i].text = scene.Fit(ticks[i].text, min(120, width/2.5))
			}
			if i > 0 {
				this, last := scene.Width(ticks[i].text), scene.Width(ticks[i-1].text)
				need := (this+last)/2 + 8
				if l.x.names != nil && i == len(ticks)-1 {
					need += this / 2 // it is moved in from the edge
				}
				clear = clear && (ticks[i].at-ticks[i-1].at)*width >= need
			}
		}
		// Too few ticks would hide the scale; better to try more, and drop those that collide.
		sparse := l.x.names == nil && !clear && (count <= 2 || len(l.x.ticks(count-1)) < 3)
		if clear || sparse || count == 1 {
			// Labels are placed in order, so those that a reader most needs go first.
			ticks = append(l.x.outerTicks(), ticks...)
			if one := slices.IndexFunc(ticks, func(t tick) bool { return t.text == "1×" }); one > 0 {
				ticks[0], ticks[one] = ticks[one], ticks[0]
			}
			return ticks
		}
	}
}

// drawTicks draws the ticks of the horizontal axis below an area, and their lines across it.
func (l *layout) drawTicks(ticks []tick, area box, left, right float64) {
	bottom := area.y + area.height
	for _, t := range ticks {
		x, _ := area.place(spot{x: t.at})
		label := centred(scene.Grid, scene.Muted, x, bottom+12, t.text, left, right)
		if l.x.names != nil {
			label.Full = l.x.format(t.value)
		}
		if l.claim(label) {
			l.line(scene.Grid, gridStyle, x, area.y, x, bottom+3)
		}
	}
}

// claimReference labels a reference in place, or failing that in a note.
func (l *layout) claimReference(r plot.Reference, label scene.Shape) {
	label.Full = r.Label
	if r.Label != "" && !l.claim(label) && !l.Compact {
		l.asides = append(l.asides, "Dashed line at "+l.values.format(r.Value)+": "+r.Label)
	}
}
