package stats

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestOrderCorrelation(t *testing.T) {
	x := []float64{3.1, 2.9, 3.6, 3.3, 4.4, 3.9, 4.1}
	if got, want := OrderCorrelation(x), stat.Correlation([]float64{0, 1, 2, 3, 4, 5, 6}, x, nil); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
