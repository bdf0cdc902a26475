package dataset

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/vocabulary/privacy"
)

// A Grouper numbers the combinations of values of some dimensions, in order of first appearance.
type Grouper struct {
	dimensions []*Dimension
	groups     Index
	firsts     []CaseID // by group
	codes      []uint32
}

// NewGrouper returns a Grouper with no groups yet.
func NewGrouper(dimensions []*Dimension) *Grouper {
	return &Grouper{dimensions: dimensions, codes: make([]uint32, len(dimensions))}
}

// Group returns the number of c's group. A new group's number is the count of groups before it.
func (g *Grouper) Group(c CaseID) int {
	for i, d := range g.dimensions {
		g.codes[i] = d.Code(c)
	}
	group, isNew := g.groups.Intern(hashCodes(g.codes), func(n uint32) bool {
		return hasCodes(g.firsts[n], g.dimensions, g.codes)
	})
	if isNew {
		g.firsts = append(Reserve(g.firsts, 1), c)
	}
	return int(group)
}

// Reserve makes room for n groups in all.
func (g *Grouper) Reserve(n int) {
	g.groups.Reserve(n)
	g.firsts = Reserve(g.firsts, n-len(g.firsts))
}

// Len returns the number of groups so far.
func (g *Grouper) Len() int { return g.groups.Len() }

// GroupBy gathers the items whose cases agree in some dimensions, in order of first appearance.
func GroupBy[T any](items []T, caseOf func(T) CaseID, dimensions ...*Dimension) [][]T {
	grouper, groupOf := NewGrouper(dimensions), make([]int32, len(items))
	var sizes []int
	for i, item := range items {
		g := grouper.Group(caseOf(item))
		if groupOf[i] = int32(g); g == len(sizes) {
			sizes = append(Reserve(sizes, 1), 0)
		}
		sizes[g]++
	}
	groups, all := slices.Grow([][]T(nil), len(sizes)), make([]T, len(items))
	for _, size := range sizes {
		groups, all = append(groups, all[:0:size]), all[size:]
	}
	for i, item := range items {
		groups[groupOf[i]] = append(groups[groupOf[i]], item)
	}
	return groups
}

// IndexValue finds the value that a user means by want, or returns -1: the same text,
// or else the only one that differs just in letter case, a hidden home folder or how a number is written.
func IndexValue(values []string, want string) int {
	if i := slices.Index(values, want); i >= 0 {
		return i
	}
	want = privacy.HideHome(want)
	number, err := strconv.ParseFloat(want, 64)
	alike := func(value string) bool {
		if err == nil {
			v, err := strconv.ParseFloat(value, 64)
			return err == nil && v == number
		}
		return strings.EqualFold(value, want)
	}
	i := slices.IndexFunc(values, alike)
	if i >= 0 && slices.ContainsFunc(values[i+1:], alike) {
		return -1
	}
	return i
}

// Determines reports whether cases that agree in the given dimensions always agree in d too.
func Determines(cases []CaseID, given []*Dimension, d *Dimension) bool {
	grouper := NewGrouper(given)
	for _, c := range cases {
		if g := grouper.Group(c); d.Code(grouper.firsts[g]) != d.Code(c) {
			return false
		}
	}
	return true
}

// A Partition is some cases in groups that agree in some dimensions. It answers many questions of
// the kind that Determines does, for the price of grouping once.
type Partition struct {
	cases  []CaseID
	groups []uint32 // for each of the cases
	firsts []CaseID // by group
	keys   []uint64 // scratch
	index  Index    // likewise
}

// NewPartition groups some cases.
func NewPartition(cases []CaseID, given ...*Dimension) *Partition {
	p := &Partition{cases: cases, groups: make([]uint32, len(cases)), firsts: slices.Clone(cases[:min(1, len(cases))])}
	for _, d := range given {
		p.Split(d)
	}
	return p
}

// Split divides each group by one more dimension.
func (p *Partition) Split(d *Dimension) {
	most := min(len(p.cases), len(p.firsts)*len(d.Values))
	p.index.Reset()
	p.index.Reserve(most)
	p.firsts, p.keys = Reserve(p.firsts[:0], most), Reserve(p.keys[:0], most)
	for i, c := range p.cases {
		group, code := p.groups[i], d.Code(c)
		key := uint64(group)<<32 | uint64(code)
		n, isNew := p.index.Intern(hashCodes([]uint32{group, code}), func(n uint32) bool { return p.keys[n] == key })
		if isNew {
			p.firsts, p.keys = append(p.firsts, c), append(p.keys, key)
		}
		p.groups[i] = n
	}
}

// Determines reports whether the cases of each group agree in d.
func (p *Partition) Determines(d *Dimension) bool {
	for i, c := range p.cases {
		if first := p.firsts[p.groups[i]]; first != c && d.Code(first) != d.Code(c) {
			return false
		}
	}
	return true
}
