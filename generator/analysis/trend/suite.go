package trend

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/stats"
)

// A suite is the series of one metric on one machine. A slow runner slows them all at once.
type suite struct {
	*machine
	series []*Series
	// pace is how far each run lay from the levels, in logarithms, by index in places.
	// It is nil unless the series have that in common.
	pace []float64
	// familiar counts the runs whose pace is put down to the runner.
	familiar int
}

const (
	// minPaced is the fewest series whose median says how fast a runner was.
	minPaced = 6
	// maxPaced is as many as that median needs.
	maxPaced = 50
	// minPaceRuns is the fewest runs that show whether series move together.
	minPaceRuns = 12
)

func suitesOf(series []*Series) (suites []*suite) {
	byMachine := map[*machine]*suite{}
	for _, s := range series {
		m := s.track.machine
		if byMachine[m] == nil {
			byMachine[m] = &suite{machine: m}
			suites = append(suites, byMachine[m])
		}
		s.suite = byMachine[m]
		s.suite.series = append(s.suite.series, s)
	}
	return suites
}

// runAt returns the index of a place among the machine's.
func (m *machine) runAt(place int32) int {
	if int(place) < len(m.places) && m.places[place] == place {
		return int(place) // it has run at every place so far
	}
	run, _ := slices.BinarySearch(m.places, place)
	return run
}

// isTimed reports whether a runner's pace could show in s.
func (s *Series) isTimed() bool { return s.ruler.logs && !s.Column.Exact }

// findPace fills in u.pace, if two halves of the suite agree on it.
func (u *suite) findPace() {
	if len(u.series) < minPaced || len(u.places) < minPaceRuns {
		return
	}
	byRun := make([][]float64, len(u.places))
	// Neighbours tend to be of one family, so each round takes series from all over the suite.
	stride := 1 + len(u.series)/maxPaced
	for round := range stride {
		for i := round; i < len(u.series); i += stride {
			u.series[i].addResiduals(byRun)
		}
	}
	pace := make([]float64, len(byRun))
	var both, first, second float64
	for run, residuals := range byRun {
		if len(residuals) >= minPaced {
			a, b := stats.Median(residuals[:len(residuals)/2]), stats.Median(residuals[len(residuals)/2:])
			both, first, second = both+a*b, first+a*a, second+b*b
			pace[run] = stats.Median(residuals)
		}
	}
	const leastCorrelation = 0.6
	if both <= leastCorrelation*math.Sqrt(first*second) {
		return
	}
	// A move that lasts may be the code's, so it stays in the series.
	cuts := newProfile(pace, 0).findCuts()
	for i, to := range cuts[1:] {
		level := median(pace[cuts[i]:to])
		for run := cuts[i]; run < to; run++ {
			pace[run] -= level
		}
	}
	u.pace, u.familiar = pace, countFamiliar(pace)
}

// countFamiliar leaves out the latest runs if their paces are all well beyond any earlier one.
// Those may be the code's too.
func countFamiliar(pace []float64) int {
	for n := len(pace) - min(maxFresh, len(pace)/2); n < len(pace); n++ {
		earlier, latest := pace[:n], pace[n:]
		if slices.Min(latest) > spikeMargin*slices.Max(earlier) || slices.Max(latest) < spikeMargin*slices.Min(earlier) {
			return n
		}
	}
	return len(pace)
}

// addResiduals adds to the runs that still need some.
func (s *Series) addResiduals(byRun [][]float64) {
	needed := func(place int32) bool { return len(byRun[s.suite.runAt(place)]) < maxPaced }
	if !s.isTimed() || len(s.Values) < MinPoints || !slices.ContainsFunc(s.Places, needed) {
		return
	}
	for i, r := range s.residuals() {
		if run := s.suite.runAt(s.Places[i]); needed(s.Places[i]) {
			byRun[run] = append(byRun[run], r)
		}
	}
}

// followPace sets s.follows, and reports true, if the suite's pace explains much of the series' noise.
func (s *Series) followPace() bool {
	if s.suite.pace == nil || !s.isTimed() || len(s.Values) < minPaceRuns {
		return false
	}
	residuals := s.residuals()
	var both, paces float64
	for i, r := range residuals {
		both, paces = both+r*s.paceAt(i), paces+s.paceAt(i)*s.paceAt(i)
	}
	if both <= 0 {
		return false
	}
	follows := min(both/paces, 2)
	steady := make([]float64, len(residuals))
	for i, r := range residuals {
		steady[i] = r - follows*s.paceAt(i)
	}
	const worthwhile = 0.85
	if stats.Mean(distancesFrom(median(steady), steady)) > worthwhile*stats.Mean(distancesFrom(0, residuals)) {
		return false
	}
	s.follows = follows
	return true
}

func (s *Series) paceAt(i int) float64 {
	if run := s.suite.runAt(s.Places[i]); run < s.suite.familiar {
		return s.suite.pace[run]
	}
	return 0
}

// Paced reports whether the series' levels are of values corrected for the pace of each run.
func (s *Series) Paced() bool { return s.follows != 0 }

// steadyValues returns the values as a runner of the usual pace would have given them.
func (s *Series) steadyValues() []float64 {
	if !s.Paced() {
		return s.Values
	}
	values := make([]float64, len(s.Values))
	for i, v := range s.Values {
		values[i] = v * math.Exp(-s.follows*s.paceAt(i))
	}
	return values
}

// A Together is a move that most benchmarks of a machine made at once, as a change of hardware or
// system would cause. So would a change in code that they all use.
type Together struct {
	Moved, Of int     // benchmarks
	Ratio     float64 // the median of their moves
	found     int     // the changes that have it
}

const (
	// minTogether is the fewest benchmarks that count as moving together.
	minTogether = 3
	// maxUneven is how many times larger or smaller than the usual move one may be, and belong with it.
	maxUneven = 3
)

func areMost(some, all int) bool { return some >= minTogether && 5*some >= 3*all }

// findTogether marks the steps that most of the suite shares.
func (u *suite) findTogether() {
	byRun := make([][]*Change, len(u.places))
	for _, s := range u.series {
		for _, c := range s.Changes {
			if run := u.runAt(s.Places[c.At]); c.Kind == Step && s.isTimed() {
				byRun[run] = append(byRun[run], c)
			}
		}
	}
	const slack = 2 // runs by which noise may misplace a step
	busiestFirst := ranking(byRun, func(a, b []*Change) int { return cmp.Compare(len(b), len(a)) })
	for _, run := range busiestFirst {
		if len(byRun[run]) < 2 {
			break
		}
		near := slices.Concat(byRun[max(0, run-slack):min(len(byRun), run+slack+1)]...)
		near = slices.DeleteFunc(near, func(c *Change) bool { return c.Together != nil })
		// A handful cannot stand for a large suite, and checking each handful would not take linear time.
		if len(near) >= max(2, len(u.series)/20) {
			u.markTogether(near, u.places[run])
		}
	}
}

// markTogether measures every series across a place, since a move that is too small to be found in
// one series still counts among many.
func (u *suite) markTogether(steps []*Change, place int32) {
	const side = 7
	sizes := make([]float64, len(steps))
	for i, c := range steps {
		sizes[i] = math.Log(c.Ratio())
	}
	usual := median(sizes)
	var moves []float64
	all := 0
	for _, s := range u.series {
		i, _ := slices.BinarySearch(s.Places, place)
		if i < minLevel || len(s.Values)-i < minLevel || !s.isTimed() {
			continue
		}
		all++
		move := math.Log(median(s.Values[i:min(len(s.Values), i+side)]) / median(s.Values[max(0, i-side):i]))
		if move/usual > 1.0/maxUneven {
			moves = append(moves, move)
		}
	}
	if !areMost(len(moves), all) {
		return
	}
	together := &Together{Moved: len(moves), Of: all, Ratio: math.Exp(median(moves))}
	for i, c := range steps {
		if share := sizes[i] / usual; share > 0 && share < maxUneven {
			c.Together = together
			together.found++
		}
	}
}
