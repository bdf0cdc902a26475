package bdn

import (
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{JSON, Summary}

func TestRead(t *testing.T) { harnesstest.Golden(t, formats...) }

func TestAmbiguousComma(t *testing.T) {
	doc := harnesstest.Read("| Method | Mean |\n| Push | 1,250 ns |\n", Summary)
	if got := doc.Tables[0].Columns[0].Value(0); got != 1250 || len(doc.Problems) != 1 {
		t.Errorf("got %v with problems %v, want 1250 with a warning", got, doc.Problems)
	}
}

func FuzzRead(f *testing.F) { harnesstest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, formats...) }
