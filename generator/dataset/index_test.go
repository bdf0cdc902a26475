package dataset

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestIndexTellsApartKeysWithOneHash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var index Index
	var keys []int
	want := map[int]uint32{}
	for range 3000 {
		key := random.IntN(500)
		n, isNew := index.Intern(uint64(key%7), func(n uint32) bool { return keys[n] == key })
		if _, seen := want[key]; !seen {
			want[key], keys = uint32(len(keys)), append(keys, key)
		} else if isNew {
			t.Fatalf("%d is new a second time", key)
		}
		if n != want[key] {
			t.Fatalf("%d has number %d, want %d", key, n, want[key])
		}
	}
}

func TestCasesKeepTheirNumbersWhenDimensionsAreAdded(t *testing.T) {
	var table Table
	for round := range 3 {
		for i := range 100 {
			if c := table.Case(Label{Name: "size", Value: strconv.Itoa(i)}); int(c) != i {
				t.Fatalf("size %d is case %d in round %d", i, c, round)
			}
		}
		table.Case(Label{Name: "size", Value: "0"}, Label{Name: "extra" + strconv.Itoa(round), Value: "yes"})
	}
	if size := table.Dimensions[0]; table.CaseCount() != 103 || size.CodeOf("99") != 100 || size.CodeOf("100") != 0 {
		t.Errorf("%d cases; codes %d and %d", table.CaseCount(), size.CodeOf("99"), size.CodeOf("100"))
	}
}
