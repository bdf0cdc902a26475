package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"benchbook/generator/dataset"
)

// simulate compares a suite whose first cases changed by some factors, with log-normal noise of
// 0.5% to 4% and one run in twenty disturbed by 10% to 50%.
func simulate(t *testing.T, random *rand.Rand, cases, runs int, factors []float64) []*Row {
	table := &dataset.Table{}
	column := table.Column(dataset.NewMetric("time", "ns"))
	for i := range cases {
		noise, levels := 0.005+0.035*random.Float64(), []float64{1, 1}
		if i < len(factors) {
			levels[1] = factors[i]
		}
		for side, level := range levels {
			id := table.Case(dataset.Label{Name: "side", Value: fmt.Sprint(side)}, dataset.Label{Name: dataset.Benchmark, Value: fmt.Sprint(i)})
			for range runs {
				v := level * math.Exp(noise*random.NormFloat64())
				if random.IntN(20) == 0 {
					v *= 1.1 + 0.4*random.Float64()
				}
				column.Set(table.AddRow(id, 1), v)
			}
		}
	}
	pool := NewPool(table)
	c, err := pool.Compare(Options{By: table.Dimensions[0], Cases: pool.Cases})
	if err != nil {
		t.Fatal(err)
	}
	return c.Metrics[0].Rows()
}

// TestErrorRates is the source of the figures in docs/statistics.md, which -v prints.
func TestErrorRates(t *testing.T) {
	const suites, cases = 100, 200
	factors := []float64{0.5, 2, 0.8, 1.25, 0.9, 1.1, 0.5, 2, 0.8, 1.25, 0.9, 1.1}
	for _, goal := range []struct {
		runs           int
		found, doubled float64
	}{{3, 0.35, 0.65}, {4, 0.5, 0.9}, {5, 0.6, 0.95}, {6, 0.6, 0.95}, {8, 0.8, 0.99}, {10, 0.88, 0.99}, {20, 0.97, 1}} {
		random := rand.New(rand.NewPCG(1, uint64(goal.runs)))
		var alarms, alone, covered, found, doubled float64
		for range suites {
			for _, row := range simulate(t, random, cases, goal.runs, nil) {
				alarms += share(row.Verdict.IsChange(), suites)
				alone += share(row.P <= Alpha, suites*cases)
				covered += share(row.Low <= 1 && 1 <= row.High, suites*cases)
			}
			for i, row := range simulate(t, random, cases, goal.runs, factors)[:len(factors)] {
				hit := row.Verdict.IsChange() && (row.Verdict == Worse) == (factors[i] > 1)
				found += share(hit, suites*len(factors))
				doubled += share(hit && i%6 < 2, suites*len(factors)/3)
			}
		}
		t.Logf("%2d runs: %.2f false alarms a suite, %.1f%% of lone benchmarks; finds %.0f%%, and %.0f%% of 2×; intervals cover %.1f%%",
			goal.runs, alarms, 100*alone, 100*found, 100*doubled, 100*covered)
		if alarms > 0.3 || alone > Alpha || covered < 0.94 || found < goal.found || doubled*slack < goal.doubled {
			t.Errorf("%d runs fall short of %+v", goal.runs, goal)
		}
	}
}

func share(counts bool, of int) float64 {
	if counts {
		return 1 / float64(of)
	}
	return 0
}
