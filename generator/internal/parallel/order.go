package parallel

import (
	"io"
	"sync"
)

// InOrder prepares pieces 0 to n-1 on every core, and finishes them one at a time, in order.
// A piece has a W to itself from its preparation to its finish, after which another reuses it.
// The first error from finish stops the work, and is returned.
func InOrder[W any](n int, prepare func(w *W, i int), finish func(w *W, i int) error) (err error) {
	var mutex sync.Mutex
	turns := sync.NewCond(&mutex)
	next, turn := 0, 0
	For(n, 1, func(int) {
		var w W
		mutex.Lock()
		defer mutex.Unlock()
		for next < n && err == nil {
			i := next
			next++
			mutex.Unlock()
			prepare(&w, i)
			mutex.Lock()
			for turn < i {
				turns.Wait()
			}
			if err == nil {
				mutex.Unlock()
				failure := finish(&w, i)
				mutex.Lock()
				err = failure
			}
			turn++
			turns.Broadcast()
		}
	})
	return err
}

// Format formats items a batch at a time, on every core, and hands over the text in order.
// It is valid until use returns.
func Format[T any](items []T, batch int, format func(b []byte, items []T) []byte, use func(text []byte) error) error {
	return InOrder((len(items)+batch-1)/batch, func(text *[]byte, i int) {
		*text = format((*text)[:0], items[i*batch:min((i+1)*batch, len(items))])
	}, func(text *[]byte, _ int) error { return use(*text) })
}

// Write is Format to a writer.
func Write[T any](w io.Writer, items []T, batch int, format func(b []byte, items []T) []byte) error {
	return Format(items, batch, format, func(text []byte) error {
		_, err := w.Write(text)
		return err
	})
}
