package scaffold

import (
	"slices"
	"time"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// A history needs this many points to show a change. Fewer are better compared.
const minPoints = 6

// minSpan tells a history from a table in which each run has the time of day.
const minSpan = 48 * time.Hour

// asHistory returns the analysis of some results as a trend, or nil if they are not of many commits or days.
func asHistory(files *config.Files, plain *analysis.Result) *analysis.Result {
	if len(plain.Trends) > 0 {
		return plain
	}
	for _, over := range pointColumns(plain) {
		e := *plain.Experiment
		e.Trends = []config.Trend{{Over: over}}
		result, err := (&generator.Run{Files: files, Experiment: &e}).Analyze()
		if err != nil || len(result.Trends[0].Points) < minPoints {
			continue
		}
		points := result.Trends[0].Points
		if !vocabulary.Clocks.In(over) || points[len(points)-1].Date.Sub(points[0].Date) >= minSpan {
			return result
		}
	}
	return nil
}

// pointColumns returns the columns that may name the points of a history, commits before dates.
func pointColumns(result *analysis.Result) (names []string) {
	for _, d := range result.Pool.Table.Dimensions {
		names = append(names, d.Name)
	}
	for _, ignored := range result.Pool.Table.Ignored {
		names = append(names, ignored.Name)
	}
	var found []string
	for _, words := range []vocabulary.List{vocabulary.Commits, vocabulary.Points, vocabulary.Clocks} {
		for _, name := range names {
			if vocabulary.Split(name).EndIn(words) && !slices.Contains(found, dataset.Key(name)) {
				found = append(found, dataset.Key(name))
			}
		}
	}
	return found
}
