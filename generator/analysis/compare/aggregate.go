package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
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
// Reference rows stay out.
func Total(rows []*Row) *Aggregate {
	s := &Aggregate{Contrast: rows[0].Contrast, Total: true}
	var baseline, candidate noise
	for _, row := range rows {
		if !row.Reference {
			s.Rows = append(s.Rows, row)
			s.Baseline += valueOrZero(row.Baseline)
			s.Candidate += valueOrZero(row.Candidate)
			baseline.addPart(row.Baseline)
			candidate.addPart(row.Candidate)
		}
	}
	s.conclude(noise{
		stdErr:    math.Hypot(baseline.stdErr, candidate.stdErr),
		logStdErr: math.Hypot(baseline.stdErr/s.Baseline, candidate.stdErr/s.Candidate),
		df:        baseline.df + candidate.df,
	})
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

// Geomean averages the rows of one contrast that have a ratio. Reference rows stay out.
func Geomean(rows []*Row) *Aggregate {
	s := &Aggregate{Contrast: rows[0].Contrast, Rows: rows}
	if lacksRatio := func(row *Row) bool { return row.Reference || math.IsNaN(row.Ratio) }; slices.ContainsFunc(rows, lacksRatio) {
		s.Rows = slices.DeleteFunc(slices.Clone(rows), lacksRatio)
	}
	var baseline, candidate stats.Logs
	var all noise
	for _, row := range s.Rows {
		baseline.Add(row.Baseline.Value)
		candidate.Add(row.Candidate.Value)
		if !row.Exact {
			all.df = stats.WelchDF(all.logStdErr, max(all.df, 1), row.test.stdErr, row.test.df)
			all.logStdErr = math.Hypot(all.logStdErr, row.test.stdErr)
		}
	}
	s.Baseline, s.Candidate = baseline.Geomean(), candidate.Geomean()
	all.logStdErr /= float64(len(s.Rows))
	s.conclude(all)
	return s
}

func (s *Aggregate) conclude(n noise) {
	if len(s.Rows) == 0 {
		s.Baseline, s.Candidate, n = math.NaN(), math.NaN(), unknownNoise
	}
	m := s.Contrast.Metric
	s.Change = newChange(s.Baseline, s.Candidate)
	s.assess(m, min(math.Abs(s.Baseline), math.Abs(s.Candidate)), n)
	if s.Verdict == Unclear && s.P <= Alpha {
		s.Verdict = s.direction(m)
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
	c.Overall = c.Summarize(c.Rows)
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
