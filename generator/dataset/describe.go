package dataset

import (
	"slices"
	"strings"

	"benchbook/generator/vocabulary/privacy"
)

// Describe names one of the dimension's values in prose. A bare number means nothing without the
// dimension's name, so it gets that too.
func (d *Dimension) Describe(value string) string {
	_, isFinite := ParseLabel(value)
	is := func(word string) bool { return strings.EqualFold(strings.TrimLeft(value, "+-"), word) }
	isNumber := isFinite || is("inf") || is("infinity") || is("nan")
	isNameless := d.Name == "name" || strings.HasPrefix(d.Name, "name ") // as the keys of a JSON object are
	if !isNameless && (isNumber || value == "true" || value == "false" || value == privacy.Hidden) {
		return d.Name + " " + value
	}
	return value
}

// DescribeCase names a case by its values of some dimensions.
func DescribeCase(id CaseID, dimensions []*Dimension) string {
	var parts []string
	for _, d := range dimensions {
		if value := d.Value(id); value != "" {
			parts = append(parts, d.Describe(value))
		}
	}
	return strings.Join(parts, ", ")
}

// NameCase is like DescribeCase, but also names a case that has a value in none of the dimensions.
func NameCase(id CaseID, dimensions []*Dimension) string {
	if name := DescribeCase(id, dimensions); name != "" || len(dimensions) == 0 {
		return name
	}
	return "no " + dimensions[0].Name
}

// Varying returns the dimensions in which some cases differ.
func Varying(dimensions []*Dimension, cases []CaseID) []*Dimension {
	var found []*Dimension
	for _, d := range dimensions {
		if slices.ContainsFunc(cases, func(id CaseID) bool { return d.Code(id) != d.Code(cases[0]) }) {
			found = append(found, d)
		}
	}
	return found
}

// Distinguishing returns as few of the dimensions as tell the cases apart, given some others.
func Distinguishing(dimensions []*Dimension, cases []CaseID, given ...*Dimension) []*Dimension {
	all := slices.Clone(given)
	groups, splits := NewPartition(cases), 0
	for _, d := range Varying(dimensions, cases) {
		// Splitting waits until it is needed, since one dimension is often all that varies.
		for ; splits < len(all); splits++ {
			groups.Split(all[splits])
		}
		if !groups.Determines(d) {
			all = append(all, d)
		}
	}
	chosen := all[len(given):]
	// Of two dimensions that say the same, a benchmark's own name is the one that readers know.
	b := slices.IndexFunc(dimensions, func(d *Dimension) bool { return d.Name == Benchmark })
	if b >= 0 && !slices.Contains(all, dimensions[b]) {
		if i := slices.IndexFunc(chosen, func(d *Dimension) bool { return AreSynonyms(cases, d, dimensions[b]) }); i >= 0 {
			chosen[i] = dimensions[b]
		}
	}
	return chosen
}

// AreSynonyms reports whether two dimensions divide some cases in the same way.
func AreSynonyms(cases []CaseID, a, b *Dimension) bool {
	return a == b || Determines(cases, []*Dimension{a}, b) && Determines(cases, []*Dimension{b}, a)
}

// FewSpans is how many runs of lines it takes to point at a place. Any others need only be counted.
const FewSpans = 12

// Describe names the excerpt's file, as it is published, and its first few lines.
func (e Excerpt) Describe() string { return e.DescribeUpTo(FewSpans) }

// DescribeUpTo is like Describe, but names up to so many spans.
func (e Excerpt) DescribeUpTo(spans int) string {
	if e.Source.Citation == ByFile {
		return e.Source.Public
	}
	noun := "lines"
	if len(e.Spans) == 1 && e.Spans[0].First == e.Spans[0].Last {
		noun = "line"
	}
	return e.Source.Public + ", " + noun + " " + FormatSpans(e.Spans, spans)
}
