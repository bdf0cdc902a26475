package report

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file words what the metrics after a comparison's first show, and places it in the finding.

// A move is how one of those metrics went one way.
type move struct {
	top   compare.Result // the largest
	cases int
}

func (m move) metric() *compare.Metric { return m.top.Contrast.Metric }
func (m move) isFirm() bool            { return m.top.Verdict.IsChange() }
func (m move) countsErrors() bool      { return vocabulary.CountsErrors(m.metric().Name) }

// isUrgent reports whether a regression is more than a test's slight lean.
func (m move) isUrgent() bool {
	return m.top.Verdict != compare.Unclear || m.top.Alarming() || m.countsErrors()
}

// isStray reports whether a move is what a case or two of many single runs would show anyway.
func (m move) isStray() bool {
	return !m.isFirm() && !m.top.Alarming() && !m.countsErrors() && strayShare*m.cases <= len(m.top.Contrast.Rows)
}

// lesserMoves returns the metrics that went one way in more than the first already says, the confirmed ones first.
func lesserMoves(c *compare.Comparison, way compare.Verdict) []move {
	leads := map[line]*compare.Row{}
	if slices.ContainsFunc(c.Metrics[1:], (*compare.Metric).IsPace) {
		for result := range c.Metrics[0].Results {
			if result.Row != nil && result.Tendency().IsChange() {
				leads[lineOf(result.Row)] = result.Row
			}
		}
	}
	var firm, leaning []move
	for _, m := range c.Metrics[1:] {
		if found := moveOf(m, leads, way, true); found.cases > 0 {
			firm = append(firm, found)
		} else if found = moveOf(m, leads, way, false); found.cases > 0 {
			leaning = append(leaning, found)
		}
	}
	// Of moves that are as firm, errors matter most.
	isOther := func(m move) bool { return !m.countsErrors() }
	return slices.Concat(slice.Filter(firm, move.countsErrors), slice.Filter(firm, isOther),
		slice.Filter(leaning, move.countsErrors), slice.Filter(leaning, isOther))
}

func moveOf(m *compare.Metric, leads map[line]*compare.Row, way compare.Verdict, isFirm bool) (found move) {
	if isOneOfSeveral(m) {
		leads = nil // other work cannot restate the first
	}
	for result := range m.Results {
		if result.Tendency() != way || result.Verdict.IsChange() != isFirm {
			continue
		}
		if result.Row != nil && leads[lineOf(result.Row)] != nil && result.Row.Restates(leads[lineOf(result.Row)]) {
			continue
		}
		found.cases++
		if found.cases == 1 || outweighs(result.Change, found.top.Change, m.Unit) {
			found.top = result
		}
	}
	return found
}

// outweighs reports whether a change is the larger. One from or to zero has no ratio, so beside
// another that is at least twofold it goes by its difference. So does one that is printed in points.
func outweighs(a, b *compare.Change, u unit.Unit) bool {
	least, most := min(a.Size(), b.Size()), max(a.Size(), b.Size())
	if u.Base == unit.Percent || math.IsInf(most, 1) && least >= math.Ln2 {
		return math.Abs(a.Difference) > math.Abs(b.Difference)
	}
	return a.Size() > b.Size()
}

// lossesLead reports whether some regressions must come before the first metric's gains.
// Between rivals, only errors must.
func (r *Report) lossesLead(c *compare.Comparison, urgent []move) bool {
	return !r.areRivals(c) || slices.ContainsFunc(urgent, move.countsErrors)
}

// leadingMetric returns the metric that a comparison's finding opens with.
func (r *Report) leadingMetric(c *compare.Comparison) *compare.Metric {
	first := c.Metrics[0]
	if len(c.Metrics) == 1 {
		return first
	}
	return remembered(r.memo, c, func() *compare.Metric {
		if r.isOpenContest(first) {
			return cmp.Or(r.decidingMetric(c), first)
		}
		for result := range first.Results {
			if result.Tendency() == compare.Worse {
				return first
			}
		}
		urgent := slice.Filter(lesserMoves(c, compare.Worse), move.isUrgent)
		if urgent == nil || !r.lossesLead(c, urgent) {
			return first
		}
		return urgent[0].metric()
	})
}

// withLesserMetrics adds what the other metrics show to the finding of the first.
func (r *Report) withLesserMetrics(c *compare.Comparison, first Text) Text {
	if r.isOpenContest(c.Metrics[0]) {
		if lead := r.leadingMetric(c); lead != c.Metrics[0] {
			return joined(r.contestFinding(lead), say("All have about the same {}.", metricWord(c.Metrics[0].Column)))
		}
		return joined(first, r.otherWinners(c))
	}
	worse := lesserMoves(c, compare.Worse)
	if r.areRivals(c) {
		worse = slices.DeleteFunc(worse, move.isStray)
	}
	urgent := slice.Filter(worse, move.isUrgent)
	text, rest := first, Text(nil)
	if r.lossesLead(c, urgent) {
		text, rest = first.cutAfterLosses()
	}
	text = r.addMoves(text, slice.Filter(urgent, move.isFirm))
	text = joined(r.addMoves(text, slice.Filter(urgent, func(m move) bool { return !m.isFirm() })), rest)
	text = r.addMoves(text, slice.Filter(worse, func(m move) bool { return !m.isUrgent() }))
	// A gain can wait for the table if its metric is also worse, or if it is unconfirmed and of the same work.
	gains := slices.DeleteFunc(lesserMoves(c, compare.Better), func(gain move) bool {
		return slices.ContainsFunc(worse, func(loss move) bool { return loss.top.Contrast == gain.top.Contrast })
	})
	text = r.addMoves(text, slice.Filter(gains, move.isFirm))
	if len(c.Candidates) == 1 {
		// Where the first metric stood still, silence about a large gain would say that nothing moved.
		isStill := !hasMoves(c.Metrics[0])
		text = r.addMoves(text, slice.Filter(gains, func(m move) bool {
			isNews := isStill && m.top.Verdict == compare.Untested && !m.isStray()
			isLarge := m.top.Size() >= math.Ln2 && !m.metric().IsPace() && !m.isStray()
			return !m.isFirm() && (isNews || isLarge || isOneOfSeveral(c.Metrics[0]) && isOneOfSeveral(m.metric()))
		}))
	}
	return r.addMoves(text, slice.Filter(lesserMoves(c, compare.Changed), move.isFirm))
}

func hasMoves(m *compare.Metric) bool {
	for result := range m.Results {
		if result.Tendency().IsChange() {
			return true
		}
	}
	return false
}

// cutAfterLosses divides a text after its first sentences that tell of regressions.
func (t Text) cutAfterLosses() (losses, rest Text) {
	all, n := t.sentences(), 0
	for n < len(all) && slices.Contains(all[n].tendencies(), compare.Worse) {
		n++
	}
	return joined(all[:n]...), joined(all[n:]...)
}

// addMoves adds a sentence about some metrics that went the same way, and are as firm.
func (r *Report) addMoves(text Text, moves []move) Text {
	if moves == nil {
		return text
	}
	items := slice.Map(slice.First(moves, maxTold), r.moveItem)
	if more := len(moves) - maxTold; more > 0 {
		items = append(items, say(unit.Plural(more, "other metric")))
	}
	return joined(text, slices.Concat(r.movesOpening(text, moves[0]), list(items), say(".")))
}

// movesOpening starts a sentence about a move, given the text before it: "It is also worse in ".
func (r *Report) movesOpening(before Text, m move) Text {
	c, way := m.metric().Comparison, m.top.Tendency()
	baseline, candidate := r.sideName(m.metric(), c.Baseline), r.sideName(m.metric(), m.top.Contrast.Candidate)
	verb, plural, word, link := "is ", "are ", string(way), " than "
	if !m.isFirm() {
		verb, plural = "looks ", "look "
	}
	if way == compare.Changed {
		word, link = "different", " from "
	}
	if len(c.Candidates) > 1 {
		return say("Some results "+plural+word+link+"{} in ", baseline)
	}
	// "It" needs the candidate to have been the only subject.
	if len(before) < 2 || before[0] != candidate || before[1].Text == " and " {
		return say("{} "+verb+word+link+"{} in ", candidate, baseline)
	}
	switch told := before.tendency(); {
	case told == way && m.isFirm():
		return say("It is also " + word + " in ")
	case told == way:
		return say("It also looks " + word + " in ")
	case told != "":
		return say("But it " + verb + word + " in ")
	}
	return say("It " + verb + word + " in ")
}

// moveItem names a metric with how far it went.
func (r *Report) moveItem(m move) Text {
	top, metric := m.top, metricWord(m.metric().Column)
	var text Text
	switch {
	case top.Row == nil:
		text = say("total {} ({}", metric, r.overallFigure(top.Contrast.Overall))
	case m.cases == 1:
		text = say("{} ({}", metric, r.changeFigure(top.Row))
	default:
		text = say("{} ("+unit.Plural(m.cases, "case")+", up to {}", metric, r.changeFigure(top.Row))
	}
	isWorse := top.Tendency() == compare.Worse
	switch rows := top.Contrast.Rows; {
	case top.Row == nil:
	case len(rows) > 1 && (m.cases == 1 || isWorse):
		text = append(text, say(" "+prepositionFor(top.Row)+" {}", rowName(top.Row, rows))...)
	case isWorse && vocabulary.IsPercentile(m.metric().Name):
		format := func(v float64) string { return r.format(m.metric().Column, v) }
		was, is := r.sides(analysis.Outcome{Row: top.Row}, format)
		text = append(text, say(": {} against {}", is, was)...)
	}
	if len(m.metric().Contrasts) > 1 {
		text = append(text, say(" with {}", r.sideName(m.metric(), top.Contrast.Candidate))...)
	}
	return append(text, plain(")"))
}

// lostMetrics names the main metrics that a lone candidate lacks altogether, since nothing else would mention them.
func (r *Report) lostMetrics(c *compare.Comparison) Text {
	if len(c.Candidates) > 1 || r.areRivals(c) {
		return nil
	}
	var lost []Text
	isKept := func(row *compare.Row) bool { return row.Verdict != compare.Removed }
	for _, m := range c.Metrics[1:] {
		if !m.Minor && !slices.ContainsFunc(m.Contrasts[0].Rows, isKept) {
			lost = append(lost, say("{}", metricWord(m.Column)))
		}
	}
	if lost == nil {
		return nil
	}
	baseline, candidate := r.sideName(c.Metrics[0], c.Baseline), r.sideName(c.Metrics[0], c.Candidates[0])
	return slices.Concat(say("{} lacks the ", candidate), list(slice.First(lost, maxTold)), say(" that {} has.", baseline))
}
