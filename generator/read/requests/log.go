package requests

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/histogram"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// Count is the metric for how many requests a row stands for.
const Count = "requests"

const errorRate = "error rate"

// unanswered stands for the latency of a request whose cell says that it failed.
const unanswered = -1

// leastRequests is how many rows of one case make a home-made table a log.
const leastRequests = 200

// A log gathers requests by their labels.
type log struct {
	format     string
	labels     []dataset.Label // without values
	latencies  []dataset.Metric
	others     []dataset.Metric // of which only the mean is kept
	ignored    []dataset.Ignored
	hasOutcome bool
	isTest     bool // the log is of a load test, so its rate of requests is a result

	guessedFailure bool // a request was taken to have failed since it has no latency

	groups []*group
	byKey  map[string]*group
	key    []byte
}

// A group is the requests of one case in one invocation.
type group struct {
	labels           []string
	line             int
	requests, failed int
	latencies        [][]float64 // by metric, of the requests that succeeded
	times            []float64   // in step with the first of those, if the log has a clock
	others           []moments
}

// moments keeps the mean and the spread of some values, by Welford's method.
type moments struct{ count, mean, squares float64 }

func (m *moments) add(v float64) {
	m.count++
	step := v - m.mean
	m.mean += step / m.count
	m.squares += step * (v - m.mean)
}

// A request is one row of a log.
type request struct {
	line   int
	labels []string  // those of the log, and then any that only tell invocations apart
	values []float64 // its latencies and then its other metrics; NaN where missing
	time   float64   // in seconds from any origin; NaN if unknown
	failed bool
}

func (l *log) groupOf(r *request) *group {
	l.key = l.key[:0]
	for _, label := range r.labels {
		l.key = append(append(l.key, label...), 0)
	}
	if g := l.byKey[string(l.key)]; g != nil {
		return g
	}
	g := &group{
		labels: strings.Split(string(l.key), "\x00"), line: r.line, latencies: make([][]float64, len(l.latencies)),
		others: make([]moments, len(l.others)),
	}
	if l.byKey == nil {
		l.byKey = map[string]*group{}
	}
	l.byKey[string(l.key)] = g
	l.groups = append(l.groups, g)
	return g
}

// add counts a request. One with a negative latency never got its answer. Nor did one with none,
// unless the log says that it did.
func (l *log) add(r *request) {
	g := l.groupOf(r)
	g.requests++
	latencies, others := r.values[:len(l.latencies)], r.values[len(l.latencies):]
	if r.failed {
		g.failed++
		return
	}
	if !(latencies[0] >= 0) && !slices.ContainsFunc(latencies, func(v float64) bool { return v >= 0 }) {
		isMissing := !slices.ContainsFunc(latencies, func(v float64) bool { return v < 0 })
		if !isMissing || !l.hasOutcome {
			g.failed++
			l.guessedFailure = l.guessedFailure || isMissing
		}
		return
	}
	for i, v := range latencies {
		if v >= 0 {
			g.latencies[i] = append(g.latencies[i], v)
		}
	}
	if !math.IsNaN(r.time) && latencies[0] >= 0 {
		g.times = append(g.times, r.time)
	}
	for i, v := range others {
		if !math.IsNaN(v) {
			g.others[i].add(v)
		}
	}
}

// reserve makes room for each group to grow by a factor, and a little more. Growing by steps took
// a fifth of the time on four million requests.
func (l *log) reserve(factor float64) {
	for _, g := range l.groups {
		for i, values := range g.latencies {
			g.latencies[i] = slices.Grow(values, int(1.05*factor*float64(len(values))))
		}
	}
}

// hasHundreds reports whether most requests belong to a case that has enough to be a distribution.
func (l *log) hasHundreds() bool {
	byCase := map[string]int{}
	for _, g := range l.groups {
		byCase[strings.Join(g.labels[:len(l.labels)], "\x00")] += g.requests
	}
	balance := 0
	for _, requests := range byCase {
		if requests < leastRequests {
			requests = -requests
		}
		balance += requests
	}
	return balance > 0
}

// table returns a row for each group, and uses up their latencies.
func (l *log) table() *dataset.Table {
	t := &dataset.Table{Format: l.format, Ignored: l.ignored}
	anyFailed := slices.ContainsFunc(l.groups, func(g *group) bool { return g.failed > 0 })
	labels := slices.Clone(l.labels)
	for _, g := range l.groups {
		for i := range labels {
			labels[i].Value = g.labels[i]
		}
		row := t.AddRow(t.Case(labels...), g.line)
		l.writeLatencies(t, row, g)
		// A log that cannot show a failure must still pair with one that does, by a missing latency.
		if l.hasOutcome || anyFailed || !l.isTest {
			writeErrorRate(t, row, g)
		}
		l.writeRate(t, row, g)
		t.Column(dataset.Metric{Name: Count, Minor: true}).Set(row, float64(g.requests))
		l.writeOthers(t, row, g)
	}
	if l.guessedFailure {
		t.FindColumn(errorRate).Guess = dataset.GuessedErrors
	}
	t.SeparateInvocations()
	return t
}

func (l *log) writeLatencies(t *dataset.Table, row int, g *group) {
	for i, metric := range l.latencies {
		var times []float64
		if i == 0 && len(g.times) == len(g.latencies[0]) {
			times = g.times
		}
		if len(g.latencies[i]) > 0 {
			histogram.WriteValues(t, row, metric, g.latencies[i], times)
		} else if g.failed == g.requests {
			histogram.Fail(t, row, metric, g.requests)
		}
	}
}

func (l *log) writeOthers(t *dataset.Table, row int, g *group) {
	for i, metric := range l.others {
		m := g.others[i]
		if m.count == 0 {
			continue
		}
		metric.Name, metric.Header = metric.Name+" mean", ""
		metric.Minor = metric.Better == unit.Unknown
		stdDev := math.Sqrt(m.squares / max(1, m.count-1))
		spread := dataset.Summary{Kind: dataset.StdDev, Error: stdDev, N: int(m.count)}
		t.Column(metric).SetSummary(row, m.mean, spread)
	}
}

// writeErrorRate gives the share of requests that failed, with Wilson's interval. No failures at all are
// an exact count, so that two clean logs are the same.
func writeErrorRate(t *dataset.Table, row int, g *group) {
	const confidence = 0.95
	n, z := float64(g.requests), stats.Critical(1-confidence, math.Inf(1))
	share := float64(g.failed) / n
	middle := (share + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	metric := dataset.Metric{Name: errorRate, Unit: unit.Parse(unit.Percent), Better: unit.Lower, Exact: true}
	column := t.Column(metric)
	if g.failed == 0 {
		column.Set(row, 0)
		return
	}
	column.SetSummary(row, 100*share, dataset.Summary{
		Kind: dataset.Interval, Confidence: confidence, N: g.requests,
		Error: 100 * half, Low: 100 * max(0, middle-half), High: 100 * (middle + half),
	})
}

// writeRate gives the rate of requests that succeeded, if the clock is fine enough to tell it to 5%.
func (l *log) writeRate(t *dataset.Table, row int, g *group) {
	if len(g.times) < 2 {
		return
	}
	start := slices.Min(g.times)
	span := slices.Max(g.times) - start
	isCoarse := !slices.ContainsFunc(g.times, func(time float64) bool { return time != math.Trunc(time) })
	if span == 0 || math.IsInf(span, 0) || isCoarse && span < 20 {
		return
	}
	// Its error is from the rates in equal stretches of the test.
	var rates [10]float64
	length := span / float64(len(rates))
	for _, time := range g.times {
		rates[min(len(rates)-1, int((time-start)/span*float64(len(rates))))] += 1 / length
	}
	metric := dataset.Metric{Name: "throughput", Unit: unit.Parse("req/s"), Better: unit.Higher, Minor: !l.isTest}
	spread := dataset.Summary{Kind: dataset.StdErr, Error: stats.MeanStdErr(rates[:]), N: len(rates)}
	t.Column(metric).SetSummary(row, float64(len(g.times)-1)/span, spread)
}
