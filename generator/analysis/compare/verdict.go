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
	Failed   Verdict = "failed" // the work failed on a side, so its time says nothing of speed
)

// Verdicts lists them all.
var Verdicts = []Verdict{Better, Worse, Changed, Same, Unclear, Untested, Added, Removed, Failed}

// IsChange reports whether v says that a change was found.
func (v Verdict) IsChange() bool { return v == Better || v == Worse || v == Changed }

const (
	// LargeChange is the size from which a change that cannot be tested is still called out.
	LargeChange = 0.10
	// LikelyAlarm is the size from which a likely regression is too large to pass unconfirmed.
	LikelyAlarm = 0.25
	// alarm is the same for any regression, likely or not: whatever is printed as 2.0×.
	alarm = 0.95
)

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

	InRounds  bool // tested within rounds, since the sides took turns
	ByHistory bool // judged by what its history has done from run to run
	Unlike    bool // Untested because one side gives only a mean, and the other only a median
	Stray     bool // Unclear because it is bytes that may be the harness's or the set-up's
	// MayBeSpike says that it is Unclear only because its history has had spikes or slow runners as large.
	MayBeSpike bool
	// Unseen is the standard deviation that was allowed for noise between invocations, as a fraction.
	Unseen float64

	// Leans is the verdict that more runs might bring: for a large change that is Untested, an Unclear
	// one that is twofold or beyond the usual noise, and a regression in the runs that
	// remain of a Failed one. Otherwise it is empty.
	Leans Verdict
	// For an Unclear change, Detectable is the smallest fraction that would have shown, and
	// RunsNeeded about how many runs a side would settle it, or 0 if no likely number would.
	Detectable float64
	RunsNeeded int

	test       test
	isDisjoint bool // no run of one side lies among those of the other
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
	return (c.Leans == Worse || c.Leans == Changed) && (c.isLarge() || c.MayBeSpike)
}

// Alarming reports whether a regression is unconfirmed, but too large to let pass.
func (c *Change) Alarming() bool {
	return c.Leans == Worse && !c.ByHistory && c.IsFar()
}

// IsFar reports whether a move is too large for a gate to wait until it is confirmed.
func (c *Change) IsFar() bool {
	return c.reaches(alarm) || (c.P <= Alpha || c.isDisjoint) && c.reaches(LikelyAlarm)
}

// isTwofold reports whether a tested ratio is past both the threshold and the alarm.
func (c *Change) isTwofold() bool { return c.P < 1 && !math.IsNaN(c.Ratio) && c.reaches(alarm) }

func (c *Change) isLarge() bool { return c.reaches(LargeChange) }

// reaches reports whether the larger value exceeds the smaller by a fraction.
func (c *Change) reaches(fraction float64) bool { return c.Size()*slack >= math.Log1p(fraction) }

// Prominence ranks a failure first, then a change, what may be one, a missing side, and the rest.
func (c *Change) Prominence() int {
	switch {
	case c.Verdict == Failed:
		return 4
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
