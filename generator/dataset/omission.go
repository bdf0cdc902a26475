package dataset

// An Omission is a kind of failure that a tool's format does not show.
type Omission uint8

const (
	NoOmission  Omission = iota
	ExitStatus           // a command that failed has a time like any other
	FailedTests          // a benchmark that failed is left out
	Unanswered           // a request that got no response is left out
)

// ExitCode is the metric for how a program ended whose exit code of 1 is an answer, as grep's is.
const ExitCode = "exit code"
