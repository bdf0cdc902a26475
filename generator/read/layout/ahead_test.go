package layout

import (
	"strings"
	"testing"

	"benchbook/generator/read/source"
)

func TestReadAheadGivesEachLineItsOwnWork(t *testing.T) {
	doc := source.New("f", strings.Repeat("\n", 20_000), source.Options{})
	offset := 0
	ahead := readAhead[int]{doc: doc, work: func(n int) int { return doc.Offset(n) + offset }}
	for n := 1; n <= doc.Len(); n += 1 + n%3 {
		if got := ahead.at(n); got != n-1+offset {
			t.Fatalf("line %d: got %d, want %d", n, got, n-1+offset)
		}
		if n > 9000 && offset == 0 {
			offset = 7
			ahead.restart(n)
		}
	}
}
