package report

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// spreadText prints the wider side of an estimate's interval, or the file's own error figure.
func spreadText(e *compare.Estimate) string {
	var reach float64
	switch {
	case e == nil:
	case e.Low < e.High:
		reach = max(e.High-e.Value, e.Value-e.Low)
	case e.Summary != nil:
		reach = e.Summary.Error
	}
	if reach == 0 {
		return ""
	} else if e.Value == 0 {
		return "±" + unit.Format(reach, e.Column.Unit)
	}
	return unit.Spread(reach / math.Abs(e.Value))
}

// remarkByMetric adds the sentence that holds for each of the view's metrics, which starts in lower
// case or is empty. Where they differ, each names its metrics.
func (v *viewer) remarkByMetric(sentenceFor func(*dataset.Column) string) {
	var sentences []string
	metricsOf := map[string][]string{}
	for _, column := range v.data.Columns {
		sentence := sentenceFor(column)
		if sentence != "" && metricsOf[sentence] == nil {
			sentences = append(sentences, sentence)
		}
		metricsOf[sentence] = append(metricsOf[sentence], metricText(column))
	}
	for _, sentence := range sentences {
		if len(sentences) == 1 {
			v.remark(capitalize(sentence))
		} else {
			v.remark("For " + diag.And(metricsOf[sentence]) + ", " + sentence)
		}
	}
}

// remarkOnSpread says what the view's values are, and what their spread is.
func (v *viewer) remarkOnSpread(estimatesOf func(*dataset.Column) []*compare.Estimate) {
	v.remarkByMetric(func(column *dataset.Column) string {
		estimates := estimatesOf(column)
		if len(estimates) == 0 {
			return ""
		}
		basis := basisClause(estimates)
		// Runs and percentiles side by side need no sentence each.
		if slices.ContainsFunc(v.data.Columns, func(c *dataset.Column) bool { return vocabulary.IsPercentile(c.Name) }) {
			basis = strings.Replace(basis, "is one run", "is a single figure", 1)
		}
		return basis + v.spreadClause(estimates)
	})
}

// basisClause says what some estimates were made from: "each value is the median of 10 runs".
func basisClause(estimates []*compare.Estimate) string {
	fewest, most := slices.MinFunc(estimates, byRuns), slices.MaxFunc(estimates, byRuns)
	other := slices.IndexFunc(estimates, func(e *compare.Estimate) bool { return e.Basis != most.Basis })
	arePlainRuns := other < 0 && most.Basis != compare.Reported && most.Invocations == 0
	switch {
	case fewest.N != most.N && (arePlainRuns || other < 0 && fewest.N > 1 && fewest.Invocations == most.Invocations):
		count := unit.Fixed(float64(most.N), 0) + " "
		return "each value is " + strings.Replace(basisText(most), count, unit.Fixed(float64(fewest.N), 0)+" to "+count, 1)
	case fewest.N != most.N:
		return "values are at best " + basisText(most) + ", and at worst " + withoutError(fewest)
	case other >= 0:
		return "each value is " + basisText(most) + ", or " + basisText(estimates[other])
	}
	return "each value is " + basisText(most)
}

// withoutError is basisText without the kind of the file's error figure, which need not be said twice.
func withoutError(e *compare.Estimate) string {
	if e.Summary == nil {
		return basisText(e)
	}
	return strings.TrimSuffix(basisText(e), errorText(e.Summary))
}

func byRuns(a, b *compare.Estimate) int { return a.N - b.N }

func (v *viewer) canDrawWhiskers() bool {
	return v.data.Block.Kind != config.Stack && v.data.Block.Kind != config.Heatmap
}

// spreadClause ends a basisClause with what is known of the spread.
func (v *viewer) spreadClause(estimates []*compare.Estimate) string {
	shownBy := ". ± and whiskers are"
	if v.terse || !v.canDrawWhiskers() {
		shownBy = ". ± is"
	}
	hasInterval := func(e *compare.Estimate) bool { return e.Low < e.High }
	hasOwnError := func(e *compare.Estimate) bool { return !hasInterval(e) && spreadText(e) != "" }
	most := slices.MaxFunc(estimates, byRuns)
	if !slices.ContainsFunc(estimates, hasInterval) {
		switch {
		case slices.ContainsFunc(estimates, hasOwnError):
			return ". ± is the file's own figure, which is too little for an interval."
		case most.Summary != nil && most.Summary.Kind != dataset.NoError:
			return ". The file shows no spread."
		case most.Low == most.High:
			return ", counted exactly."
		}
		return ", so the spread is unknown."
	}
	clause := shownBy + " its 95% interval"
	switch {
	case most.Invocations == 1 && most.Summary != nil && most.Summary.Distribution != nil:
		clause += " within that one test"
	case most.Invocations > 0 && most.Invocations < compare.MinRuns:
		clause += ", going by those repeats alone"
	case most.Basis == compare.Reported:
		clause = shownBy + " the 95% interval that follows from it, which takes all its runs as independent"
	}
	if slices.ContainsFunc(estimates, hasOwnError) {
		clause += "; where the file gives too little for one, ± is the file's own figure"
	}
	return clause + "."
}
