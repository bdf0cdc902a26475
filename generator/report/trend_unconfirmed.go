package report

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// unconfirmedFinding tells of the moves that a history shows, but cannot confirm.
func (t *timeline) unconfirmedFinding() Text {
	return joined(t.recoveryFinding(), t.freshFinding(), t.earlyFinding(), t.renameFinding(), t.switchFinding())
}

// suspects returns the unconfirmed changes that are not for the better.
func (t *timeline) suspects() []*trend.Change {
	return slice.Filter(t.fresh, func(c *trend.Change) bool { return c.Verdict != compare.Better })
}

func (t *timeline) freshFinding() Text {
	causes := t.trend.Causes(t.suspects())
	if causes == nil {
		return nil
	}
	c := causes[0].Changes[0]
	text := append(t.latestText(c), plain(likeOthers(len(causes)-1)+"; that is not yet confirmed."))
	if c.Series.MostLookAlike() {
		text = append(text, plain(mayBeMachine))
	}
	return text
}

// switchFinding tells of the moves where an imported history ends, those for the worse first.
func (t *timeline) switchFinding() Text {
	if t.switches == nil {
		return nil
	}
	told := slice.Filter(t.switches, func(c *trend.Change) bool { return c.Verdict != compare.Better })
	if told == nil {
		told = t.switches
	}
	c := slices.MaxFunc(told, cmpSize)
	size, _, _ := t.figures(c)
	text := slices.Concat(say("Where the imported history ends, "), t.linkedSubject(c), say(" moves by {}", size))
	if others := len(t.switches) - 1; others > 0 {
		text = append(text, plain(", and "+unit.Plural(others, "other result")+" too"))
	}
	return append(text, plain(". That may be the machine, or how the values were taken, rather than the code."))
}

// recoveryFinding says if the largest regression may just have been mended.
func (t *timeline) recoveryFinding() Text {
	if t.standing == nil {
		return nil
	}
	fresh := t.trend.Causes(t.standing)[0].Changes[0].Series.Fresh
	if fresh == nil || fresh.Verdict != compare.Better {
		return nil
	}
	return append(t.latestText(fresh), plain("; that is not yet confirmed."))
}

func (t *timeline) earlyFinding() Text {
	if t.early == nil {
		return nil
	}
	c := slices.MaxFunc(t.early, cmpSize)
	text := slices.Concat(say("Since its first "+runsText(c.At)+", "), t.lookText(c))
	return append(text, plain(likeOthers(len(t.early)-1)+"; too few runs came before to confirm that."))
}

// renameFinding tells of the first benchmark that seems to go on, much worse, under another name.
func (t *timeline) renameFinding() Text {
	for _, m := range t.trend.Metrics {
		i := slices.IndexFunc(m.Series, (*trend.Series).SuccessorIsWorse)
		if i < 0 {
			continue
		}
		was, is := m.Series[i], m.Series[i].Successor
		level := func(s *trend.Series, value float64, g trend.Segment) Figure {
			return t.levelFigure(&trend.Change{Series: s}, trend.Level{Value: value, First: g.First, Last: g.Last})
		}
		return append(t.subject(was), say(" may have been renamed to {}, which began at {} against {}.", name(t.seriesName(is)),
			level(is, is.Fit[0].Start, is.Fit[0]), level(was, was.Level(), was.Fit[len(was.Fit)-1]))...)
	}
	return nil
}

func (t *timeline) latestText(c *trend.Change) Text {
	return slices.Concat(say("In the last "+runsText(len(c.Series.Values)-c.At)+", "), t.lookText(c))
}

// lookText says how a series looks after a change: "Sort looks slower (3.01×)".
func (t *timeline) lookText(c *trend.Change) Text {
	look := string(c.Verdict)
	switch isTime := c.Series.Column.Unit.IsTime(); {
	case c.Verdict == compare.Changed:
		look = "different"
	case isTime && c.Verdict == compare.Worse:
		look = "slower"
	case isTime:
		look = "faster"
	}
	size, _, _ := t.figures(c)
	return append(t.linkedSubject(c), say(" looks "+look+" ({})", size)...)
}

func runsText(n int) string {
	if n == 1 {
		return "run"
	}
	return unit.Plural(n, "run")
}

func likeOthers(n int) string {
	if n == 0 {
		return ""
	}
	return ", like " + unit.Plural(n, "other result")
}
