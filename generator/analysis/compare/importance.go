package compare

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// An importance is a metric's place in the order that a reader wants.
type importance int

const (
	sumOfTimes importance = iota
	pace
	paceWithoutUnit
	lone
	bareAverage
	directed
	undirected
	processorTime
	minor
)

// ByImportance orders metrics as a reader wants them: those preferred, then times and rates,
// then others with a direction, and minor ones last.
func ByImportance(columns, preferred []*dataset.Column) []*dataset.Column {
	ranks := make(map[*dataset.Column]int, len(columns))
	for _, c := range columns {
		ranks[c] = int(importanceOf(c, columns))
	}
	for i, c := range slices.Backward(preferred) {
		ranks[c] = i - len(preferred)
	}
	return slices.SortedStableFunc(slices.Values(columns), func(a, b *dataset.Column) int { return ranks[a] - ranks[b] })
}

func importanceOf(c *dataset.Column, all []*dataset.Column) importance {
	if c.Minor {
		return minor
	}
	words := vocabulary.Split(c.Name)
	isTime := c.Unit.IsTime() || words.Any(vocabulary.Durations)
	switch {
	case c.Better == unit.Unknown && vocabulary.IsBareAverage(c.Name, c.Unit):
		return bareAverage
	case c.Better == unit.Unknown || isRough(c) || c.Better == unit.Higher && c.IsAllZero():
		return undirected
	case c.Additive:
		return pace
	case isLone(c, all), words.Any(vocabulary.Forecasts):
		return lone
	case words.Without(vocabulary.Durations).Are(vocabulary.ProcessorTimes) && c.Better == unit.Lower:
		return processorTime
	case isTime && words.Any(vocabulary.Totals+" wall ") && hasParts(c, all):
		return sumOfTimes
	case c.Unit.IsTime() || c.Unit.IsRate():
		return pace
	case c.Unit.Name == "" && c == all[0] && words.Any(vocabulary.Latencies):
		return pace
	case c.Unit.Name == "" && (isTime || words.Any(vocabulary.Speeds)):
		return paceWithoutUnit
	}
	return directed
}

// isLone reports whether a home-made column is one figure, as in a summary, beside a time or rate with many,
// or beside a tool's.
func isLone(c *dataset.Column, all []*dataset.Column) bool {
	const many = 5
	if c.Why == "" || hasMore(c, 1) {
		return false
	}
	outweighs := func(other *dataset.Column) bool {
		return other.TakesTime() && (hasMore(other, many) || other.Why == "" && !dataset.ShareRow(c, other))
	}
	return slices.ContainsFunc(slice.First(all, 100), outweighs)
}

func hasMore(c *dataset.Column, than int) bool {
	for range c.All() {
		if than--; than < 0 {
			return true
		}
	}
	return false
}

// isRough reports whether a column starts with a value that is only an order of magnitude.
func isRough(c *dataset.Column) bool {
	s := c.Summary(0)
	return s != nil && s.Approximate
}

// hasParts reports whether a total time stands beside several phases, and not beside the time of one operation.
func hasParts(total *dataset.Column, all []*dataset.Column) bool {
	parts := 0
	for _, c := range all {
		if c == total || c.Minor || !c.Unit.IsTime() && !vocabulary.Durations.In(c.Name) {
			continue
		}
		isTypical := (vocabulary.Centres + vocabulary.Latencies + " per ").In(c.Name) || vocabulary.IsPercentile(c.Name)
		if isTypical || c.Unit.Base != total.Unit.Base {
			return false
		}
		parts++
	}
	return parts > 1
}
