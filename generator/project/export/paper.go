package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/render/html"
	"benchbook/generator/report"
)

// withoutRepeatedRows returns a page whose tables end where they are folded, if the appendix has
// the rest. A document cannot fold, and would otherwise interrupt its text to list those rows twice.
func withoutRepeatedRows(page *html.Page) *html.Page {
	inAppendix := map[*compare.Change]bool{}
	for _, v := range page.Appendix {
		for _, t := range v.Tables {
			for _, row := range t.Rows {
				inAppendix[row.Change] = row.Change != nil
			}
		}
	}
	isOnlyHere := func(row report.Row) bool { return !inAppendix[row.Change] }
	return page.WithViews(func(v *report.View) *report.View {
		if slices.Contains(page.Appendix, v) {
			return v
		}
		cut := *v
		cut.Tables, cut.Remarks = slices.Clone(v.Tables), slices.Clone(v.Remarks)
		for i, t := range v.Tables {
			if t.Shown == len(t.Rows) || slices.ContainsFunc(t.Rows[t.Shown:], isOnlyHere) {
				continue
			}
			cut.Tables[i] = t.Cut()
			cut.Remarks = append(cut.Remarks,
				fmt.Sprintf("These are the first %d of %d rows; the others are under Results.", t.Shown, len(t.Rows)))
		}
		return &cut
	})
}

// withNarrowTables returns a view whose tables fit on paper.
func withNarrowTables(v *report.View) *report.View {
	narrow := *v
	narrow.Tables = nil
	for _, t := range v.Tables {
		narrow.Tables = append(narrow.Tables, divide(t)...)
	}
	return &narrow
}

// Widths on paper, in digits of a table's font.
const (
	paperWidth   = 106
	cellPadding  = 2
	maxTextWidth = 14 // longer text wraps
)

// divide splits a table that is too wide for paper into several, which repeat its labels.
// Columns under one heading stay together if they fit.
func divide(t *report.Table) []*report.Table {
	widths := columnWidths(t)
	width := func(first, end int) (sum int) {
		for _, w := range widths[first:end] {
			sum += w
		}
		return sum
	}
	labels := 0
	for labels < len(t.Columns) && t.Columns[labels].Role == report.Label {
		labels++
	}
	room := max(paperWidth-width(0, labels), paperWidth/3)
	if width(labels, len(widths)) <= room {
		return []*report.Table{t}
	}
	var parts []*report.Table
	for first, end := labels, labels; first < len(t.Columns); first = end {
		for end = first + 1; end < len(t.Columns) && width(first, end+1) <= room; {
			end++
		}
		// A verdict means nothing without the change before it.
		for end < len(t.Columns) && !t.Columns[end].Numeric && end > first+1 {
			end--
		}
		if end < len(t.Columns) && t.Columns[end].Group != "" {
			if start := slices.IndexFunc(t.Columns, func(c report.Column) bool { return c.Group == t.Columns[end].Group }); start > first {
				end = start
			}
		}
		pick := func(rows []report.Row) (picked []report.Row) {
			for _, cells := range report.Cells(rows) {
				picked = append(picked, report.NewRow(slices.Concat(cells[:labels], cells[first:end])...))
			}
			return picked
		}
		rows := pick(t.AllRows())
		body := len(rows) - len(t.Footer)
		parts = append(parts, &report.Table{
			Columns: slices.Concat(t.Columns[:labels], t.Columns[first:end]),
			Rows:    rows[:body], Shown: body, Footer: rows[body:],
		})
	}
	return parts
}

// columnWidths estimates the room that each column needs if no number or short word is to break.
func columnWidths(t *report.Table) []int {
	widths := make([]int, len(t.Columns))
	need := func(i int, text string) {
		n := utf8.RuneCountInString(text)
		if !t.Columns[i].Numeric {
			n = min(n, maxTextWidth)
		}
		widths[i] = max(widths[i], n+cellPadding)
	}
	for i, c := range t.Columns {
		for word := range strings.FieldsSeq(c.Name + " " + c.Unit) {
			need(i, word[:min(len(word), maxTextWidth)])
		}
	}
	for _, cells := range report.Cells(t.AllRows()) {
		for i, cell := range cells {
			need(i, cell.Text+strings.Repeat(" !1 ", len(cell.Doubts.Numbers())))
			need(i, cell.Note)
		}
	}
	return widths
}
