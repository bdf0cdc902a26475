// Package terminal prints a report's comparisons for people and for scripts: as aligned text,
// as Markdown for a pull request, and as CSV or JSON Lines. It computes no figures.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"benchbook/generator/compare"
	"benchbook/generator/diag"
	"benchbook/generator/parallel"
	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// maxDoubts is how many doubts are spelt out before the rest are only counted.
const maxDoubts = 10

// A Screen is where output goes. The zero Screen is a file or a pipe.
type Screen struct {
	Width  int // in columns; 0 for no limit
	Colour bool
}

// A Format is one way to print a report.
type Format struct {
	Name       string
	Write      func(io.Writer, *report.Report, Screen) error
	ForScripts bool // it has no place for prose, so doubts belong on standard error too
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "text", Write: writeText},
	{Name: "markdown", Write: writeMarkdown},
	{Name: "csv", Write: writeCSV, ForScripts: true},
	{Name: "json", Write: writeJSON, ForScripts: true},
}

// Doubts returns a sentence for each of the first few doubts, after the number by which figures
// refer to it.
func Doubts(r *report.Report) (lines []string) {
	for _, d := range r.Doubts[:min(len(r.Doubts), maxDoubts)] {
		line := d.Message
		if d.Number > 0 {
			line = fmt.Sprintf("[%d] %s", d.Number, line)
		}
		if d.Where != "" {
			line += " (" + d.Where + ")"
		}
		lines = append(lines, line)
	}
	if more := len(r.Doubts) - len(lines); more > 0 {
		lines = append(lines, "And "+unit.Plural(more, "more doubt")+", which `benchbook inspect --findings` lists.")
	}
	return lines
}

// metrics divides the metrics into those that get a table and a sentence about the others.
func metrics(r *report.Report) (shown []*compare.Metric, omitted string) {
	var names []string
	for _, c := range r.Comparisons {
		for _, m := range c.Metrics {
			if m.Supporting {
				names = append(names, m.Name)
			} else {
				shown = append(shown, m)
			}
		}
	}
	if names != nil {
		omitted = "Not shown, unless chosen with --metric: " + diag.Quote(names) + "."
	}
	return shown, omitted
}

// Headings of the columns that stand in for the sentence of advice on a page.
const (
	detectableHeading = "detects"
	runsHeading       = "runs needed"
)

// adviceLegend explains those columns.
const adviceLegend = `An unclear row "detects" any change above that size. About "runs needed" a side would settle it; ` +
	unit.Missing + " means that no number can be given."

// metricView returns a metric's table, and whether it needs the legend. A sentence beside every
// unclear row would bury the changes, so its two figures get a column each.
func metricView(r *report.Report, m *compare.Metric) (view *report.View, advises bool) {
	view = r.MetricTable(m)
	for i, remark := range view.Remarks {
		view.Remarks[i] = strings.Replace(remark, "± and whiskers are", "± is", 1)
	}
	t := view.Tables[0]
	if t.Rest != nil {
		t.Rows = append(t.Rows[:t.Shown], *t.Rest)
	}
	switch {
	case m.Comparison.Rank:
		addColumns(t, []string{"p"}, func(row *report.Row, added []report.Cell) { added[0].Text = report.PText(row.Change.P) })
	case slices.ContainsFunc(t.Rows, func(row report.Row) bool { return row.Change.Verdict == compare.Unclear }):
		advises = true
		verdict := len(t.Columns) - 1
		addColumns(t, []string{detectableHeading, runsHeading}, func(row *report.Row, added []report.Cell) {
			if c := row.Change; c.Verdict == compare.Unclear {
				detectable, runs := report.AdviceFigures(c)
				added[0].Text, added[1].Text = detectable, cmp.Or(runs, unit.Missing)
				if row.Cells[verdict].Note = ""; c.Leans != "" {
					row.Cells[verdict].Note = "may be " + string(c.Leans)
				}
			}
		})
	}
	return view, advises
}

// addColumns adds numeric columns to a table, whose cells in each row fill sets, on any core.
func addColumns(t *report.Table, headings []string, fill func(row *report.Row, added []report.Cell)) {
	first := len(t.Columns)
	for _, heading := range headings {
		t.Columns = append(t.Columns, report.Column{Name: heading, Numeric: true})
	}
	for _, rows := range [][]report.Row{t.Rows, t.Footer} {
		parallel.For(len(rows), rowsPerBatch, func(i int) {
			rows[i].Cells = append(rows[i].Cells, make([]report.Cell, len(headings))...)
			fill(&rows[i], rows[i].Cells[first:])
		})
	}
}
