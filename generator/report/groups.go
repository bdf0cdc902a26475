package report

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/alternatives"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// This file words a file of several small contests, each with sides of its own.

// groupContests returns each contest's results in a metric, best first. It is nil if the file holds none.
func (r *Report) groupContests(column *dataset.Column) (*alternatives.Contests, [][]*compare.Estimate) {
	if column.Better == unit.Unknown || len(r.Pool.Cases) > maxRankedDown {
		return nil, nil
	}
	contests := alternatives.FindContests(r.Pool.Table, compare.EstimateCases(r.Estimates(column, r.Pool.Cases)))
	if contests == nil {
		return nil, nil
	}
	return contests, slice.Map(contests.Cases, func(cases []dataset.CaseID) []*compare.Estimate {
		ranked := worstFirst(r.Estimates(column, cases))
		slices.Reverse(ranked)
		return ranked
	})
}

// groupsFinding names the winner of the first few contests. It is empty if the file holds none.
func (r *Report) groupsFinding(column *dataset.Column) (text Text) {
	contests, groups := r.groupContests(column)
	for _, ranked := range slice.First(groups, maxTold) {
		first, second := ranked[0], ranked[1]
		side := func(e *compare.Estimate) Text {
			return say("{} ({})", name(contests.Side.Describe(contests.Side.Value(e.Case))), r.valueFigure(e))
		}
		link := " is ahead of "
		if overlap(first, second) {
			link = " is level with "
		}
		opening := say("In {}, ", name(dataset.NameCase(first.Case, []*dataset.Dimension{contests.Group})))
		text = joined(text, slices.Concat(opening, side(first), say(link), side(second), say(".")))
	}
	if more := len(groups) - maxTold; more > 0 {
		text = joined(text, say(fmt.Sprintf("The table has %s.", unit.Plural(more, "more group"))))
	}
	return text
}

// overlap reports whether two values are too close to put in order.
func overlap(a, b *compare.Estimate) bool {
	least, most := min(a.Value, b.Value), max(a.Value, b.Value)
	return most <= least*(1+compare.DefaultThreshold) || a.Low < b.High && b.Low < a.High
}
