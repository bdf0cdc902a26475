package unit

import (
	"math"
	"testing"
)

func TestMultiples(t *testing.T) {
	for prefix, want := range map[string]float64{"": 1, "k": 1e3, "G": 1e9, "Mi": 1 << 20, "µ": 1e-6, "x": 0} {
		multiple, ok := Multiple(prefix)
		if got, _ := Parse(Rate).Times(multiple, prefix+Rate).To(One("per second", Rate)); got != want || ok != (want != 0) {
			t.Errorf("%q: got %v, %v", prefix, got, ok)
		}
	}
}

func TestConversions(t *testing.T) {
	tests := []struct {
		from, to string
		want     float64
	}{
		{"ms", "ns/op", 1e6}, {"µs", "us", 1}, {"MiB", "kB", 1048.576}, {"GB/s", "MB/s", 1000},
		{"ops/ms", "ops/s", 1000}, {"Kops/s", "rps", 1000}, {"GFLOPS", "MFLOP/s", 1000}, {"Gb/s", "Mbps", 1000},
		{"MBps", "kB/s", 1000},
	}
	for _, test := range tests {
		if got, ok := Parse(test.from).To(Parse(test.to)); !ok || math.Abs(got/test.want-1) > 1e-12 {
			t.Errorf("%s to %s: got %v, %t", test.from, test.to, got, ok)
		}
	}
	if _, ok := Parse("ms").To(Parse("MB")); ok {
		t.Error("ms converts to MB")
	}
}
