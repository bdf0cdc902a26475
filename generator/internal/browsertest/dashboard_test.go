package browsertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"benchbook/generator/stats"
)

// commitName is the label of the nth commit of a test's history.
func commitName(n int) string { return fmt.Sprintf("c%06d", n) }

// writeRun records a commit's results, which are lines of a name, a time and a count between tabs.
func writeRun(t testing.TB, dir string, commit int, machine, results string) {
	folder := filepath.Join(dir, "history", "speed")
	check(t, os.MkdirAll(folder, 0o777))
	date := time.Date(2026, 1, 1+commit, 9, 30, 0, 0, time.UTC).Format(time.RFC3339)
	text := fmt.Sprintf("benchbook-run\t2\ncommit\t%s%033d\ndate\t%s\ndepth\t%d\nsubject\t%q\nmachine\t%s\n",
		commitName(commit), 0, date, commit+1, fmt.Sprint("Change ", commit, " ", markup), machine)
	text += "dimension\tbenchmark\nmetric\ttime\tns/op\tlower\nmetric\tallocs\tallocs/op\tlower\texact\n"
	text += results + "end\n"
	check(t, os.WriteFile(filepath.Join(folder, commitName(commit)+machine+".run"), []byte(text), 0o666))
}

// dashboardSite has 90 commits of 30 benchmarks with 1% of noise, on a machine "fast" and at every
// other commit on "slow". Parse doubles at commit 30 and Sort gains a quarter at 60. Spiky has one
// slow run at 70, and Flaky fails at 40 and 41.
func dashboardSite(t *testing.T) (root string) {
	config := writeProject(t, map[string]string{
		"awkward.csv": awkwardCSV(),
		"notes.md":    "{{ view time-history }}\n\n{{ view latest }}\n",
		"config.toml": `[[experiment]]
id = "speed"
trend = [{ link = "https://example.com/{from}...{to}" }]
[[experiment]]
id = "awkward"
notes = "notes.md"
data = [{ path = "awkward.csv" }]
trend = [{ over = "build" }]
[[experiment]]
id = "imported"
`})
	writeImportedHistory(t, filepath.Dir(config))
	names := []string{"Parse", "Sort", "Spiky", "Flaky", markup}
	for len(names) < 30 {
		names = append(names, fmt.Sprint("Quiet", len(names)))
	}
	for commit := range 90 {
		for i, machine := range []string{"fast", "slow"}[:2-commit%2] {
			var results strings.Builder
			for j, name := range names {
				value := float64(100*(1+i)) * (1 + 0.01*float64((commit*commit/3+commit*(j+1)+j)%3-1))
				switch {
				case name == "Parse" && commit >= 30, name == "Spiky" && commit == 70:
					value *= 2
				case name == "Sort" && commit >= 60:
					value *= 1.25
				}
				text := fmt.Sprintf("%.2f", value)
				if name == "Flaky" && commit/2 == 20 {
					text = "timed out"
				}
				fmt.Fprintf(&results, "result\t%q\t%s\t3\n", name, text)
			}
			writeRun(t, filepath.Dir(config), commit, machine, results.String())
		}
	}
	dir, root := build(t, config)
	writeStandalone(t, config, filepath.Join(dir, "alone.html"))
	return root
}

// writeImportedHistory has 10 imported commits, and then 20 on a machine that is twice as fast.
// Sort takes a quarter longer from commit 20.
func writeImportedHistory(t *testing.T, dir string) {
	folder := filepath.Join(dir, "history", "imported")
	check(t, os.MkdirAll(folder, 0o777))
	for commit := range 30 {
		origin := []string{"imported\tgithub-action-benchmark", "machine\tfast", "machine\tfast"}[commit/10]
		text := fmt.Sprintf("benchbook-run\t2\ncommit\t%s\ndate\t2026-01-%02dT00:00:00Z\n%s\n"+
			"label\tbenchmark\tSort\nmetric\ttime\tns\tlower\nresult\t%d\nend\n",
			commitName(commit), commit+1, origin, []int{200, 100, 125}[commit/10])
		check(t, os.WriteFile(filepath.Join(folder, commitName(commit)+".run"), []byte(text), 0o666))
	}
}

func TestDashboard(t *testing.T) {
	root := dashboardSite(t)
	anywhere := map[string]func(*tab){"addresses": testAddresses, "links": testChartLinks}
	run := func(t *testing.T, browser *tab, tests map[string]func(*tab)) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				b := &tab{t, browser.engine, browser.ctx, root}
				b.open("404.html") // so that the next page is loaded afresh
				test(b)
			})
		}
	}
	t.Run("firefox", func(t *testing.T) { run(t, newFirefoxTab(t, root), anywhere) })
	t.Run("chromium", func(t *testing.T) {
		browser := newTab(t, root)
		run(t, browser, anywhere)
		run(t, browser, map[string]func(*tab){
			"comparison": testComparison, "text": testDashboardText, "formats": testFormats, "values": testValuesArrive,
			"keyboard": testChartKeys, "mouse": testChartMouse, "phone": testChartOnAPhone,
			"noise": testNoiseLooksSmall, "notes": testTimelinesInNotes, "unscripted": testDashboardUnscripted,
			"import": testComparisonAcrossAnImport,
		})
	})
}

const (
	// pointShown is the commit under the chart's cursor.
	pointShown = `$(".readout p").firstChild.textContent`
)

// set changes a field as a reader would.
func (b *tab) set(name, value string) {
	b.Helper()
	b.expect(fmt.Sprintf(`(field => (field.value = %q,
		["input", "change"].every(e => field.dispatchEvent(new Event(e)))))($(".dashboard [name=%s]"))`, value, name), true)
}

func testAddresses(b *tab) {
	const state = `location.hash + " " + texts(".chosen") + " " + texts(".shown span")`
	const opening = " Parse time, lower is better 50 of 120 series."
	b.open("speed/index.html")
	b.expect(state, opening)
	b.expect(`texts(".span").split(" (")[0]`,
		"120 series over 90 commits from 2026-01-01 to 2026-03-31. Last run: c000089")
	b.expect(`$$(".overview tbody tr:first-child td").map(e => e.textContent).slice(2, 4)`, "2.00× regressed,2.00×")

	b.set("metric", "allocs")
	b.set("q", "quiet2 slow")
	const filtered = "#history?metric=allocs&q=quiet2+slow " +
		"Quiet20 allocs, lower is better 10 series that match, of 120."
	b.expect(state, filtered)
	b.click(".overview .series button")
	b.click(".overview .series button")
	b.click(".overview tbody tr:nth-child(2) .latest")
	const chosen = "#history?metric=allocs&q=quiet2+slow&series=allocs%3AQuiet28%2C+slow&sort=-series " +
		"Quiet28 allocs, lower is better 10 series that match, of 120."
	b.expect(state, chosen)

	b.expect(`(window.old = true, setTimeout(() => location.reload()), true)`, true)
	b.expect(`!window.old && `+state, chosen)
	b.expect(`$(".dashboard [name=q]").value + " " + $("th.series").ariaSort + " " + texts("tr[aria-current] th")`,
		"quiet2 slow descending Quiet28 allocs · slow")
	b.expect(`(history.go(-3), true)`, true)
	b.expect(state, filtered)
	b.expect(`(history.back(), true)`, true)
	b.expect(state, opening)

	b.click(".shown button")
	b.expect(`new Set($$(".overview tbody a").map(a => a.hash)).size`, 120)
	b.expect(`location.hash = "view.allocs-history"`, "view.allocs-history")
	b.expect(`texts(".shown span")`, "50 of 60 series that match, of 120.")
	b.expect(`location.hash = "history?series=gone&first=x&at=y&sort=z"`, "history?series=gone&first=x&at=y&sort=z")
	b.expect(`texts(".chosen")`, "This history has no “gone”. Showing Parse time, lower is better")
}

func testChartLinks(b *tab) {
	b.open("speed/index.html#history?q=nothing")
	b.expect(`texts(".events > li > a")`, "c000030|c000060")
	b.click(".events > li:nth-child(2) a.name")
	b.expect(`texts(".chosen b") + " " + `+pointShown+` + " " + $(".dashboard [name=q]").value`, "Sort c000060 ")
	b.expect(`(box => box.top >= 0 && box.bottom <= innerHeight)($(".plot").getBoundingClientRect())`, true)
	b.expect(`$$(".plot .level").map(e => e.getAttribute("d").match(/M/g).length)`, "2,2")
	b.expect(`texts(".plot text").includes("2026-01-01|c000000")`, true)
	b.expect(`$(".readout a").pathname.replaceAll("0", "")`, "/c59...c6")
}

func testComparison(b *tab) {
	result := func(name string) string {
		return `$$(".overview tbody tr").find(row => row.cells[0].textContent === "` + name + ` time · fast")
			.querySelector(".level").textContent.trim()`
	}
	b.open("speed/index.html#history?metric=time&machine=fast")
	b.set("from", commitName(20))
	b.set("to", commitName(70)+"000")
	b.expect(`texts(".summary").includes("4 worse, 2 unclear")`, true)
	b.expect(result("Parse"), "2.00× worse")
	b.expect(result("Spiky"), "unclear looks worse, but no lasting change shows")
	b.expect(`$$(".overview td.level").slice(3).every(e => /^(equal|within noise) $/.test(e.textContent))`, true)

	b.set("from", commitName(41))
	b.expect(result("Flaky"), "not compared timed out at the first")
	b.set("to", commitName(10))
	b.expect(result("Parse"), "−50.0% better")
	b.set("to", commitName(40))
	b.expect(result("Flaky"), "failed timed out at both")
	b.set("to", "nope")
	b.expect(`texts(".summary")`, "No commit “nope” was recorded.")

	// The slow machine skipped commit 29, so it cannot tell which side of that Parse doubled on.
	b.expect(`(location.hash = "history?from=c000029&to=c000031&metric=time&q=parse", true)`, true)
	b.expect(`texts(".overview td.level")`, "2.00× worse|2.00× unclear a change began here or just outside")
	b.expect(`texts(".overview tbody tr:last-child :is(.from, .to) small")`, "at c000028|at c000030")
}

func testComparisonAcrossAnImport(b *tab) {
	b.open("imported/index.html#history?from=c000002&to=c000025")
	b.expect(`document.body.innerText.includes("it moved where the import ends, which may be the machine")`, true)
}

func testDashboardText(b *tab) {
	for _, page := range []string{"speed/index.html", "alone.html"} {
		b.open(page + "#history?q=planted&from=c000001")
		for _, selector := range []string{".chosen", ".readout", ".overview th", ".span"} {
			b.expect(fmt.Sprintf("texts(%q).includes(%q)", selector, markup), true)
		}
		b.set("to", markup)
		b.expect(fmt.Sprintf(`texts(".summary").includes(%q)`, markup), true)
		b.expect(`window.ran ?? $(".planted")`, "null")
	}
}

func testChartKeys(b *tab) {
	b.open("speed/index.html#history?series=time%3AFlaky%2C+fast")
	b.expect(`$(".plot").focus() ?? `+pointShown, commitName(89))
	b.press(kb.Home + kb.ArrowRight)
	b.expect(`$(".plot").ariaValueText.startsWith("c000001, 2026-01-02 09:30 UTC · Change 1 ")`, true)
	b.press(kb.PageDown)
	b.expect(`texts(".readout li") + " " + location.hash.split("&")[0]`,
		"fast timed out|slow timed out #history?at=c000040")
	b.expect(`$$(".plot .crosses").map(e => e.getAttribute("d").match(/M/g).length)`, "1,2")
}

func testChartMouse(b *tab) {
	b.open("speed/index.html#history?")
	x, y := b.point(`$(".plot")`)
	b.expect(`/^c00004/.test(`+pointShown+`)`, true)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+100, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+100, y, chromedp.ButtonLeft))
	b.expect(`/first=c00004.&last=c00005.$/.test(location.hash) && !texts(".plot text").includes("c000000")`, true)
}

func testChartOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateTouch))
	defer b.do(chromedp.EmulateViewport(1280, 900))
	b.open("speed/index.html#history?from=c000020")
	b.expect(scrollsSideways+` || $(".overview").scrollWidth > $(".overview").clientWidth`, false)
	x, y := b.middle(`$(".plot")`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x + 80, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch)
		check(b.TB, err)
	}
	b.expect(`/at=c0000[67]/.test(location.hash) && location.hash.includes(`+pointShown+`)`, true)
}

func testNoiseLooksSmall(b *tab) {
	share := func(selector string) string {
		return `(e => e.getBoundingClientRect().height /
			e.closest("svg").getBoundingClientRect().height)($("` + selector + `"))`
	}
	b.open("speed/index.html#history?q=quiet9&metric=time&alone=1")
	b.expect(share(".plot .runs")+` < 0.1 && `+share(".overview path")+` < 0.1`, true)
	b.set("q", "sort")
	b.expect(share(".plot .runs")+` > 0.5 && `+share(".overview path")+` > 0.4`, true)
}

func testTimelinesInNotes(b *tab) {
	const parts = `[".timelines .chart", ".dashboard .plot", "[id='view.time-history']"].map(s => $$(s).length)`
	b.open("awkward/index.html")
	b.expect(parts+` + " " + texts(".key.spikes")`, "1,1,1 beyond the scale")
	b.open("speed/index.html")
	b.expect(parts+` + " " + texts(".key.spikes")`, "0,1,1 ")
}

func testDashboardUnscripted(b *tab) {
	disableScripts := func(value bool) {
		params := emulation.SetScriptExecutionDisabledParams{Value: value}
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, params)
		check(b.TB, err)
	}
	disableScripts(true)
	defer disableScripts(false)
	b.open("speed/index.html")
	b.expect(`$$(".overview svg").filter(e => e.checkVisibility()).length`, 120)
	b.expect(`texts(".unscripted .subtitle")`, "Parse, fast|Sort, fast")
	b.click(".events > li:nth-child(2) a.name")
	b.expect(`texts("tr:has(:target) th").split(" · ")[0]`, "Sort time")
}

// BenchmarkDashboard opens 1,000 series of 1,000 runs. It gives the page's size, and the median
// processor time that the browser's renderer takes until each step is drawn.
func BenchmarkDashboard(b *testing.B) {
	const series, commits = 1000, 1000
	config := writeProject(b, map[string]string{
		"config.toml": "[[experiment]]\nid = 'speed'\ntrend = [{ metrics = ['time'] }]\n",
	})
	random := rand.New(rand.NewPCG(1, 1))
	for commit := range commits {
		var results strings.Builder
		for i := range series {
			value := float64(50+i*7919%100_003) * (1 + 0.02*random.NormFloat64())
			if i%8 == 0 && commit > i {
				value *= 1.2
			}
			fmt.Fprintf(&results, "result\tOperation%d\t%.4g\t3\n", i, value)
		}
		writeRun(b, filepath.Dir(config), commit, "one", results.String())
	}
	dir, root := build(b, config)
	tab := newTab(b, root)
	_, err := chromedp.Call(tab.ctx, performance.Enable, performance.EnableParams{})
	check(b, err)
	spent := func() float64 {
		evaluate[bool](tab, `await new Promise(done => requestAnimationFrame(() => setTimeout(done))), true`)
		result, err := chromedp.Call(tab.ctx, performance.GetMetrics, chromedp.Void{})
		check(b, err)
		for _, m := range result.Metrics {
			if m.Name == "ProcessTime" {
				return 1000 * m.Value
			}
		}
		return 0
	}
	times := map[string][]float64{}
	step := func(name string, act func()) {
		start := spent()
		act()
		times[name] = append(times[name], spent()-start)
	}
	for b.Loop() {
		tab.open("404.html")
		step("load", func() {
			tab.open("speed/index.html")
			tab.expect(`$(".plot svg") !== null`, true)
		})
		step("filter", func() { tab.set("q", "operation") })
		step("choose", func() { evaluate[bool](tab, `$$(".overview a")[9].click() ?? true`) })
		step("compare", func() { tab.set("from", commitName(100)) })
	}
	for name, took := range times {
		b.ReportMetric(stats.Median(took), name+"-cpu-ms")
	}
	page, err := os.Stat(filepath.Join(dir, "speed", "index.html"))
	check(b, err)
	b.ReportMetric(float64(page.Size())/1e6, "page-MB")
}
