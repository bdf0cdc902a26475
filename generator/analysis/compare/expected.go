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

// Expected is what a history says that a candidate would measure if nothing had changed.
type Expected struct {
	Value     float64
	StdDev    float64 // from one run to the next
	Low, High float64 // the furthest that noise would take it, spikes included
	// Unknown says that the baseline is no guide, as when it is from another machine.
	Unknown bool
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
	a, b, m := r.Baseline.Value, r.Candidate.Value, r.Contrast.Metric
	r.Change = newChange(a, b)
	r.ByHistory, r.test = true, test{stdErr: math.NaN()}
	if e.Unknown {
		return
	}
	rounding := 0.0 // a whole last digit, where the history hardly varies within one
	if r.Baseline.coarse {
		rounding = 2 * r.Baseline.stdErr
	}
	// A slow runner is expected to miss the baseline, which leaves the ratio that much less certain.
	stdErr := max(math.Hypot(e.StdDev, e.Value-a), rounding/2, 1e-9*math.Abs(a))
	r.assess(m, min(math.Abs(a), math.Abs(b)), noise{stdErr, stdErr / a, math.Inf(1)})
	if r.Verdict != Unclear {
		return
	}
	low, high := min(e.Low, a-rounding), max(e.High, a+rounding)
	// It must also pass the threshold by a little, so that noise alone does not take it there.
	beyondThreshold := math.Abs(b-a)-m.Threshold*min(math.Abs(a), math.Abs(b)) > e.StdDev
	switch {
	case beyondThreshold && (b > high || b < low):
		r.Verdict = r.direction(m)
	case r.P <= Alpha:
		r.Leans = r.direction(m)
	}
	if r.Verdict == Unclear && low > 0 {
		r.Detectable = max(m.Threshold, high/a-1, a/low-1)
	}
}

// LacksHistory reports whether a change is untested because its baseline is no guide to this machine.
func (c *Change) LacksHistory() bool { return c.ByHistory && c.Verdict == Untested }
