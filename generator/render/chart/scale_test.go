package chart

import (
	"fmt"
	"testing"

	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

func TestLabelsShareTheAxisUnit(t *testing.T) {
	for _, test := range []struct {
		unit   string
		values []float64
		want   string
	}{
		{"ns", []float64{2990, 492, 207730}, "[2.99 0.492 207.73]"},
		{"B", []float64{512, 3 << 20, 8 << 20}, "[0.0004883 3 8]"},
		{"", []float64{40, 3e6, 8e6}, "[40 3M 8M]"},
	} {
		s := newScale(plot.Axis{Unit: unit.Parse(test.unit)}, domain{values: test.values, fromZero: true})
		if got := fmt.Sprint(slice.Map(test.values, s.label)); got != test.want {
			t.Errorf("%v %s are labelled %s, want %s", test.values, test.unit, got, test.want)
		}
	}
}
