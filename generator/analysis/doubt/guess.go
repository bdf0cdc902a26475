package doubt

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// guesses stands beside the figures that rest on what a reader could only assume of a column.
func guesses(in Input, c *compare.Comparison) (doubts List) {
	isOfComparison := func(rows []*compare.Row) bool { return rows[0].Contrast.Metric.Comparison == c }
	add := func(name, guess string, undermines func([]*compare.Row) bool) {
		d := newGuess(name, guess)
		d.undermines, doubts = undermines, append(doubts, d)
	}
	for _, d := range c.Paired {
		if d.Guess != "" {
			add(d.Name, d.Guess, isOfComparison)
		}
	}
	for _, m := range c.Metrics {
		switch m.Guess {
		case "":
		case dataset.GuessedMetric:
			add(m.Name, m.Guess, isOfComparison)
		default:
			add(m.Name, m.Guess, func(rows []*compare.Row) bool { return rows[0].Contrast.Metric == m })
		}
	}
	return mergeGuesses(doubts)
}

// uncomparedGuesses is like guesses for results that are only shown.
func uncomparedGuesses(in Input) (doubts List) {
	if len(in.Comparisons) > 0 {
		return nil
	}
	for _, d := range in.Pool.Table.Dimensions {
		if d.Guess != "" {
			doubts = append(doubts, newGuess(d.Name, d.Guess))
		}
	}
	for _, c := range in.Pool.Table.Columns {
		if c.Guess != "" {
			d := newGuess(c.Name, c.Guess)
			d.columns, doubts = []*dataset.Column{c}, append(doubts, d)
		}
	}
	if doubts == nil {
		return nil
	}
	all := make(map[dataset.CaseID]bool, len(in.Pool.Cases))
	for _, id := range in.Pool.Cases {
		all[id] = true
	}
	for _, d := range doubts {
		d.cases = all
	}
	return mergeGuesses(doubts)
}

// mergeGuesses makes one doubt of those that assume the same of several columns, which could otherwise fill a screen.
func mergeGuesses(doubts List) (merged List) {
	for len(doubts) > 0 {
		isAlike := func(d *Doubt) bool { return d.guess == doubts[0].guess }
		alike, one := slice.Filter(doubts, isAlike), *doubts[0]
		doubts = slice.Filter(doubts, func(d *Doubt) bool { return !isAlike(d) })
		for _, d := range alike[1:] {
			one.Resolve += d.Resolve
			if one.columns == nil || d.columns == nil {
				one.columns = nil // which stands for all
			} else {
				one.columns = slices.Concat(one.columns, d.columns)
			}
		}
		if len(alike) > 1 {
			one.Message += " The same goes for " + unit.Plural(len(alike)-1, "other column") + "."
		}
		if one.undermines != nil {
			one.undermines = func(rows []*compare.Row) bool {
				return slices.ContainsFunc(alike, func(d *Doubt) bool { return d.undermines(rows) })
			}
		}
		merged = append(merged, &one)
	}
	return merged
}

func newGuess(name, guess string) *Doubt {
	message := fmt.Sprintf("The column %q %s.", name, guess)
	return &Doubt{Kind: Guessed, Message: message, Resolve: resolveGuess(name, guess), guess: guess}
}

func resolveGuess(name, guess string) string {
	switch guess {
	case dataset.GuessedRows, dataset.GuessedItems, dataset.GuessedErrors, dataset.GuessedFirst, dataset.GuessedBound,
		dataset.GuessedMiddle:
		return ""
	}
	key := dataset.Key(name)
	if guess == dataset.GuessedMetric || guess == dataset.GuessedSetting {
		return fmt.Sprintf("# in [[data]], one of:\ndimensions = [%q]\nmetrics = [%q]\n", key, key)
	}
	return fmt.Sprintf("[[column]]\nname = %q\nbetter = \"lower\" # or \"higher\"\n", key)
}

// differentDescriptors stands beside the rows that were paired although a column describes their
// sides differently.
func differentDescriptors(_ Input, c *compare.Comparison) (doubts List) {
	for _, d := range c.Descriptors {
		differs := func(row *compare.Row) bool {
			isPaired := row.Contrast.Metric.Comparison == c && row.Baseline != nil && row.Candidate != nil
			return isPaired && d.Code(row.Baseline.Case) != d.Code(row.Candidate.Case)
		}
		rows := c.Metrics[0].Rows()
		at := slices.IndexFunc(rows, differs)
		if at < 0 {
			continue
		}
		row := rows[at]
		const message = "The sides of some rows differ in %s too, which could explain their change: " +
			"for %s it is %q against %q."
		doubts = append(doubts, &Doubt{
			Kind: Confounded,
			Message: fmt.Sprintf(message, d.Name, c.Metrics[0].RowNamer()(row),
				d.Value(row.Candidate.Case), d.Value(row.Baseline.Case)),
			undermines: func(rows []*compare.Row) bool { return slices.ContainsFunc(rows, differs) },
		})
	}
	return doubts
}
