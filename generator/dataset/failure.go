package dataset

import "math"

// A Failure says how the work behind a value went wrong. It never quotes the file, so it is safe to publish.
type Failure uint8

const (
	NoFailure   Failure = iota
	Failed              // the tool says so, and no more
	Crashed             // a panic, an exception or a signal
	TimedOut            // it was stopped before it finished
	NonZeroExit         // the command exited with a code other than 0
	Placeholder         // -1, 0 or infinity stands among real times
	ManyErrors          // too many of a load test's operations failed; its error rate keeps its value
)

var failureNames = [...]string{
	"", "failed", "crashed", "timed out", "exited with an error", "gave no real value", "had too many errors",
}

// String returns words that follow a benchmark's name: "timed out". Stored files hold them, so they must not change.
func (f Failure) String() string { return failureNames[f] }

// ParseFailure is the inverse of Failure.String.
func ParseFailure(s string) (Failure, bool) {
	for f, name := range failureNames {
		if name == s {
			return Failure(f), true
		}
	}
	return NoFailure, false
}

// Fail marks a row's work as failed. The row loses any value, so that no stage can take it for speed.
func (c *Column) Fail(row int, why Failure) {
	c.Set(row, math.NaN())
	if row < len(c.Summaries) && c.Summaries[row] != nil {
		c.Summaries[row] = &Summary{Line: c.Summaries[row].Line}
	}
	c.Failures = extended(c.Failures, row+1)
	c.Failures[row] = why
}

// Failure returns how a row's work failed, if it did.
func (c *Column) Failure(row int) Failure {
	if row >= len(c.Failures) {
		return NoFailure
	}
	return c.Failures[row]
}

// Fail marks a row as failed in every column that t has so far.
func (t *Table) Fail(row int, why Failure) {
	for _, c := range t.Columns {
		c.Fail(row, why)
	}
}
