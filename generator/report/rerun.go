package report

import (
	"math"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// rerunRows is how many of a re-run's results are shown before the rest are folded.
const rerunRows = 12

var standingWords = [...]string{
	analysis.Held:        "held",
	analysis.Smaller:     "held, but is much smaller",
	analysis.Unconfirmed: "too noisy to say",
	analysis.NotMeasured: "not measured",
	analysis.Appeared:    "new",
	analysis.Overturned:  "did not hold",
}

// rerunFinding says whether the latest re-run bore the write-up out.
func (r *Report) rerunFinding() Text {
	if len(r.Reruns) == 0 {
		return nil
	}
	return rerunSentence(&r.Reruns[len(r.Reruns)-1])
}

func rerunSentence(rerun *analysis.Rerun) Text {
	opening := "A re-run on " + rerun.Date
	switch rerun.Standing() {
	case analysis.Held:
		return say(opening + " bears this out.")
	case analysis.Appeared:
		return say(opening + " finds changes that this one did not.")
	case analysis.Overturned:
		return say(opening + " does not bear all of this out.")
	}
	return say(opening + " confirms only part of this.")
}

// addRerunViews adds a view of each re-run.
func (b *builder) addRerunViews() {
	for i := range b.Reruns {
		rerun := &b.Reruns[i]
		view := &View{ID: b.freeID("rerun-" + rerun.Date), Title: "Re-run on " + rerun.Date, Lead: rerunSentence(rerun)}
		for _, claim := range rerun.Broken {
			view.Lead = joined(view.Lead, say("The claim “{}” is not true of it.", plain(claim.Text)))
		}
		if len(rerun.Checks) > 0 {
			view.Tables = []*Table{b.rerunTable(rerun)}
		}
		if rerun.Reason != "" {
			view.Remarks = append(view.Remarks, rerun.Reason)
		}
		files := slice.Map(rerun.Result.Files, func(f analysis.File) string { return f.Source.Public })
		view.Remarks = append(view.Remarks, "The re-run is from "+diag.Quote(files)+". No other number on this page includes it.")
		view.Remarks = append(view.Remarks, Brief(rerun.Result).DoubtLines()...)
		b.Views = append(b.Views, view)
	}
}

func (r *Report) rerunTable(rerun *analysis.Rerun) *Table {
	t := &Table{Shown: min(len(rerun.Checks), rerunRows), Columns: []Column{
		{Role: Label, Name: "case"},
		{Role: Label, Name: "metric"},
		{Role: Other, Name: "as written up", Numeric: true},
		{Role: Other, Name: "re-run", Numeric: true},
		{Role: Other, Name: "outcome"},
	}}
	namers := map[*compare.Metric]func(*compare.Row) string{}
	dimensions := dataset.Varying(r.Pool.Table.Dimensions, r.Pool.Cases)
	for _, check := range rerun.Checks {
		var cells []Cell
		if check.Value != nil {
			cells = r.rerunValueCells(check, dimensions)
		} else {
			m := check.Change.Contrast.Metric
			if namers[m] == nil {
				namers[m] = m.RowNamer()
			}
			cells = r.rerunChangeCells(check, namers[m])
		}
		t.Rows = append(t.Rows, NewRow(append(cells, textCell(standingWords[check.Standing]))...))
	}
	return t
}

func (r *Report) rerunValueCells(check analysis.Check, dimensions []*dataset.Dimension) []Cell {
	was, again := check.Value, unit.Missing
	if is := check.ValueAgain; is != nil {
		again = unit.Format(is.Value, is.Column.Unit)
	}
	return []Cell{
		textCell(dataset.DescribeCase(was.Case, dimensions)),
		textCell(was.Column.Name),
		{Figure: r.valueFigure(was), Value: math.NaN()},
		textCell(again),
	}
}

func (r *Report) rerunChangeCells(check analysis.Check, nameOf func(*compare.Row) string) []Cell {
	was, m := check.Change, check.Change.Contrast.Metric
	subject, first := "total", r.summaryFigure(was.Contrast.Overall, was.Text(m.Unit))
	if was.Row != nil {
		subject, first = nameOf(was.Row), r.rowFigure(was.Row, was.Text(m.Unit))
	}
	again := textCell(unit.Missing)
	if is := check.ChangeAgain; is.Change != nil {
		again = textCell(is.Text(is.Contrast.Metric.Unit))
		again.Note, again.Verdict = string(is.Verdict), is.Tendency()
	}
	return []Cell{
		textCell(subject),
		textCell(m.Name),
		{Figure: first, Value: math.NaN(), Note: string(was.Verdict), Verdict: was.Tendency()},
		again,
	}
}
