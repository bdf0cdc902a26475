package compare

import "math"

// Between judges one candidate against another, given their rows for the same case.
// It makes no correction for how many such questions are asked.
func Between(from, to *Row) Change {
	row := Row{Contrast: to.Contrast, Baseline: from.Candidate, Candidate: to.Candidate}
	row.Unseen = math.Max(from.Unseen, to.Unseen)
	row.compare(to.Contrast.Metric.Comparison.Rank)
	if row.Verdict == Unclear && row.P <= Alpha {
		row.Verdict = row.direction(to.Contrast.Metric)
	}
	return row.Change
}
