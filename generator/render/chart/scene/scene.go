// Package scene holds a laid-out picture as boxes, lines, symbols and text, measures
// and shortens text to fit, and writes the picture as SVG. It knows nothing of data.
package scene

import "image/color"

// A Scene is a picture in pixels, with y running down. On a page it may be stretched
// sideways: text and symbols keep their size, so what is clear at Width stays clear.
type Scene struct {
	Width, Height float64
	Shapes        []Shape
}

// A Form is a kind of shape.
type Form uint8

const (
	Box  Form = iota // from X, Y to X2, Y2
	Line             // likewise; with no length it is a round speck
	Join             // continues the line before it to X2, Y2
	Dot              // a Symbol centred on X, Y
	Text             // with its middle at height Y
)

// A Layer groups the shapes that a live chart hides together. Layers are drawn in order.
type Layer uint8

const (
	Grid   Layer = iota // ticks and their lines, which a zoom outdates
	Data                // what the live chart draws itself
	Labels              // text that sits by the data, which a zoom outdates too
	Values              // text about the data that stays in place
	Frame               // titles, keys and row names
)

// An Anchor says which part of a text lies at its X.
type Anchor uint8

const (
	Start Anchor = iota
	Middle
	End
)

// A Style is how a shape is painted.
type Style struct {
	Ink     Ink
	Fade    uint8 // percent of transparency
	Weight  uint8 // of a line, in pixels
	Dashed  bool
	Symbol  Symbol
	Hollow  bool
	Anchor  Anchor
	Bold    bool
	Upright bool // text that reads upwards
	OnFill  bool // text over a box, which needs no halo
}

// A Shape is one thing to draw.
type Shape struct {
	Form  Form
	Layer Layer
	Style
	Series       int16 // 1 + the series that the shape is hidden with, or 0
	X, Y, X2, Y2 float64
	Nudge        float64 // added to the X of text or a dot, and never stretched
	Text         string
	Full         string // the text before it was shortened
}

// An Ink is a colour by its role. On a page, ink n is the CSS class "in".
type Ink uint8

const (
	Plain Ink = iota
	Muted
	Paper
	Better
	Worse
	firstSeries
)

// inks are the colours of files, which are dark on light.
var inks = [...]uint32{
	0x1c2128, 0x59636e, 0xffffff, 0x0068a3, 0xb84a00,
	0x0072b2, 0xd55e00, 0x008a65, 0xaa4499, 0x997300, 0x5b4fc4, 0x0e8499, 0x8c564b,
}

// SeriesInks is the size of the palette.
const SeriesInks = len(inks) - int(firstSeries)

// SeriesInk returns the nth colour of the palette, which repeats.
func SeriesInk(n int) Ink { return firstSeries + Ink(uint(n)%uint(SeriesInks)) }

// Colour returns the ink's colour in a file.
func (i Ink) Colour() color.NRGBA {
	return color.NRGBA{R: uint8(inks[i] >> 16), G: uint8(inks[i] >> 8), B: uint8(inks[i]), A: 255}
}

// A Symbol is the outline of a dot.
type Symbol uint8

const (
	Circle Symbol = iota
	Square
	Triangle
	Diamond
	Wedge
	Cross
	Bowtie
	Swatch // the key to a bar or a cell

	// SeriesSymbols shares no factor with SeriesInks, so 56 series all differ.
	SeriesSymbols = int(Swatch)
)

// Radius is that of a Circle.
const Radius = 3.5

var corners = [...][][2]float64{
	Square:   {{-3.2, -3.2}, {3.2, -3.2}, {3.2, 3.2}, {-3.2, 3.2}},
	Triangle: {{0, -4.6}, {4.4, 3.2}, {-4.4, 3.2}},
	Diamond:  {{0, -5}, {4.6, 0}, {0, 5}, {-4.6, 0}},
	Wedge:    {{0, 4.6}, {4.4, -3.2}, {-4.4, -3.2}},
	Cross: {{-1.4, -4.4}, {1.4, -4.4}, {1.4, -1.4}, {4.4, -1.4}, {4.4, 1.4}, {1.4, 1.4},
		{1.4, 4.4}, {-1.4, 4.4}, {-1.4, 1.4}, {-4.4, 1.4}, {-4.4, -1.4}, {-1.4, -1.4}},
	Bowtie: {{-4, -4}, {0, -1}, {4, -4}, {4, 4}, {0, 1}, {-4, 4}},
	Swatch: {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}},
}

// Corners returns the symbol's polygon around its centre; a Circle has none.
func (s Symbol) Corners() [][2]float64 { return corners[s] }
