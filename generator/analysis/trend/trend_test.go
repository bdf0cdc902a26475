package trend

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// A lab makes up a history of benchmarks with half a percent of noise.
type lab struct {
	table  dataset.Table
	random *rand.Rand
}

func newLab() *lab { return &lab{random: rand.New(rand.NewPCG(7, 8))} }

func (l *lab) add(benchmark, machine string, first, end int, level func(i int) float64) {
	column := l.table.Column(dataset.NewMetric("time", "ns"))
	for i := first; i < end; i++ {
		id := l.table.Case(dataset.Label{Name: dataset.Benchmark, Value: benchmark},
			dataset.Label{Name: Machine, Value: machine}, dataset.Label{Name: Commit, Value: strconv.Itoa(i)})
		column.Set(l.table.AddRow(id, 1), 1000*level(i)*math.Exp(0.005*l.random.NormFloat64()))
	}
}

func (l *lab) find(t *testing.T) *Trend {
	pool := compare.NewLazyPool(&l.table)
	found, err := Find(pool, Options{
		Over: l.table.FindDimension(Commit), Cases: pool.Cases,
		Thresholds: map[*dataset.Column]float64{nil: compare.DefaultThreshold},
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func near(a, b float64) bool { return math.Abs(a/b-1) < 0.01 }

func TestSmallStepShowsThroughSlowRunners(t *testing.T) {
	l := newLab()
	paces := make([]float64, 60)
	for i := range paces {
		paces[i] = 1 + 0.6*l.random.Float64()
	}
	for b := range 10 {
		l.add(fmt.Sprint("b", b), "one", 0, 60, func(i int) float64 { return paces[i] })
	}
	l.add("slowed", "one", 0, 60, func(i int) float64 { return paces[i] * between(30, 60, 1.05)(i) })
	changes := l.find(t).Changes()
	if len(changes) != 1 || changes[0].At != 30 || !near(changes[0].Ratio(), 1.05) || changes[0].Together != nil {
		t.Errorf("got %d changes, want only one of 5%% at 30", len(changes))
	}
}

func TestMostBenchmarksMovingAreOneCause(t *testing.T) {
	for _, machines := range [][]string{{"one"}, {"one", "two"}} {
		l := newLab()
		for _, machine := range machines {
			for b := range 8 {
				l.add(fmt.Sprint("b", b), machine, 0, 40, between(20, 40, 1.1+0.02*float64(b)))
			}
			l.add("steady", machine, 0, 40, between(0, 0, 1))
			l.add("far slower", machine, 0, 40, between(20, 40, 3))
		}
		found := l.find(t)
		causes := found.Causes(found.Changes())
		if len(causes) != 2 || causes[0].Together() != nil || len(causes[0].Changes) != len(machines) {
			t.Fatalf("on %v: got %d causes, want the far slower benchmark and the rest", machines, len(causes))
		}
		if all := causes[1]; all.Together().Of != 10 || all.At != 20 || all.MayBeMachine() != (len(machines) == 1) {
			t.Errorf("on %v: got %+v at %d, may be the machine: %t", machines, all.Together(), all.At, all.MayBeMachine())
		}
	}
}

func TestWhatRemainsOfAMoveTogether(t *testing.T) {
	for _, mended := range []int{0, 7} {
		l := newLab()
		for b := range 8 {
			last := 1.3
			if b < mended {
				last = 1
			}
			l.add(fmt.Sprint("b", b), "one", 0, 45, func(i int) float64 { return []float64{1, 2, last}[i/15] })
		}
		found := l.find(t)
		causes := found.Causes(slice.Filter(found.Changes(), (*Change).Stands))
		if len(causes) != 1 || (causes[0].Together() != nil) != (mended == 0) || mended == 0 && !near(causes[0].UsualRatio(), 1.3) {
			t.Errorf("with %d mended: got %d causes, the first %+v", mended, len(causes), causes[0])
		}
	}
}

func TestWhatRemains(t *testing.T) {
	for _, test := range []struct{ levels, want []float64 }{
		{[]float64{1, 2, 1.25}, []float64{1.25}},
		{[]float64{1, 2, 1.1}, nil},
		{[]float64{1, 1.5, 1.65, 1.1}, []float64{1.1}}, // the first is undone, though the second came later
		{[]float64{1, 1.5, 3, 1.2}, []float64{1.2}},
		{[]float64{1, 1.6, 2.6, 1.5}, []float64{1.5}}, // the fix of the second took back some of the first
	} {
		l := newLab()
		l.add("a", "one", 0, 15*len(test.levels), func(i int) float64 { return test.levels[i/15] })
		var got []float64
		for _, c := range l.find(t).Changes() {
			if c.Stands() {
				got = append(got, c.StandingRatio())
			}
		}
		if !slices.EqualFunc(got, test.want, near) {
			t.Errorf("%v: %v stand, want %v", test.levels, got, test.want)
		}
	}
}

func TestRetiredSeries(t *testing.T) {
	l := newLab()
	l.add("Sort", "one", 0, 20, between(10, 40, 1.3))
	l.add("Scan", "one", 20, 40, between(0, 40, 5))
	l.add("SortInts", "one", 20, 40, between(0, 40, 1.3))
	l.add("Hash", "old", 0, 20, between(10, 40, 1.3))
	series := l.find(t).Metrics[0].Series
	if s := series[0]; !s.Changes[0].Unmeasured() || s.MachineRetired || s.Successor != series[2] {
		t.Errorf("a renamed benchmark: %+v", s)
	}
	if s := series[3]; !s.Changes[0].Unmeasured() || !s.MachineRetired || s.Successor != nil {
		t.Errorf("a retired machine: %+v", s)
	}
}

func TestFreshChanges(t *testing.T) {
	for runs := range 3 {
		l := newLab()
		l.add("a", "one", 0, 30, between(30-runs, 30, 3))
		s := l.find(t).Metrics[0].Series[0]
		if s.Changes != nil || (s.Fresh != nil) != (runs > 0) || runs > 0 && (s.Fresh.At != 30-runs || !near(s.Fresh.Ratio(), 3)) {
			t.Errorf("after %d slow runs: changes %v, fresh %+v", runs, s.Changes, s.Fresh)
		}
	}
}

func TestMatchNames(t *testing.T) {
	var table dataset.Table
	named := func(name, a, b string) dataset.CaseID {
		return table.Case(dataset.Label{Name: dataset.Benchmark, Value: name}, dataset.Label{Name: "size", Value: a}, dataset.Label{Name: "k", Value: b})
	}
	old := []dataset.CaseID{
		named("sort[3-5]", "", ""), named("sort[5-3]", "", ""), named("sort[3-3]", "", ""),
		named("scan/size=1", "", ""), named("gone", "", ""), named("hash", "", ""),
	}
	current := []dataset.CaseID{
		named("sort", "3", "3"), named("sort", "3", "5"), named("sort", "5", "3"),
		named("scan", "1", ""), named("hash", "1", ""), named("hash", "2", ""),
	}
	if got, want := MatchNames(table.Dimensions, old, current), []int{1, 2, 0, 3, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Noise that is calm in one stretch, and rough or of two modes in the next, hides no step and makes few.
func TestNoiseThatChanges(t *testing.T) {
	random, invented, found := rand.New(rand.NewPCG(9, 10)), 0, 0
	const trials = 300
	for range trials {
		values := make([]float64, 200)
		for i := range values {
			values[i] = math.Exp([]float64{0.1, 0.02, 0.005, 0.005, 0.06}[i/40] * random.NormFloat64())
			if i/40 == 1 && random.Float64() < 0.3 {
				values[i] *= 1.5
			}
		}
		invented += len(analysed(values...).Changes)
		for i := 120; i < len(values); i++ {
			values[i] *= 1.05
		}
		if slices.ContainsFunc(analysed(values...).Changes, func(c *Change) bool { return c.At == 120 }) {
			found++
		}
	}
	// Now and then the slow mode does come many times in a row, which passes for two steps.
	t.Logf("invented %d", invented)
	if invented > trials/15 || found < trials*97/100 {
		t.Errorf("in %d series, invented %d changes and found %d steps", trials, invented, found)
	}
}

func TestLastRunSlowerInEveryBenchmark(t *testing.T) {
	l := newLab()
	for b := range 8 {
		l.add(fmt.Sprint("b", b), "one", 0, 40, between(39, 40, 3))
	}
	if fresh := l.find(t).Unconfirmed(); len(fresh) != 8 || !fresh[0].Series.MostLookAlike() {
		t.Errorf("got %d unconfirmed changes, want one in each of 8 benchmarks", len(fresh))
	}
}

func TestRegressionAfterTheFirstRuns(t *testing.T) {
	for runs := range 4 {
		l := newLab()
		l.add("a", "one", 0, 30, between(runs, 30, 2))
		s := l.find(t).Metrics[0].Series[0]
		if isEarly := runs == 1 || runs == 2; (s.Early != nil) != isEarly || isEarly && s.Early.At != runs {
			t.Errorf("after %d fast runs: %+v", runs, s.Early)
		}
	}
}

func TestRenameThatHidesARegression(t *testing.T) {
	l := newLab()
	l.add("Sort", "one", 0, 20, between(0, 40, 1))
	l.add("SortInts", "one", 20, 40, between(0, 40, 4))
	if s := l.find(t).Metrics[0].Series[0]; !s.SuccessorIsWorse() {
		t.Errorf("its successor is %v", s.Successor)
	}
}

func TestLastDigitIsNoChange(t *testing.T) {
	for after, want := range map[float64]int{84: 0, 86: 1} {
		l := newLab()
		l.add("a", "one", 0, 40, between(0, 40, 1))
		for row := range l.table.Len() {
			l.table.Columns[0].Set(row, 83*between(20, 40, after/83)(row))
		}
		if got := len(l.find(t).Changes()); got != want {
			t.Errorf("from 83 to %v: got %d changes, want %d", after, got, want)
		}
	}
}
