package privacy

import (
	"slices"
	"strings"
)

// admit returns filtered values with only those doubtful words that tell them apart, or nil if none has any.
func (c Column) admit(filtered []string) []string {
	var commands []command
	var indexes []int
	hasDoubts := false
	for i, text := range filtered {
		if parsed := c.parse(text); parsed.words != nil {
			commands, indexes = append(commands, parsed), append(indexes, i)
			hasDoubts = hasDoubts || slices.ContainsFunc(parsed.words, func(w word) bool { return w.isDoubtful })
		}
	}
	if !hasDoubts {
		return nil
	}
	// A word that one command needs is public, so the others may have it too.
	admitted := map[string]bool{}
	groups := [][]command{commands}
	for place := 0; len(groups) > 0; place++ {
		var next [][]command
		for _, group := range groups {
			next = append(next, divide(group, place, admitted)...)
		}
		groups = next
	}
	shown := slices.Clone(filtered)
	for n, i := range indexes {
		shown[i] = commands[n].with(admitted)
	}
	return shown
}

// divide takes commands that look alike before a place, admits the words there that set one against
// another, and returns the groups that still look alike.
func divide(group []command, place int, admitted map[string]bool) (alike [][]command) {
	isNeeded := map[string]bool{} // for each argument at this place
	for _, c := range group {
		if place < len(c.words) && !c.words[place].isOption && c.word(place) != Omitted {
			isNeeded[c.word(place)] = false
		}
	}
	for text := range isNeeded {
		lacksIt := func(c command) bool { return !strings.Contains(c.text, text) }
		isNeeded[text] = len(isNeeded) > 1 && slices.ContainsFunc(group, lacksIt)
	}
	indexOf := map[string]int{}
	for _, c := range group {
		if place >= len(c.words) {
			continue
		}
		text := c.word(place)
		if c.words[place].isDoubtful && isNeeded[text] {
			admitted[text] = true
		} else if c.words[place].isDoubtful {
			text = Omitted
		}
		if _, ok := indexOf[text]; !ok {
			indexOf[text], alike = len(alike), append(alike, nil)
		}
		alike[indexOf[text]] = append(alike[indexOf[text]], c)
	}
	return slices.DeleteFunc(alike, func(group []command) bool { return len(group) < 2 })
}

// Key returns the same text for a name and for every mask of it, whichever words that let in.
func (c Column) Key(value string) string {
	if name := withoutFingerprint(value); name != value {
		return c.parse(name).with(nil) + value[len(name):]
	}
	return c.Mask(value)
}

// Extends reports whether a name, or a mask with the same Key, has all the words that a mask shows.
// Fingerprints are short, so two commands may share one by chance.
func (c Column) Extends(value, mask string) bool {
	full, part := c.parse(c.filter(value)), c.parse(withoutFingerprint(mask))
	for i := range part.words {
		if i >= len(full.words) || part.word(i) != Omitted && part.word(i) != full.word(i) {
			return false
		}
	}
	return true
}
