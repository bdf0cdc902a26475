package chart

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

const (
	frameHeight     = 19
	maxFrames       = 400
	maxDepth        = 80
	maxCompactDepth = 6
)

// A flame is a flame graph with its frames chosen and placed, callers above callees.
type flame struct {
	figure
	bars  []flameBar // each caller before its callees
	depth int
}

type flameBar struct {
	*plot.Frame
	depth       int
	left, width float64 // fractions of the whole
}

func newFlame(c *plot.Chart) *flame {
	f := &flame{figure: figure{Chart: *c}}
	if c.Root == nil || !(c.Root.Value > 0 && drawable(c.Root.Value)) {
		f.note("No samples to draw.")
		return f
	}
	least := c.Root.Value * plot.LeastFrame
	f.place(c.Root, 0, 0, least)
	if len(f.bars) > maxFrames {
		slices.SortFunc(f.bars, func(a, b flameBar) int { return cmp.Compare(b.Value, a.Value) })
		least = f.bars[maxFrames].Value
		f.bars, f.depth, f.notes = f.bars[:0], 0, nil
		f.place(c.Root, 0, 0, least)
	}
	if c.Compact {
		f.notes = nil
	} else if c.Differential {
		f.note("Width is the share in the new profile; colour and sign show the change from the baseline.")
		if gone := c.Root.Vanished; gone > 0 {
			f.note(unit.Share(gone/c.Root.Baseline) + " of the baseline was in calls that are gone, and so not drawn.")
		}
	}
	return f
}

// place adds a frame, and those of its callees whose values exceed least.
func (f *flame) place(frame *plot.Frame, depth int, left, least float64) {
	whole := f.Root.Value
	f.bars = append(f.bars, flameBar{frame, depth, left, min(frame.Value/whole, 1-left)})
	f.depth = max(f.depth, depth+1)
	if len(frame.Children) > 0 && (f.Compact && depth+1 == maxCompactDepth || depth+1 == maxDepth) {
		f.note("Calls more than " + count(maxDepth) + " deep are left out.")
		return
	}
	for i := range frame.Children {
		switch child := &frame.Children[i]; {
		case child.Value > least && left < 1:
			f.place(child, depth+1, left, least)
			left += child.Value / whole
		case child.Value > 0:
			f.note("Frames of " + unit.Share(least/whole) + " or less are left out; their callers include them.")
		}
	}
}

// change returns a frame's change from the baseline: the log of their ratio, and in words.
func (b *flameBar) change() (level float64, text string) {
	if !(b.Baseline > 0) {
		return math.Inf(1), "new"
	}
	return math.Log(b.Value / b.Baseline), (&scale{Axis: plot.Axis{Ratio: true}}).format(b.Value / b.Baseline)
}

func (b *flameBar) name() string { return scene.Clip(b.Name) }

func (f *flame) style(b *flameBar) scene.Style {
	if f.Differential {
		level, _ := b.change()
		if math.Abs(level) < 0.02 {
			return tint(scene.Muted, 0.25)
		}
		return tint(f.changeInk(level), 0.2+0.8*math.Abs(level)/math.Ln2)
	}
	// Functions of one package or namespace share a colour.
	group := b.Name[strings.LastIndexByte(b.Name, '/')+1:]
	if end := strings.IndexAny(group, ".:_"); end > 0 {
		group = group[:end]
	}
	return tint(scene.SeriesInk(int(crc32.Checksum([]byte(group), crc32.IEEETable)>>8)), 0.8)
}

// label returns as much of a frame's name as fits it in a graph of some width.
func (f *flame) label(b *flameBar, width float64) string {
	room, suffix := b.width*width-6, ""
	if room < 3*scene.FontSize {
		return ""
	}
	if f.Differential && room > 120 {
		_, change := b.change()
		suffix = " " + change
	}
	name := b.name()
	if room -= scene.Width(suffix); scene.Width(name) > room && !strings.ContainsAny(name, "<[") {
		// An import path says least, and then a package.
		if name = name[strings.LastIndexByte(name, '/')+1:]; scene.Width(name) > room {
			name = name[strings.IndexByte(name, '.')+1:]
		}
	}
	return scene.Fit(name, room) + suffix
}

// detail returns the figures of a frame, on one line.
func (f *flame) detail(b *flameBar) string {
	text := unit.Format(b.Value, f.Y.Unit) + ", " + unit.Share(b.Value/f.Root.Value) + " of all"
	if _, change := b.change(); f.Differential && b.Baseline > 0 {
		text += "; " + change + " from " + unit.Format(b.Baseline, f.Y.Unit)
	} else if f.Differential {
		text += "; " + change
	}
	return text
}

// layOut draws the graph for a file.
func (f *flame) layOut(width float64) *scene.Scene {
	l := layout{Scene: scene.Scene{Width: width, Height: float64(f.depth*frameHeight + 8)}}
	for i := range f.bars {
		b := &f.bars[i]
		x, y := b.left*width, float64(b.depth*frameHeight+4)
		l.add(scene.Shape{Form: scene.Box, Layer: scene.Data, Style: f.style(b), X: x, Y: y, X2: x + max(0.3, b.width*width-1), Y2: y + frameHeight - 1})
		if label := f.label(b, width); label != "" {
			shape := text(scene.Labels, scene.Style{}, x+3, y+frameHeight/2, label)
			shape.Full = b.name() + "\n" + f.detail(b)
			l.add(shape)
		}
	}
	for _, note := range f.notes {
		l.paragraph(note, scene.Style{Ink: scene.Muted}, 0)
	}
	return &l.Scene
}

// appendHTML writes a group for each frame, which is all that assets/flame.js needs.
// Frames are too many to write once for each width, so only their labels are.
func (f *flame) appendHTML(buf []byte, live bool) []byte {
	percent := func(name string, fraction float64) {
		buf = append(strconv.AppendFloat(append(buf, name...), math.Round(fraction*1e5)/1e3, 'f', -1, 64), '%')
	}
	number := func(name string, v int) { buf = strconv.AppendInt(append(buf, name...), int64(v), 10) }

	buf = appendOpening(buf, &f.Chart, "flame", live && len(f.bars) > 0)
	buf = append(appendImage(buf, &f.Chart, "frames", float64(f.depth*frameHeight)), `">`...)
	for i := range f.bars {
		b := &f.bars[i]
		style := f.style(b)
		buf = scene.AppendEscaped(append(buf, "<g><title>"...), b.name()+"\n"+f.detail(b))
		number(`</title><rect class="i`, int(style.Ink))
		number(`" fill-opacity="`, 100-int(style.Fade))
		percent(`%" x="`, b.left)
		percent(`" width="`, b.width)
		number(`" y="`, b.depth*frameHeight)
		number(`" height="`, frameHeight)
		buf = append(buf, `"/>`...)
		for _, view := range [...]struct {
			class string
			width float64
		}{{"wide", wideWidth}, {"narrow", compactWidth}} {
			if label := f.label(b, view.width); label != "" {
				percent(`<text class="`+view.class+`" dx="3" x="`, b.left)
				number(`" y="`, b.depth*frameHeight+frameHeight/2+scene.Baseline+1)
				buf = append(scene.AppendEscaped(append(buf, `">`...), label), "</text>"...)
			}
		}
		buf = append(buf, "</g>"...)
	}
	buf = append(buf, "</svg>"...)
	if len(f.notes) > 0 {
		buf = append(scene.AppendEscaped(append(buf, "<p>"...), strings.Join(f.notes, " ")), "</p>"...)
	}
	return append(buf, "</div>"...)
}
