package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// notConfirmed opens a sentence about moves that were tested and fell short of a verdict.
const notConfirmed = "Likely, but not confirmed: "

// suspects calls out the rows that may have changed, though the data cannot say so.
func (r *Report) suspects(rows []*compare.Row) Text {
	return joined(r.likelyMoves(rows), untestedMoves(rows))
}

func leaning(rows []*compare.Row, verdict, way compare.Verdict) []*compare.Row {
	return slice.Filter(rows, func(row *compare.Row) bool { return row.Verdict == verdict && row.Leans == way })
}

// likelyMoves counts the unclear rows that lean each way, and names the largest of the worst kind.
func (r *Report) likelyMoves(rows []*compare.Row) Text {
	var counts []string
	var top *compare.Row
	for _, way := range []compare.Verdict{compare.Worse, compare.Changed, compare.Better} {
		moved := leaning(rows, compare.Unclear, way)
		if moved == nil {
			continue
		}
		counts = append(counts, fmt.Sprintf("%s in %d", way, len(moved)))
		if top == nil {
			top = largestOf(moved)
		}
	}
	if top == nil {
		return nil
	}
	change := r.rowFigure(top, top.Text(top.Contrast.Metric.Unit))
	which := "largest"
	if top.Leans == compare.Worse {
		which = "worst"
	}
	return say(notConfirmed+diag.And(counts)+", the "+which+" being {} in {}.", change, rowName(top, rows))
}

func untestedMoves(rows []*compare.Row) Text {
	untested := withVerdict(rows, compare.Untested)
	large := slice.Count(untested, func(row *compare.Row) bool { return row.Leans != "" })
	if untested == nil || len(untested) == len(rows) && large == 0 {
		return nil
	}
	sentence, link := fmt.Sprintf("%d could not be tested", len(untested)), "; of those, "
	if len(untested) == len(rows) {
		sentence, link = "Though untested", ", "
	}
	if large > 0 {
		sentence += link + fmt.Sprintf("%d moved by about %s or more", large, percentText(compare.LargeChange))
	}
	if worse := leaning(rows, compare.Untested, compare.Worse); worse != nil {
		sentence += fmt.Sprintf(", %d of them for the worse", len(worse))
	}
	return say(sentence + ".")
}

// settlement gives the command that would settle the moves that are not confirmed, if there are any.
func (r *Report) settlement() Text {
	if len(r.Comparisons) == 0 {
		return nil
	}
	c := r.Comparisons[0]
	candidate, rounds := "", 0
	for _, m := range c.Metrics {
		for result := range m.Results {
			if result.Leans == "" || result.Verdict == compare.Failed || m.Additive {
				continue
			}
			if candidate == "" {
				candidate = result.Contrast.Candidate
			}
			if row := result.Row; row != nil && row.Candidate.Invocations >= compare.MinRuns {
				rounds = max(rounds, result.RunsNeeded, 2*row.Candidate.Invocations)
			}
		}
	}
	if candidate == "" {
		return nil
	}
	sides := []string{c.Baseline, candidate}
	if slices.ContainsFunc(sides, needsQuoting) {
		sides = []string{"old", "new"}
	}
	command := fmt.Sprintf("benchbook run %s='COMMAND' %s='COMMAND'", sides[0], sides[1])
	if rounds > 0 {
		command += fmt.Sprint(" --rounds ", min(rounds, maxRoundsAdvised))
		return say("More rounds would settle it: {}.", name(command))
	}
	return say("To settle it, have the sides take turns: {}.", name(command))
}

// maxRoundsAdvised is about as long as anyone would wait.
const maxRoundsAdvised = 100

// needsQuoting reports whether a side's name is more than a plain word to a shell.
func needsQuoting(side string) bool {
	const safe = "abcdefghijklmnopqrstuvwxyz0123456789_-."
	return strings.Trim(strings.ToLower(side), safe) != "" || strings.ContainsAny(side[:1], "-.")
}
