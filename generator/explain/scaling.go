package explain

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

const (
	// minPoints is the fewest that show a curve.
	minPoints = 3
	// maxFitted bounds the cost of a fit, which is quadratic.
	maxFitted = 32
	// wideRange is the span from which a number is taken for a size, whatever its name.
	wideRange = 50
)

var (
	threadWords = strings.Fields("threads thread nthreads workers nworkers procs nprocs processes cores cpus ranks jobs goroutines concurrency parallelism")
	sizeWords   = strings.Fields("size n len length elements elems items events rows records entries keys bytes points")
)

// A Point is a metric's value at a size or a number of threads.
type Point struct{ X, Y float64 }

// Exponent returns k in y ∝ xᵏ, or NaN. It is the median of the slopes between all pairs of points
// on log axes (Theil and Sen), so a few bad runs do not move it.
func Exponent(points []Point) float64 {
	stride := 1 + (len(points)-1)/maxFitted
	var slopes []float64
	for i := 0; i < len(points); i += stride {
		for j := i + stride; j < len(points); j += stride {
			a, b := points[i], points[j]
			if slope := math.Log(b.Y/a.Y) / math.Log(b.X/a.X); !math.IsNaN(slope) && !math.IsInf(slope, 0) {
				slopes = append(slopes, slope)
			}
		}
	}
	return stats.Median(slopes)
}

// span returns the largest of a dimension's values over the smallest, or 0 unless it has
// several and all are positive numbers.
func span(d *dataset.Dimension) float64 {
	least, most := math.Inf(1), 0.0
	for _, value := range d.Values[1:] {
		v, err := strconv.ParseFloat(value, 64)
		if err != nil || !(v > 0) || math.IsInf(v, 0) || len(d.Values) < minPoints {
			return 0
		}
		least, most = min(least, v), max(most, v)
	}
	return most / least
}

func countsThreads(d *dataset.Dimension) bool {
	return span(d) > 1 && dataset.HasWord(d.Name, threadWords)
}

// Size returns the dimension that says how large the problem was, or nil.
func Size(t *dataset.Table) *dataset.Dimension {
	var wide *dataset.Dimension
	for _, d := range t.Dimensions {
		switch s := span(d); {
		case s <= 1 || d.Context || countsThreads(d):
		case dataset.HasWord(d.Name, sizeWords):
			return d
		case s >= wideRange && wide == nil && dataset.HasWord(strings.TrimRight(d.Name, "0123456789"), []string{"arg", "param", "count", "input"}):
			wide = d
		}
	}
	return wide
}

// Threads returns the dimension that says how many threads shared the work, or nil.
func Threads(t *dataset.Table) *dataset.Dimension {
	if i := slices.IndexFunc(t.Dimensions, countsThreads); i >= 0 {
		return t.Dimensions[i]
	}
	return nil
}

// A Curve is the cases that differ only in one numeric dimension, in its order.
type Curve struct {
	Estimates []*compare.Estimate
	Points    []Point
}

// Curves returns a metric's curves along a dimension, if most of its cases lie on one.
func Curves(pool *compare.Pool, column *dataset.Column, along *dataset.Dimension) (curves []Curve) {
	x := func(e *compare.Estimate) float64 {
		if v, ok := along.Number(e.Case); ok {
			return v
		} else if along.Name == dataset.Cores {
			return 1 // Go leaves the suffix off for one processor
		}
		return 0
	}
	var estimates []*compare.Estimate
	for _, id := range pool.Cases {
		if e := pool.Estimate(id, column); e != nil && e.Value > 0 && !e.Approximate && x(e) > 0 {
			estimates = append(estimates, e)
		}
	}
	others := slices.DeleteFunc(slices.Clone(pool.Table.Dimensions), func(d *dataset.Dimension) bool { return d == along })
	covered := 0
	for _, group := range dataset.GroupBy(estimates, func(e *compare.Estimate) dataset.CaseID { return e.Case }, others...) {
		if len(group) < minPoints {
			continue
		}
		slices.SortStableFunc(group, func(a, b *compare.Estimate) int { return cmp.Compare(x(a), x(b)) })
		curve := Curve{Estimates: group}
		for _, e := range group {
			curve.Points = append(curve.Points, Point{x(e), e.Value})
		}
		if curve.hasSlopes() {
			curves, covered = append(curves, curve), covered+len(group)
		}
	}
	if 2*covered < len(estimates) {
		return nil
	}
	return curves
}

// hasSlopes reports whether every step is to another size, and every ratio of values is a number.
func (c Curve) hasSlopes() bool {
	for i, p := range c.Points[1:] {
		if math.IsNaN(Exponent(c.Points[i:i+2])) || math.IsInf(math.Log(p.Y/c.Points[0].Y), 0) {
			return false
		}
	}
	return true
}

// Speedup returns how many times as fast point i is as the first.
func (c Curve) Speedup(i int) float64 {
	if c.Estimates[0].Column.Better == unit.Higher {
		return c.Points[i].Y / c.Points[0].Y
	}
	return c.Points[0].Y / c.Points[i].Y
}

// Efficiency returns the speed-up at point i over the growth in threads.
func (c Curve) Efficiency(i int) float64 { return c.Speedup(i) * c.Points[0].X / c.Points[i].X }

// Fastest returns the point with the best speed-up.
func (c Curve) Fastest() (best int) {
	for i := range c.Points {
		if c.Speedup(i) > c.Speedup(best) {
			best = i
		}
	}
	return best
}
