package stats

import "math"

// Sum adds up x.
func Sum(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Mean returns the arithmetic mean of x, or NaN if x is empty.
func Mean(x []float64) float64 { return Sum(x) / float64(len(x)) }

// Geomean returns the geometric mean of x, or NaN if x is empty or not all positive.
func Geomean(x []float64) float64 {
	var logs Logs
	for _, v := range x {
		logs.Add(v)
	}
	return logs.Geomean()
}

// Logs gathers values for their geometric mean.
type Logs struct{ sum, n float64 }

// Add takes in one more value.
func (l *Logs) Add(v float64) {
	if l.n++; v <= 0 {
		v = math.NaN()
	}
	l.sum += math.Log(v)
}

// Geomean is like the function, for the values so far.
func (l *Logs) Geomean() float64 { return math.Exp(l.sum / l.n) }

// OrderCorrelation returns Pearson's correlation of x with the order of its values.
// gonum/stat has this, but would add its linear algebra to what every command has to load.
func OrderCorrelation(x []float64) float64 {
	n, mean := float64(len(x)), Mean(x)
	var products, squares float64
	for i, v := range x {
		products += (float64(i) - (n-1)/2) * (v - mean)
		squares += (v - mean) * (v - mean)
	}
	return products / math.Sqrt(squares*n*(n*n-1)/12)
}
