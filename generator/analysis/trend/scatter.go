package trend

import (
	"math"

	"benchbook/generator/stats"
)

// A Scatter is how far apart two runs at one level can lie: 19 pairs in 20 are no further.
type Scatter struct {
	// Size is the logarithm of their ratio if Relative, and otherwise their difference.
	// It is NaN if the series is too short to tell.
	Size     float64
	Relative bool
}

// Scatter measures the values as they were recorded, with their spikes and slow runners.
func (s *Series) Scatter() Scatter {
	scatter := Scatter{Size: math.NaN(), Relative: s.ruler.logs}
	n := s.settled()
	if n < MinPoints {
		return scatter
	}
	residuals := s.residualsOf(s.Values)[:n]
	// Neighbours share their luck, so each run is paired with a distant one.
	gaps := make([]float64, n)
	for i := range gaps {
		gaps[i] = math.Abs(residuals[i] - residuals[(i+n/3)%n])
	}
	scatter.Size = stats.Select(gaps, n-1-n/20)
	if !scatter.Relative {
		scatter.Size *= s.ruler.unit
	}
	return scatter
}

// Outages returns those of the series' benchmark on its machine, oldest first.
func (s *Series) Outages() []*Outage { return s.track.outages }

// Failed returns the places at which the series' benchmark failed.
func (s *Series) Failed() []int32 { return s.track.failed }
