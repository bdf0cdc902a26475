package trend

import (
	"math"
)

const (
	// stairCost and rampCost are what a step and a ramp add to the cost of a fit.
	stairCost = 21
	rampCost  = stairCost + 8
	// minRamp is the fewest points over which a change counts as gradual.
	minRamp = 8
	// maxStairs bounds the steps that one ramp replaces, to keep time linear. Ramps that meet are joined.
	maxStairs = 16
)

// A fitter fits levels and ramps to any stretch of a series in constant time.
type fitter struct {
	*profile
	sums []moments // of the points before each index, without spikes
}

// moments are the weighted sums of 1, x, x², z, xz and z² over some points.
type moments struct{ n, x, xx, z, xz, zz float64 }

// newFitter weighs each point by the noise of its stretch, and takes as spikes those that are far from its level.
func newFitter(p *profile, cuts []int) *fitter {
	f := &fitter{profile: p, sums: make([]moments, 1, len(p.y)+1)}
	var m moments
	for i, to := range cuts[1:] {
		y := p.y[cuts[i]:to]
		s := p.describe(y)
		noise := s.scale * p.wander
		for x := cuts[i]; x < to; x++ {
			if math.Abs(p.y[x]-s.level) <= spikeReach*s.scale {
				m = m.with(float64(x), p.y[x], 1/(noise*noise))
			}
			f.sums = append(f.sums, m)
		}
	}
	return f
}

func (m moments) with(x, z, weight float64) moments {
	wx, wz := weight*x, weight*z
	return moments{m.n + weight, m.x + wx, m.xx + wx*x, m.z + wz, m.xz + wx*z, m.zz + wz*z}
}

func (f *fitter) over(from, to int) moments {
	a, b := f.sums[from], f.sums[to]
	return moments{b.n - a.n, b.x - a.x, b.xx - a.xx, b.z - a.z, b.xz - a.xz, b.zz - a.zz}
}

func (m moments) level() float64 { return m.z / m.n }

func (m moments) cost() float64 { return max(0, m.zz-m.z*m.z/m.n) }

// A ramp is flat up to the point start, then straight up to the point end, then flat again.
type ramp struct {
	start, end    int
	before, after float64
	cost          float64
}

// ramp fits the levels of a ramp to the points from from up to to.
func (f *fitter) ramp(from, start, end, to int) ramp {
	all, slope, top := f.over(from, to), f.over(start, end), f.over(end, to)
	// u rises from 0 to 1 along the slope, and z is regressed on it.
	x0, length := float64(start), float64(end-start)
	u := (slope.x-x0*slope.n)/length + top.n
	uu := (slope.xx-2*x0*slope.x+x0*x0*slope.n)/(length*length) + top.n
	uz := (slope.xz-x0*slope.z)/length + top.z
	covariance := uz - u*all.level()
	rise := covariance / (uu - u*u/all.n)
	before := all.level() - rise*u/all.n
	return ramp{start, end, before, before + rise, all.cost() - rise*covariance}
}

// bestRamp fits a ramp that starts in the first of some stretches and ends in the last.
func (f *fitter) bestRamp(cuts []int) ramp {
	from, firstCut, lastCut, to := cuts[0], cuts[1], cuts[len(cuts)-2], cuts[len(cuts)-1]
	best := f.ramp(from, (from+firstCut-1)/2, (lastCut+to)/2, to)
	for stride := max(firstCut-from, to-lastCut) / 2; stride > 0; {
		was := best
		for _, move := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, 1}, {1, -1}} {
			start := min(max(was.start+move[0]*stride, from), firstCut-1)
			end := min(max(was.end+move[1]*stride, lastCut), to-1)
			if r := f.ramp(from, start, end, to); r.cost < best.cost {
				best = r
			}
		}
		if best.start == was.start && best.end == was.end {
			stride /= 2
		}
	}
	return best
}

// A shift is the cuts from first to last, both included: one step, or the stairs of a ramp.
type shift struct {
	first, last int
	ramp        *ramp
}

// shifts replaces stairs with ramps wherever that costs less.
func (f *fitter) shifts(cuts []int) []shift {
	stretch := func(s int) moments { return f.over(cuts[s], cuts[s+1]) }
	rises := func(cut int) bool { return stretch(cut).level() > stretch(cut-1).level() }
	// By cut: the most that ramps save up to it, and the shift that then ends there.
	saved, endings := make([]float64, len(cuts)-1), make([]shift, len(cuts)-1)
	for last := 1; last < len(cuts)-1; last++ {
		saved[last], endings[last] = saved[last-1], shift{last, last, nil}
		stairs := stretch(last).cost()
		for first := last; first > max(0, last-maxStairs) && rises(first) == rises(last); first-- {
			if f.isSharp(cuts[first-1], cuts[first], cuts[first+1]) {
				break
			}
			stairs += stairCost + stretch(first-1).cost()
			r := f.bestRamp(cuts[first-1 : last+2])
			if total := saved[first-1] + stairs - r.cost - rampCost; total > saved[last] && r.end-r.start >= minRamp {
				saved[last], endings[last] = total, shift{first, last, &r}
			}
		}
	}
	return joinRamps(endings, len(cuts)-2)
}

// joinRamps lists the shifts that lead up to a cut, with ramps that continue each other as one.
func joinRamps(endings []shift, last int) []shift {
	if last == 0 {
		return nil
	}
	next := endings[last]
	shifts := joinRamps(endings, next.first-1)
	if len(shifts) == 0 || next.ramp == nil {
		return append(shifts, next)
	}
	previous := &shifts[len(shifts)-1]
	a, b := previous.ramp, next.ramp
	if a == nil || (a.after > a.before) != (b.after > b.before) || b.start-a.end > min(a.end-a.start, b.end-b.start) {
		return append(shifts, next)
	}
	previous.last, a.end, a.after = next.last, b.end, b.after
	return shifts
}
