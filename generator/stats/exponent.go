package stats

import "math"

// maxFitted bounds the cost of a fit, which is quadratic.
const maxFitted = 32

// A Point is a place on a curve.
type Point struct{ X, Y float64 }

// Exponent returns k in y ∝ xᵏ, or NaN. It is the median of the slopes between all pairs of points
// on log axes (Theil and Sen), so a few bad runs do not move it.
func Exponent(points []Point) float64 {
	stride := 1 + (len(points)-1)/maxFitted
	var slopes []float64
	for i := 0; i < len(points); i += stride {
		for j := i + stride; j < len(points); j += stride {
			a, b := points[i], points[j]
			if slope := math.Log(b.Y/a.Y) / math.Log(b.X/a.X); !math.IsNaN(slope) && !math.IsInf(slope, 0) {
				slopes = append(slopes, slope)
			}
		}
	}
	return Median(slopes)
}
