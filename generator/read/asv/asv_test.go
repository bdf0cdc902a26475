package asv

import (
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{Run}

func TestRead(t *testing.T) { harnesstest.Golden(t, formats...) }

func FuzzRead(f *testing.F) { harnesstest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, formats...) }
