// Package histogram reads histograms and percentile spectra, and turns any distribution of latencies
// into the row of percentiles by which later stages know it.
package histogram

import (
	"math"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const confidence = 0.95

// A level is a percentile that is reported, given enough requests for one to lie beyond it.
type level struct {
	percentile vocabulary.Percentile
	least      int
}

// p99.9 waits for five, since from about there its interval has an upper end.
var levels = [...]level{{50, 1}, {90, 10}, {99, 100}, {99.9, 5000}}

func (l level) share() float64 { return float64(l.percentile) / 100 }

// Latency returns the metric that a tool's times of requests are known by.
func Latency(unitName string) dataset.Metric {
	return dataset.Metric{Name: "latency", Unit: unit.Parse(unitName), Better: unit.Lower}
}

// statistic returns the column for a statistic of a metric, such as "latency p99".
func statistic(t *dataset.Table, of dataset.Metric, name string, minor bool) *dataset.Column {
	return t.Column(dataset.Metric{Name: of.Name + " " + name, Unit: of.Unit, Better: of.Better, Minor: minor})
}

// Write gives a row the percentiles of a distribution.
func Write(t *dataset.Table, row int, d *dataset.Distribution) {
	for _, l := range levels {
		if d.Requests >= l.least {
			column := statistic(t, d.Metric, l.percentile.String(), false)
			value := d.Quantile(l.share())
			column.SetSummary(row, value, summarize(d, value, l.share(), margin(d, l.share())))
		}
	}
}

// Fail marks the percentiles of a row none of whose requests succeeded.
func Fail(t *dataset.Table, row int, of dataset.Metric, requests int) {
	for _, l := range levels {
		if requests >= l.least {
			statistic(t, of, l.percentile.String(), false).Fail(row, dataset.Failed)
		}
	}
}

// Attach adds a distribution to a row for which a tool has printed percentiles of its own, and so
// gives them intervals. It reports whether the row has any.
func Attach(t *dataset.Table, row int, d *dataset.Distribution) (found bool) {
	for _, c := range t.Columns {
		p, quantity, ok := vocabulary.ParsePercentile(c.Name)
		factor, converts := d.Metric.Unit.To(c.Unit)
		if !ok || !converts || !c.Has(row) || quantity != "" && !d.Metric.Is(quantity) {
			continue
		}
		share := float64(p) / 100
		summary := summarize(d, c.Value(row)/factor, share, margin(d, share)).Scaled(factor)
		summary.Line = t.Line(row, c)
		c.SetSummary(row, c.Value(row), *summary)
		found = true
	}
	return found
}

// margin returns how far chance may move the share of independent requests below a quantile.
func margin(d *dataset.Distribution, share float64) float64 {
	return stats.Critical(1-confidence, math.Inf(1)) * math.Sqrt(share*(1-share)/float64(d.Requests))
}

// summarize takes a percentile's interval from the quantiles a margin to each side, as Woodruff does.
// One with too few requests beyond it gets none.
func summarize(d *dataset.Distribution, value, share, margin float64) dataset.Summary {
	summary := dataset.Summary{N: d.Requests, Distribution: d}
	if beyond := float64(d.Requests) * min(share, 1-share); beyond < 1.99 {
		return summary
	}
	summary.Kind, summary.Confidence = dataset.Interval, confidence
	summary.Low, summary.High = d.Quantile(share-margin), d.Quantile(share+margin)
	widen(&summary, value, value)
	return summary
}

// widen makes an interval reach from low to high at least.
func widen(s *dataset.Summary, low, high float64) {
	if s.Kind == dataset.Interval {
		s.Low, s.High = min(s.Low, low), max(s.High, high)
		s.Error = (s.High - s.Low) / 2
	}
}
