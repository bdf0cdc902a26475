package dataset

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"benchbook/generator/unit"
)

// A Distribution is how a metric was spread over the requests of one invocation that succeeded.
// The summaries of a row's percentiles share it. Its size is bounded, however many requests there were.
type Distribution struct {
	Metric   Metric // what was timed, in the unit that the values here are in
	Requests int
	Spectrum []Quantile // rising, and joined by straight lines
	Timeline []Period   // nil unless the file says when each request was made
}

// A Quantile is a value, and the share of requests that took no more.
type Quantile struct{ Value, Share float64 }

// A Period is a stretch of a test, with the percentiles of the requests in it.
type Period struct {
	Middle   float64 // in seconds from the start
	P50, P99 float64
}

// Quantile returns the value that a share of the requests did not exceed.
func (d *Distribution) Quantile(share float64) float64 {
	i, _ := slices.BinarySearchFunc(d.Spectrum, share, func(q Quantile, share float64) int {
		return cmp.Compare(q.Share, share)
	})
	if i == 0 || i == len(d.Spectrum) {
		return d.Spectrum[max(0, i-1)].Value
	}
	below, above := d.Spectrum[i-1], d.Spectrum[i]
	return below.Value + (above.Value-below.Value)*(share-below.Share)/(above.Share-below.Share)
}

// Share returns the share of requests that took no more than a value.
func (d *Distribution) Share(value float64) float64 {
	i := sort.Search(len(d.Spectrum), func(i int) bool { return d.Spectrum[i].Value > value })
	switch i {
	case 0:
		return 0
	case len(d.Spectrum):
		return 1
	}
	below, above := d.Spectrum[i-1], d.Spectrum[i]
	return below.Share + (above.Share-below.Share)*(value-below.Value)/(above.Value-below.Value)
}

// A Mixture is the requests of several invocations taken together, in the unit of the first.
// Its percentiles are those of the whole, which no average of each one's percentiles is.
type Mixture []*Distribution

// Requests returns how many requests there are in all.
func (m Mixture) Requests() (n int) {
	for _, d := range m {
		n += d.Requests
	}
	return n
}

func (m Mixture) factor(d *Distribution) float64 {
	factor, _ := d.Metric.Unit.To(m[0].Metric.Unit)
	return factor
}

// Share is like Distribution.Share.
func (m Mixture) Share(value float64) float64 {
	requests := 0.0
	for _, d := range m {
		requests += float64(d.Requests) * d.Share(value/m.factor(d))
	}
	return requests / float64(m.Requests())
}

// Quantile is like Distribution.Quantile.
func (m Mixture) Quantile(share float64) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, d := range m {
		value := d.Quantile(share) * m.factor(d)
		low, high = min(low, value), max(high, value)
	}
	const halvings = 50
	for i := 0; i < halvings && low < high; i++ {
		if middle := (low + high) / 2; m.Share(middle) < share {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// HasDistributions reports whether any row has a Distribution.
func (c *Column) HasDistributions() bool { return c.firstDistribution() != nil }

func (c *Column) firstDistribution() *Distribution {
	for _, s := range c.AllSummaries() {
		if s.Distribution != nil {
			return s.Distribution
		}
	}
	return nil
}

// Distribution returns the distribution that a row's value is a percentile of, or nil.
func (c *Column) Distribution(row int) *Distribution {
	if summary := c.Summary(row); summary != nil {
		return summary.Distribution
	}
	return nil
}

// StatisticsOf returns the columns that stand for a quantity of which there are distributions, such
// as "latency p99" and "latency mean" for "latency". The first has the distributions.
func (t *Table) StatisticsOf(quantity string) []*Column {
	for i, c := range t.Columns {
		d := c.firstDistribution()
		if d == nil || !d.Metric.Is(quantity) {
			continue
		}
		prefix := d.Metric.Name + " "
		return slices.DeleteFunc(slices.Clone(t.Columns[i:]), func(other *Column) bool {
			return other != c && !strings.HasPrefix(other.Name, prefix)
		})
	}
	return nil
}

// NameUnit says what unit the values were in all along. It leaves shared summaries as they are.
func (c *Column) NameUnit(u unit.Unit) {
	if c.HasDistributions() {
		c.summaries = c.summaries.clone()
	}
	for row, s := range c.AllSummaries() {
		if s.Distribution == nil {
			continue
		}
		summary, d := *s, *s.Distribution
		factor, _ := d.Metric.Unit.To(c.Unit)
		d.Metric.Unit = u
		if factor != 1 {
			d.Metric.Unit = u.Times(factor, u.Name)
		}
		summary.Distribution = &d
		c.summaries.Set(row, &summary)
	}
	c.Unit = u
}
