package compare

import (
	"math"
	"slices"

	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
)

const (
	// maxRunsAdvised is where more runs stop being useful advice.
	maxRunsAdvised = 10_000
	// leastRounds is the fewest invocations a side that are worth advising.
	leastRounds = 5
	// power is the normal quantile that gives advised runs four chances in five of being enough.
	power = 0.84
	// rowsPerBatch is the least work that pays for a goroutine.
	rowsPerBatch = 500
)

// judge gives each row its verdict.
func (c *Contrast) judge(pool *Pool) {
	rank, countsBytes := c.Metric.Comparison.Rank, isAllocatedBytes(c.Metric.Column)
	if !rank {
		c.allowForUnseen(pool)
	}
	parallel.For(len(c.Rows), rowsPerBatch, func(i int) {
		row := c.Rows[i]
		if !countsBytes || row.Baseline == nil || row.Candidate == nil || !row.compareBytes(pool) {
			row.compare(rank)
		}
	})
	if !rank {
		c.correct()
	}
	for _, row := range c.Rows {
		if expected := c.Metric.Comparison.Expected; expected != nil {
			row.judgeByHistory(expected)
		}
		if row.Failures != nil {
			row.markFailed(row.Failures.IsNew())
		}
	}
}

// correct confirms the changes that hold up among so many rows.
func (c *Contrast) correct() {
	var p []float64
	for _, row := range c.Rows {
		if !math.IsNaN(row.P) {
			p = append(p, row.P)
		}
	}
	found, cutoff := stats.BenjaminiHochberg(p, Alpha)
	// What one more row would have had to reach.
	level := Alpha * min(1, float64(found+1)/float64(len(p)))
	for _, row := range c.Rows {
		switch {
		case row.Verdict != Unclear || row.Stray:
		case row.P <= cutoff:
			row.Verdict = row.direction(c.Metric)
		default:
			row.advise(level)
		}
	}
}

func (r *Row) compare(rank bool) {
	a, b, m := r.Baseline, r.Candidate, r.Contrast.Metric
	switch {
	case a == nil || b == nil:
		r.Change = newChange(math.NaN(), math.NaN())
		if r.Verdict = Added; b == nil {
			r.Verdict = Removed
		}
		if m.Totalled {
			r.Difference = valueOrZero(b) - valueOrZero(a)
		}
	case a.Approximate || b.Approximate:
		r.Change = newChange(math.NaN(), math.NaN())
		if m.Totalled {
			r.Difference = b.Value - a.Value
		}
	case rank && a.Samples != nil && b.Samples != nil:
		r.rankTest()
	default:
		r.estimateChange(noiseBetween(a, b))
		if rank && r.P < Alpha {
			r.Verdict = r.direction(m)
		}
	}
}

func (r *Row) estimateChange(n noise) {
	a, b, m := r.Baseline.Value, r.Candidate.Value, r.Contrast.Metric
	unseen := r.Unseen
	r.Change = newChange(a, b)
	r.Unlike = areUnlike(r.Baseline, r.Candidate)
	if n.stdErr != 0 {
		r.Unseen, n = unseen, m.Comparison.withUnseen(n, unseen)
	}
	if !r.pairRounds(n) {
		r.assess(m, min(math.Abs(a), math.Abs(b)), n)
	}
}

// rankTest judges as benchstat does, except that counts need no test, and that it admits when
// there are too few runs for any outcome to be significant.
func (r *Row) rankTest() {
	a, b := r.Baseline, r.Candidate
	n, decisive := noiseBetween(a, b), stats.LeastRankP(a.N, b.N) < Alpha
	if !decisive && n.stdErr != 0 {
		n = unknownNoise
	}
	r.estimateChange(n)
	if a.N > 1 || b.N > 1 {
		r.P = stats.MannWhitney(a.Samples, b.Samples)
	}
	if r.Exact || !decisive {
		return
	}
	// The interval belongs to the other test, and could contradict this one.
	r.Verdict, r.Leans, r.Low, r.High = Unclear, "", math.NaN(), math.NaN()
	if r.P < Alpha && r.Difference != 0 {
		r.Verdict = r.direction(r.Contrast.Metric)
	}
}

func valueOrZero(e *Estimate) float64 {
	if e == nil {
		return 0
	}
	return e.Value
}

// noiseBetween returns the noise of the difference of two independent estimates.
func noiseBetween(a, b *Estimate) noise {
	alwaysZero := func(e *Estimate) bool { return e.Value == 0 && e.constant && e.Tested() }
	if a.exact() && b.exact() || alwaysZero(a) && alwaysZero(b) {
		return noise{}
	}
	return sampledNoise(a, b)
}

// sampledNoise is like noiseBetween, and takes neither estimate for exact.
func sampledNoise(a, b *Estimate) noise {
	if areUnlike(a, b) {
		return unknownNoise
	}
	both := noise{stdErr: math.Hypot(a.stdErr, b.stdErr), logStdErr: math.Hypot(a.logStdErr, b.logStdErr)}
	if a.Basis == Reported || b.Basis == Reported {
		both.df = stats.WelchDF(a.stdErr, a.df, b.stdErr, b.df)
	} else {
		// A few runs say too little of their noise to weigh the sides by it, so take it as equal.
		// A long baseline then lends no confidence to a short candidate.
		weight := func(e *Estimate) float64 { return 1 / math.Sqrt(float64(e.N)) }
		both.df = math.Round(stats.WelchDF(weight(a), a.df, weight(b), b.df))
	}
	return both
}

// areUnlike reports whether one estimate is a mean and the other a median. Slow runs part the two.
func areUnlike(a, b *Estimate) bool {
	return a.centre != either && b.centre != either && a.centre != b.centre
}

// MixesCentres reports whether some estimates could each be tested, but are not all means or all medians.
func MixesCentres(estimates ...*Estimate) bool {
	estimates = slice.Filter(estimates, func(e *Estimate) bool { return e != nil })
	return !slices.ContainsFunc(estimates, func(e *Estimate) bool { return !e.Tested() }) &&
		slices.ContainsFunc(estimates, func(e *Estimate) bool { return areUnlike(estimates[0], e) })
}

// exceedsUsualNoise reports whether a row has moved further than most invocations differ.
// The test is stricter: it allows for the odd one that is far out, and for the rest of the suite.
func (r *Row) exceedsUsualNoise() bool {
	if r.usualUnseen == 0 {
		return false
	}
	stdErr := math.Hypot(noiseBetween(r.Baseline, r.Candidate).logStdErr, min(r.Unseen, r.usualUnseen))
	df := max(r.Baseline.df+r.Candidate.df, r.test.df)
	return r.Size()-r.test.margin > stats.Critical(Alpha, math.Round(df))*stdErr
}

// areDisjoint reports whether all the runs of one side exceed all those of the other, as five of each
// would once in 126 times by chance. The error of a median can be too wide to show that.
func areDisjoint(a, b []float64) bool {
	return min(len(a), len(b)) >= leastRounds && (slices.Max(a) < slices.Min(b) || slices.Max(b) < slices.Min(a))
}

// advise says what an unclear row could have shown, had its p-value had to reach level.
func (r *Row) advise(level float64) {
	t := r.test
	r.isDisjoint = r.Unseen == 0 && r.isLarge() && areDisjoint(r.Baseline.Samples, r.Candidate.Samples)
	if r.P <= Alpha || r.isDisjoint || r.isTwofold() || r.exceedsUsualNoise() {
		r.Leans = r.direction(r.Contrast.Metric)
	}
	if !math.IsNaN(r.Ratio) {
		// Equal noise on both sides gives a whole number, which rounding may have left just short.
		r.Detectable = math.Expm1(t.margin + stats.Critical(level, math.Floor(t.df+1e-9))*t.stdErr)
	}
	// A row is settled when its interval clears the threshold, on either side.
	gap := math.Abs(t.effect) - t.margin
	if r.Low <= 1 && 1 <= r.High && gap < t.margin {
		gap = -t.margin // with no sign of a change, suppose that there is none
	}
	if gap < 0 {
		level = Alpha // showing that it is the same takes no correction
	}
	runs, least := float64(min(r.Baseline.N, r.Candidate.N)), 0.0
	if r.Unseen > 0 {
		// More repeats would not help. It takes more invocations, and enough to show their noise.
		runs, least = float64(max(1, min(r.Baseline.Invocations, r.Candidate.Invocations))), leastRounds
	}
	factor := (stats.Critical(level, math.Inf(1)) + power) * t.stdErr / gap
	needed := math.Ceil(max(runs*factor*factor, runs*1.5, least))
	if needed <= maxRunsAdvised && !(r.Baseline.coarse && r.Candidate.coarse && factor*factor > 1) {
		// Any more than two digits would be a pretence.
		digit := math.Pow10(max(0, int(math.Log10(max(needed, 1)))-1))
		r.RunsNeeded = int(math.Ceil(needed/digit) * digit)
	}
}
