package vocabulary

import (
	"testing"

	"benchbook/generator/unit"
)

func TestSplitHeader(t *testing.T) {
	tests := []struct {
		header, name, unit string
		better             unit.Direction
	}{
		{"latency (ms)", "latency", "ms", unit.Lower},
		{"Time, s", "Time", "s", unit.Lower},
		{"Time (`ms`)", "Time", "ms", unit.Lower},
		{"tempo em `ms`", "tempo em", "ms", unit.Lower},
		{"time_ns", "time", "ns", unit.Lower},
		{"elapsedMs", "elapsed", "Ms", unit.Lower},
		{"peakMiB", "peak", "MiB", unit.Lower},
		{"peak_bytes", "peak", "bytes", unit.Lower},
		{"read MB/s", "read", "MB/s", unit.Higher},
		{"read_mb_s", "read", "mb/s", unit.Higher},
		{"bandwidth_gb_per_sec", "bandwidth", "gb/sec", unit.Higher},
		{"requests_per_second", "requests_per_second", "requests/second", unit.Higher},
		{"ns_per_op", "ns_per_op", "ns/op", unit.Lower},
		{"ops_sec", "ops_sec", "ops/sec", unit.Higher},
		{"throughput_ops_s", "throughput", "ops/s", unit.Higher},
		{"tokens_s", "tokens_s", "tokens/s", unit.Higher},
		{"throughput_s", "throughput_s", "/s", unit.Higher},
		{"seconds", "seconds", "seconds", unit.Lower},
		{"latency_min", "latency_min", "", unit.Lower},
		{"variant B", "variant B", "", unit.Unknown},
		{"Deviation (cov)", "Deviation (cov)", "", unit.Lower},
		{"l1d_pend_miss.pending_cycles", "l1d_pend_miss.pending_cycles", "", unit.Unknown},
		{"misses/s", "misses/s", "misses/s", unit.Lower},
		{"free memory (%)", "free memory", "%", unit.Unknown},
		{"memory_bandwidth_gb", "memory_bandwidth", "gb", unit.Higher},
		{"itemsPerSec", "itemsPerSec", "items/Sec", unit.Higher},
		{"nsPerOp", "nsPerOp", "ns/Op", unit.Lower},
		{"mean_ns_op", "mean", "ns/op", unit.Lower},
		{"p99Ms", "p99", "Ms", unit.Lower},
		{"load_ms.p95", "load_ms.p95", "ms", unit.Lower},
		{"latency_ms_p99.9", "latency_ms_p99.9", "ms", unit.Lower},
		{"latency 99%", "latency 99%", "", unit.Lower},
		{"msMedian", "msMedian", "ms", unit.Lower},
		{"load_ms.count", "load_ms.count", "", unit.Unknown},
		{"Сборка (мс)", "Сборка", "мс", unit.Lower},
		{"构建（毫秒）", "构建", "毫秒", unit.Lower},
		{"ms_256", "ms_256", "", unit.Unknown},
	}
	for _, test := range tests {
		name, u := SplitHeader(test.header)
		if better := Better(name, u); name != test.name || u.Name != test.unit || better != test.better {
			t.Errorf("%q: got %q, %q, %v", test.header, name, u.Name, better)
		}
	}
}
