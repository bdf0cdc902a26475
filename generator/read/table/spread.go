package table

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// spreadNames are the ways to name an error figure, longest first.
var spreadNames = [...]struct {
	words string
	kind  dataset.ErrorKind
}{
	{"standard deviation", dataset.StdDev}, {"standard error", dataset.StdErr},
	{"std deviation", dataset.StdDev}, {"std error", dataset.StdErr},
	{"std dev", dataset.StdDev}, {"st dev", dataset.StdDev}, {"std err", dataset.StdErr},
	{"stddev", dataset.StdDev}, {"stdev", dataset.StdDev}, {"std", dataset.StdDev}, {"sd", dataset.StdDev}, {"σ", dataset.StdDev},
	{"stderr", dataset.StdErr}, {"sem", dataset.StdErr}, {"mad", dataset.Deviation},
}

// spreadKind returns the kind of error that a name speaks of, and the rest of the name.
func spreadKind(name words) (dataset.ErrorKind, words) {
	for _, known := range spreadNames {
		for i, word := range name {
			if !strings.HasPrefix(known.words, word) {
				continue
			}
			if end := i + 1 + strings.Count(known.words, " "); end <= len(name) && strings.Join(name[i:end], " ") == known.words {
				return known.kind, slices.Concat(name[:i], name[end:])
			}
		}
	}
	return dataset.NoError, name
}

// A summary is the columns that describe a metric's values further.
type summary struct {
	spread *column
	kind   dataset.ErrorKind
}

// findSpreads ties each column of errors to its metric, and finds the number of runs behind them.
func (v *survey) findSpreads() {
	for _, c := range v.columns {
		kind, rest := spreadKind(c.words)
		if before, _, found := cutPlusMinus(c.header); kind == dataset.NoError && (c.bareSpreads > 0 || found && before == "") {
			kind, rest = dataset.Unstated, nil
		}
		if c.role != undecided || kind == dataset.NoError {
			continue
		}
		if of := v.centreFor(c, rest); of != nil {
			of.summary = summary{c, kind}
			of.assign(metric, "has errors")
			c.assign(spread, "read as the "+kind.String()+" of "+of.metric.Name)
		}
	}
	first := slices.IndexFunc(v.columns, func(c *column) bool { return c.summary.spread != nil || c.spreads > 0 })
	if first < 0 {
		return
	}
	for _, c := range v.columns {
		// Before the figures, "n" is more often the size of the problem.
		isCount := c.words.endIn(runCountWords) && !c.words.any(" warmup ") && len(c.words) <= 2 || c.index > first && c.words.are(" n count ")
		if c.role == undecided && c.fractions == 0 && isCount {
			c.assign(runCount, "read as the number of runs")
			return
		}
	}
}

// centreFor finds the metric that a column of errors belongs to: the one with the same name, and
// of several the nearest mean. "std" and "std_sort" may well be contestants, so it can be none.
func (v *survey) centreFor(errors *column, name words) *column {
	var best *column
	bestScore := 0
	for _, c := range v.columns {
		if c == errors || c.role != undecided && c.role != metric || c.summary.spread != nil || c.lists > 0 || c.isRun || c.words.any(extremeWords) {
			continue
		}
		score := 0
		switch {
		case len(name) > 0 && slices.Equal(c.words.without(centreWords), name), len(name) == 0 && isCentre(c) && c.index < errors.index:
			score = 2
			if isCentre(c) && !c.words.any(" median ") {
				score = 3
			}
		case len(name) == 0 && c.index == errors.index-1 && (!errors.words.are(" std ") || c.isMeasured()):
			score = 1
		}
		if score > bestScore || score == bestScore && score > 0 && c.index < errors.index {
			best, bestScore = c, score
		}
	}
	return best
}
