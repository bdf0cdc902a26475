package scene

import (
	"fmt"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Baseline is how far below its middle a line of text stands.
const Baseline = 4

var layerClasses = [...]string{Grid: "grid", Data: "data", Labels: "labels", Values: "values", Frame: "frame"}

// AppendFluid appends the content of an svg element that fills any width from s.Width
// up, and takes its colours from a page's style sheet.
func (s *Scene) AppendFluid(buf []byte) []byte {
	w := writer{buf: buf, scene: s, fluid: true}
	return w.layers()
}

// AppendFile appends an SVG file. It uses no CSS, which many viewers and editors ignore.
func (s *Scene) AppendFile(buf []byte, title string) []byte {
	buf = fmt.Appendf(buf, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g"`+
		` font-family="system-ui, Helvetica, Arial, sans-serif" font-size="%[3]d"><title>`, s.Width, s.Height, FontSize)
	buf = append(AppendEscaped(buf, title), `</title><rect width="100%" height="100%" fill="#fff"/>`...)
	w := writer{buf: buf, scene: s}
	return append(w.layers(), "</svg>\n"...)
}

type writer struct {
	buf   []byte
	scene *Scene
	fluid bool
}

func (w *writer) raw(s string) { w.buf = append(w.buf, s...) }

func (w *writer) number(before string, v float64) { w.buf = AppendNumber(append(w.buf, before...), v) }

// place writes the position of something that keeps its size.
func (w *writer) place(xName string, x float64, yName string, y float64) {
	if w.fluid {
		w.number(xName, x*100/w.scene.Width)
		w.raw("%")
	} else {
		w.number(xName, x)
	}
	w.number(yName, y)
}

func (w *writer) layers() []byte {
	var paths, figures [len(layerClasses)]bool
	for i := range w.scene.Shapes {
		if s := &w.scene.Shapes[i]; s.Form < Dot {
			paths[s.Layer] = true
		} else {
			figures[s.Layer] = true
		}
	}
	for layer, class := range layerClasses {
		if !paths[layer] && !figures[layer] {
			continue
		}
		w.raw(`<g class="`)
		w.raw(class)
		w.raw(`">`)
		if paths[layer] {
			w.paths(Layer(layer))
		}
		w.figures(Layer(layer))
		w.raw("</g>")
	}
	return w.buf
}

// paths writes a layer's boxes and lines, with one element for each run in the same style.
func (w *writer) paths(layer Layer) {
	if w.fluid {
		w.number(`<svg preserveAspectRatio="none" viewBox="0 0 `, w.scene.Width)
		w.number(" ", w.scene.Height)
		w.raw(`">`)
	}
	var run *Shape
	for i := range w.scene.Shapes {
		s := &w.scene.Shapes[i]
		if s.Layer != layer || s.Form >= Dot {
			continue
		}
		if run == nil || s.Style != run.Style {
			if run != nil {
				w.raw(`"/>`)
			}
			run = s
			w.raw("<path")
			w.paint(s)
			w.raw(` d="`)
		}
		if s.Form != Join {
			w.number("M", s.X)
			w.number(" ", s.Y)
		}
		switch {
		case s.Form == Box:
			w.number("H", s.X2)
			w.number("V", s.Y2)
			w.number("H", s.X)
		case s.Form == Join, s.X != s.X2 && s.Y != s.Y2:
			w.number("L", s.X2)
			w.number(" ", s.Y2)
		case s.Y != s.Y2:
			w.number("V", s.Y2)
		case s.X != s.X2:
			w.number("H", s.X2)
		default:
			w.raw("h.01") // not every browser caps a line of no length
		}
	}
	w.raw(`"/>`)
	if w.fluid {
		w.raw("</svg>")
	}
}

// paint writes the attributes of a style. Lines, and only they, have a weight.
func (w *writer) paint(s *Shape) {
	stroked := s.Weight > 0 || s.Hollow
	if w.fluid {
		w.number(` class="i`, float64(s.Ink))
		switch {
		case s.Hollow:
			w.raw(" hollow")
		case stroked:
			w.raw(" line")
		case s.OnFill:
			w.raw(" inside")
		}
		w.raw(`"`)
	} else {
		switch {
		case s.Hollow:
			w.raw(` fill="#fff" stroke-width="1.5" stroke="#`)
		case stroked:
			w.raw(` fill="none" stroke-linecap="round" stroke-linejoin="round" stroke="#`)
		default:
			w.raw(` fill="#`)
		}
		w.buf = fmt.Appendf(w.buf, `%06x"`, inks[s.Ink])
	}
	if s.Weight > 1 {
		w.number(` stroke-width="`, float64(s.Weight))
		w.raw(`"`)
	}
	if s.Dashed {
		w.raw(` stroke-dasharray="4 4"`)
	}
	if s.Fade > 0 {
		w.buf = strconv.AppendFloat(append(w.buf, ` opacity="`...), float64(100-s.Fade)/100, 'f', -1, 64)
		w.raw(`"`)
	}
	if s.Bold {
		w.raw(` font-weight="600"`)
	}
	w.raw([...]string{Middle: ` text-anchor="middle"`, End: ` text-anchor="end"`}[s.Anchor])
}

// figures writes a layer's dots and text, with one group for each run in the same style.
func (w *writer) figures(layer Layer) {
	var run *Shape
	for i := range w.scene.Shapes {
		s := &w.scene.Shapes[i]
		if s.Layer != layer || s.Form < Dot {
			continue
		}
		if run == nil || s.Style != run.Style || s.Series != run.Series {
			if run != nil {
				w.raw("</g>")
			}
			run = s
			w.raw("<g")
			w.paint(s)
			if w.fluid && s.Series > 0 {
				w.number(` data-series="`, float64(s.Series-1))
				w.raw(`"`)
			}
			w.raw(">")
		}
		if s.Form == Dot {
			w.dot(s)
		} else {
			w.text(s)
		}
	}
	if run != nil {
		w.raw("</g>")
	}
}

// moveTo opens an svg element, the one way to put a path or a rotation at a percentage.
func (w *writer) moveTo(s *Shape) {
	w.place(`<svg overflow="visible" x="`, s.X, `" y="`, s.Y)
	w.raw(`">`)
}

func (w *writer) dot(s *Shape) {
	if s.Symbol == Circle && s.Nudge == 0 {
		w.place(`<circle cx="`, s.X, `" cy="`, s.Y)
		w.number(`" r="`, Radius)
		w.raw(`"/>`)
		return
	}
	w.moveTo(s)
	w.raw(`<path d="`)
	w.buf = s.Symbol.AppendPath(w.buf, s.Nudge)
	w.raw(`"/></svg>`)
}

func (w *writer) text(s *Shape) {
	if s.Upright {
		w.moveTo(s)
		w.number(`<text transform="rotate(-90)" y="`, Baseline)
	} else {
		w.place(`<text x="`, s.X, `" y="`, s.Y+Baseline)
	}
	if s.Nudge != 0 {
		w.number(`" dx="`, s.Nudge)
	}
	w.raw(`">`)
	w.buf = AppendEscaped(w.buf, s.Text)
	if s.Full != "" && s.Full != s.Text {
		w.raw("<title>")
		w.buf = AppendEscaped(w.buf, Clip(s.Full))
		w.raw("</title>")
	}
	w.raw("</text>")
	if s.Upright {
		w.raw("</svg>")
	}
}

// AppendPath appends the symbol's outline as SVG path data, centred on x and a y of 0.
func (s Symbol) AppendPath(buf []byte, x float64) []byte {
	if s == Circle {
		return append(AppendNumber(append(buf, 'M'), x-Radius), " 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0z"...)
	}
	separator := byte('M')
	for _, corner := range s.Corners() {
		buf = AppendNumber(append(buf, separator), x+corner[0])
		buf = AppendNumber(append(buf, ' '), corner[1])
		separator = ' '
	}
	return append(buf, 'z')
}

// AppendNumber appends a coordinate, to a tenth.
func AppendNumber(buf []byte, v float64) []byte {
	tenths := int64(math.Abs(v)*10 + 0.5)
	if v < 0 && tenths > 0 {
		buf = append(buf, '-')
	}
	buf = strconv.AppendInt(buf, tenths/10, 10)
	if tenths%10 != 0 {
		buf = append(buf, '.', byte('0'+tenths%10))
	}
	return buf
}

// AppendEscaped appends s as the text of an element or a quoted attribute. Characters
// that XML forbids, or that would reorder their neighbours, become spaces.
func AppendEscaped(buf []byte, s string) []byte {
	for _, r := range s {
		switch {
		case r == '<':
			buf = append(buf, "&lt;"...)
		case r == '>':
			buf = append(buf, "&gt;"...)
		case r == '&':
			buf = append(buf, "&amp;"...)
		case r == '"':
			buf = append(buf, "&#34;"...)
		case r >= ' ' && r <= '~', r == '\n':
			buf = append(buf, byte(r))
		case unicode.IsControl(r), r == 0xfffe, r == 0xffff, unicode.Is(unicode.Bidi_Control, r):
			buf = append(buf, ' ')
		default:
			buf = utf8.AppendRune(buf, r)
		}
	}
	return buf
}
