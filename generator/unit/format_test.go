package unit

import (
	"math"
	"strings"
	"testing"
)

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		value      float64
		unit, want string
	}{
		{1004, "us", "1.004 ms"},
		{999.97, "µs/op", "1.000 ms/op"},
		{0.5, "ns/op", "0.5 ns/op"},
		{374.93, "s", "374.9 s"},
		{1536, "B/op", "1.5 KiB/op"},
		{2500, "MB/s", "2.5 GB/s"},
		{47885467, "", "47.89M"},
		{16046.829, "#/op", "16,047/op"},
		{58.98, "%", "59.0%"},
		{-0.25, "ms", "−250 µs"},
		{0, "ms", "0 ms"},
		{3e-12, "", "3e-12"},
		{math.NaN(), "ms", Missing},
		{math.Inf(1), "ms", Missing},
	} {
		if got := Format(c.value, Parse(c.unit)); got != c.want {
			t.Errorf("Format(%g, %q) = %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}

func TestSharedScale(t *testing.T) {
	for want, values := range map[string][]float64{
		"188.72 s, 0.01 s":   {188.72, 0.01},
		"985 ms, 1004 ms":    {0.985, 1.004},
		"1.235 ms, 9.877 ms": {0.00123456, 0.00987654},
		"":                   {1.23456e-9, 100.5},
	} {
		var got []string
		if scale, fits := SharedScale(Parse("s"), values); fits {
			got = []string{scale.Format(values[0]), scale.Format(values[1])}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%v print as %q, want %q", values, got, want)
		}
	}
}

func TestRatiosAndChanges(t *testing.T) {
	for ratio, want := range map[float64]string{
		2.184: "2.18× +118%", 1004.0 / 985: "1.02× +1.9%", 1: "1.00× 0.0%", 0.9991: "0.999× −0.09%",
		0.0003: "0.000300× −99.97%", 9.999: "10.0× +900%", math.NaN(): "– –",
	} {
		if got := Ratio(ratio) + " " + Change(ratio); got != want {
			t.Errorf("%g prints as %q, want %q", ratio, got, want)
		}
	}
}
