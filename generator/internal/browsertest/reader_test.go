package browsertest

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// readerSite builds three experiments, and the first again as alone.html. Of its 120 benchmarks,
// the first takes a quarter of the time that it did, and the rest half as long again.
func readerSite(t *testing.T) (root string) {
	var old, changed strings.Builder
	for i := range 120 {
		name, factor := fmt.Sprintf("ParseAVeryLongDocumentOfKind%c%c", 'A'+i/26, 'a'+i%26), 1.5
		if i == 0 {
			name, factor = "ZstdDecode", 0.25
		}
		for run := range 7 {
			time := 2000 * (1 + float64(run*4%7-3)/1000)
			fmt.Fprintf(&old, "Benchmark%s-8 1000 %.1f ns/op\n", name, time)
			fmt.Fprintf(&changed, "Benchmark%s-8 1000 %.1f ns/op\n", name, time*factor)
		}
	}
	config := writeProject(t, map[string]string{
		"old.txt": old.String(), "new.txt": changed.String(),
		"old.folded": "main;parse 100\nmain;print 100\n", "new.folded": "main;parse 400\nmain;print 200\n",
		"runs.csv":   "name,time_ms\nalpha,1\nbeta,2\n",
		"codecs.md":  "It is {{ speedup time benchmark=ZstdDecode }} as fast.\n\n$\\frac{a}{b}$\n\n{{ view chart }}\n\n{{ view rows }}",
		"profile.md": "Parsing is {{ share self function=parse }} of it, a rise of {{ difference self function=parse }}.",
		"other.md":   "A good quokka.",
		"config.toml": `[[experiment]]
id = "codecs"
title = 'The "new" codecs'
tags = ["go", "C++ & co"]
notes = "codecs.md"
view = [{ id = "chart", of = "version", kind = "ratio", top = 5 }, { id = "rows", of = "version", kind = "table" }]
` + twoFiles + `
[[experiment]]
id = "profile"
notes = "profile.md"
` + strings.ReplaceAll(twoFiles, ".txt", ".folded") + `
[[experiment]]
id = "other"
notes = "other.md"
data.path = "runs.csv"
`})
	dir, root := build(t, config)
	writeStandalone(t, config, filepath.Join(dir, "alone.html"))
	return root
}

// TestInEachBrowser starts each browser once, since that takes longer than all that is done in it.
func TestInEachBrowser(t *testing.T) {
	root := readerSite(t)
	for name, start := range map[string]func(testing.TB, string) *tab{"chromium": newTab, "firefox": newFirefoxTab} {
		t.Run(name, func(t *testing.T) {
			browser := start(t, root)
			for name, test := range map[string]func(*tab){
				"search": testSearch, "tags": testTags, "panel": testPanel,
				"filter": testFilter, "print": testPrint, "single file": testSingleFile,
			} {
				t.Run(name, func(t *testing.T) { test(&tab{t, browser.engine, browser.ctx, root}) })
			}
		})
	}
}

const (
	listed = `$$(".entries > :not([hidden])").map(e => e.dataset.id)`
	// searchState is the box, the address and the list, which must agree.
	searchState = `[$("input").value, location.search, ` + listed + `].join(" ")`
)

func testSearch(b *tab) {
	b.open("codecs/index.html")
	b.click(".masthead input")
	b.press("QUOK" + kb.Enter)
	b.expect(`texts(".entries h2, mark")`, "other|quok")
	b.click("input")
	b.press("ka")
	const state = "QUOKka ?q=QUOKka other"
	b.expect(searchState, state)
	b.click("[data-id=other] .thumbnail")
	b.expect(`texts("h1")`, "other")
	evaluate[bool](b, `!setTimeout(() => history.back(), 50)`)
	b.expect(searchState, state)
	evaluate[bool](b, `window.isOld = setTimeout(() => location.reload(), 50) > 0`)
	b.expect(`window.isOld ?? `+searchState, state)

	for query, want := range map[string]string{
		"go": "codecs", "good": "other", "ood": "", "decode": "codecs", "zstddecode": "codecs",
		"BenchmarkZstdDecode": "codecs", "BenchmarkZstdDecode-8": "codecs", "BenchmarkZstdEncode": "", "c%2B%2B": "codecs",
	} {
		b.open("index.html?q=" + query)
		b.expect(`texts(".count") && "`+query+`: " + `+listed, query+": "+want)
	}
}

func testTags(b *tab) {
	b.open("codecs/index.html")
	b.click("a.tag:last-of-type")
	b.expect(`texts(".count").includes("“C++ & co”") && `+listed, "codecs")
	b.click(".count a")
	b.expect(listed, "codecs,profile,other")
}

func testPanel(b *tab) {
	opens := func(selector, want string) {
		b.Helper()
		b.click(selector)
		b.expect(`texts("dialog > :nth-child(-n + 2)")`, want)
		b.press(kb.Escape)
		b.expect(`$("dialog")`, "null")
	}
	b.open("profile/index.html")
	opens(".body > p .figure", "75.0%|(400 − 100) ÷ 400 = 75.0% of the whole change")
	opens(".body > p .figure:last-of-type", "+300|400 − 100 = 300")

	b.open("codecs/index.html")
	evaluate[bool](b, `!getSelection().selectAllChildren($("h1"))`)
	opens(".body > p .figure", "4.00×|2,000 ns/op ÷ 500 ns/op = 4.00×")
	b.expect(`location.hash`, "")
}

func testFilter(b *tab) {
	for query, want := range map[string]string{
		"better": "1 of 120 rows", "-75": "1 of 120 rows", "kindb worse": "26 of 120 rows", "nothing": "0 of 120 rows",
	} {
		b.open("codecs/index.html")
		b.expect(`texts(".filter output")`, "120 rows")
		b.click(".filter input")
		b.press(query)
		b.expect(`texts(".filter output")`, want)
	}
	b.expect(`$(".filter").getBoundingClientRect().bottom <= $(".scroll").getBoundingClientRect().top`, true)
}

func testPrint(b *tab) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		missing(b.TB, "install poppler-utils to read what is printed")
	}
	b.open("codecs/index.html")
	pdf, err := b.engine.print()
	check(b.TB, err)
	read := exec.Command("pdftotext", "-layout", "-", "-")
	read.Stdin = bytes.NewReader(pdf)
	text, err := read.Output()
	check(b.TB, err)
	_, hasMargins := b.engine.(chromium) // Firefox prints the title in its own header
	withRows := 0
	for _, page := range strings.Split(string(text), "\f")[1:] {
		if !strings.Contains(page, "ParseAVeryLong") {
			continue
		}
		withRows++
		if !strings.Contains(page, "verdict") || hasMargins && !strings.Contains(page, `The "new" codecs`) {
			b.Errorf("a page lacks its headings or its title:\n%s", page)
		}
	}
	if withRows < 2 || !bytes.Contains(text, []byte("KindEp")) || bytes.Contains(text, []byte("Filter rows")) {
		b.Errorf("want every row and no controls, on several pages:\n%s", text)
	}
}

func testSingleFile(b *tab) {
	b.open("alone.html")
	b.expect(`$(".chart.live canvas") && $(".math mfrac") && texts(".filter output")`, "120 rows")
}

func TestAPhoneShowsNamesAndResults(t *testing.T) {
	b := newTab(t, readerSite(t))
	b.do(chromedp.EmulateViewport(320, 640))
	b.open("codecs/index.html")
	const state = `texts("thead th") + " " + ($(".scroll").scrollWidth > $(".scroll").clientWidth)`
	b.expect(state, "benchmark|change|verdict false")
	b.click(".tools button:nth-child(2)")
	b.expect(`/old.*new.*interval.* true/.test(`+state+`)`, true)
}

func TestAPhoneShowsTheLeaderOfARanking(t *testing.T) {
	results := "benchmark,degree_of_parallelism,version,time_ms\n"
	for i, side := range []string{"ConcurrentMap", "LockedMap", "ShardedMap"} {
		results += fmt.Sprintf("get,1,%s,%d\nput,2,%[1]s,%[2]d\n", side, i+1)
	}
	_, root := build(t, writeProject(t, map[string]string{
		"runs.csv":    results,
		"config.toml": "[[experiment]]\nid = 'maps'\ndata.path = 'runs.csv'\ncompare.by = 'version'\n",
	}))
	b := newTab(t, root)
	b.do(chromedp.EmulateViewport(320, 640))
	b.open("maps/index.html")
	b.expect(`$(".scroll thead").innerText.includes("ConcurrentMap") + " " + ($(".scroll").scrollWidth > $(".scroll").clientWidth)`, "true false")
}
