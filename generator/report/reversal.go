package report

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

func (r *Report) reversalFinding(c *compare.Contrast) Text {
	m := c.Metric
	way := func(v compare.Verdict, groups []*compare.Aggregate) Text {
		verb := "looks "
		if slices.ContainsFunc(groups, func(s *compare.Aggregate) bool { return withVerdict(s.Rows, v) != nil }) {
			verb = "is "
		}
		return append(say(verb+string(v)+" at "), r.listGroups(groups)...)
	}
	opening := say("The effect of {} on {}, against {}, reverses with {}: it ",
		sideName(m, c.Candidate), plain(metricText(m.Column)), sideName(m, m.Comparison.Baseline),
		name(c.Reversal.Dimension.Name))
	return slices.Concat(opening, way(compare.Better, c.Reversal.Better), say(", but "),
		way(compare.Worse, c.Reversal.Worse), say("."))
}

// listGroups names groups with their changes. Of many, it names the first and the last.
func (r *Report) listGroups(groups []*compare.Aggregate) (text Text) {
	told := groups
	if len(groups) > maxTold+1 {
		text = say(fmt.Sprintf("%d values, including ", len(groups)))
		told = []*compare.Aggregate{groups[0], groups[len(groups)-1]}
	}
	for i, s := range told {
		if i > 0 {
			text = append(text, plain(", "))
		}
		kind := ""
		if len(s.Rows) > 1 {
			kind = "geomean "
		}
		value := name(s.Group[0].Value(s.Rows[0].Case()))
		text = append(text, say("{} ("+kind+"{})", value, r.summaryFigure(s, compare.RatioText(s.Ratio)))...)
	}
	return text
}

// crossings points out a reversal within a few benchmarks, which the others would hide.
func crossings(c *compare.Contrast) Text {
	paired := c.Metric.Comparison.Paired
	for _, d := range slice.Filter(paired, func(d *dataset.Dimension) bool { return !d.NamesBenchmarks() }) {
		sets := c.Crossings(d)
		if len(sets) == 0 {
			continue
		}
		others := slice.Filter(paired, func(o *dataset.Dimension) bool { return o != d })
		within := dataset.DescribeCase(sets[0][0].Case(), dataset.Distinguishing(others, compare.RowCases(c.Rows)))
		if within == "" {
			continue
		}
		more := ""
		if len(sets) > 1 {
			more = " and " + unit.Plural(len(sets)-1, "other")
		}
		return say("In {}"+more+", the effect reverses with {}.", name(within), name(d.Name))
	}
	return nil
}
