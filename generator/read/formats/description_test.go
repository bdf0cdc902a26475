package formats

import (
	"fmt"
	"strings"
	"testing"

	"benchbook/generator/diag"
	"benchbook/generator/read/harness/harnesstest"
)

func TestFigures(t *testing.T) {
	for _, test := range []struct{ text, bare, want string }{
		{"1,200", "ms", "1200 ms"},
		{"4.06us", "ms", "4.06 us"},
		{"10.2k", "ops/s", "10.2 kops/s"},
		{"7.24MB", "B/s", "7.24 MB/s"},
		{"30.0/min", "req/s", "30 req/min"},
		{"1.50m", "ms", "90 s"},
		{"1m30.5s", "ms", "90.5 s"},
		{"1:02:03.5", "s", "3723.5 s"},
		{"2166.6K", "usec", "2.1666e+06 usec"},
		{"29.410,19", "req/s", "29410.19 req/s"},
		{"100,000%", "%", "100 %"},
		{"1 023", "ms", "1023 ms"},
		{"-nanus", "ms", errAbsent.Error()},
		{"12 MB", "ms", errUnit.Error()},
		{"1.2.3", "ms", errNumber.Error()},
	} {
		f, err := notation{decimal: '.'}.figure(test.text, test.bare)
		got := fmt.Sprint(f.value, " ", f.unit.Name)
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%q among %s is %s, want %s", test.text, test.bare, got, test.want)
		}
	}
}

func TestMistakesAreLocated(t *testing.T) {
	const head = "name = 'x'\nsignature = 'took'\n"
	const metrics = "\n[metrics]\ntime = 's'"
	for text, want := range map[string]string{
		head + "lines = ['a {time}',\n 'b {time']" + metrics:           "f:4:2: error: a { is never closed",
		head + "lines = '{time} {$kind max}'" + metrics:                "f:3:9: error: nothing finds the field that $kind stands for",
		head + "lines = '{time}'\ndimensions = 'size'" + metrics:       `f:4:14: error: nothing finds the field "size"`,
		head + "lines = '{time}'" + metrics + "\nrate = '/s'":          `f:6:8: error: nothing finds the field "rate"`,
		head + "lines = '{time}'\n[metrics]\ntime = { kind = 'sd' }":   `f:5:17: error: kind cannot be "sd"`,
		head + "lines = '{time}'\n[minor]\ntime = 's'":                 "needs a metric that is not minor",
		head + "[[json]]\ntime = 'a/{b:(}'" + metrics:                  "f:4:8: error: the pattern cannot be read",
		head + "[table]\nsettings = true" + metrics:                    "f:3:1: error: a table needs a pattern",
		head + "line = '{time}'" + metrics:                             `f:3:1: error: unknown key "line"`,
		"name = 'x'\nsignature = 'ms'\nlines = '{time}'" + metrics:     "f:2:13: error: a description needs a signature",
		head + "lines = '{time}'\nrecall = 'job'" + metrics:            `f:4:10: error: "job" is not a dimension`,
		head + "lines = '{time}'" + metrics + "\n[skip]\ntiem = '^0$'": `f:7:8: error: nothing finds the field "tiem"`,
	} {
		if _, err := Parse("f", "f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", text, err, want)
		}
	}
}

// FuzzDescription checks that a user's description, whatever it says, is refused at one of its
// lines or reads a text into whole tables.
func FuzzDescription(f *testing.F) {
	f.Add("name='x'\nsignature='took'\ndimensions=['a']\nlines=['{a:\\w+} took {t} {e}','{p}% {t p$p}']\n"+
		"[metrics]\nt={unit='s',error='e',kind='95%'}\n't *'='ms'", "b took 1.5ms 2%\n99% 3\n")
	f.Add("name='x'\nsignature='\"runs\"'\ndimensions=['n']\nmetrics={t='s'}\n[[json]]\neach='runs/{n}'\nt=['t','../k=1/t']\nfailed='/bad'",
		`{"runs":[{"t":1,"k":1},{"t":null}],"bad":2}`)
	f.Add("name='x'\nsignature='a,b,c'\nkeep_last=true\nmetrics={t='s'}\n[table]\nheader='^a'\nsettings=true\ncolumns={'{b,c}'='t, v=*'}",
		"a,b,c\nx,1,2\n")
	f.Fuzz(func(t *testing.T, description, text string) {
		d, err := Parse("f", "f", description)
		if err != nil {
			var problems diag.List
			problems.Add(err)
			if p := problems[0]; p.File != "f" || p.Line > strings.Count(description, "\n")+2 {
				t.Fatalf("problem is misplaced: %v", p)
			}
			return
		}
		harnesstest.Describe(harnesstest.Read(text, d.Format()))
	})
}
