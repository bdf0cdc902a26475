package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

// drawXY draws the panels of a line chart or a scatter plot in a grid.
func (l *layout) drawXY() {
	columns, height := 1, 200.0
	switch {
	case l.Compact:
		height = 72
	case l.Width >= roomy && len(l.panes) > 1:
		columns = 2
	case l.Width >= roomy && l.Connected:
		height = 340 // each point has a name to fit in
	case l.Width >= roomy:
		height = max(260, float64(len(l.Series))*(textHeight+1))
	}
	const gutter = 20
	cell := (l.Width - gutter*float64(columns-1)) / float64(columns)

	if title := l.y.title(); title != "" && !l.Compact {
		l.paragraph("↑ "+title, scene.Style{Ink: scene.Muted}, 0)
		l.Height += 4
	}
	levels := append(l.y.outerTicks(), l.y.ticks(max(2, int(height/45)))...)
	margin := 34.0 // leaves room for the longer ticks of a zoom
	for i := range levels {
		// A compact chart has no title to give the unit.
		if l.Compact && !l.y.ticksCarryUnits() && l.y.shown.Label != "" {
			levels[i].text += " " + scene.Fit(strings.TrimSuffix(l.y.shown.Label, "/op"), 56)
		}
		levels[i].text = scene.Fit(levels[i].text, cell*0.4)
		margin = max(margin, scene.Width(levels[i].text)+7)
	}
	ends := l.lineNames(columns)
	width := cell - margin - 6
	if ends != nil {
		width -= scene.Widest(ends) + 8
	}
	ticks := l.fitTicks(width)

	header := 8.0
	if slices.ContainsFunc(l.Panels, func(p plot.Panel) bool { return p.Title != "" }) {
		header += lineHeight
	}
	if slices.ContainsFunc(l.Panels, func(p plot.Panel) bool { return len(p.Marks) > 0 }) {
		header += lineHeight - 6
	}
	for i := range l.panes {
		left := float64(i%columns) * (cell + gutter)
		area := box{left + margin, l.Height + header, width, height}
		if title := l.Panels[i].Title; title != "" {
			l.heading(title, area.x, l.Height, cell-margin)
		}
		l.drawLevels(levels, area)
		l.drawTicks(ticks, area, left, left+cell)
		l.drawGlyphs(&l.panes[i], area)
		l.drawTraces(&l.panes[i], area)
		l.drawGuideNames(i, area)
		l.drawLineNames(&l.panes[i], ends, area)
		l.drawPointNames(&l.panes[i], area)
		if i%columns == columns-1 || i == len(l.panes)-1 {
			l.Height += header + height + lineHeight + 8
		}
	}
	if title := l.x.title(); title != "" && !l.Compact {
		l.paragraph(title+" →", scene.Style{Ink: scene.Muted, Anchor: scene.End}, l.Width)
	}
}

// drawLevels draws the ticks of the vertical axis.
func (l *layout) drawLevels(ticks []tick, area box) {
	for _, t := range ticks {
		_, y := area.place(spot{y: t.at})
		label := text(scene.Grid, scene.Style{Ink: scene.Muted, Anchor: scene.End}, area.x, min(y, area.y+area.height-3), t.text)
		if label.Nudge = -6; l.claim(label) {
			l.line(scene.Grid, gridStyle, area.x, y, area.x+area.width, y)
		}
	}
}

func (l *layout) drawTraces(p *pane, area box) {
	for _, t := range p.traces {
		form := scene.Line
		for _, point := range l.thin(t.points, int(area.width)/max(2, len(p.traces)/2)) {
			if math.IsNaN(point.y) {
				form = scene.Line
				continue
			}
			x, y := area.place(spot{x: l.x.at(point.x), y: l.y.at(point.y)})
			l.add(scene.Shape{Form: form, Layer: scene.Data, Style: t.style, X: x, Y: y, X2: x, Y2: y})
			form = scene.Join
		}
	}
}

func (l *layout) drawGuideNames(panel int, area box) {
	for _, m := range l.Panels[panel].Marks {
		x, _ := area.place(spot{x: l.x.at(m.X)})
		fitted := scene.Fit(m.Label, min(area.width, max(area.width*0.6, compactWidth)))
		label := centred(scene.Labels, toneStyles[m.Tone].Ink, x, area.y-9, fitted, area.x, area.x+area.width)
		label.Full = m.Label
		l.claim(label)
	}
	for _, r := range l.References {
		if panel == 0 && l.y.holds(r.Value) {
			_, y := area.place(spot{y: l.y.at(r.Value)})
			if y -= 8; y < area.y+textHeight/2 {
				y += 17
			}
			style := scene.Style{Ink: scene.Muted, Anchor: scene.End}
			l.claimReference(r, text(scene.Labels, style, area.x+area.width, y, scene.Fit(r.Label, area.width)))
		}
	}
}

// lineNames returns the names to put at the ends of lines, or nil if there is no room.
func (l *layout) lineNames(columns int) []string {
	if l.Kind != plot.Lines || len(l.Series) < 2 || columns > 1 || l.Width < roomy {
		return nil
	}
	names := make([]string, len(l.Series))
	for i, s := range l.Series {
		names[i] = s.Name
	}
	return scene.FitAll(names, l.Width*0.32)
}

// drawLineNames puts each name as near the end of its line as the others allow.
func (l *layout) drawLineNames(p *pane, names []string, area box) {
	if names == nil {
		return
	}
	var labels []scene.Shape
	for _, t := range p.traces {
		for _, point := range slices.Backward(t.points) {
			if !math.IsNaN(point.y) {
				x, y := area.place(spot{x: 1, y: l.y.at(point.y)})
				labels = append(labels, scene.Shape{Form: scene.Text, Layer: scene.Labels, Style: scene.Style{Ink: t.style.Ink},
					Series: int16(t.series + 1), X: x, Y: y, Nudge: 7, Text: names[t.series], Full: l.Series[t.series].Name})
				break
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b scene.Shape) int { return cmp.Compare(a.Y, b.Y) })
	const pitch = textHeight + 0.5
	for i := 1; i < len(labels); i++ {
		labels[i].Y = max(labels[i].Y, labels[i-1].Y+pitch)
	}
	floor := area.y + area.height - 3
	for _, label := range slices.Backward(labels) {
		label.Y = min(label.Y, floor)
		floor = label.Y - pitch
		l.claim(label)
	}
}

// drawPointNames names the points of a scatter plot that have room beside them,
// those furthest from the middle of the crowd first.
func (l *layout) drawPointNames(p *pane, area box) {
	if len(p.tags) == 0 {
		return
	}
	const maxNames = 30
	var middle spot
	for _, t := range p.tags {
		middle.x, middle.y = middle.x+t.at.x/float64(len(p.tags)), middle.y+t.at.y/float64(len(p.tags))
	}
	distance := func(t tag) float64 {
		if t.minor {
			return -1
		}
		return math.Abs(t.at.x-middle.x) + math.Abs(t.at.y-middle.y)
	}
	tags := slices.SortedStableFunc(slices.Values(p.tags), func(a, b tag) int {
		return cmp.Compare(distance(b), distance(a))
	})
	for _, g := range p.glyphs {
		if g.form == scene.Dot {
			x, y := area.place(g.from)
			l.claimed = append(l.claimed, box{x - 3, y - 3, 6, 6})
		}
	}
	type side struct {
		anchor      scene.Anchor
		nudge, drop float64
	}
	sides := []side{{scene.Start, 7, 0}, {scene.End, -7, 0}, {scene.Middle, 0, -12}, {scene.Middle, 0, 12}}
	if l.Connected {
		// The corners are clear of a point's whiskers.
		sides = append([]side{{scene.Start, 5, -11}, {scene.End, -5, -11}, {scene.Start, 5, 11}}, sides...)
	}
	var named []box
	for _, t := range tags[:min(len(tags), maxNames)] {
		x, y := area.place(t.at)
		label := text(scene.Labels, scene.Style{Ink: scene.Muted}, x, y, scene.Fit(t.text, area.width*0.45))
		label.Series, label.Full = int16(t.series+1), t.text
		if label.Text != t.text && t.brief != "" {
			label.Text = scene.Fit(t.brief, area.width*0.45)
		}
		for _, side := range sides {
			label.Anchor, label.Nudge, label.Y = side.anchor, side.nudge, y+side.drop
			// Names that clear each other only by reaching past their dots would meet when stretched.
			b := extent(&label)
			reach := box{b.x - 7, b.y, b.width + 14, b.height}
			if b.x >= area.x && b.x+b.width <= area.x+area.width+6 &&
				b.y >= area.y-6 && b.y+b.height <= area.y+area.height+3 && !slices.ContainsFunc(named, reach.overlaps) &&
				l.claim(label) {
				named = append(named, reach)
				break
			}
		}
	}
}
