package harness

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchbook/generator/read/source"
)

func TestFigures(t *testing.T) {
	tests := []struct {
		name, text string
		want       []Figure
	}{
		{"grouped", "11,668 ns/iter (+/- 493)", []Figure{{11668, "ns/iter", 0}, {493, "", 0}}},
		{"sentence marks", "[User: 1.8 ms, System: 2 s].", []Figure{{1.8, "ms", 1}, {2, "s", 0}}},
		{"exponent", "1.5e-07s 3 elem/s", []Figure{{1.5e-07, "s", 8}, {3, "elem/s", 0}}},
		{"garbled", "4 ┬╡s Â±0.7%", []Figure{{4, "µs", 0}, {0.7, "%", 1}}},
		{"decimal comma", "2 ms 3,0 ms", nil},
	}
	for _, test := range tests {
		if got := Figures(nil, test.text); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestBare(t *testing.T) {
	for line, want := range map[string]string{"> > # a b ": "a b", "//! x": "x", "#1: x": "#1: x", "/usr/bin x": "/usr/bin x", " * ": ""} {
		if got := Bare(line); got != want {
			t.Errorf("Bare(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestTooManyMetricsAreRefused(t *testing.T) {
	doc := source.New("f", "x\n", source.Options{})
	s := NewSheet(doc, "test")
	row := s.Row(1)
	for i := range 2 * MaxWidth {
		s.Main(strconv.Itoa(i), "").Set(row, 1)
	}
	if len(s.Columns) != MaxWidth || len(doc.Problems) != 1 || !strings.Contains(doc.Problems[0].Error(), "more than 1000 different metrics") {
		t.Errorf("got %d columns and %v", len(s.Columns), doc.Problems)
	}
}
