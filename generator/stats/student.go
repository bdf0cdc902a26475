package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// Past this many degrees of freedom, Student's t is the normal distribution to four digits.
const normalDF = 1e5

// StudentTwoSidedP returns the chance that Student's t, with df degrees of freedom, is further from 0 than
// t is, on either side. df may be infinite.
func StudentTwoSidedP(t, df float64) float64 {
	if df > normalDF || math.IsInf(t*t, 0) {
		return math.Erfc(math.Abs(t) / math.Sqrt2)
	}
	return mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
}

var criticals sync.Map // [2]float64{alpha, df} to t

// Critical is the inverse of StudentTwoSidedP: it returns the t whose two tails hold alpha.
func Critical(alpha, df float64) float64 {
	if df > normalDF {
		return -mathext.NormalQuantile(alpha / 2)
	}
	key, recurs := [2]float64{alpha, df}, df == math.Trunc(df)
	if t, ok := criticals.Load(key); ok {
		return t.(float64)
	}
	t := invertTails(alpha, df)
	if recurs {
		criticals.Store(key, t)
	}
	return t
}

// invertTails refines Fisher's expansion by Newton's method, on log axes, where the tails are nearly
// straight. Welch's test needs this once for each row, and mathext.InvRegIncBeta can take a hundred
// times as long.
func invertTails(alpha, df float64) float64 {
	z := -mathext.NormalQuantile(alpha / 2)
	zz := z * z
	t := z * (1 + (zz+1)/(4*df) + ((5*zz+16)*zz+3)/(96*df*df) + (((3*zz+19)*zz+17)*zz-15)/(384*df*df*df))
	scale := -mathext.Lbeta(df/2, 0.5) - math.Log(df)/2
	for range 50 {
		tails, density := StudentTwoSidedP(t, df), math.Exp(scale-(df+1)/2*math.Log1p(t*t/df))
		step := math.Log(tails/alpha) * tails / (2 * density * t)
		if t *= math.Exp(step); !(math.Abs(step) > 1e-7) {
			break
		}
	}
	return t
}

// WelchDF returns the degrees of freedom of the difference of two estimates,
// given the standard error and degrees of freedom of each.
func WelchDF(errA, dfA, errB, dfB float64) float64 {
	both := math.Hypot(errA, errB)
	if both == 0 {
		return dfA + dfB
	}
	a, b := (errA/both)*(errA/both), (errB/both)*(errB/both)
	return 1 / (a*a/dfA + b*b/dfB)
}

// AtLeast returns the chance of k or more successes in n tries that each have chance p.
func AtLeast(k, n int, p float64) float64 {
	if k <= 0 {
		return 1
	}
	return mathext.RegIncBeta(float64(k), float64(n-k+1), p)
}
