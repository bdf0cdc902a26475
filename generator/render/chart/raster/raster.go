// Package raster draws charts as PNG images. Its font covers Latin, Greek and Cyrillic.
package raster

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"benchbook/generator/render/chart"
	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

// density is the pixels of an image to each of a page, enough for a sharp screen.
const density = 2

// WritePNG writes the chart as a PNG image, dark on light.
func WritePNG(w io.Writer, c *plot.Chart) error {
	faces := map[bool]font.Face{}
	for bold, ttf := range map[bool][]byte{false: goregular.TTF, true: gobold.TTF} {
		parsed, err := opentype.Parse(ttf)
		if err == nil {
			faces[bold], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: scene.FontSize * density, DPI: 72})
		}
		if err != nil {
			return fmt.Errorf("loading the chart font: %w", err)
		}
	}
	picture := chart.Scene(c)
	canvas := gg.NewContext(int(picture.Width*density), int(picture.Height*density))
	canvas.SetColor(scene.Paper.Colour())
	canvas.Clear()

	// As in SVG, a layer's dots and text lie over its boxes and lines.
	shapes := picture.Shapes
	slices.SortStableFunc(shapes, func(a, b scene.Shape) int {
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(max(a.Form, scene.Join), max(b.Form, scene.Join)))
	})
	for i, s := range shapes {
		colour := s.Ink.Colour()
		colour.A = uint8(255 * (100 - int(s.Fade)) / 100)
		canvas.SetColor(colour)
		x, y, x2, y2 := (s.X+s.Nudge)*density, s.Y*density, s.X2*density, s.Y2*density
		switch s.Form {
		case scene.Box:
			canvas.DrawRectangle(x, y, x2-x, y2-y)
			canvas.Fill()
		case scene.Line, scene.Join:
			if s.Form == scene.Line {
				canvas.MoveTo(x, y)
			}
			canvas.LineTo(x2, y2)
			if i+1 == len(shapes) || shapes[i+1].Form != scene.Join {
				stroke(canvas, &s, x, y)
			}
		case scene.Dot:
			drawDot(canvas, &s, x, y)
		case scene.Text:
			canvas.SetFontFace(faces[s.Bold])
			canvas.Push()
			if s.Upright {
				canvas.RotateAbout(-math.Pi/2, x, y)
			}
			canvas.DrawStringAnchored(s.Text, x, y+scene.Baseline*density, float64(s.Anchor)/2, 0)
			canvas.Pop()
		}
	}
	return canvas.EncodePNG(w)
}

// stroke paints the line that ends with s.
func stroke(canvas *gg.Context, s *scene.Shape, x, y float64) {
	width := float64(s.Weight) * density
	if s.Form == scene.Line && s.X == s.X2 && s.Y == s.Y2 {
		canvas.ClearPath()
		canvas.DrawCircle(x, y, width/2)
		canvas.Fill()
		return
	}
	if s.Dashed {
		canvas.SetDash(4*density, 4*density)
		defer canvas.SetDash()
	}
	canvas.SetLineWidth(width)
	canvas.Stroke()
}

func drawDot(canvas *gg.Context, s *scene.Shape, x, y float64) {
	if s.Symbol == scene.Circle {
		canvas.DrawCircle(x, y, scene.Radius*density)
	}
	for _, corner := range s.Symbol.Corners() {
		canvas.LineTo(x+corner[0]*density, y+corner[1]*density)
	}
	canvas.ClosePath()
	if !s.Hollow {
		canvas.Fill()
		return
	}
	canvas.SetColor(scene.Paper.Colour())
	canvas.FillPreserve()
	canvas.SetColor(s.Ink.Colour())
	canvas.SetLineWidth(1.5 * density)
	canvas.Stroke()
}
