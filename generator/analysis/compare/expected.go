package compare

import (
	"math"

	"benchbook/generator/dataset"
)

// A Measure is one metric of one case.
type Measure struct {
	Case   dataset.CaseID
	Column *dataset.Column
}

// AllCases stands for their total in a Measure.
const AllCases = ^dataset.CaseID(0)

// Expected is what a history says that a candidate would measure if nothing had changed.
type Expected struct {
	Value     float64
	StdDev    float64 // from one run to the next
	Reach     float64 // the furthest from Value that noise would take it, short of a spike
	Low, High float64 // the furthest that noise would take it, spikes included
	// Unknown says that the baseline is no guide, as when it is from another machine.
	Unknown bool
	// Tentative says that a move can only lean one way, as the baseline may have been measured differently.
	Tentative bool
}

// judgeByHistory replaces a row's verdict with the one that its history allows, if it has a history.
// The range already allows for the number of rows, so the verdict takes no correction.
func (r *Row) judgeByHistory(expected map[Measure]*Expected) {
	if r.Baseline == nil || r.Candidate == nil || r.Exact || r.Stray {
		return
	}
	e := expected[Measure{r.Baseline.Case, r.Baseline.Column}]
	if e == nil || r.Candidate.Approximate {
		return
	}
	rounding := 0.0 // a whole last digit, where the history hardly varies within one
	if r.Baseline.coarse {
		rounding = 2 * r.Baseline.stdErr
	}
	r.setAgainst(e, r.Contrast.Metric, r.Baseline.Value, r.Candidate.Value, rounding)
}

// judgeByHistory sets a total against those of earlier runs. The usual values of its parts do not add
// up to that, since a part that seldom shows has none of its absences among them.
func (s *Aggregate) judgeByHistory(expected map[Measure]*Expected) {
	m := s.Contrast.Metric
	if e := expected[Measure{AllCases, m.Column}]; e != nil && s.Total && s.Verdict != Failed && !s.Exact {
		s.Baseline = e.Value
		s.setAgainst(e, m, s.Baseline, s.Candidate, 0)
	}
}

// setAgainst judges the move from a to b by what history expects.
func (c *Change) setAgainst(e *Expected, m *Metric, a, b, rounding float64) {
	*c = newChange(a, b)
	c.ByHistory, c.test = true, test{stdErr: math.NaN()}
	if e.Unknown {
		if e.Tentative {
			c.assess(m, min(math.Abs(a), math.Abs(b)), unknownNoise)
		}
		return
	}
	// A slow runner is expected to miss the baseline, which leaves the ratio that much less certain.
	stdErr := max(math.Hypot(e.StdDev, e.Value-a), rounding/2, 1e-9*math.Abs(a))
	c.assess(m, min(math.Abs(a), math.Abs(b)), noise{stdErr, stdErr / a, math.Inf(1)})
	if c.Verdict != Unclear {
		return
	}
	low, high := min(e.Low, a-rounding), max(e.High, a+rounding)
	// It must also pass the threshold by a little, so that noise alone does not take it there.
	beyondThreshold := math.Abs(b-a)-m.Threshold*min(math.Abs(a), math.Abs(b)) > e.StdDev
	switch {
	case beyondThreshold && !e.Tentative && (b > high || b < low):
		c.Verdict = c.direction(m)
	case beyondThreshold && !e.Tentative && (math.Abs(b-e.Value) > max(e.Reach, rounding) || c.reaches(LikelyAlarm)):
		c.Leans, c.MayBeSpike = c.direction(m), true
	case c.P <= Alpha || c.isTwofold():
		c.Leans = c.direction(m)
	}
	if c.Verdict == Unclear && low > 0 {
		c.Detectable = max(m.Threshold, high/a-1, a/low-1)
	}
}

// LacksHistory reports whether a change is untested because its baseline is no guide to this machine.
func (c *Change) LacksHistory() bool { return c.ByHistory && c.Verdict == Untested }
