package trend

import (
	"math"
	"slices"

	"benchbook/generator/stats"
)

// normalMAD is the median absolute deviation of the standard normal distribution.
const normalMAD = 0.6745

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
	const fewest, strongest = 40, 0.7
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
	rough := stats.Median(distances) / normalMAD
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

func distancesFrom(level float64, y []float64) []float64 {
	distances := make([]float64, len(y))
	for i, v := range y {
		distances[i] = math.Abs(v - level)
	}
	return distances
}

func median(x []float64) float64 { return stats.Median(slices.Clone(x)) }

// A ruler measures values from a middle one: in logarithms if they are all positive, since noise
// grows with the value, and otherwise as a share of the largest.
type ruler struct {
	logs bool
	unit float64
}

func newRuler(values []float64) ruler {
	least, most := slices.Min(values), slices.Max(values)
	if least > 0 {
		return ruler{true, math.Log(median(values))}
	}
	return ruler{false, max(most, -least, math.SmallestNonzeroFloat64)}
}

func (r ruler) measure(values []float64) []float64 {
	y := make([]float64, len(values))
	for i, v := range values {
		y[i] = r.measureOne(v)
	}
	return y
}

func (r ruler) measureOne(value float64) float64 {
	if r.logs {
		return math.Log(value) - r.unit
	}
	return value / r.unit
}

func (r ruler) value(y float64) float64 {
	if r.logs {
		return math.Exp(y + r.unit)
	}
	return y * r.unit
}
