package infer

// This file holds the evidence from the order of the rows. A script goes through its settings in order.

import (
	"math"
	"slices"

	"benchbook/generator/internal/slice"
)

// courses returns the values of each group, in the order of their rows.
func courses(g grouping, values []float64) [][]float64 {
	byGroup := make([][]float64, g.count)
	for row, value := range values {
		byGroup[g.of[row]] = append(byGroup[g.of[row]], value)
	}
	return slices.DeleteFunc(byGroup, func(course []float64) bool { return len(course) < 2 })
}

// stepsThrough reports whether c rises from row to row within each case, either by even steps or with
// a metric following it. However close their results, such rows are no repeats.
func (c *column) stepsThrough() bool {
	couldBeChosen := c.couldBeSize() && (c.whole || c.spaced().round) && !(c.isMeasured && c.trails()) ||
		c.isUnnamedTimeOrRate() && c.leads() && arePicked(c.values)
	if !couldBeChosen || !c.hasFewLevels() || !c.onCases().separates {
		return false
	}
	cases := c.onCases().cases
	all := courses(cases, c.numbers())
	isLong := func(course []float64) bool { return len(course) > 2 }
	if !slices.ContainsFunc(all, isLong) || slices.ContainsFunc(all, falters) {
		return false
	}
	isEven := !slices.ContainsFunc(all, isUneven)
	if isEven && c.survey.hasCost && !c.spaced().consecutive && !c.spaced().clustered {
		return true
	}
	return (isEven || c.leads()) && slices.ContainsFunc(c.survey.responses, func(metric *column) bool {
		return metric != c && follows(cases, c.numbers(), metric.numbers())
	})
}

// falters reports whether some value is not above the one before it.
func falters(course []float64) bool {
	rises, _ := turns(course)
	return rises < len(course)-1
}

// isUneven reports whether values rise neither by one difference nor by one factor.
func isUneven(course []float64) bool {
	isNear := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(a) }
	adds, multiplies := true, true
	for i := 2; i < len(course); i++ {
		adds = adds && isNear(course[i]-course[i-1], course[1]-course[0])
		multiplies = multiplies && isNear(course[i]*course[0], course[i-1]*course[1])
	}
	return !adds && !multiplies
}

// follows reports whether y keeps moving one way with x within groups, by more than runs drift.
// The first row of each group cannot show that alone, since it may be a warm-up.
func follows(g grouping, x, y []float64) bool {
	later, seen := slices.Clone(y), make([]bool, g.count)
	for row, group := range g.of {
		if !seen[group] {
			later[row], seen[group] = math.NaN(), true
		}
	}
	least := 1.1
	if len(y) > maxLevels*g.count {
		least = 2 // a long log has time to drift further
	}
	all, rest := fitLogs(g, x, y).r, fitLogs(g, x, later).r
	return math.Abs(all) > 0.85 && all*rest > 0.65 && slices.Max(extents(g, later)) >= least
}

// ordersResults reports whether the results follow a column that has no name. It is then threads or sizes.
func (c *column) ordersResults() bool {
	cases, result := c.survey.roughResults()
	if result == c {
		return false
	}
	all := courses(cases, result.numbers())
	scales := len(all) > 0 && slice.Count(all, startsToScale) == len(all)
	return scales || follows(cases, c.numbers(), result.numbers())
}

// startsToScale reports whether the first three values move one way by clear steps, as they do with
// threads before they level off.
func startsToScale(course []float64) bool {
	const step = 1.15
	if len(course) < 3 {
		return false
	}
	first, second := course[1]/course[0], course[2]/course[1]
	return min(first, second) > step || max(first, second) < 1/step
}
