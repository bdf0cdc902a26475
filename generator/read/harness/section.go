package harness

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// maxTitle is the length past which a line is a sentence.
const maxTitle = 80

const titleSeparator = " › "

// firstPart names the results above the first title, so that they can be a side of a comparison.
const firstPart = "first part"

// A section is the rows from one up to the next section's, and the titles above them.
type section struct {
	firstRow int
	titles   []string // outermost first
	lines    []int
}

// Sections keeps a benchmark that appears under two titles, such as "Before" and "After", from
// being pooled as repeats: it then labels every row with its title. Otherwise titles say nothing
// that the names do not, and stay out of the way. The table's rows must be in line order.
func Sections(doc *source.Document, t *dataset.Table) {
	isNameless := areNameless(t)
	if !isNameless && !hasRepeats(t) {
		return
	}
	sections := findSections(doc, t)
	if len(sections) < 2 {
		return
	}
	names := sectionNames(sections)
	if last := len(sections) - 1; wrapsAround(doc, t, sections, names) {
		names[0] = names[last]
	}
	names[0] = cmp.Or(names[0], firstPart)
	byRow := make([]string, t.Len())
	seen := make(map[dataset.CaseID]string, t.CaseCount())
	recurs, at := false, 0
	for row, c := range t.Cases {
		if at+1 < len(sections) && sections[at+1].firstRow == row {
			at++
		}
		byRow[row] = names[at]
		if earlier, ok := seen[c]; ok && earlier != names[at] {
			recurs = true
		}
		seen[c] = names[at]
	}
	if !recurs && !(isNameless && len(sections) == t.Len() && differInWords(names)) {
		return
	}
	for row, c := range t.Cases {
		t.Cases[row] = t.Case(append(t.Labels(c), Context(dataset.Section, byRow[row]))...)
	}
	for _, s := range sections {
		for _, n := range s.lines {
			doc.Claim(n, source.Note)
		}
	}
}

// wrapsAround reports whether the only titles are lines that a program prints amid or after its
// results. In appended outputs, the last of each then stands over the start of the next.
func wrapsAround(doc *source.Document, t *dataset.Table, sections []section, names []string) bool {
	last := len(sections) - 1
	if names[0] != "" {
		return false
	}
	title := doc.Line(sections[last].lines[0])
	for n := int(t.Lines[t.Len()-1]) + 1; n <= doc.Len(); n++ {
		if doc.Line(n) == title {
			return true
		}
	}
	// The last section lacks just the rows that the first has.
	previous := slices.Index(names, names[last])
	return previous < last && sections[previous+1].firstRow-sections[previous].firstRow ==
		t.Len()-sections[last].firstRow+sections[1].firstRow
}

// areNameless reports whether only numbers, such as of connections, tell a few results apart.
func areNameless(t *dataset.Table) bool {
	const few = 50
	hasNames := func(d *dataset.Dimension) bool { return differInWords(d.Values[1:]) }
	return t.Len() > 1 && t.Len() <= few && !slices.ContainsFunc(t.Dimensions, hasNames)
}

// differInWords reports whether some names would still differ without their digits.
func differInWords(names []string) bool {
	stem := func(name string) string {
		words := slices.DeleteFunc(vocabulary.Split(name), StartsWithDigit)
		return strings.TrimRight(strings.Join(words, " "), "s0123456789")
	}
	return slices.ContainsFunc(names, func(name string) bool { return stem(name) != stem(names[0]) })
}

func hasRepeats(t *dataset.Table) bool {
	seen := make([]bool, t.CaseCount())
	for _, c := range t.Cases {
		if seen[c] {
			return true
		}
		seen[c] = true
	}
	return false
}

// AreTitled reports whether Sections found a title for every row of a table.
func AreTitled(t *dataset.Table) bool {
	d := t.FindDimension(dataset.Section)
	return d != nil && d.CodeOf(firstPart) == 0
}

// sectionNames joins each section's titles, without the outer and inner ones that all sections share.
func sectionNames(sections []section) []string {
	titles := slice.Map(sections, func(s section) []string { return s.titles })
	start, end := sharedEnds(titles)
	if slices.ContainsFunc(titles, func(own []string) bool { return len(own) == start+end }) {
		start, end = max(start-1, 0), 0 // so that none is left without a title
	}
	titles = slice.Map(titles, func(own []string) []string { return own[start : len(own)-end] })
	names := slice.Map(titles, func(own []string) string { return strings.Join(own, titleSeparator) })
	if !slices.ContainsFunc(names, isLong) {
		return names
	}
	innermost := slice.Map(titles, func(own []string) string { return strings.Join(own[max(len(own)-1, 0):], "") })
	if countDistinct(innermost) == countDistinct(names) {
		return innermost
	}
	return names
}

func countDistinct(names []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(names))))
}

// sharedEnds counts the first items that some lists all have, and the last that they all have after those.
func sharedEnds(lists [][]string) (start, end int) {
	allShare := func(at func([]string) int) bool {
		differs := func(l []string) bool { return len(l) == start+end || l[at(l)] != lists[0][at(lists[0])] }
		return !slices.ContainsFunc(lists, differs)
	}
	for allShare(func([]string) int { return start }) {
		start++
	}
	for allShare(func(l []string) int { return len(l) - 1 - end }) {
		end++
	}
	return start, end
}
