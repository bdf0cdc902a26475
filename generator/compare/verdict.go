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

// IsChange reports whether v says that a change was found.
func (v Verdict) IsChange() bool { return v == Better || v == Worse || v == Changed }

const (
	// LargeChange is the size from which a change that cannot be tested is still called out.
	LargeChange = 0.10
	// maxRunsAdvised is where more runs stop being useful advice.
	maxRunsAdvised = 1000
	// power is the normal quantile that gives advised runs four chances in five of being enough.
	power = 0.84
)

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
	// RunsNeeded about how many runs a side would settle it, or 0 if too many.
	Detectable float64
	RunsNeeded int

	test test
}

// A test is an effect and its noise, in logarithms where there is a ratio.
type test struct{ effect, margin, stdErr, freedom float64 }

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
	return (c.Leans == Worse || c.Leans == Changed) && c.Size() >= math.Log1p(LargeChange)
}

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
	case c.Verdict == Added || c.Verdict == Removed || c.Difference == 0:
		return 0
	}
	return math.Inf(1)
}

// assess tests a change whose noise is known, or calls it out if it is large.
// scale is the smaller size of the two values, which a threshold is a fraction of.
func (c *Change) assess(m *Metric, scale float64, n noise) {
	c.test = test{math.Log(c.Ratio), math.Log1p(m.Threshold), n.logStdErr, n.freedom}
	if math.IsNaN(c.Ratio) {
		c.test = test{c.Difference, m.Threshold * scale, n.stdErr, n.freedom}
	}
	t := c.test
	// The slack keeps 100 against 101 within a threshold of 1%, despite rounding.
	excess := math.Abs(t.effect) - t.margin*(1+1e-9)
	switch {
	case math.IsNaN(t.stdErr):
		if excess > 0 && c.Size() >= math.Log1p(LargeChange) {
			c.Leans = c.direction(m)
		}
	case t.stdErr == 0:
		c.Exact, c.Low, c.High, c.Verdict = true, c.Ratio, c.Ratio, Same
		if excess > 0 {
			c.Verdict = c.direction(m)
		}
	default:
		reach := stats.Critical(Alpha, t.freedom) * t.stdErr
		c.Low, c.High = c.Ratio*math.Exp(-reach), c.Ratio*math.Exp(reach)
		c.P, c.Verdict = 1, Unclear
		if excess > 0 {
			c.P = stats.Tails(excess/t.stdErr, t.freedom)
		}
		if excess+reach <= 0 {
			c.Verdict = Same
		}
	}
}

// judge gives each row its verdict.
func (c *Contrast) judge(rank bool) {
	var p []float64
	for _, row := range c.Rows {
		row.compare(rank)
		if !rank && !math.IsNaN(row.P) {
			p = append(p, row.P)
		}
	}
	found, cutoff := stats.Discoveries(p, Alpha)
	// What one more row would have had to reach.
	level := Alpha * min(1, float64(found+1)/float64(len(p)))
	for _, row := range c.Rows {
		switch {
		case rank || row.Verdict != Unclear:
		case row.P <= cutoff:
			row.Verdict = row.direction(c.Metric)
		default:
			row.advise(level)
		}
	}
}

func (r *Row) compare(rank bool) {
	a, b, m := r.Baseline, r.Candidate, r.Contrast.Metric
	if a == nil || b == nil {
		r.Change = newChange(math.NaN(), math.NaN())
		if r.Verdict = Added; b == nil {
			r.Verdict = Removed
		}
		if m.Totalled {
			r.Difference = valueOrZero(b) - valueOrZero(a)
		}
		return
	}
	r.Change = newChange(a.Value, b.Value)
	if a.Approximate || b.Approximate {
		r.Ratio = math.NaN()
		return
	}
	n := a.noise.with(b.noise)
	switch {
	case a.exact() && b.exact(), a.Value == 0 && b.Value == 0 && a.constant && b.constant && a.Tested() && b.Tested():
		n = noise{}
	case a.Basis != Reported && b.Basis != Reported && !math.IsInf(min(a.freedom, b.freedom), 1):
		n.freedom = float64(a.N + b.N - 2)
	}
	r.assess(m, min(math.Abs(a.Value), math.Abs(b.Value)), n)
	if rank && !r.Exact && len(a.Samples) > 1 && len(b.Samples) > 1 {
		r.P = stats.MannWhitney(a.Samples, b.Samples)
		// The interval belongs to the other test, and could contradict this one.
		r.Low, r.High = math.NaN(), math.NaN()
	}
	if rank && r.Verdict == Unclear && r.P < Alpha && r.Difference != 0 {
		r.Verdict = r.direction(m)
	}
}

func valueOrZero(e *Estimate) float64 {
	if e == nil {
		return 0
	}
	return e.Value
}

// with returns the noise of the difference of two independent values.
func (a noise) with(b noise) noise {
	both := noise{stdErr: math.Hypot(a.stdErr, b.stdErr), logStdErr: math.Hypot(a.logStdErr, b.logStdErr)}
	both.freedom = stats.WelchFreedom(a.stdErr, a.freedom, b.stdErr, b.freedom)
	return both
}

// advise says what an unclear row could have shown, had its p-value had to reach level.
func (r *Row) advise(level float64) {
	t := r.test
	if r.P <= Alpha {
		r.Leans = r.direction(r.Contrast.Metric)
	}
	if !math.IsNaN(r.Ratio) {
		r.Detectable = math.Expm1(t.margin + stats.Critical(level, math.Floor(t.freedom))*t.stdErr)
	}
	if t.gap() < 0 {
		level = Alpha // showing that it is the same takes no correction
	}
	runs := float64(min(r.Baseline.N, r.Candidate.N))
	factor := (stats.Critical(level, math.Inf(1)) + power) * t.stdErr / t.gap()
	if needed := math.Ceil(max(runs*factor*factor, runs*1.5)); needed <= maxRunsAdvised {
		r.RunsNeeded = int(needed)
	}
}

// gap returns how far the effect lies outside the threshold.
func (t test) gap() float64 { return math.Abs(t.effect) - t.margin }
