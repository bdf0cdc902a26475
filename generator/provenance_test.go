package generator

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/render/html"
	"benchbook/generator/report"
)

var numberPattern = regexp.MustCompile(`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)

// holds reports whether a line has a number, with or without separators of thousands.
func holds(line string, want float64) bool {
	for _, text := range numberPattern.FindAllString(line+" "+strings.ReplaceAll(line, ",", ""), -1) {
		if v, _ := strconv.ParseFloat(text, 64); math.Abs(v-want) <= 1e-12*math.Abs(want) {
			return true
		}
	}
	return false
}

// A quotation is a value that a page's panel says stands on a line.
type quotation struct {
	source, line int
	text         string
}

// quotations reads them from the data that a page gives its script.
func quotations(t *testing.T, markup string) (all []quotation) {
	_, data, _ := strings.Cut(markup, `id="page.origins">`)
	data, _, _ = strings.Cut(data, "</script>")
	var page struct{ Origins [][]json.RawMessage }
	decode := func(from []byte, into any) {
		if err := json.Unmarshal(from, into); err != nil {
			t.Fatal(err)
		}
	}
	decode([]byte(data), &page)
	for _, origin := range page.Origins {
		var excerpts [][3]json.RawMessage
		decode(origin[5], &excerpts)
		for _, excerpt := range excerpts {
			var q quotation
			var values [][2]json.RawMessage
			decode(excerpt[0], &q.source)
			decode(excerpt[2], &values)
			for _, value := range values {
				decode(value[0], &q.line)
				decode(value[1], &q.text)
				all = append(all, q)
			}
		}
	}
	return all
}

func TestCitedLinesHoldTheirValues(t *testing.T) {
	project, err := config.Load(exampleConfig)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Files.Close()
	site, err := html.New(project, true)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range project.Experiments {
		t.Run(e.ID, func(t *testing.T) {
			page := examplePage(t, e.ID)
			markup, err := site.Standalone(page, false)
			if err != nil {
				t.Fatal(err)
			}
			lines := make([][]string, len(page.Files))
			for i, file := range page.Files {
				if file.Source.Citation == dataset.ByFile {
					continue // a profile or a history, of which no line may be cited
				}
				text, err := os.ReadFile(file.Source.Name)
				if err != nil {
					t.Fatal(err)
				}
				lines[i] = strings.Split(string(text), "\n")
			}
			quoted := quotations(t, string(markup))
			if len(quoted) == 0 {
				t.Error("the page quotes nothing")
			}
			for _, q := range quoted {
				value := q.text[strings.Index(q.text, "=")+1:]
				want, _ := strconv.ParseFloat(numberPattern.FindString(value), 64)
				own := lines[q.source]
				if own == nil && q.line == 0 {
					continue
				}
				// In a file of records a value has no line of its own, but it must be there.
				if page.Files[q.source].Source.Citation == dataset.ByRecord && q.line == 0 {
					own, q.line = []string{strings.Join(own, " ")}, 1
				}
				if q.line < 1 || q.line > len(own) || !holds(own[q.line-1], want) {
					t.Errorf("line %d of %s does not hold %s", q.line, page.Files[q.source].Source.Public, q.text)
				}
			}
		})
	}
}

// explained returns the explanation of one selection.
func explained(t *testing.T, page *html.Page, words string) report.Explanation {
	figure, err := page.Select(selection(words))
	if err != nil {
		t.Fatal(err)
	}
	var ledger report.Ledger
	ledger.Number(figure.Origin)
	return slices.Collect(page.Explain(&ledger))[0]
}

func TestFormulasCiteWhatTheyReadInOtherRows(t *testing.T) {
	cost := explained(t, examplePage(t, "branch-patterns"), "value, miss_cost, pattern=random")
	if cost.Excerpts[0].Lines != "11, 13, 31, 33" {
		t.Errorf("the cost of a miss rests on %+v", cost.Excerpts)
	}
	page, _, err := pageOf(t, "name,group,time_ms\na,x,1.5\nb,y,2\nc,x,4.5\n", `column = [
	{ name = "whole", expr = "sum(time, group)" },
	{ name = "part", expr = "time / whole" },
]`)
	if err != nil {
		t.Fatal(err)
	}
	got := explained(t, page, "value, part, name=a")
	if want := "[{0 2, 4 false [{2 time = 1.5 ms} {4 time = 4.5 ms}]}]"; fmt.Sprint(got.Excerpts) != want {
		t.Errorf("got %v, want %s", got.Excerpts, want)
	}
	if !strings.Contains(got.Method, "time / whole, where whole is sum(time, group)") {
		t.Errorf("the method is %q", got.Method)
	}
}

func TestAValueInIndentedJSONIsCitedByItsOwnLine(t *testing.T) {
	page, _, err := pageOf(t, "[\n {\n  \"name\": \"a\",\n  \"time_ms\": 1.5\n },\n {\n  \"name\": \"b\",\n  \"time_ms\": 2.5\n }\n]\n", "")
	if err != nil {
		t.Fatal(err)
	}
	got := explained(t, page, "value, time, name=b").Excerpts[0]
	if got.Lines != "8" || fmt.Sprint(got.Values) != "[{8 2.5 ms}]" {
		t.Errorf("got %+v", got)
	}
}

func TestAValueWithNoLineOfItsOwnIsCitedByItsRecord(t *testing.T) {
	page, _, err := pageOf(t, `{
  "results": [
    {
      "command": "make",
      "mean": 1.5,
      "stddev": 0.1,
      "median": 1.5,
      "user": 1.0,
      "system": 0.2,
      "min": 1.4,
      "max": 1.6,
      "times": [1.4, 1.5, 1.6]
    }
  ]
}
`, "")
	if err != nil {
		t.Fatal(err)
	}
	got := explained(t, page, "value, user").Excerpts[0]
	if !got.InRecords || got.Lines != "3" || fmt.Sprint(got.Values) != "[{0 1 s}]" {
		t.Errorf("got %+v", got)
	}
}

func TestAValueThatItsReaderWorkedOutIsNotQuoted(t *testing.T) {
	page, _, err := pageOf(t, `# Samples: 4K of event 'cpu-clock'
# Event count (approx.): 1000000000
#
# Overhead  Command  Shared Object  Symbol
# ........  .......  .............  ......
#
    75.00%  app      app            [.] parse
    25.00%  app      app            [.] print
`, "")
	if err != nil {
		t.Fatal(err)
	}
	got := explained(t, page, "value, self, function=parse").Excerpts[0].Values
	if want := "[{7 works out as 750000000 ns}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAPercentileOfALogCitesTheWholeFile(t *testing.T) {
	log := "response-time,DNS+dialup,DNS,Request-write,Response-delay,Response-read,status-code,offset\n"
	for i := range 400 {
		log += fmt.Sprintf("0.%04d,0.0001,0.0000,0.0000,0.0010,0.0001,200,%.3f\n", 10+i*37%400, float64(i)/100)
	}
	page, _, err := pageOf(t, log, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := explained(t, page, "value, latency_p50").Excerpts[0]; got.Lines != "" || got.Values[0].Line != 0 {
		t.Errorf("got %+v", got)
	}
}
