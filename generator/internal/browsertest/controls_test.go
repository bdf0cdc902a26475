package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"benchbook/generator/diag"
	"benchbook/generator/project/serve"
)

// sampleProject has twelve cases that take 1 to 12 ms, and twice that in a new version.
func sampleProject(t *testing.T) string {
	results := "benchmark,version,time (ms)\n"
	for i := range 12 {
		results += fmt.Sprintf("case-%c,old,%d\ncase-%[1]c,new,%[3]d\n", 'a'+i, i+1, 2*i+2)
	}
	return writeProject(t, map[string]string{
		"runs.csv": results,
		"notes.md": "The quokka takes {{ value time benchmark=case-c version=new }}.\n\n{{ view first }}\n\n" +
			strings.Repeat("Filler.\n\n", 60) + "{{ view late }}",
		"config.toml": `[[experiment]]
id = "sample"
notes = "notes.md"
data = [{ path = "runs.csv" }]
view = [
  { id = "first", kind = "bars", x = "benchmark", series = ["version"] },
  { id = "late", kind = "bars", x = "benchmark", series = ["version"] },
  { id = "rows", kind = "table", where = 'version == "old"', top = 3 },
]

[[experiment]]
id = "other"
data = [{ path = "runs.csv" }]
`})
}

func openSample(t *testing.T) *tab {
	_, root := build(t, sampleProject(t))
	b := newTab(t, root)
	b.open("sample/index.html")
	return b
}

func TestTable(t *testing.T) {
	b := openSample(t)
	const names = `texts(".table tbody:not(.rest) td:first-child")`
	b.expect(names, "case-a|case-b|case-c")
	for _, want := range []string{"case-l|case-k|case-j", "case-a|case-b|case-c"} {
		b.click("th:last-child button")
		b.expect(names, want)
	}
	b.expect(`$("th:last-child").ariaSort`, "ascending")
	b.click(".tools button")
	b.expect(names+`.split("|").length`, 12)
	b.click(".filter input")
	b.press("E-K")
	b.expect(names, "case-k")

	evaluate[bool](b, `!addEventListener("copy", e => window.copied = e.clipboardData.getData("text/html"))`)
	b.click(".tools button:nth-last-child(2)")
	b.expect(`/^<table.*>benchmark<\/th>.*>case-k<\/td>.*>11[.0]*<\/td><\/tr><\/tbody><\/table>$/.test(copied)`, true)
	if name, text := b.downloadCSV(); name != "rows.csv" || !strings.HasPrefix(text, "\ufeffbenchmark,time (ms)\r\ncase-k,11") || strings.Count(text, "\n") != 2 {
		t.Errorf("downloaded %s: %q", name, text)
	}
}

// downloadCSV presses the first table's button, and returns the file that the browser saves.
func (b *tab) downloadCSV() (name, text string) { return b.download(".tools button:last-child") }

func (b *tab) download(button string) (name, text string) {
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(b.TB, err)
	b.click(button)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if saved, _ := filepath.Glob(filepath.Join(dir, "*.???")); saved != nil {
			if data, _ := os.ReadFile(saved[0]); len(data) > 0 {
				return filepath.Base(saved[0]), string(data)
			}
		}
	}
	b.Fatal("nothing was downloaded")
	return "", ""
}

func TestProvenance(t *testing.T) {
	b := openSample(t)
	b.click(".body .figure")
	b.expect(`texts("dialog").includes("runs.csv, line 7")`, true)
	b.click("dialog > button")
	b.expect(`$("dialog")`, "null")

	evaluate[bool](b, `!$("th:last-child button").focus()`)
	b.press(kb.Tab + kb.ArrowDown + " ")
	b.expect(`texts("dialog").includes("runs.csv, line 4")`, true)
	b.press(kb.Escape)
	b.expect(`$("dialog") ?? document.activeElement.dataset.v`, 2)
}

func TestChart(t *testing.T) {
	b := openSample(t)
	b.hoverOverData()
	b.expect(`/case-.*\d ms/s.test(texts(".chart-tip"))`, true)

	const drawn = `echarts.getInstanceByDom($(".chart-stage")).getOption().series.filter(s => s.data.length).length`
	before := evaluate[int](b, drawn)
	b.click(".chart-toggle")
	b.expect(fmt.Sprintf(`$(".chart-toggle").ariaPressed === "false" && %s < %d`, drawn, before), true)

	const layout = `$$(".view, .method").map(e => e.offsetTop + "+" + e.offsetHeight).join()`
	b.expect(`$("[id='view.late'] .chart.live")`, "null")
	still := evaluate[string](b, layout)
	b.expect(wakeCharts, 0)
	b.expect(layout, still)
}

func TestLiveReload(t *testing.T) {
	config := sampleProject(t)
	server, err := serve.Start(serve.Options{Config: config})
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop) // after the browser closes, which would otherwise log the lost connection
	go server.Run(ctx, func(diag.List, time.Duration) {})
	b := newTab(t, server.URL)
	b.open("sample/")
	edit := func(text string) {
		notes := filepath.Join(filepath.Dir(config), "notes.md")
		check(t, os.WriteFile(notes+"~", []byte(text), 0o666))
		check(t, os.Rename(notes+"~", notes))
	}
	edit("Second thoughts")
	b.expect(`texts(".body > p")`, "Second thoughts")
	edit("{{ value speed }}")
	b.expect(`texts("[role=alert]").includes("notes.md:1:1") && texts(".body > p")`, "Second thoughts")
	edit("Mended")
	b.expect(`texts(".body > p, [role=alert]")`, "Mended")
}
