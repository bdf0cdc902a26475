package stats

import "math"

// Sum adds up x.
func Sum(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Mean returns the arithmetic mean of x, or NaN if x is empty.
func Mean(x []float64) float64 { return Sum(x) / float64(len(x)) }

// Geomean returns the geometric mean of x, or NaN if x is empty or not all positive.
func Geomean(x []float64) float64 {
	logs := 0.0
	for _, v := range x {
		if v <= 0 {
			return math.NaN()
		}
		logs += math.Log(v)
	}
	return math.Exp(logs / float64(len(x)))
}
