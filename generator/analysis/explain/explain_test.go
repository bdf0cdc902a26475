package explain

import (
	"slices"
	"strings"
	"testing"

	"benchbook/generator/read"
)

func TestFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"name,task-clock (ms),cycles,instructions,elapsed (s)\na,2000,6000000000,9000000000,0.5\n": "ipc = instructions / cycles; " +
			"clock = cycles / task_clock / 1000000 GHz; busy_cpus = task_clock / elapsed / 1000",
		"name,task-clock (ms),cycles\na,2000.5,6000000\n":                 "clock = cycles / task_clock",
		"name,ipc,cycles,instructions\na,1.5,6000001,9000001\n":           "",
		"name,cache-misses,cache-references\na,1201,40311\nb,903,50127\n": "cache_miss_rate = 100 * cache_misses / cache_references %",
	} {
		file, err := read.Read("a.csv", strings.NewReader(text), read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range Formulas(file.Tables[0]) {
			got = append(got, strings.TrimSpace(c.Name+" = "+c.Expr+" "+c.Unit.Name))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCauses(t *testing.T) {
	for _, test := range []struct {
		factors Factors
		time    float64
		want    []Cause
	}{
		{Factors{2, 1, 1, 1}, 2, []Cause{Work}},
		{Factors{1.4, 0.5}, 2.8, []Cause{Pace}},
		{Factors{1.5, 0.5}, 3, []Cause{Pace, Work}},
		{Factors{1, 1, 1.25, 1}, 0.8, []Cause{Frequency}},
		{Factors{1, 1}, 2, nil},
	} {
		got := test.factors.Causes(test.time)
		if !slices.Equal(got, test.want) {
			t.Errorf("%v for %v: got %v, want %v", test.factors, test.time, got, test.want)
		}
	}
}
