package profile

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// A frame is a function that stacks pass through.
type frame struct{ name, module string }

// A tally sums stacks by function, for one or more kinds of value. It keeps the stacks
// themselves for the first kind.
type tally struct {
	kinds  int
	ids    map[frame]int
	sums   []functionSum
	values []float64 // self and total, by function and then kind
	stacks []dataset.Stack
	slab   strings.Builder // the block that stacks take their calls from
	calls  []byte          // scratch
	added  int
}

type functionSum struct {
	frame
	line    int // where it first ends a stack, or else first appears
	isLeaf  bool
	counted int // the latest stack in its total, which counts recursion once
}

func newTally(kinds, stacks int) *tally {
	return &tally{kinds: kinds, ids: map[frame]int{}, stacks: make([]dataset.Stack, 0, stacks)}
}

func (t *tally) intern(f frame, line int) int {
	id, ok := t.ids[f]
	if !ok {
		id, f = len(t.sums), frame{strings.Clone(f.name), strings.Clone(f.module)}
		t.ids[f] = id
		t.sums = append(t.sums, functionSum{frame: f, line: line})
		t.values = append(t.values, make([]float64, 2*t.kinds)...)
	}
	return id
}

func (t *tally) self(id int) []float64  { return t.values[2*id*t.kinds:][:t.kinds] }
func (t *tally) total(id int) []float64 { return t.values[(2*id+1)*t.kinds:][:t.kinds] }

// add counts a stack of interned functions, root first, which must not be empty.
func (t *tally) add(stack []int, values []float64, line int) {
	t.added++
	for _, id := range stack {
		if t.sums[id].counted != t.added {
			t.sums[id].counted = t.added
			addTo(t.total(id), values)
		}
	}
	leaf := stack[len(stack)-1]
	addTo(t.self(leaf), values)
	if sum := &t.sums[leaf]; !sum.isLeaf {
		sum.line, sum.isLeaf = line, true
	}
	if values[0] == 0 {
		return
	}
	t.calls = t.calls[:0]
	for _, id := range stack {
		t.calls = dataset.AppendCall(t.calls, id)
	}
	if t.slab.Cap()-t.slab.Len() < len(t.calls) {
		t.slab.Reset()
		t.slab.Grow(max(len(t.calls), min(16*t.added, 1<<16)))
	}
	t.slab.Write(t.calls)
	t.stacks = append(t.stacks, dataset.Stack{Calls: dataset.Calls(t.slab.String()[t.slab.Len()-len(t.calls):]), Value: values[0]})
}

func addTo(sums, values []float64) {
	for i, v := range values {
		sums[i] += v
	}
}

// A kind names one of a tally's values. The first has no prefix.
type kind struct{ prefix, unit string }

// fill adds a row for each function, the costliest first.
func (t *tally) fill(p *Parts, kinds []kind, context dataset.Label) {
	var order []int
	names := make([]string, len(t.sums))
	for id, sum := range t.sums {
		if names[id] = sum.name; sum.counted > 0 {
			order = append(order, id)
		}
	}
	if order == nil {
		return
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(t.self(b)[0], t.self(a)[0]), a-b) })
	for _, id := range order {
		p.Row(t.sums[id].line, function(t.sums[id].name), module(t.sums[id].module), context)
	}
	for i, k := range kinds {
		self, total := p.Cost(k.prefix+dataset.Self, k.unit), p.Cost(k.prefix+dataset.Total, k.unit)
		self.Additive = true
		for row, id := range order {
			self.Set(row, t.self(id)[i])
			total.Set(row, t.total(id)[i])
		}
	}
	p.Profiles = []dataset.Profile{{Metric: p.Columns[0].Metric, Functions: names, Stacks: t.stacks}}
}
