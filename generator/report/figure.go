package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

func plain(text string) Figure { return Figure{Text: text} }
func name(text string) Figure  { return Figure{Text: text, IsName: true} }

// say fills each "{}" of a sentence with the next figure.
func say(sentence string, figures ...Figure) (text Text) {
	for i, part := range strings.Split(sentence, "{}") {
		if part != "" {
			text = append(text, plain(part))
		}
		if i < len(figures) {
			text = append(text, figures[i])
		}
	}
	return text
}

func (r *Report) estimateFigure(e *compare.Estimate, text string) Figure {
	if e.Approximate {
		text = "≈ " + text
	}
	return Figure{Text: text, Origin: r.origins.number(origin{estimate: e}), Doubts: r.estimateDoubts(e)}
}

func (r *Report) valueFigure(e *compare.Estimate) Figure {
	return r.estimateFigure(e, unit.Format(e.Value, e.Column.Unit))
}

func (r *Report) rowFigure(row *compare.Row, text string) Figure {
	return Figure{Text: text, Origin: r.origins.number(origin{row: row}), Doubts: r.rowDoubts(row)}
}

func (r *Report) summaryFigure(s *compare.Aggregate, text string) Figure {
	return Figure{Text: text, Origin: r.origins.number(origin{summary: s}), Doubts: r.rowDoubts(s.Rows...)}
}

// An outcome is a row or a summary, which prose, tables and claims treat alike.
type outcome struct {
	row     *compare.Row
	summary *compare.Aggregate
}

func (o outcome) change() *compare.Change {
	if o.row != nil {
		return &o.row.Change
	}
	return &o.summary.Change
}

func (o outcome) contrast() *compare.Contrast {
	if o.row != nil {
		return o.row.Contrast
	}
	return o.summary.Contrast
}

// values returns the two sides, NaN where absent.
func (o outcome) values() (baseline, candidate float64) {
	if o.row != nil {
		return valueOf(o.row.Baseline), valueOf(o.row.Candidate)
	}
	return o.summary.Baseline, o.summary.Candidate
}

// share returns the outcome's part of its total's difference.
func (o outcome) share() float64 {
	if o.row != nil {
		return o.row.Share
	} else if !o.summary.Total || o.summary.Contrast.Overall.Difference == 0 {
		return math.NaN()
	}
	return o.summary.Difference / o.summary.Contrast.Overall.Difference
}

// label returns the outcome's value of a dimension, or "" if its rows differ in it.
func (o outcome) label(d *dataset.Dimension) string {
	switch {
	case d == o.contrast().Metric.Comparison.By:
		return o.contrast().Candidate
	case o.row != nil:
		return d.Value(o.row.Case())
	case slices.Contains(o.summary.Group, d):
		return d.Value(o.summary.Rows[0].Case())
	}
	return ""
}

func (r *Report) figure(o outcome, text string) Figure {
	if o.row != nil {
		return r.rowFigure(o.row, text)
	}
	return r.summaryFigure(o.summary, text)
}

// sides returns the two values of an outcome as figures, printed by format.
func (r *Report) sides(o outcome, format func(float64) string) (baseline, candidate Figure) {
	if o.summary != nil {
		return r.figure(o, format(o.summary.Baseline)), r.figure(o, format(o.summary.Candidate))
	}
	side := func(e *compare.Estimate) Figure {
		if e == nil {
			return plain(unit.Missing)
		}
		return r.estimateFigure(e, format(e.Value))
	}
	return side(o.row.Baseline), side(o.row.Candidate)
}

func valueOf(e *compare.Estimate) float64 {
	if e == nil {
		return math.NaN()
	}
	return e.Value
}

// ratioText prints a small change as a percentage and a large one as a multiple.
func ratioText(ratio float64) string {
	if ratio >= 1.995 {
		return unit.Ratio(ratio)
	}
	return unit.Change(ratio)
}

// changeText prints a change: a difference where there is no ratio or the metric is a percentage.
func changeText(c *compare.Change, u unit.Unit) string {
	switch {
	case c.Verdict == compare.Added || c.Verdict == compare.Removed:
		return unit.Missing
	case math.IsNaN(c.Ratio) && c.Difference == 0:
		return "0"
	case math.IsNaN(c.Ratio) || u.Base == unit.Percent:
		return differenceText(c.Difference, u)
	}
	return ratioText(c.Ratio)
}

func differenceText(difference float64, u unit.Unit) string {
	scale, _ := unit.SharedScale(u, []float64{difference})
	if u.Base == unit.Percent {
		scale.Label = "points"
	}
	if difference > 0 {
		return "+" + scale.Format(difference)
	}
	return scale.Format(difference)
}

// percentText prints a threshold with no more digits than it has.
func percentText(fraction float64) string {
	return strconv.FormatFloat(unit.Convert(fraction, 100), 'f', -1, 64) + "%"
}

// labelText names a value of a dimension. A bare number means nothing without the dimension's name.
func labelText(d *dataset.Dimension, value string) string {
	is := func(word string) bool { return strings.EqualFold(strings.TrimLeft(value, "+-"), word) }
	if _, isFinite := dataset.ParseLabel(value); isFinite || is("inf") || is("infinity") || is("nan") || value == "true" || value == "false" {
		return d.Name + " " + value
	}
	return value
}

// caseText names a case by its values of some dimensions.
func caseText(id dataset.CaseID, dimensions []*dataset.Dimension) string {
	var parts []string
	for _, d := range dimensions {
		if value := d.Value(id); value != "" {
			parts = append(parts, labelText(d, value))
		}
	}
	return strings.Join(parts, ", ")
}

// metricText names a metric in prose. One that is called by its unit alone, like "ms", is a time.
func metricText(c *dataset.Column) string {
	switch isAdjective := c.Name == "self" || c.Name == "total"; {
	case c.Unit.IsTime() && c.Name == c.Unit.Name:
		return "time"
	case isAdjective && c.Unit.IsTime():
		return c.Name + " time"
	case isAdjective && c.Additive:
		return c.Name + " cost"
	}
	return c.Name
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// varying returns the dimensions in which some cases differ.
func varying(dimensions []*dataset.Dimension, cases []dataset.CaseID) (found []*dataset.Dimension) {
	for _, d := range dimensions {
		if slices.ContainsFunc(cases, func(id dataset.CaseID) bool { return d.Code(id) != d.Code(cases[0]) }) {
			found = append(found, d)
		}
	}
	return found
}

// distinguishing returns as few of the dimensions as tell the cases apart, given some others.
func distinguishing(dimensions []*dataset.Dimension, cases []dataset.CaseID, given ...*dataset.Dimension) []*dataset.Dimension {
	all := slices.Clone(given)
	for _, d := range varying(dimensions, cases) {
		if !slices.Contains(all, d) && !dataset.Determines(cases, all, d) {
			all = append(all, d)
		}
	}
	return all[len(given):]
}

func rowCases(rows []*compare.Row) []dataset.CaseID {
	return mapped(rows, (*compare.Row).Case)
}

func estimateCase(e *compare.Estimate) dataset.CaseID { return e.Case }

func mapped[T, U any](items []T, f func(T) U) []U {
	results := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		results = append(results, f(item))
	}
	return results
}

func filtered[T any](items []T, keep func(T) bool) (kept []T) {
	for i, item := range items {
		if keep(item) {
			if kept == nil {
				kept = make([]T, 0, len(items)-i)
			}
			kept = append(kept, item)
		}
	}
	return kept
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
