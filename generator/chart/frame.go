package chart

// A Frame is a function in a tree of calls. Its values include its children's.
type Frame struct {
	Name     string
	Value    float64
	Baseline float64 // the value in the profile compared against
	children map[string]*Frame
}

// Add adds what was spent in a stack of calls below f, outermost first.
// For a differential graph, add one profile as values and the other as baselines.
func (f *Frame) Add(stack []string, value, baseline float64) {
	f.Value += value
	f.Baseline += baseline
	for _, name := range stack {
		child := f.children[name]
		if child == nil {
			if f.children == nil {
				f.children = map[string]*Frame{}
			}
			child = &Frame{Name: name}
			f.children[name] = child
		}
		f = child
		f.Value += value
		f.Baseline += baseline
	}
}
