package chart

import (
	"strings"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

// fitWaterfall returns the domain of a waterfall. Steps that are small beside their totals would leave
// an axis from zero blank, so it then covers only the levels that they pass.
func (f *figure) fitWaterfall() domain {
	var reached span
	levels := f.levels()
	reached.add(levels...)
	return domain{values: levels, fromZero: reached.low < reached.high/3}
}

func (r *rowPlanner) waterfall() {
	var links []glyph
	hasZero := r.x.core[0].level <= 0
	if !hasZero && !r.Compact {
		r.note("The axis does not start at zero. Diamonds are totals, and bars are the steps between them.")
	}
	r.accumulate(r.panel, func(p *plot.Point, from, to float64) {
		c, tip := r.centre(p.Category, 0), r.tip(r.panel.Categories[p.Category], p)
		label := tag{series: noSeries, text: r.x.label(p.Value)}
		switch {
		case p.Tone != plot.Total:
			tone := p.Tone
			if tone == plot.Neutral {
				tone = r.toneOf(p.Value)
			}
			label.text = r.stepText(p.Value)
			r.add(scene.Box, scene.Style{Ink: toneStyles[tone].Ink}, noSeries, c, from, to, r.slotHeight-2, tip)
		case hasZero:
			r.add(scene.Box, scene.Style{Ink: scene.Muted}, noSeries, c, from, to, r.slotHeight-2, tip)
		default:
			r.add(scene.Dot, toneStyles[plot.Total], noSeries, c, to, to, 0, tip)
			c.x = 0.01 // for the label to clear the symbol
		}
		if p.Category+1 < len(r.panel.Categories) {
			next := r.centre(p.Category+1, 0)
			links = append(links, glyph{form: scene.Line, style: baseStyle, series: noSeries,
				from: spot{r.x.at(to), c.y, rowGap/2 + 1}, to: spot{r.x.at(to), next.y, rowGap/2 + r.slotHeight - 1}})
		}
		c.x = min(1, c.x+r.x.at(max(from, to)))
		label.at, label.brief = c, label.text
		r.tags = append(r.tags, label)
	})
	r.glyphs = append(r.glyphs, links...)
}

// stepText prints a step with its sign, and with the decimals of the totals unless that would hide it.
func (r *rowPlanner) stepText(step float64) string {
	text := r.x.shown.Number(step)
	if r.x.prefix != "" || !strings.ContainsAny(text, "123456789") {
		text = r.x.label(step)
	}
	if step > 0 {
		return "+" + text
	}
	return text
}
