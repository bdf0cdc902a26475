// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do for 0 to n-1, and returns when all are done. Workers take batch indexes at a time,
// so a batch should be enough work to pay for that; with only one, no goroutine starts.
func For(n, batch int, do func(i int)) {
	Batches(n, batch, func(first, end int) {
		for i := first; i < end; i++ {
			do(i)
		}
	})
}

// Batches is like For, and calls do once for each batch.
func Batches(n, batch int, do func(first, end int)) {
	var next atomic.Int64
	work := func() {
		for {
			first := int(next.Add(int64(batch))) - batch
			if first >= n {
				return
			}
			do(first, min(first+batch, n))
		}
	}
	var helpers sync.WaitGroup
	for range min((n+batch-1)/batch, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// Both calls two functions, at once if they have enough to do for that to pay.
func Both(atOnce bool, first, second func()) {
	var helper sync.WaitGroup
	if atOnce {
		helper.Go(first)
	} else {
		first()
	}
	second()
	helper.Wait()
}
