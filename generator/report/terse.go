package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// This file has what a terminal and a pull request's comment show in place of a page's views.

// maxDoubtLines is how many doubts are spelt out before the rest are only counted.
const maxDoubtLines = 10

// DoubtLines returns a sentence for each of the first few doubts, after the number by which
// figures refer to it. Those that read alike share one.
func (r *Report) DoubtLines() (lines []string) {
	var sentences []string
	numbers := map[string]string{}
	for _, d := range slice.First(r.Doubts, maxDoubtLines) {
		sentence := d.Message + inBrackets(d.Where)
		if !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
		if d.Number > 0 {
			numbers[sentence] += fmt.Sprintf("[%d] ", d.Number)
		}
	}
	for _, sentence := range sentences {
		lines = append(lines, numbers[sentence]+sentence)
	}
	if more := len(r.Doubts) - maxDoubtLines; more > 0 {
		lines = append(lines, "And "+unit.Plural(more, "more doubt")+", which `benchbook inspect --findings` lists.")
	}
	return lines
}

// MainMetrics divides the compared metrics into those that get a table and a sentence about the others.
func (r *Report) MainMetrics() (shown []*compare.Metric, omitted string) {
	var names []string
	for _, c := range r.Comparisons {
		start := len(shown)
		for _, m := range c.Metrics {
			switch {
			case m.Supporting:
				names = append(names, m.Name)
			case m == r.leadingMetric(c):
				shown = slices.Insert(shown, start, m)
			default:
				shown = append(shown, m)
			}
		}
	}
	if names != nil {
		omitted = "Not shown, unless chosen with --metric: " + diag.Quote(names) + "."
	}
	if sideless := r.sidelessMetrics(); sideless != nil {
		omitted = strings.TrimSpace(omitted + " Left out, being of no side: " + diag.Quote(sideless) + ".")
	}
	return shown, omitted
}

// sidelessMetrics names those that no comparison has, since the alternatives that were found are other columns.
func (r *Report) sidelessMetrics() (names []string) {
	if len(r.Comparisons) != 1 || r.Experiment.Compares[0].Metrics != nil {
		return nil
	}
	c := r.Comparisons[0]
	for _, column := range r.Metrics(c.Unlabelled) {
		if !column.Minor && c.Metric(column) == nil {
			names = append(names, column.Name)
		}
	}
	return names
}

// Rankings returns a view with a ranking for each of some metrics that needs one, and the metrics
// that need a table of their changes, as well or instead. Those for a comment are brief: they say
// nothing of spread, and leave to CommentTable what it can show.
func (r *Report) Rankings(metrics []*compare.Metric, areBrief bool) (rankings []*View, changes []*compare.Metric) {
	for _, m := range metrics {
		only := r.ranksOnly(m)
		if only || isContest(m) && m == m.Comparison.Metrics[0] && !(areBrief && r.fitsAcross(m)) {
			k := r.contest(m)
			k.isBrief = areBrief
			rankings = append(rankings, k.rankingView())
		}
		if !only {
			changes = append(changes, m)
		}
	}
	return rankings, changes
}

// OpensWithRanking reports whether a comment has a ranking, and its finding starts with which side wins.
func (r *Report) OpensWithRanking() bool {
	c := r.Comparisons[0]
	m := c.Metrics[0]
	return r.isOpenContest(m) || isContest(m) && !r.hasBaseline(c) && r.leadingMetric(c) == m && !r.fitsAcross(m)
}

// CommentAdvice is the Advice, less how to settle what is in doubt where a regression is already certain.
func (r *Report) CommentAdvice() Text {
	if counts, _ := r.Comparisons[0].Tally(); r.Advice != nil && counts[compare.Worse] > 0 {
		return r.choice()
	}
	return r.Advice
}

// WithoutStill leaves out the lesser metrics in which nothing moved, and says so of them in a few
// words each. Those end with a space.
func WithoutStill(metrics []*compare.Metric) (kept []*compare.Metric, still string) {
	for _, m := range metrics {
		if m == m.Comparison.Metrics[0] || hasMoved(m) {
			kept = append(kept, m)
		} else {
			still += titleCase(metricText(m.Column)) + ": " + stillness(m) + ". "
		}
	}
	return kept, still
}

// SidesRemark says what else the sides of the first comparison differ in. It is empty or ends with a space.
func (r *Report) SidesRemark() (text string) {
	v := &viewer{data: analysis.View{Comparison: r.Comparisons[0]}, view: &View{}}
	v.remarkOnSides()
	for _, remark := range v.view.Remarks {
		text += remark + " "
	}
	return text
}

// FirstHeading names a metric above the first column of its table, which then needs no title.
func FirstHeading(m *compare.Metric, first Column) string {
	if first.Role != Label {
		return titleCase(metricText(m.Column)) + " of " + first.Name
	}
	return titleCase(metricText(m.Column)) + " by " + first.Name
}

// MetricTable returns a view with the table of one metric of a comparison, in which no rows are
// folded. A sentence of advice beside every unclear row would bury the changes, so its two figures
// get a column each, which the view's legend explains.
func (r *Report) MetricTable(m *compare.Metric) *View {
	v := (&builder{Report: r}).metricViewer(m, config.View{Kind: config.Table})
	v.terse = true
	v.build() // cannot fail, since any data can be a table
	if t := v.view.Tables[0]; t.Rest != nil {
		v.view.Tables[0] = t.Cut()
	}
	return v.view
}

// SortedByChange returns the rows of a comparison's table in the order that a long one already has.
func SortedByChange(rows []Row) []Row {
	rows = slices.Clone(rows)
	if len(rows) <= fewRows {
		slice.SortDescending(rows, func(row Row) float64 { return priority(row.Change) })
	}
	return rows
}

const adviceLegend = `An unclear row "detects" any change above that size. ` +
	`About "runs needed" a side would settle it; ` + unit.Missing + " means that no number can be given."

// addTerseColumns adds the columns that the rows in sight call for.
func (v *viewer) addTerseColumns(t *Table, layout *changeLayout, inSight []*compare.Row) {
	switch {
	case v.data.Comparison.Rank:
		t.Columns = append(t.Columns, Column{Role: Other, Name: "p", Numeric: true})
		layout.extend = appendP
	case countVerdict(inSight, compare.Unclear) > 0:
		t.Columns = append(t.Columns,
			Column{Role: Detectable, Name: "detects", Numeric: true},
			Column{Role: RunsNeeded, Name: "runs needed", Numeric: true})
		layout.extend, v.view.Legend = appendAdvice, adviceLegend
	}
}

func appendP(cells []Cell, c *compare.Change) []Cell {
	if math.IsNaN(c.P) {
		return append(cells, textCell(""))
	}
	return append(cells, textCell(strconv.FormatFloat(c.P, 'g', 3, 64)))
}

func appendAdvice(cells []Cell, c *compare.Change) []Cell {
	if c.Verdict != compare.Unclear {
		return append(cells, textCell(""), textCell(""))
	}
	detectable, runs := adviceFigures(c)
	return append(cells, textCell(detectable), textCell(cmp.Or(runs, unit.Missing)))
}

// adviceFigures returns the change that an unclear row would have shown, and the runs that would
// settle it. Each is empty if there is nothing useful to say.
func adviceFigures(c *compare.Change) (detectable, runs string) {
	if c.Detectable <= 100 {
		detectable = unit.Share(c.Detectable)
	}
	if c.RunsNeeded > 0 {
		runs = strconv.Itoa(c.RunsNeeded)
	}
	return detectable, runs
}
