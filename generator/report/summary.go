package report

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// This file sums up the lines of a comparison's table. In a table of several metrics, each metric
// counts every line on which it has a row, whether or not the others do.

// others returns the row that stands for a tail of one candidate's lines.
func (l *changeLayout) others(lines []*compare.Row) *Row {
	row, ok := l.summary(unit.Plural(len(lines), "other"), lines, nil, true)
	if !ok {
		return nil
	}
	return &row
}

// footer returns the summaries of each candidate's groups of lines, and then of all its lines.
func (l *changeLayout) footer(lines []*compare.Row) []Row {
	first := l.metrics[0]
	var rows []Row
	add := func(lines []*compare.Row, group []*dataset.Dimension) {
		title := "geomean"
		switch {
		case first.Totalled && slices.ContainsFunc(lines, hasFailed):
			title = "total without failed work"
		case first.Totalled:
			title = "total"
		case len(l.metrics) == 1:
			title = fmt.Sprintf("geomean of %d", slice.Count(lines, (*compare.Row).InGeomean))
		}
		if row, ok := l.summary(title, lines, group, false); ok {
			rows = append(rows, row)
		}
	}
	for _, own := range byCandidate(first.Comparison, lines) {
		if groups := own[0].Contrast.Groups; len(groups) > 1 {
			for _, part := range dataset.GroupBy(own, (*compare.Row).Case, groups[0].Group...) {
				add(part, groups[0].Group)
			}
		}
		add(own, nil)
	}
	return rows
}

// byCandidate splits rows by candidate, keeping their order within each.
func byCandidate(c *compare.Comparison, rows []*compare.Row) [][]*compare.Row {
	if len(c.Candidates) == 1 && len(rows) > 0 {
		return [][]*compare.Row{rows}
	}
	of := map[string][]*compare.Row{}
	for _, row := range rows {
		of[row.Contrast.Candidate] = append(of[row.Contrast.Candidate], row)
	}
	var groups [][]*compare.Row
	for _, candidate := range c.Candidates {
		if of[candidate] != nil {
			groups = append(groups, of[candidate])
		}
	}
	return groups
}

// summary sums up some lines of one candidate under a title. Unless the summary is needed, it
// reports false where no metric has several rows, since it would say nothing new.
func (l *changeLayout) summary(title string, lines []*compare.Row, group []*dataset.Dimension, needed bool) (Row, bool) {
	summaries := map[*metricColumns]*compare.Aggregate{}
	var lead analysis.Outcome
	for _, m := range slices.Backward(l.metrics) {
		if s := l.summarize(m, lines, group); s != nil {
			summaries[m], lead.Summary = s, s
			needed = needed || len(s.Rows) > 1
		}
	}
	if !needed || lead.Summary == nil {
		return Row{}, false
	}
	cells := l.appendLine(nil, lead, func(m *metricColumns) analysis.Outcome {
		return analysis.Outcome{Summary: summaries[m]}
	})
	if cells[0].Text == "" {
		cells[0] = textCell(title)
	} else {
		cells[0].Note = title
	}
	// One title cannot count the rows of several metrics, so any that covers fewer lines says so.
	for i, m := range l.metrics {
		if s := summaries[m]; len(l.metrics) > 1 && s != nil && len(s.Rows) < len(lines) {
			cells[len(l.dimensions)+i*columnsEach].Note = fmt.Sprintf("of %d", len(s.Rows))
		}
	}
	return Row{Change: lead.Change(), cells: cells}, true
}

// summarize returns one metric's total or geomean over some lines, or nil if it has none there.
func (l *changeLayout) summarize(m *metricColumns, lines []*compare.Row, group []*dataset.Dimension) *compare.Aggregate {
	rows := lines
	if len(l.metrics) > 1 {
		rows = slice.Filter(slice.Map(lines, m.row), func(row *compare.Row) bool { return row != nil })
	}
	if rows == nil || m.Totalled != l.metrics[0].Totalled {
		return nil
	}
	contrast := rows[0].Contrast
	switch {
	case group == nil && contrast.Reversal != nil:
		return nil // which would average the reversal away
	case group == nil && len(rows) == len(contrast.Rows):
		return contrast.Overall
	}
	s := contrast.Summarize(rows)
	s.Group = group
	return s
}
