package generator

import (
	"os"
	"runtime"
	"runtime/debug"

	"benchbook/generator/shape"
)

const (
	manyRows    = 50_000 // from which a collection costs little beside the reading of them
	manyRepeats = 10     // of each case, from which the heap is mostly columns of numbers
	manyPages   = 100

	// How far the heap may grow between collections, in percent.
	tightGrowth, usualGrowth, looseGrowth = 30, 100, 300
)

func setGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// expectPages has the collector run less often for a long series of small pages. Each leaves
// little behind, so the heap is small and would otherwise be collected every few of them.
func expectPages(pages int) {
	if pages >= manyPages {
		setGrowth(looseGrowth)
	}
}

// collectAfterReading frees the text of large files at once, so that the later stages reuse its
// memory. Columns of numbers cost the collector nothing to trace, so where they are most of the
// heap, it is not left to double between collections either.
func collectAfterReading(inputs []shape.Input) {
	rows, cases := 0, 0
	for _, input := range inputs {
		for _, t := range input.Tables {
			rows, cases = rows+t.Len(), cases+t.CaseCount()
		}
	}
	if rows < manyRows {
		return
	}
	if rows >= manyRepeats*cases {
		setGrowth(tightGrowth)
	} else {
		setGrowth(usualGrowth)
	}
	runtime.GC()
}
