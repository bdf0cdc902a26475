package infer

// This file folds away the metrics that only support others.

import (
	"math"
	"slices"

	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// markMinorMetrics folds away extremes that stand beside a mean or median, and those too where the
// runs themselves are given. A percentile is never minor, since a tail can worsen by itself.
func (p *plan) markMinorMetrics() {
	hasRuns := slices.ContainsFunc(p.measures, func(m measure) bool { return m.isRun })
	if !hasRuns && !slices.ContainsFunc(p.measures, func(m measure) bool { return m.isCentre() }) {
		return
	}
	for _, m := range p.measures {
		m.metric.Minor = m.words.EndIn(vocabulary.Extremes) || hasRuns && !m.isRun && m.isCentre()
	}
}

// markTestLength folds away a "duration" beside a throughput and a latency. It is how long the load lasted.
func (p *plan) markTestLength() {
	has := func(holds func(*column) bool) bool {
		return slices.ContainsFunc(p.measures, func(m measure) bool { return holds(m.column) })
	}
	hasRate := has(func(c *column) bool { return c.metric.Better == unit.Higher && !c.isRatio() })
	hasLatency := has(func(c *column) bool {
		return c.words.Any(" latency ") || vocabulary.IsPercentile(c.metric.Name) || c.isCentre() && c.isTime()
	})
	for _, m := range p.measures {
		if hasRate && (hasLatency && vocabulary.TestLengths.Names(m.metric.Name) || m.isSteadyWhile(p.measures)) {
			m.metric.Minor = true
		}
	}
}

// markUnfilled folds away a column with no header that is zero throughout, beside one that is not.
func (p *plan) markUnfilled() {
	isZero := func(m measure) bool { return m.constant && len(m.values) > 2 && m.values[0] == 0 }
	for _, m := range p.measures {
		if p.sheet.Names[m.index] == "" && isZero(m) && slice.Count(p.measures, isZero) < len(p.measures) {
			m.metric.Minor = true
		}
	}
}

// markRestated folds away a column that says the one before it again in another unit.
func (p *plan) markRestated() {
	const rounding = 0.01
	for i := 1; i < len(p.measures); i++ {
		earlier, m := p.measures[i-1], p.measures[i]
		factor, converts := m.unit().To(earlier.unit())
		agree := func(a, b float64) bool { return math.Abs(b*factor-a) <= rounding*a }
		isNamesake := len(m.words) > 0 && len(earlier.words) > 0 && m.words[0] == earlier.words[0]
		if converts && factor != 1 && isNamesake && len(m.values) > 0 && slices.EqualFunc(earlier.values, m.values, agree) {
			m.metric.Minor = true
		}
	}
}

// isSteadyWhile reports whether c is a time that stays within 1% while some rate changes by half.
func (c *column) isSteadyWhile(measures []measure) bool {
	isWithin := func(c *column, ratio float64) bool { return c.spaced().highest <= ratio*c.spaced().lowest }
	isLength := c.isTime() && !c.isCentre() && !vocabulary.IsPercentile(c.metric.Name) && !c.words.Any(" latency ")
	return isLength && len(c.values) > 2 && isWithin(c, 1.01) && slices.ContainsFunc(measures, func(m measure) bool {
		return m.unit().IsRate() && m.names == nil && !isWithin(m.column, 1.5)
	})
}

// markTraffic folds away the "Data Read" of a load test, of which a faster server has more.
func (p *plan) markTraffic() {
	isRequestRate := func(m measure) bool { return m.metric.Better == unit.Higher && m.words.Any(" req reqs requests rps ") }
	for _, m := range p.measures {
		isTraffic := m.words.Any(" data ") && m.words.Any(" read ") && m.unit().Base == unit.Bytes
		if isTraffic && slices.ContainsFunc(p.measures, isRequestRate) {
			m.metric.Minor = true
		}
	}
}
