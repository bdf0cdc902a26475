// Package stats holds pure functions on numbers: order statistics, tests and corrections.
package stats

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// Median returns the median of x, or NaN if x is empty. It reorders x.
func Median(x []float64) float64 {
	n := len(x)
	if n == 0 {
		return math.NaN()
	}
	upper := Select(x, n/2)
	if n%2 == 1 {
		return upper
	}
	return largest(x[:n/2])/2 + upper/2
}

// largest is slices.Max without the cost of its care for NaN.
func largest(x []float64) float64 {
	most := x[0]
	for _, v := range x {
		if v > most {
			most = v
		}
	}
	return most
}

// Select returns the value that sorting would put at x[k], and reorders x so that nothing before
// k is larger and nothing after it is smaller. x must hold no NaN.
func Select(x []float64, k int) float64 {
	// The depth limit keeps the worst case at n log n.
	for depth := 2 * bits.Len(uint(len(x))); len(x) > 8 && depth > 0; depth-- {
		a, b, c := x[0], x[len(x)/2], x[len(x)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		below := partition(x, pivot)
		switch {
		case k < below:
			x = x[:below]
			continue
		case below == 0:
			// The pivot is the least value, so step over its ties.
			if below = partition(x, math.Nextafter(pivot, math.Inf(1))); k < below {
				return pivot
			}
		}
		x, k = x[below:], k-below
	}
	slices.Sort(x)
	return x[k]
}

// partition moves the values below pivot to the front and counts them. It always swaps, because
// a branch on noisy data is mispredicted half of the time.
func partition(x []float64, pivot float64) int {
	below := 0
	for i, v := range x {
		x[i] = x[below]
		x[below] = v
		step := 0
		if v < pivot {
			step = 1
		}
		below += step
	}
	return below
}

// A Spread is a median with the two order statistics that give its standard error,
// by the method of Price and Bonett.
type Spread struct {
	Median, Lower, Upper float64
	z                    float64
}

// MedianSpread returns the spread of at least two values. It reorders x.
func MedianSpread(x []float64) Spread {
	n := len(x)
	c := max(1, int(math.Round(float64(n+1)/2-math.Sqrt(float64(n)))))
	if n == 6 || n == 7 {
		c = 2 // or one disturbed run would set the error
	}
	// Once the two are in place, the median is among the few values from one to the other.
	lower, upper := Select(x, c-1), Select(x[c:], n-2*c)
	return Spread{Median: Median(x[c-1 : n-c+1]), Lower: lower, Upper: upper, z: coverage(n, c)}
}

// StdErr returns the standard error of the median.
func (s Spread) StdErr() float64 { return (s.Upper - s.Lower) / (2 * s.z) }

// LogStdErr returns the standard error of the logarithm of a positive median.
func (s Spread) LogStdErr() float64 {
	if s.Lower <= 0 {
		return s.StdErr() / s.Median
	}
	return math.Log(s.Upper/s.Lower) / (2 * s.z)
}

var coverages sync.Map // n to z

// coverage returns the normal quantile that matches how often the c-th of n values is below
// the true median.
func coverage(n, c int) float64 {
	if z, ok := coverages.Load(n); ok {
		return z.(float64)
	}
	z := mathext.NormalQuantile(AtLeast(c, n, 0.5))
	coverages.Store(n, z)
	return z
}

// Step returns the largest power of ten, at most 1, that divides every value once multiplied by
// scale, or 0 if that is below least. It reveals a coarse timer.
func Step(x []float64, scale, least float64) float64 {
	for digits := 0; digits <= 15 && math.Pow10(-digits) >= least; digits++ {
		multiple := scale * math.Pow10(digits)
		if !slices.ContainsFunc(x, func(v float64) bool {
			v *= multiple
			return math.Abs(v-math.Round(v)) > 1e-12*math.Abs(v)
		}) {
			return math.Pow10(-digits)
		}
	}
	return 0
}
