package generator

import (
	"slices"
	"time"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

const (
	// minReleases are too many to rank side by side.
	minReleases = 10
	// minSpan tells a history from a table in which each run has the time of day.
	minSpan = 48 * time.Hour
	// maxDatedRows bounds the cost of finding that out, since each row may then be a point.
	maxDatedRows = 100_000
)

// asHistory returns the analysis of some results as a trend, or nil if they are not of many commits or days.
func (run *Run) asHistory(in analysis.Input) *analysis.Result {
	for _, over := range pointColumns(in.Blocks[0].Tables) {
		if !run.Files.CanReadTwice(run.Experiment.Data[0].Path) {
			return nil
		}
		e := *run.Experiment
		e.Trends = []config.Trend{{Over: over}}
		trial := &Run{Files: run.Files, Experiment: &e, Checksums: run.Checksums}
		if result, err := trial.Analyze(); err == nil && isHistory(result.Trends[0]) {
			run.Warnings = trial.Warnings
			return result
		}
	}
	return nil
}

// isHistory reports whether most values lie in series that are long enough to show a change.
func isHistory(t *trend.Trend) bool {
	span := t.Points[len(t.Points)-1].Date.Sub(t.Points[0].Date)
	if len(t.Metrics) == 0 || vocabulary.Clocks.In(t.Over.Name) && span < minSpan {
		return false
	}
	balance := 0
	for _, s := range t.Metrics[0].Series {
		if len(s.Values) >= trend.MinPoints {
			balance += len(s.Values)
		} else {
			balance -= len(s.Values)
		}
	}
	return balance > 0
}

// pointColumns returns the columns that may name the points of a history, commits before dates.
func pointColumns(tables []*dataset.Table) (found []string) {
	var names []string
	for _, t := range tables {
		for _, d := range t.Dimensions {
			if n := len(d.Values) - 1; n >= minReleases || n >= trend.MinPoints && !vocabulary.Releases.In(d.Name) {
				names = append(names, d.Name)
			}
		}
		for _, ignored := range t.Ignored {
			if t.Len() >= trend.MinPoints && t.Len() <= maxDatedRows {
				names = append(names, ignored.Name)
			}
		}
	}
	for _, words := range []vocabulary.List{vocabulary.Commits, vocabulary.Points, vocabulary.Clocks} {
		for _, name := range names {
			if vocabulary.Split(name).EndIn(words) && !slices.Contains(found, dataset.Key(name)) {
				found = append(found, dataset.Key(name))
			}
		}
	}
	return found
}
