package gobench

import (
	"fmt"
	"strings"
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{JSON, Benchstat, Text}

func TestRead(t *testing.T) { harnesstest.Golden(t, formats...) }

func FuzzRead(f *testing.F) { harnesstest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, formats...) }

func BenchmarkManyRuns(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "BenchmarkParse%d/size=%d-8   \t%10d\t%12.2f ns/op\t%8d B/op\t%8d allocs/op\n", i/80, 16<<(i/20%4), 1e6+i, float64(i)/7, 48*(i%40), i%40)
	}
	harnesstest.Time(b, text.String(), Text)
}

func TestTooManyMetrics(t *testing.T) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, "BenchmarkPush 1 2 unit%d/op\n", i)
	}
	problems := harnesstest.Read(text.String(), Text).Problems
	if len(problems) != 1 || !strings.Contains(problems[0].Error(), "error: the results have more than 1000") {
		t.Errorf("got %v, want one error that names the limit", problems)
	}
}

func TestStoppedWithinABenchmark(t *testing.T) {
	doc := harnesstest.Read("BenchmarkPush-8 \t 100\t 12.5 ns/op\nBenchmarkPop-8 \t", Text)
	if got := harnesstest.Describe(doc); !strings.Contains(got, "\"Pop\" ~procs=\"8\"\n    time=<timed out>") {
		t.Errorf("Pop did not time out:\n%s", got)
	}
}

func TestLastLineCutShort(t *testing.T) {
	const line = "BenchmarkPush-8 \t 100\t 12.5 ns/op\t 48 B/op"
	for end := len("BenchmarkPush-8 \t 1"); end <= len(line); end++ {
		doc := harnesstest.Read(line+"\n"+line[:end], Text)
		whole := strings.HasSuffix(strings.TrimSpace(line[:end]), "/op")
		if rows := doc.Tables[0].Len(); (rows == 2) != whole || (len(doc.Problems) == 0) != whole {
			t.Errorf("%q: %d rows, problems %v", line[:end], rows, doc.Problems)
		}
	}
}
