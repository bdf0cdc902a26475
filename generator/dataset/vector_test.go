package dataset

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestVectorIsLikeAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		var v Vector[float64]
		want := map[int]float64{}
		last := 0
		for range 4 { // stretches of different density, in order or not
			step, isShuffled := 1<<random.IntN(9), random.IntN(4) == 0
			for range random.IntN(1500) {
				last += 1 + random.IntN(step)
				i := last
				if isShuffled {
					i = random.IntN(last)
				}
				want[i] = float64(random.IntN(3))
				v.Set(i, want[i])
			}
		}
		var shifted Vector[float64]
		shifted.append(&v, trial%3)
		for range 2000 {
			i := random.IntN(last + 10)
			value, ok := want[i]
			for _, got := range []float64{v.At(i), shifted.At(i + trial%3)} {
				if ok && got != value || !ok && !math.IsNaN(got) {
					t.Fatalf("trial %d: item %d is %v, want %v, %t", trial, i, got, value, ok)
				}
			}
		}
		first, end := last/3, last/2
		wanted := slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(i int) bool { return i < first || i >= end })
		var got []int
		for i := range v.Between(first, end) {
			got = append(got, i)
		}
		if !slices.Equal(got, wanted) || !maps.Equal(maps.Collect(v.All()), want) {
			t.Fatalf("trial %d: the items yielded are not those that were set", trial)
		}
	}
}

func TestVectorTakesRoomForWhatIsSet(t *testing.T) {
	var v Vector[uint32]
	for i := range 100 {
		v.Set(i*1000, 1)
	}
	if v.Size() != 100 {
		t.Errorf("100 items take room for %d", v.Size())
	}
}
