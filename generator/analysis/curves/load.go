package curves

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

const (
	// MinSteps is the fewest loads that make a curve.
	MinSteps = 3
	// Throughput has levelled off once more load adds under a tenth to it, and it grows less than
	// a quarter as fast as the load does, which is what tells in a sweep of small steps.
	levelGain, levelElasticity = 1.1, 0.25
	// clearLoad is how much more load it takes, with no intervals, to be sure of that.
	clearLoad = 1.25
	// keptUp is the share of an offered rate that must be achieved.
	keptUp = 0.9
	// collapse is the share of its level below which throughput has fallen.
	collapse = 0.8
)

// A Sweep has latency (Y) against throughput (X) as a setting raises the load.
type Sweep struct {
	Plane
	Setting   *dataset.Dimension
	Unordered int                  // cases that were left out because their load is not a number above zero
	Series    []*dataset.Dimension // tell the curves apart
	Curves    []*Curve
}

// A Curve is one version's part of a sweep. Any of its single points may be nil.
type Curve struct {
	Steps []*Point // by rising load

	Peak *Point // the most throughput of any sound step
	Knee *Point // the first step past which throughput levels off
	// IsTentative is set where noise, or too short a sweep past the knee, could hide further growth.
	IsTentative bool
	// IsIdle is set where latency did not rise with the load, so that nothing seems to have queued.
	IsIdle    bool
	Collapse  *Point // the last sound step, if it is far below the knee
	Broken    *Point // the first step that is not sound
	Sustained *Point // the most throughput within the budget, if there is one
	NearMiss  *Point // would sustain a tenth more, and misses the budget by less than its intervals
}

// NewSweep joins a plane's points in the order of a setting. series may be nil, and gains whatever
// else tells the curves apart.
func NewSweep(plane Plane, setting *dataset.Dimension, series []*dataset.Dimension) *Sweep {
	// Many tools take a rate of 0 for no limit, which has no place in the order.
	loaded := slice.Filter(plane.Points, func(p *Point) bool { return numberOf(setting, p) > 0 })
	s := &Sweep{Plane: plane, Setting: setting, Unordered: len(plane.Points) - len(loaded)}
	s.Points = loaded
	s.Series = slices.Concat(series, s.Apart(setting, series))
	for _, steps := range dataset.GroupBy(s.Points, pointCase, s.Series...) {
		s.Curves = append(s.Curves, s.newCurve(InOrder(steps, setting)))
	}
	return s
}

// Apart returns the dimensions that are needed, beyond a setting and some others, to tell cases apart.
// A name counts even where each of its values was measured at settings of its own.
func (p *Plane) Apart(setting *dataset.Dimension, given []*dataset.Dimension) []*dataset.Dimension {
	cases := p.Cases()
	placed := slices.Concat(given, []*dataset.Dimension{setting})
	found := dataset.Distinguishing(p.dimensions, cases, placed...)
	for _, d := range dataset.Varying(p.dimensions, cases) {
		named := slices.Concat(given, found)
		if !isNumeric(d, cases) && !dataset.Determines(cases, named, d) && !dataset.AreSynonyms(cases, d, setting) {
			// One that leaves most lines with a single point describes a place on them, and no line.
			if 2*countGroups(cases, append(named, d)) <= len(cases) {
				found = append(found, d)
			}
		}
	}
	return found
}

// InOrder returns points by rising value of a setting. Words, such as presets, keep their order.
func InOrder(points []*Point, setting *dataset.Dimension) []*Point {
	if !isNumeric(setting, slice.Map(points, pointCase)) {
		return points
	}
	return slices.SortedStableFunc(slices.Values(points), func(p, q *Point) int {
		return cmp.Compare(numberOf(setting, p), numberOf(setting, q))
	})
}

func (s *Sweep) newCurve(steps []*Point) *Curve {
	c := &Curve{Steps: steps}
	throughput := func(p *Point) float64 { return p.X.Value }
	if i := slices.IndexFunc(steps, func(p *Point) bool { return !p.IsSound() }); i >= 0 {
		c.Broken = steps[i]
	}
	c.Peak = Budget(nil).Best(steps, throughput)
	if s.Budget != nil {
		c.Sustained = s.Budget.Best(steps, throughput)
	}
	if c.Sustained != nil {
		higher := slice.Filter(steps, func(p *Point) bool { return compare.ValueOf(p.X) > levelGain*c.Sustained.X.Value })
		c.NearMiss = s.Budget.NearMiss(higher, c.Sustained, throughput)
	}
	sound := slice.Filter(steps, (*Point).IsSound)
	knee, behind := s.knee(sound), s.firstBehind(sound)
	switch n := len(sound); {
	case knee >= 0:
	case behind >= 0:
		knee = behind
	case n > 1 && s.perLoad(sound[n-1]) < s.perLoad(sound[n-2]):
		knee = n - 1 // the curve bent within its last step, as it may where steps are long
	default:
		return c
	}
	c.Knee = sound[knee]
	last := sound[len(sound)-1]
	moreLoad := numberOf(s.Setting, last) / numberOf(s.Setting, c.Knee)
	if mostGain := last.X.High / max(0, c.Knee.X.Low); math.IsNaN(mostGain) || last == c.Knee {
		c.IsTentative = moreLoad < clearLoad
	} else {
		c.IsTentative = mostGain > math.Sqrt(moreLoad)
	}
	c.IsTentative = c.IsTentative && behind < 0
	c.IsIdle = last.Y.Value <= sound[0].Y.Value
	if last.X.Value < collapse*c.Knee.X.Value {
		c.Collapse = last
	}
	return c
}

// perLoad falls wherever throughput grows more slowly than levelElasticity allows.
func (s *Sweep) perLoad(p *Point) float64 {
	return p.X.Value / math.Pow(numberOf(s.Setting, p), levelElasticity)
}

// knee returns the index of the first step that no later one improves on much, or -1.
func (s *Sweep) knee(steps []*Point) int {
	knee, most, mostPerLoad := -1, 0.0, 0.0
	for i := len(steps) - 1; i > 0; i-- {
		most, mostPerLoad = max(most, steps[i].X.Value), max(mostPerLoad, s.perLoad(steps[i]))
		if p := steps[i-1]; most < levelGain*p.X.Value && mostPerLoad < s.perLoad(p) {
			knee = i - 1
		}
	}
	return knee
}

// firstBehind returns the index of the step from which none keeps up with an offered rate, or -1.
// The first step must match its rate, to show that the two are in one unit.
func (s *Sweep) firstBehind(steps []*Point) int {
	share := func(p *Point) float64 { return p.X.Value / numberOf(s.Setting, p) }
	if len(steps) == 0 || !vocabulary.Rates.In(s.Setting.Name) || math.Abs(share(steps[0])-1) > 1-keptUp {
		return -1
	}
	behind := -1
	for i := len(steps) - 1; share(steps[i]) < keptUp && i > 0; i-- {
		behind = i
	}
	return behind
}

func numberOf(d *dataset.Dimension, p *Point) float64 {
	v, _ := d.Number(p.Case)
	return v
}

func isNumeric(d *dataset.Dimension, cases []dataset.CaseID) bool {
	return !slices.ContainsFunc(cases, func(id dataset.CaseID) bool {
		_, ok := d.Number(id)
		return !ok
	})
}

func countGroups(cases []dataset.CaseID, dimensions []*dataset.Dimension) int {
	grouper := dataset.NewGrouper(dimensions)
	for _, id := range cases {
		grouper.Group(id)
	}
	return grouper.Len()
}
