package report

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/rank"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/stats"
)

// This file draws a change of lead along one dimension, where the cases differ in others too.

// showsSplit reports whether a chart of lines lets the reader see the lead change: it has one line
// for each side, and the dimension along them or across its panels.
func (v *viewer) showsSplit(split *rank.Split, sides int) bool {
	along, panels := v.data.X, v.data.Panels
	if !split.IsOrdered {
		along = panels
	}
	return along != nil && along.Name == split.Along.Name && (panels != nil || v.countLines() <= sides)
}

// drawSplit draws how far each side is from the best at each value of the split's dimension, on
// average over the other dimensions: as lines if the values are sizes, and otherwise as bars.
func (k contest) drawSplit(v *viewer, split *rank.Split) {
	groups := dataset.GroupBy(k.Contests, func(c *rank.Case) dataset.CaseID { return c.ID }, split.Along)
	room := maxLines
	if !split.IsOrdered {
		room = min(screenBars, k.rowsThatFit(false)+maxTold) / len(groups)
	}
	sides := k.contenders(split, room)
	if len(sides) < len(k.Sides) {
		v.remark(fmt.Sprintf("The first chart has %d of the %d sides, with all that lead.", len(sides), len(k.Sides)))
	}
	var marks []mark
	for _, group := range groups {
		for _, side := range sides {
			if m, ok := meanMark(group, side); ok {
				marks = append(marks, m)
			}
		}
	}
	if marks == nil {
		return
	}
	part, series := *v, []*dataset.Dimension{k.Metric.Comparison.By}
	c := part.newChart(k.Metric.Column)
	c.Y = k.relativeAxis()
	if split.IsOrdered {
		part.data.X = split.Along
		part.placeLines(c, marks, series)
		c.Y.Ratio = true
		return
	}
	c.Kind = plot.Bars
	part.place(c, marks, plan{categories: []*dataset.Dimension{split.Along}, series: series})
}

// contenders returns the sides that lead somewhere and, as there is room, the next best and the last.
func (k contest) contenders(split *rank.Split, room int) []*rank.Side {
	leads := func(side *rank.Side) bool {
		return slices.ContainsFunc(split.Stretches, func(s rank.Stretch) bool { return s.Winner == side })
	}
	others := slices.DeleteFunc(slices.Clone(k.Sides), leads)
	leaders := slice.Filter(k.Sides, leads)
	room = max(0, room-len(leaders))
	if room > 1 && len(others) > room {
		others = slices.Delete(others, room-1, len(others)-1)
	}
	return append(leaders, slice.First(others, room)...)
}

// meanMark is the geomean of a side's ratios to the best in some cases, if it has any.
func meanMark(cases []*rank.Case, side *rank.Side) (m mark, ok bool) {
	var logs stats.Logs
	for _, c := range cases {
		if e, did := c.Entry(side); did && !math.IsNaN(e.Relative) {
			logs.Add(e.Relative)
			m.id, ok = e.Case, true
		}
	}
	m.Value = logs.Geomean()
	return m, ok
}
