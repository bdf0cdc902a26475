package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const shellTime = "\nreal\t0m1.702s\nuser\t0m1.601s\nsys\t0m0.100s\n"

func failuresIn(file *File) (found []string) {
	for _, t := range file.Tables {
		for row, why := range t.Columns[0].AllFailures() {
			found = append(found, fmt.Sprint(t.Labels(t.Cases[row]), " ", why))
		}
	}
	return found
}

func TestTimeOfCrash(t *testing.T) {
	for line, want := range map[string]string{
		"Segmentation fault (core dumped)":                             "crashed",
		"Segmentation fault: 11":                                       "crashed",
		"./run.sh: line 3: 4711 Aborted           (core dumped) ./sim": "crashed",
		"zsh: bus error  ./sim":                                        "crashed",
		"[1]    4711 killed     ./sim":                                 "crashed",
		"Killed":                                                       "crashed",
		"Traceback (most recent call last):\n  File \"a.py\"\nKeyError: 3": "crashed",
		"thread 'main' panicked at src/main.rs:2:5:":                       "crashed",
		"sim: sim.c:12: main: Assertion `n > 0' failed.":                   "crashed",
		"==4711==ERROR: AddressSanitizer: heap-use-after-free":             "crashed",
		"bash: ./sim: No such file or directory":                           "exited with an error",
		"./sim: error while loading shared libraries: libm.so.7":           "exited with an error",

		"sh: 1: lscpu: not found\nall done": "",
		"Aborted transactions":              "",
		"Killed the workers":                "",
	} {
		file := mustRead(t, shellTime+line+"\n"+shellTime+shellTime)
		var got string
		for row, why := range file.Tables[0].Columns[0].AllFailures() {
			if got = why.String(); row != 1 {
				t.Errorf("%q failed run %d, want the second", line, row+1)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestCrashAmongResults(t *testing.T) {
	long := strings.Repeat("sort,1.5\nscan,2.5\n", minLongSize/18)
	for name, halves := range map[string][2]string{
		"CSV":           {"name,ms\nsort,1.5\nscan,2.5\n", "join,3.5\n"},
		"long CSV":      {"name,ms\n" + long, long},
		"head of a CSV": {"name,ms\nsort,1.5\nscan,2.5\n", long},
		"aligned":       {"name  ms\nsort  1.5\nscan  2.5\n", "join  3.5\n"},
		"printed":       {"heap sort\n  n=10: 1.2 ms\n  n=100: 12 ms\n", "  n=1000: 130 ms\n"},
		"tool":          {"test a ... bench: 1,200 ns/iter (+/- 30)\ntest b ... bench: 900 ns/iter (+/- 20)\n", ""},
	} {
		want := values(mustRead(t, halves[0]+"\n"+halves[1]))
		file := mustRead(t, halves[0]+"Segmentation fault (core dumped)\n"+halves[1])
		got := slices.DeleteFunc(values(file), func(v string) bool { return strings.HasSuffix(v, " crashed") })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: the crash changed other results:\n%s", name, diff)
		}
		if failures := failuresIn(file); len(failures) != 1 || !strings.Contains(failures[0], "(whole run)") {
			t.Errorf("%s: got the failures %q, want one of the whole run", name, failures)
		}
	}
}

func TestKilledServerIsNoCrash(t *testing.T) {
	const text = "test a ... bench: 1,200 ns/iter (+/- 30)\n./run.sh: line 9: 4711 Killed     ./server\n"
	if failures := failuresIn(mustRead(t, text)); failures != nil {
		t.Errorf("got the failures %q", failures)
	}
}

func TestOnlyCrash(t *testing.T) {
	_, err := Read("f", strings.NewReader("starting\nBus error\n"), Options{})
	if err == nil || !strings.Contains(err.Error(), "f:2:1: error: no results found: the program crashed") {
		t.Errorf("got %v", err)
	}
}

func TestVerdictColumns(t *testing.T) {
	for _, c := range [][3]string{
		{"valid", "yes", "no"},
		{"converged", "True", "False"},
		{"result", "ok", "wrong answer"},
		{"verdict", "AC", "WA"},
		{"check", "match", "MISMATCH"},
		{"tests passed", "5/5", "4/5"},
	} {
		text := fmt.Sprintf("name,time_ms,%s\nsort,10.5,%s\nscan,1.5,%s\njoin,7.5,%[2]s\n", c[0], c[1], c[2])
		if got := failuresIn(mustRead(t, text)); len(got) != 1 || !strings.Contains(got[0], "scan") {
			t.Errorf("%q: got the failures %q, want scan", c, got)
		}
	}
}
