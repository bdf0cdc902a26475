package requests

import (
	"math"
	"strconv"
	"time"
)

// A clock reads when a request was made. The zero clock knows no time.
type clock struct {
	cell    int
	seconds float64 // in one of its units, if its cells are numbers
	format  string  // of its cells, if they are dates
}

// dateFormats take any fraction of a second too.
var dateFormats = [...]string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006/01/02 15:04:05", time.TimeOnly}

// newClock returns a clock that can read one of some cells, or the zero clock.
func newClock(cell int, samples []string, seconds float64) clock {
	for _, sample := range samples {
		if c := clockFor(cell, sample, seconds); c.seconds > 0 || c.format != "" {
			return c
		}
	}
	return clock{}
}

// clockFor returns the clock that can read a sample cell. A Unix time shows its unit by its size;
// any other number is in the unit given.
func clockFor(cell int, sample string, seconds float64) clock {
	if v, err := strconv.ParseFloat(sample, 64); err == nil {
		for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
			if v >= 1e9*perSecond && v < 4e9*perSecond {
				seconds = 1 / perSecond
			}
		}
		return clock{cell: cell, seconds: seconds}
	}
	for _, format := range dateFormats {
		if _, err := time.Parse(format, sample); err == nil {
			return clock{cell: cell, format: format}
		}
	}
	return clock{}
}

// read returns a record's time in seconds, or NaN.
func (c clock) read(cells []string) float64 {
	if c.seconds > 0 {
		if v, err := strconv.ParseFloat(cells[c.cell], 64); err == nil && !math.IsInf(v, 0) {
			return v * c.seconds
		}
	} else if c.format != "" {
		if t, err := time.Parse(c.format, cells[c.cell]); err == nil {
			return secondsOf(t)
		}
	}
	return math.NaN()
}

func secondsOf(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }
