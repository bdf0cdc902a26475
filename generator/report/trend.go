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
	Trend           int    // its index in the report's
	From, To        string // the labels of the range's ends
}

// A timeline tells one trend.
type timeline struct {
	*Report
	trend    *trend.Trend
	index    int
	named    []*dataset.Dimension // enough to tell its series apart
	changes  []*trend.Change
	standing []*trend.Change
	fresh    []*trend.Change // the unconfirmed changes in the latest points
	early    []*trend.Change // those after the first points
	switches []*trend.Change // and those where an imported history ends
}

func (r *Report) timeline(i int) *timeline {
	t := &timeline{Report: r, trend: r.Trends[i], index: i, changes: r.Trends[i].Changes()}
	t.standing = slice.Filter(t.changes, (*trend.Change).Stands)
	t.fresh, t.early, t.switches = t.trend.Unconfirmed(), t.trend.EarlyChanges(), t.trend.Switches()
	cases := slice.Map(t.trend.Outages, func(o *trend.Outage) dataset.CaseID { return o.Case })
	for _, m := range t.trend.Metrics {
		cases = append(cases, slice.Map(m.Series, seriesCase)...)
	}
	// A machine's label says more than the processor that goes with it.
	dimensions := slices.SortedStableFunc(slices.Values(t.trend.Identity), func(a, b *dataset.Dimension) int {
		return nameRank(a) - nameRank(b)
	})
	if t.named = dataset.Distinguishing(dimensions, cases); len(dimensions) > 0 && nameRank(dimensions[0]) == 0 && !slices.Contains(t.named, dimensions[0]) {
		t.named = slices.Insert(t.named, 0, dimensions[0])
	}
	return t
}

func nameRank(d *dataset.Dimension) int {
	switch {
	case d.NamesBenchmarks():
		return 0
	case d.Name == trend.Machine:
		return 2
	case trend.DescribesMachine(d):
		return 3
	}
	return 1
}

func seriesCase(s *trend.Series) dataset.CaseID { return s.Case() }

func (t *timeline) caseName(id dataset.CaseID, column *dataset.Column) string {
	return cmp.Or(dataset.DescribeCase(id, t.named), metricText(column))
}

func (t *timeline) seriesName(s *trend.Series) string { return t.caseName(s.Case(), s.Column) }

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
	if s.Paced() {
		method += " Each is corrected for how fast most benchmarks ran at that point."
	}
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
		Subject:  ": the " + string(c.Kind) + " at " + t.label(s, c.At),
		Method:   "The level after against the level before.",
		Operands: operandsOf(c.After.Value, c.Before.Value, math.NaN(), s.Column.Unit),
	}, after.Origin, before.Origin)
	return size, before, after
}

// standingFigure returns the size of what still stands of a change, or its whole size if none does.
func (t *timeline) standingFigure(c *trend.Change) Figure {
	size, before, _ := t.figures(c)
	if !isPartlyUndone(c) {
		return size
	}
	s := c.Series
	return t.trendFigure(s, c.At, c.At, moveText(c.Before.Value, c.Remains, s.Column.Unit), Explanation{
		Subject: ": what stands of the " + string(c.Kind) + " at " + t.label(s, c.At),
		Method:  "Its size, less what later changes took back.",
	}, size.Origin, before.Origin)
}

func isPartlyUndone(c *trend.Change) bool {
	return c.Verdict == compare.Worse && c.Undone == nil && c.Remains != c.After.Value
}

// isOnePoint reports whether a range is known to hold nothing but its last point.
func (t *timeline) isOnePoint(r trend.Range) bool {
	n, exact := t.trend.Count(r.From, r.To)
	return n == 1 && exact
}

// rangeText names what came after one point up to another. Commits are named as git would, since
// those that were not recorded have no label.
func (t *timeline) rangeText(r trend.Range) string {
	points := t.trend.Points
	switch {
	case t.isOnePoint(r):
		return points[r.To].Label
	case points[r.From].IsCommit() || points[r.To].IsCommit():
		return points[r.From].Label + ".." + points[r.To].Label
	}
	return points[r.From+1].Label + " to " + points[r.To].Label
}

// rangeSize says how much a range holds: "3 commits". It is empty if that is unknown.
func (t *timeline) rangeSize(r trend.Range) string {
	switch n, exact := t.trend.Count(r.From, r.To); {
	case exact:
		return t.count(n)
	case n > 1:
		return "at least " + t.count(n)
	}
	return ""
}

// rangeSubject says what a range holds. It blames a commit by its subject only if there is no other.
func (t *timeline) rangeSubject(r trend.Range, kind trend.Kind) string {
	size, last := t.rangeSize(r), t.trend.Points[r.To].Subject
	switch {
	case kind == trend.Drift:
		return "Drift over " + size
	case t.isOnePoint(r):
		return last
	case last == "":
		return capitalize(size)
	case size == "":
		return "“" + last + "”, or an unrecorded commit before it"
	}
	return capitalize(size) + ", ending with “" + last + "”"
}

func (t *timeline) event(e *trend.Event) Event {
	points := t.trend.Points
	at := points[e.At]
	event := Event{
		Range:   t.rangeText(e.Range),
		Link:    t.trend.RangeLink(points[e.From], points[e.To]),
		Subject: t.rangeSubject(e.Range, e.Kind),
		Trend:   t.index, From: points[e.From].Label, To: points[e.To].Label,
	}
	var remarks []string
	if day := at.Date.Format(time.DateOnly); !at.Date.IsZero() && !strings.HasPrefix(at.Label, day) {
		remarks = append(remarks, day)
	}
	if len(e.Causes) > 1 {
		remarks = append(remarks, unit.Plural(len(e.Causes), "regression"))
	}
	if at.Annotation != "" {
		remarks = append(remarks, at.Annotation)
	}
	event.Remark = strings.Join(remarks, " · ")
	for _, cause := range e.Causes {
		if cause.Together() != nil {
			example := t.linkedSubject(cause.Changes[0])
			event.Changes = append(event.Changes,
				slices.Concat(t.togetherText(cause), say(", among them "), example, say("."+machineDoubt(cause))))
			continue
		}
		event.Changes = append(event.Changes, slice.Map(cause.Changes, t.changeText)...)
	}
	return event
}

func (t *timeline) changeText(c *trend.Change) Text {
	_, before, after := t.figures(c)
	text := slices.Concat(say("{} ", t.standingFigure(c)), t.linkedSubject(c), say(", from {} to {}", before, after))
	if last := c.Series.Changes[len(c.Series.Changes)-1]; last != c {
		text = append(text, say("; now {}", t.levelFigure(last, last.After))...)
		if s := c.Series.Switch; s != nil && s.At > c.At && s.At < last.At {
			move := moveText(s.Before.Value, s.After.Value, c.Series.Column.Unit)
			text = append(text, plain(", after a move of "+move+" "+importEnds))
		}
	}
	return text
}

// TrendChanges returns every change and failure in the first trend, with a table unless there are none.
// What most benchmarks did together takes one row.
func (r *Report) TrendChanges() *View { return r.timeline(0).changesView(true) }

func (t *timeline) changesView(brief bool) *View {
	v := &View{Title: "All changes", Remarks: t.remarks()}
	if changes := slices.Concat(t.changes, t.fresh, t.early, t.switches); len(changes)+len(t.trend.Outages) > 0 {
		v.Tables = []*Table{t.changeTable(t.trend.Outages, t.trend.Events(changes), brief)}
	}
	return v
}

// lostMachine reports whether a series ended with its machine, which an imported one need not have named.
func (t *timeline) lostMachine(s *trend.Series) bool {
	return s.MachineRetired && s.NamesMachine()
}

// remarks says how changes were found, and what was left out or kept apart.
func (t *timeline) remarks() []string {
	if t.trend.Metrics == nil {
		return nil
	}
	remarks := []string{"A change is a level that lasts for at least " + t.count(3) + " and lies beyond both the noise and " +
		percentText(t.trend.Metrics[0].Threshold) + ". Spikes are ignored."}
	if others := t.trend.OtherBranches; others != nil {
		remarks = append(remarks, fmt.Sprintf("This follows the branch %q, and leaves out %s.",
			t.trend.Branch, diag.Quote(others)))
	}
	if n := t.trend.Unplaced; n > 0 {
		remarks = append(remarks, "Left out for having no "+t.trend.Over.Name+": "+unit.Plural(n, "case")+".")
	}
	if t.trend.InFileOrder {
		remarks = append(remarks, "Nothing dates the results, so the first in the file is taken as the oldest.")
	}
	if slices.ContainsFunc(t.trend.Metrics[0].Series, (*trend.Series).Paced) {
		remarks = append(remarks, "Levels allow for runs in which most benchmarks were slow or fast together.")
	}
	if slices.ContainsFunc(t.named, trend.DescribesMachine) {
		remarks = append(remarks, "Each machine has its own series, so a change of machine is no regression.")
	}
	isDropped := func(s *trend.Series) bool { return s.Retired && !t.lostMachine(s) }
	if retired := slice.Filter(t.trend.Metrics[0].Series, isDropped); retired != nil {
		remarks = append(remarks, "No longer run: "+diag.Quote(slice.Map(retired, t.seriesName))+". A new name starts a new series.")
	}
	return remarks
}
