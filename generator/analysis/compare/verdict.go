package compare

import (
	"math"

	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// A Verdict is what the data shows about a change.
type Verdict string

const (
	Better   Verdict = "better"
	Worse    Verdict = "worse"
	Changed  Verdict = "changed"  // in a metric with no known direction
	Same     Verdict = "same"     // the interval lies within the threshold
	Unclear  Verdict = "unclear"  // the noise could hide a change
	Untested Verdict = "untested" // too few runs to know the noise
	Added    Verdict = "added"
	Removed  Verdict = "removed"
)

// Verdicts lists them all.
var Verdicts = []Verdict{Better, Worse, Changed, Same, Unclear, Untested, Added, Removed}

// IsChange reports whether v says that a change was found.
func (v Verdict) IsChange() bool { return v == Better || v == Worse || v == Changed }

// LargeChange is the size from which a change that cannot be tested is still called out.
const LargeChange = 0.10

// slack keeps rounding from deciding whether 100 against 101 is a change of more than 1%.
const slack = 1 + 1e-9

// A Change is a candidate set against its baseline. Figures are NaN where they are undefined.
type Change struct {
	Verdict    Verdict
	Ratio      float64 // candidate over baseline, if both are positive
	Low, High  float64 // the ratio's 95% interval
	Difference float64 // candidate minus baseline; a missing side counts as 0 only in a total
	P          float64 // uncorrected
	Exact      bool    // counted, so judged without a test

	// Leans is the verdict that more runs might bring: for a large change that is Untested, or
	// an Unclear one that was significant before correction. Otherwise it is empty.
	Leans Verdict
	// For an Unclear change, Detectable is the smallest fraction that would have shown, and
	// RunsNeeded about how many runs a side would settle it, or 0 if no likely number would.
	Detectable float64
	RunsNeeded int

	test test
}

// A test is an effect and its noise, in logarithms where there is a ratio.
type test struct{ effect, margin, stdErr, df float64 }

// newChange sets two values side by side, with no verdict yet.
func newChange(baseline, candidate float64) Change {
	nan := math.NaN()
	c := Change{Verdict: Untested, Ratio: nan, Low: nan, High: nan, P: nan, Detectable: nan}
	c.Difference = candidate - baseline
	if ratio := candidate / baseline; baseline > 0 && ratio > 0 && !math.IsInf(ratio, 0) {
		c.Ratio = ratio
	}
	return c
}

// direction returns the verdict for the change if it is real.
func (c *Change) direction(m *Metric) Verdict {
	switch {
	case m.Better == unit.Unknown:
		return Changed
	case (c.Difference > 0) == (m.Better == unit.Higher):
		return Better
	}
	return Worse
}

// Tendency returns the verdict, or the one that the change leans to.
func (c *Change) Tendency() Verdict {
	if c.Leans != "" {
		return c.Leans
	}
	return c.Verdict
}

// Suspect reports whether a change is large and not for the better, but has too few runs behind
// it for a verdict.
func (c *Change) Suspect() bool {
	return (c.Leans == Worse || c.Leans == Changed) && c.isLarge()
}

func (c *Change) isLarge() bool { return c.Size()*slack >= math.Log1p(LargeChange) }

// Prominence ranks a change above what may be one, that above a missing side, and that above the rest.
func (c *Change) Prominence() int {
	switch {
	case c.Verdict.IsChange():
		return 3
	case c.Leans != "":
		return 2
	case c.Verdict == Added || c.Verdict == Removed:
		return 1
	}
	return 0
}

// Size orders changes by how far they are from none, with half and double equally far.
// A change from or to zero is the largest.
func (c *Change) Size() float64 {
	switch {
	case !math.IsNaN(c.Ratio):
		return math.Abs(math.Log(c.Ratio))
	case c.Verdict == Added || c.Verdict == Removed || c.Difference == 0 || math.IsNaN(c.Difference):
		return 0
	}
	return math.Inf(1)
}

// assess tests a change whose noise is known, or calls it out if it is large.
// scale is the smaller size of the two values, which a threshold is a fraction of.
func (c *Change) assess(m *Metric, scale float64, n noise) {
	c.test = test{math.Log(c.Ratio), math.Log1p(m.Threshold), n.logStdErr, n.df}
	if math.IsNaN(c.Ratio) {
		c.test = test{c.Difference, m.Threshold * scale, n.stdErr, n.df}
	}
	t := c.test
	excess := math.Abs(t.effect) - t.margin*slack
	switch {
	case math.IsNaN(t.stdErr) || math.IsInf(t.stdErr, 0):
		if excess > 0 && c.isLarge() {
			c.Leans = c.direction(m)
		}
	case t.stdErr == 0:
		c.Exact, c.Low, c.High, c.Verdict = true, c.Ratio, c.Ratio, Same
		if excess > 0 {
			c.Verdict = c.direction(m)
		}
	default:
		reach := stats.Critical(Alpha, t.df) * t.stdErr
		c.Low, c.High = c.Ratio*math.Exp(-reach), c.Ratio*math.Exp(reach)
		c.P, c.Verdict = 1, Unclear
		if excess > 0 {
			c.P = stats.StudentTwoSidedP(excess/t.stdErr, t.df)
		}
		if excess+reach <= 0 {
			c.Verdict = Same
		}
	}
}
