package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxTold is how many candidates or metrics a finding names before it only counts them.
const maxTold = 3

// finding opens the page with the first comparison, or else with what stands out among the values.
func (r *Report) finding() Text {
	if len(r.Comparisons) == 0 {
		return joined(r.failures(), r.savedRunFinding(), r.valuesFinding()).condensed()
	}
	c := r.Comparisons[0]
	results := r.withLesserMetrics(c, r.MetricFinding(c.Metrics[0]))
	text := joined(r.failures(), r.lostMetrics(c), results, r.besideResults(c))
	return capitalized(c, mergeBrackets(text).condensed())
}

// isCompared reports whether a row has a change to tell of.
func isCompared(row *compare.Row) bool {
	return row.IsPaired() && !row.Reference && row.Verdict != compare.Failed
}

// MetricFinding says what a comparison found in one metric.
func (r *Report) MetricFinding(m *compare.Metric) Text {
	if isContest(m) {
		return r.contestFinding(m)
	}
	if rows := m.Rows(); len(m.Contrasts) > 1 && countVerdict(rows, compare.Failed) == len(rows) {
		return say("So no {} can be compared with that of {}.", metricWord(m.Column), r.sideName(m, m.Comparison.Baseline))
	}
	if len(m.Contrasts) <= maxTold {
		return joined(slice.Map(m.Contrasts, r.contrastFinding)...)
	}
	told := slices.Clone(m.Contrasts)
	slice.SortDescending(told, func(c *compare.Contrast) float64 { return prominence(&c.Overall.Change) })
	rest := say("There are " + unit.Plural(len(told), "candidate") + " in all.")
	return joined(r.contrastFinding(told[0]), rest)
}

// isContest reports whether a metric has three or more sides to rank.
func isContest(m *compare.Metric) bool {
	return len(m.Contrasts) > 1 && !m.Totalled && slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool {
		return slices.ContainsFunc(c.Rows, isCompared)
	})
}

func (r *Report) contrastFinding(c *compare.Contrast) Text {
	m := c.Metric
	baseline, candidate := r.sideName(m, m.Comparison.Baseline), r.sideName(m, c.Candidate)
	metric := metricWord(m.Column)
	paired := slice.Filter(c.Rows, isCompared)
	switch {
	case isShares(m) && len(c.Rows) > 1:
		return r.sharesFinding(c)
	case m.Totalled && len(c.Overall.Rows) > 1 && c.Overall.Verdict != compare.Failed:
		return joined(r.singleFinding(analysis.Outcome{Summary: c.Overall}, say(" in total")), r.largestShare(c), sameWork(c))
	case len(paired) == 0 && countVerdict(c.Rows, compare.Failed) > 0:
		return joined(say("So the {} of {} and {} cannot be compared.", metric, candidate, baseline), r.unpaired(c))
	case len(paired) == 0:
		return say("{} and {} have no case in common, so their {} cannot be compared.", candidate, baseline, metric)
	case len(paired) == 1:
		return joined(r.singleFinding(analysis.Outcome{Row: paired[0]}, scopeOf(paired[0])), r.unpaired(c))
	}
	return joined(r.sharedScope(m), r.casesFinding(c, paired), r.unpaired(c))
}

// sharedScope names the one benchmark that has a comparison's first metric, where others have only
// other metrics. What is said of it would otherwise pass for all of them.
func (r *Report) sharedScope(m *compare.Metric) Text {
	i := slices.IndexFunc(m.Comparison.Paired, (*dataset.Dimension).NamesBenchmarks)
	if i < 0 || m != m.Comparison.Metrics[0] || len(m.Comparison.Metrics) == 1 || len(m.Contrasts) > 1 {
		return nil
	}
	d, rows := m.Comparison.Paired[i], m.Contrasts[0].Rows
	isOther := func(row *compare.Row) bool { return d.Code(row.Case()) != d.Code(rows[0].Case()) }
	hasOthers := func(other *compare.Metric) bool { return slices.ContainsFunc(other.Contrasts[0].Rows, isOther) }
	if hasOthers(m) || !slices.ContainsFunc(m.Comparison.Metrics[1:], hasOthers) {
		return nil
	}
	return say("In {} alone,", name(d.Value(rows[0].Case())))
}

// scopeOf names the benchmark of a lone row, or whatever tells it from the rows with no partner
// or with other metrics.
func scopeOf(row *compare.Row) Text {
	c := row.Contrast.Metric.Comparison
	dimensions := dataset.Distinguishing(c.Paired, compare.RowCases(row.Contrast.Rows))
	if len(dimensions) == 0 {
		dimensions = slice.Filter(c.Paired, (*dataset.Dimension).NamesBenchmarks)
	}
	if len(dimensions) == 0 {
		dimensions = slice.Filter(dataset.Distinguishing(c.Paired, comparedCases(c)), tellsWork)
	}
	if subject := dataset.DescribeCase(row.Case(), dimensions); subject != "" {
		return say(" in {}", name(subject))
	}
	return nil
}

// comparedCases returns a case for each row of each metric.
func comparedCases(c *compare.Comparison) (cases []dataset.CaseID) {
	for _, m := range c.Metrics {
		cases = append(cases, compare.RowCases(m.Rows())...)
	}
	return cases
}

// singleFinding tells one change: its direction, size and baseline.
func (r *Report) singleFinding(o analysis.Outcome, scope Text) Text {
	m, change := o.Contrast().Metric, o.Change()
	baseline, candidate := r.sideName(m, m.Comparison.Baseline), r.sideName(m, o.Contrast().Candidate)
	metric := metricWord(m.Column)
	was, is := r.sides(o, func(v float64) string { return r.format(m.Column, v) })
	values := func(remark string) Text { return say(" ({} against {}"+remark+")", is, was) }
	switch {
	case change.Verdict == compare.Same:
		opening := say("{} has the same {} as {}", candidate, metric, baseline)
		return slices.Concat(opening, scope, say(tolerance(m)), values(""), say("."))
	case change.Stray:
		opening := say("{} differs from {} in {} by stray bytes", candidate, baseline, metric)
		return slices.Concat(opening, values(""), say(", which may be the harness's own."))
	case change.Verdict == compare.Unclear && change.Leans == "":
		opening := say("{} and {} show no clear difference in {}", candidate, baseline, metric)
		text := slices.Concat(opening, withPreposition(scope, " for "), values(""))
		if detectable, _ := adviceFigures(change); detectable != "" {
			text = append(text, plain("; one above "+detectable+" would have shown"))
		}
		return append(text, plain("."))
	case change.Verdict == compare.Untested && o.Row != nil && change.Size() < math.Log1p(m.Threshold):
		opening := say("{} and {} are level in {}", candidate, baseline, metric)
		return slices.Concat(opening, withPreposition(scope, " for "), values("; "+caveat([]*compare.Row{o.Row})), say("."))
	case math.IsNaN(change.Difference):
		opening := say("The {} of {} and {} is known too roughly to compare", metric, candidate, baseline)
		return slices.Concat(opening, values(""), say("."))
	}
	remark := ""
	switch {
	case change.Verdict == compare.Unclear:
		remark = "; " + unconfirmed
	case change.LacksHistory():
		remark = "; " + noHistory
	case change.Verdict == compare.Untested && o.Row != nil:
		remark = "; " + caveat([]*compare.Row{o.Row})
	case change.Verdict == compare.Untested:
		remark = "; " + whyUntested(compare.SideEstimates(o.Summary.Rows)...)
	case o.Row != nil && r.restsOnOneInvocation(o.Row):
		remark = "; " + oneInvocation
	}
	return slices.Concat(r.amount(o), scope, values(remark), say("."))
}

// withPreposition avoids "in time in Parse".
func withPreposition(scope Text, preposition string) Text {
	if len(scope) < 2 {
		return scope
	}
	return append(say(preposition), scope[1:]...)
}

// amount says how far a candidate is from its baseline: "new takes 12% longer than old".
func (r *Report) amount(o analysis.Outcome) Text {
	m, change := o.Contrast().Metric, o.Change()
	baseline, candidate := r.sideName(m, m.Comparison.Baseline), r.sideName(m, o.Contrast().Candidate)
	metric := metricWord(m.Column)
	switch {
	case change.Difference == 0:
		return say("{} measured the same {} as {}", candidate, metric, baseline)
	case math.IsNaN(change.Ratio) || m.Unit.Base == unit.Percent:
		return say("{} differs from {} by {} in {}", candidate, baseline, r.figure(o, change.Text(m.Unit)), metric)
	}
	predicate, link := relation(m, change.Ratio, func(text string) Figure { return r.figure(o, text) })
	return slices.Concat(say("{} ", candidate), predicate, say(link+"{}", baseline))
}

// twofold is the least ratio that rounds to 2.00×, and so is not told as "100% longer".
const twofold = 1.995

// relation words a ratio as what follows a side's name, such as "takes 12% longer". It also returns
// the word that leads on to the other side.
func relation(m *compare.Metric, ratio float64, figure func(string) Figure) (predicate Text, link string) {
	metric := metricWord(m.Column)
	if m == m.Comparison.Metrics[0] {
		metric = leadWord(m.Column)
	}
	switch isTime := takesTime(m); {
	case isTime && ratio >= twofold:
		return say("takes {} as long", figure(unit.Ratio(ratio))), " as "
	case isTime && ratio > 1:
		return say("takes {} longer", figure(unit.Share(ratio-1))), " than "
	case isTime && ratio <= 0.5:
		return say("is {} as fast", figure(unit.Ratio(1/ratio))), " as "
	case isTime:
		return say("takes {} less time", figure(unit.Share(1-ratio))), " than "
	case ratio >= twofold || ratio < 0.001:
		return say("has {} the {}", figure(unit.Ratio(ratio)), metric), " of "
	case ratio > 1:
		return say("has {} higher {}", figure(unit.Share(ratio-1)), metric), " than "
	}
	return say("has {} lower {}", figure(unit.Share(1-ratio)), metric), " than "
}

// takesTime reports whether a side can be said to take longer. A contest has named its metric by then.
func takesTime(m *compare.Metric) bool {
	return isDuration(m) || m.Unit.IsTime() && (isOneOfSeveral(m) || isPhase(m)) && isContest(m)
}

// isDuration reports whether a metric is how long the work takes, and so needs no name. A percentile
// is not, nor is a lesser time beside the first, or that of one operation among several.
func isDuration(m *compare.Metric) bool {
	first := m.Comparison.Metrics[0]
	isLesser := m != first && (first.Unit.IsTime() || !m.Unit.IsTime()) || isOneOfSeveral(m) || isPhase(m)
	return isTime(m.Column) && m.Better == unit.Lower && !vocabulary.IsPercentile(m.Name) && !isLesser
}

// isPhase reports whether a metric is of one step, such as start-up, beside another time.
func isPhase(m *compare.Metric) bool {
	isOtherTime := func(other *compare.Metric) bool { return other != m && !other.Minor && isTime(other.Column) }
	return slices.ContainsFunc(vocabulary.Split(m.Name), vocabulary.IsOperation) &&
		slices.ContainsFunc(m.Comparison.Metrics, isOtherTime)
}

// isOneOfSeveral reports whether a metric is that of one piece of work, beside those of others.
func isOneOfSeveral(m *compare.Metric) bool {
	return namesWork(m.Column) && slices.ContainsFunc(m.Comparison.Metrics, func(other *compare.Metric) bool {
		return other != m && !other.Minor && other.Unit.Base == m.Unit.Base && namesWork(other.Column)
	})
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
	if top.Share > 2 {
		// Bad news is not folded away.
		if worst := slices.MinFunc(rows, byShare); top.Tendency() == compare.Better && worst.Tendency() == compare.Worse {
			rise := r.rowFigure(worst, unit.Format(math.Abs(worst.Difference), c.Metric.Unit))
			return say("{} got worse by {}, which other parts cancel.", rowName(worst, rows), rise)
		}
		// A share of so small a total would be absurd.
		difference := r.rowFigure(top, unit.Format(math.Abs(top.Difference), c.Metric.Unit))
		return say("{} moved by {}, most of which other parts cancel.", rowName(top, rows), difference)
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
	return name(cmp.Or(briefName(row.Case(), dimensions), c.By.Describe(row.Contrast.Candidate)))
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

// unpaired names the cases that the candidate lacks, and counts those that it adds. A rival
// may never have had them, so many are only counted.
func (r *Report) unpaired(c *compare.Contrast) Text {
	only := func(side string, v compare.Verdict) Text {
		if n := countVerdict(c.Rows, v); n > 0 {
			return say("Only {} has "+unit.Plural(n, "other case")+".", r.sideName(c.Metric, side))
		}
		return nil
	}
	missing := r.missingCases(c)
	if r.areRivals(c.Metric.Comparison) && countVerdict(c.Rows, compare.Removed) > maxTold {
		missing = only(c.Metric.Comparison.Baseline, compare.Removed)
	}
	if added := countVerdict(c.Rows, compare.Added); added > 0 && missing != nil && missing[0].IsName {
		return append(missing[:len(missing)-1], plain(", and adds "+unit.Plural(added, "case")+"."))
	}
	return joined(missing, only(c.Candidate, compare.Added))
}

// missingCases names the cases that the candidate lacks, which may hide a failure.
func (r *Report) missingCases(c *compare.Contrast) Text {
	removed := withVerdict(c.Rows, compare.Removed)
	if removed == nil {
		return nil
	}
	names := slice.Map(slice.First(removed, maxTold), func(row *compare.Row) Text { return say("{}", rowName(row, c.Rows)) })
	if more := len(removed) - maxTold; more > 0 {
		names = append(names, say(fmt.Sprint(more, " more")))
	}
	return slices.Concat(say("{} has no result for ", r.sideName(c.Metric, c.Candidate)), list(names), say("."))
}
