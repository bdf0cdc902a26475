package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
)

const (
	// Alpha is the error rate of every interval and test.
	Alpha = 0.05
	// MinRuns is the fewest runs that say anything about noise.
	MinRuns = 3
)

// A Basis says what an estimate was made from.
type Basis uint8

const (
	Runs      Basis = iota // the median of runs
	Processes              // the median of the mean of each process
	Reported               // the file's own summary
)

// An Estimate is the centre of one metric in one case, with its uncertainty.
type Estimate struct {
	Case   dataset.CaseID
	Basis  Basis
	Column *dataset.Column

	Value     float64
	Low, High float64          // the 95% interval; NaN where there is too little to go on
	N         int              // runs, or processes; 0 if the file does not say
	Samples   []float64        // the N values, which must not be changed; nil for a Reported estimate
	Summary   *dataset.Summary // the summary as read, for a Reported estimate

	Approximate bool // only an order of magnitude

	constant bool // no run differs
	coarse   bool // its noise is that of rounding, which more runs would not reduce
	noise
}

// noise is the uncertainty of a value. Its standard errors are NaN where that is unknown.
type noise struct {
	stdErr, logStdErr float64
	df                float64 // degrees of freedom
}

var unknownNoise = noise{stdErr: math.NaN(), logStdErr: math.NaN()}

// Tested reports whether enough is known of e's noise to test a change.
func (e *Estimate) Tested() bool { return !math.IsNaN(e.stdErr) }

// estimate fills in e from the values of its rows. The rows themselves are needed only where
// the column has details or was converted. It may use and replace scratch.
func (e *Estimate) estimate(values []float64, rows []int, scratch *[]float64) {
	e.noise = unknownNoise
	factor := 1.0
	if e.Column.Factors != nil {
		factor = math.Inf(1)
		for _, row := range rows {
			factor = min(factor, e.Column.Factors[row])
		}
	}
	if e.Column.Summaries == nil {
		rows = nil
	}
	var summaries []*dataset.Summary
	var runs []float64
	complete := true // every row gave its runs
	for i, row := range rows {
		d := e.Column.Summary(row)
		if d == nil {
			d = &dataset.Summary{}
		}
		e.Approximate = e.Approximate || d.Approximate
		if d.Kind != dataset.NoError || d.N > 1 {
			summaries = append(summaries, d)
		}
		switch {
		case len(d.Samples) == 0:
			runs, complete = append(runs, values[i]), complete && d.Kind == dataset.NoError && d.N <= 1
		case d.Processes == nil:
			runs = append(runs, d.Samples...)
		default:
			e.Basis = Processes
			runs = appendProcessMeans(runs, d)
		}
	}
	if rows == nil {
		runs = values
	}
	switch {
	case len(summaries) == len(values) && len(values) < MinRuns && (!complete || len(runs) < MinRuns):
		e.fromSummaries(values, summaries, runs, factor)
	case complete:
		e.fromRuns(runs, factor, scratch)
	default:
		e.Basis = Runs
		e.fromRuns(values, factor, scratch)
	}
	e.Low, e.High = math.NaN(), math.NaN()
	if e.Tested() {
		t := stats.Critical(Alpha, e.df)
		e.Low, e.High = e.Value-t*e.stdErr, e.Value+t*e.stdErr
		if e.Value > 0 && e.Basis != Reported && e.logStdErr < 1 {
			e.Low, e.High = e.Value*math.Exp(-t*e.logStdErr), e.Value*math.Exp(t*e.logStdErr)
		}
	}
	if e.exact() {
		e.Low, e.High = e.Value, e.Value
	}
}

func appendProcessMeans(means []float64, d *dataset.Summary) []float64 {
	means = slices.Grow(means, len(d.Processes))
	rest := d.Samples
	for _, n := range d.Processes {
		if n = min(n, len(rest)); n > 0 {
			means, rest = append(means, stats.Mean(rest[:n])), rest[n:]
		}
	}
	return means
}

// fromRuns takes the median. The runs as written were multiplied by factor.
func (e *Estimate) fromRuns(runs []float64, factor float64, scratch *[]float64) {
	e.N, e.Samples = len(runs), runs
	e.constant = !slices.ContainsFunc(runs, func(v float64) bool { return v != runs[0] })
	if *scratch = append((*scratch)[:0], runs...); e.N < MinRuns {
		e.Value = stats.Median(*scratch)
		return
	}
	spread := stats.MedianSpread(*scratch)
	// Ties from a coarse timer are not zero noise.
	floor := roundingError(runs, factor, spread.StdErr())
	e.Value, e.coarse = spread.Median, floor > spread.StdErr()
	e.noise = noise{max(spread.StdErr(), floor), max(spread.LogStdErr(), floor/e.Value), math.Inf(1)}
	if e.N < 5 || e.N == 6 || e.N == 7 {
		e.df = float64(e.N - 1)
	}
}

// roundingError returns half of the last digit of values that were multiplied by factor after
// they were written. It may return 0 for anything below least.
func roundingError(values []float64, factor, least float64) float64 {
	return factor * stats.Step(values, 1/factor, least/factor) / 2
}

// fromSummaries takes the centre of one or two summaries. runs are the means of the processes
// behind them, as far as those are known.
func (e *Estimate) fromSummaries(centres []float64, summaries []*dataset.Summary, runs []float64, factor float64) {
	e.Basis, e.Value, e.Summary = Reported, stats.Mean(centres), summaries[0]
	e.constant = centres[0] == centres[len(centres)-1]
	e.stdErr, e.df = 0, 0
	written := slices.Clone(centres)
	for _, d := range summaries {
		written = append(written, d.Error)
		stdErr, df := summaryNoise(d)
		e.stdErr = math.Hypot(e.stdErr, stdErr/float64(len(summaries)))
		e.df += df
		e.N += d.N
		e.constant = e.constant && d.Error <= 1e-3*math.Abs(e.Value)
	}
	// Two processes that disagree show noise that the samples within each cannot.
	if len(runs) == 2 {
		if between := math.Abs(runs[0]-runs[1]) / 2; between > e.stdErr {
			e.stdErr, e.df = between, 1
		}
	}
	// However many runs there were, "1.2 ± 0.1" gives the centre only to its last digit.
	if floor := roundingError(written, factor, e.stdErr); floor > e.stdErr {
		e.stdErr, e.coarse = floor, true
	}
	e.logStdErr = e.stdErr / e.Value
}

// summaryNoise turns a file's error figure into a standard error, or NaN if it cannot be.
func summaryNoise(d *dataset.Summary) (stdErr, df float64) {
	df = float64(d.N - 1)
	switch {
	case d.N > 0 && d.N < MinRuns:
	case d.Kind == dataset.StdDev && d.N > 0:
		return d.Error / math.Sqrt(float64(d.N)), df
	case d.Kind == dataset.StdErr:
		return d.Error, max(df, MinRuns-1)
	case d.Kind == dataset.Interval && d.Confidence > 0 && d.Confidence < 1:
		if d.N == 0 {
			// The normal quantile is the smallest possible, so this overstates the error.
			df = math.Inf(1)
		}
		return max(d.Error, (d.High-d.Low)/2) / stats.Critical(1-d.Confidence, df), df
	}
	return math.NaN(), 0
}

// exact reports whether e was counted rather than sampled, and never varied.
func (e *Estimate) exact() bool { return e.constant && !e.Approximate && e.Column.Exact }

// maxTrace is the most bytes for each operation that still mean none. A harness allocates a
// little itself and shares that among the operations, so JMH prints "≈ 10⁻⁵ B/op" for nothing.
const maxTrace = 0.01

func (e *Estimate) isTrace() bool {
	return e.Column.Exact && e.Column.Unit.Name == "B/op" && e.Value > 0 && e.Value < maxTrace
}

// withoutTrace returns e, or an exact zero in place of a trace.
func (e *Estimate) withoutTrace() *Estimate {
	if !e.isTrace() {
		return e
	}
	return &Estimate{Basis: Reported, Column: e.Column, constant: true, noise: noise{df: math.Inf(1)}}
}
