package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// A sparseShape is a file in which each of many things has something of its own.
type sparseShape struct {
	name, header string
	line         string // of the thing's number, a time and a side
	by           string
}

const ownCase = "b%[1]d,i%[1]d,%[2]v\nb%[1]d,base,%[2]v1"

var sparseShapes = []sparseShape{
	{"a case for each candidate", "bench,impl,time_ms\n", ownCase, "impl"},
	{"a metric for each benchmark", "", "BenchmarkB%[1]d/v=%[3]s-8 100 %[2]v ns/op %[2]v u%[1]d/op", "v"},
	{"a parameter for each benchmark", "", "BenchmarkB%[1]d/v=%[3]s/p%[1]d=1-8 100 %[2]v ns/op", "v"},
	{"rows that name their metric", "bench,version,metric,value\n", "b%[1]d,%[3]s,m%[1]d,%[2]v", "version"},
	{"a field for each record", "", `{"bench":"b%[1]d","version":"%[3]s","m%[1]d_ms":%[2]v}`, "version"},
}

func (s sparseShape) write(t *testing.T, things int) (path string) {
	text := []byte(s.header)
	for i := range things * 6 {
		time := 100.001 + float64(i*7919%997)/100
		text = fmt.Appendf(text, s.line+"\n", i/6, fmt.Sprintf("%.3f", time), []string{"old", "new"}[i/3%2])
	}
	path = filepath.Join(t.TempDir(), "results.txt")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// cost returns the bytes that a comparison allocates, and those that it prints.
func (s sparseShape) cost(t *testing.T, things int) (allocated, printed float64) {
	args := []string{"compare", s.write(t, things), "--by", s.by}
	var out, errors strings.Builder
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if code := run(t.Context(), args, nil, &out, &errors); code != 0 {
		t.Fatalf("%s: exit code %d: %s", s.name, code, &errors)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc), float64(out.Len())
}

func TestSparseShapesCostWhatTheyHold(t *testing.T) {
	const things, growth, allowed = 100, 8, 14
	for _, shape := range sparseShapes {
		allocated, printed := shape.cost(t, things)
		moreAllocated, morePrinted := shape.cost(t, growth*things)
		if moreAllocated > allowed*allocated || morePrinted > allowed*printed {
			t.Errorf("%s: %d times the input allocates %.1f times as much, and prints %.1f times as much",
				shape.name, growth, moreAllocated/allocated, morePrinted/printed)
		}
	}
}

func TestGateSeesCasesThatHaveNoRows(t *testing.T) {
	args := []string{"compare", sparseShapes[0].write(t, 50), "--by", "impl", "--fail-on", "removed"}
	var errors strings.Builder
	code := run(t.Context(), args, nil, io.Discard, &errors)
	if code != exitFailed || !strings.Contains(errors.String(), "the candidates lack most of the cases of base") {
		t.Errorf("exit code %d: %s", code, &errors)
	}
}

func TestRareMetricsShareTwoColumns(t *testing.T) {
	var results, out strings.Builder
	for i := range 40 {
		fmt.Fprintf(&results, "BenchmarkB%[1]dx-8 100 7 ns/op 3 u%[1]d/op\n", i)
	}
	run(t.Context(), []string{"compare", "-"}, strings.NewReader(results.String()), &out, io.Discard)
	if !regexp.MustCompile(`(?m)^  B39x +7\S* +u39\S* +3\S* u39/op$`).MatchString(out.String()) {
		t.Errorf("got\n%s", &out)
	}
}
