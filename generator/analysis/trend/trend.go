// Package trend follows each case along one dimension, such as the commit, and finds where it
// changed for good: in a step, or by drift. Spikes are ignored. It formats nothing.
package trend

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/stats"
)

// Options say what to follow.
type Options struct {
	Over    *dataset.Dimension
	Cases   []dataset.CaseID
	Metrics []*dataset.Column // most important first; every metric but the minor ones if nil
	// AllBranches follows every one of Cases, rather than those of the main branch.
	AllBranches bool
	Thresholds  map[*dataset.Column]float64 // as fractions; that of nil is the default
	Known       map[string]Point            // what else is known of some values of Over
}

// A Trend is the history of some cases.
type Trend struct {
	Over   *dataset.Dimension
	Points []*Point // oldest first
	// InFileOrder says that nothing dates or numbers the points, so they are in the order read.
	InFileOrder bool
	// Identity is the dimensions that tell series apart. The others describe points.
	Identity []*dataset.Dimension
	Metrics  []*Metric
	// Link is the address of a range of points, with {from} and {to} for its ends, or is empty.
	Link string

	Branch        string   // the one that is followed, if the data has others
	OtherBranches []string // that were left out
	Unplaced      int      // cases that were left out because they lack the dimension Over
}

// A Metric is the series of one column, in order of first appearance.
type Metric struct {
	*dataset.Column
	Threshold float64
	Series    []*Series
}

// A Series is one case in one metric, at the points where it was measured.
type Series struct {
	Column  *dataset.Column
	Cases   []dataset.CaseID // one for each value
	Places  []int32          // of each value, in Trend.Points
	Values  []float64
	Changes []*Change
	// Retired marks a series that its machine has gone on without, as after a removal or a rename.
	Retired bool
}

// Point returns the point of one of a series' values.
func (t *Trend) Point(s *Series, i int) *Point { return t.Points[s.Places[i]] }

// FindPoint returns the point with a label, or the only one whose commit starts with it, or nil.
func (t *Trend) FindPoint(label string) (found *Point) {
	matches := 0
	for _, p := range t.Points {
		if p.Label == label {
			return p
		}
		if len(label) >= minAbbreviation && strings.HasPrefix(cmp.Or(p.Commit, p.Label), label) {
			found, matches = p, matches+1
		}
	}
	if matches > 1 {
		return nil
	}
	return found
}

// minAbbreviation is the shortest start of a hash that git prints.
const minAbbreviation = 7

// Changes lists every change, by metric and then by series.
func (t *Trend) Changes() (changes []*Change) {
	for _, m := range t.Metrics {
		for _, s := range m.Series {
			changes = append(changes, s.Changes...)
		}
	}
	return changes
}

// Find makes series of a pool's estimates and finds their changes.
// Its errors concern the order of the points, and have no position.
func Find(pool *compare.Pool, opts Options) (*Trend, error) {
	table := pool.Table
	t := &Trend{Over: opts.Over}
	cases := slices.DeleteFunc(slices.Clone(opts.Cases), func(c dataset.CaseID) bool { return t.Over.Code(c) == 0 })
	if t.Unplaced = len(opts.Cases) - len(cases); len(cases) == 0 {
		return t, nil
	}
	if !opts.AllBranches {
		cases = t.keepMainBranch(table, cases)
	}
	placeOf, err := t.placePoints(table, cases, opts.Known)
	if err != nil {
		return nil, err
	}
	t.findIdentity(table, cases)
	groups := dataset.GroupBy(cases, func(c dataset.CaseID) dataset.CaseID { return c }, t.Identity...)
	parallel.For(len(groups), 16, func(i int) {
		slices.SortStableFunc(groups[i], func(a, b dataset.CaseID) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	})
	columns := opts.Metrics
	if columns == nil {
		columns = compare.ByImportance(table.Columns, nil)
	}
	for _, column := range columns {
		if column.Minor && opts.Metrics == nil && len(t.Metrics) > 0 {
			break
		}
		m := &Metric{Column: column, Threshold: opts.Thresholds[nil], Series: make([]*Series, len(groups))}
		if threshold, ok := opts.Thresholds[column]; ok {
			m.Threshold = threshold
		}
		parallel.For(len(groups), 16, func(i int) { m.Series[i] = newSeries(pool, column, groups[i], placeOf) })
		if m.Series = slices.DeleteFunc(m.Series, func(s *Series) bool { return len(s.Values) == 0 }); len(m.Series) > 0 {
			parallel.For(len(m.Series), 16, func(i int) { m.Series[i].findChanges(m.Threshold) })
			t.findRetired(m)
			t.Metrics = append(t.Metrics, m)
		}
	}
	return t, nil
}

// newSeries takes cases in order of place. Those that share one are reruns, and give their median.
func newSeries(pool *compare.Pool, column *dataset.Column, cases []dataset.CaseID, placeOf placer) *Series {
	n := len(cases)
	s := &Series{Column: column, Cases: make([]dataset.CaseID, 0, n), Places: make([]int32, 0, n), Values: make([]float64, 0, n)}
	var reruns []float64
	for i, c := range cases {
		if e := pool.Estimate(c, column); e != nil && !e.Approximate {
			if reruns = append(reruns, e.Value); len(reruns) == 1 {
				s.Cases, s.Places = append(s.Cases, c), append(s.Places, placeOf(c))
			}
		}
		if len(reruns) > 0 && (i == n-1 || placeOf(cases[i+1]) != placeOf(c)) {
			s.Values, reruns = append(s.Values, stats.Median(reruns)), reruns[:0]
		}
	}
	return s
}

// findRetired marks the series that have been absent for longer than they ever were before.
func (t *Trend) findRetired(m *Metric) {
	machines := slices.DeleteFunc(slices.Clone(t.Identity), func(d *dataset.Dimension) bool { return !DescribesMachine(d) })
	for _, group := range dataset.GroupBy(m.Series, func(s *Series) dataset.CaseID { return s.Cases[0] }, machines...) {
		var latest int32
		for _, s := range group {
			latest = max(latest, s.Places[len(s.Places)-1])
		}
		for _, s := range group {
			longest := int32(minLevel)
			for i := 1; i < len(s.Places); i++ {
				longest = max(longest, s.Places[i]-s.Places[i-1])
			}
			s.Retired = latest-s.Places[len(s.Places)-1] > longest
		}
	}
}
