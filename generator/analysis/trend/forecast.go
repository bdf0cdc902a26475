package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/stats"
)

const (
	// falseAlarms is how often normal noise alone would take any of a run's values out of its range.
	falseAlarms = 0.005
	// spikeMargin is how much further than any spike so far the next may go.
	spikeMargin = 1.2
	// A spike that came once widens the range by at most this, in logarithms, so that 2× still shows.
	maxLoneSpike = 0.6
	// Spikes in other series widen it by at most this.
	maxBorrowedSpike = 0.3
)

// A Forecast is what the next run of a series would give if nothing had changed.
type Forecast struct {
	// First and Last are the indexes of the values that the run is best set against.
	First, Last int
	// Noise is nil if there is too little history to know it.
	Noise *compare.Expected
}

// Forecasts returns what to expect of one run, given its value in some series. The values tell how
// fast its runner was, and whether it follows a change that is not yet confirmed.
func Forecasts(next map[*Series]float64) map[*Series]Forecast {
	bySuite := map[*suite][]*Series{}
	for s := range next {
		bySuite[s.suite] = append(bySuite[s.suite], s)
	}
	forecasts := map[*Series]Forecast{}
	for u, series := range bySuite {
		f := forecaster{chance: falseAlarms / float64(len(next))}
		f.findPace(u, series, next)
		f.borrowSpikes(series)
		for _, s := range series {
			forecasts[s] = f.forecast(s, next[s])
		}
	}
	return forecasts
}

// A forecaster holds what a suite says of one new run. Its figures are logarithms.
type forecaster struct {
	chance float64 // of a false alarm in one series
	pace   float64
	// below and above are how far a spike may go in a series that never had one.
	below, above float64
}

// findPace takes the run's pace as far as the suite has seen such runners before.
// Beyond that, the code may have slowed every benchmark.
func (f *forecaster) findPace(u *suite, series []*Series, next map[*Series]float64) {
	var residuals []float64
	for _, s := range series {
		if s.isTimed() && next[s] > 0 {
			residuals = append(residuals, math.Log(next[s]/s.Level()))
		}
	}
	if u.pace == nil || len(residuals) < minPaced {
		return
	}
	paces := u.pace[max(0, len(u.pace)-maxRemembered):]
	_, reach := noiseReach(paces, f.chance)
	least, most := min(-reach, spikeMargin*slices.Min(paces)), max(reach, spikeMargin*slices.Max(paces))
	f.pace = min(max(median(residuals), least), most)
}

// borrowSpikes looks for the spikes that nothing else in their series foretold. Where there were
// several, the next may hit any series.
func (f *forecaster) borrowSpikes(series []*Series) {
	var below, above []float64
	for _, s := range series {
		residuals := s.remembered()
		n := len(residuals)
		if n < fewResiduals || !s.isTimed() {
			continue
		}
		_, reach := noiseReach(residuals, f.chance)
		slices.Sort(residuals)
		if residuals[n-1] > max(reach, spikeMargin*residuals[n-2]) {
			above = append(above, residuals[n-1])
		}
		if residuals[0] < min(-reach, spikeMargin*residuals[1]) {
			below = append(below, -residuals[0])
		}
	}
	secondLargest := func(spikes []float64) float64 {
		if len(spikes) < 2 {
			return 0
		}
		return min(maxBorrowedSpike, stats.Select(spikes, len(spikes)-2))
	}
	f.below, f.above = secondLargest(below), secondLargest(above)
}

// remembered returns the residuals that tell what the series' noise can do.
func (s *Series) remembered() []float64 {
	residuals := s.residuals()[:s.settled()]
	return residuals[max(0, len(residuals)-maxRemembered):]
}

// settled counts the values before any unconfirmed change.
func (s *Series) settled() int {
	if s.Fresh != nil {
		return s.Fresh.At
	}
	return len(s.Values)
}

func (f forecaster) forecast(s *Series, next float64) Forecast {
	r, shift := s.ruler, s.follows*f.pace
	forecast := Forecast{First: s.recent(s.settled()), Last: s.settled() - 1}
	if c := s.Fresh; c != nil {
		// A run that is like the latest ones did not cause them.
		y := r.measureOne(next) - shift
		if math.Abs(y-r.measureOne(c.After.Value)) < math.Abs(y-r.measureOne(c.Before.Value)) {
			forecast.First, forecast.Last = c.After.First, c.After.Last
		}
	}
	residuals := s.remembered()
	n := len(residuals)
	if n < compare.MinRuns {
		return forecast
	}
	if !s.isTimed() {
		f.below, f.above = 0, 0
	}
	stdDev, reach := noiseReach(residuals, f.chance)
	slices.Sort(residuals)
	spike := func(furthest, second float64) float64 {
		return max(min(spikeMargin*furthest, maxLoneSpike), spikeMargin*second)
	}
	centre := r.measureOne(median(s.steadyValues()[forecast.First:forecast.Last+1])) + shift
	forecast.Noise = &compare.Expected{
		Value:  r.value(centre),
		StdDev: r.value(centre+stdDev) - r.value(centre),
		Low:    r.value(centre - max(reach, f.below, spike(-residuals[0], -residuals[1]))),
		High:   r.value(centre + max(reach, f.above, spike(residuals[n-1], residuals[n-2]))),
	}
	return forecast
}
