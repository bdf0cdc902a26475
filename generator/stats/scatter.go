package stats

import "slices"

// AreScattered reports whether some positive values are too far apart to be repeats of one
// measurement: no majority of them lies within a factor of two. It sorts them.
func AreScattered(x []float64) bool { return len(x) > 1 && !agree(x, len(x)/2+1, 2) }

// AreAlike reports whether some positive values are as close as repeats usually are: all but a fifth
// of them lie within a quarter. It sorts them.
func AreAlike(x []float64) bool { return agree(x, len(x)-len(x)/5, 1.25) }

// agree reports whether so many of x lie within a factor of each other. Zeros have no scale to differ by.
// AreApart reports whether several values differ twofold, even without an outlier or one in five. It sorts x.
func AreApart(x []float64) bool { return !agree(x, max(2, len(x)-max(1, len(x)/5)), 2) }

func agree(x []float64, count int, factor float64) bool {
	slices.Sort(x)
	for first := 0; first+count <= len(x); first++ {
		if x[first] <= 0 || x[first+count-1] <= factor*x[first] {
			return true
		}
	}
	return false
}
