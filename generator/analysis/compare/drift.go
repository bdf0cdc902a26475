package compare

import (
	"math"
	"slices"
)

// leastSuite is the fewest rows whose moves say what is usual for a suite.
const leastSuite = 6

// allowForDrift sets the unseen noise of rows whose sides ran one after the other on a machine that
// drifted. Each side then has luck of its own, which its invocations share and so cannot show.
// Most rows are unchanged, so how far they moved says how much that is.
func (c *Contrast) allowForDrift(pool *Pool) {
	var rows []*Row
	for _, row := range c.Rows {
		if row.rounds() != nil && !row.Baseline.coarse && !row.Candidate.coarse && row.seenNoise() > 0 {
			rows = append(rows, row)
		}
	}
	c.Drifted = len(rows) >= leastSuite && !pool.Source(rows[0].Candidate).IsRound && driftedApart(rows)
	if !c.Drifted {
		return
	}
	moves := make([]float64, len(rows))
	for i, row := range rows {
		moves[i] = math.Abs(math.Log(row.Candidate.Value/row.Baseline.Value)) / row.seenNoise()
	}
	scatter := upperQuartile(moves) / scatterZ
	for _, row := range rows {
		// At worst a side is as far out as one of its invocations, so a suite that changed throughout is still judged.
		excess := min(max(scatter*scatter-1, leastDrift), float64(row.Baseline.Invocations))
		row.Unseen = row.seenNoise() * math.Sqrt(excess)
	}
}

// leastDrift is the least variance to add for drift, as a share of what the invocations show.
const leastDrift = 0.5

func (r *Row) seenNoise() float64 { return math.Hypot(r.Baseline.logStdErr, r.Candidate.logStdErr) }

// driftedApart reports whether invocations are more like the next of their own side than like their
// partner on the other. If the sides took turns, the partner was the nearer in time.
func driftedApart(rows []*Row) bool {
	var withNext, withPartner, pairs float64
	for _, row := range rows {
		a, b := centredRanks(row.Baseline.Samples), centredRanks(row.Candidate.Samples)
		n := float64(len(a))
		// Among n values in random order, neighbours correlate by -1/n.
		withNext += (correlation(a, a[1:])+correlation(b, b[1:]))/2 + 1/n
		withPartner += correlation(a, b)
		pairs += n - 1
	}
	stdErr := math.Sqrt(1.5 / pairs)
	return (withNext-withPartner)/float64(len(rows)) > stdErr
}

// centredRanks returns the place of each value in order, less the middle place.
func centredRanks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, v := range values {
		first, _ := slices.BinarySearch(sorted, v)
		end, _ := slices.BinarySearch(sorted, math.Nextafter(v, math.Inf(1)))
		ranks[i] = float64(first+end-len(values)) / 2
	}
	return ranks
}

// correlation takes centred ranks, of which the second may lack its first few.
func correlation(a, b []float64) (sum float64) {
	for i := range b {
		sum += a[i] * b[i]
	}
	n := float64(len(a))
	return sum / (n * (n*n - 1) / 12)
}

// upperQuartile reorders its values.
func upperQuartile(values []float64) float64 {
	slices.Sort(values)
	return values[int(math.Ceil(scatterQuantile*float64(len(values))))-1]
}

// betweenTwo returns the noise from one invocation to the next that the sides with two show, taken
// over the whole suite: the two of any one row often agree by luck.
func betweenTwo(pool *Pool, rows []*Row) float64 {
	var gaps []float64
	s := estimator{pool: pool}
	for _, row := range rows {
		for _, e := range [...]*Estimate{row.Baseline, row.Candidate} {
			if e.Invocations != 2 {
				continue
			}
			parts := s.parts(e, byInvocation(pool.Table, pool.AppendRows(nil, e)))
			if gap := math.Abs(math.Log(parts[0].Value / parts[1].Value)); gap < math.Inf(1) {
				gaps = append(gaps, gap)
			}
		}
	}
	if len(gaps) < leastSuite {
		return 0
	}
	return upperQuartile(gaps) / scatterZ / math.Sqrt2
}
