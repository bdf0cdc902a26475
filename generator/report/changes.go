package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/doubt"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// A metricColumns is the part of a comparison's table that one metric fills.
type metricColumns struct {
	*compare.Metric
	scaler scaler
	rows   map[line]*compare.Row // nil for a table's only metric, whose rows are its lines
	// Which columns it has besides the two sides and the change.
	interval, verdict, breakdown bool
}

// columnsEach is how many columns a metric has in a table of several: two sides and a change.
const columnsEach = 3

// A line is what a row of a table stands for in every metric.
type line struct {
	candidate string
	pair      int
}

func lineOf(row *compare.Row) line { return line{row.Contrast.Candidate, row.Pair} }

// row returns the metric's row on the same line as another, or nil.
func (m *metricColumns) row(lead *compare.Row) *compare.Row {
	if lead.Contrast.Metric == m.Metric {
		return lead
	}
	return m.rows[lineOf(lead)]
}

// lines returns a row for each line of the table: the first metric's, where it has one.
func (v *viewer) lines(metrics []*metricColumns, rowsOf func(*dataset.Column) []*compare.Row) (leads []*compare.Row) {
	leads = slices.Clip(rowsOf(v.data.Columns[0]))
	for i, column := range v.data.Columns[1:] {
		for _, row := range rowsOf(column) {
			if !slices.ContainsFunc(metrics[:i+1], func(earlier *metricColumns) bool { return earlier.row(row) != nil }) {
				leads = append(leads, row)
			}
		}
	}
	return leads
}

func isReference(row *compare.Row) bool { return row.Reference }

// inAnyOrder returns a metric's selected rows. Unsorted, they are much quicker to go through.
func (v *viewer) inAnyOrder(column *dataset.Column) []*compare.Row {
	if v.data.Comparison == nil {
		return nil
	}
	all := v.data.Comparison.Metric(column).Contrasts
	if len(all) == 1 && len(all[0].Rows) == len(v.data.Rows[column]) {
		return all[0].Rows
	}
	return v.data.Rows[column]
}

const maxListed = 100 // of a profile's long tail of functions

// A changeLayout says what the columns of a comparison's table hold.
type changeLayout struct {
	*Report
	dimensions []*dataset.Dimension
	metrics    []*metricColumns
	terse      bool // an unclear row gets no advice
	// extend, if set, appends the cells of further columns to each line.
	extend func([]Cell, *compare.Change) []Cell
}

func (l *changeLayout) appendLine(cells []Cell, lead analysis.Outcome, of func(*metricColumns) analysis.Outcome) []Cell {
	for _, d := range l.dimensions {
		cells = append(cells, labelCell(lead.Label(d)))
	}
	for _, m := range l.metrics {
		cells = l.appendMetric(cells, m, of(m))
	}
	if l.extend != nil {
		cells = l.extend(cells, lead.Change())
	}
	return cells
}

func (l *changeLayout) appendRow(cells []Cell, lead *compare.Row) []Cell {
	return l.appendLine(cells, analysis.Outcome{Row: lead}, func(m *metricColumns) analysis.Outcome {
		return analysis.Outcome{Row: m.row(lead)}
	})
}

func (l *changeLayout) row(lead *compare.Row) Row {
	return Row{Change: &lead.Change, layout: l, lead: lead}
}

func (v *viewer) comparisonTable() *Table {
	c, t := v.data.Comparison, &Table{}
	metrics := slice.Map(v.data.Columns, v.metricColumns)
	unsorted := v.lines(metrics, v.inAnyOrder)
	leads := v.lines(metrics, func(c *dataset.Column) []*compare.Row { return v.data.Rows[c] })
	var references []*compare.Row
	// A reference is there to be seen beside the total, not ranked among the parts.
	if slices.ContainsFunc(unsorted, isReference) {
		leads, references = slices.DeleteFunc(slices.Clone(leads), isReference), slice.Filter(leads, isReference)
	}

	dimensions, columns := v.labelColumns(c.Paired, compare.RowCases(unsorted))
	candidate := "" // unless the rows have just one
	if groups := byCandidate(c, slices.Concat(leads, references)); len(groups) > 1 || len(dimensions) == 0 {
		if len(dataset.Varying(dimensions, compare.RowCases(leads))) == 0 {
			dimensions, columns = nil, nil
		}
		dimensions, columns = append(dimensions, c.By), append(columns, Column{Name: c.By.Name})
	} else {
		candidate = groups[0][0].Contrast.Candidate
	}
	t.Columns = columns
	heading := candidate
	if len(c.Candidates) == 1 {
		heading = c.Candidates[0]
	}
	for _, m := range metrics {
		t.Columns = append(t.Columns, m.headings(heading, len(metrics) > 1)...)
	}
	layout := &changeLayout{Report: v.Report, dimensions: dimensions, metrics: metrics, terse: v.terse}
	t.Shown = v.shown(len(leads))
	if v.data.Block.Top == 0 {
		t.Shown = max(t.Shown, slice.Count(slice.First(leads, maxRegressions), isGrave))
	}
	sumsRest := metrics[0].Totalled && candidate != ""
	if v.terse && sumsRest {
		v.addTerseColumns(t, layout, leads[:t.Shown])
	} else if v.terse {
		v.addTerseColumns(t, layout, leads)
	}

	listed := len(leads)
	if limit := max(maxListed, t.Shown); metrics[0].Additive && v.data.Block.Top > 0 && listed > limit {
		listed = limit
		v.remark(fmt.Sprintf("The last %d of %d rows are not listed, but count in the sums.",
			len(leads)-listed, len(leads)))
	}
	t.Rows = slice.Map(leads[:listed], layout.row)
	if sumsRest && t.Shown < len(leads) {
		t.Rest = layout.others(leads[t.Shown:])
	}
	if sumsRest && listed < len(leads) {
		t.Unlisted = layout.others(leads[listed:])
	}
	// The mean of a long tail would be out of place under a list of the first few.
	if metrics[0].Totalled || v.data.Block.Top == 0 {
		t.Footer = layout.footer(leads)
	}
	t.Footer = append(t.Footer, slice.Map(references, layout.row)...)
	v.remarkOnComparison(metrics)
	return t
}

func (v *viewer) metricColumns(column *dataset.Column) *metricColumns {
	rows, alone := v.inAnyOrder(column), len(v.data.Columns) == 1
	m := &metricColumns{Metric: v.data.Comparison.Metric(column)}
	if !alone {
		m.rows = make(map[line]*compare.Row, len(rows))
	}
	values := make([]float64, 0, 2*len(rows))
	for _, row := range rows {
		if !alone {
			m.rows[lineOf(row)] = row
		}
		values = append(values, compare.ValueOf(row.Baseline), compare.ValueOf(row.Candidate))
		m.interval = m.interval || alone && row.Low < row.High
		m.verdict = m.verdict || alone && (isTested(row) || row.Failures != nil)
	}
	m.scaler, m.breakdown = v.scalerFor(column, values), m.Totalled && alone
	return m
}

// headings heads the metric's columns. candidate is empty if the rows have several.
func (m *metricColumns) headings(candidate string, grouped bool) []Column {
	by := m.Comparison.By
	if candidate != "" {
		candidate = by.Describe(candidate)
	}
	columns := []Column{
		amountColumn(by.Describe(m.Comparison.Baseline), m.Column, m.scaler.label()),
		amountColumn(cmp.Or(candidate, "candidate"), m.Column, m.scaler.label()),
		{Role: Change, Name: "change", Numeric: true},
	}
	if m.breakdown {
		columns = append(columns,
			Column{Role: Difference, Name: "difference", Unit: m.scaler.label(), Numeric: true, Metric: m.Column},
			Column{Role: Share, Name: "share", Numeric: true})
	}
	if m.interval {
		columns = append(columns, Column{Role: Interval, Name: "95% interval", Numeric: true})
	}
	if m.verdict {
		columns = append(columns, Column{Role: Verdict, Name: "verdict"})
	}
	for i := 0; grouped && i < len(columns); i++ {
		columns[i].Group = metricText(m.Column)
	}
	return columns
}

func (l *changeLayout) appendMetric(cells []Cell, m *metricColumns, o analysis.Outcome) []Cell {
	if o == (analysis.Outcome{}) {
		// Only tables of several metrics have gaps.
		return append(cells, slices.Repeat([]Cell{textCell("")}, columnsEach)...)
	}
	c := o.Change()
	a, b := o.Values()
	scale := m.scaler
	// The geomean of a few allocations needs the decimals that its rows do without.
	if o.Summary != nil && scale.shared && len(scale.format(a)) == 1 {
		scale.aligned = false
	}
	format := scale.among(a, b).format
	was, is := l.sides(o, format)
	baseline, candidate := Cell{Figure: was, Value: a}, Cell{Figure: is, Value: b}
	if o.Row != nil {
		baseline.Note, candidate.Note = spreadText(o.Row.Baseline), spreadText(o.Row.Candidate)
		if f := o.Row.Failures; f != nil {
			baseline, candidate = withFailure(baseline, f.Baseline), withFailure(candidate, f.Candidate)
		}
	}
	change := Cell{Figure: l.figure(o, changeText(m.Metric, c, a, b)), Value: c.Ratio}
	figure := func(text string, value float64) Cell {
		if math.IsNaN(value) {
			return textCell("")
		}
		return Cell{Figure: Figure{Text: text, Origin: change.Origin}, Value: value}
	}
	if c.Verdict.IsChange() || c.Verdict == compare.Failed {
		change.Verdict = c.Verdict
	}
	switch {
	case !m.verdict && (c.Verdict == compare.Added || c.Verdict == compare.Removed):
		change.Text = string(c.Verdict)
	case !m.verdict && c.Verdict == compare.Unclear && c.Leans != "":
		change.Note = leaningText(c)
	case !m.verdict && c.Verdict != compare.Untested:
		change.Note = string(c.Verdict)
	case !m.verdict && c.Leans != "" && !m.Totalled && len(l.metrics) == 1:
		change.Note = leaningText(c)
	}
	cells = append(cells, baseline, candidate, change)
	if m.breakdown {
		difference := format(c.Difference)
		if c.Difference > 0 {
			difference = "+" + difference
		}
		cells = append(cells, figure(difference, c.Difference), figure(unit.Share(o.Share()), o.Share()))
	}
	if m.interval {
		if c.Low < c.High {
			interval := figure(m.RatioText(c.Low)+" to "+m.RatioText(c.High), c.Low)
			interval.High = c.High
			cells = append(cells, interval)
		} else {
			cells = append(cells, textCell(""))
		}
	}
	if m.verdict {
		verdict := textCell(string(c.Verdict))
		verdict.Verdict, verdict.Note = c.Tendency(), adviceText(c)
		if l.terse {
			verdict.Note = leaningText(c)
		}
		if c.Verdict == compare.Failed {
			verdict.Verdict = c.Verdict
		}
		cells = append(cells, verdict)
	}
	return cells
}

// changeText gives a change in the form of its column. Where a side is zero there is no ratio,
// and the values beside it give the difference.
func changeText(m *compare.Metric, c *compare.Change, was, is float64) string {
	switch {
	case m.Unit.Base == unit.Percent || c.Verdict == compare.Failed:
	case was == 0 && is > 0:
		return "from 0"
	case was > 0 && is == 0:
		return "to 0"
	}
	return m.ChangeText(c)
}

// withFailure says in a value's cell that its work failed: in place of the value, or in some runs beside it.
func withFailure(cell Cell, f compare.Failure) Cell {
	switch {
	case f.All():
		cell = textCell(f.String())
		cell.Verdict = compare.Failed
	case f.Any():
		cell.Note = fmt.Sprintf("%d of %d failed", f.Runs, f.Of)
	}
	return cell
}

// leaningText says what a row without a firm verdict may be.
func leaningText(c *compare.Change) string {
	switch {
	case c.Stray:
		return "stray bytes"
	case c.Leans == "":
		return ""
	case c.Verdict == compare.Untested || c.Verdict == compare.Failed:
		return "looks " + string(c.Leans)
	}
	return "may be " + string(c.Leans)
}

// adviceText says what a row without a firm verdict can still tell, and what would settle it.
func adviceText(c *compare.Change) string {
	runs := ""
	if c.RunsNeeded > 0 {
		noun := "run"
		if c.Unseen > 0 || c.InRounds {
			noun = "round"
		}
		runs = "about " + unit.Plural(c.RunsNeeded, noun) + " would settle it"
	}
	switch {
	case c.Verdict != compare.Unclear || c.Stray:
		return leaningText(c)
	case c.Leans != "":
		return leaningText(c) + "; " + cmp.Or(runs, "add runs")
	case math.IsNaN(c.Detectable) || c.Detectable > 100:
		return runs
	}
	return "over " + unit.Share(c.Detectable) + " would have shown; " + cmp.Or(runs, "more runs are unlikely to settle it")
}

func (v *viewer) remarkOnComparison(metrics []*metricColumns) {
	rows := v.inAnyOrder(metrics[0].Column)
	v.remarkOnSpread(func(c *dataset.Column) []*compare.Estimate { return compare.SideEstimates(v.inAnyOrder(c)) })
	v.remark(directionRemark(v.data.Columns))
	v.remarkOnTests()
	if slices.ContainsFunc(rows, isReference) {
		v.remark("The last rows are references, and count towards no total or geomean.")
	}
	for _, m := range metrics {
		effect := "The effect"
		if len(metrics) > 1 {
			effect += " on " + metricText(m.Column)
		}
		for _, contrast := range m.Contrasts {
			if contrast.Reversal != nil {
				along := contrast.Reversal.Dimension.Name
				v.remark(effect + " reverses with " + along + ", so no overall geomean is given.")
			}
		}
	}
	v.remarkOnSides()
}

// remarkOnSides says what else the sides differ in, and what is on none.
func (v *viewer) remarkOnSides() {
	var names, differences []string
	for _, context := range v.data.Comparison.Context {
		// A difference between machines is a doubt, and stands beside the figures.
		if context.Differs() && !doubt.Confounds(context) && !v.isInNames(context) {
			names = append(names, context.Dimension.Name)
			differences = append(differences, v.data.Comparison.DescribeContext(context))
		}
	}
	details := strings.Join(differences, "; ")
	if len(details) > longestSentence && !v.terse {
		details = "the sides differ in " + diag.And(names) // a page lists the values among its circumstances
	}
	if details != "" {
		v.remark("Besides " + v.data.Comparison.By.Name + ", " + details + ".")
	}
	isMeasured := func(id dataset.CaseID) bool {
		return slices.ContainsFunc(v.data.Comparison.Metrics, func(m *compare.Metric) bool { return v.Pool.Estimate(id, m.Column) != nil })
	}
	if n := slice.Count(v.data.Comparison.Unlabelled, isMeasured); n > 0 {
		v.remark(fmt.Sprintf("Left out: %s with no %s.", unit.Plural(n, "case"), v.data.Comparison.By.Name))
	}
}

// isInNames reports whether the sides' names already say what they differ in, as "openmp, threads 2" does.
func (v *viewer) isInNames(context compare.Context) bool {
	c := v.data.Comparison
	for i, side := range c.Candidates {
		if !strings.Contains(side, ", ") || !strings.Contains(side, context.Values[i+1]) {
			return false
		}
	}
	return true
}

func isTested(row *compare.Row) bool {
	return row.IsPaired() && row.Verdict != compare.Untested && row.Verdict != compare.Failed
}

// noiseClause ends a sentence on tests with how they dealt with the noise between invocations.
func noiseClause(rows []*compare.Row) string {
	var unseen []float64
	for _, row := range rows {
		if row.Unseen > 0 {
			unseen = append(unseen, row.Unseen)
		}
	}
	switch stated := rows[0].Contrast.Metric.Comparison.Noise; {
	case stated != nil && *stated == 0:
		return ", and every repeat is taken as a run, as was asked."
	case stated != nil && unseen != nil:
		return ", allowing for the stated noise of " + percentText(*stated) + " between invocations."
	case unseen != nil && slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.Contrast.Drifted }):
		return ", allowing for about " + unit.Share(stats.Median(unseen)) + " of drift between the sides."
	case unseen != nil:
		// Each side has an equal share of it.
		each := stats.Median(unseen) / math.Sqrt2
		return ", allowing for about " + unit.Share(each) + " of noise between invocations, which are too few to show it."
	case slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.InRounds }):
		return ", and is measured within rounds where that is more precise."
	}
	return "."
}

// remarkOnTests says how each metric's changes were judged.
func (v *viewer) remarkOnTests() {
	v.remarkByMetric(func(column *dataset.Column) string {
		rows := v.inAnyOrder(column)
		switch tested := slices.ContainsFunc(rows, isTested); {
		case tested && v.data.Comparison.Rank:
			return "verdicts are from a rank test at 0.05, with no threshold and no correction."
		case tested:
			return "a change counts from " + percentText(v.data.Comparison.Metric(column).Threshold) + noiseClause(rows)
		case slices.ContainsFunc(rows, lacksHistory):
			return "changes are " + noHistory + "."
		case slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.Unlike }):
			return "one side gives means and the other medians, which cannot be tested against each other."
		case slices.ContainsFunc(rows, isCompared):
			return "there are too few runs to test any change."
		}
		return ""
	})
}
