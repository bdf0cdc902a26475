package dataset

import (
	"slices"

	"benchbook/generator/stats"
)

// An ErrorKind says what a file means by the figure after "±".
type ErrorKind uint8

const (
	NoError   ErrorKind = iota
	StdDev              // of the runs
	StdErr              // of the mean
	Interval            // half of a confidence interval, at Summary.Confidence
	Range               // the largest run minus the smallest
	Deviation           // the median absolute deviation, or the distance to the furthest run
	Unstated            // the file does not say; shown, but never tested
)

func (k ErrorKind) String() string {
	return [...]string{"", "standard deviation", "standard error", "confidence interval",
		"range", "deviation", "unstated error"}[k]
}

// A Summary is what a file says of the runs behind a value, which is their centre.
// Its figures are in the column's unit, even where the file gives a percentage.
type Summary struct {
	Line int // where the value stands, if not on its row's line

	Kind       ErrorKind
	Error      float64
	Low, High  float64 // the ends of a lopsided Interval; both 0 otherwise
	Confidence float64 // of an Interval: 0.999
	N          int     // runs behind the summary; 0 if unknown

	Samples []float64 // the runs themselves, where the file has them
	// Processes gives the number of Samples from each process in turn, for tools whose samples
	// from one process are not independent. It is nil where each sample counts as a run.
	Processes []int

	// Distribution, for a percentile of requests, is how all of them were spread. N then counts them.
	Distribution *Distribution

	Median      bool    // the value is the median of the runs, not their mean
	Approximate bool    // only an order of magnitude; no ratio may come of it
	Furthest    bool    // a Deviation is that of the furthest run, and so bounds them all
	Voided      float64 // what the tool printed for work that failed, or 0; only inspect shows it
	Running     float64 // share of the time that a multiplexed counter ran; 0 if all of it
	Moved       float64 // over the value of a run that the tool had saved, if it calls that a change; otherwise 0
	Operations  float64 // what amortised bytes were divided by; 0 if unknown
}

// MinRuns is the fewest runs that say anything about noise.
const MinRuns = 3

// Runs returns the samples, or the mean of each process's. It returns nil if there are under MinRuns.
// The caller must not change them.
func (d *Summary) Runs() []float64 {
	runs := d.Samples
	if d.Processes != nil {
		runs = d.AppendProcessMeans(nil)
	}
	if len(runs) < MinRuns {
		return nil
	}
	return runs
}

// AppendProcessMeans appends the mean of the samples from each process.
func (d *Summary) AppendProcessMeans(means []float64) []float64 {
	means = slices.Grow(means, len(d.Processes))
	rest := d.Samples
	for _, n := range d.Processes {
		n = min(n, len(rest))
		if n > 0 {
			means, rest = append(means, stats.Mean(rest[:n])), rest[n:]
		}
	}
	return means
}

// Scaled returns a copy of d for a value multiplied by a positive factor.
func (d Summary) Scaled(factor float64) *Summary {
	d.Error, d.Low, d.High = d.Error*factor, d.Low*factor, d.High*factor
	d.Samples = slices.Clone(d.Samples)
	for i := range d.Samples {
		d.Samples[i] *= factor
	}
	return &d
}
