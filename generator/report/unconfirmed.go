package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
)

// unconfirmed is said of a move that was tested and fell short of a verdict.
const unconfirmed = "not confirmed"

const noHistory = "untested, for lack of recent history from this machine"

func lacksHistory(row *compare.Row) bool { return row.LacksHistory() }

// whyUntested says in a few words why some values allow no test.
func whyUntested(estimates ...*compare.Estimate) string {
	if compare.MixesCentres(estimates...) {
		return "a mean against a median, so not tested"
	}
	if slices.ContainsFunc(estimates, func(e *compare.Estimate) bool { return e != nil && e.N != 1 }) {
		return "too few runs to test"
	}
	return "single runs"
}

// caveat says in a few words why none of some rows has a verdict, or is empty if any has.
func caveat(rows []*compare.Row) string {
	switch untested := countVerdict(rows, compare.Untested); {
	case untested == len(rows) && slices.ContainsFunc(rows, lacksHistory):
		return noHistory
	case untested == len(rows):
		return whyUntested(compare.SideEstimates(rows)...)
	case untested+countVerdict(rows, compare.Unclear) == len(rows):
		return unconfirmed
	}
	return ""
}

// oneInvocation is said of a verdict that the luck of one process could have caused.
const oneInvocation = "one invocation each"

// restsOnOneInvocation reports whether a row's sides were each run once, apart from one another.
func (r *Report) restsOnOneInvocation(row *compare.Row) bool {
	return row.Unseen > 0 && !row.ByHistory && !r.isGuessed(row.Contrast.Metric.Comparison) &&
		row.Baseline.Invocations == 1 && row.Candidate.Invocations == 1
}

// firstCaveat is the caveat of the first moves that a finding tells of, which is given even for a verdict.
func (r *Report) firstCaveat(moves []*compare.Row) string {
	note := caveat(moves)
	if note == "" && slices.ContainsFunc(moves, r.restsOnOneInvocation) {
		return oneInvocation
	}
	return note
}

// inBrackets returns a remark as it follows a word, or nothing for none.
func inBrackets(remark string) string {
	if remark == "" {
		return ""
	}
	return " (" + remark + ")"
}

// settlement gives the command that would settle the moves that are not confirmed, if there are any.
func (r *Report) settlement() Text {
	if len(r.Comparisons) == 0 || r.isOpenContest(r.Comparisons[0].Metrics[0]) {
		return nil
	}
	c := r.Comparisons[0]
	candidate, rounds := "", 0
	for _, m := range c.Metrics {
		for result := range m.Results {
			if result.Leans == "" || result.Verdict == compare.Failed || m.Additive {
				continue
			}
			// Whoever shows a table of single runs has not asked for a test.
			if result.Verdict == compare.Untested && r.isGuessed(c) {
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
	if c.Expected != nil {
		const command = "benchbook run --revisions main,HEAD 'COMMAND'"
		return say("One run cannot tell this from the machine's doing. To settle it, run both commits in turn: {}.",
			name(command))
	}
	sides := []string{c.Baseline, candidate}
	if slices.ContainsFunc(sides, isAwkward) {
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

// isAwkward reports whether a side's name is more than a plain word to a shell, or only a number.
func isAwkward(side string) bool {
	const safe = "abcdefghijklmnopqrstuvwxyz0123456789_-."
	isNumber := strings.Trim(side, "0123456789") == ""
	return isNumber || strings.Trim(strings.ToLower(side), safe) != "" || strings.ContainsAny(side[:1], "-.")
}
