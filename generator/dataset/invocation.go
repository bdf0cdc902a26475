package dataset

// An Invocation numbers one start of a tool, or one block of repeats, within a table.
// Repeats from one invocation share its luck, such as the layout of memory and the machine's load,
// so together they count as one run. Only rows of the same case are told apart by it.
type Invocation uint32

// Independent marks a row whose runs are not known to share an invocation, as in a home-made table.
const Independent Invocation = 0

// SetInvocation records which invocation a row came from, counting from 1.
func (t *Table) SetInvocation(row int, n Invocation) {
	t.Invocations = append(t.Invocations, make([]Invocation, max(0, row+1-len(t.Invocations)))...)
	t.Invocations[row] = n
}

// Invocation returns what SetInvocation recorded for a row, or Independent.
func (t *Table) Invocation(row int) Invocation {
	if row >= len(t.Invocations) {
		return Independent
	}
	return t.Invocations[row]
}

// SeparateInvocations makes each row an invocation of its own, unless the table already says otherwise.
// That suits a tool that prints one result for a case, however often it repeated the work.
func (t *Table) SeparateInvocations() {
	if t.Invocations != nil {
		return
	}
	t.Invocations = make([]Invocation, t.Len())
	for row := range t.Invocations {
		t.Invocations[row] = Invocation(row + 1)
	}
}
