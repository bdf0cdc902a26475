package compare

import (
	"math"
	"slices"

	"benchbook/generator/stats"
)

// With one or two invocations a side, the noise from one invocation to the next cannot be measured,
// though it is several times that of the repeats within one. These say what to expect of it.
// They were chosen on real invocations of unchanged code; see docs/statistics.md.
const (
	// usualNoise is the standard deviation of a calm invocation's result: two differ by 2%.
	usualNoise = 0.02 / math.Sqrt2
	// roughnessShare is how much of the scatter among repeats recurs between invocations.
	roughnessShare = 0.4 / math.Sqrt2
	// maxRoughness keeps a benchmark whose calls differ by nature from hiding its neighbours' changes.
	maxRoughness = 0.3
	// unseenDF gives the noise heavy tails: now and then an invocation is far out.
	unseenDF = 4

	// usualWeight is how many benchmarks it takes for a suite's own scatter to count as much as the usual.
	usualWeight = 10
	// maxScale bounds what a suite's scatter may add, so that one in which most things changed is still judged.
	maxScale = 3
	// usualDrift is how far a whole suite may shift before that is taken for a change in all of it.
	usualDrift = 0.05
	// outlying is how many standard deviations make a row a change, not a sample of the scatter.
	outlying = 6
	// Half of a real suite hardly varies, so its scatter is taken at the upper quartile.
	scatterQuantile, scatterZ = 0.75, 1.15

	// steadyCount is the scatter below which a count, such as of instructions, repeats as good as exactly.
	steadyCount = 0.001
)

// unseenShare returns how much of the variance between invocations is missing from e's noise.
func (e *Estimate) unseenShare() float64 {
	isTimed := e.Column.Unit.IsTime() || e.Column.Unit.IsRate()
	switch {
	case e.Invocations == 0 || e.Invocations >= MinRuns || e.Column.Exact:
		return 0
	case !isTimed && e.roughness() < steadyCount:
		return 0
	}
	return 1 / float64(e.Invocations)
}

// roughness returns the scatter of e's runs, as a fraction.
func (e *Estimate) roughness() float64 {
	// Thousands of calls scatter by nature. A disturbance shows in what is left once they are averaged.
	const maxRuns = 30
	// The standard error of a median is this much more than that of a mean.
	const medianCost = 1.25
	if e.coarse || !(e.logStdErr > 0) {
		return 0
	}
	return e.logStdErr * math.Sqrt(float64(min(max(e.N, 1), maxRuns))) / medianCost
}

// allowForUnseen sets the unseen noise of the rows that have too few invocations to show it.
func (c *Contrast) allowForUnseen(pool *Pool) {
	if stated := c.Metric.Comparison.Noise; stated != nil {
		for _, row := range c.Rows {
			if row.isMeasured() {
				row.Unseen = *stated * math.Sqrt(statedShare(row.Baseline)+statedShare(row.Candidate))
			}
		}
		return
	}
	var rows []*Row
	for _, row := range c.Rows {
		if row.isMeasured() && row.Baseline.Tested() && row.Candidate.Tested() && row.unseenShare() > 0 {
			rows = append(rows, row)
		}
	}
	expected := expectedNoise(rows)
	scale := scatterScale(rows, expected)
	shown := betweenTwo(pool, rows)
	c.allowForDrift(pool)
	for i, row := range rows {
		row.Unseen, row.usualUnseen = max(scale*expected[i], shown*math.Sqrt(row.unseenShare())), expected[i]
		// A side with many invocations shows what to expect of the other's one.
		for _, e := range [...]*Estimate{row.Baseline, row.Candidate} {
			if e.Invocations >= MinRuns {
				row.Unseen = max(row.Unseen, e.roughness()*math.Sqrt(row.unseenShare()))
			}
		}
	}
}

// statedShare is like unseenShare for noise that the user stated, which holds for any table.
func statedShare(e *Estimate) float64 {
	if e.Invocations >= MinRuns || e.Basis == Processes || e.Column.Exact {
		return 0
	}
	return 1 / float64(max(e.Invocations, 1))
}

// isMeasured reports whether a row has a ratio to test.
func (r *Row) isMeasured() bool {
	return r.Baseline != nil && r.Candidate != nil && r.Baseline.Value > 0 && r.Candidate.Value > 0
}

func (r *Row) unseenShare() float64 { return r.Baseline.unseenShare() + r.Candidate.unseenShare() }

// expectedNoise returns the usual unseen noise of each row's log ratio. A disturbance outlasts a
// benchmark, so ragged repeats in those that ran just before and after it count as its own.
func expectedNoise(rows []*Row) []float64 {
	squares := make([]float64, len(rows))
	for i, row := range rows {
		roughness := min(math.Hypot(row.Baseline.roughness(), row.Candidate.roughness())/math.Sqrt2, maxRoughness)
		squares[i] = roughness * roughness
	}
	expected := make([]float64, len(rows))
	for i, row := range rows {
		nearby := math.Sqrt(stats.Mean(squares[max(0, i-1):min(len(rows), i+2)]))
		expected[i] = math.Hypot(usualNoise, roughnessShare*nearby) * math.Sqrt(row.unseenShare())
	}
	return expected
}

// scatterScale returns how much more or less than expected the rows scatter, as most are unchanged.
// A shift that they share counts as scatter only if it is within a machine's usual drift.
func scatterScale(rows []*Row, expected []float64) float64 {
	effects := make([]float64, len(rows))
	for i, row := range rows {
		effects[i] = math.Log(row.Candidate.Value / row.Baseline.Value)
	}
	shift := stats.Median(slices.Clone(effects))
	if len(rows) < MinRuns || math.Abs(shift) < usualDrift {
		shift = 0
	}
	var needed []float64 // the square of the scale that puts each row at the quantile
	for i, row := range rows {
		effect := min(math.Abs(effects[i]), math.Abs(effects[i]-shift))
		seen := math.Hypot(row.Baseline.logStdErr, row.Candidate.logStdErr)
		if effect < outlying*math.Hypot(seen, expected[i]) {
			variance := effect*effect/(scatterZ*scatterZ) - seen*seen
			needed = append(needed, min(max(variance, 0)/(expected[i]*expected[i]), maxScale*maxScale))
		}
	}
	if needed == nil {
		return 1
	}
	n := float64(len(needed))
	return math.Sqrt((usualWeight + n*upperQuartile(needed)) / (usualWeight + n))
}

// withUnseen adds the standard deviation of unseen noise to the noise of a log ratio.
func (c *Comparison) withUnseen(n noise, unseen float64) noise {
	if unseen == 0 {
		return n
	}
	df := float64(unseenDF)
	if c.Noise != nil {
		df = math.Inf(1)
		// What the user stated is all that there is to know of single runs.
		if math.IsNaN(n.logStdErr) {
			return noise{stdErr: math.NaN(), logStdErr: unseen, df: df}
		}
	}
	// Whole degrees of freedom let the rows share their quantiles.
	n.df = max(1, math.Round(stats.WelchDF(n.logStdErr, n.df, unseen, df)))
	n.logStdErr = math.Hypot(n.logStdErr, unseen)
	return n
}
