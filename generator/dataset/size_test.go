package dataset

import (
	"strings"
	"testing"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]float64{
		"1000": 1000, "10k": 1e4, "4KB": 4096, "2 MiB": 2 << 20, "64B": 64, "1.5M": 1.5e6,
		"": 0, "KB": 0, "4x": 0, "4i": 0, "4KK": 0, "10ms": 0,
	} {
		if got, ok := ParseSize(text); ok != (want != 0) || ok && got != want {
			t.Errorf("ParseSize(%q) = %g, %t; want %g", text, got, ok, want)
		}
	}
}

func TestWithSizes(t *testing.T) {
	for names, want := range map[string]string{
		"Read/4KB Read/64KB Read/1MB":          "Read, 4KB",
		"Sum/10/fast Sum/100/fast Sum/1k/fast": "Sum/fast, size 10",
		"sort_100 sort_1000 sort_10000 setup":  "sort, size 100",
		"case/1 case/2 case/3 case/4 case/5":   "case/1", // numbered, not sized
		"run~1~x run~2~x run~3~x":              "run N x, N 1",
		"sha-256 sha-512 md-5":                 "sha-256",
		"10 100 1000":                          "benchmark 10",
	} {
		var table Table
		for _, name := range strings.Fields(names) {
			table.Case(Label{Name: Benchmark, Value: strings.ReplaceAll(name, "~", " ")})
		}
		if got := DescribeCase(0, WithSizes(table.Dimensions)); got != want {
			t.Errorf("the first of %s is %q, want %q", names, got, want)
		}
	}
}
