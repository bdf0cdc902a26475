package table

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"benchbook/generator/dataset"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// arrow parts each example's input from what it is read as.
const arrow = "=>\n"

// describe prints every value, skip and problem of a document.
func describe(doc *source.Document) string {
	var out strings.Builder
	for _, t := range doc.Tables {
		for row, id := range t.Cases {
			fmt.Fprintf(&out, "%d:", t.Lines[row])
			for _, l := range t.Labels(id) {
				fmt.Fprintf(&out, " %s%s%s;", l.Name, map[bool]string{false: "=", true: "~"}[l.Context], l.Value)
			}
			out.WriteString(" |")
			for _, c := range t.Columns {
				if failure := c.Failure(row); failure != dataset.NoFailure {
					fmt.Fprintf(&out, " %s %s;", c.Name, failure)
				}
				if !c.Has(row) {
					continue
				}
				out.WriteString(strings.TrimRight(fmt.Sprintf(" %s=%.10g %s", c.Name, c.Value(row), c.Unit.Name), " "))
				if d := c.Summary(row); d != nil && d.Kind != dataset.NoError {
					fmt.Fprintf(&out, " ±%.4g (%s, n=%d)", d.Error, d.Kind, d.N)
				}
				out.WriteString(";")
			}
			out.WriteString("\n")
		}
		for _, c := range t.Columns {
			if c.Guess != "" {
				fmt.Fprintf(&out, "guess: %s %s\n", c.Name, c.Guess)
			}
		}
		for _, column := range t.Ignored {
			fmt.Fprintf(&out, "ignored %s: %s\n", column.Name, column.Why)
		}
	}
	for _, v := range doc.HeaderVariants {
		fmt.Fprintf(&out, "header %d: %s as %s\n", v.Line, v.Found, v.ReadAs)
	}
	for _, s := range doc.Skips {
		fmt.Fprintf(&out, "skipped %s: %s\n", s.Span, s.Reason)
	}
	for _, p := range doc.Problems {
		fmt.Fprintln(&out, p.Error())
	}
	return out.String()
}

func readText(text string, opts source.Options) string {
	doc := source.New("f", text, opts)
	Read(doc)
	return describe(doc)
}

func archives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	found := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found[path] = archive
	}
	return found
}

func TestExamples(t *testing.T) {
	for path, archive := range archives(t) {
		for i, file := range archive.Files {
			input, want, _ := strings.Cut(string(file.Data), arrow)
			got := readText(input, source.Options{Dimensions: []string{"asked_dimension"}, Metrics: []string{"asked_size"}})
			archive.Files[i].Data = []byte(input + arrow + got)
			if diff := cmp.Diff(want, got); diff != "" && !*update {
				t.Errorf("%s: %s (-want +got):\n%s", path, file.Name, diff)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func cutAt(line int) string {
	return fmt.Sprintf("skipped %d: %s\nf:%[1]d:1: warning: line not read: %[2]s\n", line, source.CutShort)
}

func TestOptionsAndCuts(t *testing.T) {
	tests := []struct {
		name, text string
		opts       source.Options
		want       string
	}{
		{"dimension keeps a counter", "Run No,time\n1,5\n2,6\n", source.Options{Dimensions: []string{"run_no"}},
			"2: Run No=1; | time=5;\n3: Run No=2; | time=6;\n"},
		{"dimension keeps a host", "host,time\nalpha,5\n", source.Options{Dimensions: []string{"host"}}, "2: host=alpha; | time=5;\n"},
		{"metric", "name,size,time\na,16,5\n", source.Options{Metrics: []string{"Size"}}, "2: name=a; | size=16; time=5;\n"},
		{"decimal comma", "name;time\na;1,234\n", source.Options{Decimal: ','}, "2: name=a; | time=1.234;\n"},
		{"decimal point", "name;time\na;1,234\n", source.Options{Decimal: '.'}, "2: name=a; | time=1234;\n"},
		{"pattern", "sort n=10 took 1.5 ms\nwarming up\nsort n=100 took 2 s\n",
			source.Options{Pattern: regexp.MustCompile(`(?P<name>\w+) n=(?P<n>\d+) took (?P<time>.+)`)},
			"1: name=sort; n=10; | time=1.5 ms;\n3: name=sort; n=100; | time=2 s;\nskipped 2: does not match the pattern\n"},
		{"no final line end", "name,time\na,1.250\nb,2.125", source.Options{}, "2: name=a; | time=1.25;\n3: name=b; | time=2.125;\n"},
		{"cut in a number", "name,time\na,1.250\nb,2.1", source.Options{},
			"2: name=a; | time=1.25;\nskipped 3: " + source.CutShort + "\nf:3:1: warning: line not read: " + source.CutShort + "\n"},
		{"cut in a long fraction", "name,time\na,1.25371\nb,2.837261\nc,3.1", source.Options{},
			"2: name=a; | time=1.25371;\n3: name=b; | time=2.837261;\n" + cutAt(4)},
		{"cut in a whole number", "name,time\na,1253\na,1287\na,12", source.Options{},
			"2: name=a; | time=1253;\n3: name=a; | time=1287;\n" + cutAt(4)},
		{"cut in a unit", "name,time\na,12 ms\nb,15 m", source.Options{}, "2: name=a; | time=12 ms;\n" + cutAt(3)},
		{"cut with no header", "a,1.250\nb,2.125\nc,2.", source.Options{},
			"1: benchmark=a; | value=1.25;\n2: benchmark=b; | value=2.125;\n" + cutAt(3)},
		{"another case is much faster", "name,time\na,1253\na,1287\nb,12", source.Options{},
			"2: name=a; | time=1253;\n3: name=a; | time=1287;\n4: name=b; | time=12;\n"},
		{"cut between cells", "name,time,rss\na,1,7\nb,2", source.Options{},
			"2: name=a; | time=1; rss=7;\nskipped 3: " + source.CutShort + "\nf:3:1: warning: line not read: " + source.CutShort + "\n"},
		{"µ in Windows-1252", "name,time\na,950.1 \xb5s\nb,1.2 ms\n", source.Options{},
			"3: name=b; | time=1.2 ms;\nskipped 2: no value is a number\n" +
				`f:2:1: error: the unit "\xb5s" is garbled: the file is not in UTF-8, or once was not` +
				"\n  hint: save the file as UTF-8, or write \"us\" for \"µs\"\n"},
		{"± in Latin-1", "name,time\na,12 \xb1 3\n", source.Options{}, "2: name=a; | time=12 ±3 (unstated error, n=0);\n"},
		{"too wide", strings.Repeat("c,", layout.MaxColumns) + "c\n" + strings.Repeat("1,", layout.MaxColumns) + "1\n", source.Options{},
			"f:1:1: error: the table has more than 4096 columns, which is the limit\n"},
	}
	for _, test := range tests {
		if diff := cmp.Diff(test.want, readText(test.text, test.opts)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

func TestTrailingZerosAreKept(t *testing.T) {
	doc := source.New("f", "name,time,peak\na,1.00,2.50 MB\na,1.0e-03,\"[1.0]\"\n", source.Options{})
	Read(doc)
	time, peak := doc.Tables[0].Columns[0], doc.Tables[0].Columns[1]
	if got := [...]int{time.DecimalsOf(0), time.DecimalsOf(1), peak.DecimalsOf(0)}; got != [...]int{2, 4, 2} {
		t.Errorf("got %v decimals, want 2, 4 and 2", got)
	}
}

// TestRolesDoNotDependOnLength is of the rules alone. Package read tests the sample of a streamed file.
func TestRolesDoNotDependOnLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for _, rows := range []int{240, 1200, 14_000} {
		var text strings.Builder
		text.WriteString("id,name,time_ms,k,weight,hops,loops\n")
		for i := range rows {
			k, weight := []int{100, 200, 500, 1000}[i/3%4], []float64{0.37, 0.91}[i/12%2]
			time := weight * float64(1+i%3) * (10 + random.Float64())
			fmt.Fprintf(&text, "%d,case%d,%.3f,%d,%g,", i+1, i%3, time, k, weight)
			fmt.Fprintf(&text, "%d,%d\n", int(random.ExpFloat64()), int(1e6/time))
		}
		doc := source.New("f", text.String(), source.Options{})
		Read(doc)
		table := doc.Tables[0]
		if got := fmt.Sprint(table.DimensionKeys(), table.MetricKeys()); got != "[name k weight] [time hops]" {
			t.Errorf("%d rows have the dimensions and metrics %s", rows, got)
		}
	}
}

// TestSuggestedPatternReadsTheFile follows the advice that comes with a refusal.
func TestSuggestedPatternReadsTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"[a] scan finished after 12.5 ms of work\n[a] sort finished after 950 us of work\n": "1: name=scan; | time=12.5 ms;\n2: name=sort; | time=950 us;\n",
		"done with rate=1,200 req/s, ok\n":                                                  "1: | value=1200 req/s;\n",
		"job 7 of alpha: t=1.5e-3s!\njob 7 of beta: t=2.5e-3s!\n":                           "1: name=alpha:; | time=0.0015 s;\n2: name=beta:; | time=0.0025 s;\n",
		"we got 17 of them\n": "1: | value=17;\n",
	} {
		advice := Advice(source.New("f", text, source.Options{}))
		pattern := strings.Split(advice, "'")[1]
		got := readText(text, source.Options{Pattern: regexp.MustCompile(pattern), Decimal: '.'})
		if got != want {
			t.Errorf("%s gives %q, want %q", pattern, got, want)
		}
	}
}

func TestSuggestedPatternAllowsForTimestamps(t *testing.T) {
	const text = "scan finished after 12.5 ms of work\nsort finished after 950 us of work\n"
	pattern := strings.Split(Advice(source.New("f", text, source.Options{})), "'")[1]
	stamped := "10:00:01 " + strings.Replace(text, "\n", "\n10:00:02 ", 1)
	got := readText(stamped, source.Options{Pattern: regexp.MustCompile(pattern)})
	if want := "1: name=scan; | time=12.5 ms;\n2: name=sort; | time=950 us;\n"; got != want {
		t.Errorf("%s gives %q, want %q", pattern, got, want)
	}
}

func TestPatternThatReadsNothingIsNotSuggested(t *testing.T) {
	if advice := Advice(source.New("f", "written in 2019,2020,2021\n", source.Options{})); strings.Contains(advice, "try") {
		t.Errorf("got %q", advice)
	}
}

func FuzzRead(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			input, _, _ := strings.Cut(string(file.Data), arrow)
			f.Add(input)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := source.New("f", text, source.Options{})
		Read(doc)
		for _, table := range doc.Tables {
			for _, c := range table.Columns {
				if len(c.Numbers()) > table.Len() {
					t.Fatalf("%q has %d values in %d rows", c.Name, len(c.Numbers()), table.Len())
				}
			}
		}
	})
}
