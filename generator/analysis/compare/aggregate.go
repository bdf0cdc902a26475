package compare

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/vocabulary"
)

// An Aggregate stands for several rows of one contrast: their total, or their geometric mean.
type Aggregate struct {
	Contrast *Contrast
	Group    []*dataset.Dimension // what its rows share; nil for all of a contrast
	Rows     []*Row               // those that count towards it
	Total    bool

	Baseline, Candidate float64 // NaN if no row counts
	Change
}

// Total adds up rows of one contrast. A side that lacks a row spent nothing there.
// Reference rows stay out, and so do those that failed.
func Total(rows []*Row) *Aggregate {
	s := &Aggregate{Contrast: rows[0].Contrast, Total: true}
	var baseline, candidate noise
	var unseen float64
	failed := false
	for _, row := range rows {
		switch {
		case row.Reference:
		case row.Failures != nil:
			failed = true
		default:
			s.Rows = append(s.Rows, row)
			s.Baseline += valueOrZero(row.Baseline)
			s.Candidate += valueOrZero(row.Candidate)
			baseline.addPart(row.Baseline)
			candidate.addPart(row.Candidate)
			unseen += row.Unseen * valueOrZero(row.Baseline)
		}
	}
	if unseen > 0 {
		unseen /= s.Baseline
	}
	s.conclude(noise{
		stdErr:    math.Hypot(baseline.stdErr, candidate.stdErr),
		logStdErr: math.Hypot(baseline.stdErr/s.Baseline, candidate.stdErr/s.Candidate),
		df:        baseline.df + candidate.df,
	}, unseen, nil)
	if failed {
		s.markFailed(false)
	}
	return s
}

// addPart adds errors outright, since the parts of one run are slow or fast together.
func (n *noise) addPart(e *Estimate) {
	if e != nil && !e.exact() {
		n.stdErr += e.stdErr
		if n.df == 0 || e.df < n.df {
			n.df = e.df
		}
	}
}

// InGeomean reports whether a row counts towards a geomean: it has a ratio of its own work,
// did not fail, and is no reference or sum.
func (r *Row) InGeomean() bool {
	return !math.IsNaN(r.Ratio) && !r.Stray && r.Failures == nil && !r.Reference && !r.IsSum
}

// Geomean averages those rows of one contrast that count.
func Geomean(rows []*Row) *Aggregate {
	s := &Aggregate{Contrast: rows[0].Contrast, Rows: rows}
	staysOut := func(row *Row) bool { return !row.InGeomean() }
	if slices.ContainsFunc(rows, staysOut) {
		s.Rows = slices.DeleteFunc(slices.Clone(rows), staysOut)
	}
	var baseline, candidate stats.Logs
	var all noise
	var unseen float64
	for _, row := range s.Rows {
		baseline.Add(row.Baseline.Value)
		candidate.Add(row.Candidate.Value)
		if !row.Exact {
			all.df = stats.WelchDF(all.logStdErr, max(all.df, 1), row.test.stdErr, row.test.df)
			all.logStdErr = math.Hypot(all.logStdErr, row.test.stdErr)
		}
		unseen += row.Unseen
	}
	s.Baseline, s.Candidate = baseline.Geomean(), candidate.Geomean()
	n := float64(len(s.Rows))
	all.logStdErr /= n
	// A slow invocation is slow throughout, so the part of its noise that averaging took away is put back.
	if unseen > 0 {
		unseen *= math.Sqrt(1-1/n) / n
	}
	s.conclude(all, unseen, meanRounds(s.Rows))
	return s
}

// conclude judges the aggregate by its rounds, if it has any, since its rows are slow or fast together in each.
func (s *Aggregate) conclude(n noise, unseen float64, rounds []float64) {
	if len(s.Rows) == 0 {
		s.Baseline, s.Candidate, n = math.NaN(), math.NaN(), unknownNoise
	}
	m := s.Contrast.Metric
	// Sums of shares that are both 100% differ in their last bits.
	if s.Total && math.Abs(s.Candidate-s.Baseline) < 1e-12*math.Abs(s.Baseline) {
		s.Candidate = s.Baseline
	}
	s.Change = newChange(s.Baseline, s.Candidate)
	s.Unseen = unseen
	if rounds != nil && n.logStdErr > 0 && unseen == 0 {
		effect, paired := overRounds(rounds)
		// Rounds that agree exactly have only hidden the rounding of their values.
		paired.logStdErr = cmp.Or(paired.logStdErr, n.logStdErr)
		s.assessRounds(m, s.Baseline, effect, paired)
	} else {
		s.assess(m, min(math.Abs(s.Baseline), math.Abs(s.Candidate)), m.Comparison.withUnseen(n, unseen))
	}
	switch {
	case s.Verdict != Unclear:
	case s.P <= Alpha:
		s.Verdict = s.direction(m)
	case s.isTwofold():
		s.Leans = s.direction(m)
	}
}

// Summarize returns the total or the geomean of some of c's rows, as suits the metric.
func (c *Contrast) Summarize(rows []*Row) *Aggregate {
	if c.Metric.Totalled {
		return Total(rows)
	}
	return Geomean(rows)
}

func (c *Contrast) summarize(paired, group []*dataset.Dimension) {
	c.markSums(paired)
	c.Overall = c.Summarize(c.Rows)
	c.Overall.judgeByHistory(c.Metric.Comparison.Expected)
	if c.Metric.Totalled && c.Overall.Difference != 0 {
		for _, row := range c.Overall.Rows {
			row.Share = row.Difference / c.Overall.Difference
		}
	}
	if !c.Metric.Totalled {
		c.Reversal = c.findReversal(paired)
	}
	if group == nil && c.Reversal != nil {
		group = []*dataset.Dimension{c.Reversal.Dimension}
	}
	if group != nil {
		c.Groups = c.groups(group...)
	}
}

// markSums finds the rows that are called "Total" or the like, among others that are not.
func (c *Contrast) markSums(paired []*dataset.Dimension) {
	var sums []*Row
	for _, d := range paired {
		for _, name := range vocabulary.SumNames {
			if code := d.CodeOf(name); code != 0 {
				sums = append(sums, slice.Filter(c.Rows, func(row *Row) bool { return d.Code(row.Case()) == code })...)
			}
		}
	}
	for _, row := range sums {
		row.IsSum = len(sums) < len(c.Rows)
	}
}

func (c *Contrast) groups(dimensions ...*dataset.Dimension) []*Aggregate {
	var groups []*Aggregate
	for _, rows := range dataset.GroupBy(c.Rows, (*Row).Case, dimensions...) {
		if s := c.Summarize(rows); len(s.Rows) > 0 {
			s.Group = dimensions
			groups = append(groups, s)
		}
	}
	return groups
}
