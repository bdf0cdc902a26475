package explain

import "math"

// A Cause is one of the factors of time = instructions ÷ IPC ÷ clock ÷ busy CPUs.
type Cause int

const (
	Work Cause = iota
	Pace
	Frequency
	Parallelism
	causes
)

// Factors holds each cause's ratio of candidate to baseline, or 0 where it is unknown.
type Factors [causes]float64

// Causes returns the factors that make up a third or more of a ratio of times, largest first.
// It returns none if they leave over half of it unexplained.
func (f Factors) Causes(timeRatio float64) (found []Cause) {
	explained, largest := 0.0, 0.0
	for cause, ratio := range f {
		share := math.Log(ratio) / math.Log(timeRatio)
		if Cause(cause) != Work {
			share = -share
		}
		switch {
		case math.IsInf(share, 0) || !(share >= 1.0/3):
			continue
		case share > largest:
			found, largest = append([]Cause{Cause(cause)}, found...), share
		default:
			found = append(found, Cause(cause))
		}
		explained += share
	}
	if explained < 0.5 {
		return nil
	}
	return found
}
