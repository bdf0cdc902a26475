package trend

import (
	"math"
	"slices"

	"benchbook/generator/stats"
)

// Costs are squared distances from a level, in units of the noise's variance.
const (
	// spikeCost is the most that one point can cost, however far out it lies.
	spikeCost = 12.0
	// stepCost is what a step must save. Three spikes in a row cost less than the two steps
	// around them, and three fresh points at a new level cost more than the one before them.
	stepCost = 21.0
	// levelsPerSigma is how finely partition tries levels.
	levelsPerSigma = 4
	// minLevel is the fewest points that make a level.
	minLevel = 3
)

var spikeReach = math.Sqrt(spikeCost)

// noiseOf estimates the standard deviation of y from the differences between points some way
// apart, which steps, drift and spikes hardly disturb.
func noiseOf(y []float64, lag int) float64 {
	gaps := make([]float64, len(y)-lag)
	for i := range gaps {
		gaps[i] = math.Abs(y[i+lag]-y[i]) / math.Sqrt2
	}
	return spreadOf(gaps)
}

// wanderOf returns how much less certain a level is than the noise between neighbours suggests.
// A shared machine is busy for several runs at a time, and each such spell would pass for two steps.
func wanderOf(y []float64, noise float64) float64 {
	const fewest, strongest = 40, 0.85
	if len(y) < fewest || noise == 0 {
		return 1
	}
	// Where each point keeps a share of the last one's error, this ratio of variances is 1 plus that share.
	ratio := noiseOf(y, 2) / noise
	share := min(ratio*ratio-1, strongest)
	if share < 2.5/math.Sqrt(float64(len(y))) {
		return 1
	}
	return math.Sqrt(1+share) / (1 - share)
}

// spreadOf returns the root mean square of some distances, without the outliers. It reorders them.
func spreadOf(distances []float64) float64 {
	rough := stats.Median(distances) / 0.6745
	if rough == 0 {
		// A coarse timer repeats itself more often than not, and is still noisy.
		rough = stats.Select(distances, (len(distances)-1)*85/100) / 1.44
	}
	sum, n := 0.0, 0.0
	for _, d := range distances {
		if d <= spikeReach*rough {
			sum, n = sum+d*d, n+1
		}
	}
	return math.Sqrt(sum / n)
}

// partition cuts z, whose noise is 1, into the flat stretches that cost least. It returns where
// each starts, and then len(z).
//
// For each level on a grid it keeps the most that can be saved, against calling every point a
// spike, by a partition that ends at that level. A point changes this only for the levels within
// its reach, so time is linear.
func partition(z []float64) []int {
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

func median(x []float64) float64 { return stats.Median(slices.Clone(x)) }

// locate returns the most central place for a step between two levels in z, and the first and
// last that it may well have. Each is the index of the first point at the new level.
func locate(z []float64, before, after float64) (at, earliest, latest int) {
	const doubt = 0.025 // left out at either end
	fit := func(d float64) float64 {
		// Beside a large step, a point that narrowly misses one level still belongs to it.
		if math.Abs(d) < math.Abs(after-before)/8 {
			return -min(d*d, spikeCost/2) / 2
		}
		return -min(d*d, spikeCost) / 2
	}
	weights := make([]float64, len(z)-1) // of a step after each point
	sum := 0.0
	for i := range weights {
		sum += fit(z[i]-before) - fit(z[i]-after)
		weights[i] = sum
	}
	top, total := slices.Max(weights), 0.0
	for i, w := range weights {
		if w > top-30 {
			total += math.Exp(w - top)
		}
		weights[i] = total
	}
	quantile := func(q float64) int {
		i, _ := slices.BinarySearch(weights, q*total)
		return i + 1
	}
	return quantile(0.5), quantile(doubt), quantile(1 - doubt)
}
