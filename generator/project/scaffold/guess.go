package scaffold

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

const (
	maxSides    = 8      // beyond which a dimension lists cases rather than alternatives
	minCoverage = 1. / 3 // the share of rows that must have a partner
)

// GuessComparison returns the comparison within one file that its author most likely meant, or nil.
func GuessComparison(pool *compare.Pool) (best *compare.Comparison) {
	bestScore := 0.0
	for _, d := range pool.Table.Dimensions {
		values := d.Values[1:]
		if len(values) < 2 || len(values) > maxSides {
			continue
		}
		likeliest := values[vocabulary.DefaultBaseline(values)]
		namesBaseline := vocabulary.SideOf(likeliest) < vocabulary.Neither
		if namesBaseline {
			values = []string{likeliest}
		}
		// The first value will do, unless its cases are mostly its own.
		for _, baseline := range values {
			c, err := pool.Compare(compare.Options{ID: dataset.Key(d.Name), By: d, Baseline: baseline, Cases: pool.Cases})
			if err != nil || c.ID == "" {
				break
			}
			score := likelihood(c, namesBaseline)
			if score > bestScore {
				best, bestScore = c, score
			}
			if score > 0 {
				break
			}
		}
	}
	return best
}

// likelihood scores a comparison, with 0 for one that the data gives no reason to make.
func likelihood(c *compare.Comparison, namesBaseline bool) float64 {
	rows := c.Metrics[0].Rows()
	paired := 0
	for _, row := range rows {
		if isPaired(row) {
			paired++
		}
	}
	coverage := float64(paired) / float64(len(rows)+len(c.Unlabelled))
	_, isNumeric := c.By.Number(rows[0].Case())
	isNamed := vocabulary.Alternatives.In(c.By.Name)
	// Values that each stand alone, like the benchmarks of a package, pair only for want of other labels.
	isCrossed := paired > len(c.Candidates)
	if c.By.Name == dataset.Benchmark {
		// Unrelated benchmarks are often run on the same machines, but seldom with the same parameters.
		isCrossed = isCrossed && slices.ContainsFunc(c.Paired, func(d *dataset.Dimension) bool { return !d.Context && len(d.Values) > 2 })
	}
	isPair := len(c.Candidates) == 1
	switch {
	case coverage < minCoverage, c.Metrics[0].Totalled && !isCrossed:
		return 0
	case isNumeric && !isNamed && !isPair: // a sweep, which is better drawn than compared
		return 0
	case !isCrossed && !isNamed && !namesBaseline:
		return 0
	}
	score := 2*coverage + 1/float64(len(c.Candidates))
	for _, sign := range []bool{isNamed, namesBaseline, isCrossed, !isNumeric} {
		if sign {
			score++
		}
	}
	return score
}

func isPaired(row *compare.Row) bool { return row.Baseline != nil && row.Candidate != nil }
