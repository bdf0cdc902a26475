package curves

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

func exactly(v float64) *compare.Estimate {
	return &compare.Estimate{Value: v, Low: math.NaN(), High: math.NaN()}
}

func TestKnee(t *testing.T) {
	for _, test := range []struct {
		name, setting      string
		loads, throughputs []float64
		knee               float64 // 0 for none
		tentative          bool
	}{
		{"levels off", "clients", []float64{1, 4, 16, 64}, []float64{264, 857, 1713, 1719}, 16, false},
		{"still rising", "clients", []float64{1, 4, 16, 64}, []float64{264, 857, 1713, 3100}, 0, false},
		{"bends in the last step", "clients", []float64{1, 4, 16, 64}, []float64{264, 857, 1713, 2100}, 64, true},
		{"flat from the start", "clients", []float64{8, 16, 32}, []float64{100, 101, 99}, 8, false},
		{"a dip is no knee", "clients", []float64{1, 2, 4, 8}, []float64{100, 98, 300, 600}, 0, false},
		{"small steps that all keep up", "rate", []float64{900, 950, 1000}, []float64{900, 950, 1000}, 0, false},
		{"too little load past it", "clients", []float64{80, 90, 100}, []float64{800, 900, 901}, 90, true},
		{"behind at the last rate", "rate", []float64{500, 1000, 2000}, []float64{500, 999, 1500}, 2000, false},
		{"a rate for each worker", "rate", []float64{5, 10, 20}, []float64{250, 500, 1000}, 0, false},
	} {
		var table dataset.Table
		var plane Plane
		for i, load := range test.loads {
			id := table.Case(dataset.Label{Name: test.setting, Value: strconv.FormatFloat(load, 'f', -1, 64)})
			plane.Points = append(plane.Points, &Point{Case: id, X: exactly(test.throughputs[i]), Y: exactly(load)})
		}
		slices.Reverse(plane.Points)
		s := NewSweep(plane, table.FindDimension(test.setting), nil)
		c, knee := s.Curves[0], 0.0
		if c.Knee != nil {
			knee = numberOf(s.Setting, c.Knee)
		}
		if knee != test.knee || c.IsTentative != test.tentative {
			t.Errorf("%s: knee at %v, tentative %v; want %v, %v",
				test.name, knee, c.IsTentative, test.knee, test.tentative)
		}
	}
}

func TestFrontierAgreesWithItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		trade := TradeOff{Plane: Plane{X: Axis{Better: unit.Higher}, Y: Axis{Better: unit.Lower}}}
		// So few values make many ties.
		for range 1 + random.IntN(12) {
			x, y := float64(random.IntN(5)), float64(random.IntN(5))
			trade.Points = append(trade.Points, &Point{X: exactly(x), Y: exactly(y)})
		}
		trade.MarkFrontiers()
		for _, p := range trade.Points {
			isBeaten := slices.ContainsFunc(trade.Points, func(q *Point) bool {
				isSame := q.X.Value == p.X.Value && q.Y.Value == p.Y.Value
				return q.X.Value >= p.X.Value && q.Y.Value <= p.Y.Value && !isSame
			})
			if p.OnFrontier == isBeaten || p.NearFrontier {
				t.Fatalf("(%v, %v): beaten %v, but on %v and near %v",
					p.X.Value, p.Y.Value, isBeaten, p.OnFrontier, p.NearFrontier)
			}
		}
	}
}

func TestParseBudget(t *testing.T) {
	var table dataset.Table
	table.Column(dataset.NewMetric("latency p99", "µs"))
	table.Column(dataset.NewMetric("speed", "B/s"))
	for _, test := range []struct {
		text            string
		within, outside float64
	}{
		{"p99 < 20 ms", 19_999, 20_000},
		{"latency_p99<=0.02s", 20_000, 20_001},
		{"p99 under 20ms", 19_999, math.NaN()},
		{"speed ≥ 100 MB/s", 1e8, 1e8 - 1},
		{"speed > 1 MiB/s", 1<<20 + 1, 1 << 20},
	} {
		budget, err := ParseBudget(&table, test.text)
		if err != nil || !budget[0].Allows(test.within) || budget[0].Allows(test.outside) {
			t.Errorf("%q gives %+v, %v", test.text, budget, err)
		}
	}
	faulty := []string{"", "p99", "< 3 ms", "p99 < 20", "p99 < 2 MB", "p98 < 2 ms", "p99 < 1,5 ms", "p99 < ms"}
	for _, text := range faulty {
		if _, err := ParseBudget(&table, text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
