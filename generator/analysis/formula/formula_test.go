package formula

import (
	"math"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/dataset"
)

// sample has four rows. The last has no time.
func sample() *dataset.Table {
	t := &dataset.Table{Sources: []*dataset.Source{{Public: "runs.csv"}}}
	column := t.Column(dataset.MetricFromHeader("Time (ms)"))
	for i, labels := range [][2]string{{"sort-a", "8"}, {"sort-a", "16"}, {"scan", "8"}, {"scan", "auto"}} {
		row := t.AddRow(t.Case(dataset.Label{Name: "Job-name", Value: labels[0]}, dataset.Label{Name: "size", Value: labels[1]}), i+1)
		column.Set(row, []float64{2, 6, 2, math.NaN()}[i])
	}
	return t
}

func TestGroupsWithinACase(t *testing.T) {
	table := sample()
	table.Cases = slices.Repeat(table.Cases[:1], table.Len())
	for text, want := range map[string]float64{`sum(time, size)`: 10, `sum(time, size, time > 3)`: 6, `count(time, is_copy)`: 2} {
		if v, err := Compile(text, RowScope(table)); err != nil || v.Number(1) != want {
			t.Errorf("%s is %v, want %v (error: %v)", text, v.Number(1), want, err)
		}
	}
}

func TestEvaluate(t *testing.T) {
	for text, want := range map[string]string{
		`time_ms * 2 + 1`:                "5 13 5 _",
		`time / (size - 8)`:              "_ 0.75 _ _",
		`time ** 0`:                      "1 1 1 _",
		`time ?? 0`:                      "2 6 2 0",
		`time > 3`:                       "false true false _",
		`!(time > 3)`:                    "true false true _",
		`time > 3 || job_name == "scan"`: "false true true true",
		`time > 3 && job_name != "scan"`: "false true false false",
		`time == nil`:                    "false false false true",
		`size == 8.0`:                    "true false true false",
		`size != 8`:                      "false true false true",
		`size > 9`:                       "false true false _",
		`size not in [8, "auto"]`:        "false true false false",
		`job_name matches "^so" ? "hot" : job_name`: "hot hot scan scan",
		`job_name + "/" + size`:                     "sort-a/8 sort-a/16 scan/8 scan/auto",
		`capture(job_name, "-(.)$")`:                "a a _ _",
		`replace(upper(job_name), "S(.)", "$1")`:    "ORT-A ORT-A CAN CAN",
		`time / sum(time)`:                          "0.2 0.6 0.2 _",
		`median(time, job_name)`:                    "4 4 2 2",
		`percentile(time, 75, job_name)`:            "5 5 2 2",
		`count(time, job_name, size)`:               "1 1 1 _",
		`time - at(time, size, 8)`:                  "0 4 0 _",
		`max(log2(size), 3.5)`:                      "3.5 4 3.5 _",
		`is_copy`:                                   "false false true false",
		`file`:                                      "runs.csv runs.csv runs.csv runs.csv",
	} {
		v, err := Compile(text, RowScope(sample()))
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got []string
		for row := range 4 {
			if got = append(got, Label(v)(row)); got[row] == "" {
				got[row] = "_"
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, want %s", text, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		`tiem > 1`:                       `did you mean "time"`,
		`size = 8`:                       "at character 6",
		`time`:                           "is not a condition",
		`time && size > 1`:               "time is not a condition",
		`time == "fast"`:                 "is text, where a number is needed",
		`job_name matches "("`:           "missing closing )",
		`medain(time) > 1`:               `did you mean "median"`,
		`at(time, size, 9) > 1`:          `"9" is not a value of size`,
		`at(time) > 1`:                   "at(x, dimension, value)",
		`len(1..1000000000) > 1`:         "unknown function len",
		`job.name == "a"`:                "cannot be used",
		strings.Repeat("1+", 5000) + "1": "exceeds maximum allowed nodes",
		strings.Repeat("(", 1_000_000):   "past the limit",
	} {
		if _, err := Condition(text, RowScope(sample())); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: error is %v, want one with %q", text, err, want)
		}
	}
}

func TestMultiple(t *testing.T) {
	for text, want := range map[string]bool{
		"time": true, "1e3 * time / size": true, "1 / time": false, "time * time": false, "time + 1": false, "time / sum(time)": false,
	} {
		if v, _ := Compile(text, RowScope(sample())); (v.Multiple != nil) != want {
			t.Errorf("%s is a multiple of time: %v, want %v", text, !want, want)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`at(time, size, 8) > median(time, job_name) ? "a" : capture(job_name, "s(.)") ?? nil`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Compile(text, RowScope(sample()))
		for row := 0; err == nil && row < 4; row++ {
			if Label(v)(row); v.Number != nil && math.IsInf(v.Number(row), 0) {
				t.Errorf("%s is infinite", text)
			}
		}
	})
}
