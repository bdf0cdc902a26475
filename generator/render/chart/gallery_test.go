package chart

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

var galleryDir = flag.String("gallery", "", "write every example chart to this folder, to look at")

const hostile = `</script><img src=x onerror=alert(1)>{a}{b|c}__f__"&` + "\x1b\xff"

var (
	timeAxis  = plot.Axis{Title: "time", Unit: unit.Parse("ns/op"), Better: unit.Lower}
	ratioAxis = plot.Axis{Title: "time against old", Ratio: true, Better: unit.Lower}
	oldAndNew = []plot.Series{{Name: "old"}, {Name: "new", Colour: 1}}
	functions = strings.Fields("Sort Search Encode/json Decode/json Hash/64 Copy Parse Render")
	longNames = []string{
		"std::unordered_map<std::basic_string<char, std::char_traits<char>>, std::vector<int, std::allocator<int>>>::find(std::string const&)",
		"std::unordered_map<std::basic_string<char, std::char_traits<char>>, std::vector<long, std::allocator<int>>>::find(std::string const&)",
		"BM_ParallelReduce_with_a_very_long_fixture_name/threads:8/real_time/and_then_some_more_words_at_the_end_of_it_all",
		"排序基准测试排序基准测试排序基准测试排序基准测试", hostile,
	}
)

func numbered(pattern string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(pattern, i+1))
	}
	return names
}

func seriesOf(names ...string) (series []plot.Series) {
	for i, name := range names {
		series = append(series, plot.Series{Name: name, Colour: i})
	}
	return series
}

// fill returns a panel with a point for each category and series.
func fill(title string, categories []string, series int, point func(c, s int) plot.Point) plot.Panel {
	panel := plot.Panel{Title: title, Categories: categories}
	for c := range categories {
		for s := range series {
			p := point(c, s)
			p.Category, p.Series = c, s
			panel.Points = append(panel.Points, p)
		}
	}
	return panel
}

func about(v, share float64) plot.Point {
	return plot.Point{Value: v, Low: v * (1 - share), High: v * (1 + share)}
}

func judged(ratio float64) plot.Point {
	p := about(ratio, 0.015)
	if p.Low > 1.01 {
		p.Tone = plot.Worse
	} else if p.High < 0.99 {
		p.Tone = plot.Better
	}
	return p
}

// gallery returns a chart of every kind, and the hard cases of each.
func gallery() []*plot.Chart {
	random := rand.New(rand.NewPCG(1, 2))
	var charts []*plot.Chart
	add := func(id string, kind plot.Kind, y plot.Axis, series []plot.Series, panels ...plot.Panel) *plot.Chart {
		c := &plot.Chart{ID: id, Title: id, Kind: kind, Y: y, Series: series, Panels: panels, Band: 0.01}
		charts = append(charts, c)
		return c
	}
	amount := func(c, s int) plot.Point { return about(9000/float64(c+2)*(0.7+0.5*random.Float64()), 0.04) }
	twenty := seriesOf(numbered("compiler %d", 20)...)

	add("bars", plot.Bars, timeAxis, oldAndNew, fill("", functions, 2, amount)).References = []plot.Reference{{Value: 2500, Label: "C version"}}
	add("long-names", plot.Bars, timeAxis, seriesOf(hostile, longNames[0]), fill(hostile, longNames, 2, amount))
	add("magnitudes", plot.Bars, timeAxis, oldAndNew, fill("", functions[:5], 2, func(c, s int) plot.Point { return about(math.Pow(30, float64(c))*float64(3+s), 0.1) }))
	add("odd-values", plot.Bars, plot.Axis{Title: "balance"}, nil, fill("", functions[:6], 1, func(c, _ int) plot.Point {
		return plot.Point{Value: []float64{12, -7, 0, math.NaN(), math.Inf(1), 0.001}[c]}
	}))
	add("twenty-bars", plot.Bars, timeAxis, twenty, fill("", functions[:1], 20, amount))

	outlier := fill("", append(numbered("128:%d", 19), "random", "geomean"), 1, func(c, _ int) plot.Point { return judged(0.92 + 0.16*random.Float64()) })
	outlier.Points[19], outlier.Points[20] = judged(2.85), plot.Point{Value: 1.05, Tone: plot.Total}
	outlier.Points[19].Category, outlier.Points[20].Category = 19, 20
	add("outlier", plot.Ratio, ratioAxis, nil, outlier)
	spread := func(int, int) plot.Point { return judged(math.Exp(random.NormFloat64() / 2)) }
	add("candidates", plot.Ratio, ratioAxis, seriesOf("gcc", "clang", "icc"), fill("x86", functions[:3], 3, spread), fill("arm", functions[:2], 3, spread))

	add("stack", plot.Stack, plot.Axis{Title: "time", Unit: unit.Parse("s")}, seriesOf("kernel", "libgomp", "libc", "main"), fill("", []string{"before", "after"}, 4,
		func(c, s int) plot.Point {
			return plot.Point{Value: [][]float64{{3, 14, 1, 42}, {0.5, 6, 0.1, 2}}[c][s]}
		}))
	add("waterfall", plot.Waterfall, timeAxis, nil, fill("", append(append([]string{"old"}, functions[:4]...), "new"), 1, func(c, _ int) plot.Point {
		return plot.Point{Value: []float64{11490, 8200, 5100, -1300, 1070, 24560}[c], Tone: []plot.Tone{0: plot.Total, 5: plot.Total}[c]}
	}))
	add("samples", plot.Samples, timeAxis, oldAndNew, fill("", functions[:3], 2, func(c, s int) plot.Point {
		p := plot.Point{Value: float64(100 + 20*c - 12*s)}
		for range []int{3, 10, 500}[c] {
			p.Samples = append(p.Samples, p.Value+4*random.NormFloat64())
		}
		return p
	}))

	curve := func(title string, series int) plot.Panel {
		p := fill(title, make([]string, 6), series, func(c, s int) plot.Point {
			p := about(float64(10+3*s)*math.Log(float64(c+2))*(0.95+0.1*random.Float64()), 0.04)
			if p.X = math.Pow(2, float64(c+2)); c == 3 && s == 1 {
				p.Value = math.NaN()
			}
			return p
		})
		p.Categories = nil
		return p
	}
	rate, unroll := plot.Axis{Title: "throughput", Unit: unit.Parse("ops/s"), Better: unit.Higher}, plot.Axis{Title: "unroll", Log: true}
	add("panels", plot.Lines, rate, oldAndNew, curve("random", 2), curve("sequential", 2)).X = unroll
	add("twenty-lines", plot.Lines, rate, twenty, curve("", 20)).X = unroll

	history := fill("", numbered("c%06x", 2000), 1, func(c, _ int) plot.Point {
		return plot.Point{Value: (1000 + 10*random.NormFloat64()) * []float64{1, 1.21}[c/1200]}
	})
	history.Points[300].Value, history.Marks = 9000, []plot.Mark{
		{X: 1200, Label: "+21%", Tone: plot.Worse}, {X: 500, Label: "new compiler"},
	}
	add("history", plot.Lines, timeAxis, nil, history).X.Title = "commit"
	small := add("small-history", plot.Lines, timeAxis, nil, history)
	small.Compact, small.SameX = true, "history"
	add("thumbnail", plot.Ratio, ratioAxis, nil, outlier).Compact = true

	cloud := func(n int) plot.Panel {
		return fill("", make([]string, n), 1, func(c, _ int) plot.Point {
			x := 100 + 30*random.NormFloat64()
			if c == 0 {
				x = 4000
			}
			return plot.Point{X: x, Value: 9000 + 43*x + 400*random.NormFloat64(), Label: fmt.Sprint("pattern ", c)}
		})
	}
	add("scatter", plot.Scatter, plot.Axis{Title: "cycles"}, nil, cloud(21)).X.Title = "branch misses"
	add("crowd", plot.Scatter, plot.Axis{Title: "cycles"}, nil, cloud(5000)).X.Title = "branch misses"

	// Both curves double back, and the second has a gap.
	joined := fill("", numbered("%d", 6), 2, func(c, s int) plot.Point {
		x := float64(s+1) * []float64{100, 380, 900, 1000, 980, 700}[c]
		p := plot.Point{X: x, Value: 1e6 * math.Pow(2.5, float64(c)), Label: hostile, Brief: fmt.Sprint(1 << c)}
		p.Across, p.Hollow = &plot.Interval{Low: 0.9 * x, High: 1.1 * x}, c > 3
		if c == 1 && s == 1 {
			p.Value = math.NaN()
		}
		return p
	})
	joined.Marks, joined.Frontier = []plot.Mark{{X: 1500, Label: hostile}}, joined.Points[:2]
	load := add("joined", plot.Scatter, timeAxis, oldAndNew, joined)
	load.Connected, load.HollowKey = true, "outside the budget"

	add("heatmap", plot.Heatmap, ratioAxis, seriesOf(numbered("%d000", 6)...), fill("", functions[:5], 6, func(c, s int) plot.Point {
		if c == s {
			return plot.Point{Value: math.NaN()}
		}
		return spread(c, s)
	}))
	add("wide-heatmap", plot.Heatmap, timeAxis, twenty, fill("", functions[:3], 20, amount))

	var stacks []plot.Weighted
	for range 3000 {
		stack := []string{"main.main"}
		for range random.IntN(8) {
			stack = append(stack, []string{"encoding/json.Marshal", "runtime.mallocgc", "sort.Slice", longNames[0], hostile}[int(random.ExpFloat64())%5])
		}
		stacks = append(stacks, oneStack(stack, 1e6, 1e6*[]float64{1, 0.4, 2}[len(stack[len(stack)-1])%3]))
	}
	root := plot.NewRoot(stacks...)
	add("flame", plot.Flame, plot.Axis{Unit: unit.Parse("ns")}, nil).Root = root
	differential := add("differential", plot.Flame, plot.Axis{Unit: unit.Parse("ns"), Better: unit.Lower}, nil)
	differential.Root, differential.Differential = root, true

	add("empty", plot.Bars, timeAxis, nil)
	add("many-rows", plot.Ratio, ratioAxis, nil, fill("", numbered("Case%d", 5000), 1, spread))
	return charts
}

// TestGallery writes pages for a person to judge: go test ./generator/chart -run Gallery -gallery DIR.
func TestGallery(t *testing.T) {
	if *galleryDir == "" {
		t.Skip("needs -gallery")
	}
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(*galleryDir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	page := []byte(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Charts</title>
<style>
:root { --bg: #fff; --fg: #1c2128; --muted: #59636e; --line: #d1d9e0; --better: #00795a; --worse: #c2410c; --font: system-ui }
@media screen and (prefers-color-scheme: dark) { :root { --bg: #14171c; --fg: #e6e9ee; --muted: #9aa4b0; --line: #363d47; --better: #3fcf9f; --worse: #ff9460 } }
body { max-width: 800px; margin: 16px; background: var(--bg); color: var(--fg); font: 14px var(--font) }
</style><link rel="stylesheet" href="assets/chart.css">
<script defer src="assets/vendor/echarts.min.js"></script><script defer src="assets/chart.js"></script><script defer src="assets/flame.js"></script>`)
	for _, c := range gallery() {
		page = AppendHTML(fmt.Appendf(page, "<h3>%s</h3>", c.ID), c, true)
		write(c.ID+".svg", AppendSVG(nil, c))
	}
	write("index.html", page)
	if err := os.CopyFS(filepath.Join(*galleryDir, "assets"), os.DirFS("../../../assets")); err != nil {
		t.Fatal(err)
	}
}
