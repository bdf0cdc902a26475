package meaning

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
)

// wideRange is the span from which a number is taken for a size, whatever its name.
const wideRange = 50

var (
	threadWords = strings.Fields("threads thread nthreads workers nworkers procs nprocs processes cores cpus ranks jobs goroutines concurrency parallelism")
	sizeWords   = strings.Fields("size n len length elements elems items events rows records entries keys bytes points")
	nameKeys    = strings.Fields("benchmark benchmark_name bench name test test_name testcase test_case case function method query")
)

// NamesBenchmarks reports whether d says what was measured, rather than how.
func NamesBenchmarks(d *dataset.Dimension) bool {
	return slices.Contains(nameKeys, dataset.Key(d.Name))
}

// span returns the largest of a dimension's values over the smallest, or 0 unless it has
// several and all are positive numbers.
func span(d *dataset.Dimension) float64 {
	least, most := math.Inf(1), 0.0
	for _, value := range d.Values[1:] {
		v, err := strconv.ParseFloat(value, 64)
		if err != nil || !(v > 0) || math.IsInf(v, 0) || len(d.Values[1:]) < 2 {
			return 0
		}
		least, most = min(least, v), max(most, v)
	}
	return most / least
}

func countsThreads(d *dataset.Dimension) bool {
	return span(d) > 1 && dataset.HasWord(d.Name, threadWords)
}

// Size returns the dimension that says how large the problem was, or nil.
func Size(t *dataset.Table) *dataset.Dimension {
	var wide *dataset.Dimension
	for _, d := range t.Dimensions {
		switch s := span(d); {
		case s <= 1 || d.Context || countsThreads(d):
		case dataset.HasWord(d.Name, sizeWords):
			return d
		case s >= wideRange && wide == nil && dataset.HasWord(strings.TrimRight(d.Name, "0123456789"), []string{"arg", "param", "count", "input"}):
			wide = d
		}
	}
	return wide
}

// Threads returns the dimension that says how many threads shared the work, or nil.
func Threads(t *dataset.Table) *dataset.Dimension {
	if i := slices.IndexFunc(t.Dimensions, countsThreads); i >= 0 {
		return t.Dimensions[i]
	}
	return nil
}
