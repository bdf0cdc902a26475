package browsertest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// buildExamples builds the repository's own site, and lists its experiments' pages.
func buildExamples(t *testing.T) (dir, root string, pages []string) {
	dir, root = build(t, "../../../config.toml")
	found, _ := filepath.Glob(filepath.Join(dir, "*", "index.html"))
	for _, name := range found {
		pages = append(pages, filepath.Base(filepath.Dir(name))+"/index.html")
	}
	if len(pages) == 0 {
		t.Fatal("there are no examples")
	}
	return dir, root, pages
}

// wakeCharts unfolds the page and scrolls to each chart in turn, until all are live.
const wakeCharts = `$$("details.view").forEach(d => d.open = true) ??
	$(".chart[data-chart]:not(.live)")?.scrollIntoView() ?? $$(".chart[data-chart]:not(.live)").length`

const scrollsSideways = `document.documentElement.scrollWidth > document.documentElement.clientWidth`

func TestExamplesLoad(t *testing.T) {
	dir, onDisk, pages := buildExamples(t)
	server := httptest.NewServer(http.StripPrefix("/team/perf", http.FileServer(http.Dir(dir))))
	defer server.Close()
	for name, root := range map[string]string{"from disk": onDisk, "under a sub-path": server.URL + "/team/perf/"} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t, root)
			b.do(chromedp.EmulateViewport(320, 640))
			for _, page := range append(pages, "index.html", "404.html") {
				b.open(page)
				if b.expect(wakeCharts, 0); evaluate[bool](b, scrollsSideways) {
					t.Errorf("%s scrolls sideways at 320 px", page)
				}
			}
		})
	}
}

func TestExamplesAreAccessible(t *testing.T) {
	axe, err := os.ReadFile("../../../.ci/js/node_modules/axe-core/axe.min.js")
	if err != nil {
		missing(t, "run `npm ci` in .ci/js to check accessibility with axe-core")
	}
	_, root, pages := buildExamples(t)
	b := newTab(t, root)
	for _, page := range append(pages, "index.html", "404.html") {
		b.open(page)
		_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+";true"))
		check(t, err)
		// Only colours differ in the dark. Preloading would have axe fetch the style sheets.
		for scheme, rules := range map[string]string{"light": "", "dark": `runOnly: ["color-contrast", "link-in-text-block"]`} {
			b.setScheme(scheme)
			for _, finding := range evaluate[[]string](b, `(await axe.run({preload: false, resultTypes: ["violations"], `+rules+`})).violations
				.filter(v => ["serious", "critical"].includes(v.impact)).map(v => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary)`) {
				t.Errorf("%s, %s: %s", page, scheme, finding)
			}
		}
	}
}

func TestExamplesWithScriptsOff(t *testing.T) {
	_, root, pages := buildExamples(t)
	b := newTab(t, root)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	check(t, err)
	for _, page := range pages {
		b.open(page)
		b.expect(`$$(".js, .live").length`, 0)
		b.expect(`texts(".finding") !== "" && $$(".chart .data").some(e => e.checkVisibility())`, true)
		b.expect(`$$("figure tbody:not(.rest) tr").every(e => e.checkVisibility())`, true)
		b.expect(`$$("button, input").some(e => e.checkVisibility())`, false)
	}
}
