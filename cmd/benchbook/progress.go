package main

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
)

// progressInterval is also how long work may take before any progress is shown.
const progressInterval = 400 * time.Millisecond

// A progress keeps one line on a terminal up to date while long work goes on.
type progress struct {
	done, total    atomic.Int64
	quit, finished chan struct{}
}

func startProgress(cmd *cobra.Command, doing string) *progress {
	p, w := &progress{}, cmd.ErrOrStderr()
	if !isTerminal(w) {
		return p
	}
	p.quit, p.finished = make(chan struct{}), make(chan struct{})
	go func() {
		defer close(p.finished)
		start, ticks, width := time.Now(), time.Tick(progressInterval), 0
		for {
			select {
			case <-p.quit:
				fmt.Fprintf(w, "\r%*s\r", width, "")
				return
			case <-ticks:
				line := fmt.Sprintf("%s… %.0f s", doing, time.Since(start).Seconds())
				if total := p.total.Load(); total > 0 {
					line += fmt.Sprintf(", %d of %d", p.done.Load(), total)
				}
				width, _ = fmt.Fprint(w, "\r", line)
			}
		}
	}()
	return p
}

// step counts one of total pieces as done.
func (p *progress) step(total int) {
	p.total.Store(int64(total))
	p.done.Add(1)
}

// stop clears the line.
func (p *progress) stop() {
	if p.quit != nil {
		close(p.quit)
		<-p.finished
	}
}
