package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/unit"
)

// A Kind says whether a change was sudden or gradual.
type Kind string

const (
	Step  Kind = "step"
	Drift Kind = "drift"
)

// A Change is a lasting move from one level to another. Its places are indexes in its series.
type Change struct {
	Series  *Series
	Kind    Kind
	Verdict compare.Verdict
	// At is the first point at the new level, or where a drift starts.
	At int
	// The cause lies after From and no later than To. Noise can leave more than one point between them.
	From, To      int
	Before, After Level
	// Undone is the later change that brought the series back, or nil.
	Undone *Change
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

// Size orders changes, with half and double alike. A change from or to zero is the largest.
func (c *Change) Size() float64 {
	if math.IsNaN(c.Ratio()) {
		return math.Inf(1)
	}
	return math.Abs(math.Log(c.Ratio()))
}

// Stands reports whether c is a regression that is still there.
func (c *Change) Stands() bool {
	return c.Verdict == compare.Worse && c.Undone == nil && !c.Series.Retired
}

// MinPoints is the length of the shortest series in which a step can show.
const MinPoints = 2 * minLevel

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
		if y[i] = v / r.unit; r.logs {
			y[i] = math.Log(v) - r.unit
		}
	}
	return y
}

func (r ruler) value(y float64) float64 {
	if r.logs {
		return math.Exp(y + r.unit)
	}
	return y * r.unit
}

// findChanges fills in s.Changes, leaving out those within a threshold.
func (s *Series) findChanges(threshold float64) {
	if len(s.Values) < MinPoints || slices.Min(s.Values) == slices.Max(s.Values) {
		return
	}
	ruler := newRuler(s.Values)
	z := ruler.measure(s.Values)
	noise := noiseOf(z, 1)
	// Counts have no noise at all. The floor also bounds the levels that partition tries.
	sigma := max(noise*wanderOf(z, noise), (slices.Max(z)-slices.Min(z))/2000, min(threshold, compare.DefaultThreshold)/8, 1e-9)
	for i := range z {
		z[i] /= sigma
	}
	cuts := partition(z)
	f := newFitter(z, cuts)
	cuts = f.lasting(cuts)
	level := func(from, to int) Level { return Level{median(s.Values[from:to]), from, to - 1} }
	for _, shift := range f.shifts(cuts) {
		from, to := cuts[shift.first-1], cuts[shift.last+1]
		c := &Change{Series: s, Kind: Step}
		if r := shift.ramp; r != nil {
			c.Kind, c.At, c.From, c.To = Drift, r.start+1, r.start, r.end
			c.Before, c.After = Level{ruler.value(r.before * sigma), from, r.start}, Level{ruler.value(r.after * sigma), r.end, to - 1}
		} else {
			cut := cuts[shift.first]
			at, earliest, latest := locate(z[from:to], f.over(from, cut).level(), f.over(cut, to).level())
			c.At, c.From, c.To = from+at, from+earliest-1, from+latest
			c.Before, c.After = level(from, cut), level(cut, to)
		}
		if exceeds(c.Before.Value, c.After.Value, threshold) {
			c.Verdict = verdict(s.Column.Better, c.After.Value > c.Before.Value)
			s.Changes = append(s.Changes, c)
		}
	}
	s.findUndone(threshold)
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

// findUndone marks each change that a later one took back, to within the threshold or a fifth of its size.
func (s *Series) findUndone(threshold float64) {
	var open []*Change
	for _, later := range s.Changes {
		open = slices.DeleteFunc(open, func(c *Change) bool {
			left := (later.After.Value - c.Before.Value) / (c.After.Value - c.Before.Value)
			if left < 0.2 || !exceeds(c.Before.Value, later.After.Value, threshold) && later.Verdict != c.Verdict {
				c.Undone = later
			}
			return c.Undone != nil
		})
		open = append(open, later)
	}
}

// maxRecent is how many points make up recent history.
const maxRecent = 30

// Recent returns the index of the first of the latest points since the last change.
func (s *Series) Recent() int {
	first := max(0, len(s.Values)-maxRecent)
	if len(s.Changes) > 0 {
		last := s.Changes[len(s.Changes)-1]
		if last.Kind == Drift {
			return max(first, min(last.To, len(s.Values)-minLevel))
		}
		return max(first, last.At)
	}
	return first
}

// Noise returns the standard deviation from one point to the next at the present level, and how
// many runs it is worth. Points before a change count too, so a fresh level has a noise.
// The series must have at least compare.MinRuns values.
func (s *Series) Noise() (stdDev float64, runs int) {
	values := s.Values[max(0, len(s.Values)-3*maxRecent):]
	// Leaving out spikes wastes some of what the points say.
	runs = max(compare.MinRuns, len(values)*4/5)
	ruler, recent := newRuler(values), s.Values[s.Recent():]
	level := median(recent)
	// Slow wander shows in the distances from the level, and not between neighbours.
	distances := ruler.measure(recent)
	centre := median(distances)
	for i, y := range distances {
		distances[i] = math.Abs(y - centre)
	}
	sigma := max(noiseOf(ruler.measure(values), 1), spreadOf(distances))
	if len(values) < MinPoints {
		// Among so few, a spike cannot be told from the noise.
		sigma = max(sigma, slices.Max(distances)/math.Sqrt(float64(len(values)-1)))
	}
	if ruler.logs {
		return sigma * level, runs
	}
	return sigma * ruler.unit, runs
}
