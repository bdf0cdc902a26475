package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

const importEnds = "where the import ends"

// changeTable lists failures, and then changes event by event. If it is brief, what most benchmarks
// did together takes one row.
func (t *timeline) changeTable(outages []*trend.Outage, events []*trend.Event, brief bool) *Table {
	table := &Table{Columns: []Column{{Name: t.trend.Over.Name}}}
	for _, d := range t.named {
		table.Columns = append(table.Columns, Column{Name: d.Name})
	}
	table.Columns = append(table.Columns,
		Column{Name: "metric"},
		Column{Role: Amount, Name: "before", Numeric: true},
		Column{Role: Amount, Name: "after", Numeric: true},
		Column{Role: Change, Name: "change", Numeric: true},
		Column{Role: Verdict, Name: "verdict"})
	for _, o := range outages {
		table.Rows = append(table.Rows, t.outageRow(o))
	}
	for _, e := range events {
		for _, cause := range e.Causes {
			if brief && cause.Together() != nil {
				table.Rows = append(table.Rows, t.togetherRow(e, cause))
				continue
			}
			for _, c := range cause.Changes {
				table.Rows = append(table.Rows, t.changeRow(e, c))
			}
		}
	}
	table.Shown = min(len(table.Rows), maxShown)
	return table
}

// placeCells are the cells that say where a row's change came, and to what.
func (t *timeline) placeCells(where string, id dataset.CaseID, column *dataset.Column) []Cell {
	return slices.Concat([]Cell{labelCell(where)}, labelCells(id, t.named), []Cell{labelCell(metricText(column))})
}

func verdictCell(verdict compare.Verdict, notes ...string) Cell {
	return Cell{Figure: plain(string(verdict)), Note: strings.Join(notes, ", "), Value: math.NaN(), Verdict: verdict}
}

func changeVerdict(c *trend.Change, notes []string) Cell {
	cell := verdictCell(c.Verdict, notes...)
	if c.Kind == trend.Unconfirmed {
		cell.Text = "looks " + cell.Text
	}
	return cell
}

func (t *timeline) changeRow(e *trend.Event, c *trend.Change) Row {
	size, before, after := t.figures(c)
	verdict := changeVerdict(c, t.status(c))
	verdict.Link = t.chartLink(c.Series.Case(), c.Series.Column, c.Range().At)
	cells := append(t.placeCells(t.rangeText(e.Range), c.Series.Case(), c.Series.Column),
		Cell{Figure: before, Value: c.Before.Value},
		Cell{Figure: after, Value: c.After.Value},
		Cell{Figure: size, Value: c.Ratio(), Verdict: c.Verdict},
		verdict)
	return Row{cells: cells, Change: &compare.Change{Verdict: c.Verdict, Ratio: c.Ratio()}}
}

func (t *timeline) togetherRow(e *trend.Event, cause *trend.Cause) Row {
	c, together := cause.Changes[0], cause.Together()
	cells := t.placeCells(t.rangeText(e.Range), c.Series.Case(), c.Series.Column)
	label := fmt.Sprintf("%d of %d together", together.Moved, together.Of)
	for i, d := range t.named {
		if !trend.DescribesMachine(d) {
			cells[1+i], label = textCell(label), ""
		}
	}
	var notes []string
	if c == c.Series.Switch {
		notes = append(notes, importEnds)
	}
	if cause.MayBeMachine() {
		notes = append(notes, "may be the machine")
	}
	if cause.Unmeasured() {
		notes = append(notes, "no longer measured")
	} else if c.Verdict == compare.Worse && c.Kind != trend.Unconfirmed && !cause.Stands() {
		notes = append(notes, "since gone")
	}
	size := Cell{Figure: t.togetherFigure(cause), Value: cause.UsualRatio(), Verdict: c.Verdict}
	cells = append(cells, textCell(""), textCell(""), size, changeVerdict(c, notes))
	return Row{cells: cells, Change: &compare.Change{Verdict: c.Verdict, Ratio: size.Value}}
}

func (t *timeline) outageRow(o *trend.Outage) Row {
	where := t.trend.Points[o.First].Label
	if o.From >= 0 {
		where = t.rangeText(trend.Range{From: o.From, At: o.First, To: o.First})
	}
	notes := []string{o.Why.String() + " in " + unit.Plural(o.Runs, "run")}
	if o.Mended >= 0 {
		notes = append(notes, "mended at "+diag.Printable(t.trend.Points[o.Mended].Label))
	} else if !o.Stands {
		notes = append(notes, "no longer run")
	}
	cells := append(t.placeCells(where, o.Case, o.Column), textCell(""), textCell(""), textCell(""))
	verdict := verdictCell(compare.Failed, notes...)
	if hasWorked := o.From >= 0 || o.Mended >= 0; hasWorked {
		verdict.Link = t.chartLink(o.Case, o.Column, o.First)
	}
	cells = append(cells, verdict)
	return Row{cells: cells, Change: &compare.Change{Verdict: compare.Failed, Ratio: math.NaN()}}
}

// status says what sort of change it was, and what became of it.
func (t *timeline) status(c *trend.Change) (notes []string) {
	s := c.Series
	if c.Kind == trend.Drift {
		notes = append(notes, "drift")
	}
	if c.Together != nil {
		notes = append(notes, "with most others")
	}
	if c.TwoModes {
		notes = append(notes, "may be noise with two modes")
	}
	switch {
	case c == s.Switch:
		notes = append(notes, importEnds, "may be the machine")
	case c == s.Early:
		notes = append(notes, "too few runs before it")
	case c.Kind == trend.Unconfirmed:
		notes = append(notes, "not yet confirmed")
	case c.Undone != nil:
		notes = append(notes, "undone at "+diag.Printable(t.label(s, c.Undone.At)))
	case s.Successor != nil:
		notes = append(notes, "no longer measured", "perhaps now "+diag.Printable(t.seriesName(s.Successor)))
	case s.Retired:
		notes = append(notes, "no longer measured")
	case isPartlyUndone(c):
		notes = append(notes, moveText(c.Before.Value, c.Remains, s.Column.Unit)+" remains")
	}
	return notes
}
