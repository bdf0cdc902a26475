// Package text prints a report's comparisons for people and for scripts: as aligned text,
// as Markdown for a pull request, and as CSV or JSON Lines. It computes no figures.
package text

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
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
func metricView(r *report.Report, m *compare.Metric) (view *report.View, t table, advises bool) {
	view = r.MetricTable(m)
	for i, remark := range view.Remarks {
		view.Remarks[i] = strings.Replace(remark, "± and whiskers are", "± is", 1)
	}
	if t.Table = view.Tables[0]; t.Rest != nil {
		t.Rows = append(t.Rows[:t.Shown], *t.Rest)
	}
	switch {
	case m.Comparison.Rank:
		t.Columns, t.extend = append(t.Columns, report.Column{Name: "p", Numeric: true}), appendP
	case slices.ContainsFunc(t.Rows, func(row report.Row) bool { return row.Change.Verdict == compare.Unclear }):
		t.Columns = append(t.Columns, report.Column{Name: detectableHeading, Numeric: true}, report.Column{Name: runsHeading, Numeric: true})
		t.extend, advises = appendAdvice, true
	}
	return view, t, advises
}

func textCell(text string) report.Cell { return report.Cell{Figure: report.Figure{Text: text}} }

func appendP(cells []report.Cell, c *compare.Change) []report.Cell {
	return append(cells, textCell(report.PText(c.P)))
}

func appendAdvice(cells []report.Cell, c *compare.Change) []report.Cell {
	if c.Verdict != compare.Unclear {
		return append(cells, textCell(""), textCell(""))
	}
	detectable, runs := report.AdviceFigures(c)
	return append(cells, textCell(detectable), textCell(cmp.Or(runs, unit.Missing)))
}
