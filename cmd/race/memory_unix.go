//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMegabytes is never less than this program's own size, which is why inputs are streamed.
func peakMegabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024 // it counts bytes, where others count kilobytes
	}
	return peak
}
