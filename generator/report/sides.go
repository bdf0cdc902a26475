package report

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// This file shortens the titles and commands that name sides. Sentences, captions and charts have
// the short names, and tables the whole ones.

const (
	longSide      = 36  // letters, past which a name is hard to tell from the sentence around it
	maxShortSides = 100 // since each is set against all the others
	ellipsis      = "…"
)

func (r *Report) sideName(m *compare.Metric, side string) Figure {
	return name(r.shortSide(m.Comparison, side))
}

// shortSide leaves alone the names of sides that the user chose to compare.
func (r *Report) shortSide(c *compare.Comparison, side string) string {
	type key struct{ *compare.Comparison }
	short := remembered(r.memo, key{c}, func() map[string]string {
		if !r.isGuessed(c) || len(c.Candidates) >= maxShortSides {
			return nil
		}
		return shortNames(append([]string{c.Baseline}, c.Candidates...))
	})
	if name, ok := short[side]; ok {
		return name
	}
	return c.By.Describe(side)
}

// caseName is dataset.NameCase for a chart, with the short name of the case's side.
func (v *viewer) caseName(id dataset.CaseID, dimensions []*dataset.Dimension) string {
	name := dataset.NameCase(id, dimensions)
	if c := v.data.Comparison; c != nil && slices.Contains(dimensions, c.By) {
		side := c.By.Value(id)
		return strings.Replace(name, c.By.Describe(side), v.shortSide(c, side), 1)
	}
	return name
}

// shortNames maps names to shorter ones that still tell them apart. It is nil if none is long.
func shortNames(names []string) map[string]string {
	if !slices.ContainsFunc(names, isLongSide) {
		return nil
	}
	own := ownParts(names)
	short, taken := map[string]string{}, map[string]bool{}
	for i, name := range names {
		brief := tidied(withoutTail(own[i], own))
		if taken[brief] {
			return nil
		}
		taken[brief] = true
		if utf8.RuneCountInString(brief) < utf8.RuneCountInString(name) {
			short[name] = brief
		}
	}
	return short
}

// ownParts drops from some names the many words that they all have, in the same order. It returns
// the names as they are unless each is left with something that reads as one.
func ownParts(names []string) []string {
	words := slice.Map(names, strings.Fields)
	isShared := func(word string) bool {
		return !slices.ContainsFunc(words, func(own []string) bool { return !slices.Contains(own, word) })
	}
	shared := slice.Filter(words[0], isShared)
	isReordered := func(own []string) bool { return !slices.Equal(slice.Filter(own, isShared), shared) }
	if len(strings.Join(shared, " ")) <= longSide/2 || slices.ContainsFunc(words, isReordered) {
		return names
	}
	parts := slice.Map(words, func(all []string) string { return withoutShared(all, isShared) })
	if slices.ContainsFunc(parts, func(part string) bool { return slice.Count([]rune(part), unicode.IsLetter) < 2 }) {
		return names
	}
	return parts
}

func isLongSide(name string) bool { return utf8.RuneCountInString(name) > longSide }

// withoutShared drops the words that every name has, at its ends or in a long run between them.
func withoutShared(words []string, isShared func(string) bool) string {
	const shortRun = 12 // letters, for which an ellipsis is not worth the puzzle
	var kept, run []string
	for i, word := range words {
		if isShared(word) && (i+1 == len(words) || isShared(words[i+1]) || !explains(word, words[i+1])) {
			run = append(run, word)
			continue
		}
		switch {
		case kept == nil:
		case len(strings.Join(run, " ")) > shortRun:
			kept = append(kept, ellipsis)
		default:
			kept = append(kept, run...)
		}
		kept, run = append(kept, word), nil
	}
	return strings.Join(kept, " ")
}

// explains reports whether a word says what the next one is, as in "--mode fast" and "threads 4".
func explains(word, next string) bool {
	isOption := func(s string) bool { return strings.HasPrefix(s, "-") }
	return isOption(word) && !isOption(next) || unicode.IsDigit(rune(next[0]))
}

// withoutTail cuts a long name after a clause or else a word, unless what it would lose is little, or
// is needed to tell it from another.
func withoutTail(name string, all []string) string {
	const leastHead, leastTail = 12, 8 // bytes
	head := name
	for isLongSide(head) && strings.Contains(head, " ") {
		head = head[:strings.LastIndexByte(head, ' ')]
	}
	heads := []string{head}
	if end := strings.LastIndexAny(head, "(›"); end > 0 && head[end-1] == ' ' {
		heads = []string{head[:end], head}
	}
	for _, start := range heads {
		start = strings.TrimRight(start, loose+ellipsis)
		alike := slice.Count(all, func(other string) bool { return strings.HasPrefix(other, start) })
		if alike == 1 && len(start) >= leastHead && len(name)-len(head) >= leastTail {
			return start + ellipsis
		}
	}
	return name
}

// loose are the signs that only joined a part of a name to the rest.
const loose = " ,;:›"

// tidied takes from a part of a name the signs that belonged with the rest of it.
func tidied(name string) string {
	name = strings.Trim(name, loose)
	if strings.Count(name, `"`)%2 == 1 {
		name = strings.Trim(name, `"`)
	}
	if strings.Count(name, "(") > strings.Count(name, ")") && !strings.HasSuffix(name, ellipsis) {
		name += ellipsis
	}
	return name
}
