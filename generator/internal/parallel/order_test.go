package parallel

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

func TestWriteKeepsTheOrder(t *testing.T) {
	format := func(b []byte, items []int) []byte {
		for _, item := range items {
			b = append(strconv.AppendInt(b, int64(item), 10), ' ')
		}
		return b
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var items []int
	for n := range 200 {
		var got bytes.Buffer
		if err := Write(&got, items, 7, format); err != nil || !slices.Equal(got.Bytes(), format(nil, items)) {
			t.Fatalf("got %s and %v, want %v", &got, err, items)
		}
		items = append(items, n)
	}
}

func TestInOrderStopsAtAnError(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	broken := errors.New("broken")
	var finished []int
	err := InOrder(1000, func(square *int, i int) { *square = i * i }, func(square *int, i int) error {
		if finished = append(finished, *square); i == 3 {
			return broken
		}
		return nil
	})
	if want := []int{0, 1, 4, 9}; err != broken || !slices.Equal(finished, want) {
		t.Errorf("finished %v with %v, want %v with %v", finished, err, want, broken)
	}
}
