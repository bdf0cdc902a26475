package report

import (
	"fmt"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
)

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
