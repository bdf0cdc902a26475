package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// Past this many degrees of freedom, Student's t is the normal distribution to four digits.
const normalFreedom = 1e5

// Tails returns the chance that Student's t, with df degrees of freedom, is further from 0 than
// t is, on either side. df may be infinite.
func Tails(t, df float64) float64 {
	if df > normalFreedom || math.IsInf(t*t, 0) {
		return math.Erfc(math.Abs(t) / math.Sqrt2)
	}
	return mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
}

var criticals sync.Map // [2]float64{alpha, df} to t

// Critical is the inverse of Tails: it returns the t whose two tails hold alpha.
func Critical(alpha, df float64) float64 {
	if df > normalFreedom {
		return -distuv.UnitNormal.Quantile(alpha / 2)
	}
	key, recurs := [2]float64{alpha, df}, df == math.Trunc(df)
	if t, ok := criticals.Load(key); ok {
		return t.(float64)
	}
	t := -distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(alpha / 2)
	if recurs {
		criticals.Store(key, t)
	}
	return t
}

// WelchFreedom returns the degrees of freedom of the difference of two estimates,
// given the standard error and degrees of freedom of each.
func WelchFreedom(errA, dfA, errB, dfB float64) float64 {
	both := math.Hypot(errA, errB)
	if both == 0 {
		return dfA + dfB
	}
	a, b := (errA/both)*(errA/both), (errB/both)*(errB/both)
	return 1 / (a*a/dfA + b*b/dfB)
}
