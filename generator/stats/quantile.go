package stats

import (
	"math"
	"slices"
)

// Quantile returns the value that a share of x does not exceed, on the line between the two
// nearest, as NumPy, R and spreadsheets do. It reorders x, which must not be empty.
func Quantile(x []float64, share float64) float64 { return AtRank(x, share*float64(len(x)-1)) }

// AtRank is like Select for a rank that need not be whole.
func AtRank(x []float64, rank float64) float64 {
	k := int(rank)
	below := Select(x, k)
	if float64(k) == rank {
		return below
	}
	return below + (slices.Min(x[k+1:])-below)*(rank-float64(k))
}

// MeanStdErr returns the standard error of the mean of at least two values.
func MeanStdErr(x []float64) float64 {
	mean, squares := Mean(x), 0.0
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	return math.Sqrt(squares / float64(len(x)-1) / float64(len(x)))
}
