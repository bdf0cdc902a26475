package shape

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// This file lets the same thing pair when two files spell it differently.

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == ' ' {
			return '_'
		}
		return r
	}, strings.ToLower(vocabulary.PercentileName(name)))
}

// spellAlike gives labels the spelling that their names already have, in dest or among the first
// few, which are a table's own and stay distinct however alike they look.
func spellAlike(dest *dataset.Table, labels []dataset.Label, own int) {
	inDest, isOwn := map[string]bool{}, map[string]bool{}
	for _, d := range dest.Dimensions {
		inDest[d.Name] = true
	}
	if !slices.ContainsFunc(labels, func(l dataset.Label) bool { return !inDest[l.Name] }) {
		return
	}
	for _, l := range labels[:own] {
		isOwn[l.Name] = true
	}
	spellings := map[string][]string{} // by folded name
	for _, d := range dest.Dimensions {
		spellings[foldName(d.Name)] = append(spellings[foldName(d.Name)], d.Name)
	}
	for i, l := range labels {
		folded := foldName(l.Name)
		j := slices.IndexFunc(spellings[folded], func(name string) bool { return i >= own || !isOwn[name] })
		if j >= 0 && !inDest[l.Name] {
			labels[i].Name = spellings[folded][j]
			isOwn[labels[i].Name] = true
		}
		spellings[folded] = append(spellings[folded], labels[i].Name)
	}
}

// spellings finds a dimension's values by their folded form.
type spellings struct {
	byFolded map[string]string // "" where several values fold alike
	known    int               // how many of the values are in it
}

// respell returns a part's values of a dimension, each as an earlier part spelt it. Values stay
// apart if either side has two that look alike.
func (m *merger) respell(name string, values []string) []string {
	d := m.table.FindDimension(name)
	isNew := func(value string) bool { return value != "" && d.CodeOf(value) == 0 }
	if d == nil || !slices.ContainsFunc(values, isNew) {
		return values
	}
	if m.spellings[d] == nil {
		m.spellings[d] = &spellings{byFolded: map[string]string{}}
	}
	earlier, own := m.spellings[d], &spellings{byFolded: map[string]string{}}
	earlier.learn(d.Values)
	isRespelt := func(value string) bool { return isNew(value) && earlier.byFolded[foldValue(value)] != "" }
	if !slices.ContainsFunc(values, isRespelt) {
		return values
	}
	own.learn(values)
	values = slices.Clone(values)
	for i, value := range values {
		if folded := foldValue(value); isRespelt(value) && own.byFolded[folded] != "" {
			values[i] = earlier.byFolded[folded]
		}
	}
	return values
}

func (s *spellings) learn(values []string) {
	for _, value := range values[s.known:] {
		folded := foldValue(value)
		if _, isTaken := s.byFolded[folded]; isTaken {
			value = ""
		}
		s.byFolded[folded] = value
	}
	s.known = len(values)
}

// foldValue drops a path's leading "./", the case of words, and how they are joined. Short words
// are left, since "-O" and "1Mb" are not "-o" and "1MB".
func foldValue(value string) string {
	const shortest = 3
	var b strings.Builder
	value = strings.TrimPrefix(value, "./")
	for value != "" {
		end := strings.IndexFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
		if end < 0 {
			end = len(value)
		}
		word, rest := value[:end], value[end:]
		isOption := strings.HasSuffix(b.String(), " -")
		if len(word) >= shortest && !isOption {
			word = strings.ToLower(word)
		}
		b.WriteString(word)
		joinsWords := len(word) >= shortest && len(rest) > 1 && strings.Contains(" _-", rest[:1]) &&
			unicode.IsLetter(rune(rest[1]))
		if rest != "" && !joinsWords {
			b.WriteByte(rest[0])
		}
		value = rest[min(1, len(rest)):]
	}
	return b.String()
}
