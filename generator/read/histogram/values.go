package histogram

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
)

const (
	// maxExact is the most requests of which a distribution keeps every value.
	maxExact = 20_000
	// binShift leaves 8 bits of a float's fraction, which makes bins at most 0.4% wide.
	binShift = 52 - 8
	// blocks is how many stretches of a log are set against each other, to see if slowness comes in spells.
	blocks = 20
	// A timeline has at most maxPeriods, of about leastPerPeriod requests or more.
	maxPeriods, leastPerPeriod = 60, 100
)

// WriteValues gives a row the statistics of a log's latencies, which it reorders. None is negative.
// Times says in seconds when each request was made, or is nil.
func WriteValues(t *dataset.Table, row int, metric dataset.Metric, values, times []float64) {
	d := FromBins(metric, binsOf(values))
	d.Timeline = timeline(values, times)
	margins := marginsInOrder(d, values)
	// Ties from a coarse timer are not certainty.
	step := stats.Step(values[:min(len(values), 1000)], 1, 0)
	mean := stats.Mean(values)

	skipped := 0 // values that an earlier selection has put below the rest
	for i, l := range levels {
		if len(values) < l.least {
			break
		}
		rank := l.share() * float64(len(values)-1)
		value := stats.AtRank(values[skipped:], rank-float64(skipped))
		skipped = int(rank)
		summary := summarize(d, value, l.share(), margins[i])
		widen(&summary, max(0, value-step), value+step)
		statistic(t, metric, l.percentile.String(), false).SetSummary(row, value, summary)
	}
	statistic(t, metric, "mean", true).Set(row, mean)
	statistic(t, metric, "max", true).Set(row, d.Quantile(1))
}

func binsOf(values []float64) []Bin {
	if len(values) <= maxExact {
		bins := make([]Bin, len(values))
		for i, v := range values {
			bins[i] = Bin{v, v, 1}
		}
		return bins
	}
	// A page of bins covers one power of two, so only the few that are used take memory.
	const pageSize = 1 << (52 - binShift)
	var pages [1 << 11]*[pageSize]Bin
	for _, v := range values {
		index := math.Float64bits(math.Abs(v)) >> binShift // -0 has the sign's bit
		page := &pages[index/pageSize]
		if *page == nil {
			*page = new([pageSize]Bin)
		}
		bin := &(*page)[index%pageSize]
		if bin.Count == 0 || v < bin.Low {
			bin.Low = v
		}
		if v > bin.High {
			bin.High = v
		}
		bin.Count++
	}
	var bins []Bin
	for _, page := range pages {
		if page != nil {
			bins = append(bins, page[:]...)
		}
	}
	return bins
}

// marginsInOrder is like margin for each level, but allows for slow requests that come together: it
// is never less than what the shares of consecutive blocks give. A sorted log has lost its order.
func marginsInOrder(d *dataset.Distribution, values []float64) (margins [len(levels)]float64) {
	inOrder := len(values) >= 5*blocks && !slices.IsSorted(values)
	for i, l := range levels {
		margins[i] = margin(d, l.share())
		if !inOrder {
			continue
		}
		limit := d.Quantile(l.share())
		var shares [blocks]float64
		for b := range shares {
			shares[b] = shareAbove(values[b*len(values)/blocks:(b+1)*len(values)/blocks], limit)
		}
		margins[i] = max(margins[i], stats.Critical(1-confidence, blocks-1)*stats.MeanStdErr(shares[:]))
	}
	return margins
}

func shareAbove(values []float64, limit float64) float64 {
	count := 0
	for _, v := range values {
		if v > limit {
			count++
		}
	}
	return float64(count) / float64(len(values))
}

// timeline cuts a test into periods of equal length.
func timeline(values, times []float64) (periods []dataset.Period) {
	count := min(maxPeriods, len(times)/leastPerPeriod)
	if count < 2 {
		return nil
	}
	start := slices.Min(times)
	length := (slices.Max(times) - start) / float64(count)
	if !(length > 0) || math.IsInf(length, 0) {
		return nil
	}
	byPeriod := make([][]float64, count)
	for i, time := range times {
		p := min(count-1, int((time-start)/length))
		byPeriod[p] = append(byPeriod[p], values[i])
	}
	for p, values := range byPeriod {
		if len(values) > 0 {
			periods = append(periods, dataset.Period{
				Middle: (float64(p) + 0.5) * length,
				P50:    stats.Quantile(values, 0.5),
				P99:    stats.Quantile(values, 0.99),
			})
		}
	}
	return periods
}
