package vocabulary

import "testing"

func TestPercentiles(t *testing.T) {
	for name, want := range map[string]string{
		"p50": "p50", "p99.9": "p99.9", "p999": "p99.9", "p9999": "p99.99", "p995": "p99.5", "P99": "p99", "p100": "p100",
		"99th": "p99", "99.9th": "p99.9", "99%": "p99", "99.99%": "p99.99", "50 %": "p50", "p(95)": "p95", "p(99.9)": "p99.9",
		"perc99": "p99", "q0.99": "p99", "q95": "p95", "percentile_99": "p99", "tp99": "p99", "TP999": "p99.9",
		"p0.99": "p99", "p0.999": "p99.9", "p0.50": "p50", "p1.00": "p100", "p05": "p5", "p99_9": "p99.9", "pct95": "p95",
		"95pct": "p95", "99p": "p99", "99%ile": "p99", "1st percentile": "p1", "quantile_0_95": "p95",
		"95th percentile": "p95", "99thPercentileLatency": "Latency p99", "latency_p99": "latency_p99",
		"p99_latency": "latency p99", "latencyP99": "latency p99", "latency (p99)": "latency p99",
		"read_p99_latency": "read_latency p99", "http_req_duration p(95)": "http_req_duration p95",
		"clat_ns.percentile.99.900000": "clat_ns p99.9", `rpc{quantile="0.99"}`: "rpc p99", "90% Line": "Line p90",
		"Latency 99%": "Latency p99", "p99ms": "ms p99", "lat95": "lat p95", "latency_99": "latency p99",
	} {
		if got := PercentileName(name); got != want || !IsPercentile(name) {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}

func TestNotPercentiles(t *testing.T) {
	for _, name := range []string{
		"", "p", "p1", "P2", "q1", "Q14", "p256", "p2p", "top10", "step50", "http2", "mp4", "fp16", "fp32", "720p", "1080p",
		"95% CI", "ci95", "99.9% error", "80% load", "10%", "1st", "2nd run", "4th", "sha256", "group50", "99", "p50x",
		"1/(1-Percentile)", "latency_10", "latency_1000",
	} {
		if p, _, ok := ParsePercentile(name); ok {
			t.Errorf("%q is read as %v", name, p)
		}
	}
}
