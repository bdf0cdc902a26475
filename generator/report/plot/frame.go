package plot

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// LeastFrame is the share of the whole below which a frame is too small to draw.
const LeastFrame = 0.0005

// A Frame is a function in a tree of calls. Its values include its children's.
type Frame struct {
	Name     string
	Value    float64
	Baseline float64 // the value in the profile compared against
	Vanished float64 // how much of Baseline is in calls that have no value now
	Children []Frame // by name; none under a frame that is too small to draw
}

// WithoutImportPath shortens a function's name. Slashes among its arguments or types stay.
func WithoutImportPath(function string) string {
	end := strings.IndexAny(function, "<[( ")
	if end < 0 {
		end = len(function)
	}
	return function[strings.LastIndexByte(function[:end], '/')+1:]
}

// A Weighted is a profile, with how much its stacks count toward values and toward baselines.
type Weighted struct {
	dataset.Profile
	Value, Baseline float64
}

// NewRoot merges profiles into the tree of a flame graph.
// For a differential graph, give one profile as values and the other as baselines.
func NewRoot(profiles ...Weighted) *Frame {
	t := callTree{profiles: profiles, functions: make([][]int32, len(profiles))}
	indexes, stacks := map[string]int32{}, 0
	for i, p := range profiles {
		stacks += len(p.Stacks)
		for _, name := range p.Functions {
			index, ok := indexes[name]
			if !ok {
				index = int32(len(t.names))
				indexes[name], t.names = index, append(t.names, name)
			}
			t.functions[i] = append(t.functions[i], index)
		}
	}
	t.cursors, t.places = make([]cursor, 1, stacks+1), make([]int32, len(t.names))
	root := branch{Frame: Frame{Name: "all"}}
	for i, p := range profiles {
		for _, stack := range p.Stacks {
			t.cursors = append(t.cursors, cursor{Stack: stack, profile: int32(i)})
			t.join(&root, int32(len(t.cursors)-1))
		}
	}
	t.least = root.Value * LeastFrame
	t.grow(&root)
	return &root.Frame
}

// A callTree deals stacks out to frames from the root down. Nearly all the frames of a large
// profile are too small to draw, and so are never made, or are dropped at once.
type callTree struct {
	profiles  []Weighted
	functions [][]int32 // by profile and its own index, into names
	names     []string
	least     float64

	cursors  []cursor // from 1
	branches []branch // the callees of each frame on the way down
	places   []int32  // by name, one past its place in branches while a frame is dealt out
}

// A cursor is what is left of a stack, in the list of those that pass through one frame.
type cursor struct {
	dataset.Stack
	profile, next int32
}

// A branch is a frame, and the ends of its list of cursors.
type branch struct {
	Frame
	name, first, last int32
}

func (t *callTree) join(b *branch, at int32) {
	c := &t.cursors[at]
	b.Value += t.profiles[c.profile].Value * c.Value
	b.Baseline += t.profiles[c.profile].Baseline * c.Value
	if c.next = 0; b.first == 0 {
		b.first = at
	} else {
		t.cursors[b.last].next = at
	}
	b.last = at
}

func (t *callTree) grow(b *branch) {
	if b.Value <= 0 {
		b.Vanished = b.Baseline
		return
	}
	isDrawn := b.Value > t.least
	if !isDrawn && b.Baseline == 0 {
		return
	}
	start := len(t.branches)
	for at, next := b.first, int32(0); at != 0; at = next {
		c := &t.cursors[at]
		if next = c.next; c.Calls == "" {
			continue
		}
		var function int
		function, c.Calls = c.Calls.Cut()
		name := t.functions[c.profile][function]
		if t.places[name] == 0 {
			t.branches = append(t.branches, branch{Frame: Frame{Name: t.names[name]}, name: name})
			t.places[name] = int32(len(t.branches))
		}
		t.join(&t.branches[t.places[name]-1], at)
	}
	callees := t.branches[start:]
	for i := range callees {
		t.places[callees[i].name] = 0
	}
	if isDrawn {
		slices.SortFunc(callees, func(a, b branch) int { return strings.Compare(a.Name, b.Name) })
	}
	for i := range callees {
		t.grow(&callees[i])
		if b.Vanished += callees[i].Vanished; isDrawn {
			b.Children = append(b.Children, callees[i].Frame)
		}
	}
	t.branches = t.branches[:start]
}
