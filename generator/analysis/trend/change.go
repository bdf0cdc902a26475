package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// A Kind says whether a change was sudden or gradual.
type Kind string

const (
	Step  Kind = "step"
	Drift Kind = "drift"
	// Unconfirmed is a move in the latest points, which are too few to show that it lasts.
	Unconfirmed Kind = "unconfirmed"
)

// A Change is a move from one level to another. Its places are indexes in its series.
type Change struct {
	Series  *Series
	Kind    Kind
	Verdict compare.Verdict
	// At is the first point at the new level, or where a drift starts.
	At int
	// The cause lies after From and no later than To. Noise can leave more than one point between them.
	From, To      int
	Before, After Level
	// Remains is After's value, less what later changes took back.
	Remains float64
	// Undone is the later change that brought the series back, or nil.
	Undone *Change
	// Together is set if most benchmarks of the machine moved with this one.
	Together *Together
	// TwoModes says that the series goes back and forth between the two levels, so a step may be chance.
	TwoModes bool
}

// A Level is the value of a series over the points from First to Last: their median, or beside
// a drift, the end of the line that fits them.
type Level struct {
	Value       float64
	First, Last int
}

// Ratio returns the new level over the old, or NaN unless both are positive.
func (c *Change) Ratio() float64 { return Ratio(c.Before.Value, c.After.Value) }

// Ratio returns after over before, or NaN unless both are positive.
func Ratio(before, after float64) float64 {
	if ratio := after / before; before > 0 && ratio > 0 && !math.IsInf(ratio, 0) {
		return ratio
	}
	return math.NaN()
}

// StandingRatio is like Ratio, for the part of the change that was not taken back.
func (c *Change) StandingRatio() float64 { return Ratio(c.Before.Value, c.Remains) }

// Size orders changes, with half and double alike. A change from or to zero is the largest.
func (c *Change) Size() float64 { return sizeOf(c.Ratio()) }

// StandingSize is like Size, for the part of the change that was not taken back.
func (c *Change) StandingSize() float64 { return sizeOf(c.StandingRatio()) }

func sizeOf(ratio float64) float64 {
	if math.IsNaN(ratio) {
		return math.Inf(1)
	}
	return math.Abs(math.Log(ratio))
}

// Stands reports whether c is a regression that is known to be still there.
func (c *Change) Stands() bool { return c.isOpen() && !c.Series.Retired }

// Unmeasured reports whether c is a regression that was still there when its series ended.
func (c *Change) Unmeasured() bool { return c.isOpen() && c.Series.Retired }

func (c *Change) isOpen() bool {
	return c.Verdict == compare.Worse && c.Kind != Unconfirmed && c.Undone == nil
}

func (c *Change) rose() bool { return c.After.Value > c.Before.Value }

// MinPoints is the length of the shortest series in which a step can show.
const MinPoints = 2 * minLevel

// A Segment is a straight piece of the line that fits a series. Start and End are its values at
// the indexes First and Last, and differ only in a drift.
type Segment struct {
	First, Last int
	Start, End  float64
}

// fit fills in s.Fit and s.Changes, leaving out the changes within a threshold.
func (s *Series) fit(threshold float64) {
	values := s.steadyValues()
	s.ruler, s.Fit, s.Changes = newRuler(values), nil, nil
	level := func(from, to int) Level { return Level{median(values[from:to]), from, to - 1} }
	if len(values) < MinPoints || slices.Min(values) == slices.Max(values) {
		s.extendFit(len(values)-1, median(values))
		return
	}
	p := newProfile(s.ruler.measure(values), min(threshold, compare.DefaultThreshold)/8)
	cuts := p.findCuts()
	current, rounding := level(0, cuts[1]), s.rounding()
	for _, shift := range newFitter(p, cuts).shifts(cuts) {
		from, cut, to := cuts[shift.first-1], cuts[shift.first], cuts[shift.last+1]
		c := &Change{Series: s, Kind: Step, At: cut, Before: current, After: level(cut, to)}
		if r := shift.ramp; r != nil {
			c.Kind, c.At, c.From, c.To = Drift, r.start+1, r.start, r.end
			c.Before = Level{s.ruler.value(r.before), from, r.start}
			c.After = Level{s.ruler.value(r.after), r.end, to - 1}
			s.extendFit(r.start, c.Before.Value)
			s.extendFit(r.end, c.After.Value)
			s.Fit[len(s.Fit)-1].Start = c.Before.Value
		} else {
			_, earliest, latest := p.locate(from, cut, to)
			c.From, c.To = min(earliest, cut)-1, max(latest, cut)
			c.TwoModes = p.mayBeMode(from, cut, to)
			s.extendFit(cut-1, current.Value)
		}
		current = c.After
		low, high := min(c.Before.Value, c.After.Value), max(c.Before.Value, c.After.Value)
		if exceeds(low, max(low, high-rounding), threshold) {
			c.Verdict = verdict(s.Column.Better, c.rose())
			s.Changes = append(s.Changes, c)
		}
	}
	s.extendFit(len(values)-1, current.Value)
	s.findUndone(threshold)
}

// extendFit adds a flat segment up to an index, unless the fit already reaches it.
func (s *Series) extendFit(last int, value float64) {
	first := 0
	if len(s.Fit) > 0 {
		first = s.Fit[len(s.Fit)-1].Last + 1
	}
	if first <= last {
		s.Fit = append(s.Fit, Segment{first, last, value, value})
	}
}

// residuals returns how far each value lies from the fit, as the ruler measures.
func (s *Series) residuals() []float64 { return s.residualsOf(s.steadyValues()) }

func (s *Series) residualsOf(values []float64) []float64 {
	y := s.ruler.measure(values)
	for _, g := range s.Fit {
		start, end := s.ruler.measureOne(g.Start), s.ruler.measureOne(g.End)
		for i := g.First; i <= g.Last; i++ {
			y[i] -= start + (end-start)*float64(i-g.First+1)/float64(g.Last-g.First+1)
		}
	}
	return y
}

// rounding returns how much of a change may be due to the last digit: 83 and 84 may be 83.4 and 83.6.
func (s *Series) rounding() float64 {
	if s.Column.Exact {
		return 0
	}
	return stats.Step(s.Values, 1, 0) / 2
}

func exceeds(a, b, threshold float64) bool {
	return math.Abs(a-b) > threshold*(1+1e-9)*min(math.Abs(a), math.Abs(b))
}

func verdict(better unit.Direction, rose bool) compare.Verdict {
	switch {
	case better == unit.Unknown:
		return compare.Changed
	case rose == (better == unit.Higher):
		return compare.Better
	}
	return compare.Worse
}
