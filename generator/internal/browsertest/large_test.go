package browsertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchbook/generator/project/export"
	"benchbook/generator/stats"
)

// largeReport writes report.html, with three tables of a row for each case, and returns its folder's address.
func largeReport(t testing.TB, cases int) string {
	files := map[string]string{"config.toml": `[[experiment]]
id = "large"
data = [{ path = "old.txt", label.version = "old" }, { path = "new.txt", label.version = "new" }]
compare = [{ by = "version", baseline = "old" }]
`}
	random := rand.New(rand.NewPCG(1, 1))
	for side, name := range []string{"old.txt", "new.txt"} {
		var text strings.Builder
		for i := range cases * 20 {
			c := i / 20
			time := float64(50+c*7919%100_003) * (1 + 0.02*random.NormFloat64() + float64(side*(c%11/10))*0.3)
			fmt.Fprintf(&text, "BenchmarkOperation%d-4 20000 %.1f ns/op %d B/op %d allocs/op\n", c, time, c%50*16, c%50)
		}
		files[name] = text.String()
	}
	config := writeProject(t, files)
	e, err := export.Open(config, "large")
	check(t, err)
	defer e.Close()
	page, err := e.Site.Standalone(e.Page, false)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(filepath.Dir(config), "report.html"), page, 0o666))
	return addressOf(filepath.Dir(config))
}

// BenchmarkLargeReport gives the median time from the start of navigation until a report of 15,000
// rows is drawn with its controls working, and from each use of them until the result is drawn.
func BenchmarkLargeReport(b *testing.B) {
	const drawn = `await new Promise(done => requestAnimationFrame(() => setTimeout(done))), performance.now()`
	const unpacked = `await new Promise(function wait(done) { $(".filter") ? done() : setTimeout(wait, 1, done) })`
	filter := func(text string) string {
		return `Object.assign($(".filter input"), {value: "` + text + `"}).dispatchEvent(new Event("input"))`
	}
	steps := []struct{ name, action string }{
		{"sort", `$$(".table th button")[1].click()`},
		{"sort-names", `$(".table th button").click()`},
		{"filter", filter("operation12")},
		{"clear", filter("")},
		{"unfold", `$(".tools button").click()`},
		{"unfold-again", `$(".tools button").click()`},
		{"sort-unfolded", `$$(".table th button")[1].click()`},
		{"open-view", `$("details.view summary").click()`},
		{"open-number", `$("td[data-o]").click()`},
	}
	tab := newTab(b, largeReport(b, 5000))
	times := map[string][]float64{}
	for b.Loop() {
		tab.open("report.html")
		times["load"] = append(times["load"], evaluate[float64](tab, unpacked+", "+drawn))
		for _, step := range steps {
			took := evaluate[float64](tab, `window.start = performance.now(), `+step.action+`, (`+drawn+`) - start`)
			times[step.name] = append(times[step.name], took)
		}
	}
	for name, took := range times {
		b.ReportMetric(stats.Median(took), name+"-ms")
	}
}
