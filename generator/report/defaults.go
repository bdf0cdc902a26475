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
		for j, m := range c.Metrics {
			switch {
			case j > 0 && (b.isAutomatic(m.Column) || m.Minor && c.Metrics[0].Totalled && m.Name != "total"):
				// The counters have a view of their own, and a profile's lesser columns only restate it.
			case !configured:
				b.Views = append(b.Views, b.metricView(m, block.Title, j))
				if j == 0 && b.profiles(m.Column) != nil {
					b.Views = append(b.Views, b.flameView(m))
				}
			case j == 0 || block.Metrics != nil:
				view := b.defaultView(m, block.Title, config.View{Kind: config.Table}).view
				view.Folded = true
				b.Appendix = append(b.Appendix, view)
			}
		}
	}
	if !configured && len(b.Comparisons) == 0 {
		b.addPlainViews()
	}
	if !configured {
		b.addDistributionViews()
	}
	b.addExplanations()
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
		slice.SortDescending(rows, func(row *compare.Row) float64 { return prominence(&row.Change) })
	}
	v.data.Rows = map[*dataset.Column][]*compare.Row{m.Column: rows}
	return v
}

// metricView shows the metric of a given rank. One that is minor, or lesser and unchanged, is folded.
func (b *builder) metricView(m *compare.Metric, title string, rank int) *View {
	v := b.defaultView(m, title, config.View{Kind: config.Table})
	changed := slices.ContainsFunc(v.data.Rows[m.Column], func(row *compare.Row) bool { return row.Prominence() > 1 })
	v.view.Folded = rank > 0 && (m.Minor || !changed || rank >= maxDefaultCharts)
	if rank > 0 || m.Comparison != b.Comparisons[0] {
		v.view.Lead = b.MetricFinding(m)
	}
	if v.view.Folded {
		return v.view
	}
	kind := v.kindFor(m.Column)
	v.addChart(kind, m.Column)
	if kind == config.Lines {
		v.data.X, v.data.Panels = nil, nil
		v.addChart(config.Ratio, m.Column)
	}
	return v.view
}

// flameView stands apart from the breakdown, so that deep stacks do not push its table out of sight.
func (b *builder) flameView(m *compare.Metric) *View {
	v := b.metricViewer(m, config.View{Kind: config.Flame})
	v.view.ID, v.view.Title = b.idWithin(m.Comparison, "flames"), "Call stacks"
	v.build() // cannot fail, since there are stacks
	return v.view
}

func (b *builder) addPlainViews() {
	metrics := b.Metrics(b.Pool.Cases)
	add := func(id string, kind config.Kind, columns []*dataset.Column) *viewer {
		block := config.View{Kind: kind}
		if columns[0].Additive {
			block.Sort, block.Top = "value", 2*breakdownRows
		}
		v := &viewer{builder: b, data: b.PlainView(block, columns), view: &View{ID: b.freeID(id)}}
		v.build()
		b.Views = append(b.Views, v.view)
		return v
	}
	major := slice.Filter(metrics, func(c *dataset.Column) bool { return !c.Minor || c == metrics[0] })
	for _, column := range major[:min(len(major), maxDefaultCharts)] {
		v := add(cmp.Or(dataset.Key(column.Name), "metric"), "", []*dataset.Column{column})
		if len(b.profiles(column)) > 0 {
			v.addChart(config.Flame, column)
		}
	}
	if major != nil {
		add("results", config.Table, major).view.Title = "All results"
	}
	if minor := slices.DeleteFunc(metrics[len(major):], b.isAutomatic); len(minor) > 0 {
		view := add("details", config.Table, minor).view
		view.Title, view.Folded = "Further metrics", true
	}
}

// kindFor chooses a chart from the shape of a metric's data. For lines it also chooses the axis
// and the panels, unless the block did.
func (v *viewer) kindFor(column *dataset.Column) config.Kind {
	rows := v.inAnyOrder(column)
	amounts := v.amountsIn(column, rows)
	hasRatios := slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.Ratio > 0 })
	// A change from or to zero has no ratio, and must not be the one thing that the chart omits.
	if slices.ContainsFunc(rows, func(row *compare.Row) bool { return math.IsInf(row.Size(), 1) && row.Prominence() > 1 }) {
		hasRatios = false
	}
	cases := compare.EstimateCases(amounts)
	lacksSamples := func(e *compare.Estimate) bool { return len(e.Samples) < compare.MinRuns || e.Low == e.High }
	switch {
	case v.adds(column) && v.data.Comparison != nil && len(amounts) > 2:
		return config.Waterfall
	case v.adds(column):
		return config.Bars
	case v.data.Block.Kind == "" && v.data.X != nil && isNumeric(v.data.X, cases):
		return config.Lines
	case v.data.X == nil && v.fitLines(cases):
		return config.Lines
	case hasRatios && len(rows) > 2:
		return config.Ratio
	case len(amounts) <= fewRows && !slices.ContainsFunc(amounts, lacksSamples):
		return config.Samples
	}
	return config.Bars
}

// fitLines looks for a numeric dimension along which the cases form a few lines of several points.
func (v *viewer) fitLines(cases []dataset.CaseID) bool {
	for _, x := range dataset.Varying(v.dimensions(), cases) {
		if !isNumeric(x, cases) || v.isCompared(x) {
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
