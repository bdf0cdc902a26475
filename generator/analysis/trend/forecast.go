package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
)

// falseAlarms is how often normal noise alone would take any of a run's values out of its range.
const falseAlarms = 0.005

// A Forecast is what the next run of a series would give if nothing had changed.
type Forecast struct {
	// First and Last are the indexes of the values that the run is best set against.
	First, Last int
	// Noise is nil if there is too little history to know it.
	Noise *compare.Expected
}

// Forecasts returns what to expect of one run, given its value in some series. The values tell how
// fast and how disturbed its runner was, and whether it follows a change that is not yet confirmed.
func Forecasts(next map[*Series]float64) map[*Series]Forecast {
	bySuite := map[*suite]map[*Series]float64{}
	for s, value := range next {
		if bySuite[s.suite] == nil {
			bySuite[s.suite] = map[*Series]float64{}
		}
		bySuite[s.suite][s] = value
	}
	forecasts := map[*Series]Forecast{}
	for u, own := range bySuite {
		f := newForecaster(u, own, falseAlarms/float64(len(next)))
		for s, value := range own {
			forecasts[s] = f.forecast(s, value)
		}
	}
	return forecasts
}

// A forecaster holds what a suite says of one new run.
type forecaster struct {
	pace    float64 // in logarithms
	pasts   map[*Series]*past
	lender  *lender
	witness witness // of whether imported values are from the run's machine
}

// newForecaster takes the chance of a false alarm in one series.
func newForecaster(u *suite, next map[*Series]float64, chance float64) *forecaster {
	f := &forecaster{pace: u.paceOf(next, chance), pasts: map[*Series]*past{}}
	spikes := 0
	for s, value := range next {
		if s.restsOnImport() {
			f.witness.add(s, value)
		}
		if p := newPast(s, chance); p != nil {
			f.pasts[s] = p
			if p.isSpike(s.ruler.measureOne(value) - s.ruler.measureOne(s.Level()) - s.follows*f.pace) {
				spikes++
			}
		}
	}
	u.findSpikes(f.pasts, spikes)
	f.lender = newLender(f.pasts)
	return f
}

// paceOf takes a run's pace as far as the suite has seen such runners before.
// Beyond that, the code may have slowed every benchmark.
func (u *suite) paceOf(next map[*Series]float64, chance float64) float64 {
	var residuals []float64
	for s, value := range next {
		if s.isTimed() && value > 0 {
			residuals = append(residuals, math.Log(value/s.Level()))
		}
	}
	if u.pace == nil || len(residuals) < minPaced {
		return 0
	}
	paces := u.pace[max(0, len(u.pace)-maxRemembered):]
	_, reach := noiseReach(paces, chance)
	least, most := min(-reach, spikeMargin*slices.Min(paces)), max(reach, spikeMargin*slices.Max(paces))
	return min(max(median(residuals), least), most)
}

// settled counts the values before any unconfirmed change.
func (s *Series) settled() int {
	if s.Fresh != nil {
		return s.Fresh.At
	}
	return len(s.Values)
}

// baseline returns the first and last index of the values that a run is best set against, given
// its own as the ruler measures it.
func (s *Series) baseline(next float64) (first, last int) {
	distance := func(l Level) float64 { return math.Abs(next - s.ruler.measureOne(l.Value)) }
	// A run that is like the latest ones did not cause them.
	if c := s.Fresh; c != nil && distance(c.After) < distance(c.Before) {
		return c.After.First, c.After.Last
	}
	end := s.settled()
	if s.restsOnImport() || end <= s.imported {
		end = min(end, s.imported)
		return s.recent(end), end - 1
	}
	return max(s.recent(end), s.imported), end - 1
}

func (f *forecaster) forecast(s *Series, next float64) (forecast Forecast) {
	r, shift := s.ruler, s.follows*f.pace
	forecast.First, forecast.Last = s.baseline(r.measureOne(next) - shift)
	p := f.pasts[s]
	if p == nil {
		return forecast
	}
	var below, above float64
	if s.isTimed() {
		below, above = f.lender.lend(p)
	}
	centre := r.measureOne(median(s.steadyValues()[forecast.First:forecast.Last+1])) + shift
	e := &compare.Expected{
		Value:  r.value(centre),
		StdDev: r.value(centre+p.stdDev) - r.value(centre),
		Reach:  r.value(centre+p.reach) - r.value(centre),
		Low:    r.value(centre - max(p.reach, below, spikeAllowance(p.lows))),
		High:   r.value(centre + max(p.reach, above, spikeAllowance(p.highs))),
	}
	if s.restsOnImport() {
		e.Unknown = !s.track.keepsMachine && !f.witness.showsSameMachine()
		e.Tentative = e.Unknown || !exceedsMethod(verdict(s.Column.Better, next > e.Value), Ratio(e.Value, next))
	}
	forecast.Noise = e
	return forecast
}
