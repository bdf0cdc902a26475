package stats

import (
	"math"
	"testing"
)

func TestExponentIgnoresOneBadRun(t *testing.T) {
	if got := Exponent([]Point{{1, 3}, {2, 12}, {4, 0.1}, {8, 192}, {16, 768}}); math.Abs(got-2) > 1e-9 {
		t.Errorf("got %v, want 2", got)
	}
}
