package generator

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/render/html"
	"benchbook/generator/report"
)

// pageOf makes the page of an experiment with some blocks, whose results are in runs.csv.
func pageOf(t testing.TB, results, blocks string) (page *html.Page, markup string, err error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"runs.csv":    results,
		"config.toml": "[[experiment]]\nid = 'e'\ndata.path = 'runs.csv'\n" + blocks,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	project, err := config.Load(filepath.Join(dir, "config.toml"))
	if err != nil {
		t.Fatal(err)
	}
	defer project.Files.Close()
	if page, err = (&Run{Files: project.Files, Experiment: project.Experiments[0]}).Page(); page == nil {
		return nil, "", err
	}
	s, _ := html.New(project, false)
	if _, err := s.WritePage(page, func(_ string, data []byte) error { markup = string(data); return nil }); err != nil {
		t.Fatal(err)
	}
	return page, markup, err
}

func gridOf(table *report.Table) string {
	var lines []string
	line := func(texts []string) { lines = append(lines, strings.Join(texts, " | ")) }
	var headings []string
	for _, c := range table.Columns {
		headings = append(headings, c.Heading())
	}
	line(headings)
	rows := slices.Clone(table.Rows[:table.Shown])
	if table.Rest != nil {
		rows = append(rows, *table.Rest)
	}
	for _, cells := range report.Cells(append(rows, table.Footer...)) {
		var texts []string
		for _, cell := range cells {
			texts = append(texts, cell.Text)
		}
		line(texts)
	}
	return strings.Join(lines, "\n")
}

const phases = `phase,version,time_ms
parse,old,10.5
parse,new,16.5
check,old,4.5
check,new,3.5
link,old,1.5
emit,new,2.5
sign,old,1.5
sign,new,2.0
yardstick,old,99.5
yardstick,new,99.5
`

func TestBreakdownTable(t *testing.T) {
	page, _, err := pageOf(t, phases, `
compare = { by = "version", total = "time", reference = 'phase == "yardstick"' }
view = { of = "version", kind = "table", sort = "difference", top = 2 }`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `phase | old (ms) | new (ms) | change | difference (ms) | share
parse | 10.5 | 16.5 | +57.1% | +6.0 | 92.3%
emit | – | 2.5 | added | +2.5 | 38.5%
3 others | 7.5 | 5.5 | −26.7% | −2.0 | −30.8%
total | 18.0 | 24.5 | +36.1% | +6.5 | 100%
yardstick | 99.5 | 99.5 | 0.0% | 0 | `
	if got := gridOf(page.Views[0].Tables[0]); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestProvenanceLeadsToSourceRows(t *testing.T) {
	page, _, _ := pageOf(t, phases, `
column = { name = "squared", expr = "time * time" }
compare.by = "version"`)
	figure, err := page.Select(selection("ratio, squared, phase=check"))
	if err != nil {
		t.Fatal(err)
	}
	var ledger report.Ledger
	ledger.Number(figure.Origin)
	origins := slices.Collect(page.Explain(&ledger))
	candidate := origins[origins[0].Parts[0]-1]
	if got, want := fmt.Sprint(candidate.Excerpts), "[{0 5 false [{5 time = 3.5 ms}]}]"; got != want || !strings.Contains(candidate.Method, "time * time") {
		t.Errorf("the candidate rests on %s by %q, want %s and the formula", got, candidate.Method, want)
	}
	if sum := page.Sources()[0].SHA256; len(sum) != 64 {
		t.Errorf("the checksum is %q", sum)
	}
}

func TestProvenanceOfManyFiguresIsInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const cases = 1500
	results := "name,version,time_ms\n"
	for i := range cases {
		results += fmt.Sprintf("n%d,old,%d.5\nn%[1]d,new,%[2]d.25\n", i, i+1)
	}
	page, _, _ := pageOf(t, results, `compare.by = "version"`)
	var ledger report.Ledger
	ledger.NumberRows(page.Views[0].Tables[0].Rows)
	origins, changes := slices.Collect(page.Explain(&ledger)), 0
	for _, o := range origins {
		var i int
		if _, err := fmt.Sscanf(o.Case, "n%d", &i); err != nil || len(o.Parts) != 2 {
			continue
		}
		changes++
		got := origins[o.Parts[0]-1].Excerpts[0].Lines + " " + origins[o.Parts[1]-1].Excerpts[0].Lines
		if want := fmt.Sprint(2*i+3, 2*i+2); got != want {
			t.Fatalf("the change in %s rests on lines %s, want %s", o.Case, got, want)
		}
	}
	if changes != cases {
		t.Errorf("%d changes are explained, want %d", changes, cases)
	}
}

func TestPageStaysSmallOverManyLines(t *testing.T) {
	var results strings.Builder
	results.WriteString("name,version,time_ms\n")
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40_000 {
		fmt.Fprintf(&results, "n%d,v%d,%.4f\n", i%4, i/4%2, 10+random.Float64())
	}
	if _, html, err := pageOf(t, results.String(), `compare.by = "version"`); err != nil || len(html) > 50_000 {
		t.Errorf("the page has %d bytes; %v", len(html), err)
	}
}

func BenchmarkLargePage(b *testing.B) {
	for _, cases := range []int{1000, 4000, 16000} {
		var results strings.Builder
		results.WriteString("name,version,time_ms\n")
		random := rand.New(rand.NewPCG(1, 1))
		for i := range 10 * cases {
			fmt.Fprintf(&results, "n%d,v%d,%.4f\n", i/10, i%2, 10+random.Float64())
		}
		b.Run(fmt.Sprint("cases=", cases), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				pageOf(b, results.String(), `compare.by = "version"`)
			}
		})
	}
}

func TestSidesKeepTheirColoursWithOneCase(t *testing.T) {
	page, _, _ := pageOf(t, "name,version,time_ms\na,old,1.5\na,new,2.5\n", `compare.by = "version"`)
	if got := fmt.Sprint(page.Views[0].Charts[0].Series); got != "[{old 0} {new 1}]" {
		t.Errorf("the series are %s", got)
	}
}

func TestClaims(t *testing.T) {
	for claim, want := range map[string]string{
		`where = 'metric == "Time_ms" && phase == "check"', holds = "change < -0.2"`: "",
		`where = 'summary == "geomean"', holds = "ratio > 1"`:                        "",
		`where = 'version == "old"', holds = "value > 1"`:                            "",
		`where = 'phase == "parse"', holds = "ratio < 1"`:                            "fails on 1 of 1 row: parse: time is 16.5 ms for new against 10.5 ms for old",
		`where = 'phase == "emit"', holds = "ratio < 9"`:                             "fails on 1 of 1 row",
		`where = 'phase == "gone"', holds = "true"`:                                  "matches no rows",
	} {
		_, _, err := pageOf(t, phases, "compare.by = 'version'\nclaim = { text = 'c', "+claim+" }")
		if _, failed := err.(Failure); failed != (want != "") || err != nil && (!failed || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", claim, err, want)
		}
	}
}

// TestAnyViewOfAnyData tries views at random on awkward numbers. Each must give a page with no
// nonsense in it, or a problem with a position.
func TestAnyViewOfAnyData(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	maybe := func(key string, choices ...string) string {
		if random.IntN(2) == 0 {
			return ""
		}
		return key + " = " + pick(choices...) + "\n"
	}
	nonsense := regexp.MustCompile(`.{0,60}(NaN|\bInf\b|Infinity|%!).{0,20}`)
	pages := 0
	for range 400 {
		results := "name,size,version,time_ms,allocs\na,1,old,1.5,2\na,1,new,2.5,3\n"
		values := [][]string{{"1.5", "2.25", "3.75", "9.5"}, {"0", "0", "1.5", "NA"}, {"-1.5", "0", "2.5", "NaN", "1e300", "1e-300", "inf"}}[random.IntN(3)]
		for range random.IntN(40) {
			results += fmt.Sprintf("%s,%s,%s,%s,%s\n", pick("a", "b", "c"), pick("1", "2", "4"), pick("old", "new", "new", "next"), pick(values...), pick(values...))
		}
		blocks := "data.dimensions = 'size'\ndata.metrics = ['time', 'allocs']\n"
		compared := random.IntN(4) > 0
		if compared {
			blocks += "[[experiment.compare]]\nby = 'version'\n" + maybe("total", "'time'", "'allocs'") + maybe("group", "'size'", "'version'") +
				maybe("reference", `'name == "a"'`, "'true'") + maybe("test", "'rank'")
		}
		if random.IntN(4) > 0 {
			blocks += "[[experiment.view]]\n" + maybe("kind", "'table'", "'table'", "'bars'", "'stack'", "'ratio'", "'lines'", "'samples'", "'scatter'", "'heatmap'", "'waterfall'") +
				maybe("x", "'size'", "'name'", "'version'", "'allocs'") + maybe("series", "'version'", "'name'", "['name', 'size']") + maybe("panels", "'name'", "'size'") +
				maybe("metrics", "'allocs'", "['time', 'allocs']", "['allocs', 'time']") + maybe("top", "1", "3") + maybe("log", "'y'") + maybe("where", `'name == "b"'`, `'version != "new"'`)
			if compared {
				blocks += maybe("of", "'version'")
			}
		}
		func() {
			defer func() {
				if problem := recover(); problem != nil {
					t.Log(results, blocks)
					panic(problem)
				}
			}()
			_, html, err := pageOf(t, results, blocks)
			if err != nil && !strings.Contains(err.Error(), "config.toml:") {
				t.Fatalf("%s%s: the problem has no position: %v", results, blocks, err)
			} else if err == nil {
				pages++
			}
			if strings.Contains(html, "NaN") || strings.Contains(html, "Inf") || strings.Contains(html, "%!") {
				t.Fatalf("%s%s: the page has %q", results, blocks, nonsense.FindString(html))
			}
		}()
	}
	if pages < 200 {
		t.Errorf("only %d tries gave a page", pages)
	}
}

func TestLargePageIsWhole(t *testing.T) {
	const cases = 3000
	var results strings.Builder
	results.WriteString("name,version,time_ms\n")
	for i := range cases {
		fmt.Fprintf(&results, "<!--piece %d-->,old,%d.5\n<!--piece %[1]d-->,new,%[2]d.25\n", i, i+1)
	}
	_, html, _ := pageOf(t, results.String(), `compare.by = "version"`)
	if rows := strings.Count(html, "<tr><td class=t>&lt;!--piece "); rows != cases || strings.Contains(html, "<!--piece") {
		t.Errorf("the page has %d rows of %d, or a stand-in is left", rows, cases)
	}
	if !strings.Contains(html, "14 of 3000 rows are drawn") {
		t.Error("the chart does not count the rows that it leaves out")
	}
	_, text, _ := strings.Cut(html, `id="page.origins">`)
	text, _, _ = strings.Cut(text, "</script>")
	var provenance struct{ Origins []json.RawMessage }
	if err := json.Unmarshal([]byte(text), &provenance); err != nil || len(provenance.Origins) < 3*cases {
		t.Errorf("%d figures are explained, want %d or more: %v", len(provenance.Origins), 3*cases, err)
	}
}

func TestChartCountsARowOfSeveralCandidatesOnce(t *testing.T) {
	var results strings.Builder
	results.WriteString("name,version,time_ms\n")
	for _, version := range []string{"a", "b", "c"} {
		for i := range 50 {
			fmt.Fprintf(&results, "scan%d,%s,%d.5\n", i, version, i+1)
		}
	}
	_, html, _ := pageOf(t, results.String(), "compare.by = 'version'\nview.kind = 'ratio'")
	if !strings.Contains(html, "Showing 40 of 50 rows.") {
		t.Error("the chart miscounts the rows that it leaves out")
	}
}
