package stats

import (
	"math"
	"slices"
)

// TrimmedMean returns the mean of x without its smallest and largest few values, with the standard
// error and degrees of freedom of Yuen's test. At least two values must remain. It sorts x.
func TrimmedMean(x []float64, few int) (mean, stdErr, df float64) {
	slices.Sort(x)
	kept := x[few : len(x)-few]
	least, most := kept[0], kept[len(kept)-1]
	winsorizedMean := (Sum(kept) + float64(few)*(least+most)) / float64(len(x))
	var squares float64
	for _, v := range x {
		deviation := min(max(v, least), most) - winsorizedMean
		squares += deviation * deviation
	}
	n := float64(len(kept))
	return Mean(kept), math.Sqrt(squares / (n * (n - 1))), n - 1
}
