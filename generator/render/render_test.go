package render

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/render/text"
	"benchbook/generator/report"
)

// suite compares cases with three metrics, of which every third got slower.
func suite(t testing.TB, cases int, name string) *report.Report {
	random := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	b.WriteString("benchmark,version,time_ns,alloc_bytes,allocs\n")
	for i := range cases * 10 {
		version, time := "old", 100+5*random.Float64()
		if i%2 == 1 {
			if version = "new"; i/10%3 == 0 {
				time *= 2 + float64(i/10)/100
			}
		}
		fmt.Fprintf(&b, "%s%d,%s,%.2f,64,2\n", name, i/10, version, time)
	}
	run, err := generator.Arguments{Files: []string{"-"}, Stdin: strings.NewReader(b.String()), Compare: &config.Compare{By: "version"}}.Run()
	if err != nil {
		t.Fatal(err)
	}
	a, err := run.Analyze()
	if err != nil {
		t.Fatal(err)
	}
	return report.Brief(a)
}

func printed(t *testing.T, format string, r *report.Report, screen text.Screen) string {
	write := Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Name == format })].Write
	var out bytes.Buffer
	if err := write(&out, r, screen); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFitsTheScreen(t *testing.T) {
	for _, name := range []string{"Sort", strings.Repeat("Long", 40), strings.Repeat("名前", 30)} {
		for _, columns := range []int{80, 100, 160} {
			out := printed(t, "text", suite(t, 5, name), text.Screen{Width: columns})
			_, tables, _ := strings.Cut(out, "\n\n")
			for line := range strings.SplitSeq(tables, "\n") {
				if utf8.RuneCountInString(line)+strings.Count(line, "名")+strings.Count(line, "前") > columns {
					t.Errorf("wider than %d: %s", columns, line)
				}
			}
			if strings.Count(tables, "✗") != 3 || strings.Count(tables, " worse\n") != 3 {
				t.Errorf("two regressions and the geomean should be marked:\n%s", out)
			}
		}
	}
}

func TestOnlyColourPrintsEscapes(t *testing.T) {
	r := suite(t, 2, "a\u009b2J\u202e")
	for _, format := range Formats {
		if out := printed(t, format.Name, r, text.Screen{}); strings.ContainsAny(out, "\x1b\u009b\u202e") {
			t.Errorf("%s has control characters: %q", format.Name, out)
		}
	}
	if out := printed(t, "text", r, text.Screen{Colour: true}); !strings.Contains(out, "\x1b[1;31mworse\x1b[0m") {
		t.Errorf("no colour in %q", out)
	}
}

// benchstat prints a line for each case, and six more.
func TestACommentHasNoMoreLinesThanBenchstat(t *testing.T) {
	for cases := 1; cases <= 30; cases++ {
		out := printed(t, "markdown", suite(t, cases, "Case"), text.Screen{})
		if lines := strings.Count(out, "\n"); lines > cases+6+2 { // with two for the metrics that did not move
			t.Errorf("%d cases take %d lines:\n%s", cases, lines, out)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	for _, cases := range []int{10, 600, 3000} {
		out := printed(t, "markdown", suite(t, cases, "Case"), text.Screen{})
		var dropped int
		if _, count, ok := strings.Cut(out, "Left out for length: "); ok {
			fmt.Sscan(strings.Replace(count, ",", "", 1), &dropped)
		}
		// A third got slower, and chance moves a few of the others.
		shown, worse := strings.Count(out, "\n| `Case"), (cases+2)/3
		if len(out) > 65_536 || shown+dropped < worse || shown+dropped > worse+cases/100 {
			t.Errorf("%d cases: %d bytes, %d rows shown and %d counted", cases, len(out), shown, dropped)
		}
		open, folded, _ := strings.Cut(out, "<details>")
		if !strings.Contains(open, fmt.Sprintf("| `Case%d` |", (cases-1)/3*3)) || strings.Contains(folded, "(worse)") {
			t.Errorf("%d cases: the regressions are not first", cases)
		}
		if !strings.Contains(out, "Allocs: no change.") {
			t.Errorf("%d cases: a metric that did not change is not mentioned", cases)
		}
		if strings.Count(out, "<details>") != strings.Count(out, "</details>") {
			t.Errorf("%d cases: a fold is left open", cases)
		}
	}
}

func TestCSVAndJSONAgree(t *testing.T) {
	r := suite(t, 7, "=cmd")
	rows, err := csv.NewReader(strings.NewReader(printed(t, "csv", r, text.Screen{}))).ReadAll()
	if err != nil || len(rows) != 1+3*8 || rows[1][0] != "'=cmd0" {
		t.Fatalf("rows = %q, %v", rows, err)
	}
	objects := json.NewDecoder(strings.NewReader(printed(t, "json", r, text.Screen{})))
	for _, row := range rows[1:] {
		var object struct {
			Ratio   float64
			Verdict string
		}
		if err := objects.Decode(&object); err != nil {
			t.Fatal(err)
		}
		if ratio, _ := strconv.ParseFloat(row[9], 64); ratio != object.Ratio || row[13] != object.Verdict {
			t.Errorf("%q differs from %+v", row, object)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	a := suite(b, 5000, "Case").Result
	for _, format := range Formats {
		b.Run(format.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				format.Write(io.Discard, report.Brief(a), text.Screen{})
			}
		})
	}
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const cases = 3*report.RowsPerBatch + 7
	want := map[string]string{}
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		r := suite(t, cases, "Sort")
		for _, format := range Formats {
			got := printed(t, format.Name, r, text.Screen{Width: 80, Colour: true})
			if cores == 1 {
				want[format.Name] = got
			} else if got != want[format.Name] {
				t.Errorf("%s differs on %d cores", format.Name, cores)
			}
		}
	}
	if rows := strings.Count(want["text"], "Sort"); rows < 3*cases {
		t.Errorf("the text has %d rows, want %d", rows, 3*cases)
	}
}

// A dimension may be called what one of a table's own columns is called.
func TestHeadingsDoNotDecideALayout(t *testing.T) {
	tableFor := func(dimension string) string {
		results := dimension + ",version,time_ns\nsort,old,100\nsort,new,150\nscan,old,10\nscan,new,20\n"
		args := generator.Arguments{Files: []string{"-"}, Stdin: strings.NewReader(results)}
		args.Compare = &config.Compare{By: "version"}
		args.Reading.Dimensions = []string{dimension}
		run, err := args.Run()
		if err != nil {
			t.Fatal(err)
		}
		result, err := run.Analyze()
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(printed(t, "text", report.Brief(result), text.Screen{Width: 44}), dimension, "NAME")
	}
	for _, heading := range []string{"verdict", "detects"} {
		if got, want := tableFor(heading), tableFor("subject"); got != want {
			t.Errorf("with a dimension called %q:\n%s\nwant\n%s", heading, got, want)
		}
	}
}
