package gbench

import (
	"testing"

	"benchbook/generator/read/sheet/sheettest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{JSON, CSV, Console}

func TestRead(t *testing.T) { sheettest.Golden(t, formats...) }

func FuzzRead(f *testing.F) { sheettest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { sheettest.Benchmark(b, formats...) }
