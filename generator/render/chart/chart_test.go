package chart

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

func example(id string) *plot.Chart {
	charts := gallery()
	return charts[slices.IndexFunc(charts, func(c *plot.Chart) bool { return c.ID == id })]
}

// arbitrary returns a chart of any kind, with awkward names, values and indexes.
func arbitrary(seed uint64) *plot.Chart {
	random := rand.New(rand.NewPCG(seed, 0))
	names := slices.Concat(longNames, functions, functions, []string{"", "W", strings.Repeat("W", 300)})
	name := func() string { return names[random.IntN(len(names))] }
	size := func() int { return []int{0, 1, 1, 2, 2, 3, 6, 30}[random.IntN(8)] }
	base, spread, odd := math.Pow(10, float64(random.IntN(30)-12)), []float64{0, 1e-7, 0.05, 1, 6}[random.IntN(5)], random.IntN(3) == 0
	value := func() float64 {
		if odd && random.IntN(5) == 0 {
			return []float64{0, -base, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, 5e-324, 1e150, 1}[random.IntN(9)]
		}
		return base * math.Exp(spread*random.NormFloat64())
	}
	axis := func() plot.Axis {
		return plot.Axis{Title: name(), Unit: unit.Parse([]string{"", "ns/op", "B", "MB/s", "%", hostile}[random.IntN(6)]),
			Log: random.IntN(4) == 0, Ratio: random.IntN(8) == 0, Better: unit.Direction(random.IntN(3))}
	}
	c := &plot.Chart{ID: fmt.Sprint("seed ", seed), Title: name(), Kind: plot.Kind(random.IntN(int(plot.Flame) + 1)), X: axis(), Y: axis(),
		Band: 0.01, Compact: random.IntN(6) == 0, Differential: random.IntN(2) == 0}
	var stacks []plot.Weighted
	for i := range size() {
		c.Series = append(c.Series, plot.Series{Name: name(), Colour: i - 1})
		stacks = append(stacks, oneStack([]string{name(), name()}, value(), value()))
	}
	c.Root = plot.NewRoot(stacks...)
	for range random.IntN(3) {
		c.References = append(c.References, plot.Reference{Value: value(), Label: name()})
	}
	for range random.IntN(4) {
		panel := plot.Panel{Title: name(), Marks: []plot.Mark{
			{X: value(), Label: name(), Tone: plot.Worse}, {X: 1, Label: name()},
		}}
		for range size() {
			panel.Categories = append(panel.Categories, name())
		}
		for range size() * 3 {
			panel.Points = append(panel.Points, plot.Point{Category: random.IntN(len(panel.Categories)+2) - 1, Series: random.IntN(len(c.Series) + 1),
				X: value(), Value: value(), Low: value(), High: value(), Samples: []float64{value(), value(), value(), value(), value()},
				Tone: plot.Tone(random.IntN(int(plot.Total) + 1)), Label: name()})
		}
		c.Panels = append(c.Panels, panel)
	}
	return c
}

func everyChart() []*plot.Chart {
	charts := gallery()
	for seed := range uint64(600) {
		charts = append(charts, arbitrary(seed))
	}
	return charts
}

func TestLabelsNeitherOverlapNorLeaveThePicture(t *testing.T) {
	for _, c := range everyChart() {
		if c.Kind == plot.Flame {
			checkGeometry(t, c.ID, newFlame(c).layOut(fileWidth), 1)
			continue
		}
		widths := []float64{narrowWidth, wideWidth, fileWidth}
		if c.Compact {
			widths = []float64{compactWidth}
		}
		for _, width := range widths {
			l := newFigure(c, true).layOut(width, nil)
			for _, stretch := range []float64{1, 1.4, 2.3} {
				checkGeometry(t, fmt.Sprintf("%s (kind %d) at %g×%g", c.ID, c.Kind, width, stretch), &l.Scene, stretch)
			}
		}
	}
}

func TestNoLineStrikesThroughAName(t *testing.T) {
	names := 0
	for _, c := range everyChart() {
		if c.Kind == plot.Flame || c.Compact {
			continue
		}
		l := newFigure(c, true).layOut(narrowWidth, nil)
		for _, s := range l.Shapes {
			text := extent(&s)
			if s.Form != scene.Text || s.Layer != scene.Frame || s.Text == "" || !slices.ContainsFunc(l.areas, text.overlaps) {
				continue
			}
			names++
			if !slices.ContainsFunc(l.Shapes, func(b scene.Shape) bool {
				return b.Form == scene.Box && b.Ink == scene.Paper && b.Layer > scene.Data &&
					b.X <= text.x && text.x+text.width <= b.X2 && b.Y < s.Y && s.Y < b.Y2
			}) {
				t.Errorf("%s: %q lies over the plot with nothing behind it", c.ID, s.Text)
			}
		}
	}
	if names == 0 {
		t.Error("no chart has its names over the plot")
	}
}

func checkGeometry(t *testing.T, name string, picture *scene.Scene, stretch float64) {
	t.Helper()
	const slack = 0.5
	var texts []string
	var boxes []box
	for _, s := range picture.Shapes {
		s.X, s.X2 = s.X*stretch, s.X2*stretch
		b := box{min(s.X, s.X2), min(s.Y, s.Y2), math.Abs(s.X2 - s.X), math.Abs(s.Y2 - s.Y)}
		if s.Form == scene.Dot {
			b = box{x: s.X, y: s.Y}
		} else if s.Form == scene.Text {
			b = extent(&s)
		}
		if !(b.x >= -slack && b.y >= -slack && b.x+b.width <= picture.Width*stretch+stretch+slack && b.y+b.height <= picture.Height+slack) {
			t.Errorf("%s: %+v leaves the picture", name, s)
			return
		}
		if s.Form == scene.Text && s.Text != "" {
			if i := slices.IndexFunc(boxes, box{b.x + slack, b.y + slack, b.width - 2*slack, b.height - 2*slack}.overlaps); i >= 0 {
				t.Errorf("%s: %q overlaps %q", name, s.Text, texts[i])
				return
			}
			texts, boxes = append(texts, s.Text), append(boxes, b)
		}
	}
}

func TestOutputIsWellFormedAndTextStaysText(t *testing.T) {
	allowed := strings.Fields("div p svg g path rect circle text title")
	for _, c := range everyChart() {
		page, description, _ := bytes.Cut(AppendHTML(nil, c, true), []byte(`<script type="application/json">`))
		if description != nil {
			page, description = append(slices.Clip(page), "</div>"...), bytes.TrimSuffix(description, []byte("</script></div>"))
			if !json.Valid(description) || bytes.ContainsRune(description, '<') {
				t.Errorf("%s: unsafe live description %.200s", c.ID, description)
			}
		}
		for _, document := range [][]byte{page, AppendSVG(nil, c)} {
			for _, nonsense := range []string{"NaN", "Inf", "92233720"} {
				if i := bytes.Index(document, []byte(nonsense)); i >= 0 {
					t.Errorf("%s: holds %q", c.ID, document[max(0, i-30):i+3])
				}
			}
			for decoder := xml.NewDecoder(bytes.NewReader(document)); ; {
				token, err := decoder.Token()
				if err != nil {
					if !errors.Is(err, io.EOF) {
						t.Errorf("%s: %v", c.ID, err)
					}
					break
				}
				if start, ok := token.(xml.StartElement); ok && !slices.Contains(allowed, start.Name.Local) {
					t.Errorf("%s: text became a <%s>", c.ID, start.Name.Local)
				}
			}
		}
	}
}

func TestDrawingIsRepeatableAndLeavesTheChartAlone(t *testing.T) {
	twins := gallery()
	for i, c := range gallery() {
		before := fmt.Sprint(c.Series, c.Panels, c.References)
		if !bytes.Equal(AppendSVG(AppendHTML(nil, c, true), c), AppendSVG(AppendHTML(nil, twins[i], true), twins[i])) {
			t.Errorf("%s: two drawings differ", c.ID)
		}
		if before != fmt.Sprint(c.Series, c.Panels, c.References) {
			t.Errorf("%s: drawing changed the description", c.ID)
		}
	}
}

func TestWhatChartsSay(t *testing.T) {
	for id, texts := range map[string][]string{
		"outlier":      {"+185% worse", "squeezed", ">1×<", ">0.95×<", "within 1%"},
		"magnitudes":   {"log scale", ">1 µs/op<", "2.43 ms/op"},
		"odd-values":   {">−7<", ">–<", ">0.001<"},
		"stack":        {"time (s)", ">60<"},
		"waterfall":    {">+8.20<", ">−1.30<", ">24.56<"},
		"long-names":   {"<title>std::unordered_map&lt;std::basic_string&lt;char, std::char_traits"},
		"history":      {">c0007d0<", ">+21%<"},
		"many-rows":    {"Showing 40 of 5000 rows."},
		"crowd":        {"left out", "pattern 0"},
		"empty":        {"No values to draw."},
		"differential": {"of all; +"},
	} {
		page := string(AppendHTML(nil, example(id), false))
		for _, text := range texts {
			if !strings.Contains(page, text) {
				t.Errorf("%s lacks %q", id, text)
			}
		}
		if strings.Contains(page, "<script") {
			t.Errorf("%s has a script though it is not live", id)
		}
	}
}

func TestSizeIsBounded(t *testing.T) {
	for _, c := range gallery() {
		if size := len(AppendHTML(nil, c, true)); size > 250e3 {
			t.Errorf("%s takes %d bytes", c.ID, size)
		}
	}
}

func TestScales(t *testing.T) {
	if s := newFigure(example("outlier"), true).x; s.at(1.08)-s.at(0.92) < 0.6 || s.at(2.85) <= s.core[1].at {
		t.Errorf("the outlier flattens the rest: %v", s.knots)
	}
	for _, changes := range [][]float64{{1, 1, 1, 1, 1, 1, 10}, {0.5, 0.97, 0.99, 1, 1.01, 1.03, 1.3}} {
		if s := newScale(plot.Axis{Ratio: true}, domain{values: changes, outliers: 0.1}); s.squeezed() {
			t.Errorf("among %v, the changes are squeezed to make room for noise", changes)
		}
	}
	if s := newFigure(example("bars"), true).x; s.at(0) != 0 || math.Abs(s.at(2000)-2*s.at(1000)) > 1e-9 {
		t.Errorf("bars are not in proportion: %v", s.knots)
	}
	if s := newFigure(example("candidates"), true).x; math.Abs(s.at(1.5)+s.at(1/1.5)-2*s.at(1)) > 1e-9 {
		t.Errorf("a ratio and its inverse are not equally far from 1×: %v", s.knots)
	}
	if got := newScale(plot.Axis{}, domain{values: []float64{20, 0.5}}).label(0.5); got != "0.5" {
		t.Errorf("0.5 beside whole numbers is labelled %q", got)
	}
}

func TestSqueezedAxisKeepsItsScaleWhenNarrow(t *testing.T) {
	picture := string(newFigure(example("outlier"), true).layOut(narrowWidth, nil).AppendFluid(nil))
	for _, tick := range []string{">0.95×<", ">1×<", ">2.8×<"} {
		if !strings.Contains(picture, tick) {
			t.Errorf("no tick %s", tick)
		}
	}
}

func TestTicks(t *testing.T) {
	for _, test := range []struct {
		name      string
		axis      plot.Axis
		low, high float64
		want      string
	}{
		{"close together", plot.Axis{}, 1000.01, 1000.05, "1000.01|1000.02|1000.03|1000.04|1000.05"},
		{"millions", plot.Axis{}, 0, 4e7, "0|10M|20M|30M|40M"},
		{"ratios", plot.Axis{Ratio: true}, 0.25, 4, "0.25×|0.5×|1×|2×|4×"},
		{"times", plot.Axis{Log: true, Unit: unit.Parse("ns")}, 100, 1e6, "100 ns|1 µs|10 µs|100 µs|1 ms"},
		{"bytes", plot.Axis{Log: true, Unit: unit.Parse("B")}, 256, 4096, "256 B|512 B|1 KiB|2 KiB|4 KiB"},
	} {
		var got []string
		for _, tick := range newScale(test.axis, domain{values: []float64{test.low, test.high}}).ticks(4) {
			got = append(got, tick.text)
		}
		if strings.Join(got, "|") != test.want {
			t.Errorf("%s: got %q, want %s", test.name, got, test.want)
		}
	}
}

func TestLongWaterfallStillAddsUp(t *testing.T) {
	panel := fill("", numbered("f%d", 102), 1, func(int, int) plot.Point { return plot.Point{Value: 1} })
	panel.Points[0].Tone, panel.Points[101] = plot.Total, plot.Point{Category: 101, Value: 101, Tone: plot.Total}
	f := newFigure(&plot.Chart{Kind: plot.Waterfall, Panels: []plot.Panel{panel}}, true)
	if levels := f.levels(); !reflect.DeepEqual(levels[plot.MaxRows-1:], []float64{40, 101, 101}) || f.Panels[0].Categories[plot.MaxRows] != "61 others" {
		t.Errorf("levels %v, rows %q", levels, f.Panels[0].Categories)
	}
}

func TestWaterfallAxisCoversOnlyItsLevels(t *testing.T) {
	values := []float64{900, -400, 500}
	panel := fill("", numbered("f%d", 3), 1, func(c, _ int) plot.Point { return plot.Point{Value: values[c]} })
	panel.Points[0].Tone, panel.Points[2].Tone = plot.Total, plot.Total
	if zero := newFigure(&plot.Chart{Kind: plot.Waterfall, Panels: []plot.Panel{panel}}, true).x.at(0); zero != 0 {
		t.Errorf("zero is %g of the way along, want at the start", zero)
	}
}

func TestThinningKeepsSpikesAndGaps(t *testing.T) {
	c := example("history")
	c.Panels[0].Points = slices.Delete(c.Panels[0].Points, 700, 800)
	f := newFigure(c, true)
	points := f.thin(f.panes[0].traces[0].points, 100)
	if len(points) > 204 || !slices.Contains(points, xy{300, 9000}) || !slices.ContainsFunc(points, func(p xy) bool { return math.IsNaN(p.y) }) {
		t.Errorf("thinned to %v", points)
	}
}

func TestStyleSheetAgrees(t *testing.T) {
	css, err := os.ReadFile("../../../assets/chart.css")
	if err != nil {
		t.Fatal(err)
	}
	wants := []string{fmt.Sprintf("(min-width: %dpx)", wideWidth), fmt.Sprintf("font: %dpx", scene.FontSize)}
	for i := range scene.SeriesInks {
		ink := scene.SeriesInk(i)
		c := ink.Colour()
		wants = append(wants, fmt.Sprintf("--series-%d: #%02x%02x%02x;", i, c.R, c.G, c.B), fmt.Sprintf(".i%d { color: var(--series-%d); }", ink, i))
	}
	for _, want := range wants {
		if !bytes.Contains(css, []byte(want)) {
			t.Errorf("chart.css lacks %q", want)
		}
	}
}

func BenchmarkHTML(b *testing.B) {
	for _, id := range []string{"bars", "outlier", "thumbnail", "samples", "panels", "small-history", "flame", "many-rows"} {
		c := example(id)
		b.Run(id, func(b *testing.B) {
			b.ReportAllocs()
			var buf []byte
			for b.Loop() {
				buf = AppendHTML(buf[:0], c, id != "thumbnail")
			}
			b.ReportMetric(float64(len(buf)), "bytes")
		})
	}
}
