package report

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/rank"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// reversalFinding tells where a candidate loses and where it wins, if one dimension decides that.
func (r *Report) reversalFinding(c *compare.Contrast) Text {
	m := c.Metric
	way := func(v compare.Verdict, groups []*compare.Aggregate) Text {
		var rows []*compare.Row
		for _, s := range groups {
			rows = append(rows, s.Rows...)
		}
		return slices.Concat(r.moved(c, v, withVerdict(rows, v) != nil, v == compare.Worse), say(" at "), r.listGroups(groups))
	}
	var opening Text
	if d := c.Reversal.Dimension; !d.NamesBenchmarks() && d.Name != dataset.Section && !vocabulary.Tasks.Names(d.Name) {
		opening = reverses(d)
	}
	return slices.Concat(opening, way(compare.Worse, c.Reversal.Worse), say(", but "),
		way(compare.Better, c.Reversal.Better), say(inBrackets(caveat(m.Rows()))+"."))
}

func reverses(along *dataset.Dimension) Text {
	return say("The effect reverses with {}: ", name(along.Name))
}

// maxCrossed is the most rows that are searched for a size at which the lead changes.
const maxCrossed = 2000

// crossover returns the one size at which the only candidate goes from winning to losing, or the reverse.
// It is nil if there is none.
func (r *Report) crossover(m *compare.Metric) *rank.Split {
	c := m.Contrasts[0]
	if len(c.Rows) > maxCrossed || len(m.Contrasts) > 1 || tending(c.Rows, compare.Worse) == nil {
		return nil
	}
	split := r.contest(m).Split()
	if split == nil || !split.IsOrdered || len(split.Stretches) > 2 || split.Mixed != nil {
		return nil
	}
	for _, stretch := range split.Stretches {
		if tending(stretch.Rows(), wayOver(stretch, c)) == nil {
			return nil
		}
	}
	return split
}

// wayOver says how a candidate did over a stretch.
func wayOver(stretch rank.Stretch, c *compare.Contrast) compare.Verdict {
	if stretch.Winner.Name == c.Candidate {
		return compare.Better
	}
	return compare.Worse
}

// crossoverFinding tells at what size a candidate starts to win or to lose.
func (r *Report) crossoverFinding(c *compare.Contrast, split *rank.Split) Text {
	text := reverses(split.Along)
	for i, stretch := range split.Stretches {
		way := wayOver(stretch, c)
		rows := tending(stretch.Rows(), way)
		if i > 0 {
			text = append(text, plain(", and "))
		}
		top := largestOf(rows)
		largest := append(say(" ("), r.moveText(analysis.Outcome{Row: top})...)
		if len(stretch.Rows()) > 1 {
			largest = append(largest, say(" at {}", rowName(top, c.Rows))...)
		}
		direction := r.moved(c, way, withVerdict(rows, way) != nil, i == 0)
		text = slices.Concat(text, direction, say(" "), extent(split, i), largest, say(")"))
	}
	return append(text, plain(inBrackets(caveat(c.Rows))+"."))
}

// listGroups names groups with their changes. Of many, it names the first and the last.
func (r *Report) listGroups(groups []*compare.Aggregate) (text Text) {
	told := groups
	if len(groups) > maxTold+1 {
		text = say(fmt.Sprintf("%d values, including ", len(groups)))
		told = []*compare.Aggregate{groups[0], groups[len(groups)-1]}
	}
	items := make([]Text, len(told))
	for i, s := range told {
		kind := ""
		if len(s.Rows) > 1 {
			kind = "geomean "
		}
		value := name(s.Group[0].Value(s.Rows[0].Case()))
		items[i] = slices.Concat(say("{} ("+kind, value), r.moveText(analysis.Outcome{Summary: s}), say(")"))
	}
	return append(text, list(items)...)
}

// reversalClause points out a reversal with size, or one within a few benchmarks, which the others would hide.
func reversalClause(c *compare.Contrast) Text {
	paired, cases := c.Metric.Comparison.Paired, compare.RowCases(c.Rows)
	if c.Reversal != nil && areSizes(c.Reversal.Dimension, compare.RowCases(slice.Filter(c.Rows, isCompared))) {
		return say("; the effect reverses with {}", name(c.Reversal.Dimension.Name))
	}
	isSetting := func(d *dataset.Dimension) bool {
		return !d.NamesBenchmarks() && d.Name != dataset.Section && (areSizes(d, cases) || countGroups(cases, d) <= maxTold+1)
	}
	for _, d := range slice.Filter(paired, isSetting) {
		sets := c.Crossings(d)
		if len(sets) == 0 {
			continue
		}
		others := slice.Filter(paired, func(o *dataset.Dimension) bool { return o != d })
		within := briefName(sets[0][0].Case(), dataset.Distinguishing(others, cases))
		if within == "" {
			continue
		}
		more := ""
		if len(sets) > 1 {
			more = " and " + unit.Plural(len(sets)-1, "other")
		}
		return say("; in {}"+more+", the effect reverses with {}", name(within), name(d.Name))
	}
	return nil
}
