package report

import (
	"maps"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// functionCosts returns what each function of a profile took with its callees, or nil for other results.
// Where the file does not say, that is only what it took itself.
func (r *Report) functionCosts(c *compare.Contrast) []explain.Cost {
	t := r.Pool.Table
	function, column := t.FindDimension(dataset.Function), t.FindColumn(dataset.Total)
	if function == nil || c.Metric.Name != dataset.Self {
		return nil
	}
	if column == nil || column.Unit != c.Metric.Unit {
		column = c.Metric.Column
	}
	return explain.Costs(c, function, r.Estimates(column, r.Pool.Cases))
}

// isShares reports whether a metric is a profile's parts in percent, whose total cannot change.
func isShares(m *compare.Metric) bool { return m.Name == dataset.Self && m.Unit.Base == unit.Percent }

// sharesFinding tells which function gained the most of a profile, and which lost the most.
func (r *Report) sharesFinding(c *compare.Contrast) Text {
	m, costs := c.Metric, r.functionCosts(c)
	text := say("The profiles of {} and {} are compared as shares, which do not say which is faster.",
		r.sideName(m, c.Candidate), r.sideName(m, m.Comparison.Baseline))
	if grew := explain.Blame(costs, 1); grew != nil {
		text = joined(text, r.costChange(c, grew, "{} grew the most"))
	}
	if shrank := explain.Blame(costs, -1); shrank != nil {
		text = joined(text, r.costChange(c, shrank, "{} shrank the most"))
	}
	return text
}

// calleeFinding names the function that changed through what it calls. It is empty if the top row,
// which changed the most in itself, is the better answer.
func (r *Report) calleeFinding(c *compare.Contrast, top *compare.Row) Text {
	blamed := explain.Blame(r.functionCosts(c), c.Overall.Difference)
	if blamed == nil {
		return nil
	}
	function := r.Pool.Table.FindDimension(dataset.Function).Value(top.Case())
	if function == blamed.Function || explain.IsOwnDoing(function, top.Share) {
		return nil
	}
	return r.costChange(c, blamed, "The difference lies mainly in {} and what it calls")
}

func (r *Report) costChange(c *compare.Contrast, cost *explain.Cost, opening string) Text {
	side := func(e *compare.Estimate) Figure {
		if e == nil {
			return plain("nothing")
		}
		return r.valueFigure(e)
	}
	text := say(opening+" ({} against {})", name(cost.Function), side(cost.Candidate), side(cost.Baseline))
	if callee := r.mainCallee(c, cost); callee != "" {
		text = append(text, say(", mostly through {}", name(callee))...)
	}
	return append(text, plain("."))
}

// mainCallee returns the callee that carries over half of a function's change, if the call stacks show one.
func (r *Report) mainCallee(c *compare.Contrast, cost *explain.Cost) string {
	comparison, changes := c.Metric.Comparison, map[string]float64{}
	add := func(side string, sign float64) {
		repeats := profilesOf(r.profiles(c.Metric.Column), comparison.By, side)
		for _, p := range repeats {
			factor, _ := p.Metric.Unit.To(c.Metric.Unit)
			explain.Callees(changes, p, cost.Function, sign*factor/float64(len(repeats)))
		}
	}
	add(comparison.Baseline, -1)
	add(c.Candidate, 1)
	best, largest := "", 0.5
	for _, callee := range slices.Sorted(maps.Keys(changes)) {
		if share := changes[callee] / cost.Difference(); share > largest {
			best, largest = callee, share
		}
	}
	return best
}

// profilesOf returns the profiles of one side of a comparison.
func profilesOf(profiles []dataset.Profile, by *dataset.Dimension, side string) []dataset.Profile {
	return slice.Filter(profiles, func(p dataset.Profile) bool {
		return slices.ContainsFunc(p.Labels, func(l dataset.Label) bool { return l.Name == by.Name && l.Value == side })
	})
}

// besideResults says where the difference lies, if a comparison of results also has their profiles.
func (r *Report) besideResults(c *compare.Comparison) Text {
	for _, m := range c.Metrics[1:] {
		if m.Name == dataset.Self && !isShares(m) && len(m.Contrasts) == 1 && len(m.Contrasts[0].Rows) > 1 {
			return r.largestShare(m.Contrasts[0])
		}
	}
	return nil
}

// sameWork states what a comparison of two profiles' amounts rests on, unless they are for each operation.
func sameWork(c *compare.Contrast) Text {
	m := c.Metric
	if m.Name != dataset.Self || strings.Contains(m.Unit.Name, "/") {
		return nil
	}
	return say("This assumes that both did the same work, and did not run for a set time.")
}
