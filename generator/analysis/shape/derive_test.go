package shape

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// derive merges files and adds the column x.
func derive(t *testing.T, expr string, files ...string) (*Result, error) {
	t.Helper()
	var inputs []Input
	for _, text := range files {
		inputs = append(inputs, input(t, text, config.Data{}))
	}
	r, err := Merge(inputs)
	if err != nil {
		t.Fatal(err)
	}
	return r, r.Apply(nil, []config.Column{{Name: "x", Expr: expr}})
}

// estimates returns the estimates of x, in order.
func estimates(t *testing.T, expr string, files ...string) (found []*compare.Estimate) {
	t.Helper()
	r, err := derive(t, expr, files...)
	if err != nil {
		t.Fatal(err)
	}
	pool := compare.NewPool(r.Table)
	for _, c := range pool.Cases {
		if e := pool.Estimate(c, r.Table.FindColumn("x")); e != nil {
			found = append(found, e)
		}
	}
	return found
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Abs(b) }

// skewed has a median of 2 and a mean of 4.
const skewed = `{"results":[{"command":"pack","mean":4,"stddev":4.5,"times":[1,2,2,3,12],"parameters":{"level":"1"}}]}`

func TestFormulaUsesTheValueShown(t *testing.T) {
	for expr, want := range map[string]float64{"8 / time": 4, "time + 1": 3, "1000 * time": 2000, "sum(time)": 2, "-1 * time": -2} {
		if got := estimates(t, expr, skewed)[0].Value; !near(got, want) {
			t.Errorf("%s is %v, want %v", expr, got, want)
		}
	}
	if got := fmt.Sprint(estimates(t, "12 / time", skewed)[0].Samples); got != "[12 6 6 4 1]" {
		t.Errorf("the runs of 12 / time are %s", got)
	}
}

func TestFormulaKeepsAnError(t *testing.T) {
	e := estimates(t, "100 / time", "name,time_ms,stddev,runs\na,4.5,0.45,10\n")[0]
	if !near(e.Summary.Error, e.Value/10) || !e.Tested() {
		t.Errorf("got %v ± %v, want a tenth", e.Value, e.Summary.Error)
	}
}

func TestFormulaOfAFailureFails(t *testing.T) {
	for _, expr := range []string{"2 * time", "2 / time"} {
		r, _ := Merge([]Input{input(t, "name,time_ms\na,2.5\nb,5.5\n", config.Data{})})
		r.Table.Fail(1, dataset.Crashed)
		err := r.Apply(nil, []config.Column{{Name: "x", Expr: expr}})
		if got := r.Table.FindColumn("x").Failure(1); err != nil || got != dataset.Crashed {
			t.Errorf("%s: the failure is %q, %v", expr, got, err)
		}
	}
}

const sizes = "level,input_bytes\n1,1001\n3,3003\n"

func TestJoin(t *testing.T) {
	found := estimates(t, "input / time", sizes, skewed)
	if len(found) != 1 || found[0].Value != 500.5 || len(found[0].Samples) != 5 {
		t.Errorf("got %+v, want 500.5 from five runs", found)
	}
	times := "tool,level,time_s\na,1,1.1\na,1,2.2\na,1,7.7\nb,3,3.3\nb,9,4.4\n"
	found = estimates(t, "input / time", times, sizes)
	if len(found) != 2 || !near(found[0].Value, 455) || found[0].N != 3 || !near(found[1].Value, 910) {
		t.Errorf("got %+v, want 455 from three runs, and 910", found)
	}
	if r, _ := derive(t, "input / time", times, sizes); !strings.Contains(r.Warnings.Error(), "1 case of time with no partner") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestJoinKeepsTheNoiseOfBothSides(t *testing.T) {
	steady := "name,pack_s\n" + strings.Repeat("a,4.001\na,4.002\n", 4)
	noisy := "name,unpack_s\na,1.5\na,2.1\na,2.5\na,1.8\na,2.3\n"
	e := estimates(t, "pack / unpack", steady, noisy)[0]
	if !near(e.Value, 4.0015/2.1) || !(e.High > 1.1*e.Value) {
		t.Errorf("got %v, up to %v; want 1.905 with the noise of unpack", e.Value, e.High)
	}
	if e := estimates(t, "pack / unpack", steady, "name,unpack_s\na,2.1\n")[0]; e.Tested() {
		t.Error("one run of unpack gave an interval")
	}
}

func TestJoinProblems(t *testing.T) {
	for want, files := range map[string][]string{
		"none agree in name":  {"name,input_bytes\na,1001\n", "name,time_s\nb,1.5\n"},
		"has several time to": {"kind,input_bytes\na,1001\nb,1003\n", "tool,time_s\nc,1.5\nd,2.5\n"},
	} {
		if _, err := derive(t, "input / time", files...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want one with %q", err, want)
		}
	}
}

func TestMissingValueIsNotJoined(t *testing.T) {
	if found := estimates(t, "memory / time", "name,time_s,memory_mb\na,1.5,3.3\na,2.5,NA\n"); found[0].N != 1 {
		t.Errorf("got %d runs, want only the one that has both", found[0].N)
	}
}

func TestTrace(t *testing.T) {
	const times = "name,size,time_s\na,10,1.5\na,20,2.5\nb,10,3.5\nb,20,4.5\n"
	for _, c := range []struct {
		expr, want string
		files      []string
	}{
		{"time - at(time, size, 10)", "time:5 time:4", []string{times}},
		{`time / sum(name == "a" ? time : 0)`, "time:5 time:2 time:3", []string{times}},
		{"sum(time / sum(time), name)", "time:4 time:2 time:3 time:5", []string{times}},
		{"input / time", "input:3 time:5", []string{times, "name,input_bytes\na,1001\nb,1003\n"}},
	} {
		r, err := derive(t, c.expr, c.files...)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, cell := range r.Derivations[0].Trace([]int{3}, 10) {
			got = append(got, fmt.Sprint(cell.Column.Name, ":", r.Table.Lines[cell.Row]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s read %v, want %s", c.expr, got, c.want)
		}
	}
}
