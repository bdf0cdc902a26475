package slice

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortDescendingAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	special := []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 1, -1, math.SmallestNonzeroFloat64}
	for n := range 100 {
		keys, got := make([]float64, n), make([]int, n)
		for i := range n {
			if keys[i], got[i] = random.NormFloat64()*math.Pow10(random.IntN(9)-4), i; random.IntN(2) == 0 {
				keys[i] = special[random.IntN(len(special))]
			}
		}
		want := slices.SortedStableFunc(slices.Values(got), func(a, b int) int { return cmp.Compare(keys[b], keys[a]) })
		SortDescending(got, func(i int) float64 { return keys[i] })
		if !slices.Equal(got, want) {
			t.Fatalf("keys %v: got %v, want %v", keys, got, want)
		}
	}
}
