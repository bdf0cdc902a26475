package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// causeWords has, for each cause, its name and how it makes a run slower and faster.
var causeWords = [...]struct{ name, slower, faster string }{
	explain.Work:        {"instructions", "more instructions", "fewer instructions"},
	explain.Pace:        {"IPC", "slower instructions", "faster instructions"},
	explain.Frequency:   {"clock", "a slower clock", "a faster clock"},
	explain.Parallelism: {"busy CPUs", "fewer busy CPUs", "more busy CPUs"},
}

// An account splits a comparison's changes in time among their causes.
type account struct {
	time    *compare.Metric
	rows    []*compare.Row                         // of time: those that moved and have counters, largest first
	factors [len(causeWords)]map[line]*compare.Row // nil for a cause that was not measured
}

// account returns nil unless the comparison has a time that moved, and counters.
func (r *Report) account(c *compare.Comparison) *account {
	t := r.Pool.Table
	instructions := t.Instructions()
	if instructions == nil || c.Metric(instructions) == nil {
		return nil
	}
	a := &account{time: c.Metric(t.Elapsed())}
	columns := []*dataset.Column{
		instructions, t.FindColumn(explain.IPC), t.FindColumn(explain.Clock), t.FindColumn(explain.Busy),
	}
	if a.time == nil {
		a.time, columns = c.Metrics[0], columns[:explain.Parallelism]
	}
	if !a.time.Unit.IsTime() && !a.time.Unit.IsRate() {
		return nil
	}
	for cause, column := range columns {
		// A column that was read under one of these names may mean something else.
		if m := c.Metric(column); m != nil && (cause <= int(explain.Pace) || r.Derivation(column) != nil) {
			a.factors[cause] = map[line]*compare.Row{}
			for _, row := range slice.Filter(m.Rows(), func(row *compare.Row) bool { return row.Ratio > 0 }) {
				a.factors[cause][lineOf(row)] = row
			}
		}
	}
	a.rows = slice.Filter(a.time.Rows(), func(row *compare.Row) bool {
		return row.Ratio > 0 && row.Tendency().IsChange() && a.factors[explain.Work][lineOf(row)] != nil
	})
	if slice.SortDescending(a.rows, analysis.ByChange); a.rows == nil {
		return nil
	}
	return a
}

// causes says what a change came from, or is empty.
func (a *account) causes(row *compare.Row) string {
	var factors explain.Factors
	for cause, rows := range a.factors {
		if factor := rows[lineOf(row)]; factor != nil {
			factors[cause] = factor.Ratio
		}
	}
	ratio := row.Ratio
	if a.time.Unit.IsRate() {
		ratio = 1 / ratio
	}
	return diag.And(slice.Map(factors.Causes(ratio), func(cause explain.Cause) string {
		if ratio > 1 {
			return causeWords[cause].slower
		}
		return causeWords[cause].faster
	}))
}

// ratioText returns the one form for all of an account's changes: multiples, if any has doubled.
func (a *account) ratioText() func(float64) string {
	doubles := func(row *compare.Row) bool { return row != nil && row.Ratio >= twofold }
	for _, row := range a.rows {
		hasDoubled := func(rows map[line]*compare.Row) bool { return doubles(rows[lineOf(row)]) }
		if doubles(row) || slices.ContainsFunc(a.factors[:], hasDoubled) {
			return unit.Ratio
		}
	}
	return unit.Change
}

// causeSentence explains the largest change, passing over those from suspect lines if it can.
func (r *Report) causeSentence(a *account) Text {
	isSound := func(row *compare.Row) bool {
		return r.Doubts.OfEstimate(row.Baseline)|r.Doubts.OfEstimate(row.Candidate) == 0
	}
	row := a.rows[max(0, slices.IndexFunc(a.rows, isSound))]
	text, ratioText := say("The change"), a.ratioText()
	if all := a.time.Rows(); len(all) > 1 {
		text = say("In {}, the change of {}", rowName(row, all), r.rowFigure(row, ratioText(row.Ratio)))
	}
	link := " is not explained by the counters: "
	if causes := a.causes(row); causes != "" {
		link = " comes from " + causes + ": "
	}
	for cause, rows := range a.factors {
		if factor := rows[lineOf(row)]; factor != nil {
			change := r.rowFigure(factor, ratioText(factor.Ratio))
			text = append(text, plain(link+causeWords[cause].name+" "), change)
			link = ", "
		}
	}
	return append(text, plain("."))
}

// reasons is what the finding can add about why.
func (r *Report) reasons() Text {
	if len(r.Comparisons) == 0 {
		return nil
	}
	if a := r.account(r.Comparisons[0]); a != nil {
		return r.causeSentence(a)
	}
	return nil
}

// whyView tabulates the causes of a comparison's changes in time, or is nil.
func (b *builder) whyView(c *compare.Comparison) *View {
	a := b.account(c)
	if a == nil {
		return nil
	}
	v := b.listViewer(&View{ID: b.idWithin(c, "why"), Title: "Why the " + metricText(a.time.Column) + " changed"})
	if len(b.Comparisons) > 1 {
		v.view.Title += ", against " + v.shortSide(c, c.Baseline)
	}
	if len(a.rows) > fewRows {
		v.remark(fmt.Sprintf("These are the largest %d of %d changes.", fewRows, len(a.rows)))
		a.rows = a.rows[:fewRows]
	}
	dimensions, columns := v.labelColumns(append([]*dataset.Dimension{c.By}, c.Paired...), compare.RowCases(a.rows))
	t := &Table{Shown: v.shown(len(a.rows))}
	t.Columns = append(columns, Column{Role: Change, Name: metricText(a.time.Column), Numeric: true})
	var terms []string
	for cause, rows := range a.factors {
		if rows != nil {
			t.Columns = append(t.Columns, Column{Role: Change, Name: causeWords[cause].name, Numeric: true})
			terms = append(terms, causeWords[cause].name)
		}
	}
	t.Columns = append(t.Columns, Column{Role: Other, Name: "comes from"})
	ratioText := a.ratioText()
	cell := func(row *compare.Row) Cell {
		if row == nil {
			return textCell(unit.Missing)
		}
		return Cell{Figure: b.rowFigure(row, ratioText(row.Ratio)), Value: row.Ratio}
	}
	for _, row := range a.rows {
		cells := append(labelCells(row.Case(), dimensions), cell(row))
		for _, rows := range a.factors {
			if rows != nil {
				cells = append(cells, cell(rows[lineOf(row)]))
			}
		}
		t.Rows = append(t.Rows, Row{cells: append(cells, textCell(a.causes(row)))})
	}
	v.view.Tables = []*Table{t}
	v.remark("Each figure is a change from " + v.shortSide(c, c.Baseline) + ", for the cases that moved. " +
		"Time goes as " + strings.Join(terms, " ÷ ") +
		"; IPC is instructions for each cycle. A cause is named if it makes up a third of the change.")
	return v.view
}

func labelCells(id dataset.CaseID, dimensions []*dataset.Dimension) []Cell {
	return slice.Map(dimensions, func(d *dataset.Dimension) Cell { return labelCell(d.Value(id)) })
}

// countersView tabulates what was derived from counters without being asked for, or is nil.
func (b *builder) countersView() *View {
	columns := slice.Filter(b.Pool.Table.Columns, b.isAutomatic)
	if columns == nil {
		return nil
	}
	v := &viewer{builder: b, data: b.PlainView(config.View{Kind: config.Table}, columns)}
	v.view = &View{ID: b.freeID("counters"), Title: "Derived from the counters", Folded: len(b.Comparisons) > 0}
	// An author who chose the views has no use for a long table that they did not ask for.
	if v.data.Err != nil || len(b.Experiment.Views) > 0 && len(v.data.Cases) > maxShown {
		return nil
	}
	v.addTable()
	isBareClock := func(c *dataset.Column) bool { return c.Name == explain.Clock && c.Unit.Name == "" }
	if slices.ContainsFunc(v.data.Columns, isBareClock) {
		v.remark("The file's units give no plausible frequency, so only the ratios of clock mean anything.")
	}
	return v.view
}

// isAutomatic reports whether a column was derived from counters rather than by the config.
func (r *Report) isAutomatic(c *dataset.Column) bool { return c.Minor && r.Derivation(c) != nil }

// addExplanations adds the views whose inputs exist, out of the way if the experiment has its own.
func (b *builder) addExplanations() {
	add := func(view *View) {
		switch firstFolded := slices.IndexFunc(b.Views, func(v *View) bool { return v.Folded }); {
		case view == nil:
		case len(b.Experiment.Views) > 0:
			view.Folded, b.Appendix = true, append(b.Appendix, view)
		case !view.Folded:
			b.Views = slices.Insert(b.Views, min(1, len(b.Views)), view)
		default:
			b.Views = slices.Insert(b.Views, max(firstFolded, min(1, len(b.Views))), view)
		}
	}
	add(b.countersView())
	for _, s := range b.scalings() {
		add(s.view(b))
	}
	for _, c := range slices.Backward(b.Comparisons) {
		add(b.renamesView(c))
		add(b.whyView(c))
	}
}
