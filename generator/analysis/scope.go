package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// An outcomeNumber is a figure of a comparison that an expression can name.
type outcomeNumber struct {
	name string
	of   func(Outcome) float64
}

var outcomeNumbers = []outcomeNumber{
	{"ratio", func(o Outcome) float64 { return o.Change().Ratio }},
	{"low", func(o Outcome) float64 { return o.Change().Low }},
	{"high", func(o Outcome) float64 { return o.Change().High }},
	{"change", func(o Outcome) float64 { return o.Change().Ratio - 1 }},
	{"difference", func(o Outcome) float64 { return o.Change().Difference }},
	{"share", Outcome.Share},
	{"p", func(o Outcome) float64 { return o.Change().P }},
	{"baseline", func(o Outcome) float64 { v, _ := o.Values(); return v }},
	{"candidate", func(o Outcome) float64 { _, v := o.Values(); return v }},
}

// outcomeScope lets an expression range over rows and summaries. Dimensions take precedence over
// the figures of the comparison, except for the two that every claim needs.
func outcomeScope(t *dataset.Table, outcomes []Outcome) formula.Scope {
	lookup := func(name string) (*formula.Value, error) {
		d := t.FindDimension(name)
		switch {
		case name == "metric":
			return metricVariable(t, func(i int) *dataset.Column { return outcomes[i].Contrast().Metric.Column }), nil
		case name == "leans":
			return &formula.Value{Text: func(i int) string { return string(outcomes[i].Change().Leans) }}, nil
		case name == "verdict":
			return &formula.Value{
				Text:    func(i int) string { return string(outcomes[i].Change().Verdict) },
				Choices: slice.Map(compare.Verdicts, func(v compare.Verdict) string { return string(v) }),
			}, nil
		case d != nil:
			return formula.Dimension(d, func(i int) uint32 { return d.CodeOf(outcomes[i].Label(d)) }), nil
		case name == "summary":
			return &formula.Value{Text: func(i int) string { return outcomes[i].SummaryKind() }}, nil
		}
		known := slices.Concat(t.DimensionKeys(), []string{"metric", "verdict", "leans", "summary"})
		for _, number := range outcomeNumbers {
			if number.name == name {
				return &formula.Value{Number: func(i int) float64 { return number.of(outcomes[i]) }}, nil
			}
			known = append(known, number.name)
		}
		return nil, formula.Unknown(name, known)
	}
	return formula.Scope{Rows: len(outcomes), Lookup: lookup}
}

// estimateScope lets an expression range over the values of plain data.
func estimateScope(t *dataset.Table, estimates []*compare.Estimate) formula.Scope {
	lookup := func(name string) (*formula.Value, error) {
		d := t.FindDimension(name)
		switch {
		case name == "metric":
			return metricVariable(t, func(i int) *dataset.Column { return estimates[i].Column }), nil
		case name == "value":
			return &formula.Value{Number: func(i int) float64 { return estimates[i].Value }}, nil
		case d != nil:
			return formula.Dimension(d, func(i int) uint32 { return d.Code(estimates[i].Case) }), nil
		}
		return nil, formula.Unknown(name, slices.Concat(t.DimensionKeys(), []string{"metric", "value"}))
	}
	return formula.Scope{Rows: len(estimates), Lookup: lookup}
}

// metricVariable is a metric's name, equal to any spelling that names the metric elsewhere.
func metricVariable(t *dataset.Table, column func(i int) *dataset.Column) *formula.Value {
	return &formula.Value{
		Text: func(i int) string { return column(i).Name },
		Canonical: func(spelling string) string {
			if c := t.FindColumn(spelling); c != nil {
				return c.Name
			}
			return spelling
		},
	}
}
