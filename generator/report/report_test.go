package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/read/source"
)

// analyze returns the result of an experiment on one file, some of whose columns are dimensions.
func analyze(t *testing.T, e config.Experiment, results string, dimensions ...string) *analysis.Result {
	t.Helper()
	opts := read.Options{Options: source.Options{Dimensions: dimensions}}
	file, err := read.Read("runs.csv", strings.NewReader(results), opts)
	if err != nil {
		t.Fatal(err)
	}
	file.Source.Public = "runs.csv"
	result, _, err := analysis.Analyze(analysis.Input{
		Experiment: &e, Files: []*read.File{file}, Blocks: []shape.Input{{Tables: file.Tables}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func reportOn(t *testing.T, e config.Experiment, results string, dimensions ...string) *Report {
	t.Helper()
	r, err := New(analyze(t, e, results, dimensions...))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var byVersion = []config.Compare{{ID: "c", By: "version"}}

// grid returns some rows as lines of text, with each cell's note in brackets.
func grid(rows []Row) string {
	var lines []string
	for _, cells := range Cells(rows) {
		var texts []string
		for _, cell := range cells {
			text := cell.Text
			if cell.Note != "" {
				text += " [" + cell.Note + "]"
			}
			texts = append(texts, text)
		}
		lines = append(lines, strings.Join(texts, " | "))
	}
	return strings.Join(lines, "\n")
}

// everything returns all that a report says, with the explanation of each figure in its tables.
func everything(r *Report) string {
	var b strings.Builder
	var ledger Ledger
	fmt.Fprintln(&b, r.Finding)
	for _, v := range slices.Concat(r.Views, r.Appendix) {
		fmt.Fprintln(&b, v.ID, v.Title, v.Lead, v.Remarks)
		for _, c := range v.Charts {
			fmt.Fprintln(&b, *c)
		}
		for _, table := range v.Tables {
			ledger.NumberRows(table.AllRows())
			fmt.Fprintln(&b, grid(table.AllRows()))
		}
	}
	fmt.Fprintln(&b, slices.Collect(r.Explain(&ledger)))
	return b.String()
}

// repeated returns results in which each of some cases has eight runs a side, and the new side
// takes a factor times as long.
func repeated(factors ...float64) string {
	results := "name,version,time_ms\n"
	for i, factor := range factors {
		for run := range 8 {
			time := float64(10*(i+1)) * (1 + float64(run*5%8)/2000)
			results += fmt.Sprintf("n%d,old,%.4f\nn%[1]d,new,%.4[3]f\n", i, time, time*factor)
		}
	}
	return results
}

func TestAReportIsAFunctionOfItsResult(t *testing.T) {
	result := analyze(t, config.Experiment{Compares: byVersion}, repeated(1, 1.5, 0.5, 3))
	first, _ := New(result)
	want := everything(first)

	// Neither another report nor any question put to this one may show in it.
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			first.MetricTable(first.Comparisons[0].Metrics[0])
			first.Select(analysis.Selection{Verb: "ratio", Metric: "time", Summary: "geomean"})
			first.WithViews(func(*View) *View { return &View{} })
			second, _ := New(result)
			for _, r := range []*Report{first, second} {
				if got := everything(r); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			}
		})
	}
	wg.Wait()
}

func TestFindingTellsOneChange(t *testing.T) {
	for factor, want := range map[float64]string{
		3:    "3.00× as long as old",
		1.5:  "50.0% longer than old",
		0.75: "25.0% less time than old",
		0.25: "4.00× as fast as old",
	} {
		r := reportOn(t, config.Experiment{Compares: byVersion}, repeated(factor))
		if got := r.Finding.String(); !strings.Contains(got, want) {
			t.Errorf("at %v the finding is %q, want %q in it", factor, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	r := reportOn(t, config.Experiment{Compares: byVersion}, "name,version,time_ms\na,old,10\na,new,5\nb,old,2\nb,new,16\n")
	a, old := dataset.Label{Name: "name", Value: "a"}, dataset.Label{Name: "version", Value: "old"}
	for _, test := range []struct {
		verb, summary string
		labels        []dataset.Label
		want          string
	}{
		{verb: "value", labels: []dataset.Label{a, old}, want: "10 ms"},
		{verb: "value", labels: []dataset.Label{old}, summary: "total", want: "12 ms"},
		{verb: "ratio", labels: []dataset.Label{a}, want: "0.500×"},
		{verb: "speedup", labels: []dataset.Label{a}, want: "2.00×"},
		{verb: "change", labels: []dataset.Label{a}, want: "−50.0%"},
		{verb: "difference", labels: []dataset.Label{a}, want: "−5 ms"},
		{verb: "ratio", summary: "geomean", want: "2.00×"},
		{verb: "ratio", want: "matches 2 things"},
		{verb: "share", labels: []dataset.Label{a}, want: "has no share"},
	} {
		s := analysis.Selection{Verb: test.verb, Metric: "time", Labels: test.labels, Summary: test.summary}
		got, err := r.Select(s)
		if err != nil && !strings.Contains(err.Error(), test.want) || err == nil && got.Text != test.want {
			t.Errorf("%+v: got %q, %v", test, got.Text, err)
		}
	}
}

func TestClaimsShowTheirEvidence(t *testing.T) {
	r := reportOn(t, config.Experiment{Compares: byVersion, Claims: []config.Claim{
		{Text: "a gains", Where: `name == "a"`, Holds: "ratio < 1"},
		{Text: "all gain", Holds: "ratio < 1"},
		{Text: "all are short", Holds: "value < 20"},
	}}, "name,version,time_ms\na,old,10\na,new,5\nb,old,2\nb,new,16\n")
	const evidence = "a: time is 5 ms for new against 10 ms"
	if c := r.Claims[0]; c.Failure != nil || !strings.HasPrefix(c.Evidence[0].String(), evidence) {
		t.Errorf("the true claim has %q, %v", c.Evidence, c.Failure)
	}
	if c := r.Claims[1]; !strings.Contains(fmt.Sprint(c.Failure), "fails on 1 of 2 rows: b: time is 16 ms") {
		t.Errorf("the false claim has %v", c.Failure)
	}
	if c := r.Claims[2]; c.Failure != nil || c.Rows != 4 {
		t.Errorf("the claim about values has %d rows, %v", c.Rows, c.Failure)
	}
}
