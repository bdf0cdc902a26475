package dataset

import (
	"slices"
	"strconv"
	"strings"
)

// A Grouper numbers the combinations of values of some dimensions, in order of first appearance.
type Grouper struct {
	dimensions []*Dimension
	groups     tupleIndex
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
	group, _ := g.groups.number(g.codes)
	return int(group)
}

// Len returns the number of groups so far.
func (g *Grouper) Len() int { return g.groups.len() }

// GroupBy gathers the items whose cases agree in some dimensions, in order of first appearance.
func GroupBy[T any](items []T, caseOf func(T) CaseID, dimensions ...*Dimension) [][]T {
	var groups [][]T
	grouper := NewGrouper(dimensions)
	for _, item := range items {
		g := grouper.Group(caseOf(item))
		if g == len(groups) {
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], item)
	}
	return groups
}

// IndexValue finds the value that a user means by want, or returns -1: the same text,
// or else the only one that differs just in letter case, a hidden home folder or how a number is written.
func IndexValue(values []string, want string) int {
	if i := slices.Index(values, want); i >= 0 {
		return i
	}
	want = HideHome(want)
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
	var codes []uint32
	for _, c := range cases {
		g := grouper.Group(c)
		if g == len(codes) {
			codes = append(codes, d.Code(c))
		} else if codes[g] != d.Code(c) {
			return false
		}
	}
	return true
}
