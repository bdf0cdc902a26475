package report

import (
	"cmp"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/render/chart"
	"benchbook/generator/unit"
)

// byContrast splits rows by candidate, keeping their order.
func byContrast(m *compare.Metric, rows []*compare.Row) (groups [][]*compare.Row) {
	if len(m.Contrasts) == 1 && len(rows) > 0 {
		return [][]*compare.Row{rows}
	}
	of := map[*compare.Contrast][]*compare.Row{}
	for _, row := range rows {
		of[row.Contrast] = append(of[row.Contrast], row)
	}
	for _, contrast := range m.Contrasts {
		if of[contrast] != nil {
			groups = append(groups, of[contrast])
		}
	}
	return groups
}

// addWaterfalls walks from the baseline's total to each candidate's, largest step first.
func (v *viewer) addWaterfalls(column *dataset.Column) error {
	m := v.comparison.Metric(column)
	if !m.Totalled {
		return failf("a waterfall needs rows that add up").WithHint("list " + dataset.Key(column.Name) + " in the comparison's total")
	}
	c := v.newChart(column)
	c.Kind = chart.Waterfall
	top := cmp.Or(v.block.Top, breakdownRows)
	for _, rows := range byContrast(m, v.rows[column]) {
		total := compare.Total(rows)
		rows = filtered(total.Rows, func(row *compare.Row) bool { return row.Difference != 0 })
		sortDescending(rows, rowOrders["difference"])
		var panel chart.Panel
		step := func(label string, value float64, tone chart.Tone) {
			panel.Points = append(panel.Points, chart.Point{Category: len(panel.Categories), Value: value, Tone: tone})
			panel.Categories = append(panel.Categories, label)
		}
		step(labelText(v.comparison.By, v.comparison.Baseline), total.Baseline, chart.Total)
		names := distinguishing(v.comparison.Paired, rowCases(rows[:min(len(rows), top)]))
		for i, row := range rows {
			if i == top && len(rows) > top+1 {
				step(unit.Plural(len(rows)-top, "other"), compare.Total(rows[top:]).Difference, chart.Neutral)
				break
			}
			step(cmp.Or(caseText(row.Case(), names), caseText(row.Case(), v.comparison.Paired)), row.Difference, chart.Neutral)
		}
		step(labelText(v.comparison.By, total.Contrast.Candidate), total.Candidate, chart.Total)
		c.Panels = append(c.Panels, panel)
	}
	return nil
}

// profiles returns the call stacks behind a metric.
func (r *Report) profiles(column *dataset.Column) []dataset.Profile {
	return filtered(r.Pool.Table.Profiles, func(p dataset.Profile) bool {
		_, converts := p.Metric.Unit.To(column.Unit)
		return converts && column.Is(p.Metric.Name)
	})
}

// addFlames draws each candidate's calls coloured by their change, or else each profile alone.
func (v *viewer) addFlames(column *dataset.Column) error {
	profiles := v.profiles(column)
	if profiles == nil {
		return failf("%s has no call stacks for a flame graph", column.Name).WithHint("pprof files and folded stacks have them")
	}
	// Profiles with the same labels are repeats, so the graph shows their mean.
	weigh := func(repeats []dataset.Profile, value, baseline float64) []chart.Weighted {
		return mapped(repeats, func(p dataset.Profile) chart.Weighted {
			factor, _ := p.Metric.Unit.To(column.Unit)
			factor /= float64(len(repeats))
			p.Functions = mapped(p.Functions, dataset.HideHome)
			return chart.Weighted{Profile: p, Value: value * factor, Baseline: baseline * factor}
		})
	}
	draw := func(title string, profiles []chart.Weighted) *chart.Chart {
		c := v.newChart(column)
		c.Kind, c.Title, c.Root = chart.Flame, title, chart.NewRoot(profiles...)
		return c
	}
	if v.comparison == nil {
		for len(profiles) > 0 {
			labels := profiles[0].Labels
			alike := func(p dataset.Profile) bool { return slices.Equal(p.Labels, labels) }
			title := "Flame graph"
			for _, l := range labels {
				title += ", " + l.Value
			}
			draw(title, weigh(filtered(profiles, alike), 1, 0))
			profiles = slices.DeleteFunc(profiles, alike)
		}
		return nil
	}
	by := v.comparison.By
	side := func(value string) []dataset.Profile {
		return filtered(profiles, func(p dataset.Profile) bool {
			return slices.ContainsFunc(p.Labels, func(l dataset.Label) bool { return l.Name == by.Name && l.Value == value })
		})
	}
	baseline := v.comparison.Baseline
	if repeats := side(baseline); repeats != nil {
		draw("Flame graph of "+labelText(by, baseline), weigh(repeats, 1, 0))
	}
	for _, candidate := range v.comparison.Candidates {
		if repeats := side(candidate); repeats != nil {
			title := "Flame graph of " + labelText(by, candidate) + ", coloured by the change from " + labelText(by, baseline)
			draw(title, append(weigh(repeats, 1, 0), weigh(side(baseline), 0, 1)...)).Differential = true
		}
	}
	return nil
}
