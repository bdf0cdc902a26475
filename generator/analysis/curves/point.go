package curves

import (
	"cmp"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// strayErrors is the percentage of failed operations below which work still counts as done.
const strayErrors = 0.1

// An Axis is a metric, and the way that is better along it.
type Axis struct {
	*dataset.Column
	Better unit.Direction // is known more often than the column's own
}

// merit turns a value so that more is better.
func (a Axis) merit(v float64) float64 {
	if a.Better == unit.Lower {
		return -v
	}
	return v
}

// A Point is one case's place on two axes.
type Point struct {
	Case    dataset.CaseID
	X, Y    *compare.Estimate // nil if every run failed
	Failure compare.Failure
	Errors  *compare.Estimate   // nil unless more than stray operations failed
	Limited []*compare.Estimate // for each limit of the budget; nil where it was not measured

	OnFrontier   bool
	NearFrontier bool // it is off the frontier, but by less than the intervals
}

func pointCase(p *Point) dataset.CaseID { return p.Case }

// IsDrawn reports whether the point has a place.
func (p *Point) IsDrawn() bool { return p.X != nil && p.Y != nil }

// IsSound reports whether the point's work was done. Failed work is not speed.
func (p *Point) IsSound() bool { return p.IsDrawn() && !p.Failure.Any() && p.Errors == nil }

// Admits reports whether a point is sound and within every limit.
func (b Budget) Admits(p *Point) bool {
	for i, limit := range b {
		if !limit.Allows(compare.ValueOf(p.Limited[i])) {
			return false
		}
	}
	return p.IsSound()
}

// Best returns the point within the budget that has the most merit, or nil.
func (b Budget) Best(points []*Point, merit func(*Point) float64) *Point {
	admitted := slice.Filter(points, b.Admits)
	if len(admitted) == 0 {
		return nil
	}
	return slices.MaxFunc(admitted, func(p, q *Point) int { return cmp.Compare(merit(p), merit(q)) })
}

// NearMiss returns the point with the most merit that would beat best if its values were elsewhere
// in their intervals, or nil. best may be nil.
func (b Budget) NearMiss(points []*Point, best *Point, merit func(*Point) float64) *Point {
	mayFit := func(p *Point) bool {
		for i, limit := range b {
			if !limit.Allows(compare.ValueOf(p.Limited[i])) && !limit.IsClose(p.Limited[i]) {
				return false
			}
		}
		return p.IsSound() && (best == nil || merit(p) > merit(best))
	}
	return Budget(nil).Best(slice.Filter(points, mayFit), merit)
}

// A Plane is the points of some cases on two axes.
type Plane struct {
	X, Y     Axis
	Budget   Budget
	Points   []*Point
	Unpaired int // cases that were left out because they have only one of the two metrics

	dimensions []*dataset.Dimension
}

// NewPlane places the cases of a scope, joining metrics that come from different rows.
// Its errors have no position.
func NewPlane(pool *compare.Pool, x, y *dataset.Column, budget Budget, s Scope) (*Plane, error) {
	pairing, err := shape.Pair(pool, slices.Concat([]*dataset.Column{x, y}, budget.Columns()), s.Dimensions)
	if err != nil {
		return nil, err
	}
	plane := &Plane{X: axisOf(x), Y: axisOf(y), Budget: budget, dimensions: pool.Table.Dimensions}
	// A limit on errors takes the place of the usual one.
	errorColumns := slice.Filter(pool.Table.Columns, countsErrors)
	if slices.ContainsFunc(errorColumns, budget.Limits) {
		errorColumns = nil
	}
	for _, id := range slice.Filter(pairing.Cases, s.Keeps) {
		p := &Point{Case: id}
		var xFailure, yFailure compare.Failure
		p.X, xFailure = pairing.Value(id, x)
		p.Y, yFailure = pairing.Value(id, y)
		p.Failure = cmp.Or(xFailure, yFailure)
		if !p.IsDrawn() && !p.Failure.Any() {
			if p.X != nil || p.Y != nil {
				plane.Unpaired++
			}
			continue
		}
		for _, limit := range budget {
			e, _ := pairing.Value(id, limit.Column)
			p.Limited = append(p.Limited, e)
		}
		for _, c := range errorColumns {
			if e := pool.Estimate(id, c); e != nil && areMany(e) {
				p.Errors = e
			}
		}
		plane.Points = append(plane.Points, p)
	}
	return plane, nil
}

// A Scope says which cases to place.
type Scope struct {
	Keeps      func(dataset.CaseID) bool
	Dimensions []*dataset.Dimension // that Keeps, or the caller, will look at; any may be nil
	Compared   *dataset.Dimension   // whose values are the versions; may be nil
}

func (s Scope) compared() []*dataset.Dimension {
	if s.Compared == nil {
		return nil
	}
	return []*dataset.Dimension{s.Compared}
}

// Cases returns the case of each point.
func (p *Plane) Cases() []dataset.CaseID { return slice.Map(p.Points, pointCase) }

// MeritOfX and MeritOfY rank points along one axis.
func (p *Plane) MeritOfX(point *Point) float64 { return p.X.merit(point.X.Value) }
func (p *Plane) MeritOfY(point *Point) float64 { return p.Y.merit(point.Y.Value) }

// countsErrors tells failed operations from the error of a figure, as in "latency error (ms)".
func countsErrors(c *dataset.Column) bool {
	words := vocabulary.Split(c.Name)
	const figures = vocabulary.Centres + vocabulary.Deviations + vocabulary.Latencies + vocabulary.Throughputs
	return words.Any(vocabulary.FailureCounts) && !words.Any(figures+vocabulary.Values) && !c.Unit.IsTime()
}

// areMany takes any count of errors for too many, since its share is unknown.
func areMany(errors *compare.Estimate) bool {
	if factor, isShare := errors.Column.Unit.To(unit.Parse(unit.Percent)); isShare {
		return errors.Value*factor >= strayErrors
	}
	return errors.Value > 0
}

// axisOf finds a direction for what a name alone leaves open. A compression ratio is written either
// way up, but its values say which.
func axisOf(c *dataset.Column) Axis {
	a := Axis{c, c.Better}
	words := vocabulary.Split(c.Name)
	isAboveOne := func(v float64) bool { return v > 1 }
	switch {
	case a.Better != unit.Unknown:
	case words.Any(vocabulary.Qualities + vocabulary.Throughputs):
		a.Better = unit.Higher
	case !isRatio(c):
		if words.Any(vocabulary.Outputs) {
			a.Better = unit.Lower
		}
	case c.Unit.Base == unit.Percent || !slices.ContainsFunc(c.Numbers(), isAboveOne):
		a.Better = unit.Lower
	case 2*slice.Count(c.Numbers(), isAboveOne) > len(c.Numbers()):
		a.Better = unit.Higher
	}
	return a
}

func isRatio(c *dataset.Column) bool { return slices.Contains(vocabulary.Split(c.Name), "ratio") }
