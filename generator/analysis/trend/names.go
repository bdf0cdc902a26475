package trend

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// maxAlike is how many names that share a word are looked through, which keeps time linear.
const maxAlike = 1000

// MatchNames pairs benchmarks as another tool or an earlier release named them with the same ones as
// they are named now: "test_sort[10]" with test_sort and size=10. A new name must hold every word of
// the old one, and have fewer words than any other that does. Machines must not be known to differ.
// It returns, for each old case, an index in current or -1.
func MatchNames(dimensions []*dataset.Dimension, old, current []dataset.CaseID) []int {
	machines, names := splitMachines(dimensions)
	headings := map[string]bool{} // an old name may hold these too, as in "Sort/size=10"
	for _, d := range names {
		for _, word := range wordsOf(d.Name) {
			headings[word] = true
		}
	}
	words, byWord := make([][]string, len(current)), map[string][]int{}
	for i, c := range current {
		words[i] = caseWords(c, names, true)
		for _, word := range slices.Compact(slices.Clone(words[i])) {
			byWord[word] = append(byWord[word], i)
		}
	}
	isHeading := func(word string) bool { return headings[word] && byWord[word] == nil }
	// Old names with the same best matches, such as [3-5] and [5-3], pair with them in order.
	best, rivals := make([][]int, len(old)), map[int][]int{}
	for i, c := range old {
		wanted := slices.DeleteFunc(caseWords(c, names, false), isHeading)
		if len(wanted) == 0 {
			continue
		}
		alike := byWord[slices.MinFunc(wanted, func(a, b string) int { return len(byWord[a]) - len(byWord[b]) })]
		for _, j := range alike[:min(len(alike), maxAlike)] {
			switch {
			case !holdsAll(words[j], wanted) || knownToDiffer(c, current[j], machines):
			case best[i] == nil || len(words[j]) < len(words[best[i][0]]):
				best[i] = []int{j}
			case len(words[j]) == len(words[best[i][0]]):
				best[i] = append(best[i], j)
			}
		}
		if best[i] != nil {
			rivals[best[i][0]] = append(rivals[best[i][0]], i)
		}
	}
	matches, taken := slices.Repeat([]int{-1}, len(old)), make([]bool, len(current))
	for i, ties := range best {
		if ties == nil || len(rivals[ties[0]]) != len(ties) {
			continue
		}
		turn, _ := slices.BinarySearch(rivals[ties[0]], i)
		if j := ties[turn]; !taken[j] {
			matches[i], taken[j] = j, true
		}
	}
	return matches
}

func wordsOf(text string) []string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isBreak)
}

// caseWords returns the words of a case's labels, sorted.
func caseWords(c dataset.CaseID, dimensions []*dataset.Dimension, withContext bool) (words []string) {
	for _, d := range dimensions {
		if withContext || !d.Context {
			words = append(words, wordsOf(d.Value(c))...)
		}
	}
	slices.Sort(words)
	return words
}

// holdsAll reports whether one sorted list has each word of another, at least as often.
func holdsAll(words, wanted []string) bool {
	for _, word := range words {
		if len(wanted) > 0 && word == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

func knownToDiffer(a, b dataset.CaseID, dimensions []*dataset.Dimension) bool {
	return slices.ContainsFunc(dimensions, func(d *dataset.Dimension) bool {
		return d.Code(a) != 0 && d.Code(b) != 0 && d.Code(a) != d.Code(b)
	})
}

// joinRenamed continues the tracks that ran up to the last point with other names in those that
// begin after it.
func (t *Trend) joinRenamed(tracks []*track, placeOf placer) []*track {
	last := int32(len(t.Points) - 1)
	for last >= 0 && !t.Points[last].OtherNames {
		last--
	}
	if last < 0 {
		return tracks
	}
	var ended, begun []*track
	for _, tr := range tracks {
		if end := placeOf(tr.latest()); end <= last && end >= last-minLevel {
			ended = append(ended, tr)
		} else if start := placeOf(tr.cases[0]); start > last && start <= last+minLevel {
			begun = append(begun, tr)
		}
	}
	for i, j := range MatchNames(t.Identity, slice.Map(ended, (*track).latest), slice.Map(begun, (*track).latest)) {
		if j >= 0 {
			ended[i].cases, begun[j].cases = slices.Concat(ended[i].cases, begun[j].cases), nil
		}
	}
	return slices.DeleteFunc(tracks, func(tr *track) bool { return tr.cases == nil })
}
