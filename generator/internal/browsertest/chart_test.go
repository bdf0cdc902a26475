package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Whatever is left after each press of + is counted by the places that ECharts gives its data.
const pointsInView = `(({series, dataZoom}) => series.filter(s => s.name !== "-1").flatMap(s => s.data)
	.filter(d => d.name).filter(({value}) => dataZoom.every(({start, end}, axis) =>
		value[2 + axis] >= start * 100 && value[2 + axis] <= end * 100)).length
)(echarts.getInstanceByDom($(".chart-stage")).getOption())`

func TestZoomStaysOnTheDataAndKeepsLabels(t *testing.T) {
	// The values lie at the two ends of every axis, with nothing in the middle.
	results := "name,size,time_ms,memory_mb\n"
	for i, value := range []int{10, 11, 12, 98, 99, 100} {
		results += fmt.Sprintf("first,%d,%d,%[2]d\nsecond,%[1]d,%[3]d,%[3]d\n", value, value, value+i)
	}
	views := map[string]string{
		"bars":    `x = "size", series = ["name"]`,
		"lines":   `x = "size", series = ["name"]`,
		"samples": `x = "size", series = ["name"]`,
		"scatter": `x = "memory", metrics = ["time"]`,
	}
	config := ""
	for kind, keys := range views {
		config += fmt.Sprintf("[[experiment]]\nid = %q\ndata.path = 'runs.csv'\nview = [{ kind = %[1]q, %s }]\n", kind, keys)
	}
	_, root := build(t, writeProject(t, map[string]string{"config.toml": config, "runs.csv": results}))
	b := newTab(t, root)
	for kind := range views {
		b.open(kind + "/index.html")
		b.point(`$("h1")`)
		b.expect(`getComputedStyle($(".chart-tools")).opacity`, 0)
		labels := evaluate[bool](b, `texts(".chart .labels text") !== ""`)
		for range 4 {
			b.click(".chart-tools button")
			b.expect(fmt.Sprintf(`"%s " + ($(".zoomed") !== null && %s > 0)`, kind, pointsInView), kind+" true")
			if kind != "scatter" { // which names only the points that had room
				b.expect(`texts(".chart .labels text") !== ""`, labels)
			}
		}
		b.expect(`getComputedStyle($(".chart-tools")).opacity`, 1)
	}
}

func TestFlameGraph(t *testing.T) {
	b := newTab(t, readerSite(t))
	b.open("profile/index.html")
	b.expect(`$(".flame .frames").ariaLabel.includes("change") && texts(".flame .frame").includes("doubled")`, true)
	b.click(".frames g:last-child")
	b.expect(`$$(".flame:first-of-type .fitted").filter(e => e.checkVisibility()).at(-1).textContent`, "print (+100%)")
	name, image := b.download(".flame [aria-label^=Save]")
	if filepath.Ext(name) != ".png" || image[1:4] != "PNG" {
		t.Errorf("saved %s, which starts %.8q", name, image)
	}
}

func TestTheManualsColoursReadInBothSchemes(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/site.md")
	check(t, err)
	example := regexp.MustCompile("(?s)```css\n(.*?)```").FindSubmatch(manual)[1]
	config := sampleProject(t)
	dir, root := build(t, config)
	b := newTab(t, root)
	// The luminance of a link, from 0 to 255, as a canvas paints its colour.
	const luminance = `(c => (c.fillStyle = getComputedStyle($(".tools button")).color, c.fillRect(0, 0, 1, 1),
		(([r, g, b]) => 0.21 * r + 0.72 * g + 0.07 * b)(c.getImageData(0, 0, 1, 1).data)
	))(document.createElement("canvas").getContext("2d"))`
	for _, style := range []string{string(example), ":root { --accent: #7a3ff2 }"} {
		check(t, os.WriteFile(filepath.Join(dir, "assets", "custom.css"), []byte(style), 0o666))
		b.open("sample/index.html")
		for scheme, bound := range map[string]string{"light": " < 110", "dark": " > 140"} {
			b.setScheme(scheme)
			b.expect(luminance+bound, true)
		}
	}
}

func TestLoadCurveHoversAndZooms(t *testing.T) {
	results := "server,connections,req_per_s,p99_ms\n"
	for i, rate := range []int{900, 3000, 6400, 8800, 8700} {
		results += fmt.Sprintf("ash,%d,%d,%d\n", 1<<(2*i), rate, 3<<(i*i/2))
	}
	config := "[[experiment]]\nid = 'load'\ndata.path = 'runs.csv'\n"
	_, root := build(t, writeProject(t, map[string]string{"config.toml": config, "runs.csv": results}))
	b := newTab(t, root)
	b.open("load/index.html")
	b.expect(`$(".chart.live") !== null`, true)
	dot := evaluate[[]float64](b, `(stage => {
		const chart = echarts.getInstanceByDom(stage), box = stage.getBoundingClientRect();
		const dot = chart.getOption().series.flatMap(s => s.data).findLast(d => d.name);
		const [x, y] = chart.convertToPixel({gridIndex: 0}, dot.value.slice(2, 4));
		return [box.x + x, box.y + y];
	})($(".chart-stage"))`)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, dot[0], dot[1]))
	b.expect(`/connection.*p99: [\d.]+ ms.*req\/s/s.test(texts(".chart-tip"))`, true)
	b.click(".chart-tools button")
	b.expect(fmt.Sprintf(`$(".zoomed") !== null && %s > 0`, pointsInView), true)
	const yLabel = `(axis => axis.formatter(axis.customValues[0]))(
		echarts.getInstanceByDom($(".chart-stage")).getOption().yAxis[0].axisLabel)`
	b.expect(yLabel+`.endsWith(" ms")`, true)
}
