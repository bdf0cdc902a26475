package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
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
func (r *Report) addDefaultViews() {
	configured := len(r.Experiment.Views) > 0
	for i, c := range r.Comparisons {
		block := r.Experiment.Compares[i]
		for j, m := range c.Metrics {
			switch {
			case j > 0 && (r.isAutomatic(m.Column) || m.Minor && c.Metrics[0].Totalled && m.Name != "total"):
				// The counters have a view of their own, and a profile's lesser columns only restate it.
			case !configured:
				r.Views = append(r.Views, r.metricView(m, block.Title, j))
				if j == 0 && r.profiles(m.Column) != nil {
					r.Views = append(r.Views, r.flameView(m))
				}
			case j == 0 || block.Metrics != nil:
				view := r.defaultView(m, block.Title, config.View{Kind: config.Table}).view
				view.Folded = true
				r.Appendix = append(r.Appendix, view)
			}
		}
	}
	if !configured && len(r.Comparisons) == 0 {
		r.addPlainViews()
	}
	r.addExplanations()
}

// freeID returns an id that no view has yet.
func (r *Report) freeID(id string) string {
	for n, base := 2, id; ; n++ {
		taken := func(v *View) bool { return v.ID == id }
		if !slices.ContainsFunc(r.Views, taken) && !slices.ContainsFunc(r.Appendix, taken) {
			return id
		}
		id = base + "-" + strconv.Itoa(n)
	}
}

// idWithin returns a free id for a view of a comparison.
func (r *Report) idWithin(c *compare.Comparison, id string) string {
	if len(r.Comparisons) > 1 {
		id = c.ID + "-" + id
	}
	return r.freeID(id)
}

// defaultView builds a view of one metric of a comparison from a block that names nothing.
func (r *Report) defaultView(m *compare.Metric, title string, block config.View) *viewer {
	v := r.metricViewer(m, block)
	if v.view.ID = r.idWithin(m.Comparison, cmp.Or(dataset.Key(m.Name), "metric")); title != "" {
		v.view.Title = title + ": " + metricText(m.Column)
	}
	v.build() // cannot fail, since the kind suits the data
	return v
}

func (r *Report) metricViewer(m *compare.Metric, block config.View) *viewer {
	v := &viewer{Report: r, block: block, view: &View{}, comparison: m.Comparison, columns: []*dataset.Column{m.Column}}
	rows := m.Rows()
	if m.Totalled {
		v.block.Top = breakdownRows
		sortDescending(rows, rowOrders["difference"])
	} else if len(rows) > fewRows {
		sortDescending(rows, func(row *compare.Row) float64 { return prominence(&row.Change) })
	}
	v.rows = map[*dataset.Column][]*compare.Row{m.Column: rows}
	return v
}

// MetricTable returns the table of one metric of a comparison, as its page has it but for the
// sentence of advice beside each unclear row; see AdviceFigures.
func (r *Report) MetricTable(m *compare.Metric) *View {
	v := r.metricViewer(m, config.View{Kind: config.Table})
	v.terse = true
	v.build() // cannot fail, since any data can be a table
	return v.view
}

// metricView shows the metric of a given rank. One that is minor, or lesser and unchanged, is folded.
func (r *Report) metricView(m *compare.Metric, title string, rank int) *View {
	v := r.defaultView(m, title, config.View{Kind: config.Table})
	changed := slices.ContainsFunc(v.rows[m.Column], func(row *compare.Row) bool { return row.Prominence() > 1 })
	v.view.Folded = rank > 0 && (m.Minor || !changed || rank >= maxDefaultCharts)
	if rank > 0 || m.Comparison != r.Comparisons[0] {
		v.view.Lead = r.MetricFinding(m)
	}
	if v.view.Folded {
		return v.view
	}
	kind := v.kindFor(m.Column)
	v.addChart(kind, m.Column)
	if kind == config.Lines {
		v.x, v.panels = nil, nil
		v.addChart(config.Ratio, m.Column)
	}
	return v.view
}

// flameView stands apart from the breakdown, so that deep stacks do not push its table out of sight.
func (r *Report) flameView(m *compare.Metric) *View {
	v := r.metricViewer(m, config.View{Kind: config.Flame})
	v.view.ID, v.view.Title = r.idWithin(m.Comparison, "flames"), "Call stacks"
	v.build() // cannot fail, since there are stacks
	return v.view
}

func (r *Report) addPlainViews() {
	metrics := r.metrics(r.Pool.Cases)
	add := func(id string, kind config.Kind, columns []*dataset.Column) *viewer {
		v := &viewer{Report: r, block: config.View{Kind: kind}, view: &View{ID: r.freeID(id)}, columns: columns}
		if columns[0].Additive {
			v.block.Sort, v.block.Top = "value", 2*breakdownRows
		}
		v.selectCases()
		v.build()
		r.Views = append(r.Views, v.view)
		return v
	}
	major := filtered(metrics, func(c *dataset.Column) bool { return !c.Minor || c == metrics[0] })
	for _, column := range major[:min(len(major), maxDefaultCharts)] {
		if v := add(cmp.Or(dataset.Key(column.Name), "metric"), "", []*dataset.Column{column}); len(r.profiles(column)) > 0 {
			v.addChart(config.Flame, column)
		}
	}
	if major != nil {
		add("results", config.Table, major).view.Title = "All results"
	}
	if minor := slices.DeleteFunc(metrics[len(major):], r.isAutomatic); len(minor) > 0 {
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
	switch {
	case v.adds(column) && v.comparison != nil && len(amounts) > 2:
		return config.Waterfall
	case v.adds(column):
		return config.Bars
	case v.block.Kind == "" && v.x != nil && isNumeric(v.x, mapped(amounts, estimateCase)), v.x == nil && v.fitLines(mapped(amounts, estimateCase)):
		return config.Lines
	case hasRatios && len(rows) > 2:
		return config.Ratio
	case len(amounts) <= fewRows && !slices.ContainsFunc(amounts, func(e *compare.Estimate) bool { return len(e.Samples) < compare.MinRuns || e.Low == e.High }):
		return config.Samples
	}
	return config.Bars
}

// fitLines looks for a numeric dimension along which the cases form a few lines of several points.
func (v *viewer) fitLines(cases []dataset.CaseID) bool {
	for _, x := range varying(v.dimensions(), cases) {
		if !isNumeric(x, cases) || v.comparison != nil && x == v.comparison.By {
			continue
		}
		others := distinguishing(v.dimensions(), cases, x)
		lines := countGroups(cases, others...)
		if len(cases) < 3*lines {
			continue
		}
		if lines <= maxLines && (len(others) < 2 || v.comparison == nil && lines <= maxLines/2) {
			v.x = x
			return true
		}
		for _, d := range others {
			if panels := countGroups(cases, d); panels <= maxPanels && lines <= panels*maxLines && (v.comparison == nil || d != v.comparison.By) {
				v.x, v.panels = x, d
				return true
			}
		}
	}
	return false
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
