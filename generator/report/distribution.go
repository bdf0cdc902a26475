package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const (
	curvePoints   = 80
	histogramBins = 40
	// leastPrinted is how many of a tool's own percentiles make a spectrum worth drawing.
	leastPrinted = 5
)

// A curve is the requests of one case, in the panel that it is drawn in.
type curve struct {
	id       dataset.CaseID
	requests dataset.Mixture // nil where a tool printed only percentiles
}

func (c curve) caseID() dataset.CaseID { return c.id }

// A tracer returns the points of a curve in one kind of chart.
type tracer func(curve) []plot.Point

// logsOf returns the distributions of the logs that an estimate is a percentile of, if it is.
func logsOf(pool *compare.Pool, e *compare.Estimate) (logs dataset.Mixture) {
	for _, row := range pool.AppendRows(nil, e) {
		d := e.Column.Distribution(row)
		if d == nil {
			return nil
		}
		logs = append(logs, d)
	}
	return logs
}

// quantityOf returns what a column is a percentile of: "latency".
func quantityOf(column *dataset.Column) string {
	_, quantity, _ := vocabulary.ParsePercentile(column.Name)
	return cmp.Or(quantity, "time")
}

// percentilesLike returns the percentiles of the same quantity as a column, or nil if it is none.
func (b *builder) percentilesLike(column *dataset.Column) []*dataset.Column {
	if !vocabulary.IsPercentile(column.Name) {
		return nil
	}
	return slice.Filter(b.Pool.Table.Columns, func(c *dataset.Column) bool {
		_, converts := c.Unit.To(column.Unit)
		return converts && vocabulary.IsPercentile(c.Name) && quantityOf(c) == quantityOf(column)
	})
}

// addDistribution draws the requests behind a percentile.
func (v *viewer) addDistribution(kind config.Kind, column *dataset.Column) error {
	curves := slice.Map(v.amounts(column), func(e *compare.Estimate) curve { return curve{e.Case, logsOf(v.Pool, e)} })
	if kind != config.Percentiles || len(v.percentilesLike(column)) < 2 {
		curves = slice.Filter(curves, func(c curve) bool {
			return c.requests != nil && (kind != config.OverTime || c.requests[0].Timeline != nil)
		})
	}
	if len(curves) == 0 {
		need := "a log of requests or a histogram"
		if kind == config.OverTime {
			need = "a log of 200 requests or more that says when each was made"
		}
		return failf("a view of kind %s needs a percentile from %s, and %s is not", kind, need, column.Name).
			WithHint("name one in metrics; `requests = true` in a [[data]] block makes its rows a log")
	}
	panels, series := v.arrangeCurves(curves)
	curves = slices.Concat(panels...)

	c := v.newChart(column)
	c.Kind, c.Curves = plot.Lines, true
	quantity := plot.Axis{Title: quantityOf(column), Unit: column.Unit, Better: column.Better}
	var pointsOf tracer
	switch kind {
	case config.Percentiles:
		c.X, c.Y.Title = plot.Axis{Title: "percentile", Log: true, Percentiles: true}, quantity.Title
		pointsOf = func(c curve) []plot.Point { return v.spectrumPoints(c, column) }
	case config.OverTime:
		c.X = plot.Axis{Title: "time in the test", Unit: unit.Parse(unit.Seconds)}
		pointsOf, c.Y.Title = v.timelinePoints(column)
	default:
		span := spanOf(curves, column)
		c.X, c.Y = quantity, plot.Axis{Unit: unit.Parse(unit.Percent)}
		c.X.Log, c.References = span.log, nil
		if kind == config.Cumulative {
			c.Y.Title, pointsOf = "requests that took no longer", span.cumulativePoints
		} else {
			c.Y.Title, pointsOf = "requests", span.histogramPoints
		}
	}
	v.placeCurves(c, panels, series, pointsOf)
	if kind != config.OverTime {
		v.remark(curvesRemark(curves))
	}
	return nil
}

// arrangeCurves chooses what tells curves apart, and deals as many as can be read into panels.
func (v *viewer) arrangeCurves(curves []curve) (panels [][]curve, series []*dataset.Dimension) {
	cases := slice.Map(curves, curve.caseID)
	series = v.data.Series
	if series == nil && v.data.Comparison != nil && v.data.Panels == nil {
		series = []*dataset.Dimension{v.data.Comparison.By}
	}
	apart := dataset.Distinguishing(v.dimensions(), cases, series...)
	if series == nil || v.data.Panels != nil {
		series = slices.Concat(series, v.unplaced(cases, plan{series: series}))
		apart = v.placed(plan{})
	}
	shown := 0
	groups := dataset.GroupBy(curves, curve.caseID, apart...)
	for _, panel := range slice.First(groups, cmp.Or(v.data.Block.Top, maxPanels)) {
		panels = append(panels, slice.First(panel, maxLines))
		shown += min(len(panel), maxLines)
	}
	if shown < len(curves) {
		v.remark(fmt.Sprintf("Only the first %d of %d distributions are drawn.", shown, len(curves)))
	}
	return panels, series
}

func (v *viewer) placeCurves(c *plot.Chart, panels [][]curve, series []*dataset.Dimension, of tracer) {
	firsts := slice.Map(panels, func(panel []curve) dataset.CaseID { return panel[0].id })
	titles := dataset.Distinguishing(slice.Filter(v.dimensions(), func(d *dataset.Dimension) bool {
		return !slices.Contains(series, d)
	}), firsts)
	grouper := dataset.NewGrouper(series)
	for i, curves := range panels {
		panel := plot.Panel{Title: dataset.NameCase(firsts[i], titles)}
		for _, curve := range curves {
			index := grouper.Group(curve.id)
			if len(series) > 0 && index == len(c.Series) {
				c.Series = append(c.Series, v.seriesOf(curve.id, series, false))
			}
			for _, point := range of(curve) {
				point.Series = index
				panel.Points = append(panel.Points, point)
			}
		}
		c.Panels = append(c.Panels, panel)
	}
}

func curvesRemark(curves []curve) string {
	switch {
	case slices.ContainsFunc(curves, func(c curve) bool { return c.requests == nil }):
		return "Lines join the percentiles that the tool printed, each the median of its runs."
	case slices.ContainsFunc(curves, func(c curve) bool { return len(c.requests) > 1 }):
		return "Each curve takes the requests of all its logs together, " +
			"where a table has the median of each log's own percentile."
	}
	return ""
}

// factor converts a curve's values to a column's unit.
func (c curve) factor(column *dataset.Column) float64 {
	factor, _ := c.requests[0].Metric.Unit.To(column.Unit)
	return factor
}

// spectrumPoints has as X one over the share of requests that are slower, and ends at the last but one.
func (v *viewer) spectrumPoints(c curve, column *dataset.Column) (points []plot.Point) {
	if c.requests == nil {
		for _, other := range v.percentilesLike(column) {
			p, _, _ := vocabulary.ParsePercentile(other.Name)
			if e := v.Pool.Estimate(c.id, other); e != nil && p < 100 {
				factor, _ := other.Unit.To(column.Unit)
				points = append(points, plot.Point{X: 100 / (100 - float64(p)), Value: e.Value * factor})
			}
		}
		return points
	}
	// The same steps for every curve let a tooltip set them side by side.
	const stepsPerNine, mostNines = 20, 6
	for step := range stepsPerNine*mostNines + 1 {
		x := math.Pow(10, float64(step)/stepsPerNine)
		if x > float64(max(2, c.requests.Requests()))*1.001 {
			break
		}
		points = append(points, plot.Point{X: x, Value: c.requests.Quantile(1-1/x) * c.factor(column)})
	}
	return points
}

// timelinePoints draws the median for a view of p50, and for any other p99.
func (v *viewer) timelinePoints(column *dataset.Column) (pointsOf tracer, title string) {
	p, _, _ := vocabulary.ParsePercentile(column.Name)
	if p != 50 {
		p = 99
	}
	return func(c curve) []plot.Point {
		if len(c.requests) > 1 {
			v.remark("Where a case has several logs, its line over time is of the first.")
		}
		return slice.Map(c.requests[0].Timeline, func(period dataset.Period) plot.Point {
			value := period.P99
			if p == 50 {
				value = period.P50
			}
			return plot.Point{X: period.Middle, Value: value * c.factor(column)}
		})
	}, quantityOf(column) + " " + p.String()
}

// A span is the range of values that some curves are drawn over.
type span struct {
	column    *dataset.Column
	low, high float64
	log       bool
}

func spanOf(curves []curve, column *dataset.Column) span {
	s := span{column: column, low: math.Inf(1)}
	for _, c := range curves {
		s.low = min(s.low, c.requests.Quantile(0)*c.factor(column))
		s.high = max(s.high, c.requests.Quantile(1)*c.factor(column))
	}
	s.log = s.low > 0 && s.high > 10*s.low
	if s.high == s.low {
		s.low, s.high = s.low/2, max(2*s.high, math.SmallestNonzeroFloat32)
	}
	return s
}

// at returns the value that lies a fraction of the way along the span.
func (s span) at(fraction float64) float64 {
	if s.log {
		return s.low * math.Pow(s.high/s.low, fraction)
	}
	return s.low + (s.high-s.low)*fraction
}

// percentAt returns the percentage of a curve's requests up to a fraction of the span.
func (s span) percentAt(c curve, fraction float64) float64 {
	if fraction >= 1 {
		return 100
	}
	return 100 * c.requests.Share(s.at(fraction)/c.factor(s.column))
}

func (s span) cumulativePoints(c curve) (points []plot.Point) {
	for i := range curvePoints + 1 {
		fraction := float64(i) / curvePoints
		points = append(points, plot.Point{X: s.at(fraction), Value: s.percentAt(c, fraction)})
	}
	return points
}

// histogramPoints outlines the bins, so that one side's cannot hide another's.
func (s span) histogramPoints(c curve) []plot.Point {
	points, below := []plot.Point{{X: s.low}}, 0.0
	for i := range histogramBins {
		from, to := float64(i)/histogramBins, float64(i+1)/histogramBins
		upTo := s.percentAt(c, to)
		share := max(0, upTo-below)
		points = append(points, plot.Point{X: s.at(from), Value: share}, plot.Point{X: s.at(to), Value: share})
		below = upTo
	}
	return append(points, plot.Point{X: s.at(1)})
}

// addDistributionViews draws the requests behind the first comparison, or behind plain data. With few
// cases, latency by percentile goes first, since it shows the middle and the tail at once.
func (b *builder) addDistributionViews() {
	columns := b.Metrics(b.Pool.Cases)
	var comparison *compare.Comparison
	if len(b.Comparisons) > 0 {
		comparison = b.Comparisons[0]
		columns = slice.Map(comparison.Metrics, func(m *compare.Metric) *dataset.Column { return m.Column })
	}
	first := slices.IndexFunc(columns, func(c *dataset.Column) bool {
		return !c.Minor && (c.HasDistributions() || len(b.percentilesLike(c)) >= leastPrinted)
	})
	if first < 0 {
		return
	}
	// The cases that come first are those whose tail moved most.
	column := columns[first]
	for _, c := range b.percentilesLike(column) {
		if p, _, _ := vocabulary.ParsePercentile(c.Name); p == 99 && slices.Contains(columns, c) {
			column = c
		}
	}
	for _, kind := range []config.Kind{config.Percentiles, config.Cumulative, config.Histogram, config.OverTime} {
		block := config.View{Kind: kind}
		v := &viewer{builder: b, data: b.PlainView(block, []*dataset.Column{column}), view: &View{}}
		if comparison != nil {
			v = b.metricViewer(comparison.Metric(column), block)
			slice.SortDescending(v.data.Rows[column], func(row *compare.Row) float64 { return prominence(&row.Change) })
		}
		v.view.ID = b.freeID(dataset.Key(string(kind)))
		if v.build() != nil {
			continue
		}
		isSmall := len(v.view.Charts[0].Panels) <= 2 && len(v.amounts(column)) <= maxLines
		v.view.Folded = !isSmall && kind != config.Percentiles
		// A lone case's percentiles are already drawn as bars.
		isAlike := func(drawn *View) bool { return drawn.Title == v.view.Title }
		if slices.ContainsFunc(b.Views, isAlike) && !column.HasDistributions() {
			v.view.Title, v.view.Folded = v.view.Title+", as a curve", true
		}
		if isSmall && kind == config.Percentiles && first == 0 && !v.view.Folded {
			b.Views = slices.Insert(b.Views, 0, v.view)
		} else {
			b.Views = append(b.Views, v.view)
		}
	}
}

// distributionTitle names a view of a distribution, and returns "" for any other kind.
func distributionTitle(kind config.Kind, column *dataset.Column) string {
	switch quantity := quantityOf(column); kind {
	case config.Percentiles:
		return quantity + " by percentile"
	case config.Cumulative:
		return "cumulative distribution of " + quantity
	case config.Histogram:
		return "histogram of " + quantity
	case config.OverTime:
		return quantity + " over the test"
	}
	return ""
}
