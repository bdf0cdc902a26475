package chart

import (
	"math"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

const tagGap = 5 // between a bar and its value

// drawRows stacks the panels of a chart of rows, so that their axes line up.
func (l *layout) drawRows() {
	names := 0.0
	for _, p := range l.Panels {
		names = max(names, scene.Widest(p.Categories))
	}
	left := names + 10
	right := l.Width - l.tagMargin()
	// Names that would crowd the plot go above their rows, where they have the whole width.
	above := left > l.Width*0.42 || right-left < l.Width*0.4
	if l.Kind == plot.Heatmap {
		for _, need := range [...]float64{uprightWidth, scene.Width("1.00×") + 2} {
			need *= float64(len(l.Series))
			above = above || right-left < need && right-6 >= need
		}
	}
	if l.Compact && above {
		left, above = min(left, l.Width*0.4), false
	}
	gap := float64(rowGap)
	if above {
		left, gap = 6, gap+lineHeight-1
	}
	var ticks []tick
	if l.x != nil {
		ticks = l.fitTicks(right - left)
	}
	for i := range l.panes {
		panel, ticks := &l.Panels[i], ticks
		if len(l.Panels) > 1 && hasOnlyFailures(panel) {
			ticks = nil
		}
		pitch := float64(l.panes[i].slots)*l.slotHeight + gap
		if i > 0 {
			l.Height += 6
		}
		if panel.Title != "" {
			l.heading(panel.Title, 0, l.Height, l.Width)
			l.Height += lineHeight + 2
		}
		area := box{x: left, width: right - left, height: pitch * float64(len(panel.Categories))}
		if l.Kind == plot.Heatmap {
			l.drawColumnNames(area)
		} else if i == 0 {
			l.drawReferenceNames(area)
		}
		area.y = l.Height
		l.drawTicks(ticks, area, 0, l.Width)
		l.drawGlyphs(&l.panes[i], area)
		l.drawRowNames(panel, area, pitch, above)
		l.drawTags(l.panes[i].tags, area)
		if l.Height += area.height + 6; ticks != nil {
			l.Height += lineHeight
		}
	}
	if !l.Compact {
		l.paragraph(l.values.title(), scene.Style{Ink: scene.Muted, Anchor: scene.End}, l.Width)
	}
}

// tagText returns what a tag beside the data says at this width.
func (l *layout) tagText(t *tag) string {
	if l.Width < roomy {
		return scene.Fit(t.brief, l.Width*0.5)
	}
	return scene.Fit(t.text, l.Width*0.3)
}

// tagMargin returns the room that values need to the right of the plots.
func (l *layout) tagMargin() (margin float64) {
	for _, p := range l.panes {
		for i := range p.tags {
			if t := &p.tags[i]; t.room == 0 {
				margin = max(margin, scene.Width(l.tagText(t))+2*tagGap)
			}
		}
	}
	return margin
}

func (l *layout) drawRowNames(panel *plot.Panel, area box, pitch float64, above bool) {
	totals := make([]bool, len(panel.Categories))
	for i := range panel.Points {
		totals[panel.Points[i].Category] = totals[panel.Points[i].Category] || panel.Points[i].Tone == plot.Total
	}
	room := area.x - 9
	if above {
		room = l.Width - area.x - 4
	}
	for row, name := range scene.FitAll(panel.Categories, room) {
		top := area.y + float64(row)*pitch
		shape := text(scene.Frame, scene.Style{Anchor: scene.End}, area.x, top+pitch/2, name)
		if shape.Nudge = -8; above {
			shape.Anchor, shape.Nudge, shape.Y = scene.Start, 4, top+lineHeight/2+2
		}
		shape.Bold = totals[row] && scene.Width(name)*scene.BoldWidth <= room
		shape.Full = panel.Categories[row]
		if above {
			l.clearBehind(&shape)
		}
		l.add(shape)
		// A dot, unlike a bar, does not lead the eye back to its name.
		if l.column && l.slots == 1 && l.Kind != plot.Samples {
			y := top + pitch - (rowGap+l.slotHeight)/2
			l.line(scene.Grid, gridStyle, area.x, y, area.x+area.width, y)
		} else if l.column && row > 0 {
			l.line(scene.Grid, gridStyle, area.x, top, l.Width, top)
		}
	}
}

// clearBehind breaks the axes, grid and references that would strike through a text.
func (l *layout) clearBehind(s *scene.Shape) {
	b := extent(s)
	l.add(scene.Shape{Form: scene.Box, Layer: scene.Values, Style: scene.Style{Ink: scene.Paper},
		X: b.x - 3, Y: b.y, X2: min(b.x+b.width+2, l.Width), Y2: b.y + b.height - 1})
}

func (l *layout) drawTags(tags []tag, area box) {
	for i := range tags {
		t := &tags[i]
		x, y := area.place(t.at)
		shape := text(scene.Labels, scene.Style{Ink: t.ink}, x, y, t.text)
		shape.Series = int16(t.series + 1)
		if t.room == 0 {
			shape.Text, shape.Nudge = l.tagText(t), tagGap
			if l.slots > manySeries {
				shape.Full = t.text
			}
			if l.column {
				shape.X, shape.Nudge, shape.Layer = area.x+area.width, 2*tagGap, scene.Values
			}
		} else {
			shape.Anchor, shape.OnFill = scene.Middle, true
			room := t.room*area.width - 2
			if scene.Width(shape.Text) > room {
				shape.Text = t.brief
			}
			if shape.Text == "" || scene.Width(shape.Text) > room {
				continue
			}
		}
		l.add(shape)
	}
}

func (l *layout) drawReferenceNames(area box) {
	if l.Compact || !slices.ContainsFunc(l.References, func(r plot.Reference) bool { return r.Label != "" }) {
		return
	}
	for _, r := range l.References {
		if l.x.holds(r.Value) {
			x, _ := area.place(spot{x: l.x.at(r.Value)})
			l.claimReference(r, centred(scene.Labels, scene.Muted, x, l.Height+lineHeight/2, scene.Fit(r.Label, l.Width*0.6), 0, l.Width))
		}
	}
	l.Height += lineHeight
}

// drawColumnNames heads the columns of a heat map, on end if they are too long to lie flat.
func (l *layout) drawColumnNames(area box) {
	names := make([]string, len(l.Series))
	for i, s := range l.Series {
		names[i] = s.Name
	}
	width := area.width / float64(len(names))
	style, room, height := scene.Style{Anchor: scene.Middle}, width-7, float64(lineHeight)
	if widest := scene.Widest(names); widest > room && room < 90 {
		room = min(widest, 120)
		style, height = scene.Style{Upright: true}, math.Ceil(room)+lineHeight/2
	}
	for i, name := range scene.FitAll(names, room) {
		shape := text(scene.Frame, style, area.x+(float64(i)+0.5)*width, l.Height+height-lineHeight/2, name)
		shape.Full = names[i]
		l.claim(shape)
	}
	l.Height += height
}
