//go:build ignore

// Server answers each request once a write has been flushed. Sleeps stand in for the work and the disk.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

const (
	prepareTime = 30 * time.Millisecond // which requests spend side by side
	flushTime   = 10 * time.Millisecond
)

func main() {
	address := flag.String("address", "127.0.0.1:8080", "where to listen")
	batch := flag.Int("batch", 1, "the most writes in one flush")
	linger := flag.Duration("linger", 0, "how long to wait for a batch to fill")
	flag.Parse()

	writes := make(chan chan struct{}, 1024)
	go func() {
		for first := range writes {
			waiting := gather(first, writes, *batch, *linger)
			time.Sleep(flushTime)
			for _, flushed := range waiting {
				close(flushed)
			}
		}
	}()
	log.Fatal(http.ListenAndServe(*address, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(prepareTime)
		flushed := make(chan struct{})
		writes <- flushed
		<-flushed
		w.Write([]byte("stored\n"))
	})))
}

// gather returns a write and those that arrive in time to share its flush.
func gather(first chan struct{}, writes chan chan struct{}, batch int, linger time.Duration) []chan struct{} {
	waiting, deadline := []chan struct{}{first}, time.After(linger)
	for len(waiting) < batch {
		select {
		case next := <-writes:
			waiting = append(waiting, next)
		case <-deadline:
			return waiting
		}
	}
	return waiting
}
