package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxChoices = 8
	// Edit distance is quadratic, and the start of a name is enough to rank it.
	maxCompared = 80
)

// Suggest returns a hint that lists the choices closest to word, such as
// `did you mean "main"? The versions are "main" and "next"`.
func Suggest(word, plural string, choices []string) string {
	if len(choices) == 0 {
		return "there are no " + plural
	}
	distance := make(map[string]int, len(choices))
	for _, choice := range choices {
		distance[choice] = editDistance(word, choice)
	}
	closest := slices.Clone(choices)
	// Of equally close words, prefer one of the same length: two letters were probably swapped.
	gap := func(choice string) int { return max(len(choice)-len(word), len(word)-len(choice)) }
	slices.SortStableFunc(closest, func(a, b string) int { return cmp.Or(distance[a]-distance[b], gap(a)-gap(b)) })

	hint := fmt.Sprintf("the %s are %s", plural, Quote(choices))
	if len(choices) > maxChoices {
		hint = fmt.Sprintf("the closest of the %d %s are %s", len(choices), plural, Quote(closest[:maxChoices]))
	}
	if distance[closest[0]] <= max(2, len(word)/3) {
		hint = fmt.Sprintf("did you mean %q? T%s", closest[0], hint[1:])
	}
	return hint
}

func editDistance(word, choice string) int {
	word, choice = strings.ToLower(word), strings.ToLower(choice)
	if len(word) > 2 && strings.Contains(choice, word) {
		return 1
	}
	return levenshtein.ComputeDistance(word[:min(len(word), maxCompared)], choice[:min(len(choice), maxCompared)])
}

// Quote lists the first few names in quotes: `"a", "b" and "c"`.
func Quote(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), maxChoices)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if more := len(names) - maxChoices; more > 0 {
		quoted = append(quoted, fmt.Sprintf("%d more", more))
	}
	return And(quoted)
}

// And joins items as a sentence would: "a, b and c".
func And(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
