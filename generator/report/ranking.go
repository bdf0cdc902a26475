package report

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/rank"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// These bound a ranking's table. Past them it has only each side's summary.
const (
	maxRankedAcross = 16
	maxRankedDown   = 500
)

// fewAcross is how many columns of ratios fit on a page.
const fewAcross = 6

// leastFraction is the smallest ratio that is easy to read. Below it, "1358×" says more than "0.000736×".
const leastFraction = 0.01

// ranksOnly reports whether a metric's ranking says all there is to say, since nobody chose its baseline.
func (r *Report) ranksOnly(m *compare.Metric) bool {
	if !r.isOpenContest(m) {
		return false
	}
	rows := 0
	for _, c := range m.Contrasts {
		rows += len(c.Rows)
	}
	return rows <= maxRankedDown && len(m.Contrasts) < maxRankedAcross
}

// rankingView returns a view with a table of all sides against the best in each case.
func (k contest) rankingView() *View {
	v := (&builder{Report: k.Report}).metricViewer(k.Metric, config.View{Kind: config.Table})
	v.terse, v.view.Title = true, k.title()
	t := k.table(v)
	if k.isBrief {
		t.Columns[0].Name = FirstHeading(k.Metric, t.Columns[0])
	}
	v.view.Tables = []*Table{t}
	return v.view
}

func (k contest) title() string {
	by := k.Metric.Comparison.By.Name
	if k.isGuessed(k.Metric.Comparison) && (by == dataset.Section || by == dataset.Variant) {
		return titleCase(metricText(k.Metric.Column) + ", ranked") // the reader never chose that word
	}
	return titleCase(metricText(k.Metric.Column) + " by " + by)
}

func (k contest) bestWord() string {
	if k.Metric.Better == unit.Unknown {
		return "lowest"
	}
	return "best"
}

func (k contest) winsWord() string {
	if k.Metric.Better == unit.Unknown {
		return "times lowest"
	}
	return "wins"
}

// table sets the sides against the best in each case, and adds its remarks to a view.
func (k contest) table(v *viewer) (t *Table) {
	var values []float64
	for _, c := range k.Cases {
		for _, e := range c.Entries {
			values = append(values, e.Value)
			k.isInverted = k.isInverted || e.Relative < leastFraction
		}
	}
	scale := k.scalerFor(k.Metric.Column, values)
	switch {
	case len(k.Cases) == 1:
		t = k.loneTable(scale)
	case len(k.Sides) > fewAcross && len(k.Cases) <= fewAcross:
		t = k.sideTable(scale)
		v.remark("Each ratio is to the " + k.bestWord() + " in its column.")
	case len(k.Sides) <= maxRankedAcross && len(k.Cases) <= maxRankedDown:
		t = k.caseTable(v, scale)
		v.remark("Each ratio is to the " + k.bestWord() + " in its row.")
	default:
		t = k.summaryTable()
		v.remark("Each geomean is of ratios to the " + k.bestWord() + " in each case.")
	}
	t.Shown = v.shown(len(t.Rows))
	if k.isInverted {
		v.remark("Ratios say how many times higher the best is.")
	}
	if !k.isBrief {
		k.remarkOnValues(v)
	}
	v.remarkOnSides()
	return t
}

func (k contest) remarkOnValues(v *viewer) {
	if len(k.Cases) == 1 {
		v.remarkOnSpread(v.amounts)
	} else {
		v.remark(capitalize(basisClause(compare.SideEstimates(k.Metric.Rows()))) + ".")
	}
	v.remark(directionRemark(v.data.Columns))
}

// relativeCell gives an entry's ratio to the best, and marks a clear winner.
func (k contest) relativeCell(c *rank.Case, e rank.Entry) Cell {
	best := c.Entries[0]
	if math.IsNaN(e.Relative) || len(c.Entries) == 1 {
		return textCell(unit.Missing)
	}
	doubts := k.Doubts.OfEstimate(e.Estimate) | k.Doubts.OfEstimate(best.Estimate)
	cell := Cell{Figure: Figure{Text: unit.Ratio(e.Relative), Doubts: doubts}, Value: e.Relative}
	cell.Origin = ratioOrigin{e.Estimate, best.Estimate}
	if k.isInverted {
		cell.Text, cell.Value, cell.Origin = unit.Ratio(1/e.Relative), 1/e.Relative, ratioOrigin{best.Estimate, e.Estimate}
	}
	if e.Side == c.Winner && k.Metric.Better != unit.Unknown {
		cell.Verdict = compare.Better
	}
	return cell
}

// loneTable has a row for each side.
func (k contest) loneTable(scale scaler) *Table {
	c := k.Cases[0]
	heading := "against the " + k.bestWord()
	if k.isInverted {
		heading = "behind the best"
	}
	t := &Table{Columns: []Column{
		{Name: k.Metric.Comparison.By.Name},
		amountColumn(metricText(k.Metric.Column), k.Metric.Column, scale.label()),
		{Role: Relative, Name: heading, Numeric: true},
	}}
	for i, e := range c.Entries {
		text := scale.among(e.Value).format(e.Value)
		value := Cell{Figure: k.estimateFigure(e.Estimate, text), Value: e.Value}
		if !k.isBrief {
			value.Note = spreadText(e.Estimate)
		}
		relative := k.relativeCell(c, e)
		if i > 0 && !k.Differ(c.Entries[0], e) {
			relative.Note = "too close to call"
		}
		t.Rows = append(t.Rows, NewRow(labelCell(e.Side.Name), value, relative))
	}
	for _, e := range c.Failed {
		t.Rows = append(t.Rows, NewRow(labelCell(e.Side.Name), failedCell(e), textCell("")))
	}
	return t
}

func failedCell(e rank.Entry) Cell {
	cell := textCell(e.Failure.String())
	cell.Verdict = compare.Failed
	return cell
}

// caseTable has a row for each case and a column for each side.
func (k contest) caseTable(v *viewer, scale scaler) *Table {
	id := func(c *rank.Case) dataset.CaseID { return c.ID }
	cases := bySize(k.Cases, id, k.Metric.Comparison.Paired)
	dimensions, columns := v.labelColumns(k.Metric.Comparison.Paired, slice.Map(cases, id))
	t := &Table{Columns: append(columns, amountColumn(k.bestWord(), k.Metric.Column, scale.label()))}
	for _, side := range k.Sides {
		t.Columns = append(t.Columns, Column{Role: Relative, Name: k.Metric.Comparison.By.Describe(side.Name), Numeric: true})
	}
	for _, c := range cases {
		cells := append(labelCells(c.ID, dimensions), k.bestCell(c, scale))
		for _, side := range k.Sides {
			cells = append(cells, k.sideCell(c, side))
		}
		t.Rows = append(t.Rows, NewRow(cells...))
	}
	footer := func(title string, cell func(*rank.Side) Cell) Row {
		cells := append([]Cell{textCell(title)}, slices.Repeat([]Cell{textCell("")}, len(dimensions))...)
		return NewRow(append(cells, slice.Map(k.Sides, cell)...)...)
	}
	t.Footer = []Row{footer("geomean", k.meanCell), footer(k.winsWord(), winsCell)}
	return t
}

// sideTable is caseTable on its side, for many sides in a few cases.
func (k contest) sideTable(scale scaler) *Table {
	t := k.summaryTable()
	best := []Cell{textCell(k.bestWord() + inBrackets(scale.label())), textCell(""), textCell("")}
	for _, c := range bySize(k.Cases, func(c *rank.Case) dataset.CaseID { return c.ID }, k.Metric.Comparison.Paired) {
		t.Columns = append(t.Columns, Column{Role: Relative, Name: k.caseName(c).Text, Numeric: true})
		for i, side := range k.Sides {
			t.Rows[i].cells = append(t.Rows[i].cells, k.sideCell(c, side))
		}
		best = append(best, k.bestCell(c, scale))
	}
	t.Footer = []Row{NewRow(best...)}
	return t
}

func (k contest) bestCell(c *rank.Case, scale scaler) Cell {
	if len(c.Entries) == 0 {
		return textCell(unit.Missing)
	}
	best := c.Entries[0]
	return Cell{Figure: k.estimateFigure(best.Estimate, scale.among(best.Value).format(best.Value)), Value: best.Value}
}

func (k contest) sideCell(c *rank.Case, side *rank.Side) Cell {
	if i := slices.IndexFunc(c.Failed, func(e rank.Entry) bool { return e.Side == side }); i >= 0 {
		return failedCell(c.Failed[i])
	}
	e, ok := c.Entry(side)
	if !ok {
		return textCell("")
	}
	cell := k.relativeCell(c, e)
	if math.IsNaN(cell.Value) {
		cell.Note = k.valueFigure(e.Estimate).Text // which no ratio leads to
	}
	return cell
}

func (k contest) meanCell(side *rank.Side) Cell {
	var pairs [][2]rank.Entry
	for _, c := range side.Contests {
		if e, ok := c.Entry(side); ok && !math.IsNaN(e.Relative) {
			pairs = append(pairs, [2]rank.Entry{e, c.Entries[0]})
		}
	}
	if pairs == nil {
		return textCell(unit.Missing)
	}
	subject := metricText(k.Metric.Column) + ", " + side.Name + " against the " + k.bestWord()
	mean := side.Relative
	if k.isInverted {
		subject, mean = metricText(k.Metric.Column)+", the best against "+side.Name, 1/mean
		pairs = slice.Map(pairs, func(pair [2]rank.Entry) [2]rank.Entry { return [2]rank.Entry{pair[1], pair[0]} })
	}
	cell := Cell{Figure: Figure{Text: unit.Ratio(mean), Origin: meanOfRatios(subject, mean, pairs)}, Value: mean}
	if len(pairs) < len(k.Contests) {
		cell.Note = fmt.Sprintf("of %d", len(pairs))
	}
	return cell
}

func winsCell(side *rank.Side) Cell {
	return Cell{Figure: plain(unit.Fixed(float64(len(side.Wins)), 0)), Value: float64(len(side.Wins))}
}

// summaryTable has a row for each side, and no cases.
func (k contest) summaryTable() *Table {
	t := &Table{Columns: []Column{
		{Name: k.Metric.Comparison.By.Name},
		{Role: Relative, Name: "geomean", Numeric: true},
		{Role: Other, Name: k.winsWord(), Numeric: true},
	}}
	for _, side := range k.Sides {
		t.Rows = append(t.Rows, NewRow(labelCell(side.Name), k.meanCell(side), winsCell(side)))
	}
	return t
}

// bySize returns items with those that differ only in a size in their names gathered, and in its order.
func bySize[T any](items []T, caseOf func(T) dataset.CaseID, dimensions []*dataset.Dimension) []T {
	split := dataset.WithSizes(dimensions)
	if len(split) == len(dimensions) {
		return items
	}
	// The size follows the first dimension that is new.
	size := split[1+slices.IndexFunc(split, func(d *dataset.Dimension) bool { return !slices.Contains(dimensions, d) })]
	groups := dataset.GroupBy(items, caseOf, slice.Filter(split, func(d *dataset.Dimension) bool { return d != size })...)
	for _, group := range groups {
		slice.SortDescending(group, func(item T) float64 {
			v, _ := size.Size(caseOf(item))
			return -v
		})
	}
	return slices.Concat(groups...)
}
