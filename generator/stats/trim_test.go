package stats

import (
	"math"
	"testing"
)

func TestTrimmedMean(t *testing.T) {
	for _, c := range []struct {
		few              int
		mean, stdErr, df float64
	}{
		{few: 0, mean: 22, stdErr: math.Sqrt(7610.0 / 20), df: 4},
		// Winsorized, the values are 2 2 3 4 4, whose squares about their mean add up to 4.
		{few: 1, mean: 3, stdErr: math.Sqrt(4.0 / 6), df: 2},
	} {
		mean, stdErr, df := TrimmedMean([]float64{4, 100, 1, 3, 2}, c.few)
		if mean != c.mean || math.Abs(stdErr-c.stdErr) > 1e-12 || df != c.df {
			t.Errorf("without %d at each end: got %g ± %g with %g degrees; want %+v", c.few, mean, stdErr, df, c)
		}
	}
}
