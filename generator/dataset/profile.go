package dataset

import "encoding/binary"

// Names of the metrics that profiles share.
const (
	Self  = "self"  // what a function took itself; these add up to the whole
	Total = "total" // what it took with all that it called
	// Share follows Self or Total in the name of a percentage that stands beside an amount.
	Share = " share"
)

// A Window is what a profile shows of why it ended, which says whether its amounts measure speed.
type Window struct {
	Seconds float64 // how long it ran, or 0 if unknown
	Harness string  // a function in it that repeats a benchmark until its time is up, or ""
}

// A Profile holds the call stacks behind a table of functions, for flame graphs.
type Profile struct {
	Labels    []Label // what the config says of the run; readers leave it empty
	Metric    Metric
	Functions []string
	Stacks    []Stack
}

// A Stack is a chain of calls, and what was spent in the last of them.
type Stack struct {
	Calls Calls
	Value float64
}

// Calls lists indexes into a profile's Functions, root first. They are varints, since a large
// profile has tens of millions, and the functions that it meets first are the most often called.
type Calls string

// AppendCall adds a function to the bytes of a Calls.
func AppendCall(calls []byte, function int) []byte {
	return binary.AppendUvarint(calls, uint64(function))
}

// Cut returns the first function of c, which must not be empty, and the calls below it.
func (c Calls) Cut() (function int, rest Calls) {
	for i := 0; ; i++ {
		if function |= int(c[i]&0x7f) << (7 * i); c[i] < 0x80 {
			return function, c[i+1:]
		}
	}
}
