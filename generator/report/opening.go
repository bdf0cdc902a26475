package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/rank"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file chooses the charts of default views. The first of each shows what the finding says,
// and is short enough to be seen whole beneath it.

const (
	screenRows     = 14  // of a chart, that fit under a finding
	screenBars     = 17  // likewise, if they stand in groups
	longRows       = 9   // that fit if their names are long
	longName       = 40  // letters, past which a name goes above its row and takes room of its own
	maxRegressions = 400 // that are drawn, and left unfolded in a table
)

// rowBudget returns how many rows fit on the first screen, given the cases that they would name.
func (v *viewer) rowBudget(cases []dataset.CaseID) int {
	cases = slice.First(cases, screenRows)
	names := dataset.Varying(v.dimensions(), cases)
	isLong := func(id dataset.CaseID) bool { return len(dataset.DescribeCase(id, names)) > longName }
	return v.rowsThatFit(slices.ContainsFunc(cases, isLong))
}

// rowsThatFit allows for the room that a long finding and its doubts take above the chart.
func (r *Report) rowsThatFit(haveLongNames bool) int {
	const fewest, rowsPerDoubt = 8, 3
	failed := slice.First(r.failedWork(), maxFailedRows)
	taken := rowsPerDoubt*len(r.Doubts.Open()) + len(failed)
	if len(r.Finding.String()) > headlineLength {
		taken += 2
	}
	rows := max(fewest, screenRows-taken)
	if haveLongNames || slices.ContainsFunc(failed, func(f failedCase) bool { return len(f.name) > longName }) {
		return rows * longRows / screenRows
	}
	return rows
}

// draw adds a chart of some rows, or for plain data of some cases, and leaves the view's data as it was.
func (v *viewer) draw(kind config.Kind, rows []*compare.Row, cases []dataset.CaseID) {
	part, column := *v, v.data.Columns[0]
	part.data.Rows, part.data.Cases = map[*dataset.Column][]*compare.Row{column: rows}, cases
	part.addChart(kind, column)
}

// linesViewer returns a viewer that is set to draw the view's values as lines over a size, or nil.
func (v *viewer) linesViewer() *viewer {
	lines, column := *v, v.data.Columns[0]
	cases := compare.EstimateCases(v.amountsIn(column, v.inAnyOrder(column)))
	if v.adds(column) || len(cases) == 0 {
		return nil
	}
	if lines.fitLines(cases) {
		return &lines
	}
	lines.named = dataset.WithSizes(v.dimensions())
	if len(lines.named) > len(v.dimensions()) && lines.fitLines(cases) {
		return &lines
	}
	return nil
}

// drawAlongSize draws the rows in the order that they were measured, so that colours do not depend on verdicts.
func (v *viewer) drawAlongSize() {
	v.draw(config.Lines, v.inAnyOrder(v.data.Columns[0]), v.data.Cases)
}

// drawChanges adds the charts of one metric of a comparison.
func (v *viewer) drawChanges(m *compare.Metric) {
	if m.Totalled {
		v.addChart(v.kindFor(m.Column), m.Column)
		return
	}
	// Lines lead where there is just one for each side. Among more, a regression would be hard to find.
	sweep := v.linesViewer()
	linesLead := sweep != nil && sweep.data.Panels == nil && sweep.countLines() <= len(m.Contrasts)+1
	if linesLead {
		sweep.drawAlongSize()
	} else if split := v.crossover(m); split != nil {
		v.contest(m).drawSplit(v, split)
	}
	v.drawLargest(m)
	if sweep != nil && !linesLead {
		sweep.drawAlongSize()
	}
}

func (v *viewer) countLines() int {
	cases := compare.EstimateCases(v.amounts(v.data.Columns[0]))
	return countGroups(cases, v.lineDimensions(cases, plan{categories: []*dataset.Dimension{v.data.X}})...)
}

// drawLargest draws the regressions and then the largest other changes. Regressions that do not fit
// in the first chart go on in others.
func (v *viewer) drawLargest(m *compare.Metric) {
	all, kind := v.data.Rows[m.Column], v.rowKind(m.Column)
	budget := v.rowBudget(compare.RowCases(slice.First(all, screenRows)))
	if kind == config.Ratio {
		all = slice.Filter(all, func(row *compare.Row) bool { return row.Ratio > 0 && !row.Reference })
	} else {
		budget /= 2 // as each row has two bars
	}
	if len(all) == 1 && kind != config.Ratio {
		// Each side is named beside its bar, and keeps its colour.
		v.data.X, v.data.Series = m.Comparison.By, []*dataset.Dimension{m.Comparison.By}
	}
	if len(all) <= budget {
		v.draw(kind, v.data.Rows[m.Column], nil)
		return
	}
	bad := slice.Count(all, isGrave)
	worse, rest := slices.Clone(all[:min(bad, maxRegressions)]), slices.Clone(all[bad:])
	if len(all) <= fewRows {
		slice.SortDescending(worse, rowPriority)
		slice.SortDescending(rest, rowPriority)
	}
	gains := min(maxTold, slice.Count(rest, isMove))
	first := slice.First(worse, max(budget-gains, min(budget, maxTold)))
	others := slice.First(rest, budget-len(first))
	v.draw(kind, slices.Concat(first, others), nil)
	for more := range slices.Chunk(worse[len(first):], plot.MaxRows) {
		v.draw(kind, more, nil)
		if len(v.view.Charts) > 0 {
			v.view.Charts[len(v.view.Charts)-1].Title = "More regressions"
		}
	}
	if drawn := len(worse) + len(others); drawn < len(v.data.Rows[m.Column]) {
		v.remark(fmt.Sprintf("%d of %d rows are drawn: any regressions, and then the largest other changes.",
			drawn, len(v.data.Rows[m.Column])))
	}
}

func isGrave(row *compare.Row) bool { return row.Gravity() > 0 }

// priority puts failures and regressions first, then other changes, each by size.
func priority(c *compare.Change) float64 { return float64(10*c.Gravity()) + prominence(c) }

func rowPriority(row *compare.Row) float64 { return priority(&row.Change) }

// drawRanking adds a chart that shows which side wins: over a sweep, where the lead changes, in each
// of a few cases, or on average.
func (k contest) drawRanking(v *viewer) {
	sweep, split := v.linesViewer(), k.Split()
	switch {
	case sweep != nil && !sweep.isTall() && (split == nil || sweep.showsSplit(split, len(k.Sides))):
	case split != nil && (!k.fitsInBars() || k.dwarfsSomeCase()):
		k.drawSplit(v, split)
	default:
		k.drawPlaces(v)
	}
	if sweep != nil {
		sweep.drawAlongSize()
	}
}

// fitsInBars reports whether every side can have a bar in every case.
func (k contest) fitsInBars() bool {
	return len(k.Contests) > 1 && len(k.Contests)*len(k.Sides) <= screenBars && len(k.Sides) <= maxBarsInGroup
}

// dwarfsSomeCase reports whether the bars of one case would be too short, beside another's, to show who wins it.
func (k contest) dwarfsSomeCase() bool {
	longest := slice.Map(k.Contests, func(c *rank.Case) float64 {
		return max(c.Entries[0].Value, c.Entries[len(c.Entries)-1].Value)
	})
	return slices.Max(longest) > wideRange*slices.Min(longest)
}

// isTall reports whether a chart of lines has more panels than stand side by side.
func (v *viewer) isTall() bool {
	return v.data.Panels != nil && countGroups(compare.EstimateCases(v.amounts(v.data.Columns[0])), v.data.Panels) > 2
}

func (k contest) drawPlaces(v *viewer) {
	if len(k.Contests) == 0 || len(k.Cases) == 1 && k.Cases[0].Failed == nil && !varies(v.amounts(k.Metric.Column)) {
		return
	}
	if k.fitsInBars() {
		v.draw(config.Bars, k.contestedRows(v), nil)
		return
	}
	c := v.newChart(k.Metric.Column)
	c.Kind, c.Panels = plot.Bars, []plot.Panel{{}}
	panel := &c.Panels[0]
	add := func(side *rank.Side, p plot.Point) {
		p.Category = len(panel.Categories)
		label := k.side(side).Text
		if len(side.Contests) < len(k.Contests) {
			label += inBrackets(shareOfCases(len(side.Contests), len(k.Contests)))
		}
		panel.Categories, panel.Points = append(panel.Categories, label), append(panel.Points, p)
	}
	isLong := func(side *rank.Side) bool { return len(k.side(side).Text) > longName }
	budget := k.rowsThatFit(slices.ContainsFunc(k.Sides, isLong))
	if len(k.Contests) == 1 {
		for _, e := range firstAndLast(v, k.Contests[0].Entries, budget) {
			add(e.Side, plot.Point{Value: e.Value, Low: lowOf(e.Estimate), High: e.High})
		}
		v.remarkOnSpread(v.amounts)
		return
	}
	c.Y = k.relativeAxis()
	ranked := slice.Filter(k.Sides, func(side *rank.Side) bool { return !math.IsNaN(side.Relative) })
	if len(ranked) > budget {
		// The last that the finding names is one that did most cases.
		ranked = slice.Filter(ranked, func(side *rank.Side) bool { return !side.IsPartial })
		if left := len(k.Sides) - len(ranked); left > 0 {
			v.remark("The chart leaves out " + unit.Plural(left, "side") + " that did few of the cases.")
		}
	}
	for _, side := range firstAndLast(v, ranked, budget) {
		add(side, plot.Point{Value: side.Relative})
	}
	if len(ranked) == 0 {
		v.view.Charts = nil
	}
}

func (k contest) relativeAxis() plot.Axis {
	title := metricText(k.Metric.Column) + " over the " + k.bestWord() + " in each case, as a geomean"
	return plot.Axis{Title: title, Unit: unit.Parse("×"), Multiples: true, Better: k.Metric.Better}
}

// contestedRows returns the metric's rows, less those of cases that only one side did.
func (k contest) contestedRows(v *viewer) []*compare.Row {
	if left := len(k.Cases) - len(k.Contests); left > 0 {
		v.remark("The chart leaves out " + unit.Plural(left, "case") + " that no two sides completed.")
	}
	cases := dataset.NewGrouper(k.Metric.Comparison.Paired)
	for _, c := range k.Contests {
		cases.Group(c.ID)
	}
	return slice.Filter(k.Metric.Rows(), func(row *compare.Row) bool {
		return row.Reference || cases.Group(row.Case()) < len(k.Contests)
	})
}

// firstAndLast returns as many of a ranking's places as fit, with the last among them.
func firstAndLast[T any](v *viewer, places []T, budget int) []T {
	if len(places) <= budget {
		return places
	}
	v.remark(fmt.Sprintf("The chart has the first %d of %d, and the last.", budget-1, len(places)))
	return append(slices.Clone(places[:budget-1]), places[len(places)-1])
}

// drawValues adds a chart of one metric of plain results: a sweep, or else its worst cases.
func (v *viewer) drawValues() {
	sweep := v.linesViewer()
	if sweep == nil {
		sweep = v.curvesViewer()
	}
	if sweep == nil || sweep.isTall() {
		v.drawWorst()
	}
	if sweep != nil {
		sweep.drawAlongSize()
	}
}

// curvesViewer is linesViewer for only the cases that lie on the curves that the finding tells of.
func (v *viewer) curvesViewer() *viewer {
	scalings := v.scalings()
	if scalings == nil || scalings[0].column != v.data.Columns[0] {
		return nil
	}
	part := *v
	part.data.Cases = nil
	for _, c := range scalings[0].curves {
		part.data.Cases = append(part.data.Cases, compare.EstimateCases(c.Estimates)...)
	}
	lines := part.linesViewer()
	if left := len(v.amounts(scalings[0].column)) - len(part.data.Cases); lines != nil && left > 0 {
		v.remark("The chart leaves out " + unit.Plural(left, "case") + " with too few sizes for a line.")
	}
	return lines
}

func (v *viewer) drawWorst() {
	column := v.data.Columns[0]
	cases := compare.EstimateCases(worstFirst(v.amounts(column)))
	if _, groups := v.groupContests(column); groups != nil {
		cases = compare.EstimateCases(slices.Concat(slice.First(groups, maxTold)...))
	} else if budget := v.rowBudget(cases); len(cases) > budget {
		which := "highest"
		if column.Better == unit.Higher {
			which = "lowest"
		}
		v.remark(fmt.Sprintf("The first chart has the %s %d of %d.", which, budget, len(cases)))
		cases = cases[:budget]
	}
	// Sorted rows would scatter the members of any series.
	part := *v
	part.data.Cases, part.data.Series = cases, []*dataset.Dimension{}
	part.named = dataset.Distinguishing(v.dimensions(), v.data.Cases)
	part.addChart(part.rowKind(column), column)
}

// drawPercentiles adds a chart of a lone case's percentiles of one quantity, if it has several.
func (v *viewer) drawPercentiles(id dataset.CaseID, metrics []*dataset.Column) {
	var panel plot.Panel
	var first *dataset.Column
	var quantity string
	metrics = slice.Filter(metrics, func(c *dataset.Column) bool { return vocabulary.IsPercentile(c.Name) })
	slices.SortStableFunc(metrics, func(a, b *dataset.Column) int {
		p, _, _ := vocabulary.ParsePercentile(a.Name)
		q, _, _ := vocabulary.ParsePercentile(b.Name)
		return cmp.Compare(p, q)
	})
	for _, column := range metrics {
		p, of, _ := vocabulary.ParsePercentile(metricWord(column).Text)
		if first == nil {
			first, quantity = column, of
		}
		factor, converts := column.Unit.To(first.Unit)
		if e := v.Pool.Estimate(id, column); e != nil && converts && of == quantity {
			panel.Points = append(panel.Points, plot.Point{Category: len(panel.Categories), Value: e.Value * factor})
			panel.Categories = append(panel.Categories, p.String())
		}
	}
	// A clock that is too coarse gives only zeros.
	isMeasured := func(p plot.Point) bool { return p.Value != 0 }
	if len(panel.Points) > 1 && slices.ContainsFunc(panel.Points, isMeasured) {
		v.view.Title = titleCase(cmp.Or(quantity, "time") + " by percentile")
		c := v.newChart(first)
		c.Kind, c.Title, c.Y.Title, c.Panels = plot.Bars, v.view.Title, cmp.Or(quantity, "time"), []plot.Panel{panel}
	}
}

// loneTable has a row for each metric of one case.
func (v *viewer) loneTable(id dataset.CaseID, metrics []*dataset.Column) *Table {
	t := &Table{Columns: []Column{{Name: "metric"}, {Role: Amount, Name: "value", Numeric: true}}}
	for _, column := range metrics {
		cell := textCell(unit.Missing)
		if e := v.Pool.Estimate(id, column); e != nil {
			cell = Cell{Figure: v.valueFigure(e), Note: spreadText(e), Value: e.Value}
		}
		t.Rows = append(t.Rows, NewRow(labelCell(metricText(column)), withFailure(cell, v.Pool.Failure(id, column))))
	}
	t.Shown = v.shown(len(t.Rows))
	return t
}
