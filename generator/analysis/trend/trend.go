// Package trend follows each case along one dimension, such as the commit, and finds where it
// changed for good: in a step, or by drift. Spikes are ignored. It formats nothing.
package trend

import (
	"cmp"
	"math"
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
	Outages  []*Outage // oldest first for each benchmark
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
	Column *dataset.Column
	Cases  []dataset.CaseID // one for each value
	Places []int32          // of each value, in Trend.Points
	Values []float64

	Fit     []Segment // the levels and drifts, which together cover every value
	Changes []*Change // the steps and drifts, oldest first
	// Fresh is the Unconfirmed change in the latest values, or nil.
	Fresh *Change
	// Early is the Unconfirmed regression after its first one or two values, or nil.
	Early *Change
	// Switch is the Unconfirmed change where its imported values end, or nil.
	Switch *Change

	// Retired marks a series that history has gone on without, as after a removal or a rename.
	Retired bool
	// MachineRetired says that it is retired because nothing is run on its machine any more.
	MachineRetired bool
	// Successor is the series that a retired one was most likely renamed to, or nil.
	Successor *Series

	track *track
	suite *suite
	ruler ruler
	// imported counts the values before the switch from an imported history.
	imported int
	// follows is how closely the series follows its suite's pace: 0 for not at all, 1 for in step.
	follows float64
}

// A track is one benchmark on one machine, in every metric.
type track struct {
	cases   []dataset.CaseID // in order of place
	machine *machine
	failed  []int32 // the places where it failed
	outages []*Outage
	// keepsMachine says that any imported cases are known to be from the machine.
	keepsMachine bool
}

func (tr *track) latest() dataset.CaseID { return tr.cases[len(tr.cases)-1] }

// Case returns the case that names the series. It is the latest, as earlier ones may have other names.
func (s *Series) Case() dataset.CaseID { return s.track.latest() }

// LastPlace returns the index in Trend.Points of the series' last value.
func (s *Series) LastPlace() int { return int(s.Places[len(s.Places)-1]) }

// AllChanges lists a series' changes with the unconfirmed ones, oldest first.
func (s *Series) AllChanges() []*Change {
	changes := append(slices.Clone(s.Changes), s.Early, s.Switch, s.Fresh)
	changes = slices.DeleteFunc(changes, func(c *Change) bool { return c == nil })
	slices.SortStableFunc(changes, func(a, b *Change) int { return a.At - b.At })
	return changes
}

// LastRegression returns the index in Trend.Points of the latest regression that stands or is
// unconfirmed, or 0 if there is none.
func (s *Series) LastRegression() int {
	if s.Fresh != nil && s.Fresh.Verdict == compare.Worse {
		return s.Fresh.Range().At
	}
	for _, c := range slices.Backward(s.Changes) {
		if c.Stands() {
			return c.Range().At
		}
	}
	return 0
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

// Changes lists every step and drift, by metric and then by series.
func (t *Trend) Changes() (changes []*Change) {
	for _, m := range t.Metrics {
		for _, s := range m.Series {
			changes = append(changes, s.Changes...)
		}
	}
	return changes
}

// Unconfirmed lists the Fresh change of each series that has one.
func (t *Trend) Unconfirmed() []*Change {
	return t.collect(func(s *Series) *Change { return s.Fresh })
}

// EarlyChanges lists the Early change of each series that has one.
func (t *Trend) EarlyChanges() []*Change {
	return t.collect(func(s *Series) *Change { return s.Early })
}

func (t *Trend) collect(changeOf func(*Series) *Change) (changes []*Change) {
	for _, m := range t.Metrics {
		for _, s := range m.Series {
			if c := changeOf(s); c != nil {
				changes = append(changes, c)
			}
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
	tracks := t.findTracks(cases, placeOf)
	columns := opts.Metrics
	if columns == nil {
		columns = compare.ByImportance(table.Columns, nil)
	}
	for _, tr := range tracks {
		t.findOutages(pool, tr, columns, placeOf)
	}
	for _, column := range columns {
		if column.Minor && opts.Metrics == nil && len(t.Metrics) > 0 {
			break
		}
		m := &Metric{Column: column, Threshold: opts.Thresholds[nil], Series: make([]*Series, len(tracks))}
		if threshold, ok := opts.Thresholds[column]; ok {
			m.Threshold = threshold
		}
		parallel.For(len(tracks), seriesPerBatch, func(i int) {
			m.Series[i] = newSeries(pool, column, tracks[i], placeOf)
			m.Series[i].imported = t.findSwitch(m.Series[i])
		})
		m.Series = slices.DeleteFunc(m.Series, func(s *Series) bool { return len(s.Values) == 0 })
		if len(m.Series) > 0 {
			t.follow(m)
			t.Metrics = append(t.Metrics, m)
		}
	}
	return t, nil
}

// seriesPerBatch is the least work that pays for a goroutine.
const seriesPerBatch = 16

// findTracks gathers the cases of each benchmark on each machine.
func (t *Trend) findTracks(cases []dataset.CaseID, placeOf placer) []*track {
	groups := dataset.GroupBy(cases, func(c dataset.CaseID) dataset.CaseID { return c }, t.Identity...)
	tracks := make([]*track, len(groups))
	parallel.For(len(groups), seriesPerBatch, func(i int) {
		slices.SortStableFunc(groups[i], func(a, b dataset.CaseID) int { return cmp.Compare(placeOf(a), placeOf(b)) })
		tracks[i] = &track{cases: groups[i]}
	})
	tracks = t.joinRenamed(tracks, placeOf)
	machines, _ := t.SplitIdentity()
	seen := make([]*machine, len(t.Points))
	for _, own := range dataset.GroupBy(tracks, (*track).latest, machines...) {
		m := &machine{}
		for _, tr := range own {
			tr.machine, tr.keepsMachine = m, t.keepsMachine(tr)
			for _, c := range tr.cases {
				if place := placeOf(c); seen[place] != m {
					seen[place], m.places = m, append(m.places, place)
				}
			}
		}
		slices.Sort(m.places)
		m.retired = hasStopped(m.places, int32(len(t.Points)-1))
	}
	return tracks
}

// SplitIdentity divides t.Identity into the dimensions that name a machine and the rest.
func (t *Trend) SplitIdentity() (machines, benchmarks []*dataset.Dimension) {
	return splitMachines(t.Identity)
}

func splitMachines(dimensions []*dataset.Dimension) (machines, benchmarks []*dataset.Dimension) {
	for _, d := range dimensions {
		if DescribesMachine(d) {
			machines = append(machines, d)
		} else {
			benchmarks = append(benchmarks, d)
		}
	}
	return machines, benchmarks
}

// newSeries takes the cases that share a place as reruns, and gives their median.
func newSeries(pool *compare.Pool, column *dataset.Column, tr *track, placeOf placer) *Series {
	cases, n := tr.cases, len(tr.cases)
	s := &Series{Column: column, track: tr}
	s.Cases, s.Places, s.Values = make([]dataset.CaseID, 0, n), make([]int32, 0, n), make([]float64, 0, n)
	var reruns []float64
	survivors := survivorCheck{pool: pool, sound: math.NaN()}
	for i, c := range cases {
		if e := pool.Estimate(c, column); e != nil && !e.Approximate && !math.IsNaN(e.Value) && survivors.admits(e) {
			if len(reruns) == 0 {
				s.Cases, s.Places = append(s.Cases, c), append(s.Places, placeOf(c))
			}
			reruns = append(reruns, e.Value)
		}
		if len(reruns) > 0 && (i == n-1 || placeOf(cases[i+1]) != placeOf(c)) {
			s.Values, reruns = append(s.Values, stats.Median(reruns)), reruns[:0]
		}
	}
	return s
}

// follow finds what became of each of a metric's series.
func (t *Trend) follow(m *Metric) {
	parallel.For(len(m.Series), seriesPerBatch, func(i int) { m.Series[i].fit(m.Threshold) })
	_, names := t.SplitIdentity()
	for _, suite := range suitesOf(m.Series) {
		suite.findPace()
		parallel.For(len(suite.series), seriesPerBatch, func(i int) {
			s := suite.series[i]
			if s.followPace() {
				s.fit(m.Threshold)
			}
			s.findRetired()
			s.findFresh(m.Threshold)
			s.findEarly(m.Threshold)
		})
		suite.setSwitchesApart(m.Threshold)
		suite.findTogether()
		suite.findSuccessors(names)
	}
}
