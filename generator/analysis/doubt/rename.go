package doubt

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// renames stands beside the rows that read as removed and added, but probably only changed name.
func renames(in Input, c *compare.Comparison) (doubts List) {
	// Rivals that were only found in a file have cases of their own, and no past in which to be renamed.
	if i := slices.Index(in.Comparisons, c); i < len(in.Compares) && in.Compares[i].Guessed && !c.NamesBaseline() {
		return nil
	}
	for _, contrast := range c.Metrics[0].Contrasts {
		var told, blocks []string
		var pairs []int
		var estimates []*compare.Estimate
		for _, rename := range explain.Renames(contrast) {
			pairs = append(pairs, rename.Removed.Pair, rename.Added.Pair)
			estimates = append(estimates, rename.Removed.Baseline, rename.Added.Candidate)
			if text, block := describeRename(rename); !slices.Contains(told, text) {
				told, blocks = append(told, text), append(blocks, block)
			}
		}
		if told == nil {
			continue
		}
		if more := len(told) - maxNamed; more > 0 {
			told = append(told[:maxNamed], fmt.Sprintf("and %d more likewise", more))
		}
		doubts = append(doubts, &Doubt{
			Kind:  Renamed,
			Where: where(in.Pool, estimates),
			Message: strings.Join(told, "; ") +
				". Until the names are matched, one row reads as removed and another as added.",
			Resolve: strings.Join(blocks, "\n\n"),
			undermines: func(rows []*compare.Row) bool {
				// A total is the same whatever its parts are called.
				return len(rows) == 1 && isAbout(rows[0], contrast) && slices.Contains(pairs, rows[0].Pair)
			},
		})
	}
	return doubts
}

// describeRename returns a clause about a rename, and the config block that matches its names.
func describeRename(rename explain.Rename) (text, block string) {
	old, now := rename.Names()
	text = fmt.Sprintf("%q is probably %q renamed", now, old)
	if rename.ByWeight {
		text = fmt.Sprintf("%q weighs as much as %q did, and may be it renamed", now, old)
	}
	key := dataset.Key(rename.Dimension.Name)
	expr := fmt.Sprintf("%s == %q ? %q : %s", key, old, now, key)
	return text, "[[column]]\nname = " + config.Quote(key) + "\nexpr = " + config.Quote(expr)
}
