package chart

import (
	"sync"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

// A page holds a chart laid out at two widths. The style sheet shows the widest that
// fits and stretches it, so these must agree with assets/chart.css.
const (
	wideWidth    = 640
	narrowWidth  = 272
	compactWidth = 240
)

var shapePool = sync.Pool{New: func() any { return new([]scene.Shape) }}

// AppendHTML appends the chart as a block of HTML that needs assets/chart.css.
// If live, it holds what assets/vendor/echarts.min.js and assets/chart.js, or for
// a flame graph assets/flame.js alone, need to make it interactive.
func AppendHTML(buf []byte, c *plot.Chart, live bool) []byte {
	if c.Kind == plot.Flame {
		return newFlame(c).appendHTML(buf, live)
	}
	f := newFigure(c, live)
	live = live && len(f.panes) > 0
	buf = appendOpening(buf, c, "chart", live)
	if c.Compact {
		buf = f.appendView(buf, "compact", compactWidth, live)
	} else {
		buf = f.appendView(buf, "wide", wideWidth, live)
		buf = f.appendView(buf, "narrow", narrowWidth, live)
	}
	if live {
		buf = append(f.appendLive(append(buf, `<script type="application/json">`...)), "</script>"...)
	}
	return append(buf, "</div>"...)
}

func appendOpening(buf []byte, c *plot.Chart, class string, live bool) []byte {
	buf = append(append(buf, `<div class="`...), class...)
	if live {
		buf = scene.AppendEscaped(append(buf, `" data-chart="`...), c.ID)
	}
	return append(buf, `">`...)
}

// appendImage opens an svg element, up to the value of its last attribute.
func appendImage(buf []byte, c *plot.Chart, class string, height float64) []byte {
	buf = append(append(buf, `<svg class="`...), class...)
	buf = scene.AppendEscaped(append(buf, `" role="img" aria-label="`...), accessibleName(c))
	return scene.AppendNumber(append(buf, `" width="100%" height="`...), height)
}

func accessibleName(c *plot.Chart) string {
	switch {
	case c.Title != "":
		return c.Title
	case c.Y.Title != "":
		return "Chart of " + c.Y.Title
	}
	return "Chart"
}

func (f *figure) appendView(buf []byte, class string, width float64, live bool) []byte {
	shapes := shapePool.Get().(*[]scene.Shape)
	defer shapePool.Put(shapes)
	l := f.layOut(width, *shapes)
	*shapes = l.Shapes

	buf = appendImage(buf, &f.Chart, class, l.Height)
	if live {
		// The script lays ECharts' grids over these areas.
		buf = scene.AppendNumber(append(buf, `" data-areas="`...), width)
		for _, a := range l.areas {
			for _, v := range [...]float64{a.x, a.y, a.width, a.height} {
				buf = scene.AppendNumber(append(buf, ' '), v)
			}
		}
	}
	return append(l.AppendFluid(append(buf, `">`...)), "</svg>"...)
}
