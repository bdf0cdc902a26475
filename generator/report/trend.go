package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// An Event is the regressions at one place in history.
type Event struct {
	Range, Link     string // Link is an http or https address, or empty
	Subject, Remark string
	Changes         []Text
}

// A timeline tells one trend.
type timeline struct {
	*Report
	trend    *trend.Trend
	index    int
	named    []*dataset.Dimension // enough to tell its series apart
	changes  []*trend.Change
	standing []*trend.Change
}

func (r *Report) timeline(i int) *timeline {
	t := &timeline{Report: r, trend: r.Trends[i], index: i, changes: r.Trends[i].Changes()}
	t.standing = slice.Filter(t.changes, (*trend.Change).Stands)
	var cases []dataset.CaseID
	for _, m := range t.trend.Metrics {
		cases = append(cases, slice.Map(m.Series, seriesCase)...)
	}
	// A machine's label says more than the processor that goes with it.
	dimensions := slices.SortedStableFunc(slices.Values(t.trend.Identity), func(a, b *dataset.Dimension) int { return nameRank(a) - nameRank(b) })
	if t.named = dataset.Distinguishing(dimensions, cases); len(dimensions) > 0 && nameRank(dimensions[0]) == 0 && !slices.Contains(t.named, dimensions[0]) {
		t.named = slices.Insert(t.named, 0, dimensions[0])
	}
	return t
}

func nameRank(d *dataset.Dimension) int {
	switch {
	case d.Name == dataset.Benchmark:
		return 0
	case d.Name == trend.Machine:
		return 2
	case trend.DescribesMachine(d):
		return 3
	}
	return 1
}

func seriesCase(s *trend.Series) dataset.CaseID { return s.Cases[0] }

func (t *timeline) seriesName(s *trend.Series) string {
	return cmp.Or(dataset.DescribeCase(s.Cases[0], t.named), metricText(s.Column))
}

// subject names a series with its metric, where that needs saying.
func (t *timeline) subject(s *trend.Series) Text {
	if len(t.trend.Metrics) == 1 || len(t.named) == 0 {
		return Text{name(t.seriesName(s))}
	}
	return say("{} of {}", plain(metricText(s.Column)), name(t.seriesName(s)))
}

// count counts points by the name of their dimension: "40 commits".
func (t *timeline) count(n int) string {
	if noun := strings.ToLower(t.trend.Over.Name); vocabulary.Points.Has(noun) {
		return unit.Plural(n, noun)
	}
	return unit.Plural(n, "point")
}

func (t *timeline) label(s *trend.Series, i int) string { return t.trend.Point(s, i).Label }

func (t *timeline) finding() Text {
	longest := 0
	for _, m := range t.trend.Metrics {
		for _, s := range m.Series {
			longest = max(longest, len(s.Values))
		}
	}
	span := "Over " + t.count(len(t.trend.Points)) + ", "
	largest := func(changes []*trend.Change) Text {
		c := slices.MaxFunc(changes, func(a, b *trend.Change) int { return cmp.Compare(a.Size(), b.Size()) })
		where := " at {}."
		if c.Kind == trend.Drift {
			where = ", in a drift from {}."
		} else if c.Series.Places[c.To]-c.Series.Places[c.From] > 1 {
			where = " at or near {}."
		}
		return slices.Concat(say("{} in ", t.changeFigure(c)), t.subject(c.Series), say(where, name(t.trend.Over.Describe(t.label(c.Series, c.At)))))
	}
	var text Text
	switch n := len(t.standing); {
	case longest < trend.MinPoints:
		return say(fmt.Sprintf("The history has %s so far. A change can show once a benchmark has %d.", t.count(len(t.trend.Points)), trend.MinPoints))
	case len(t.changes) == 0:
		return say(span + "no lasting change was found.")
	case n == 0:
		text = append(say(span+"no regression stands. The largest change was "), largest(t.changes)...)
	case n == 1:
		text = append(say(span+"1 regression still stands: "), largest(t.standing)...)
	default:
		text = append(say(fmt.Sprintf("%s%d regressions still stand. The largest is ", span, n)), largest(t.standing)...)
	}
	return joined(text, t.otherChanges())
}

func (t *timeline) otherChanges() Text {
	var counts []string
	for _, kind := range []struct {
		verdict      compare.Verdict
		noun, ending string
	}{{compare.Better, "improvement", ""}, {compare.Worse, "regression", " since gone"}, {compare.Changed, "change", " of unknown direction"}} {
		if n := len(slice.Filter(t.changes, func(c *trend.Change) bool { return c.Verdict == kind.verdict && !c.Stands() })); n > 0 {
			counts = append(counts, unit.Plural(n, kind.noun)+kind.ending)
		}
	}
	switch {
	case counts == nil:
		return nil
	case len(t.standing) == 0:
		return say("In all: " + diag.And(counts) + ".")
	}
	return say("Also found: " + diag.And(counts) + ".")
}

func moveText(before, after float64, u unit.Unit) string {
	change := compare.Change{Ratio: trend.Ratio(before, after), Difference: after - before}
	return change.Text(u)
}

// trendFigure returns a figure that a series gave. Its lines are those of the values from first to last.
func (t *timeline) trendFigure(s *trend.Series, first, last int, text string, o Explanation, from ...Origin) Figure {
	const listed = 5
	o.Subject, o.Result = t.subject(s).String()+o.Subject, cmp.Or(o.Result, text)
	return t.aggregateFigure(&aggregate{parts: t.Estimates(s.Column, s.Cases[first:min(last+1, first+listed)]), told: &o, from: from}, text)
}

func (t *timeline) levelFigure(c *trend.Change, level trend.Level) Figure {
	s := c.Series
	method := "The median of " + t.count(level.Last-level.First+1) + ", of which the first few are listed."
	if c.Kind == trend.Drift {
		method = "The end of the line that best fits the drift, leaving out spikes."
	}
	return t.trendFigure(s, level.First, level.Last, unit.Format(level.Value, s.Column.Unit),
		Explanation{Subject: " from " + t.label(s, level.First) + " to " + t.label(s, level.Last), Method: method})
}

// figures returns a change's size, and the levels before and after it.
func (t *timeline) figures(c *trend.Change) (size, before, after Figure) {
	s := c.Series
	before, after = t.levelFigure(c, c.Before), t.levelFigure(c, c.After)
	size = t.trendFigure(s, c.At, c.At, moveText(c.Before.Value, c.After.Value, s.Column.Unit), Explanation{
		Subject: ": the " + string(c.Kind) + " at " + t.label(s, c.At),
		Method:  "The level after against the level before.",
	}, after.Origin, before.Origin)
	return size, before, after
}

func (t *timeline) changeFigure(c *trend.Change) Figure {
	size, _, _ := t.figures(c)
	return size
}

// rangeText names what came after one point up to another, as git would.
func (t *timeline) rangeText(from, to int) string {
	if points := t.trend.Points; to > from+1 {
		return points[from+1].Label + " to " + points[to].Label
	}
	return t.trend.Points[to].Label
}

func (t *timeline) event(e *trend.Event) Event {
	points := t.trend.Points
	at := points[e.At]
	event := Event{Range: t.rangeText(e.From, e.To), Link: t.trend.RangeLink(points[e.From], points[e.To]), Subject: at.Subject}
	var remarks []string
	switch {
	case e.Kind == trend.Drift:
		event.Subject = "Drift over " + t.count(e.To-e.From)
	case e.To > e.From+1:
		event.Subject = strings.TrimSuffix("Most likely "+at.Label+": "+at.Subject, ": ")
	}
	if day := at.Date.Format(time.DateOnly); !at.Date.IsZero() && !strings.HasPrefix(at.Label, day) {
		remarks = append(remarks, day)
	}
	if len(e.Changes) > 1 {
		remarks = append(remarks, unit.Plural(len(e.Changes), "regression"))
	}
	if at.Annotation != "" {
		remarks = append(remarks, at.Annotation)
	}
	event.Remark = strings.Join(remarks, " · ")
	for _, c := range e.Changes {
		size, before, after := t.figures(c)
		text := slices.Concat(say("{} ", size), t.subject(c.Series), say(", from {} to {}", before, after))
		if last := c.Series.Changes[len(c.Series.Changes)-1]; last != c {
			text = append(text, say("; now {}", t.levelFigure(last, last.After))...)
		}
		event.Changes = append(event.Changes, text)
	}
	return event
}

// changeTable lists changes, event by event.
func (t *timeline) changeTable(changes []*trend.Change) *Table {
	table := &Table{Columns: []Column{{Name: t.trend.Over.Name}}}
	for _, d := range t.named {
		table.Columns = append(table.Columns, Column{Name: d.Name})
	}
	table.Columns = append(table.Columns,
		Column{Name: "metric"},
		Column{Role: Amount, Name: "before", Numeric: true},
		Column{Role: Amount, Name: "after", Numeric: true},
		Column{Role: Change, Name: "change", Numeric: true},
		Column{Role: Verdict, Name: "verdict"})
	for _, e := range t.trend.Events(changes) {
		for _, c := range e.Changes {
			s := c.Series
			cells := []Cell{labelCell(t.rangeText(e.From, e.To))}
			for _, d := range t.named {
				cells = append(cells, labelCell(d.Value(s.Cases[0])))
			}
			size, before, after := t.figures(c)
			cells = append(cells, labelCell(metricText(s.Column)), Cell{Figure: before, Value: c.Before.Value}, Cell{Figure: after, Value: c.After.Value},
				Cell{Figure: size, Value: c.Ratio(), Verdict: c.Verdict},
				Cell{Figure: plain(string(c.Verdict)), Note: t.status(c), Value: math.NaN(), Verdict: c.Verdict})
			table.Rows = append(table.Rows, Row{cells: cells, Change: &compare.Change{Verdict: c.Verdict, Ratio: c.Ratio()}})
		}
	}
	table.Shown = min(len(table.Rows), maxShown)
	return table
}

func (t *timeline) status(c *trend.Change) string {
	var notes []string
	if c.Kind == trend.Drift {
		notes = append(notes, "drift")
	}
	if c.Undone != nil {
		notes = append(notes, "undone at "+diag.Printable(t.label(c.Series, c.Undone.At)))
	} else if c.Series.Retired {
		notes = append(notes, "no longer run")
	}
	return strings.Join(notes, ", ")
}

// TrendChanges returns every change in the first trend, with a table unless there are none.
func (r *Report) TrendChanges() *View { return r.timeline(0).changesView() }

func (t *timeline) changesView() *View {
	v := &View{Title: "All changes", Remarks: t.remarks()}
	if len(t.changes) > 0 {
		v.Tables = []*Table{t.changeTable(t.changes)}
	}
	return v
}

// remarks says how changes were found, and what was left out or kept apart.
func (t *timeline) remarks() []string {
	remarks := []string{"A change is a level that lasts for at least " + t.count(3) + " and lies beyond both the noise and " +
		percentText(t.trend.Metrics[0].Threshold) + ". Spikes are ignored."}
	if others := t.trend.OtherBranches; others != nil {
		remarks = append(remarks, fmt.Sprintf("This follows the branch %q, and leaves out %s.", t.trend.Branch, diag.Quote(others)))
	}
	if n := t.trend.Unplaced; n > 0 {
		remarks = append(remarks, "Left out for having no "+t.trend.Over.Name+": "+unit.Plural(n, "case")+".")
	}
	if slices.ContainsFunc(t.named, trend.DescribesMachine) {
		remarks = append(remarks, "Each machine has its own series, so a change of machine is no regression.")
	}
	if retired := slice.Filter(t.trend.Metrics[0].Series, func(s *trend.Series) bool { return s.Retired }); retired != nil {
		remarks = append(remarks, "No longer run: "+diag.Quote(slice.Map(retired, t.seriesName))+". A new name starts a new series.")
	}
	return remarks
}
