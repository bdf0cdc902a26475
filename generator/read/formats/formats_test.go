package formats

import (
	"slices"
	"testing"

	"benchbook/generator/read/harness/harnesstest"
)

func TestFixtures(t *testing.T)     { harnesstest.Golden(t, Builtin) }
func FuzzBuiltin(f *testing.F)      { harnesstest.Fuzz(f, Builtin) }
func BenchmarkBuiltin(b *testing.B) { harnesstest.Benchmark(b, Builtin) }

func TestBuiltinDescriptionsAreSound(t *testing.T) {
	for _, e := range catalog().entries {
		d := e.description()
		if !slices.Equal(d.signature, e.signature) {
			t.Errorf("%s has the signature %q, but is looked for by %q; write it in double quotes",
				d.name, d.signature, e.signature)
		}
	}
}
