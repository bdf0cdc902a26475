package trend

import (
	"cmp"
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
// the old one, and add fewer than any other that does. Machines must not be known to differ.
// It returns, for each old case, an index in current or -1.
func MatchNames(dimensions []*dataset.Dimension, old, current []dataset.CaseID) []int {
	m := newMatcher(dimensions, current)
	matches := slices.Repeat([]int{-1}, len(old))
	for _, alike := range m.groupAlike(old) {
		// Old names with the same words, such as [3-5] and [5-3], pair with their matches in order.
		for turn, j := range m.best(old[alike[0]], len(alike)) {
			matches[alike[turn]], m.taken[j] = j, true
		}
	}
	return matches
}

// A matcher finds cases by the words of their names.
type matcher struct {
	machines, names []*dataset.Dimension
	headings        []string // an old name may hold these words too, as in "Sort/size=10"
	cases           []dataset.CaseID
	words           [][]string // of each case
	byWord          map[string][]int
	taken           []bool
}

func newMatcher(dimensions []*dataset.Dimension, cases []dataset.CaseID) *matcher {
	m := &matcher{cases: cases, byWord: map[string][]int{}, taken: make([]bool, len(cases))}
	m.machines, m.names = splitMachines(dimensions)
	for _, d := range m.names {
		m.headings = append(m.headings, wordsOf(d.Name)...)
	}
	slices.Sort(m.headings)
	for i, c := range cases {
		m.words = append(m.words, caseWords(c, m.names, true))
		for _, word := range slices.Compact(slices.Clone(m.words[i])) {
			m.byWord[word] = append(m.byWord[word], i)
		}
	}
	return m
}

// groupAlike returns the indexes of the cases that have the same words and machine. The longest names
// come first, so that "Sort" is not left to choose between Sort and Sort with a size.
func (m *matcher) groupAlike(cases []dataset.CaseID) (groups [][]int) {
	type name struct {
		words   string
		machine int
	}
	machines, byName := dataset.NewGrouper(m.machines), map[name]int{}
	lengths := make([]int, len(cases))
	for i, c := range cases {
		words := caseWords(c, m.names, false)
		key := name{strings.Join(words, " "), machines.Group(c)}
		if _, known := byName[key]; !known {
			byName[key], groups = len(groups), append(groups, nil)
		}
		groups[byName[key]], lengths[i] = append(groups[byName[key]], i), len(words)
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return lengths[b[0]] - lengths[a[0]] })
	return groups
}

// best returns, in order, the n cases that match an old one better than the rest do, or nil.
func (m *matcher) best(old dataset.CaseID, n int) []int {
	type match struct{ index, addedWords, addedLabels int }
	var matches []match
	wanted := caseWords(old, m.names, false)
	for _, j := range m.withRarestOf(wanted) {
		if m.taken[j] || knownToDiffer(old, m.cases[j], m.machines) {
			continue
		}
		if without(without(wanted, m.words[j]), m.headings) == nil {
			isAdded := func(word string) bool { return !slices.Contains(wanted, word) }
			differs := func(d *dataset.Dimension) bool { return d.Code(old) != d.Code(m.cases[j]) }
			matches = append(matches, match{j, slice.Count(m.words[j], isAdded), slice.Count(m.machines, differs)})
		}
	}
	closer := func(a, b match) int { return cmp.Or(a.addedWords-b.addedWords, a.addedLabels-b.addedLabels) }
	slices.SortStableFunc(matches, closer)
	if len(matches) < n || len(matches) > n && closer(matches[n-1], matches[n]) == 0 {
		return nil
	}
	return slices.Sorted(slices.Values(slice.Map(matches[:n], func(found match) int { return found.index })))
}

// withRarestOf returns the cases that have the rarest of some words, other than headings.
func (m *matcher) withRarestOf(words []string) []int {
	if own := without(words, m.headings); own != nil {
		words = own
	}
	if len(words) == 0 {
		return nil
	}
	cases := m.byWord[slices.MinFunc(words, func(a, b string) int { return len(m.byWord[a]) - len(m.byWord[b]) })]
	return slice.First(cases, maxAlike)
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

// without returns what is left of one sorted list when each word of another takes one like it away.
func without(words, others []string) (rest []string) {
	for _, word := range words {
		i, found := slices.BinarySearch(others, word)
		if found {
			others = others[i+1:]
		} else {
			rest = append(rest, word)
		}
	}
	return rest
}

func knownToDiffer(a, b dataset.CaseID, dimensions []*dataset.Dimension) bool {
	return slices.ContainsFunc(dimensions, func(d *dataset.Dimension) bool {
		return d.Code(a) != 0 && d.Code(b) != 0 && d.Code(a) != d.Code(b)
	})
}

// joinRenamed continues the tracks that ran up to the last point with only other names in those that
// begin after it. Where both tools ran at a point, the new track's value stands.
func (t *Trend) joinRenamed(tracks []*track, placeOf placer) []*track {
	last := int32(len(t.Points) - 1)
	for last >= 0 && (!t.Points[last].OtherNames || t.Points[last].OwnNames) {
		last--
	}
	if last < 0 {
		return tracks
	}
	var ended []*track
	var begun [minLevel][]*track // by how soon they began
	for _, tr := range tracks {
		switch start, end := placeOf(tr.cases[0]), placeOf(tr.latest()); {
		case start <= last && end >= last-minLevel && t.Points[end].OtherNames:
			ended = append(ended, tr)
		case start > last && start <= last+minLevel:
			begun[start-last-1] = append(begun[start-last-1], tr)
		}
	}
	// Where runners take turns, the first one continues the history.
	for _, next := range begun {
		ended = t.continueIn(next, ended, placeOf)
	}
	return slices.DeleteFunc(tracks, func(tr *track) bool { return tr.cases == nil })
}

// continueIn moves the cases of tracks that have begun to those that they continue, and returns the others that ended.
func (t *Trend) continueIn(begun, ended []*track, placeOf placer) (rest []*track) {
	for i, j := range MatchNames(t.Identity, slice.Map(ended, (*track).latest), slice.Map(begun, (*track).latest)) {
		if j < 0 {
			rest = append(rest, ended[i])
			continue
		}
		isEarlier := func(c dataset.CaseID) bool { return placeOf(c) < placeOf(begun[j].cases[0]) }
		ended[i].cases = append(slice.Filter(ended[i].cases, isEarlier), begun[j].cases...)
		begun[j].cases = nil
	}
	return rest
}
