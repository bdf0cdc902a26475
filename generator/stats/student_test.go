package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestCriticalInvertsTails(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		alpha, df := 0.99*math.Pow(10, -10*random.Float64()), math.Pow(10, 5*random.Float64())
		if got := StudentTwoSidedP(Critical(alpha, df), df); !(math.Abs(got/alpha-1) < 1e-8) {
			t.Fatalf("the tails of Critical(%g, %g) hold %g", alpha, df, got)
		}
	}
	// With one and two degrees of freedom there are closed forms.
	for _, c := range [][2]float64{{1, 1 / math.Tan(0.025*math.Pi)}, {2, 0.95 * math.Sqrt(2/(1-0.95*0.95))}} {
		if got := Critical(0.05, c[0]); math.Abs(got/c[1]-1) > 1e-12 {
			t.Errorf("Critical(0.05, %g) = %v, want %v", c[0], got, c[1])
		}
	}
}

func BenchmarkCritical(b *testing.B) {
	for _, df := range []float64{4.5, 38.5, 38_000.5} {
		b.Run(fmt.Sprint(df), func(b *testing.B) {
			for b.Loop() {
				Critical(0.05, df)
			}
		})
	}
}
