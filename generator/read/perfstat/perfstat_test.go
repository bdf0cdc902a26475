package perfstat

import (
	"testing"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/read/source"
)

var formats = []source.Format{JSON, Delimited, Text}

func TestRead(t *testing.T) { harnesstest.Golden(t, formats...) }

func FuzzRead(f *testing.F) { harnesstest.Fuzz(f, formats...) }

func BenchmarkRead(b *testing.B) { harnesstest.Benchmark(b, formats...) }

func TestPlainNamesFindEvents(t *testing.T) {
	doc := harnesstest.Read(` Performance counter stats for 'a':
     10      cycles:u
     20      cpu_core/instructions/u
     30      branches:u
     40      branches:k
`, Text)
	table := doc.Tables[0]
	for name, want := range map[string]float64{"cycles": 10, "cycles:u": 10, "instructions": 20, "branches:k": 40} {
		if c := table.FindColumn(name); c == nil || c.Value(0) != want {
			t.Errorf("%s finds %+v, want %v", name, c, want)
		}
	}
	if c := table.FindColumn("branches"); c != nil {
		t.Errorf("branches finds %s, though two events answer to it", c.Name)
	}
}
