package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// This file words what one candidate did in many cases.

func (r *Report) changeFigure(row *compare.Row) Figure {
	return r.rowFigure(row, row.Contrast.Metric.ChangeText(&row.Change))
}

func (r *Report) overallFigure(s *compare.Aggregate) Figure {
	return r.summaryFigure(s, s.Contrast.Metric.ChangeText(&s.Change))
}

// tending returns the rows that went one way, or that lean so.
func tending(rows []*compare.Row, way compare.Verdict) []*compare.Row {
	return slice.Filter(rows, func(row *compare.Row) bool { return row.Tendency() == way })
}

func isMove(row *compare.Row) bool { return row.Tendency().IsChange() }

// casesFinding tells the regressions among some compared rows, and then the gains.
func (r *Report) casesFinding(c *compare.Contrast, rows []*compare.Row) Text {
	worse, better := tending(rows, compare.Worse), tending(rows, compare.Better)
	if worse != nil && better != nil {
		if split := r.crossover(c.Metric); split != nil {
			return r.crossoverFinding(c, split)
		}
		if c.Reversal != nil && len(c.Reversal.Better)+len(c.Reversal.Worse) <= maxTold+1 {
			return r.reversalFinding(c)
		}
		losses, gains := r.movesClause(worse, len(rows), true, true), r.movesClause(better, len(rows), false, false)
		// A reversal says more than an average across it.
		ending := reversalClause(c)
		if ending == nil {
			ending = r.geomeanClause(c)
		}
		return joined(append(losses, plain(".")), slices.Concat(say("It "), gains, ending, say(".")))
	}
	moves := slices.Concat(worse, better, tending(rows, compare.Changed))
	switch {
	case r.isLevel(c, moves, rows) && (moves != nil || r.areRivals(c.Metric.Comparison)):
		return joined(r.levelFinding(c, moves, rows), r.sharedCourse(c, rows))
	case len(moves) == 0:
		return r.noMovesFinding(c, rows)
	case isTypical(c.Overall, moves, len(rows)):
		average := append(r.amount(analysis.Outcome{Summary: c.Overall}), plain(" on average, and "))
		return slices.Concat(average, r.movesClause(moves, len(rows), false, true), say("."))
	}
	ending := r.geomeanClause(c)
	if others := slices.DeleteFunc(slices.Clone(rows), isMove); len(rows) == 2 && len(others) == 1 {
		// The other case says more than an average of the two.
		ending = append(say(contrastWords(moves[0], others[0])+prepositionFor(others[0])+" "), r.listMoves(others, false)...)
	}
	return slices.Concat(r.movesClause(moves, len(rows), true, true), ending, say("."))
}

// contrastWords lead from a case that moved to one that was not found to. That one may still have gone the same way.
func contrastWords(moved, other *compare.Row) string {
	if other.Verdict != compare.Same && other.Size() >= slight && (other.Difference > 0) == (moved.Difference > 0) {
		return ", and perhaps "
	}
	return ", but not "
}

// slight is the size under which a move that no test confirms is taken for none.
const slight = 0.03

// strayShare is how many untested cases it takes for one of them to move by chance.
const strayShare = 10

// isLevel reports whether two sides that were only found, and cannot be tested, differ in a stray case at most.
func (r *Report) isLevel(c *compare.Contrast, moves, rows []*compare.Row) bool {
	isOpen := r.isGuessed(c.Metric.Comparison) && countVerdict(rows, compare.Untested) == len(rows)
	if !isOpen || strayShare*len(moves) > len(rows) || !(c.Overall.Ratio > 0) {
		return false
	}
	// One case can pull the average, as 0.02 against 0.01 does.
	typical := stats.Median(slice.Map(rows, (*compare.Row).Size))
	return c.Overall.Size() < slight || c.Overall.Size() < 2*slight && typical < slight/2
}

// levelFinding says that two sides are about level, and where they are not.
func (r *Report) levelFinding(c *compare.Contrast, moves, rows []*compare.Row) Text {
	m := c.Metric
	text := say("{} and {} are about level in {} ({} on average; "+caveat(rows)+")",
		r.sideName(m, c.Candidate), r.sideName(m, m.Comparison.Baseline), metricWord(m.Column), r.overallFigure(c.Overall))
	if moves == nil {
		return append(text, plain("."))
	}
	told := largestMoves(moves, maxTold)
	text = slices.Concat(text, say(", except "+prepositionFor(moves[0])+" "), r.listMoves(told, false))
	if more := len(moves) - len(told); more > 0 {
		text = append(text, plain(fmt.Sprintf(", among %d", len(moves))))
	}
	return append(text, plain("."))
}

// sharedCourse tells what two level sides do along a sweep, if they have one, since that is then the news.
func (r *Report) sharedCourse(c *compare.Contrast, rows []*compare.Row) Text {
	m, cases := c.Metric, compare.RowCases(rows)
	along := dataset.Distinguishing(m.Comparison.Paired, cases)
	if len(along) != 1 || !areSizes(along[0], cases) {
		return nil
	}
	baselines := slice.Map(rows, func(row *compare.Row) *compare.Estimate { return row.Baseline })
	return r.sweep(baselines, along[0], say(" of {}", r.sideName(m, m.Comparison.Baseline)))
}

// isTypical reports whether a geomean speaks for a suite: most cases moved, and all the way that it did.
func isTypical(overall *compare.Aggregate, moves []*compare.Row, cases int) bool {
	disagrees := func(row *compare.Row) bool { return (row.Difference > 0) != (overall.Difference > 0) }
	hasSize := overall.Tendency().IsChange() || overall.Verdict == compare.Untested
	return len(overall.Rows) == cases && hasSize && 2*len(moves) > cases && !slices.ContainsFunc(moves, disagrees)
}

func (r *Report) geomeanClause(c *compare.Contrast) Text {
	if len(c.Overall.Rows) < 2 || c.Reversal != nil || c.Overall.Verdict == compare.Failed {
		return nil
	}
	change := r.moveText(analysis.Outcome{Summary: c.Overall})
	if len(change) > 1 { // as in "2× as fast"
		return append(say("; on average it is "), change...)
	}
	return append(say("; the geomean is "), change...)
}

// moved says which way a candidate went: "new is slower than old", or without the sides, "is slower".
func (r *Report) moved(c *compare.Contrast, way compare.Verdict, isFirm, withSides bool) Text {
	m, verb := c.Metric, "looks "
	if isFirm {
		verb = "is "
	}
	word, link, scope := string(way), " than ", say(" in {}", metricWord(m.Column))
	switch {
	case way == compare.Changed:
		word, link = "different", " from "
	case isDuration(m) && way == compare.Worse:
		word, scope = "slower", nil
	case isDuration(m):
		word, scope = "faster", nil
	}
	if !withSides {
		return say(verb + word)
	}
	sides := say("{} "+verb+word+link+"{}", r.sideName(m, c.Candidate), r.sideName(m, m.Comparison.Baseline))
	return append(sides, scope...)
}

// movesClause counts some rows that moved one way, and names the largest: three of any that are not
// gains, and otherwise one. isFirst has it say of how many cases.
func (r *Report) movesClause(moves []*compare.Row, cases int, withSides, isFirst bool) Text {
	c, way := moves[0].Contrast, moves[0].Tendency()
	firm := countVerdict(moves, way)
	count := len(moves)
	if firm > 0 {
		count = firm
	}
	text := r.moved(c, way, firm > 0, withSides)
	preposition := " in "
	switch {
	case isDuration(c.Metric):
	case withSides:
		preposition = " for " // after "in memory"
	case !isFirst && len(c.Metric.Comparison.Metrics) > 1:
		// Other metrics may have been named since this one was.
		text, preposition = append(text, say(" in {}", metricWord(c.Metric.Column))...), " for "
	}
	if isFirst {
		text = append(text, plain(preposition+shareOfCases(count, cases)))
	} else {
		text = append(text, plain(preposition+unit.Plural(count, "case")))
	}
	if count < len(moves) {
		text = append(text, plain(fmt.Sprintf(", and perhaps in %d more", len(moves)-count)))
	}
	named := maxTold
	if way == compare.Better || 2*count > cases && r.isGuessed(c.Metric.Comparison) {
		named = 1
	}
	link := ": "
	if len(moves) > named {
		link = ", most " + prepositionFor(moves[0]) + " "
	}
	// Gains that follow untested regressions need no second warning.
	note := caveat(moves)
	if isFirst {
		note = r.firstCaveat(moves)
	}
	if isFirst || note != caveat(c.Rows) {
		text = append(text, say(inBrackets(note))...)
	}
	return slices.Concat(text, say(link), r.listMoves(largestMoves(moves, named), firm > 0))
}

// prepositionFor returns the word before a row's name: one is "in Parse", but "at size 100".
func prepositionFor(row *compare.Row) string {
	cases := compare.RowCases(slice.First(row.Contrast.Rows, fewRows))
	return prepositionAlong(dataset.Varying(row.Contrast.Metric.Comparison.Paired, cases), cases, "in")
}

// prepositionAlong returns "at" for cases whose names start with a size.
func prepositionAlong(names []*dataset.Dimension, cases []dataset.CaseID, otherwise string) string {
	if len(names) > 0 && areSizes(names[0], cases) {
		return "at"
	}
	return otherwise
}

// shareOfCases counts some of the cases: "3 of 80 cases", "both cases".
func shareOfCases(n, all int) string {
	switch {
	case n < all || n == 1:
		return unit.Fixed(float64(n), 0) + " of " + unit.Plural(all, "case")
	case n == 2:
		return "both cases"
	}
	return "all " + unit.Plural(n, "case")
}

// largestMoves returns the n rows most worth naming: those that are confirmed or alarming, by size.
func largestMoves(moves []*compare.Row, n int) []*compare.Row {
	moves = slices.Clone(moves)
	slice.SortDescending(moves, func(row *compare.Row) float64 {
		switch {
		case !(row.Ratio > 0) && isDuration(row.Contrast.Metric) && !row.Verdict.IsChange():
			return 0 // a time of zero is only below the clock's resolution
		case row.Verdict.IsChange() || row.Alarming():
			return 1 + boundedSize(&row.Change)
		}
		return boundedSize(&row.Change)
	})
	return slice.First(moves, n)
}

// listMoves names rows with their changes. Among firm ones, it marks any that is not.
func (r *Report) listMoves(rows []*compare.Row, areFirm bool) Text {
	return r.listMovesBy(rows, areFirm, func(row *compare.Row) Figure { return rowName(row, row.Contrast.Rows) })
}

func (r *Report) listMovesBy(rows []*compare.Row, areFirm bool, nameOf func(*compare.Row) Figure) Text {
	return list(slice.Map(rows, func(row *compare.Row) Text {
		mark := ""
		if areFirm && !row.Verdict.IsChange() {
			mark = ", " + unconfirmed
		}
		change := r.moveText(analysis.Outcome{Row: row})
		return slices.Concat(say("{} (", nameOf(row)), change, say(mark+")"))
	}))
}

// moveText gives a change in a sentence. Where others are told in multiples, a gain in time is
// "5× as fast", since −80% would be another kind of figure and 0.2× is hard to read.
func (r *Report) moveText(o analysis.Outcome) Text {
	c, change := o.Contrast(), o.Change()
	isLarge := change.Ratio <= 0.5 && c.Overall.Ratio <= 0.5 || c.Metric.Multiples && change.Ratio < 1
	if isDuration(c.Metric) && change.Ratio > 0 && isLarge {
		return say("{} as fast", r.figure(o, unit.Ratio(1/change.Ratio)))
	}
	return say("{}", r.figure(o, c.Metric.ChangeText(change)))
}

// list joins items as "a, b and c", or with semicolons if their names have commas.
func list(items []Text) (text Text) {
	comma, and := ", ", " and "
	hasComma := func(f Figure) bool { return f.IsName && strings.Contains(f.Text, ", ") }
	if len(items) > 2 && slices.ContainsFunc(slices.Concat(items...), hasComma) {
		comma, and = "; ", "; and "
	}
	for i, item := range items {
		switch {
		case i > 0 && i == len(items)-1:
			text = append(text, plain(and))
		case i > 0:
			text = append(text, plain(comma))
		}
		text = append(text, item...)
	}
	return text
}

func (r *Report) noMovesFinding(c *compare.Contrast, rows []*compare.Row) Text {
	m := c.Metric
	baseline, candidate := r.sideName(m, m.Comparison.Baseline), r.sideName(m, c.Candidate)
	metric, untested := metricWord(m.Column), countVerdict(rows, compare.Untested)
	isLarge := func(row *compare.Row) bool {
		return row.LacksHistory() && row.Size() >= math.Log1p(compare.LargeChange)
	}
	switch {
	case untested == len(rows) && len(c.Overall.Rows) > 0 && slices.ContainsFunc(rows, isLarge):
		return append(r.amount(analysis.Outcome{Summary: c.Overall}), plain(" on average"+inBrackets(caveat(rows))+"."))
	case countVerdict(rows, compare.Same) == len(rows):
		all := shareOfCases(len(rows), len(rows))
		return say("{} has the same {} as {} in "+all+tolerance(m)+".", candidate, metric, baseline)
	case untested == len(rows) && len(c.Overall.Rows) > 0:
		ending := " on average, and no case moved by " + percentText(compare.LargeChange) + inBrackets(caveat(rows)) + "."
		return append(r.amount(analysis.Outcome{Summary: c.Overall}), plain(ending))
	case untested == len(rows):
		return say("{} and {} show no large difference in {}"+inBrackets(caveat(rows))+".", candidate, baseline, metric)
	}
	text := say("{} and {} show no clear difference in {} over "+unit.Plural(len(rows)-untested, "case"),
		candidate, baseline, metric)
	if c.Overall.Verdict.IsChange() && len(c.Overall.Rows) > 1 {
		text = append(text, say(" taken singly, but their geomean is "+string(c.Overall.Verdict)+" ({})",
			r.overallFigure(c.Overall))...)
	}
	text = append(text, plain(typicalReach(rows)+"."))
	if untested > 0 {
		text = joined(text, say(fmt.Sprintf("%d more could not be tested.", untested)))
	}
	return text
}

func typicalReach(rows []*compare.Row) string {
	reach := slice.Map(rows, func(row *compare.Row) float64 { return row.Detectable })
	reach = slice.Filter(reach, func(v float64) bool { return v > 0 })
	if len(reach) == 0 {
		return ""
	}
	return "; typically, one above " + unit.Share(stats.Median(reach)) + " would have shown"
}
