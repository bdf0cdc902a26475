package read

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/diag"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// TestOddLinesInALongTable scatters them thickly, so that some fall at the ends of chunks.
func TestOddLinesInALongTable(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	random := rand.New(rand.NewPCG(3, 4))
	noise := []string{"warning: the disk is nearly full\n", "\n\n", "12.5 ns/op\n"}
	for i, test := range []struct {
		clean string
		odd   []string
	}{
		{manyRuns(csvHeader, csvRow, 12_000), append(noise, "# resumed\n", "scan,16,ol\n", "\"two\nlines\",16,old,1.5,7\n", "\"a\nb,16,old,1.5,7\nc\",16,new,1.5,7\n")},
		{manyRuns("", jsonRow, 4000), append(noise, `{"benchmark": "scan", "size": 1`+"\n")},
	} {
		for _, gap := range []int{10, 40, 3000} {
			var text strings.Builder
			for line := range strings.Lines(test.clean) {
				if text.WriteString(line); text.Len() > 500 && random.IntN(gap) == 0 {
					text.WriteString(test.odd[random.IntN(len(test.odd))])
				}
			}
			saved := text.String()
			if gap == 40 {
				saved = strings.ReplaceAll(saved, "\n", "\r\n")
			}
			runtime.GOMAXPROCS(1 + gap%4)
			checkAsIfWhole(t, fmt.Sprintf("table %d with a gap of %d", i, gap), saved)
		}
	}
}

func TestFullWidthDigitsFarDown(t *testing.T) {
	half := manyRuns(csvHeader, csvRow, 6000)
	checkAsIfWhole(t, "a table with full-width digits", half+"scan,16,old,１．５,７\n"+strings.TrimPrefix(half, csvHeader))
}

// checkAsIfWhole checks that a file is read in chunks, and that this changes nothing.
func checkAsIfWhole(t *testing.T, name, text string) {
	t.Helper()
	whole := source.New("f", clean(text, source.Options{}), source.Options{})
	readTools(whole, formats)
	table.Read(whole)
	want, _ := fileOf(whole, "")
	chunked := readLong("f", wholeFile(strings.NewReader(text)), source.Options{})
	if chunked == nil || len(chunked.Text) > len(text)/2 {
		t.Fatalf("%s was read whole", name)
	}
	got, _ := fileOf(chunked, "")
	inOrder := cmpopts.SortSlices(func(a, b diag.Problem) bool { return a.Line < b.Line })
	if diff := cmp.Diff(want.Skips, got.Skips) + cmp.Diff(want.Warnings, got.Warnings, inOrder); diff != "" {
		t.Errorf("%s (-whole +in chunks):\n%.1000s", name, diff)
	}
	if !slices.Equal(values(got), values(want)) {
		t.Errorf("%s has other values when it is read in chunks", name)
	}
}

func TestBadNameFarDownHasItsLine(t *testing.T) {
	for _, line := range []string{"Benchmark%s-8 100 9.5 ns/op\n", "%s,9.5\n"} {
		half := strings.Repeat(fmt.Sprintf(line, "Scan"), 20_000)
		_, err := Read("f", strings.NewReader("name,time_ms\n"+half+fmt.Sprintf(line, "Caf\xe9")+half), Options{})
		if err == nil || !strings.Contains(err.Error(), "f:20002:") {
			t.Errorf("%q: got %v, want an error in line 20002", line, err)
		}
	}
}
