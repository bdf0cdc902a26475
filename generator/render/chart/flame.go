package chart

import (
	"cmp"
	"maps"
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
	inks  map[string]scene.Ink // of the packages that cost the most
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
	if c.Differential {
		f.keyChanges()
		f.note("Width is the share in the new profile; colour and sign show the change from the baseline.")
		if gone := c.Root.Vanished; gone > 0 {
			f.note(unit.Share(gone/c.Root.Baseline) + " of the baseline was in calls that are gone, and so not drawn.")
		}
	} else {
		f.keyPackages()
	}
	if c.Compact {
		f.keys, f.notes = nil, nil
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
		return f.changeStyle(level)
	}
	return f.packageStyle(packageOf(b.Name))
}

// changeStyle deepens with the log of a ratio, up to double or half.
func (f *flame) changeStyle(level float64) scene.Style {
	if math.Abs(level) < 0.02 {
		return tint(scene.Muted, 0.25)
	}
	return tint(f.changeInk(level), 0.2+0.8*math.Abs(level)/math.Ln2)
}

func (f *flame) packageStyle(name string) scene.Style {
	if ink, ok := f.inks[name]; ok {
		return tint(ink, 0.8)
	}
	return tint(scene.Muted, 0.5)
}

func (f *flame) addKey(style scene.Style, name string) {
	style.Symbol = scene.Swatch
	f.keys = append(f.keys, key{style, noSeries, name})
}

func (f *flame) keyChanges() {
	f.addKey(f.changeStyle(-math.Ln2), "halved or less")
	f.addKey(f.changeStyle(math.Log(0.8)), "−20%")
	f.addKey(f.changeStyle(0), "within 2%")
	f.addKey(f.changeStyle(math.Log(1.25)), "+25%")
	f.addKey(f.changeStyle(math.Ln2), "doubled or new")
}

// keyPackages gives a colour each to the packages that cover the most of the graph.
func (f *flame) keyPackages() {
	areas := map[string]float64{}
	for i := range f.bars {
		areas[packageOf(f.bars[i].Name)] += f.bars[i].width
	}
	delete(areas, "")
	names := slices.SortedFunc(maps.Keys(areas), func(a, b string) int {
		return cmp.Or(cmp.Compare(areas[b], areas[a]), cmp.Compare(a, b))
	})
	f.inks = map[string]scene.Ink{}
	for i, name := range names[:min(len(names), scene.SeriesInks)] {
		f.inks[name] = scene.SeriesInk(i)
		f.addKey(f.packageStyle(name), name)
	}
	if len(names) == 0 {
		f.inks[""] = scene.SeriesInk(0)
	} else {
		f.addKey(f.packageStyle(""), "others")
	}
}

// packageOf returns a function's package, namespace or prefix, or "" if it has none.
func packageOf(function string) string {
	function = plot.WithoutImportPath(function)
	function = function[:strings.IndexAny(function+" ", " <[")]
	if end := strings.IndexAny(function, ".:"); end > 0 {
		return function[:end]
	}
	if end := strings.IndexByte(function, '_'); end > 0 {
		return function[:end] + "_…" // as C libraries name their functions
	}
	return ""
}

// shortForms returns a function's name with less and less of what it lies within: its import path,
// its package, its type. assets/flame.js does the same as it zooms.
func shortForms(function string) []string {
	forms := []string{function, plot.WithoutImportPath(function)}
	name, depth := forms[1], 0
	for i, r := range name {
		switch {
		case strings.ContainsRune("<[(", r):
			depth++
		case strings.ContainsRune(">])", r):
			depth--
		case depth == 0 && (r == '.' || r == ':') && namesFunction(name[i+1:]):
			forms = append(forms, name[i+1:])
		}
	}
	return forms
}

// namesFunction rules out the ends of names that say nothing alone: a closure's or a clone's
// number, and a file's extension.
func namesFunction(rest string) bool {
	word := rest[:strings.IndexAny(rest+".", ".:")]
	isNumbered := strings.TrimRight(strings.TrimPrefix(word, "func"), "0123456789") == ""
	isExtension := len(word) < 3 && word == strings.ToLower(word)
	return !isExtension && word[0] != '{' && !isNumbered && !strings.HasSuffix(rest, ".0")
}

// label returns as much of a frame's name as fits it in a graph of some width, or "" if that is
// too little to read.
func (f *flame) label(b *flameBar, width float64) string {
	room, suffix := b.width*width-6, ""
	if room < 3*scene.FontSize {
		return ""
	}
	if f.Differential && room > 120 {
		_, change := b.change()
		suffix = " (" + change + ")"
	}
	room -= scene.Width(suffix)
	forms := shortForms(b.name())
	for _, name := range forms {
		if scene.Width(name) <= room {
			return name + suffix
		}
	}
	return scene.Fit(forms[len(forms)-1], room) + suffix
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
	l := layout{figure: &f.figure, Scene: scene.Scene{Width: width}}
	l.drawKeys()
	top := l.Height + 4
	l.Height += float64(f.depth*frameHeight + 8)
	for i := range f.bars {
		b := &f.bars[i]
		x, y := b.left*width, top+float64(b.depth*frameHeight)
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
	if len(f.keys) > 0 {
		legend := figure{Chart: plot.Chart{Title: "Key to the colours"}, keys: f.keys}
		buf = legend.appendView(buf, "wide", wideWidth, false)
		buf = legend.appendView(buf, "narrow", narrowWidth, false)
	}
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
