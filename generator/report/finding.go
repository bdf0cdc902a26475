package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxTold is how many candidates or metrics a finding names before it only counts them.
const maxTold = 3

// finding opens the page with the first comparison, or else with the range of the first metric.
func (r *Report) finding() Text {
	if len(r.Comparisons) == 0 {
		return joined(r.failures(), r.rangeFinding())
	}
	c := r.Comparisons[0]
	// A value keeps its case, but "batch 256" starts with a plain word.
	capitalized := func(text Text) Text {
		if text != nil && strings.HasPrefix(text[0].Text, c.By.Name+" ") {
			text[0].Text = capitalize(text[0].Text)
		}
		return text
	}
	tail, others := r.worseTail(c)
	return joined(capitalized(r.failures()), capitalized(r.MetricFinding(c.Metrics[0])), tail, otherMetrics(others), r.besideResults(c))
}

// worseTail tells of the percentile that got worse the most, unless the first metric did too.
// It also returns the metrics that are then left to tell of.
func (r *Report) worseTail(c *compare.Comparison) (Text, []*compare.Metric) {
	regressions := func(m *compare.Metric) (rows []*compare.Row) {
		for result := range m.Results {
			if result.Row != nil && (result.Verdict == compare.Worse || result.Alarming() && result.Verdict != compare.Failed) {
				rows = append(rows, result.Row)
			}
		}
		return rows
	}
	others := c.Metrics[1:]
	var worse []*compare.Row
	for _, m := range others {
		if vocabulary.IsPercentile(m.Name) {
			worse = append(worse, regressions(m)...)
		}
	}
	if worse == nil || regressions(c.Metrics[0]) != nil {
		return nil, others
	}
	top := largestOf(worse)
	m, verb := top.Contrast.Metric, "is"
	if top.Verdict != compare.Worse {
		verb = "looks"
	}
	was, is := r.sides(analysis.Outcome{Row: top}, func(v float64) string { return unit.Format(v, m.Unit) })
	text := say("But {} "+verb+" worse: {} ({} against {})", plain(metricText(m.Column)), r.rowFigure(top, top.Text(m.Unit)), is, was)
	if rows := m.Rows(); len(rows) > 1 {
		text = append(text, say(" in {}", rowName(top, rows))...)
	} else {
		others = slice.Filter(others, func(other *compare.Metric) bool { return other != m })
	}
	return append(text, plain(".")), others
}

// isCompared reports whether a row has a change to tell of.
func isCompared(row *compare.Row) bool {
	return row.IsPaired() && !row.Reference && row.Verdict != compare.Failed
}

func joined(sentences ...Text) (text Text) {
	for _, s := range sentences {
		if len(text) > 0 && len(s) > 0 {
			text = append(text, plain(" "))
		}
		text = append(text, s...)
	}
	return text
}

// headlineLength is about how much can be taken in at a glance.
const headlineLength = 200

// Headline divides a computed finding after the sentences that fit at a glance.
func (t Text) Headline() (headline, rest Text) {
	length, end := 0, 0
	for i, f := range t {
		if i > 0 && f == plain(" ") && strings.HasSuffix(t[i-1].Text, ".") && (end == 0 || length <= headlineLength) {
			end = i
		}
		length += len(f.Text)
	}
	if end == 0 || length <= headlineLength {
		return t, nil
	}
	return t[:end], t[end+1:]
}

// MetricFinding says what a comparison found in one metric.
func (r *Report) MetricFinding(m *compare.Metric) Text {
	if len(m.Contrasts) > maxTold {
		opening := say("Against {}, {} ", sideName(m, m.Comparison.Baseline), plain(metricText(m.Column)))
		return r.manyFinding(opening, m.Rows(), "comparison", nil)
	}
	return joined(slice.Map(m.Contrasts, r.contrastFinding)...)
}

func sideName(m *compare.Metric, side string) Figure { return name(m.Comparison.By.Describe(side)) }

func (r *Report) contrastFinding(c *compare.Contrast) Text {
	m := c.Metric
	baseline, candidate, metric := sideName(m, m.Comparison.Baseline), sideName(m, c.Candidate), plain(metricText(m.Column))
	paired := slice.Filter(c.Rows, isCompared)
	switch {
	case isShares(m) && len(c.Rows) > 1:
		return r.sharesFinding(c)
	case m.Totalled && len(c.Overall.Rows) > 1 && c.Overall.Verdict != compare.Failed:
		return joined(r.singleFinding(analysis.Outcome{Summary: c.Overall}, " in total"), r.largestShare(c), sameWork(c))
	case len(paired) == 0 && countVerdict(c.Rows, compare.Failed) > 0:
		return joined(say("So the {} of {} and {} cannot be compared.", metric, candidate, baseline), unpaired(c.Rows))
	case len(paired) == 0:
		return say("{} and {} have no case in common, so their {} cannot be compared.", candidate, baseline, metric)
	case len(paired) == 1 && countVerdict(c.Rows, compare.Failed) == 0:
		return joined(r.singleFinding(analysis.Outcome{Row: paired[0]}, ""), unpaired(c.Rows))
	case c.Reversal != nil:
		return joined(r.reversalFinding(c), r.suspects(paired), unpaired(c.Rows))
	}
	return joined(r.manyFinding(say("With {} in place of {}, {} ", candidate, baseline, metric), c.Rows, "case", c.Overall), crossings(c))
}

// singleFinding tells one change: its direction, size and baseline.
func (r *Report) singleFinding(o analysis.Outcome, scope string) Text {
	m, change := o.Contrast().Metric, o.Change()
	baseline, candidate, metric := sideName(m, m.Comparison.Baseline), sideName(m, o.Contrast().Candidate), plain(metricText(m.Column))
	was, is := r.sides(o, func(v float64) string { return unit.Format(v, m.Unit) })
	values := say(" ({} against {})", is, was)
	switch {
	case change.Verdict == compare.Same:
		return slices.Concat(say("{} has the same {} as {}"+scope+tolerance(m), candidate, metric, baseline), values, say("."))
	case change.Stray:
		return slices.Concat(say("{} differs from {} in {} by a few bytes", candidate, baseline, metric), values,
			say(", which may be the harness's own."))
	case change.Verdict == compare.Unclear && change.Leans == "":
		text := slices.Concat(say("No change in {} was found from {} to {}"+scope, metric, baseline, candidate), values)
		if detectable, _ := adviceFigures(change); detectable != "" {
			text = append(text, plain("; one above "+detectable+" would have shown"))
		}
		return append(text, plain("."))
	}
	ending := "."
	if change.Verdict == compare.Untested {
		ending = ", with too few runs to test it."
	} else if change.Verdict == compare.Unclear {
		ending = ", which is likely but not confirmed."
	}
	ratio, figure := change.Ratio, func(text string) Figure { return r.figure(o, text) }
	var text Text
	// A percentile is not how long the work takes, so it goes by its name.
	isTime := m.Unit.IsTime() && m.Better == unit.Lower && !vocabulary.IsPercentile(m.Name)
	switch {
	case math.IsNaN(change.Difference):
		return slices.Concat(say("The {} of {} and {} is known too roughly to compare", metric, candidate, baseline), values, say("."))
	case change.Difference == 0:
		text = say("{} measured the same {} as {}", candidate, metric, baseline)
	case math.IsNaN(ratio) || m.Unit.Base == unit.Percent:
		text = say("{} differs from {} by {} in {}", candidate, baseline, figure(change.Text(m.Unit)), metric)
	case isTime && ratio >= 2:
		text = say("{} takes {} as long as {}", candidate, figure(unit.Ratio(ratio)), baseline)
	case isTime && ratio > 1:
		text = say("{} takes {} longer than {}", candidate, figure(unit.Share(ratio-1)), baseline)
	case isTime && ratio <= 0.5:
		text = say("{} is {} as fast as {}", candidate, figure(unit.Ratio(1/ratio)), baseline)
	case isTime:
		text = say("{} takes {} less time than {}", candidate, figure(unit.Share(1-ratio)), baseline)
	case ratio >= 2:
		text = say("{} has {} the {} of {}", candidate, figure(unit.Ratio(ratio)), metric, baseline)
	case ratio > 1:
		text = say("{} has {} higher {} than {}", candidate, figure(unit.Share(ratio-1)), metric, baseline)
	default:
		text = say("{} has {} lower {} than {}", candidate, figure(unit.Share(1-ratio)), metric, baseline)
	}
	return slices.Concat(text, say(scope), values, say(ending))
}

func tolerance(m *compare.Metric) string {
	if m.Threshold == 0 {
		return ""
	}
	return ", to within " + percentText(m.Threshold)
}

func (r *Report) largestShare(c *compare.Contrast) Text {
	rows := c.Overall.Rows
	if c.Overall.Difference == 0 || c.Overall.Verdict == compare.Same || c.Overall.Verdict == compare.Unclear {
		return nil
	}
	// The two rows of a likely rename mostly cancel out, so they rank by what is left.
	takenOver := map[*compare.Row]float64{}
	byShare := func(a, b *compare.Row) int { return cmp.Compare(a.Share+takenOver[a], b.Share+takenOver[b]) }
	top := slices.MaxFunc(rows, byShare)
	if !top.IsPaired() {
		for _, rename := range explain.Renames(c) {
			takenOver[rename.Added], takenOver[rename.Removed] = rename.Removed.Share, rename.Added.Share
		}
		top = slices.MaxFunc(rows, byShare)
	}
	if text := r.calleeFinding(c, top); text != nil {
		return text
	}
	return say("{} accounts for {} of the difference.", rowName(top, rows), r.rowFigure(top, unit.Share(top.Share)))
}

// rowName names a row among others.
func rowName(row *compare.Row, among []*compare.Row) Figure {
	c := row.Contrast.Metric.Comparison
	dimensions := dataset.Distinguishing(c.Paired, compare.RowCases(among))
	if among[0].Contrast != among[len(among)-1].Contrast {
		dimensions = append(dimensions, c.By)
	}
	return name(cmp.Or(nameWithin(row.Case(), dimensions), c.By.Describe(row.Contrast.Candidate)))
}

func countVerdict(rows []*compare.Row, v compare.Verdict) int {
	return slice.Count(rows, func(row *compare.Row) bool { return row.Verdict == v })
}

func withVerdict(rows []*compare.Row, v compare.Verdict) []*compare.Row {
	return slice.Filter(rows, func(row *compare.Row) bool { return row.Verdict == v })
}

// largestOf returns the first of the rows that changed most.
func largestOf(rows []*compare.Row) (top *compare.Row) {
	most := -1.0
	for _, row := range rows {
		if size := row.Size(); size > most {
			top, most = row, size
		}
	}
	return top
}

// manyFinding ends a sentence about a metric by counting its verdicts. overall may be nil.
func (r *Report) manyFinding(opening Text, all []*compare.Row, noun string, overall *compare.Aggregate) Text {
	rows := slice.Filter(all, isCompared)
	if len(rows) == 0 {
		return append(opening, plain("has no case in common to compare."))
	}
	var counts []string
	for _, v := range []compare.Verdict{compare.Worse, compare.Better, compare.Changed} {
		if n := countVerdict(rows, v); n > 0 {
			counts = append(counts, fmt.Sprintf("%s in %d", v, n))
		}
	}
	cases, untested := unit.Plural(len(rows), noun), countVerdict(rows, compare.Untested)
	var geomean, largest Text
	if overall != nil && len(overall.Rows) > 1 {
		geomean = say(" (geomean {})", r.summaryFigure(overall, compare.RatioText(overall.Ratio)))
	}
	text := opening
	told := slice.Filter(rows, func(row *compare.Row) bool { return row.Verdict.IsChange() })
	switch {
	case untested == len(rows):
		text, told = slices.Concat(text, say("has too few runs to test in its "+cases), geomean), rows
	case counts != nil:
		text = slices.Concat(text, say("is "+diag.And(counts)+" of "+cases), geomean)
	case countVerdict(rows, compare.Same) == len(rows):
		text = append(text, plain("is the same in all "+cases+tolerance(rows[0].Contrast.Metric)))
	case slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.Leans != "" && row.Verdict == compare.Unclear }):
		text = append(text, plain("shows no confirmed change in "+unit.Plural(len(rows)-untested, noun)))
	default:
		text = append(text, plain("shows no change in "+unit.Plural(len(rows)-untested, noun)+typicalReach(rows)))
	}
	subject := "change"
	// A large gain must not draw the eye from a loss.
	if worse := withVerdict(rows, compare.Worse); worse != nil && len(worse) < len(told) {
		subject, told = "regression", worse
	}
	if len(told) > 0 {
		if top := largestOf(told); top.Size() > 0 {
			change := r.rowFigure(top, top.Change.Text(top.Contrast.Metric.Unit))
			largest = say("The largest "+subject+" is {}, in {}.", change, rowName(top, rows))
		}
	}
	return joined(append(text, plain(".")), largest, r.suspects(rows), unpaired(all))
}

func typicalReach(rows []*compare.Row) string {
	reach := slice.Filter(slice.Map(rows, func(row *compare.Row) float64 { return row.Detectable }), func(v float64) bool { return v > 0 })
	if len(reach) == 0 {
		return ""
	}
	return "; typically, one above " + unit.Share(stats.Median(reach)) + " would have shown"
}

func unpaired(rows []*compare.Row) Text {
	var counts []string
	for _, v := range []compare.Verdict{compare.Added, compare.Removed} {
		if n := countVerdict(rows, v); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if counts == nil {
		return nil
	}
	return say("Not compared: " + diag.And(counts) + ".")
}

// otherMetrics keeps a regression in a lesser metric from hiding behind the first.
func otherMetrics(metrics []*compare.Metric) (text Text) {
	is := func(v compare.Verdict) func(*compare.Change) bool {
		return func(c *compare.Change) bool { return c.Verdict == v }
	}
	for _, kind := range []struct {
		words string
		holds func(*compare.Change) bool
	}{
		{"Worse", is(compare.Worse)},
		{"Perhaps worse", func(c *compare.Change) bool { return c.Leans == compare.Worse }},
		{"Better", is(compare.Better)},
		{"Changed", is(compare.Changed)},
	} {
		var told []string
		for _, m := range metrics {
			n, whose := 0, []string(nil)
			for result := range m.Results {
				if candidate := result.Contrast.Candidate; kind.holds(result.Change) {
					if n++; n == 1 || whose[len(whose)-1] != candidate {
						whose = append(whose, candidate)
					}
				}
			}
			if n > 0 && m.Totalled {
				told = append(told, "total "+metricText(m.Column)+withCandidates(m, whose))
			} else if n > 0 {
				told = append(told, fmt.Sprintf("%s (%s%s)", metricText(m.Column), unit.Plural(n, "case"), withCandidates(m, whose)))
			}
		}
		if len(told) > maxTold {
			told = append(told[:maxTold], unit.Plural(len(told)-maxTold, "other metric"))
		}
		if told != nil {
			text = joined(text, say(kind.words+" in {}.", plain(diag.And(told))))
		}
	}
	return text
}

// withCandidates says whose results some are, where the finding tells of several candidates in turn.
func withCandidates(m *compare.Metric, whose []string) string {
	if n := len(m.Comparison.Candidates); n == 1 || n > maxTold {
		return ""
	}
	return " with " + diag.And(slice.Map(whose, func(candidate string) string { return m.Comparison.By.Describe(candidate) }))
}

func byValue(a, b *compare.Estimate) int { return cmp.Compare(a.Value, b.Value) }

func (r *Report) rangeFinding() Text {
	metrics := r.Metrics(r.Pool.Cases)
	if len(metrics) == 0 {
		return say("No values are left to show.")
	}
	column := metrics[0]
	all, metric := r.Estimates(column, r.Pool.Cases), plain(metricText(column))
	least, most := slices.MinFunc(all, byValue), slices.MaxFunc(all, byValue)
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, compare.EstimateCases(all))
	caseName := func(e *compare.Estimate) Figure { return name(dataset.DescribeCase(e.Case, dimensions)) }
	switch {
	case len(all) == 1 && r.Pool.Failures() != nil && len(r.Pool.Cases) > 1:
		subject := name(dataset.DescribeCase(most.Case, dataset.Distinguishing(r.Pool.Table.Dimensions, r.Pool.Cases)))
		return say("In {}, the {} is {} ("+basisText(most)+").", subject, metric, r.valueFigure(most))
	case len(all) == 1:
		return say("The measured {} is {} ("+basisText(most)+").", metric, r.valueFigure(most))
	case column.Additive:
		total := &aggregate{parts: all, total: true}
		return say("{} has the largest part, {} of {} in total.", caseName(most), r.valueFigure(most), r.aggregateFigure(total, total.text()))
	}
	return say("Over "+unit.Plural(len(all), "case")+", {} ranges from {} ({}) to {} ({}).",
		metric, r.valueFigure(least), caseName(least), r.valueFigure(most), caseName(most))
}
