package curves

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// A TradeOff has one metric (Y) against another (X) for families of settings.
type TradeOff struct {
	Plane
	Setting   *dataset.Dimension   // orders each family's points; nil if they are not joined
	Families  []*dataset.Dimension // tell the series apart
	Workloads []*dataset.Dimension // tell the frontiers apart
	Frontiers []*Frontier          // one for each workload; nil if none was asked for
}

// Others returns the dimensions that tell points apart within a family and a workload.
func (t *TradeOff) Others() []*dataset.Dimension {
	return dataset.Distinguishing(t.dimensions, t.Cases(), slices.Concat(t.Families, t.Workloads)...)
}

// A Frontier is the points of one workload that no other beats on both axes.
type Frontier struct {
	All    []*Point
	Points []*Point // from the best in X to the best in Y
	Best   *Point   // the best within the budget, if there is one
}

// MarkFrontiers finds the frontiers. Both axes must have a direction.
func (t *TradeOff) MarkFrontiers() {
	for _, all := range dataset.GroupBy(t.Points, pointCase, t.Workloads...) {
		sound := slice.Filter(all, (*Point).IsSound)
		centres := newStaircase(slice.Map(sound, func(p *Point) corner { return t.corner(p, 0) }))
		worst := newStaircase(slice.Map(sound, func(p *Point) corner { return t.corner(p, -1) }))
		for _, p := range sound {
			p.OnFrontier = !centres.beats(t.corner(p, 0))
			p.NearFrontier = !p.OnFrontier && !worst.beats(t.corner(p, +1))
		}
		f := &Frontier{All: all, Points: slice.Filter(sound, func(p *Point) bool { return p.OnFrontier })}
		slice.SortDescending(f.Points, t.MeritOfX)
		if t.Budget != nil {
			_, merit := t.Goal()
			f.Best = t.Budget.Best(slices.Concat(f.Points, sound), merit) // of equals, one on the frontier
		}
		t.Frontiers = append(t.Frontiers, f)
	}
}

// Goal returns the axis to make the most of within the budget: Y, unless only Y is limited.
func (p *Plane) Goal() (Axis, func(*Point) float64) {
	if p.Budget.Limits(p.Y.Column) && !p.Budget.Limits(p.X.Column) {
		return p.X, p.MeritOfX
	}
	return p.Y, p.MeritOfY
}

// A corner is a place in the plane, turned so that more is better on both axes.
type corner struct{ x, y float64 }

// corner returns a point's centre for side 0, the worst of its intervals for -1, and their best for +1.
func (p *Plane) corner(point *Point, side int) corner {
	merit := func(a Axis, e *compare.Estimate) float64 {
		low, high := a.merit(e.Low), a.merit(e.High)
		switch {
		case side == 0 || math.IsNaN(low):
			return a.merit(e.Value)
		case side < 0:
			return min(low, high)
		}
		return max(low, high)
	}
	return corner{merit(p.X, point.X), merit(p.Y, point.Y)}
}

// A staircase has corners by falling x, each with the most y of any so far.
type staircase []corner

func newStaircase(corners []corner) staircase {
	slices.SortFunc(corners, func(a, b corner) int { return cmp.Compare(b.x, a.x) })
	for i := 1; i < len(corners); i++ {
		corners[i].y = max(corners[i].y, corners[i-1].y)
	}
	return corners
}

// beats reports whether some corner is as good as c on both axes, and better on one.
func (s staircase) beats(c corner) bool {
	better := sort.Search(len(s), func(i int) bool { return s[i].x <= c.x })
	asGood := sort.Search(len(s), func(i int) bool { return s[i].x < c.x })
	return better > 0 && s[better-1].y >= c.y || asGood > 0 && s[asGood-1].y > c.y
}
