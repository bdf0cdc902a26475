package report

import (
	"cmp"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
)

// addWaterfalls walks from the baseline's total to each candidate's, largest step first.
func (v *viewer) addWaterfalls(column *dataset.Column) error {
	m := v.data.Comparison.Metric(column)
	if !m.Totalled {
		return failf("a waterfall needs rows that add up").
			WithHint("list " + dataset.Key(column.Name) + " in the comparison's total")
	}
	c := v.newChart(column)
	c.Kind = plot.Waterfall
	top := cmp.Or(v.data.Block.Top, breakdownRows)
	for _, rows := range byCandidate(m.Comparison, v.data.Rows[column]) {
		total := compare.Total(rows)
		if slices.ContainsFunc(rows, hasFailed) {
			c.Y.Title = metricText(column) + " without failed work"
			v.remark("Both totals leave out each case that failed on either side.")
		}
		rows = slice.Filter(total.Rows, func(row *compare.Row) bool { return row.Difference != 0 })
		slice.SortDescending(rows, analysis.ByDifference)
		var panel plot.Panel
		step := func(label string, value float64, tone plot.Tone) {
			panel.Points = append(panel.Points, plot.Point{Category: len(panel.Categories), Value: value, Tone: tone})
			panel.Categories = append(panel.Categories, label)
		}
		step(v.data.Comparison.By.Describe(v.data.Comparison.Baseline), total.Baseline, plot.Total)
		names := dataset.Distinguishing(v.data.Comparison.Paired, compare.RowCases(rows[:min(len(rows), top)]))
		for i, row := range rows {
			if i == top && len(rows) > top+1 {
				step(unit.Plural(len(rows)-top, "other"), compare.Total(rows[top:]).Difference, plot.Neutral)
				break
			}
			label := cmp.Or(dataset.DescribeCase(row.Case(), names), dataset.NameCase(row.Case(), m.Comparison.Paired))
			step(label, row.Difference, plot.Neutral)
		}
		if len(names) == 1 && names[0].Name == dataset.Function {
			dropImportPaths(panel.Categories[1:])
		}
		step(v.data.Comparison.By.Describe(total.Contrast.Candidate), total.Candidate, plot.Total)
		c.Panels = append(c.Panels, panel)
	}
	return nil
}

// dropImportPaths shortens the names of functions, unless two would then be alike.
func dropImportPaths(functions []string) {
	short := slice.Map(functions, plot.WithoutImportPath)
	if len(slices.Compact(slices.Sorted(slices.Values(short)))) == len(short) {
		copy(functions, short)
	}
}

// profiles returns the call stacks behind a metric.
func (r *Report) profiles(column *dataset.Column) []dataset.Profile {
	return slice.Filter(r.Pool.Table.Profiles, func(p dataset.Profile) bool {
		_, converts := p.Metric.Unit.To(column.Unit)
		return converts && column.Is(p.Metric.Name)
	})
}

// addFlames draws each candidate's calls coloured by their change, or else each profile alone.
func (v *viewer) addFlames(column *dataset.Column) error {
	profiles := v.profiles(column)
	if profiles == nil {
		return failf("%s has no call stacks for a flame graph", column.Name).
			WithHint("pprof files and folded stacks have them")
	}
	// Profiles with the same labels are repeats, so the graph shows their mean.
	weigh := func(repeats []dataset.Profile, value, baseline float64) []plot.Weighted {
		return slice.Map(repeats, func(p dataset.Profile) plot.Weighted {
			factor, _ := p.Metric.Unit.To(column.Unit)
			factor /= float64(len(repeats))
			return plot.Weighted{Profile: p, Value: value * factor, Baseline: baseline * factor}
		})
	}
	draw := func(title string, profiles []plot.Weighted) *plot.Chart {
		c := v.newChart(column)
		c.Kind, c.Title, c.Root = plot.Flame, title, plot.NewRoot(profiles...)
		return c
	}
	if v.data.Comparison == nil {
		for len(profiles) > 0 {
			labels := profiles[0].Labels
			alike := func(p dataset.Profile) bool { return slices.Equal(p.Labels, labels) }
			title := "Flame graph"
			for _, l := range labels {
				title += ", " + l.Value
			}
			draw(title, weigh(slice.Filter(profiles, alike), 1, 0))
			profiles = slices.DeleteFunc(profiles, alike)
		}
		return nil
	}
	by := v.data.Comparison.By
	side := func(value string) []dataset.Profile { return profilesOf(profiles, by, value) }
	baseline := v.data.Comparison.Baseline
	for _, candidate := range v.data.Comparison.Candidates {
		if repeats := side(candidate); repeats != nil {
			title := "Flame graph of " + by.Describe(candidate) + ", coloured by the change from " + by.Describe(baseline)
			draw(title, append(weigh(repeats, 1, 0), weigh(side(baseline), 0, 1)...)).Differential = true
		}
	}
	if repeats := side(baseline); repeats != nil {
		draw("Flame graph of "+by.Describe(baseline), weigh(repeats, 1, 0))
	}
	return nil
}
