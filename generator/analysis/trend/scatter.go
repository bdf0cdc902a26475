package trend

import (
	"math"

	"benchbook/generator/stats"
)

// ScatterStretch is how many values in a row share a scatter, since noise changes along a series.
// The last stretch takes those that are left over.
const ScatterStretch = 40

// A Scatter is how far apart two runs at one level can lie: 19 pairs in 20 are no further.
type Scatter struct {
	// Sizes has, for each stretch, the logarithm of their ratio if Relative, and otherwise their
	// difference. It is empty if the series is too short to tell.
	Sizes    []float64
	Relative bool
}

// Scatter measures the values as they were recorded, with their spikes and slow runners.
func (s *Series) Scatter() Scatter {
	scatter := Scatter{Relative: s.ruler.logs}
	rest := s.residualsOf(s.Values)[:s.settled()]
	for len(rest) >= MinPoints {
		n := ScatterStretch
		if len(rest) < 2*ScatterStretch {
			n = len(rest)
		}
		// Neighbours share their luck, so each run is paired with a distant one.
		gaps := make([]float64, n)
		for i := range gaps {
			gaps[i] = math.Abs(rest[i] - rest[(i+n/3)%n])
		}
		size := stats.Select(gaps, n-1-n/20)
		if !scatter.Relative {
			size *= s.ruler.unit
		}
		scatter.Sizes, rest = append(scatter.Sizes, size), rest[n:]
	}
	return scatter
}

// Levels returns the fitted level at each of the series' values.
func (s *Series) Levels() []float64 {
	levels := s.residualsOf(s.Values)
	for i, residual := range levels {
		levels[i] = s.ruler.value(s.ruler.measureOne(s.Values[i]) - residual)
	}
	return levels
}

// Outages returns those of the series' benchmark on its machine, oldest first.
func (s *Series) Outages() []*Outage { return s.track.outages }

// Failed returns the places at which the series' benchmark failed.
func (s *Series) Failed() []int32 { return s.track.failed }
