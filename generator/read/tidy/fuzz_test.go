package tidy_test

import (
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/tidy"
)

func TestRead(t *testing.T)      { harnesstest.Golden(t, tidy.CSV) }
func FuzzRead(f *testing.F)      { harnesstest.Fuzz(f, tidy.CSV) }
func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, tidy.CSV) }
