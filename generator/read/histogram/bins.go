package histogram

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/dataset"
)

// A Bin counts the requests that took from Low to High.
type Bin struct {
	Low, High float64
	Count     int
}

// FromBins returns the distribution of some bins, or nil if they hold no requests. Bins may repeat,
// but not otherwise overlap. It reorders them.
func FromBins(metric dataset.Metric, bins []Bin) *dataset.Distribution {
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a.Low, b.Low) })
	d := &dataset.Distribution{Metric: metric}
	for _, bin := range bins {
		if bin.Count < 0 || bin.Count > math.MaxInt-d.Requests || !isLatency(bin.Low) || !isLatency(bin.High) {
			return nil
		}
		d.Requests += bin.Count
	}
	if d.Requests == 0 {
		return nil
	}
	// The first request is at a share of 0 and the last at 1, as in NumPy, R and spreadsheets.
	rank, last := 0, float64(max(1, d.Requests-1))
	for _, bin := range bins {
		if bin.Count == 0 {
			continue
		}
		extend(d, dataset.Quantile{Value: bin.Low, Share: float64(rank) / last})
		rank += bin.Count
		extend(d, dataset.Quantile{Value: bin.High, Share: float64(rank-1) / last})
	}
	return d
}

func isLatency(v float64) bool { return v >= 0 && !math.IsInf(v, 1) }

// extend adds a point to a spectrum, keeping only the first and last of those with one value.
func extend(d *dataset.Distribution, q dataset.Quantile) {
	n := len(d.Spectrum)
	switch {
	case n > 0 && d.Spectrum[n-1] == q:
	case n > 1 && d.Spectrum[n-2].Value == q.Value:
		d.Spectrum[n-1] = q
	default:
		d.Spectrum = append(d.Spectrum, q)
	}
}
