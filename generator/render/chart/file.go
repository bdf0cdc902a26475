package chart

import (
	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

const (
	fileWidth  = 760
	fileMargin = 16
)

// AppendSVG appends the chart as an SVG file with its own title and colours.
func AppendSVG(buf []byte, c *plot.Chart) []byte { return Scene(c).AppendFile(buf, accessibleName(c)) }

// Scene lays the chart out as a picture that stands alone, with its title and a margin.
func Scene(c *plot.Chart) *scene.Scene {
	var body *scene.Scene
	if c.Kind == plot.Flame {
		body = newFlame(c).layOut(fileWidth)
	} else {
		body = &newFigure(c, false).layOut(fileWidth, nil).Scene
	}
	page := layout{Scene: scene.Scene{Width: fileWidth}}
	page.paragraph(c.Title, scene.Style{Bold: true}, 0)
	for _, s := range body.Shapes {
		s.Y, s.Y2 = s.Y+page.Height, s.Y2+page.Height
		page.add(s)
	}
	for i := range page.Shapes {
		s := &page.Shapes[i]
		s.X, s.Y, s.X2, s.Y2 = s.X+fileMargin, s.Y+fileMargin, s.X2+fileMargin, s.Y2+fileMargin
	}
	page.Width, page.Height = fileWidth+2*fileMargin, page.Height+body.Height+2*fileMargin
	return &page.Scene
}
