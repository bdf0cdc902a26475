package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// This file has what sweeps of load and trade-offs share.

// wideSpan is the ratio of largest to least from which a curve gets a log axis.
const wideSpan = 12

// CurveFinding says what the experiment's sweep or trade-off shows, if it has one.
func (r *Report) CurveFinding() Text {
	switch {
	case r.Sweep != nil:
		return joined(r.sustainedFinding(r.Sweep), r.saturationFinding(r.Sweep), omissions(r.Sweep))
	case r.TradeOff != nil:
		return r.tradeOffFinding(r.TradeOff)
	}
	return nil
}

// withCurves adds what the curves show to a finding. An answer that was asked for goes first.
func (r *Report) withCurves(finding Text) Text {
	told := r.CurveFinding()
	switch {
	case told == nil:
		return finding
	case len(r.Comparisons) == 0 || r.TradeOff != nil && r.Experiment.Compares[0].Guessed:
		// One tool's level 3 has nothing to do with another's, so a guess that pairs them is not news.
		return joined(r.failures(), told)
	case r.Budget != nil:
		return joined(told, finding)
	}
	return joined(finding, told)
}

// curveViewer returns a viewer for the sweep or trade-off of the finding, or nil.
func (b *builder) curveViewer() *viewer {
	v := &viewer{builder: b, view: &View{}}
	var plane *curves.Plane
	switch {
	case b.Sweep != nil:
		plane, v.view.ID = &b.Sweep.Plane, "load"
		v.data = analysis.View{Block: config.View{Kind: config.LoadCurve}, Sweeps: []*curves.Sweep{b.Sweep}}
		v.data.Panels = b.panelsOf(b.Sweep)
	case b.TradeOff != nil:
		plane, v.view.ID = &b.TradeOff.Plane, "trade-off"
		v.data = analysis.View{Block: config.View{Kind: config.Scatter}, TradeOffs: []*curves.TradeOff{b.TradeOff}}
	default:
		return nil
	}
	v.data.XMetric, v.data.Columns = plane.X.Column, []*dataset.Column{plane.Y.Column}
	v.view.ID, v.view.Title = b.freeID(v.view.ID), v.defaultTitle()
	return v
}

// addCurveViews opens the page with the finding's curves, unless a view of the config has them.
func (b *builder) addCurveViews() {
	hasThem := func(v analysis.View) bool {
		return slices.Contains(v.Sweeps, b.Sweep) || slices.Contains(v.TradeOffs, b.TradeOff)
	}
	if v := b.curveViewer(); v != nil && !slices.ContainsFunc(b.Result.Views, hasThem) {
		v.addPlane(v.data.Columns[0])
		place := 0
		if b.Sweep != nil && len(b.Sweep.Curves) > maxLines && len(b.Comparisons) > 0 {
			place = min(1, len(b.Views)) // so many would not show who wins
		}
		b.Views = slices.Insert(b.Views, place, v.view)
	}
}

// CurveTables returns a view with only the table of the finding's curves, if it has any.
func (r *Report) CurveTables() []*View {
	v := (&builder{Report: r}).curveViewer()
	switch {
	case v == nil:
		return nil
	case r.Sweep != nil:
		v.addSweepTable(r.Sweep)
	default:
		v.addTradeOffTable(r.TradeOff)
	}
	v.view.Tables[0] = v.view.Tables[0].Cut()
	return []*View{v.view}
}

// PlainTables returns the tables of a report that compares nothing.
func (r *Report) PlainTables() []*View {
	if values := r.ValuesTable(); values != nil {
		return append(r.CurveTables(), values)
	}
	return nil
}

// addPlane draws one of the view's metrics against its XMetric.
func (v *viewer) addPlane(column *dataset.Column) {
	i := slices.Index(v.data.Columns, column)
	if v.data.Sweeps != nil {
		v.drawSweep(v.data.Sweeps[i])
		if i == 0 {
			v.addSweepTable(v.data.Sweeps[i])
		}
		return
	}
	t := v.data.TradeOffs[i]
	v.drawTradeOff(t)
	if t.Frontiers != nil {
		v.addTradeOffTable(t)
	}
}

// planeChart adds a chart with a plane's axes and budget, but no points.
func (v *viewer) planeChart(p *curves.Plane, isCurve bool) *plot.Chart {
	c := v.newChart(p.Y.Column)
	v.addReferenceRows(c, p.Y.Column)
	c.Kind, c.X = plot.Scatter, metricAxis(p.X.Column)
	c.X.Better, c.Y.Better = p.X.Better, p.Y.Better
	c.X.Log = slices.Contains(v.data.Block.Log, "x")
	drawn := slice.Filter(p.Points, (*curves.Point).IsDrawn)
	xs := slice.Map(drawn, func(p *curves.Point) *compare.Estimate { return p.X })
	ys := slice.Map(drawn, func(p *curves.Point) *compare.Estimate { return p.Y })
	if isCurve && v.data.Block.Log == nil {
		c.X.Log, c.Y.Log = isWide(xs), isWide(ys)
	}
	for _, limit := range p.Budget {
		if limit.Column == p.Y.Column {
			c.References = append(c.References, plot.Reference{Value: limit.Value, Label: limitText(limit)})
		}
	}
	axes := &viewer{builder: v.builder, view: v.view}
	axes.data.Columns, axes.data.Block.Kind = []*dataset.Column{p.Y.Column, p.X.Column}, config.Scatter
	axes.remarkOnSpread(func(c *dataset.Column) []*compare.Estimate {
		if c == p.X.Column {
			return xs
		}
		return ys
	})
	if failed := len(p.Points) - len(drawn); failed > 0 {
		v.remark("The chart leaves out " + unit.Plural(failed, "case") + " that failed.")
	}
	if p.Unpaired > 0 {
		v.remark("The chart leaves out " + unit.Plural(p.Unpaired, "case") + " with only one of the two metrics.")
	}
	return c
}

func isWide(estimates []*compare.Estimate) bool {
	values := slice.Map(estimates, compare.ValueOf)
	return slices.Max(values) > wideSpan*slices.Min(values)
}

// placePoints fills a chart's panels, which some dimensions give titles to. dress finishes each point.
func (v *viewer) placePoints(c *plot.Chart, p *curves.Plane, panels [][]*curves.Point,
	titles, series []*dataset.Dimension, dress func(*curves.Point, *plot.Point)) {
	grouper := dataset.NewGrouper(series)
	for _, points := range panels {
		panel := plot.Panel{Title: dataset.NameCase(points[0].Case, titles)}
		for _, point := range points {
			// A failed point stays, with no place, so that no line is drawn across it.
			drawn := plot.Point{Series: grouper.Group(point.Case), Value: math.NaN()}
			if len(series) > 0 && drawn.Series == len(c.Series) {
				c.Series = append(c.Series, v.seriesOf(point.Case, series, false))
			}
			if point.IsDrawn() {
				drawn.X, drawn.Across = point.X.Value, &plot.Interval{Low: point.X.Low, High: point.X.High}
				drawn.Value, drawn.Low, drawn.High = point.Y.Value, point.Y.Low, point.Y.High
				dress(point, &drawn)
			}
			panel.Points = append(panel.Points, drawn)
		}
		for _, limit := range p.Budget {
			if limit.Column == p.X.Column {
				panel.Marks = append(panel.Marks, plot.Mark{X: limit.Value, Label: limitText(limit)})
			}
		}
		c.Panels = append(c.Panels, panel)
	}
}

func pointCase(p *curves.Point) dataset.CaseID { return p.Case }

func limitText(l curves.Limit) string {
	signs := map[[2]bool]string{{false, false}: "<", {false, true}: "≤", {true, false}: ">", {true, true}: "≥"}
	return axisText(l.Column) + " " + signs[[2]bool{l.IsFloor, l.OrEqual}] + " " + l.Written
}

func budgetText(b curves.Budget) string { return diag.And(slice.Map(b, limitText)) }

// bestFigure returns a figure that traces to a point, and says how it was chosen from some others.
func (r *Report) bestFigure(p *curves.Plane, among []*curves.Point, best *curves.Point, e *compare.Estimate) Figure {
	f := r.valueFigure(e)
	method := "The best of " + unit.Plural(len(among), "case") + "."
	if p.Budget != nil {
		method = "The best of the " + unit.Plural(slice.Count(among, p.Budget.Admits), "case") + " with " +
			budgetText(p.Budget) + ", out of " + unit.Fixed(float64(len(among)), 0) + "."
	}
	limited := slice.Filter(best.Limited, func(l *compare.Estimate) bool { return l != e })
	parts := append([]*compare.Estimate{e}, limited...)
	told := &Explanation{
		Case:    dataset.DescribeCase(best.Case, r.pointNames(p)),
		Subject: metricText(e.Column), Result: f.Text, Method: method,
	}
	return r.aggregateFigure(&aggregate{parts: parts, told: told}, f.Text)
}

// pointNames returns the dimensions that name a plane's points: first those that the curves use.
func (r *Report) pointNames(p *curves.Plane) []*dataset.Dimension {
	var known []*dataset.Dimension
	switch {
	case r.Sweep != nil:
		known = slices.Concat(r.Sweep.Series, []*dataset.Dimension{r.Sweep.Setting})
	case r.TradeOff != nil:
		known = choicesOf(r.TradeOff)
	}
	known = dataset.Varying(known, p.Cases())
	names := append(known, dataset.Distinguishing(r.Pool.Table.Dimensions, p.Cases(), known...)...)
	if len(names) == 0 {
		return dataset.Varying(r.Pool.Table.Dimensions, r.Pool.Cases)
	}
	return names
}

// selectedBest answers a note's "best" with the value, and its "which" with the case.
func (r *Report) selectedBest(verb string, answer analysis.Answer) Figure {
	p, best := answer.Plane, answer.Best
	f := r.bestFigure(p, p.Points, best, best.Y)
	if verb == "which" {
		f.Text = cmp.Or(dataset.DescribeCase(best.Case, r.pointNames(p)), "the only case")
	}
	return f
}

// closeCall warns that a point may be on the other side of a limit.
func closeCall(b curves.Budget, p *curves.Point) string {
	for i, limit := range b {
		if limit.IsClose(p.Limited[i]) {
			return "the interval of its " + metricText(limit.Column) + " crosses the limit"
		}
	}
	return ""
}

// troubleText says why a point is not sound, in words that follow its name.
func troubleText(p *curves.Point) string {
	if p.Failure.Any() {
		return p.Failure.String()
	}
	if c := p.Errors.Column; c.Unit.Name == "" && strings.HasSuffix(c.Name, "s") {
		return "has " + unit.Format(p.Errors.Value, c.Unit) + " " + c.Name
	}
	return "has errors (" + metricText(p.Errors.Column) + " " + unit.Format(p.Errors.Value, p.Errors.Column.Unit) + ")"
}

// estimateCells returns a column of a metric, and its cell for each of some estimates, which may be nil.
func (r *Report) estimateCells(column *dataset.Column, estimates []*compare.Estimate) (Column, []Cell) {
	present := slice.Filter(estimates, func(e *compare.Estimate) bool { return e != nil })
	s := newScaler(column.Unit, slice.Map(present, compare.ValueOf))
	return amountColumn(metricText(column), column, s.label()), slice.Map(estimates, func(e *compare.Estimate) Cell {
		if e == nil {
			return textCell(unit.Missing)
		}
		return Cell{Figure: r.estimateFigure(e, s.among(e.Value).format(e.Value)), Note: spreadText(e), Value: e.Value}
	})
}

// A pointTable is filled a column at a time, from a point for each row. A point may be nil.
type pointTable struct {
	*Report
	Table
}

func (t *pointTable) add(column Column, cells []Cell) {
	t.Columns = append(t.Columns, column)
	if t.Rows == nil {
		t.Rows = make([]Row, len(cells))
	}
	for i, cell := range cells {
		t.Rows[i].cells = append(t.Rows[i].cells, cell)
	}
}

func (t *pointTable) addLabels(dimensions []*dataset.Dimension, points []*curves.Point) {
	present := slice.Filter(points, func(p *curves.Point) bool { return p != nil })
	for _, d := range dimensions {
		column := Column{Name: d.Name, Numeric: isNumeric(d, slice.Map(present, pointCase))}
		t.add(column, slice.Map(points, func(p *curves.Point) Cell {
			if p == nil {
				return textCell(unit.Missing)
			}
			return labelCell(d.Value(p.Case))
		}))
	}
}

func (t *pointTable) addAxes(plane *curves.Plane, points []*curves.Point) {
	xs, ys := make([]*compare.Estimate, len(points)), make([]*compare.Estimate, len(points))
	for i, p := range points {
		if p != nil {
			xs[i], ys[i] = p.X, p.Y
		}
	}
	t.add(t.estimateCells(plane.X.Column, xs))
	t.add(t.estimateCells(plane.Y.Column, ys))
}

// addRemarks adds a column of phrases, unless there are none.
func (t *pointTable) addRemarks(heading string, phrases [][]string) {
	if slices.ContainsFunc(phrases, func(p []string) bool { return len(p) > 0 }) {
		t.add(Column{Role: Other, Name: heading}, slice.Map(phrases, func(p []string) Cell {
			return textCell(strings.Join(p, "; "))
		}))
	}
}

// listed joins the parts of a sentence.
func listed(parts []Text, separator string) (text Text) {
	for i, part := range parts {
		if i > 0 {
			text = append(text, plain(separator))
		}
		text = append(text, part...)
	}
	return text
}
