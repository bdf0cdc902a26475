package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// These keep a page quick to open where its notes show a metric's timelines.
const (
	maxTimelines      = 300     // of one metric
	maxTimelinePoints = 500_000 // of one trend
	maxQuietTimelines = 24      // with no change, of a metric other than the first
)

// addViews adds the standing regressions, the dashboard, the timelines, and tables of changes and latest values.
func (t *timeline) addViews(b *builder) {
	add := func(id string, v *View) {
		if title := t.Experiment.Trends[t.index].Title; title != "" {
			v.Title = title + ": " + v.Title
		}
		v.ID = b.freeID(id)
		b.Views = append(b.Views, v)
	}
	first := len(b.Views)
	if failing := t.failing(); failing != nil {
		add("failures", &View{Title: "Benchmarks that fail", Tables: []*Table{t.changeTable(failing, nil, false)}})
	}
	if t.trend.Metrics == nil {
		add("changes", t.changesView(false))
		return
	}
	// A list of several would push the dashboard's chart off the first screen.
	if len(t.standing)+len(t.suspects()) > 1 {
		add("largest", t.largestView())
	}
	if len(t.standing) > 0 {
		events := t.largestFirst(t.standing)
		add("regressions", &View{
			Title:  "Regressions that still stand",
			Events: slice.Map(events, t.event),
			Tables: []*Table{t.changeTable(nil, events, false)},
		})
	}
	if suspects := t.suspects(); suspects != nil {
		table := t.changeTable(nil, t.largestFirst(suspects), false)
		add("unconfirmed", &View{Title: "Not yet confirmed", Tables: []*Table{table}})
	}
	dashboard := t.dashboardView()
	add("dashboard", dashboard)
	budget := maxTimelinePoints
	for rank, m := range t.trend.Metrics {
		id := b.freeID(cmp.Or(dataset.Key(m.Name), "metric") + "-history")
		dashboard.Dashboard.Metrics[rank].View = id
		add(id, t.timelines(id, m, rank, &budget))
	}
	if t.index > 0 || len(t.Comparisons) > 0 {
		b.Views[first].Lead = t.finding()
	}
	if b.Views[first].Charts != nil {
		first++
	}
	changes := t.changesView(false)
	if b.Views[first].Remarks = append(b.Views[first].Remarks, changes.Remarks...); changes.Tables != nil {
		changes.Folded, changes.Remarks = true, nil
		add("changes", changes)
	}
	add("latest", &View{Title: "Latest results", Tables: []*Table{t.latestTable()}, Folded: len(t.trend.Points) >= trend.MinPoints})
}

// largestView draws the series that the finding names first.
func (t *timeline) largestView() *View {
	changes := t.standing
	if changes == nil {
		changes = t.suspects()
	}
	s := t.trend.Causes(changes)[0].Changes[0].Series
	c := t.seriesCharter()(s)
	c.ID, c.Title = fmt.Sprintf("largest-%d", t.index+1), capitalize(metricText(s.Column))
	if len(t.named) > 0 {
		c.Title += " of " + t.seriesName(s)
	}
	return &View{Title: c.Title, Charts: []*plot.Chart{c}}
}

// seriesCharter returns a function that draws a series. Its charts share their labels.
func (t *timeline) seriesCharter() func(*trend.Series) *plot.Chart {
	labels := slice.Map(t.trend.Points, func(p *trend.Point) string { return p.Label })
	subjects := slice.Map(t.trend.Points, func(p *trend.Point) string { return p.Subject })
	var annotations []plot.Mark
	for i, p := range t.trend.Points {
		if p.Annotation != "" {
			annotations = append(annotations, plot.Mark{X: float64(i), Label: p.Annotation})
		}
	}
	return func(s *trend.Series) *plot.Chart {
		panel := plot.Panel{
			Categories: labels,
			Line:       plot.Line{Categories: s.Places, Values: s.Values, Labels: subjects},
			Marks:      append(changeMarks(s), annotations...),
		}
		return &plot.Chart{
			Title: t.seriesName(s), Kind: plot.Lines,
			X: plot.Axis{Title: t.trend.Over.Name}, Y: timelineAxis(s.Column), Panels: []plot.Panel{panel},
		}
	}
}

// largestFirst groups changes into events, in the order of what stands of each one's largest.
func (t *timeline) largestFirst(changes []*trend.Change) []*trend.Event {
	ranks := map[*trend.Change]int{}
	for rank, cause := range t.trend.Causes(changes) {
		ranks[cause.Changes[0]] = rank
	}
	rank := func(e *trend.Event) int { return ranks[e.Causes[0].Changes[0]] }
	events := t.trend.Events(changes)
	slices.SortFunc(events, func(a, b *trend.Event) int { return rank(a) - rank(b) })
	return events
}

// urgency puts series with standing regressions first, then others that changed, each by size.
func urgency(s *trend.Series) (class int, size float64) {
	for _, c := range s.Changes {
		own := 1
		if c.Stands() {
			own = 2
		}
		if own > class || own == class && c.StandingSize() > size {
			class, size = own, c.StandingSize()
		}
	}
	if s.Fresh != nil && class == 0 {
		return 1, s.Fresh.Size()
	}
	return class, size
}

// timelines draws the series of the metric of some rank, until a budget of points runs out.
func (t *timeline) timelines(id string, m *trend.Metric, rank int, budget *int) *View {
	series := slices.SortedStableFunc(slices.Values(m.Series), func(a, b *trend.Series) int {
		classA, sizeA := urgency(a)
		classB, sizeB := urgency(b)
		return cmp.Or(classB-classA, cmp.Compare(sizeB, sizeA))
	})
	v := &View{Title: capitalize(metricText(m.Column)) + " by " + t.trend.Over.Name, Grid: true, OnRequest: true}
	draw := t.seriesCharter()
	for i, s := range series {
		if i == maxTimelines || *budget <= 0 || rank > 0 && len(s.Changes) == 0 && len(series) > maxQuietTimelines {
			break
		}
		*budget -= len(s.Values)
		c := draw(s)
		c.ID, c.Compact = fmt.Sprintf("%s-%d", id, i+1), true
		if i > 0 {
			c.SameX = v.Charts[0].ID
		}
		v.Charts = append(v.Charts, c)
	}
	if remark := directionRemark([]*dataset.Column{m.Column}); remark != "" {
		v.Remarks = append(v.Remarks, remark)
	}
	if len(v.Charts) < len(series) {
		v.Remarks = append(v.Remarks, fmt.Sprintf(
			"Showing %d of %d timelines, those that changed first. “Every series” has them all.", len(v.Charts), len(series)))
	}
	if rank == 0 {
		v.Remarks = append(v.Remarks, "Each timeline has its own scale. Dashed lines mark changes and annotations.")
		v.Remarks = append(v.Remarks, t.annotationRemarks()...)
	}
	return v
}

// timelineAxis spans at least a tenth either way, so that noise of 1% looks small.
func timelineAxis(c *dataset.Column) plot.Axis {
	return plot.Axis{Title: metricText(c), Unit: c.Unit, Better: c.Better, Reach: compare.LargeChange}
}

func (t *timeline) annotationRemarks() (remarks []string) {
	for _, p := range t.trend.Points {
		if p.Annotation != "" {
			remarks = append(remarks, "At "+p.Label+": "+strings.TrimSuffix(p.Annotation, ".")+".")
		}
	}
	return remarks
}

var verdictTones = map[compare.Verdict]plot.Tone{compare.Better: plot.Better, compare.Worse: plot.Worse, compare.Changed: plot.Changed}

// changeMarks puts the latest first, since labels that come later give way.
func changeMarks(s *trend.Series) (marks []plot.Mark) {
	for _, c := range slices.Backward(s.AllChanges()) {
		mark := plot.Mark{X: float64(s.Places[c.At]), Label: moveText(c.Before.Value, c.After.Value, s.Column.Unit),
			Tone: verdictTones[c.Verdict]}
		switch c.Kind {
		case trend.Drift:
			mark.Label += " drift"
		case trend.Unconfirmed:
			mark.Label += "?"
		}
		marks = append(marks, mark)
	}
	return marks
}

// latestTable has each case's last value in each metric.
func (t *timeline) latestTable() *Table {
	table := &Table{Columns: slice.Map(t.named, func(d *dataset.Dimension) Column { return Column{Name: d.Name} })}
	table.Columns = append(table.Columns, Column{Name: t.trend.Over.Name})
	labels, rows := len(table.Columns), dataset.NewGrouper(t.trend.Identity)
	for i, m := range t.trend.Metrics {
		table.Columns = append(table.Columns, Column{Role: Amount, Name: metricText(m.Column), Numeric: true})
		for _, s := range m.Series {
			last := len(s.Values) - 1
			row := rows.Group(s.Case())
			if row == len(table.Rows) {
				cells := slice.Map(t.named, func(d *dataset.Dimension) Cell { return labelCell(d.Value(s.Case())) })
				cells = slices.Concat(cells, []Cell{labelCell(t.label(s, last))}, slices.Repeat([]Cell{textCell(unit.Missing)}, len(t.trend.Metrics)))
				table.Rows = append(table.Rows, Row{cells: cells})
			}
			if cells := table.Rows[row].cells; cells[labels-1].Text == t.label(s, last) {
				e := t.Pool.Estimate(s.Cases[last], m.Column)
				cells[labels+i] = Cell{Figure: t.valueFigure(e), Note: spreadText(e), Value: e.Value}
			}
		}
	}
	table.Shown = min(len(table.Rows), maxShown)
	return table
}
