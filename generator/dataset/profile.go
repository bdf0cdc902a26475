package dataset

// A Profile holds the call stacks behind a table of functions, for flame graphs.
type Profile struct {
	Labels []Label // what the config says of the run; readers leave it empty
	Metric Metric
	Stacks []Stack
}

// A Stack is a chain of calls, root first, and what was spent in the last of them.
type Stack struct {
	Frames []string
	Value  float64
}
