package shape

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/unit"
)

func input(t *testing.T, text string, data config.Data) Input {
	t.Helper()
	file, err := read.Read("runs", strings.NewReader(text), read.Options{Options: data.Options})
	if err != nil {
		t.Fatal(err)
	}
	return Input{Data: data, Tables: file.Tables}
}

func describeRows(t *dataset.Table) string {
	var rows []string
	for row, c := range t.Cases {
		var words []string
		for _, l := range t.Labels(c) {
			words = append(words, l.Name+"="+l.Value)
		}
		for _, column := range t.Columns {
			if column.Has(row) {
				words = append(words, fmt.Sprint(column.Name, ":", column.Value(row), column.Unit.Name))
			}
		}
		rows = append(rows, strings.Join(words, " "))
	}
	return strings.Join(rows, "; ")
}

func TestMerge(t *testing.T) {
	label := func(value string) config.Data {
		return config.Data{Labels: []config.Label{{Name: "side", Value: value}}}
	}
	for name, c := range map[string]struct {
		inputs []Input
		want   string
	}{
		"units convert, and spellings join": {
			[]Input{input(t, "name,time (µs)\na,985.5\n", label("old")), input(t, "Name,Time (ms)\na,1.004\n", label("new"))},
			"name=a side=old time:985.5µs; name=a side=new time:1004µs",
		},
		"units that do not convert stay apart": {
			[]Input{input(t, "name,score (ms)\na,1.5\n", label("old")), input(t, "name,score (MB)\na,2.5\n", label("new"))},
			"name=a side=old score:1.5ms; name=a side=new score (B):2.5MB",
		},
		"split": {
			[]Input{input(t, "name,old_ms,new_ms\na,1.5,2.5\n", config.Data{Split: regexp.MustCompile(`^(?P<side>old|new)$`)})},
			"name=a side=old time:1.5ms; name=a side=new time:2.5ms",
		},
		"spread and ignore": {
			[]Input{input(t, `{"name":"a","tag":"x","ms":[1.5,2.5]}`+"\n", config.Data{Ignore: []string{"tag"}, Spread: &config.Spread{Name: "n", Values: []string{"8", "9"}}})},
			"name=a n=8 ms:1.5ms; name=a n=9 ms:2.5ms",
		},
		"home folders are hidden, and stay distinct": {
			[]Input{input(t, "name,time_s\n/home/ann/run,1.5\n/home/bob/run,2.5\nC:\\Users\\Ann Lee\\run,3.5\nGET /api/home/page,4.5\n", config.Data{})},
			`name=~/run time:1.5s; name=~/run (2) time:2.5s; name=~\run time:3.5s; name=GET /api/home/page time:4.5s`,
		},
	} {
		if r, err := Merge(c.inputs); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describeRows(r.Table); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestInputsAreLeftAsTheyWere(t *testing.T) {
	const text = "name,size,time_ms\na,10,2.5\nb,10,0.1\nc,20,5.5\n"
	for _, data := range []config.Data{{}, {Labels: []config.Label{{Name: "side", Value: "old"}}}} {
		in := input(t, text, data)
		before := describeRows(in.Tables[0])
		r, err := Merge([]Input{in})
		if err != nil {
			t.Fatal(err)
		}
		err = r.Apply([]config.Exclude{{Where: "time < 1"}}, []config.Column{
			{Name: "time", Unit: new(unit.Parse("s"))},
			{Name: "each", Expr: "time / size"},
			{Name: "name", Expr: "upper(name)"},
		})
		if after := describeRows(in.Tables[0]); err != nil || after != before {
			t.Errorf("the input became %s, %v; it was %s", after, err, before)
		}
	}
}

func TestFailuresSurviveAMerge(t *testing.T) {
	in := input(t, "name,time_ms\na,2.5\nb,5.5\n", config.Data{Labels: []config.Label{{Name: "side", Value: "old"}}})
	in.Tables[0].Fail(1, dataset.TimedOut)
	r, err := Merge([]Input{in})
	if err != nil || r.Table.Len() != 2 || r.Table.Columns[0].Failure(1) != dataset.TimedOut {
		t.Errorf("got %s, %v; want b to have timed out", describeRows(r.Table), err)
	}
}

func TestLabelsForCircumstancesAreContext(t *testing.T) {
	r, _ := Merge([]Input{input(t, "name,time_s\na,1.5\n", config.Data{Labels: []config.Label{{Name: "git_commit", Value: "abc"}, {Name: "batch", Value: "8"}}})})
	if !r.Table.FindDimension("git_commit").Context || r.Table.FindDimension("batch").Context {
		t.Error("a commit is context, and a batch size is not")
	}
}

func TestUnitsThatDoNotConvertAreNamed(t *testing.T) {
	r, _ := Merge([]Input{input(t, "name,time (ms)\na,1.5\n", config.Data{}), input(t, "name,time\na,2.5\n", config.Data{})})
	if got := r.Warnings.Error(); !strings.HasPrefix(got, "runs:2:1: warning: time is in no unit here") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestMergeProblems(t *testing.T) {
	for want, data := range map[string]config.Data{
		`did you mean "name"`:      {Has: []string{"nmae"}},
		"split matches no metric":  {Split: regexp.MustCompile(`^(?P<n>\d+)$`)},
		"the case at runs:2 has 1": {Spread: &config.Spread{Name: "n", Values: []string{"8", "9"}}},
	} {
		if _, err := Merge([]Input{input(t, "name,time_s\na,1.5\n", data)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want one with %q", err, want)
		}
	}
}

func TestApply(t *testing.T) {
	r, _ := Merge([]Input{input(t, "name,size,time_ms\na1,10,2.5 ± 0.5\na2,20,5.5 ± 0.5\nb,10,0.1 ± 0.1\n", config.Data{})})
	err := r.Apply([]config.Exclude{{Where: "time < 1"}}, []config.Column{
		{Name: "each", Expr: "1000 * time / size", Unit: new(unit.Parse("µs"))},
		{Name: "name", Expr: `replace(name, "[0-9]", "")`},
	})
	if want := "name=a size=10 time:2.5ms each:250µs; name=a size=20 time:5.5ms each:275µs"; err != nil || describeRows(r.Table) != want {
		t.Fatalf("got %s, %v\nwant %s", describeRows(r.Table), err, want)
	}
	if got := r.Table.FindColumn("each").Summary(1).Error; got != 25 {
		t.Errorf("the error of a multiple is %g, want it scaled to 25", got)
	}
	if got := fmt.Sprint(r.Exclusions[0].Excerpts[0].Spans, r.Derivations[1].Joins, len(r.Warnings)); got != "[4] [{a 2}] 0" {
		t.Errorf("excluded lines, joins and warnings are %s", got)
	}
	if r.Apply(nil, []config.Column{{Name: "size", Expr: "nil"}}); len(r.Warnings) != 1 {
		t.Errorf("pooling two cases gave the warnings %v, want one", r.Warnings)
	}
}
