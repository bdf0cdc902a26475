package text

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"benchbook/generator"
	"benchbook/generator/config"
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

func printed(t *testing.T, write func(io.Writer, *report.Report, Screen) error, r *report.Report, screen Screen) string {
	var out bytes.Buffer
	if err := write(&out, r, screen); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFitsTheScreen(t *testing.T) {
	for _, name := range []string{"Sort", strings.Repeat("Long", 40), strings.Repeat("名前", 30)} {
		for _, columns := range []int{80, 100, 160} {
			text := printed(t, writeText, suite(t, 5, name), Screen{Width: columns})
			_, tables, _ := strings.Cut(text, "\n\n")
			for line := range strings.SplitSeq(tables, "\n") {
				if displayWidth(line) > columns {
					t.Errorf("wider than %d: %s", columns, line)
				}
			}
			if strings.Count(tables, "✗") != 3 || strings.Count(tables, " worse\n") != 3 {
				t.Errorf("two regressions and the geomean should be marked:\n%s", text)
			}
		}
	}
}

func TestOnlyColourPrintsEscapes(t *testing.T) {
	r := suite(t, 2, "a\u009b2J\u202e")
	for _, format := range Formats {
		if text := printed(t, format.Write, r, Screen{}); strings.ContainsAny(text, "\x1b\u009b\u202e") {
			t.Errorf("%s has control characters: %q", format.Name, text)
		}
	}
	if text := printed(t, writeText, r, Screen{Colour: true}); !strings.Contains(text, "\x1b[1;31mworse\x1b[0m") {
		t.Errorf("no colour in %q", text)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	for _, cases := range []int{10, 600, 3000} {
		text := printed(t, writeMarkdown, suite(t, cases, "Case"), Screen{})
		var dropped int
		if _, count, ok := strings.Cut(text, "Left out to fit a comment: "); ok {
			fmt.Sscan(strings.Replace(count, ",", "", 1), &dropped)
		}
		if shown := strings.Count(text, "\n| `Case"); len(text) > 65_536 || shown+dropped != 3*cases {
			t.Errorf("%d cases: %d bytes, %d rows shown and %d counted", cases, len(text), shown, dropped)
		}
		open, folded, _ := strings.Cut(text, "<details>")
		if !strings.Contains(open, fmt.Sprintf("| `Case%d` |", (cases-1)/3*3)) || strings.Contains(folded, "**worse** |  |  |\n| `") {
			t.Errorf("%d cases: the regressions are not first", cases)
		}
		if strings.Count(text, "<details>") != strings.Count(text, "</details>") {
			t.Errorf("%d cases: a fold is left open", cases)
		}
	}
}

func TestCSVAndJSONAgree(t *testing.T) {
	r := suite(t, 7, "=cmd")
	rows, err := csv.NewReader(strings.NewReader(printed(t, writeCSV, r, Screen{}))).ReadAll()
	if err != nil || len(rows) != 1+3*8 || rows[1][0] != "'=cmd0" {
		t.Fatalf("rows = %q, %v", rows, err)
	}
	objects := json.NewDecoder(strings.NewReader(printed(t, writeJSON, r, Screen{})))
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
	a := suite(b, 5000, "Case").Analysis
	for _, format := range Formats {
		b.Run(format.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				format.Write(io.Discard, report.Brief(a), Screen{})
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
			got := printed(t, format.Write, r, Screen{Width: 80, Colour: true})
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
