package report

import (
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// This file sets a few candidates across one table. In a comment, that takes the place of both a
// ranking and a row for each candidate in each case.

func (r *Report) fitsAcross(m *compare.Metric) bool {
	// Without the baseline's value, a cell would have no change to give.
	lacksBaseline := func(row *compare.Row) bool { return row.Baseline == nil }
	isUnfit := func(c *compare.Contrast) bool {
		return len(c.Rows) > maxRankedDown || slices.ContainsFunc(c.Rows, lacksBaseline)
	}
	return isContest(m) && !r.isOpenContest(m) && len(m.Contrasts) <= fewAcross && !slices.ContainsFunc(m.Contrasts, isUnfit)
}

// CommentTable is MetricTable, with the candidates across it where they fit.
func (r *Report) CommentTable(m *compare.Metric) *View {
	if !r.fitsAcross(m) {
		return r.MetricTable(m)
	}
	v := (&builder{Report: r}).metricViewer(m, config.View{Kind: config.Table})
	v.view.Title, v.view.Tables = v.defaultTitle(), []*Table{v.acrossTable(m)}
	return v.view
}

// acrossTable has a row for each case, with the baseline's value and each candidate's change.
// A row's own Change is the gravest of those.
func (v *viewer) acrossTable(m *compare.Metric) *Table {
	rows, c := slices.DeleteFunc(slices.Clone(m.Rows()), isReference), m.Comparison
	slice.SortDescending(rows, rowPriority)
	metric := v.metricColumns(m.Column)
	metric.interval, metric.verdict = false, false
	layout := &changeLayout{Report: v.Report, metrics: []*metricColumns{metric}}
	dimensions, columns := v.labelColumns(c.Paired, compare.RowCases(rows))
	t := &Table{Columns: append(columns, amountColumn(c.By.Describe(c.Baseline), m.Column, metric.scaler.label()))}
	for _, contrast := range m.Contrasts {
		t.Columns = append(t.Columns, Column{Role: Change, Name: c.By.Describe(contrast.Candidate), Numeric: true})
	}
	for _, own := range dataset.GroupBy(rows, (*compare.Row).Case, c.Paired...) {
		values := slices.Repeat([]Cell{textCell("")}, 1+len(m.Contrasts))
		for _, row := range own {
			cells := layout.appendMetric(nil, metric, analysis.Outcome{Row: row})
			baseline, candidate, change := cells[0], cells[1], cells[2]
			if candidate.Verdict == compare.Failed {
				change = candidate // since it has no change to give
			}
			values[0], values[1+slices.Index(m.Contrasts, row.Contrast)] = baseline, change
		}
		t.Rows = append(t.Rows, Row{Change: &own[0].Change, cells: append(labelCells(own[0].Case(), dimensions), values...)})
	}
	t.Shown = len(t.Rows)
	return t
}
