package report

import (
	"cmp"
	"fmt"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// finding puts the worst news first: failures, regressions that stand, and then those that may.
func (t *timeline) finding() Text {
	causes := t.trend.Causes(t.changes)
	return joined(t.failureFinding(), t.lastingFinding(causes), t.unconfirmedFinding(),
		t.unmeasuredFinding(causes), t.tally(causes))
}

func (t *timeline) failing() []*trend.Outage {
	return slice.Filter(t.trend.Outages, func(o *trend.Outage) bool { return o.Stands })
}

func (t *timeline) pointName(place int) Figure {
	return name(t.trend.Over.Describe(t.trend.Points[place].Label))
}

func (t *timeline) failureFinding() Text {
	failing := t.failing()
	if failing == nil {
		return nil
	}
	o := failing[0]
	text := say("{} "+o.Why.String()+" at {}", name(t.caseName(o.Case, o.Column)), t.pointName(o.Last))
	if o.Runs > 1 {
		text = append(text, say(", and has failed since {}", t.pointName(o.First))...)
	}
	if len(failing) > 1 {
		return slices.Concat(say(fmt.Sprintf("%d benchmarks fail. ", len(failing))), text, say("."))
	}
	return append(text, plain("."))
}

func (t *timeline) lastingFinding(causes []*trend.Cause) Text {
	longest := 0
	for _, m := range t.trend.Metrics {
		for _, s := range m.Series {
			longest = max(longest, len(s.Values))
		}
	}
	span := "Over " + t.count(len(t.trend.Points)) + ", "
	switch standing := t.trend.Causes(t.standing); {
	case longest == 0:
		return say(span + "no run has given a result.")
	case longest < trend.MinPoints:
		return say(fmt.Sprintf("The history has %s so far. A change can show once a benchmark has %d.",
			t.count(len(t.trend.Points)), trend.MinPoints))
	case len(causes) == 0:
		return say(span + "no lasting change was found.")
	case len(standing) == 1:
		return append(say(span+"1 regression still stands: "), t.causeSentence(standing[0])...)
	case len(standing) > 1:
		lead := fmt.Sprintf("%s%d regressions still stand. The largest is ", span, len(standing))
		return append(say(lead), t.causeSentence(standing[0])...)
	case slices.ContainsFunc(causes, (*trend.Cause).Unmeasured):
		return say(span + "no regression stands in what is still measured.")
	}
	largest := slices.MaxFunc(causes, func(a, b *trend.Cause) int { return cmpSize(a.Changes[0], b.Changes[0]) })
	return append(say(span+"no regression stands. The largest change was "), t.causeSentence(largest)...)
}

func cmpSize(a, b *trend.Change) int { return cmp.Compare(a.Size(), b.Size()) }

// causeSentence ends a sentence with what changed, by how much and where.
func (t *timeline) causeSentence(cause *trend.Cause) Text {
	c := cause.Changes[0]
	if cause.Together() != nil {
		return slices.Concat(t.togetherText(cause), t.whereText(cause.Range, c.Kind), say("."+machineDoubt(cause)))
	}
	text := slices.Concat(say("{} in ", t.standingFigure(c)), t.linkedSubject(c), t.whereText(cause.Range, c.Kind))
	if others := len(cause.Changes) - 1; others > 0 {
		text = append(text, plain(", and on "+unit.Plural(others, "other machine")))
	}
	if isPartlyUndone(c) {
		size, _, _ := t.figures(c)
		text = append(text, say(", which was {} at first", size)...)
	}
	if c.TwoModes {
		return append(text, plain(". Its runs go back and forth between these two levels, so that may be chance."))
	}
	return append(text, plain("."))
}

// togetherText gives the usual size of a move that most benchmarks made.
func (t *timeline) togetherText(cause *trend.Cause) Text {
	together, s := cause.Together(), cause.Changes[0].Series
	phrase := fmt.Sprintf("about {} in %d of %d benchmarks together", together.Moved, together.Of)
	text := say(phrase, t.togetherFigure(cause))
	if len(t.trend.Metrics) > 1 {
		text = append(text, say(" ({})", plain(metricText(s.Column)))...)
	}
	return text
}

func (t *timeline) togetherFigure(cause *trend.Cause) Figure {
	c := cause.Changes[0]
	return t.trendFigure(c.Series, c.At, c.At, moveText(1, cause.UsualRatio(), c.Series.Column.Unit), Explanation{
		Subject: ", and the benchmarks that moved with it",
		Method:  "The median of their moves, each measured over the points on either side, less what was taken back.",
	})
}

const mayBeMachine = " That may be the machine rather than the code."

func machineDoubt(cause *trend.Cause) string {
	if cause.MayBeMachine() {
		return mayBeMachine
	}
	return ""
}

func (t *timeline) whereText(r trend.Range, kind trend.Kind) Text {
	size, subject := t.rangeSize(r), t.trend.Points[r.To].Subject
	switch {
	case kind == trend.Drift:
		return say(", in a drift from {}", t.pointName(r.At))
	case t.isOnePoint(r) && subject != "":
		return say(" at {} (“{}”)", t.pointName(r.To), plain(subject))
	case t.isOnePoint(r):
		return say(" at {}", t.pointName(r.To))
	case size == "" && subject == "":
		return say(" within {}", name(t.rangeText(r)))
	}
	return say(" within {} ({})", name(t.rangeText(r)), plain(cmp.Or(size, t.rangeSubject(r, kind))))
}

func (t *timeline) unmeasuredFinding(causes []*trend.Cause) Text {
	causes = slice.Filter(causes, (*trend.Cause).Unmeasured)
	if causes == nil {
		return nil
	}
	lead := "1 regression is no longer measured: "
	if len(causes) > 1 {
		lead = fmt.Sprintf("%d regressions are no longer measured. The largest is ", len(causes))
	}
	text := append(say(lead), t.causeSentence(causes[0])...)
	s := causes[0].Changes[0].Series
	last := t.pointName(s.LastPlace())
	switch {
	case t.lostMachine(s):
		return joined(text, say("Its machine was last used at {}.", last))
	case s.Successor != nil:
		successor := name(t.seriesName(s.Successor))
		return joined(text, say("It was last run at {}, and may have been renamed to {}.", last, successor))
	}
	return joined(text, say("It was last run at {}.", last))
}

// tally counts what the finding has not yet told of.
func (t *timeline) tally(causes []*trend.Cause) Text {
	told := func(c *trend.Cause) bool { return c.Stands() || c.Unmeasured() }
	var counts []string
	add := func(n int, noun, ending string) {
		if n > 0 {
			counts = append(counts, unit.Plural(n, noun)+ending)
		}
	}
	untold := func(verdict compare.Verdict) int {
		return slice.Count(causes, func(c *trend.Cause) bool { return c.Changes[0].Verdict == verdict && !told(c) })
	}
	add(untold(compare.Better), "improvement", "")
	add(untold(compare.Worse), "regression", " since gone")
	add(untold(compare.Changed), "change", " of unknown direction")
	add(len(t.trend.Outages)-len(t.failing()), "earlier failure", "")
	switch {
	case counts == nil:
		return nil
	case len(causes) > 0 && !slices.ContainsFunc(causes, told):
		return say("In all: " + diag.And(counts) + ".")
	}
	return say("Also found: " + diag.And(counts) + ".")
}
