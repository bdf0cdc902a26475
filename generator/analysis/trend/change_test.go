package trend

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
)

// simulate finds the changes in n timings around a level, with log-normal noise and a share of disturbed runs.
func simulate(random *rand.Rand, n int, noise, spikes float64, level func(i int) float64) *Series {
	values := make([]float64, n)
	for i := range values {
		if values[i] = 1000 * level(i) * math.Exp(noise*random.NormFloat64()); random.Float64() < spikes {
			values[i] *= 1.1 + 0.4*random.Float64()
		}
	}
	return analysed(values...)
}

func analysed(values ...float64) *Series {
	s := &Series{Column: &dataset.Column{Metric: dataset.NewMetric("time", "ns")}, Values: values}
	s.fit(compare.DefaultThreshold)
	return s
}

func between(from, to int, factor float64) func(int) float64 {
	return func(i int) float64 {
		if i >= from && i < to {
			return factor
		}
		return 1
	}
}

func sloping(from, to int, factor float64) func(int) float64 {
	return func(i int) float64 { return 1 + (factor-1)*float64(min(max(i, from), to)-from)/float64(to-from) }
}

type expected struct {
	kind      Kind
	at, slack int
	stands    bool
}

func TestShapes(t *testing.T) {
	const trials = 200
	for _, test := range []struct {
		name          string
		n             int
		noise, spikes float64
		level         func(int) float64
		want          []expected
		share         float64 // of trials that must find just that
	}{
		{"spikes alone", 300, 0.02, 0.05, between(0, 0, 1), nil, 0.99},
		{"a long quiet series", 2000, 0.02, 0.05, between(0, 0, 1), nil, 0.99},
		{"three slow runs", 100, 0.02, 0, between(50, 53, 1.4), nil, 0.99},
		{"two fresh slow runs", 100, 0.02, 0, between(98, 100, 1.4), nil, 0.99},
		{"a step", 300, 0.02, 0.05, between(150, 300, 1.1), []expected{{Step, 150, 2, true}}, 0.98},
		{"a step within the threshold", 300, 0.001, 0, between(150, 300, 1.006), nil, 1},
		{"a revert after five commits", 100, 0.02, 0, between(50, 55, 1.2), []expected{{Step, 50, 0, false}, {Step, 55, 0, false}}, 0.98},
		{"a revert among spikes", 100, 0.02, 0.05, between(50, 55, 1.2), []expected{{Step, 50, 1, false}, {Step, 55, 1, false}}, 0.88},
		{"a step three runs ago", 100, 0.02, 0, between(97, 100, 1.15), []expected{{Step, 97, 0, true}}, 0.97},
		{"ten quiet points", 10, 0.02, 0.05, between(0, 0, 1), nil, 0.99},
		{"a step in ten points", 10, 0.02, 0, between(5, 10, 1.2), []expected{{Step, 5, 0, true}}, 0.97},
		{"drift throughout", 300, 0.02, 0.05, sloping(0, 300, 1.3), []expected{{Drift, 0, 40, true}}, 0.97},
		{"slight drift", 300, 0.02, 0.05, sloping(0, 300, 1.1), []expected{{Drift, 0, 80, true}}, 0.9},
		{"drift for a while", 300, 0.01, 0.05, sloping(100, 200, 1.2), []expected{{Drift, 100, 10, true}}, 0.97},
		{"long, clear drift", 2000, 0.005, 0.05, sloping(0, 2000, 2), []expected{{Drift, 0, 40, true}}, 0.95},
		{"drift, then a step", 300, 0.01, 0.05, func(i int) float64 { return sloping(50, 150, 1.2)(i) * between(220, 300, 1.2)(i) },
			[]expected{{Drift, 50, 10, true}, {Step, 220, 2, true}}, 0.97},
	} {
		random, right := rand.New(rand.NewPCG(1, 2)), 0
		for range trials {
			s := simulate(random, test.n, test.noise, test.spikes, test.level)
			if slices.EqualFunc(s.Changes, test.want, func(c *Change, want expected) bool {
				return c.Kind == want.kind && max(c.At-want.at, want.at-c.At) <= want.slack && c.Stands() == want.stands
			}) {
				right++
			}
		}
		t.Logf("%s: %d of %d", test.name, right, trials)
		if float64(right) < test.share*trials {
			t.Errorf("%s: right in %d of %d trials, want %.0f%%", test.name, right, trials, 100*test.share)
		}
	}
}

func TestPrecisionAndRecall(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var steps, calls, hits, covered float64
	for series := range 4000 {
		var at []int
		factors := map[int]float64{}
		for _, slot := range random.Perm(8)[:series%4] {
			place := 20 + 35*slot + random.IntN(15)
			at, factors[place] = append(at, place), math.Pow(1.05+0.25*random.Float64(), float64(1-2*random.IntN(2)))-1
		}
		level := 1.0
		s := simulate(random, 300, 0.005+0.025*random.Float64(), 0.05, func(i int) float64 { level *= 1 + factors[i]; return level })
		steps, calls = steps+float64(len(at)), calls+float64(len(s.Changes))
		for _, place := range at {
			if slices.ContainsFunc(s.Changes, func(c *Change) bool { return c.Kind == Step && max(c.At-place, place-c.At) <= 3 }) {
				hits++
			}
			if slices.ContainsFunc(s.Changes, func(c *Change) bool { return c.From < place && place <= c.To }) {
				covered++
			}
		}
	}
	t.Logf("precision %.4f, recall %.4f, in range %.4f", hits/calls, hits/steps, covered/steps)
	if hits/calls < 0.995 || hits/steps < 0.995 || covered/steps < 0.95 {
		t.Error("want precision and recall of 99.5%, and 95% of steps within their range")
	}
}

func TestWanderingNoise(t *testing.T) {
	random, wrong, found := rand.New(rand.NewPCG(5, 6)), 0, 0
	for range 100 {
		load := 0.0
		s := simulate(random, 300, 0, 0, func(i int) float64 {
			load = 0.6*load + 0.016*random.NormFloat64()
			return math.Exp(load) * between(150, 300, 1.2)(i)
		})
		for _, c := range s.Changes {
			if c.At == 150 {
				found++
			} else {
				wrong++
			}
		}
	}
	if found < 95 || wrong > 10 {
		t.Errorf("found %d of 100 steps, and %d others", found, wrong)
	}
}

func TestStepsInNoiseWithTwoModesAreDoubted(t *testing.T) {
	random, sure, doubted := rand.New(rand.NewPCG(5, 6)), 0, 0
	for range 300 {
		modes := func(int) float64 { return 1 + 0.5*float64(random.IntN(2)) }
		for _, c := range simulate(random, 200, 0.02, 0, modes).Changes {
			if c.TwoModes {
				doubted++
			} else {
				sure++
			}
		}
		for _, c := range simulate(random, 200, 0.02, 0.05, between(180, 200, 1.5)).Changes {
			if c.TwoModes {
				t.Errorf("a real step at %d is doubted", c.At)
			}
		}
	}
	if sure > 5 || doubted == 0 {
		t.Errorf("%d invented steps are sure, and %d doubted", sure, doubted)
	}
}

func TestValuesWithoutLogarithmsOrNoise(t *testing.T) {
	for _, test := range []struct {
		name   string
		values []float64
		want   []int
	}{
		{"a first allocation", []float64{0, 0, 0, 0, 0, 1, 1, 1}, []int{5}},
		{"counts", []float64{40, 40, 40, 41, 41, 41, 41, 30, 30, 30}, []int{3, 7}},
		{"negative values", []float64{-5, -5.1, -4.9, -5, -5, 3, 3.1, 2.9, 3}, []int{5}},
		{"a coarse timer", []float64{10, 10, 11, 10, 10, 10, 11, 11, 11, 10, 10, 10, 11, 10, 10, 11, 11, 11}, nil},
		{"a near miss before a large step", []float64{101, 102, 103, 104, 105, 106, 107, 158, 159, 160, 161}, []int{7}},
		{"a spike after a short level", []float64{100, 101, 102, 100, 101, 102, 130, 131, 132, 130, 131, 100}, []int{6}},
		{"all zero", make([]float64, 8), nil},
		{"the ends of the range", []float64{1e-300, 1e-300, 1e-300, 1e300, 1e300, 1e300}, []int{3}},
	} {
		var got []int
		for _, c := range analysed(test.values...).Changes {
			got = append(got, c.At)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: changes at %v, want %v", test.name, got, test.want)
		}
	}
}

func BenchmarkChanges(b *testing.B) {
	for name, n := range map[string]int{"2k": 2000, "200k": 200_000} {
		s := simulate(rand.New(rand.NewPCG(1, 2)), n, 0.02, 0.05, func(i int) float64 { return 1 + 0.1*float64(i/500%3) })
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				analysed(s.Values...)
			}
		})
	}
}
