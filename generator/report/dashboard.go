package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// A Dashboard is every series of a trend, for a reader to choose among.
type Dashboard struct {
	Index   int // of its trend, in the report's
	Trend   *trend.Trend
	Metrics []DashboardMetric // one for each of the trend's
	Series  []*Series         // those that need attention first
	// Charts draws the first few series, for outputs in which the reader cannot choose.
	Charts []*plot.Chart
}

// A DashboardMetric is a metric with its name in prose, and the id of the view of its timelines.
type DashboardMetric struct {
	*trend.Metric
	Title, View string
}

// A Series is one line of a dashboard's overview.
type Series struct {
	*trend.Series
	Key           string // names it in an address, from one build to the next
	Name, Machine string // Machine is empty unless there are several
	Metric        int    // in Dashboard.Metrics
	Overlay       int    // is shared by the series that differ only in their machine
	State         State
	Focus         int // the place of what State tells of
	Scatter       trend.Scatter
	Moves         []Move // its changes, and then any that is unconfirmed

	Latest, Change, Overall, Noise Cell
}

// A Move is a change with its size and its circumstances in words.
type Move struct {
	*trend.Change
	Text, Note string
}

// A ChartLink leads to a series in the dashboard of a trend, and to a point of it. With no Series,
// it leads to the whole.
type ChartLink struct {
	Trend      int
	Series, At string
}

func (t *timeline) seriesKey(id dataset.CaseID, column *dataset.Column) string {
	return column.Name + ":" + dataset.DescribeCase(id, t.named)
}

func (t *timeline) chartLink(id dataset.CaseID, column *dataset.Column, place int) *ChartLink {
	return &ChartLink{Trend: t.index, Series: t.seriesKey(id, column), At: t.trend.Points[place].Label}
}

// linkedSubject names the series of a change, with a link to it in its chart.
func (t *timeline) linkedSubject(c *trend.Change) Text {
	text := t.subject(c.Series)
	text[len(text)-1].Link = t.chartLink(c.Series.Case(), c.Series.Column, c.Range().At)
	return text
}

// DateText prints a point's date, with its time if it has one. It is empty if the date is unknown.
func DateText(date time.Time) string {
	switch hour, minute, _ := date.Clock(); {
	case date.IsZero():
		return ""
	case hour == 0 && minute == 0:
		return date.Format(time.DateOnly)
	}
	return date.Format("2006-01-02 15:04 MST")
}

// Span says what stretch of history the first trend covers, and which run was its last.
func (r *Report) Span() Text {
	if len(r.Trends) == 0 {
		return nil
	}
	t := &timeline{Report: r, trend: r.Trends[0]}
	points := t.trend.Points
	first, last := points[0], points[len(points)-1]
	from, to := first.Label, last.Label
	if dated := slice.Filter(points, func(p *trend.Point) bool { return !p.Date.IsZero() }); len(dated) == len(points) {
		byDate := func(a, b *trend.Point) int { return a.Date.Compare(b.Date) }
		from = slices.MinFunc(dated, byDate).Date.Format(time.DateOnly)
		to = slices.MaxFunc(dated, byDate).Date.Format(time.DateOnly)
	}
	count := 0
	for _, m := range t.trend.Metrics {
		count += len(m.Series)
	}
	series := Figure{Text: unit.Fixed(float64(count), 0) + " series", Link: &ChartLink{}}
	stretch := " from " + from + " to " + to
	if from == to {
		stretch = " (" + from + ")"
	}
	text := say("{} over {}. Last run: {}", series, plain(t.count(len(points))+stretch), t.pointName(len(points)-1))
	if last.Subject != "" {
		text = append(text, plain(" (“"+last.Subject+"”)"))
	}
	if !last.Date.IsZero() && !strings.HasPrefix(last.Label, last.Date.Format(time.DateOnly)) {
		text = append(text, plain(", "+DateText(last.Date)))
	}
	return append(text, plain("."))
}

func (t *timeline) dashboardView() *View {
	d := &Dashboard{Index: t.index, Trend: t.trend}
	machines := slice.Filter(t.named, trend.DescribesMachine)
	names := slice.Filter(t.named, func(d *dataset.Dimension) bool { return !trend.DescribesMachine(d) })
	overlays, keys := map[[2]int]int{}, map[string]int{}
	benchmarks := dataset.NewGrouper(names)
	for i, m := range t.trend.Metrics {
		d.Metrics = append(d.Metrics, DashboardMetric{Metric: m, Title: metricText(m.Column)})
		for _, s := range m.Series {
			benchmark := [2]int{i, benchmarks.Group(s.Case())}
			if overlays[benchmark] == 0 {
				overlays[benchmark] = len(overlays) + 1
			}
			key := t.seriesKey(s.Case(), s.Column)
			keys[key]++
			if n := keys[key]; n > 1 {
				key += fmt.Sprintf(" (%d)", n)
			}
			d.Series = append(d.Series, &Series{
				Series: s, Key: key, Metric: i, Overlay: overlays[benchmark],
				Name:    cmp.Or(dataset.DescribeCase(s.Case(), names), metricText(m.Column)),
				Machine: dataset.DescribeCase(s.Case(), machines),
			})
		}
	}
	const seriesPerBatch = 64
	parallel.For(len(d.Series), seriesPerBatch, func(i int) { t.describe(d.Series[i]) })
	slices.SortStableFunc(d.Series, func(a, b *Series) int {
		return cmp.Or(slices.Index(states, a.State)-slices.Index(states, b.State),
			cmp.Compare(math.Abs(b.Change.Value), math.Abs(a.Change.Value)))
	})
	d.Charts = t.largeCharts(d)
	remarks := []string{
		"“Change” is the largest regression that stands, or else the last change. " +
			"“Overall” sets the last level against the first. " +
			"“Noise” is how far apart two recent runs at one level lie, 19 times in 20.",
	}
	if remark := directionRemark(slice.Map(t.trend.Metrics, metricColumn)); remark != "" {
		remarks = append(remarks, remark)
	}
	return &View{
		Title: "Every series", Dashboard: d, Tables: []*Table{d.table()},
		Remarks: append(remarks, t.annotationRemarks()...),
	}
}

func metricColumn(m *trend.Metric) *dataset.Column { return m.Column }

// Label names a series among all those of its dashboard.
func (d *Dashboard) Label(s *Series) (name, qualifier string) {
	var parts []string
	if title := d.Metrics[s.Metric].Title; len(d.Metrics) > 1 && title != s.Name {
		parts = append(parts, title)
	}
	if s.Machine != "" {
		parts = append(parts, s.Machine)
	}
	return s.Name, strings.Join(parts, " · ")
}

// table is the overview, for outputs that have no sparklines.
func (d *Dashboard) table() *Table {
	table := &Table{Shown: len(d.Series), Columns: []Column{
		{Name: "series"},
		{Role: Amount, Name: "latest", Numeric: true},
		{Role: Other, Name: "change", Numeric: true},
		{Role: Other, Name: "overall", Numeric: true},
		{Role: Other, Name: "noise", Numeric: true},
	}}
	for _, s := range d.Series {
		name, qualifier := d.Label(s)
		label := labelCell(name)
		label.Note = qualifier
		table.Rows = append(table.Rows, NewRow(label, s.Latest, s.Change, s.Overall, s.Noise))
	}
	return table
}

// maxLargeCharts is how many benchmarks that changed get a chart where the reader cannot choose.
const maxLargeCharts = 4

func (t *timeline) largeCharts(d *Dashboard) (charts []*plot.Chart) {
	drawn := map[int]bool{}
	for _, s := range d.Series {
		isQuiet := s.Moves == nil && s.State != Failing
		if len(charts) == maxLargeCharts || len(charts) > 0 && isQuiet {
			break
		}
		if !drawn[s.Overlay] {
			c := t.largeChart(s, d.Metrics[s.Metric].Metric)
			c.ID = fmt.Sprintf("trend%d-%d", t.index+1, len(charts)+1)
			charts, drawn[s.Overlay] = append(charts, c), true
		}
	}
	return charts
}

// largeChart draws a series and its fitted levels, over the points at which it was run.
func (t *timeline) largeChart(s *Series, m *trend.Metric) *plot.Chart {
	const levelColour = 3
	c := &plot.Chart{
		Title: t.seriesName(s.Series), Kind: plot.Lines, X: plot.Axis{Title: "date"}, Y: timelineAxis(m.Column),
		Series: []plot.Series{{Name: "runs"}},
	}
	places := slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Places, s.Failed()))))
	category := func(place int) int {
		i, _ := slices.BinarySearch(places, int32(place))
		return i
	}
	var panel plot.Panel
	for _, place := range places {
		p := t.trend.Points[place]
		name := p.Date.Format(time.DateOnly)
		if p.Date.IsZero() {
			name, c.X.Title = p.Label, t.trend.Over.Name
		}
		panel.Categories = append(panel.Categories, name)
	}
	for i, value := range s.Values {
		panel.Points = append(panel.Points, plot.Point{Category: category(int(s.Places[i])), Value: value})
	}
	if len(s.Values) >= trend.MinPoints {
		c.Curves, c.Series = true, append(c.Series, plot.Series{Name: "fitted level", Colour: levelColour})
		for i, level := range s.Levels() {
			panel.Points = append(panel.Points, plot.Point{Category: panel.Points[i].Category, Series: 1, Value: level})
		}
	}
	panel.Marks = changeMarks(s.Series)
	for _, o := range s.Outages() {
		panel.Marks = append(panel.Marks, plot.Mark{X: float64(o.First), Label: o.Why.String(), Tone: plot.Worse})
	}
	for i, mark := range panel.Marks {
		panel.Marks[i].X = float64(category(int(mark.X)))
	}
	c.Panels = []plot.Panel{panel}
	return c
}
