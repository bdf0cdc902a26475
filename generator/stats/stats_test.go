package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

type reference struct {
	Rank []struct {
		A, B []float64
		P    float64
	} `json:"mann_whitney"`
	Welch []struct {
		MeanA         float64 `json:"mean_a"`
		MeanB         float64 `json:"mean_b"`
		ErrorA        float64 `json:"error_a"`
		ErrorB        float64 `json:"error_b"`
		NA            float64 `json:"n_a"`
		NB            float64 `json:"n_b"`
		Confidence, P float64
	} `json:"welch_from_summary"`
	Corrections []struct{ P, Adjusted []float64 } `json:"benjamini_hochberg"`
}

func loadReference(t *testing.T) (r reference) {
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-6*math.Abs(want) }

func TestMannWhitney(t *testing.T) {
	for i, c := range loadReference(t).Rank {
		if got := MannWhitney(c.A, c.B); !near(got, c.P) {
			t.Errorf("case %d: p = %g, want %g", i, got, c.P)
		}
	}
}

func TestWelch(t *testing.T) {
	for i, c := range loadReference(t).Welch {
		errA := c.ErrorA / Critical(1-c.Confidence, c.NA-1)
		errB := c.ErrorB / Critical(1-c.Confidence, c.NB-1)
		got := StudentTwoSidedP((c.MeanB-c.MeanA)/math.Hypot(errA, errB), WelchDF(errA, c.NA-1, errB, c.NB-1))
		if !near(got, c.P) {
			t.Errorf("case %d: p = %g, want %g", i, got, c.P)
		}
	}
}

func TestDiscoveries(t *testing.T) {
	for i, c := range loadReference(t).Corrections {
		for _, rate := range []float64{1e-6, 0.011, 0.051, 0.31} {
			_, cutoff := BenjaminiHochberg(slices.Clone(c.P), rate)
			for j, p := range c.P {
				if got, want := p <= cutoff, c.Adjusted[j] <= rate; got != want {
					t.Errorf("case %d at %g: p = %g accepted: %v, want %v", i, rate, p, got, want)
				}
			}
		}
	}
}

func TestMedianSpreadAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := make([]float64, 8+random.IntN(200))
		distinct := 1 + random.IntN(300)
		for i := range x {
			x[i] = float64(random.IntN(distinct))
		}
		sorted, n := slices.Sorted(slices.Values(x)), len(x)
		c := int(math.Round(float64(n+1)/2 - math.Sqrt(float64(n))))
		got := MedianSpread(x)
		if got.Median != (sorted[(n-1)/2]+sorted[n/2])/2 || got.Lower != sorted[c-1] || got.Upper != sorted[n-c] {
			t.Fatalf("MedianSpread(%v) = %+v", sorted, got)
		}
	}
}

func TestStep(t *testing.T) {
	for _, c := range []struct {
		x           []float64
		scale, want float64
	}{
		{[]float64{11, 12}, 1, 1},
		{[]float64{1000, 2000}, 1, 1},
		{[]float64{0.11, 0.3}, 1, 0.01},
		{[]float64{1004, 1010}, 1e-3, 0.001},
		{[]float64{math.Pi}, 1, 0},
	} {
		if got := Step(c.x, c.scale, 1e-9); got != c.want {
			t.Errorf("Step(%v, %g) = %g, want %g", c.x, c.scale, got, c.want)
		}
	}
}

func TestLeastRankP(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	for all := 2; all <= len(x); all++ {
		for m := 1; m < all; m++ {
			if got, want := LeastRankP(m, all-m), MannWhitney(x[:m], x[m:all]); !near(got, want) {
				t.Errorf("LeastRankP(%d, %d) = %g, want %g", m, all-m, got, want)
			}
		}
	}
}
