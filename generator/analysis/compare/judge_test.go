package compare

import (
	"math"
	"testing"
)

func TestDetectableIgnoresTheLastBitOfFreedom(t *testing.T) {
	detectable := func(df float64) float64 {
		row := Row{Change: Change{Ratio: 1, P: 1, test: test{stdErr: 0.02, df: df}}, Baseline: &Estimate{N: 6}, Candidate: &Estimate{N: 6}}
		row.advise(0.05)
		return row.Detectable
	}
	// Student's t for 10 degrees of freedom is 2.228.
	if got, want := detectable(math.Nextafter(10, 0)), math.Expm1(2.228*0.02); math.Abs(got-want) > 1e-5 {
		t.Errorf("it detects %v, want %v", got, want)
	}
}
