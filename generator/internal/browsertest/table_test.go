package browsertest

import (
	"encoding/csv"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// openTable opens the page of an experiment that has some files, and some lines of config.
func openTable(t *testing.T, blocks string, files map[string]string) *tab {
	files["config.toml"] = "[[experiment]]\nid = 'e'\n" + blocks
	_, root := build(t, writeProject(t, files))
	b := newTab(t, root)
	b.open("e/index.html")
	return b
}

const twoFiles = `data = [{ path = "old.txt", label.version = "old" }, { path = "new.txt", label.version = "new" }]
compare.by = "version"
`

// sheet downloads the first table, and returns its rows by heading.
func (b *tab) sheet() (rows []map[string]string) {
	_, text := b.downloadCSV()
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	check(b.TB, err)
	for _, fields := range lines[1:] {
		row := map[string]string{}
		for i, heading := range lines[0] {
			row[heading] = fields[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestCSVAndCopyHaveNumbersVerdictsAndWarnings(t *testing.T) {
	// The times are too far apart for one unit on the page, and the machines differ.
	side := func(cpu string, factor float64) string {
		text := "benchmark,cpu,time_ns,rss_bytes\n"
		for run := range 9 {
			noise := 1 + float64(run*4%9-4)/1000
			text += fmt.Sprintf("short,%s,%.3f,%.0f\n", cpu, 40*noise/factor, 3e6*noise)
			text += fmt.Sprintf("=long,%s,%.0f,%.0f\n", cpu, 2e9*noise*factor, 5e6*noise)
		}
		return text
	}
	files := func() map[string]string {
		return map[string]string{"old.txt": side("Alder", 1), "new.txt": side("Birch", 4)}
	}
	for metrics, want := range map[string]map[string]string{
		`["time"]`: {"old (ns)": "2000000000", "new (ns)": "8000000000", "change (%)": "300", "verdict": "worse"},
		`["time", "rss"]`: {
			"time: old (ns)": "2000000000", "time: change (%)": "300",
			"time: change verdict": "worse", "rss: new (bytes)": "5000000",
		},
	} {
		b := openTable(t, twoFiles+`view = [{ id = "v", of = "version", kind = "table", metrics = `+metrics+` }]`, files())
		rows := b.sheet()
		want["benchmark"] = "'=long"
		for heading, text := range want {
			if rows[1][heading] != text {
				t.Errorf("%s is %q, want %q, in %q", heading, rows[1][heading], text, rows[1])
			}
		}
		if !strings.Contains(rows[1]["warnings"], "Alder for old and Birch for new") {
			t.Errorf("the warning is missing from %q", rows[1])
		}

		evaluate[bool](b, `!addEventListener("copy", e => window.copied =
			["text/html", "text/plain"].map(k => e.clipboardData.getData(k)))`)
		b.click(".tools button:nth-last-child(2)")
		b.expect(`copied.every(text => /[>\t]-75[<\t].*better.*Alder for old.*[>\t]300[<\t].*worse/s.test(text))`, true)
	}
}

// longTail returns a profile of n functions, each of which has a weight of a factor times its number.
func longTail(n, factor int) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, "f%d %d\n", i, i*factor)
	}
	return b.String()
}

func TestCSVAddsUpToItsTotal(t *testing.T) {
	stacks := func(factor int) string { return strings.ReplaceAll(longTail(130, factor), "f", "main;f") }
	b := openTable(t, twoFiles, map[string]string{"old.txt": stacks(1), "new.txt": stacks(2)})
	rows := b.sheet()
	sum, total := 0.0, math.NaN()
	for _, row := range rows {
		for heading, text := range row {
			if !strings.HasPrefix(heading, "difference") {
				continue
			}
			v, err := strconv.ParseFloat(text, 64)
			check(t, err)
			if row["function"] == "total" {
				total = v
			} else {
				sum += v
			}
		}
	}
	others := rows[len(rows)-2]["function"]
	if !(math.Abs(sum-total) <= 1e-6*math.Abs(total)) || !strings.HasSuffix(others, " others") {
		t.Errorf("the rows add up to %v with %q, and the total is %v", sum, others, total)
	}
}

func TestPrintUnfoldsRowsOrCountsThem(t *testing.T) {
	for rows, want := range map[int]string{
		70:   "70|",
		1200: "1000|These are 1000 of 1200 rows.",
	} {
		results := "name,time_ms\n" + strings.ReplaceAll(longTail(rows, 3), " ", ",")
		const blocks = "data.path = 'runs.csv'\nview = [{ id = 'v', kind = 'table' }]"
		b := openTable(t, blocks, map[string]string{"runs.csv": results})
		const state = `$$(".table tbody tr").length + "|" + $$(".omitted:not([hidden])").map(e => e.textContent)`
		evaluate[bool](b, `!addEventListener("beforeprint", () => window.printed = `+state+`)`)
		_, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{PageRanges: "1"})
		check(t, err)
		b.expect(`printed`, want)
		b.expect(`$$(".table tbody tr").length + "|" + texts(".omitted")`, "50|")

		b.click(".filter input")
		b.press("f70")
		_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		check(t, err)
		b.expect(`texts(".omitted").endsWith("rows, filtered by “f70”.")`, true)
	}
}
