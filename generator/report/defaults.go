package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

const (
	maxDefaultCharts = 4  // for each comparison, or for plain data
	maxLines         = 8  // in one panel
	maxPanels        = 6  // of a default chart
	fewRows          = 30 // that need no sorting to be taken in
	breakdownRows    = 12 // before the tail is folded
)

// addDefaultViews gives an experiment with no views a chart and a table of each metric, and
// any other the tables that its views may have left out.
func (b *builder) addDefaultViews() {
	configured := len(b.Experiment.Views) > 0
	for i, c := range b.Comparisons {
		block := b.Experiment.Compares[i]
		var minor []*compare.Metric
		start := len(b.Views)
		for j, m := range c.Metrics {
			switch {
			case j > 0 && (b.isAutomatic(m.Column) || m.Minor && c.Metrics[0].Totalled && m.Name != "total"):
				// The counters have a view of their own, and a profile's lesser columns only restate it.
			case !configured && !m.Totalled && (m.Supporting || j > 0 && isOneSided(m)):
				minor = append(minor, m)
			case !configured && j > 0 && m == b.leadingMetric(c):
				b.Views = slices.Insert(b.Views, start, b.metricViews(m, block.Title, j)...)
			case !configured:
				b.Views = append(b.Views, b.metricViews(m, block.Title, j)...)
				if j == 0 && b.profiles(m.Column) != nil {
					b.Views = append(b.Views, b.flameView(m))
				}
			case j == 0 || block.Metrics != nil:
				view := b.defaultView(m, block.Title, config.View{Kind: config.Table}).view
				view.Folded, view.OnRequest = true, b.isTabulated(m)
				b.Appendix = append(b.Appendix, view)
			}
		}
		if minor != nil {
			b.Views = append(b.Views, b.minorView(minor))
		}
		if !configured && i == 0 {
			// What changed comes before what did not, even if that is the first metric.
			isFolded := func(v *View) bool { return v.Folded }
			b.Views = slices.Concat(slices.DeleteFunc(slices.Clone(b.Views), isFolded), slice.Filter(b.Views, isFolded))
		}
	}
	if !configured && len(b.Comparisons) == 0 {
		b.addSavedRunView()
		b.addPlainViews()
	}
	if !configured {
		b.addDistributionViews()
	}
	// A page of plain results opens with a chart, if it has any.
	isDrawn := func(v *View) bool { return len(v.Charts) > 0 && !v.Folded }
	if i := slices.IndexFunc(b.Views, isDrawn); i > 0 && !configured && len(b.Comparisons) == 0 {
		b.Views = slices.Concat(b.Views[i:i+1], b.Views[:i], b.Views[i+1:])
	}
	if i := slices.IndexFunc(b.Views, isDrawn); i >= 0 && !configured {
		b.drawFailures(b.Views[i].Charts[0])
	}
	b.addExplanations()
}

// isTabulated reports whether a configured view already is the whole table of a metric.
func (b *builder) isTabulated(m *compare.Metric) bool {
	return slices.ContainsFunc(b.Result.Views, func(v analysis.View) bool {
		isAlone := v.Comparison == m.Comparison && len(v.Columns) == 1
		return isAlone && v.Block.Kind == config.Table && v.Block.Top == 0 && len(v.Rows[m.Column]) == len(m.Rows())
	})
}

// freeID returns an id that no view has yet.
func (b *builder) freeID(id string) string {
	for n, base := 2, id; ; n++ {
		taken := func(v *View) bool { return v.ID == id }
		if !slices.ContainsFunc(b.Views, taken) && !slices.ContainsFunc(b.Appendix, taken) {
			return id
		}
		id = base + "-" + strconv.Itoa(n)
	}
}

// idWithin returns a free id for a view of a comparison.
func (b *builder) idWithin(c *compare.Comparison, id string) string {
	if len(b.Comparisons) > 1 {
		id = c.ID + "-" + id
	}
	return b.freeID(id)
}

// defaultView builds a view of one metric of a comparison from a block that names nothing.
func (b *builder) defaultView(m *compare.Metric, title string, block config.View) *viewer {
	v := b.metricViewer(m, block)
	if v.view.ID = b.idWithin(m.Comparison, cmp.Or(dataset.Key(m.Name), "metric")); title != "" {
		v.view.Title = title + ": " + metricText(m.Column)
	}
	v.build() // cannot fail, since the kind suits the data
	return v
}

func (b *builder) metricViewer(m *compare.Metric, block config.View) *viewer {
	data := analysis.View{Block: block, Comparison: m.Comparison, Columns: []*dataset.Column{m.Column}}
	v := &viewer{builder: b, data: data, view: &View{}}
	rows := m.Rows()
	if m.Totalled {
		v.data.Block.Top = breakdownRows
		slice.SortDescending(rows, analysis.ByDifference)
	} else if len(rows) > fewRows {
		slice.SortDescending(rows, rowPriority)
	} else {
		rows = bySize(rows, (*compare.Row).Case, append(slices.Clone(m.Comparison.Paired), m.Comparison.By))
		slice.SortDescending(rows, func(row *compare.Row) float64 { return float64(row.Gravity()) })
	}
	v.data.Rows = map[*dataset.Column][]*compare.Row{m.Column: rows}
	return v
}

// metricViews shows the metric at a given place among its comparison's: as a ranking, if it has one,
// and as changes from the baseline.
func (b *builder) metricViews(m *compare.Metric, title string, place int) []*View {
	changes := b.changesView(m, title, place)
	if !isContest(m) || b.hasBaseline(m.Comparison) && place > 0 {
		return []*View{changes}
	}
	k := b.contest(m)
	v := b.metricViewer(m, config.View{Kind: config.Table})
	ranking := v.view
	ranking.ID, ranking.Title = b.idWithin(m.Comparison, dataset.Key(m.Name+" ranking")), k.title()
	ranking.Tables, ranking.Folded = []*Table{k.table(v)}, changes.Folded
	if !ranking.Folded {
		k.drawRanking(v)
	}
	switch {
	case b.hasBaseline(m.Comparison) && slices.ContainsFunc(m.Rows(), isGrave):
		return []*View{changes, ranking}
	case b.ranksOnly(m):
		ranking.ID, ranking.Lead = changes.ID, changes.Lead
		return []*View{ranking}
	}
	ranking.Lead, changes.Lead, changes.Folded = changes.Lead, nil, true
	return []*View{ranking, changes}
}

// minorView has the changes in a comparison's minor metrics, folded, a few to a table.
func (b *builder) minorView(metrics []*compare.Metric) *View {
	c := metrics[0].Comparison
	view := &View{ID: b.idWithin(c, "details"), Title: "Further metrics", Folded: true}
	for some := range slices.Chunk(metrics, maxTold) {
		data := analysis.View{Comparison: c, Rows: map[*dataset.Column][]*compare.Row{}}
		for _, m := range some {
			data.Columns, data.Rows[m.Column] = append(data.Columns, m.Column), m.Rows()
		}
		v := &viewer{builder: b, data: data, view: &View{}}
		t := v.comparisonTable()
		// A lone metric has no heading of its own.
		for i := range t.Columns {
			if len(some) == 1 && t.Columns[i].Role != Label {
				t.Columns[i].Group = metricText(some[0].Column)
			}
		}
		view.Tables = append(view.Tables, t)
	}
	return view
}

// changesView shows a metric against the baseline. One that is minor, or did not change while another
// did, is folded to a line.
func (b *builder) changesView(m *compare.Metric, title string, place int) *View {
	v := b.defaultView(m, title, config.View{Kind: config.Table})
	changed, c := hasMoved(m), m.Comparison
	isNews := func(other *compare.Metric) bool { return !other.Minor && hasMoved(other) }
	isLesser := place > 0 && m != b.leadingMetric(c)
	v.view.Folded = isLesser && (m.Minor || !changed || place >= maxDefaultCharts) ||
		!changed && !isContest(m) && slices.ContainsFunc(slice.First(c.Metrics, maxDefaultCharts), isNews)
	if place == 0 && b.isOpenContest(m) && m != b.leadingMetric(c) {
		v.view.Folded = true // all are level in it
	}
	if (isLesser || c != b.Comparisons[0]) && !m.Supporting {
		v.view.Lead = mergeBrackets(b.MetricFinding(m))
	}
	if v.view.Folded {
		if !changed && !m.Supporting {
			v.view.Title += ", " + stillness(m)
		}
		return v.view
	}
	isSame := func(row *compare.Row) bool { return row.Verdict == compare.Same }
	if rows := v.data.Rows[m.Column]; slice.Count(rows, isSame) < len(rows) && !b.ranksOnly(m) {
		v.drawChanges(m)
	}
	return v.view
}

// isOneSided reports whether no case has a metric on both sides.
func isOneSided(m *compare.Metric) bool {
	return !slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool {
		return slices.ContainsFunc(c.Rows, func(row *compare.Row) bool { return row.IsPaired() || row.Failures != nil })
	})
}

func hasMoved(m *compare.Metric) bool {
	return slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool {
		return slices.ContainsFunc(c.Rows, func(row *compare.Row) bool { return row.Prominence() > 1 })
	})
}

// stillness says what is known of a metric in which nothing moved.
func stillness(m *compare.Metric) string {
	switch rows := slice.Filter(m.Rows(), isCompared); {
	case len(rows) == 0:
		return "not comparable"
	case countVerdict(rows, compare.Same) == len(rows):
		return "no change"
	case countVerdict(rows, compare.Untested) > 0:
		return "no large change"
	}
	return "no clear change"
}

// flameView stands apart from the breakdown, so that deep stacks do not push its table out of sight.
func (b *builder) flameView(m *compare.Metric) *View {
	v := b.metricViewer(m, config.View{Kind: config.Flame})
	v.view.ID, v.view.Title = b.idWithin(m.Comparison, "flames"), "Call stacks"
	v.build() // cannot fail, since there are stacks
	return v.view
}

func (b *builder) addPlainViews() {
	metrics := b.plainMetrics()
	start := func(id string, kind config.Kind, columns []*dataset.Column) *viewer {
		block := config.View{Kind: kind}
		if columns[0].Additive {
			block.Sort, block.Top = "value", 2*breakdownRows
		}
		v := &viewer{builder: b, data: b.PlainView(block, columns), view: &View{ID: b.freeID(id)}}
		v.view.Title = v.defaultTitle()
		return v
	}
	addTable := func(id string, columns []*dataset.Column) *viewer {
		v := start(id, config.Table, columns)
		v.addPlainTable()
		b.Views = append(b.Views, v.view)
		return v
	}
	major := slice.Filter(metrics, func(c *dataset.Column) bool { return !c.Minor || c == metrics[0] })
	for _, column := range slice.First(major, maxDefaultCharts) {
		v := start(cmp.Or(dataset.Key(column.Name), "metric"), "", []*dataset.Column{column})
		// A total among its parts would dwarf them, or pass for one.
		if whole := b.whole(); whole != nil && len(v.amounts(column)) > 1 {
			v.data.Cases = slice.Filter(v.data.Cases, func(id dataset.CaseID) bool { return id != whole.Case })
		}
		switch estimates := v.amounts(column); {
		case column.Additive:
			isIdle := func(id dataset.CaseID) bool { return compare.ValueOf(b.Pool.Estimate(id, column)) == 0 }
			if slice.Count(v.data.Cases, isIdle) < len(v.data.Cases) {
				v.data.Cases = slices.DeleteFunc(slices.Clone(v.data.Cases), isIdle)
			}
			v.data.Block.Top = v.rowBudget(v.data.Cases) - 1
			v.build()
		case len(estimates) == 1 && len(estimates[0].Samples) < compare.MinRuns:
			// One bar would show nothing that its number does not.
			if column == major[0] {
				v.drawPercentiles(estimates[0].Case, metrics)
			}
		case column == major[0] || varies(estimates):
			v.drawValues()
		}
		if len(b.profiles(column)) > 0 {
			v.addChart(config.Flame, column)
		}
		if v.view.Charts != nil {
			b.Views = append(b.Views, v.view)
		}
	}
	if major != nil {
		addTable("results", major).view.Title = "All results"
	}
	if minor := slices.DeleteFunc(metrics[len(major):], b.isAutomatic); len(minor) > 0 {
		view := addTable("details", minor).view
		view.Title, view.Folded = "Further metrics", true
	}
}

// varies reports whether a chart of some results would show any difference.
func varies(estimates []*compare.Estimate) bool {
	return slices.ContainsFunc(estimates, func(e *compare.Estimate) bool {
		return e.Value != estimates[0].Value || len(e.Samples) > 0 && slices.Min(e.Samples) < slices.Max(e.Samples)
	})
}

// addPlainTable adds a default table of values, with sizes in order and a lone case's metrics down the page.
func (v *viewer) addPlainTable() {
	if len(v.Pool.Cases) == 1 {
		v.view.Tables = []*Table{v.loneTable(v.Pool.Cases[0], v.data.Columns)}
		v.remarkOnSpread(v.amounts)
		return
	}
	if v.data.Block.Sort == "" {
		v.data.Cases = bySize(v.data.Cases, func(id dataset.CaseID) dataset.CaseID { return id }, v.dimensions())
	}
	v.addTable()
}

// kindFor chooses a chart from the shape of a metric's data. For lines it also chooses the axis
// and the panels, unless the block did.
func (v *viewer) kindFor(column *dataset.Column) config.Kind {
	cases := compare.EstimateCases(v.amountsIn(column, v.inAnyOrder(column)))
	switch {
	case v.adds(column) && v.data.Comparison != nil && len(cases) > 2:
		return config.Waterfall
	case v.adds(column):
		return config.Bars
	case v.data.Block.Kind == "" && v.data.X != nil && areSizes(v.data.X, cases):
		return config.Lines
	case v.data.X == nil && v.fitLines(cases):
		return config.Lines
	}
	return v.rowKind(column)
}

// rowKind chooses among the charts that have a row for each case.
func (v *viewer) rowKind(column *dataset.Column) config.Kind {
	rows := v.inAnyOrder(column)
	hasRatio := func(row *compare.Row) bool { return row.Ratio > 0 }
	// A change from or to zero has no ratio, and must not be the one thing that the chart omits.
	isUnbounded := func(row *compare.Row) bool { return math.IsInf(row.Size(), 1) && row.Prominence() > 1 }
	if len(rows) > 2 && slices.ContainsFunc(rows, hasRatio) && !slices.ContainsFunc(rows, isUnbounded) {
		return config.Ratio
	}
	lacksSamples := func(e *compare.Estimate) bool { return len(e.Samples) < compare.MinRuns || e.Low == e.High }
	amounts := v.amountsIn(column, rows)
	if len(amounts) <= fewRows && !slices.ContainsFunc(amounts, lacksSamples) && showSpread(amounts) {
		return config.Samples
	}
	return config.Bars
}

// showSpread reports whether the runs of some result would be seen apart on an axis that holds them all.
// Otherwise each is a speck, and bars show the sizes better.
func showSpread(estimates []*compare.Estimate) bool {
	const visible = 0.08 // of the axis
	least, most, widest := math.Inf(1), math.Inf(-1), 0.0
	for _, e := range estimates {
		low, high := slices.Min(e.Samples), slices.Max(e.Samples)
		least, most, widest = min(least, low), max(most, high), max(widest, high-low)
	}
	return widest >= visible*(most-least) || most < 1.25*least
}

// fitLines looks for a numeric dimension along which the cases form a few lines of several points.
func (v *viewer) fitLines(cases []dataset.CaseID) bool {
	for _, x := range dataset.Varying(v.dimensions(), cases) {
		if !areSizes(x, cases) || v.isCompared(x) {
			continue
		}
		others := v.lineDimensions(cases, plan{categories: []*dataset.Dimension{x}})
		lines := countGroups(cases, others...)
		if len(cases) < 3*lines {
			continue
		}
		if lines <= maxLines && (len(others) < 2 || v.data.Comparison == nil && lines <= maxLines/2) {
			v.data.X = x
			return true
		}
		for _, d := range others {
			panels := countGroups(cases, d)
			if panels <= maxPanels && lines <= panels*maxLines && !v.isCompared(d) {
				v.data.X, v.data.Panels = x, d
				return true
			}
		}
	}
	return false
}

// isCompared reports whether the view is of a comparison along a dimension.
func (v *viewer) isCompared(d *dataset.Dimension) bool {
	return v.data.Comparison != nil && d == v.data.Comparison.By
}

func countGroups(cases []dataset.CaseID, dimensions ...*dataset.Dimension) int {
	grouper := dataset.NewGrouper(dimensions)
	for _, id := range cases {
		grouper.Group(id)
	}
	return grouper.Len()
}

func isNumeric(d *dataset.Dimension, cases []dataset.CaseID) bool {
	return !slices.ContainsFunc(cases, func(id dataset.CaseID) bool {
		_, ok := d.Number(id)
		return !ok
	})
}

// prominence puts changes first, largest first, then whatever may have changed.
func prominence(c *compare.Change) float64 {
	return float64(c.Prominence()) + boundedSize(c)
}

// boundedSize is in the order of Size, and below 1.
func boundedSize(c *compare.Change) float64 { return math.Atan(c.Size()) / 2 }
