package chart

import (
	"math"
	"slices"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// tint returns the style of a cell or frame whose strength runs from 0 to 1.
// It stays pale enough for plain text to be read on it, in light and in dark.
func tint(ink scene.Ink, strength float64) scene.Style {
	return scene.Style{Ink: ink, Fade: uint8(94 - 2*math.Round(23*max(0, min(1, strength)))), Symbol: scene.Swatch}
}

// changeInk returns the colour of a change of the given sign.
func (f *figure) changeInk(change float64) scene.Ink {
	switch tone := f.toneOf(change); {
	case change == 0:
		return scene.Muted
	case tone != plot.Changed:
		return toneStyles[tone].Ink
	case change < 0:
		return scene.SeriesInk(0)
	}
	return scene.SeriesInk(3)
}

func (f *figure) planHeatmap() {
	d := f.domain()
	d.bounds = nil
	f.Y.Log = (f.Y.Log || spansMagnitudes(d.values)) && allPositive(d.values)
	d.outliers = 0.05
	f.values = newScale(f.Y, d)
	f.slotHeight = 16
	s := f.values

	// A ratio's strength is its distance from 1×, on one scale for both sides.
	reach := max(-s.core[0].level, s.core[1].level, math.Log(1.1))
	paint := func(v float64) scene.Style {
		if !s.Ratio {
			return tint(scene.SeriesInk(0), s.at(v))
		}
		level := s.level(v)
		if math.Abs(level) <= math.Log1p(f.Band) {
			level = 0
		}
		return tint(f.changeInk(level), math.Abs(level)/reach)
	}
	for _, t := range slices.Concat(s.ticks(4), s.outerTicks()) {
		if !f.Compact {
			f.keys = append(f.keys, key{paint(t.value), noSeries, t.text})
		}
	}

	width := 1 / float64(len(f.Series))
	for i := range f.Panels {
		r := rowPlanner{figure: f, panel: &f.Panels[i], pane: &f.panes[i]}
		cells := make([]*plot.Point, len(r.panel.Categories)*len(f.Series))
		for j := range r.panel.Points {
			p := &r.panel.Points[j]
			cells[p.Category*len(f.Series)+p.Series] = p
		}
		for j, p := range cells {
			c := r.centre(j/len(f.Series), 0)
			c.x = (float64(j%len(f.Series)) + 0.5) * width
			t := tag{at: c, room: width, series: noSeries, ink: scene.Muted, text: unit.Missing}
			if p != nil && s.holds(p.Value) {
				half, side := (f.slotHeight+rowGap)/2-1, width/2-0.002
				r.glyphs = append(r.glyphs, glyph{scene.Box, paint(p.Value), noSeries,
					spot{c.x - side, c.y, c.rise + half}, spot{c.x + side, c.y, c.rise - half},
					f.tip(r.panel.Categories[p.Category], p)})
				t.ink, t.text, t.brief = scene.Plain, s.label(p.Value), ""
				if s.Ratio {
					// Where the number does not fit, an arrow keeps colour from being the only cue.
					if t.text = unit.Ratio(p.Value); p.Value >= 0.1 && p.Value < 1 {
						t.text = unit.Fixed(p.Value, 2) + s.prefix // as wide as those above 1×
					}
					if p.Value > 1+f.Band {
						t.brief = "↑"
					} else if p.Value < 1/(1+f.Band) {
						t.brief = "↓"
					}
				} else if shown := p.Value * s.shown.Factor; !s.Log && math.Abs(shown) >= 1 {
					t.brief = unit.Fixed(shown, max(0, 1-int(math.Log10(math.Abs(shown))))) + s.prefix
				}
			}
			r.tags = append(r.tags, t)
		}
	}
}
