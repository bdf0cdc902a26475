package compare

import (
	"math"

	"benchbook/generator/stats"
)

// rounds returns the log ratio within each round, if both sides have as many invocations.
// The first of one side goes with the first of the other, and so on.
func (r *Row) rounds() []float64 {
	a, b := r.Baseline, r.Candidate
	if !r.isMeasured() || a.Invocations < MinRuns || a.Invocations != b.Invocations {
		return nil
	}
	if a.Averaged || b.Averaged {
		return nil // a mean keeps no samples
	}
	ratios := make([]float64, a.Invocations)
	for i := range ratios {
		if a.Samples[i] <= 0 || b.Samples[i] <= 0 {
			return nil
		}
		ratios[i] = math.Log(b.Samples[i] / a.Samples[i])
	}
	return ratios
}

// overRounds returns the centre of some rounds' log ratios, and its noise. It reorders them.
func overRounds(ratios []float64) (effect float64, n noise) {
	// Up to a fifth at each end is set aside, as a disturbance may hit one side of a round alone.
	trimmed := min((len(ratios)-2)/4, len(ratios)/5)
	effect, stdErr, df := stats.TrimmedMean(ratios, trimmed)
	return effect, noise{stdErr: math.NaN(), logStdErr: stdErr, df: df}
}

// pairRounds tests a row within its rounds, if that tells more than its sides apart do. It will where
// they took turns on a machine whose speed drifted. Where they did not, the pairs are arbitrary,
// which leaves the test sound and seldom the better one.
func (r *Row) pairRounds(apart noise) bool {
	// A suite's correction puts each row to a stricter test than Alpha.
	const level = 0.01
	ratios := r.rounds()
	if ratios == nil || r.Unseen > 0 || r.Baseline.coarse || r.Candidate.coarse {
		return false
	}
	effect, paired := overRounds(ratios)
	reach := func(n noise) float64 { return stats.Critical(level, n.df) * n.logStdErr }
	if !(paired.logStdErr > 0 && reach(paired) < reach(apart)) {
		return false
	}
	r.assessRounds(r.Contrast.Metric, r.Baseline.Value, effect, paired)
	return true
}

// assessRounds tests a change by the effect within rounds. Its ratio stays that of the two values
// unless drift has carried that outside the interval.
func (c *Change) assessRounds(m *Metric, baseline, effect float64, n noise) {
	ratio, difference := c.Ratio, c.Difference
	c.Ratio, c.Difference, c.InRounds = math.Exp(effect), baseline*math.Expm1(effect), true
	c.assess(m, 0, n)
	if c.Low <= ratio && ratio <= c.High && (difference > 0) == (effect > 0) {
		c.Ratio, c.Difference = ratio, difference
	}
}

// meanRounds returns the mean log ratio of some rows in each round, or nil unless all have the same rounds.
func meanRounds(rows []*Row) (means []float64) {
	for _, row := range rows {
		ratios := row.rounds()
		if ratios == nil || means != nil && len(ratios) != len(means) {
			return nil
		}
		if means == nil {
			means = make([]float64, len(ratios))
		}
		for i, ratio := range ratios {
			means[i] += ratio / float64(len(rows))
		}
	}
	return means
}
