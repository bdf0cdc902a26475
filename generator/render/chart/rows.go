package chart

import (
	"math"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

const (
	rowGap = 8 // pixels between rows
	// manySeries is the number past which order and colour no longer tell series apart.
	manySeries = 4
	maxSpecks  = 60 // samples drawn for one point
)

// planRows plans the kinds whose values run across, with a row for each category.
func (f *figure) planRows() {
	f.Y.Ratio = f.Y.Ratio || f.Kind == plot.Ratio
	d := f.domain()
	f.slotHeight = 15
	switch f.Kind {
	case plot.Waterfall:
		f.Y.Log, f.Y.Ratio, f.slotHeight = false, false, 16
		bounds := d.bounds
		d = f.fitWaterfall()
		d.bounds = bounds
	case plot.Stack:
		f.Y.Log, f.Y.Ratio, d.fromZero = false, false, true
		f.slotHeight = 20
		d.bounds = append(d.bounds, f.levels()...)
	case plot.Bars:
		f.Y.Log = spansMagnitudes(d.values) || f.Y.Log && allPositive(d.values)
		d.fromZero = true
	case plot.Samples:
		f.Y.Log = (f.Y.Log || spansMagnitudes(d.values)) && allPositive(d.values)
		f.slotHeight = 20
		d.outliers = 0.02
	}
	if f.Y.Ratio {
		d.outliers = 0.1
	}
	f.x = newScale(f.Y, d)
	f.values = f.x
	f.column = f.x.Log || f.Kind == plot.Samples

	for i := range f.Panels {
		r := rowPlanner{figure: f, panel: &f.Panels[i], pane: &f.panes[i]}
		r.glyphs = make([]glyph, 0, 2*len(r.panel.Points)+2)
		r.tags = make([]tag, 0, len(r.panel.Points))
		f.addGuides(r.pane)
		switch f.Kind {
		case plot.Stack:
			r.stack()
		case plot.Waterfall:
			r.waterfall()
		default:
			r.groups()
		}
	}
	if f.Kind != plot.Waterfall && !f.rowsNameSeries() {
		f.keySeries(!f.column || f.Kind == plot.Samples)
	}
	f.keyTones()
	f.keyBand()
}

// hasOnlyFailures reports whether a panel is all words, and so needs no axis and no room for bars.
func hasOnlyFailures(panel *plot.Panel) bool {
	return !slices.ContainsFunc(panel.Points, func(p plot.Point) bool { return p.Failure == "" })
}

// rowsNameSeries reports whether each row has its series' name, so that a key would only repeat them.
func (f *figure) rowsNameSeries() bool {
	return !slices.ContainsFunc(f.Panels, func(panel plot.Panel) bool {
		return slices.ContainsFunc(panel.Points, func(p plot.Point) bool {
			return panel.Categories[p.Category] != f.Series[p.Series].Name
		})
	})
}

// levels returns the running sums that a stack or a waterfall reaches.
func (f *figure) levels() (levels []float64) {
	for i := range f.Panels {
		f.accumulate(&f.Panels[i], func(_ *plot.Point, _, to float64) { levels = append(levels, to) })
	}
	return levels
}

// accumulate visits each point of a stack or a waterfall with the levels that it runs between.
func (f *figure) accumulate(panel *plot.Panel, visit func(p *plot.Point, from, to float64)) {
	sums := make([]float64, 2*len(panel.Categories))
	for i := range panel.Points {
		p := &panel.Points[i]
		if !drawable(p.Value) {
			continue
		}
		sum := &sums[0]
		switch {
		case f.Kind == plot.Stack && p.Value < 0:
			sum = &sums[2*p.Category+1]
		case f.Kind == plot.Stack:
			sum = &sums[2*p.Category]
		case p.Tone == plot.Total:
			*sum = 0
		}
		from := *sum
		*sum += p.Value
		visit(p, from, *sum)
	}
}

// keyTones explains the symbols of a ratio plot that has verdicts.
func (f *figure) keyTones() {
	if !f.x.Ratio || f.Compact {
		return
	}
	var used [plot.Total + 1]bool
	for _, panel := range f.Panels {
		for _, p := range panel.Points {
			used[p.Tone] = used[p.Tone] || !p.Unsure
		}
	}
	judged := false
	for tone := plot.Better; tone <= plot.Changed; tone++ {
		if judged = judged || used[tone]; used[tone] && len(f.Series) == 1 {
			f.keys = append(f.keys, key{toneStyles[tone], noSeries, toneNames[tone]})
		}
	}
	if judged && used[plot.Neutral] {
		f.keys = append(f.keys, key{toneStyles[plot.Neutral], noSeries, "no change shown"})
	}
}

// A rowPlanner fills the plot of one panel.
type rowPlanner struct {
	*figure
	*pane
	panel *plot.Panel
}

// centre returns the middle of a slot of a row, at the left of the plot.
func (r *rowPlanner) centre(row, slot int) spot {
	return spot{
		y:    1 - float64(row+1)/float64(len(r.panel.Categories)),
		rise: rowGap/2 + (float64(r.pane.slots-slot)-0.5)*r.slotHeight,
	}
}

// add adds a glyph between two values, half its height above and below a centre.
func (r *rowPlanner) add(form scene.Form, style scene.Style, series int, c spot, from, to, height float64, tip string) {
	r.glyphs = append(r.glyphs, glyph{form, style, series,
		spot{r.x.at(from), c.y, c.rise + height/2}, spot{r.x.at(to), c.y, c.rise - height/2}, tip})
}

// groups gives each point a slot of its row.
func (r *rowPlanner) groups() {
	filled := make([]int, len(r.panel.Categories))
	var whiskers []glyph
	for i := range r.panel.Points {
		p := &r.panel.Points[i]
		if filled[p.Category] == r.pane.slots {
			continue
		}
		c := r.centre(p.Category, filled[p.Category])
		filled[p.Category]++
		style, tip := r.pointStyle(p), r.tip(r.panel.Categories[p.Category], p)
		if r.Kind == plot.Samples {
			r.samples(p, c, style.Ink, tip)
		}
		if r.x.holds(p.Value) {
			whisker, end := scene.Style{Ink: style.Ink, Weight: 2, Fade: 30}, max(0, p.Value)
			switch {
			case r.Kind == plot.Samples:
				whisker = scene.Style{Weight: 1}
				r.add(scene.Line, scene.Style{Weight: 2}, p.Series, c, p.Value, p.Value, r.slotHeight-4, tip)
			case r.column:
				r.add(scene.Dot, style, p.Series, c, p.Value, p.Value, 0, tip)
			default:
				whisker = scene.Style{Weight: 1}
				r.add(scene.Box, scene.Style{Ink: style.Ink}, p.Series, c, 0, p.Value, r.slotHeight-2, tip)
			}
			if hasInterval(p) {
				end = max(end, p.High)
				whiskers = append(whiskers, glyph{form: scene.Line, style: whisker, series: p.Series,
					from: spot{r.x.at(p.Low), c.y, c.rise}, to: spot{r.x.at(p.High), c.y, c.rise}})
			}
			c.x = r.x.at(end)
		} else if !r.column {
			c.x = r.x.at(0)
		}
		r.tags = append(r.tags, r.valueTag(p, c))
	}
	r.glyphs = append(r.glyphs, whiskers...)
}

// pointStyle tells series apart where there are several, and otherwise tones.
func (r *rowPlanner) pointStyle(p *plot.Point) scene.Style {
	if len(r.Series) == 1 && (r.x.Ratio || p.Tone != plot.Neutral) {
		style := toneStyles[p.Tone]
		style.Hollow = style.Hollow || p.Unsure
		return style
	}
	style := r.seriesStyle(p.Series)
	style.Hollow = r.x.Ratio && (p.Tone == plot.Neutral || p.Unsure)
	return style
}

func (r *rowPlanner) valueTag(p *plot.Point, at spot) tag {
	if p.Failure != "" {
		return tag{at: at, series: noSeries, ink: toneStyles[plot.Worse].Ink, text: p.Failure, brief: "failed"}
	}
	t := tag{at: at, series: p.Series, text: r.x.label(p.Value)}
	isJudged := p.Tone == plot.Better || p.Tone == plot.Worse
	// Among several series, colour tells those apart and nothing else.
	if isJudged && len(r.Series) == 1 {
		t.ink = toneStyles[p.Tone].Ink
	}
	t.brief = t.text
	if name := r.Series[p.Series].Name; r.figure.slots > manySeries {
		t.text += " · " + name
		t.brief += " · " + scene.Fit(name, 76)
	} else if isJudged && p.Unsure {
		t.text += " (looks " + toneNames[p.Tone] + ")"
	} else if isJudged && r.x.Multiples {
		t.text += " (" + toneNames[p.Tone] + ")" // since "0.3× better" would read as worse
	} else if isJudged {
		t.text += " " + toneNames[p.Tone]
	}
	return t
}

// samples scatters a point's samples over the box of their middle half.
func (r *rowPlanner) samples(p *plot.Point, c spot, ink scene.Ink, tip string) {
	sorted := slices.DeleteFunc(slices.Clone(p.Samples), func(v float64) bool { return !r.x.holds(v) })
	slices.Sort(sorted)
	n := len(sorted)
	if n >= 5 {
		r.add(scene.Box, scene.Style{Ink: ink, Fade: 82}, p.Series, c, sorted[n/4], sorted[n-1-n/4], r.slotHeight-4,
			tip+"\n"+unit.Plural(n, "run")+" from "+r.x.format(sorted[0])+" to "+r.x.format(sorted[n-1]))
		r.note("Dots are runs; the box holds the middle half of them.")
	}
	shown := min(n, max(10, min(maxSpecks, 25*maxSpecks/len(r.Panels)/len(r.panel.Points))))
	if shown < n {
		r.note("Where runs are many, the dots are evenly spaced ranks, with both extremes.")
	}
	for i := range shown {
		v := sorted[i*(n-1)/max(1, shown-1)]
		// Steps of the golden ratio keep neighbours apart, and are the same every time.
		_, jitter := math.Modf(0.5 + float64(float64(i)*math.Phi))
		at := spot{y: c.y, rise: c.rise + math.Round((jitter-0.5)*(r.slotHeight-9))}
		r.add(scene.Line, scene.Style{Ink: ink, Weight: 5, Fade: 30}, p.Series, at, v, v, 0, "\n"+r.x.format(v))
	}
}

func (r *rowPlanner) stack() {
	// Points of one row and series merge, as those of the series past the limit must.
	type segment struct {
		plot.Point
		from, to float64
	}
	var segments []segment
	index := map[[3]int]int{}
	totals, ends := make([]float64, len(r.panel.Categories)), make([]float64, len(r.panel.Categories))
	present := make([]bool, len(totals))
	r.accumulate(r.panel, func(p *plot.Point, from, to float64) {
		totals[p.Category] += p.Value
		ends[p.Category], present[p.Category] = max(ends[p.Category], to), true
		id := [3]int{p.Category, p.Series, int(math.Copysign(1, p.Value))}
		if i, ok := index[id]; ok {
			segments[i].Value += p.Value
			segments[i].to = to
		} else if p.Value != 0 {
			index[id] = len(segments)
			segments = append(segments, segment{*p, from, to})
		}
	})
	for _, s := range segments {
		c := r.centre(s.Category, 0)
		r.add(scene.Box, scene.Style{Ink: r.seriesStyle(s.Series).Ink}, s.Series, c, s.from, s.to, r.slotHeight-2,
			r.tip(r.panel.Categories[s.Category], &s.Point))
		c.x = r.x.at((s.from + s.to) / 2)
		name := r.Series[s.Series].Name
		r.tags = append(r.tags, tag{at: c, room: max(1e-9, math.Abs(r.x.at(s.to)-r.x.at(s.from))), series: s.Series,
			ink: scene.Paper, text: name + " " + r.x.label(s.Value), brief: name})
	}
	for _, s := range segments {
		if s.from != 0 {
			r.add(scene.Line, scene.Style{Ink: scene.Paper, Weight: 1}, s.Series, r.centre(s.Category, 0), s.from, s.from, r.slotHeight-2, "")
		}
	}
	for row, total := range totals {
		c, text := r.centre(row, 0), unit.Missing
		if c.x = r.x.at(ends[row]); present[row] {
			text = r.x.label(total)
		}
		r.tags = append(r.tags, tag{at: c, series: noSeries, text: text, brief: text})
	}
}
