package trend

import (
	"math"
	"slices"
)

// Costs are squared distances from a level, in units of the noise's variance.
const (
	// spikeCost is the most that one point can cost, however far out it lies.
	spikeCost = 12.0
	// stepCost is what a step must save to be proposed. One spike costs less.
	stepCost = 14.0
	// levelsPerSigma is how finely partition tries levels.
	levelsPerSigma = 4
	// minLevel is the fewest points that make a level.
	minLevel = 3
)

var spikeReach = math.Sqrt(spikeCost)

// partition cuts y into the flat stretches that cost least. It returns where
// each starts, and then len(y).
//
// For each level on a grid it keeps the most that can be saved, against calling every point a
// spike, by a partition that ends at that level. A point changes this only for the levels within
// its reach, so time is linear.
func partition(y []float64, noise float64) []int {
	// The floor bounds the levels to try.
	noise = max(noise, (slices.Max(y)-slices.Min(y))/2000)
	z := make([]float64, len(y))
	for i, v := range y {
		z[i] = v / noise
	}
	type ending struct {
		saved float64
		start int // of the last stretch
	}
	bottom := slices.Min(z) - spikeReach
	endings := make([]ending, int((slices.Max(z)+spikeReach-bottom)*levelsPerSigma)+2)
	starts := make([]int, len(z)) // of the last stretch in the best partition up to each point
	var best ending
	for i, v := range z {
		fresh := ending{best.saved - stepCost, i}
		for level := max(0, int((v-spikeReach-bottom)*levelsPerSigma)); level < len(endings); level++ {
			d := bottom + float64(level)/levelsPerSigma - v
			if d > spikeReach {
				break
			}
			e := &endings[level]
			if e.saved < fresh.saved {
				*e = fresh
			}
			if saving := spikeCost - d*d; saving > 0 { // max is slower, as it looks for NaN
				e.saved += saving
			}
			if e.saved > best.saved {
				best = *e
			}
		}
		starts[i] = best.start
	}
	cuts := []int{len(z)}
	for end := len(z); end > 0; end = starts[end-1] {
		cuts = append(cuts, starts[end-1])
	}
	slices.Reverse(cuts)
	return cuts
}
