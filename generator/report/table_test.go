package report

import (
	"fmt"
	"strings"
	"testing"

	"benchbook/generator/config"
)

func tableOf(metrics ...string) config.Experiment {
	return config.Experiment{
		Compares: byVersion,
		Views:    []config.View{{ID: "v", Of: "c", Kind: config.Table, Metrics: metrics}},
	}
}

// Only a and b have a time, and only b and c a number of cycles.
const uneven = `name,version,time_ms,cycles
a,old,8,
a,new,4,
b,old,2,100
b,new,1,200
c,old,,100
c,new,,800
`

func TestGeomeanCoversEveryRowOfItsMetric(t *testing.T) {
	for want, e := range map[string]config.Experiment{
		"geomean | 4 [of 2] | 2 | −50.0% | 100 [of 2] | 400 | 4.00×": tableOf("time", "cycles"),
		"geomean | 100 [of 2] | 400 | 4.00× | 4 [of 2] | 2 | −50.0%": tableOf("cycles", "time"),
	} {
		if got := grid(reportOn(t, e, uneven).Views[0].Tables[0].Footer); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCaptionCountsEachMetricsRuns(t *testing.T) {
	const results = "name,version,time_ms,cycles\na,old,8,5\na,old,9,\na,new,4,7\na,new,5,\n"
	for _, of := range []string{"c", ""} {
		for _, kind := range []config.Kind{config.Table, config.Bars} {
			e := tableOf("time", "cycles")
			e.Views[0].Of, e.Views[0].Kind = of, kind
			got := strings.Join(reportOn(t, e, results).Views[0].Remarks, " ")
			for _, want := range []string{
				"For time, each value is the median of 2 runs",
				"For cycles, each value is one run",
			} {
				if strings.Count(got, want) != 1 {
					t.Errorf("%s of %q: the caption is %q, want %q once", kind, of, got, want)
				}
			}
		}
	}
}

func TestCaptionMentionsOnlyWhiskersThatAreDrawn(t *testing.T) {
	results := "name,version,time_ms\n"
	for i := range 6 {
		results += fmt.Sprintf("a,old,8.%d\na,new,4.%[1]d\nb,old,3.%[1]d\nb,new,2.%[1]d\n", i)
	}
	for kind, want := range map[config.Kind]bool{config.Bars: true, config.Stack: false, config.Heatmap: false} {
		views := []config.View{{ID: "v", Kind: kind, X: "name", Metrics: []string{"time"}}}
		got := strings.Join(reportOn(t, config.Experiment{Views: views}, results).Views[0].Remarks, " ")
		if !strings.Contains(got, "95% interval") || strings.Contains(got, "whiskers") != want {
			t.Errorf("%s: the caption is %q", kind, got)
		}
	}
	for kind, want := range map[config.Kind]bool{config.Ratio: true, config.Heatmap: false} {
		e := tableOf("time")
		e.Views[0].Kind, e.Views[0].X = kind, "name"
		if got := strings.Join(reportOn(t, e, results).Views[0].Remarks, " "); strings.Contains(got, "whiskers") != want {
			t.Errorf("%s of changes: the caption is %q", kind, got)
		}
	}
}

func TestListedRowsAddUpToTheTotal(t *testing.T) {
	results := "name,version,time_ms\n"
	for i := range 130 {
		results += fmt.Sprintf("f%d,old,%d\nf%[1]d,new,%[3]d\n", i, i+1, 2*i+2)
	}
	e := tableOf("time")
	e.Compares = []config.Compare{{ID: "c", By: "version", Total: []string{"time"}}}
	e.Views[0].Top = 5
	result := analyze(t, e, results)
	result.Pool.Table.Columns[0].Additive = true // as a profile's is
	r, _ := New(result)
	table := r.Views[0].Tables[0]
	if table.Unlisted == nil {
		t.Fatalf("no row stands for the tail of %d rows", len(table.Rows))
	}
	for name, table := range map[string]*Table{"unfolded": table, "folded": table.Cut()} {
		var values []float64
		for _, cells := range Cells(table.AllRows()) {
			values = append(values, cells[1].Value)
		}
		sum, total := 0.0, values[len(values)-1]
		for _, v := range values[:len(values)-1] {
			sum += v
		}
		if sum != 130*131/2 || total != sum {
			t.Errorf("%s, the rows add up to %v and the total is %v", name, sum, total)
		}
	}
}

func TestAPercentileIsNotCalledOneRun(t *testing.T) {
	r := reportOn(t, config.Experiment{}, "name,latency_p99_ms\na,8\nb,9\n")
	if got := strings.Join(r.Views[0].Remarks, " "); !strings.HasPrefix(got, "Each value is a single figure") {
		t.Errorf("the caption is %q", got)
	}
}
