package chart

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"sync"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

// liveChart is what assets/chart.js reads. ECharts draws the glyphs and traces, beneath
// the text of the static chart. Users' text reaches it only as the names of data,
// which the script alone reads, and never as a name or a format that ECharts would show.
type liveChart struct {
	Option  map[string]any          `json:"option"`
	X       *liveScale              `json:"x,omitempty"`
	Y       *liveScale              `json:"y,omitempty"`
	Names   []string                `json:"names"`
	Symbols map[scene.Symbol]string `json:"symbols,omitempty"`
	SameX   string                  `json:"sameX,omitempty"`
}

// A liveScale lets the script put ticks on a zoomed axis.
type liveScale struct {
	Knots  [][2]float64 `json:"knots"` // a shown value and its place
	Log    bool         `json:"log,omitempty"`
	Prefix string       `json:"prefix,omitempty"`
	Unit   string       `json:"unit,omitempty"`
	Names  []string     `json:"names,omitempty"`
	Stops  []float64    `json:"stops,omitempty"`

	Percentiles bool `json:"percentiles,omitempty"`
	UnitOnTicks bool `json:"unitOnTicks,omitempty"` // since the axis's title has none
}

const (
	// liveExtent is the length of every live axis, so that places are short whole numbers.
	liveExtent     = 10000
	maxLiveColumns = 2500
)

// blankChart is copied for each chart, as making one costs more than all the rest.
var blankChart = sync.OnceValue(func() *charts.Custom {
	c := charts.NewCustom()
	c.Theme, c.Legend, c.Tooltip = "", opts.Legend{}, opts.Tooltip{}
	c.XAxisList, c.YAxisList = nil, nil
	c.SetGlobalOptions(charts.WithAnimation(false))
	return c
})

// seriesPool is worth having since a series takes over a kilobyte.
var seriesPool = sync.Pool{New: func() any { return &charts.MultiSeries{} }}

// appendLive appends the live description as JSON that is safe inside a script element.
func (f *figure) appendLive(buf []byte) []byte {
	live := liveChart{X: f.x.live(), Y: f.y.live(), Symbols: map[scene.Symbol]string{}}
	if f.SameX != "" && live.X != nil && live.X.Names != nil {
		live.SameX, live.X.Names = f.SameX, nil
	}
	for _, s := range f.Series {
		live.Names = append(live.Names, scene.Clip(s.Name))
	}
	c := *blankChart()
	series := seriesPool.Get().(*charts.MultiSeries)
	defer seriesPool.Put(series)
	c.MultiSeries = (*series)[:0]
	var axes []int
	for i := range f.panes {
		axes = append(axes, i)
		c.ExtendXAxis(opts.XAxis{Type: "value", GridIndex: i, Min: 0, Max: liveExtent})
		c.ExtendYAxis(opts.YAxis{Type: "value", GridIndex: i, Min: 0, Max: liveExtent})

		groups := make([][]opts.CustomData, len(f.Series)+1)
		for j := range f.panes[i].glyphs {
			g := &f.panes[i].glyphs[j]
			groups[g.series+1] = append(groups[g.series+1], opts.CustomData{Name: g.tip, Value: g.live()})
			if g.form == scene.Dot && live.Symbols[g.style.Symbol] == "" {
				live.Symbols[g.style.Symbol] = string(g.style.Symbol.AppendPath(nil, 0))
			}
		}
		for j, data := range groups {
			if len(data) > 0 {
				// AddSeries would spend a fifth of the chart's time on defaults that are not needed.
				c.MultiSeries = append(c.MultiSeries, charts.SingleSeries{Name: strconv.Itoa(j - 1), Type: types.ChartCustom,
					XAxisIndex: i, YAxisIndex: i, Data: data})
			}
		}
		for _, t := range f.panes[i].traces {
			line := charts.SingleSeries{Name: strconv.Itoa(t.series), Type: types.ChartLine,
				XAxisIndex: i, YAxisIndex: i, Data: f.liveTrace(t), ShowSymbol: opts.Bool(t.dense),
				LineStyle: &opts.LineStyle{Color: strconv.Itoa(int(t.style.Ink)), Width: float32(t.style.Weight)}}
			if t.style.Dashed {
				line.LineStyle.Type = "dashed"
			}
			c.MultiSeries = append(c.MultiSeries, line)
		}
	}
	if f.x != nil {
		c.DataZoomList = append(c.DataZoomList, opts.DataZoom{Type: "inside", FilterMode: "none", XAxisIndex: axes})
	}
	if f.Kind == plot.Scatter {
		c.DataZoomList = append(c.DataZoomList, opts.DataZoom{Type: "inside", FilterMode: "none", YAxisIndex: axes})
	}
	*series, live.Option = c.MultiSeries, c.JSON()
	for _, unused := range [...]string{"title", "legend", "tooltip", "toolbox"} {
		delete(live.Option, unused)
	}
	// Every number is finite, so this cannot fail. It escapes "<", and with it "</script>".
	text := bytes.NewBuffer(buf)
	json.NewEncoder(text).Encode(&live)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

// live returns a glyph as the numbers that chart.js names in its type Glyph.
func (g *glyph) live() []int16 {
	place := func(fraction float64) int16 { return int16(math.Round(fraction * liveExtent)) }
	variant := int16(g.style.Weight)
	if g.form == scene.Dot {
		variant = int16(g.style.Symbol)
	}
	numbers := []int16{place(g.from.x), place(g.from.y), place(g.to.x), place(g.to.y), int16(2 * g.from.rise), int16(2 * g.to.rise),
		int16(g.form), int16(g.style.Ink), variant, int16(g.style.Fade), 0}
	if g.style.Dashed || g.style.Hollow {
		numbers[len(numbers)-1] = 1
	}
	for len(numbers) > 8 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return numbers
}

// liveTrace returns a line's points as shown values. A history may have thousands, so
// one whose x is 1 past the last is just its y.
func (f *figure) liveTrace(t trace) json.RawMessage {
	buf, last := []byte{'['}, -1.0
	for i, p := range f.thin(t.points, maxLiveColumns) {
		if i > 0 {
			buf = append(buf, ',')
		}
		x := p.x * f.x.shown.Factor
		if f.Curves {
			// Its places were worked out, not written, so their last digits are noise.
			x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', f.x.digits(), 64), 64)
		}
		paired := x != last+1
		if last = x; paired {
			buf = append(strconv.AppendFloat(append(buf, '['), x, 'g', -1, 64), ',')
		}
		switch {
		case math.IsNaN(p.y):
			buf = append(buf, "null"...)
		case t.dense:
			buf = strconv.AppendFloat(buf, p.y*f.y.shown.Factor, 'g', f.y.digits(), 64)
		default:
			buf = strconv.AppendFloat(buf, p.y*f.y.shown.Factor, 'g', -1, 64)
		}
		if paired {
			buf = append(buf, ']')
		}
	}
	return append(buf, ']')
}

// digits returns how many significant digits place a value within a pixel.
func (s *scale) digits() int {
	low, high := s.value(s.core[0].level), s.value(s.core[1].level)
	return 4 + max(0, int(math.Log10(max(-low, high)/(high-low))))
}

func (s *scale) live() *liveScale {
	if s == nil {
		return nil
	}
	live := &liveScale{Log: s.Log, Prefix: s.prefix, Unit: s.shown.Label, Names: s.names, Percentiles: s.Percentiles}
	live.UnitOnTicks = s.ticksCarryUnits()
	for _, k := range s.knots {
		// The last digits of a logarithm vary between processors, and the output must not.
		value, _ := strconv.ParseFloat(strconv.FormatFloat(s.value(k.level)*s.shown.Factor, 'g', 12, 64), 64)
		live.Knots = append(live.Knots, [2]float64{value, math.Round(k.at * liveExtent)})
	}
	for _, v := range s.stops {
		live.Stops = append(live.Stops, v*s.shown.Factor)
	}
	return live
}
