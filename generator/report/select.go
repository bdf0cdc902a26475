package report

import (
	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/unit"
)

// A Selected is a figure with its unrounded value.
type Selected struct {
	Figure
	Value float64
}

// Select returns the figure that a selection names. Its errors have no position.
func (r *Report) Select(selection analysis.Selection) (Selected, error) {
	answer, err := r.Result.Select(selection)
	if err != nil {
		return Selected{}, err
	}
	var figure Figure
	switch {
	case answer.Best != nil:
		figure = r.selectedBest(selection.Verb, answer)
	case answer.Estimates == nil:
		figure = r.figure(answer.Outcome, outcomeText(selection.Verb, answer))
	case selection.Summary == "":
		figure = r.valueFigure(answer.Estimates[0])
	default:
		a := &aggregate{parts: answer.Estimates, total: selection.Summary == "total"}
		figure = r.aggregateFigure(a, a.text())
	}
	return Selected{figure, answer.Value}, nil
}

func outcomeText(verb string, answer analysis.Answer) string {
	u := answer.Column.Unit
	switch {
	case verb == "change" && u.Base == unit.Percent:
		return answer.Outcome.Change().Text(u)
	case verb == "change":
		return unit.Change(answer.Value)
	case verb == "difference":
		return compare.DifferenceText(answer.Value, u)
	case verb == "share":
		return unit.Share(answer.Value)
	}
	return unit.Ratio(answer.Value)
}
