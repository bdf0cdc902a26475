package scene

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFit(t *testing.T) {
	for _, test := range []struct {
		name, in string
		width    float64
		want     string
	}{
		{"fits", "Sort", 40, "Sort"},
		{"inner brackets go first", "std::map<std::pair<long, long>, int>::at", 230, "std::map<std::pair<…>, int>::at"},
		{"then outer ones", "std::map<std::pair<long, long>, int>::at", 130, "std::map<…>::at"},
		{"unpaired brackets stay", "stream::operator<<(long)", 100, "strea…<<(long)"},
		{"no room", "Search", 10, ""},
	} {
		if got := Fit(test.in, test.width); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestFitAllKeepsNamesApart(t *testing.T) {
	var names []string
	for _, middle := range []string{"int", "long", "é1", "é2", "è"} {
		names = append(names, strings.Repeat("前缀prefix/", 8)+middle+strings.Repeat("/suffix", 8))
	}
	for width := 100.0; width < 600; width += 7 {
		fitted := FitAll(names, width)
		if Widest(fitted) > width || !utf8.ValidString(strings.Join(fitted, " ")) || len(slices.Compact(slices.Sorted(slices.Values(fitted)))) < len(names) {
			t.Errorf("at %g: %q", width, fitted)
		}
	}
}
