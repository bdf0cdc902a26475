package stats

import "slices"

// AreScattered reports whether some positive values are too far apart to be repeats of one
// measurement: no majority of them lies within a factor of two. It sorts them.
func AreScattered(x []float64) bool {
	slices.Sort(x)
	majority := len(x)/2 + 1
	for first := 0; first+majority <= len(x); first++ {
		if x[first] <= 0 || x[first+majority-1] <= 2*x[first] {
			return false
		}
	}
	return len(x) > 1
}
