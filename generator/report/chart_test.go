package report

import (
	"fmt"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
)

var guessed = []config.Compare{{ID: "c", By: "version", Guessed: true}}

func seriesNames(c *plot.Chart) string {
	return fmt.Sprint(slice.Map(c.Series, func(s plot.Series) string { return s.Name }))
}

func TestALineJoinsOnlyOneThing(t *testing.T) {
	for _, test := range []struct{ name, results, want string }{
		{
			name:    "algorithms at sizes of their own",
			results: "algorithm,n,time_ms\nmul,10,1\nmul,20,8\nmul,40,64\nsort,1000,2\nsort,2000,5\nsort,4000,11\n",
			want:    "[mul sort]",
		},
		{
			name:    "a name for each size",
			results: "label,n,time_ms\ntiny,10,1\nsmall,20,8\nlarge,40,64\nhuge,80,500\n",
			want:    "[]",
		},
	} {
		c := reportOn(t, config.Experiment{}, test.results, "n").Views[0].Charts[0]
		if c.Kind != plot.Lines || seriesNames(c) != test.want {
			t.Errorf("%s: a chart of kind %d has the series %s, want lines %s",
				test.name, c.Kind, seriesNames(c), test.want)
		}
	}
}

func TestEveryBarHasItsOwnName(t *testing.T) {
	const results = `group,benchmark,codec,rows,time_ms
io,dump,json,10,3
io,dump,json,1000,200
io,dump,pickle,10,1
io,dump,pickle,1000,50
order,sort,,,120
`
	c := reportOn(t, config.Experiment{}, results, "rows").Views[0].Charts[0]
	want := `["dump, json, rows 1000" "sort" "dump, pickle, rows 1000" "dump, json, rows 10" "dump, pickle, rows 10"]`
	if got := fmt.Sprintf("%q", c.Panels[0].Categories); got != want || len(c.Series) > 0 {
		t.Errorf("the bars are %s in the series %s, want %s", got, seriesNames(c), want)
	}
}

// crossing has five operations at five sizes. Side ash starts quickly, and elm grows slowly.
func crossing(sides ...string) string {
	costs := map[string][2]float64{"ash": {1, 1}, "elm": {20, 0.25}, "oak": {30, 2}}
	results := "op,size,version,time_ms\n"
	for i, op := range []string{"get", "put", "scan", "drop", "merge"} {
		for _, size := range []float64{1, 10, 100, 1000, 10000} {
			for _, side := range sides {
				time := (costs[side][0] + costs[side][1]*size) * float64(i+1)
				results += fmt.Sprintf("%s,%g,%s,%g\n", op, size, side, time)
			}
		}
	}
	return results
}

// leaders names the series that is best at each place in a chart of ratios to the best.
func leaders(c *plot.Chart) (names []string) {
	for _, p := range c.Panels[0].Points {
		if p.Value == 1 {
			names = append(names, c.Series[p.Series].Name)
		}
	}
	return names
}

func TestTheFirstChartShowsWhereTheLeadChanges(t *testing.T) {
	const byKind = "op,version,time_ms\nget,ash,1\nget,elm,2\nget,oak,3\nscan,ash,900\nscan,elm,400\nscan,oak,800\n"
	for _, test := range []struct {
		name, results string
		dimensions    []string
		kind          plot.Kind
		want          string
	}{
		{"three sides", crossing("ash", "elm", "oak"), []string{"size"}, plot.Lines, "[ash ash elm elm elm]"},
		{"two sides", crossing("ash", "elm"), []string{"size"}, plot.Lines, "[ash ash elm elm elm]"},
		{"cases of unlike length", byKind, nil, plot.Bars, "[ash elm]"},
	} {
		r := reportOn(t, config.Experiment{Compares: byVersion}, test.results, test.dimensions...)
		c := r.Views[0].Charts[0]
		if got := fmt.Sprint(leaders(c)); c.Kind != test.kind || len(c.Panels) != 1 || got != test.want {
			t.Errorf("%s: %d panels of kind %d are led by %s, want one of kind %d led by %s",
				test.name, len(c.Panels), c.Kind, got, test.kind, test.want)
		}
	}
}

func TestARankingDrawsOnlyContestedCases(t *testing.T) {
	const results = "op,version,time_ms\nget,ash,1\nget,elm,2\nget,oak,3\nput,ash,2\nput,elm,3\nput,oak,4\nscan,ash,9\n"
	c := reportOn(t, config.Experiment{Compares: byVersion}, results).Views[0].Charts[0]
	if got := fmt.Sprint(c.Panels[0].Categories); got != "[get put]" {
		t.Errorf("the bars are of %s, want [get put]", got)
	}
}

func TestNothingIsDrawnWhereNothingDiffers(t *testing.T) {
	for name, r := range map[string]*Report{
		"a dead heat":         reportOn(t, config.Experiment{Compares: guessed}, "version,time_ms\nash,3\nelm,3\noak,3\n"),
		"percentiles of zero": reportOn(t, config.Experiment{}, "name,ops_per_sec,p50_ms,p99_ms\nget,900,0,0\n"),
	} {
		if c := r.Thumbnail(); c != nil {
			t.Errorf("%s has a chart: %v", name, c.Panels)
		}
	}
}

func TestFailuresStandApartFromGroupsOfBars(t *testing.T) {
	const results = "op,version,time_ms\nget,ash,1\nget,elm,2\nget,oak,3\nput,ash,2\nput,elm,3\nput,oak,timeout\n"
	c := reportOn(t, config.Experiment{Compares: guessed}, results).Thumbnail()
	if len(c.Panels) != 2 || fmt.Sprint(c.Panels[0].Categories) != "[put, oak]" {
		t.Errorf("the panels are %v, want the failure in one of its own", c.Panels)
	}
}
