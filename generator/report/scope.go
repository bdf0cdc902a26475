package report

import (
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
)

var outcomeNames = strings.Fields("metric verdict summary ratio low high change difference share p baseline candidate")

// outcomeScope lets an expression range over rows and summaries. Dimensions take precedence
// over the figures of the comparison, except for the two that every claim needs.
func (r *Report) outcomeScope(outcomes []outcome) formula.Scope {
	number := func(f func(o outcome) float64) (*formula.Value, error) {
		return &formula.Value{Number: func(i int) float64 { return f(outcomes[i]) }}, nil
	}
	text := func(f func(o outcome) string) *formula.Value {
		return &formula.Value{Text: func(i int) string { return f(outcomes[i]) }}
	}
	t := r.Pool.Table
	return formula.Scope{Rows: len(outcomes), Lookup: func(name string) (*formula.Value, error) {
		if d := t.FindDimension(name); d != nil && name != "metric" && name != "verdict" {
			return formula.Dimension(d, func(i int) uint32 { return d.CodeOf(outcomes[i].label(d)) }), nil
		}
		switch name {
		case "metric":
			return r.metricVariable(func(i int) *dataset.Column { return outcomes[i].contrast().Metric.Column }), nil
		case "verdict":
			v := text(func(o outcome) string { return string(o.change().Verdict) })
			v.Choices = mapped(compare.Verdicts, func(v compare.Verdict) string { return string(v) })
			return v, nil
		case "summary":
			return text(outcome.summaryKind), nil
		case "ratio":
			return number(func(o outcome) float64 { return o.change().Ratio })
		case "low":
			return number(func(o outcome) float64 { return o.change().Low })
		case "high":
			return number(func(o outcome) float64 { return o.change().High })
		case "change":
			return number(func(o outcome) float64 { return o.change().Ratio - 1 })
		case "difference":
			return number(func(o outcome) float64 { return o.change().Difference })
		case "p":
			return number(func(o outcome) float64 { return o.change().P })
		case "share":
			return number(outcome.share)
		case "baseline":
			return number(func(o outcome) float64 { v, _ := o.values(); return v })
		case "candidate":
			return number(func(o outcome) float64 { _, v := o.values(); return v })
		}
		return nil, formula.Unknown(name, slices.Concat(t.DimensionKeys(), outcomeNames))
	}}
}

// metricVariable is a metric's name, equal to any spelling that names the metric elsewhere.
func (r *Report) metricVariable(column func(i int) *dataset.Column) *formula.Value {
	return &formula.Value{
		Text: func(i int) string { return column(i).Name },
		Canonical: func(spelling string) string {
			if c := r.Pool.Table.FindColumn(spelling); c != nil {
				return c.Name
			}
			return spelling
		},
	}
}

// summaryKind returns "total" or "geomean", or "" for a row.
func (o outcome) summaryKind() string {
	switch {
	case o.summary == nil:
		return ""
	case o.summary.Total:
		return "total"
	}
	return "geomean"
}
