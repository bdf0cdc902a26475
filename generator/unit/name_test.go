package unit

import (
	"math"
	"testing"
)

func TestSplitHeader(t *testing.T) {
	tests := []struct {
		header, name, unit string
		better             Direction
	}{
		{"latency (ms)", "latency", "ms", Lower},
		{"Time, s", "Time", "s", Lower},
		{"Time (`ms`)", "Time", "ms", Lower},
		{"tempo em `ms`", "tempo em", "ms", Lower},
		{"time_ns", "time", "ns", Lower},
		{"elapsedMs", "elapsed", "Ms", Lower},
		{"peakMiB", "peak", "MiB", Lower},
		{"peak_bytes", "peak", "bytes", Lower},
		{"read MB/s", "read", "MB/s", Higher},
		{"read_mb_s", "read", "mb/s", Higher},
		{"bandwidth_gb_per_sec", "bandwidth", "gb/sec", Higher},
		{"requests_per_second", "requests_per_second", "requests/second", Higher},
		{"ns_per_op", "ns_per_op", "ns/op", Lower},
		{"ops_sec", "ops_sec", "ops/sec", Higher},
		{"throughput_ops_s", "throughput", "ops/s", Higher},
		{"tokens_s", "tokens_s", "tokens/s", Higher},
		{"throughput_s", "throughput_s", "/s", Higher},
		{"seconds", "seconds", "seconds", Lower},
		{"latency_min", "latency_min", "", Lower},
		{"variant B", "variant B", "", Unknown},
		{"Deviation (cov)", "Deviation (cov)", "", Lower},
		{"l1d_pend_miss.pending_cycles", "l1d_pend_miss.pending_cycles", "", Unknown},
		{"misses/s", "misses/s", "misses/s", Unknown},
		{"free memory (%)", "free memory", "%", Unknown},
		{"memory_bandwidth_gb", "memory_bandwidth", "gb", Higher},
		{"itemsPerSec", "itemsPerSec", "items/Sec", Higher},
		{"nsPerOp", "nsPerOp", "ns/Op", Lower},
		{"mean_ns_op", "mean", "ns/op", Lower},
		{"p99Ms", "p99", "Ms", Lower},
		{"load_ms.p95", "load_ms.p95", "ms", Lower},
		{"msMedian", "msMedian", "ms", Lower},
		{"load_ms.count", "load_ms.count", "", Unknown},
		{"Сборка (мс)", "Сборка", "мс", Lower},
		{"构建（毫秒）", "构建", "毫秒", Lower},
		{"ms_256", "ms_256", "", Unknown},
	}
	for _, test := range tests {
		name, u := SplitHeader(test.header)
		if better := Better(name, u); name != test.name || u.Name != test.unit || better != test.better {
			t.Errorf("%q: got %q, %q, %v", test.header, name, u.Name, better)
		}
	}
}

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
