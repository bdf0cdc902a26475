package stats

import "slices"

// BenjaminiHochberg returns how many of the smallest p-values the Benjamini-Hochberg procedure accepts
// at a false discovery rate, and the largest that it would accept. It reorders p.
func BenjaminiHochberg(p []float64, rate float64) (count int, cutoff float64) {
	slices.Sort(p)
	for count = len(p); count > 0; count-- {
		if cutoff = rate * float64(count) / float64(len(p)); p[count-1] <= cutoff {
			return count, cutoff
		}
	}
	return 0, -1
}
