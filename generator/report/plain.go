package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file words results that compare nothing.

// valuesFinding gives the main results of a lone case, the largest parts of a whole, the scaling
// along a sweep, or else the slowest cases.
func (r *Report) valuesFinding() Text {
	metrics := r.plainMetrics()
	if len(metrics) == 0 {
		return say("No values are left to show.")
	}
	all := r.Estimates(metrics[0], r.Pool.Cases)
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, compare.EstimateCases(all))
	switch {
	case len(all) == 1:
		return joined(r.loneFinding(all[0], metrics), r.detailFinding(metrics[1:]))
	case metrics[0].Additive:
		return r.partsFinding(all, dimensions)
	}
	if scalings := r.scalings(); scalings != nil {
		return joined(slice.Map(scalings, (*scaling).finding)...)
	}
	cases := compare.EstimateCases(all)
	along := dataset.Varying(dataset.WithSizes(dimensions), cases)
	if len(along) == 1 && len(all) > 2 && areSizes(along[0], cases) {
		return r.sweep(all, along[0], nil)
	}
	return r.slowestFinding(all, dimensions)
}

// plainMetrics returns the metrics in the order that results with no comparison are told in.
// Among the many requests of one load test, a rate says only how often each was made, so a time leads.
func (r *Report) plainMetrics() []*dataset.Column {
	metrics := r.Metrics(r.Pool.Cases)
	i := slices.IndexFunc(metrics, func(c *dataset.Column) bool { return c.Unit.IsTime() && !c.Minor })
	if i < 1 || !strings.HasPrefix(metrics[0].Unit.Name, "req") {
		return metrics
	}
	if len(r.Estimates(metrics[0], r.Pool.Cases)) <= maxTold+1 || r.scalings() != nil {
		return metrics
	}
	return slices.Concat(metrics[i:i+1], metrics[:i], metrics[i+1:])
}

// detailFinding tells of the next metric, where only that has a value for each of several cases.
func (r *Report) detailFinding(metrics []*dataset.Column) Text {
	if len(metrics) == 0 || metrics[0].Minor {
		return nil
	}
	all := r.Estimates(metrics[0], r.Pool.Cases)
	if len(all) < 2 {
		return nil
	}
	return r.slowestFinding(all, dataset.Distinguishing(r.Pool.Table.Dimensions, compare.EstimateCases(all)))
}

func areSizes(d *dataset.Dimension, cases []dataset.CaseID) bool {
	return !slices.ContainsFunc(cases, func(id dataset.CaseID) bool {
		_, ok := d.Size(id)
		return !ok
	})
}

// loneFinding gives a case's first metric, and the others that are most often asked for.
func (r *Report) loneFinding(e *compare.Estimate, metrics []*dataset.Column) Text {
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, r.Pool.Cases)
	if len(dimensions) == 0 {
		dimensions = slice.Filter(r.Pool.Table.Dimensions, (*dataset.Dimension).NamesBenchmarks)
	}
	text := say("The {} is {}", plain(metricText(e.Column)), r.valueFigure(e))
	if subject := dataset.DescribeCase(e.Case, dimensions); subject != "" {
		text = say("In {}, the {} is {}", name(subject), plain(metricText(e.Column)), r.valueFigure(e))
	}
	if len(e.Samples) > 1 && slices.Min(e.Samples) < slices.Max(e.Samples) {
		least, most := r.format(e.Column, slices.Min(e.Samples)), r.format(e.Column, slices.Max(e.Samples))
		text = append(text, plain(" ("+basisText(e)+", from "+least+" to "+most+")"))
	} else if spread := spreadText(e); spread != "" {
		text = append(text, plain(" "+spread))
	}
	var others []Text
	for _, column := range companions(metrics) {
		if other := r.Pool.Estimate(e.Case, column); other != nil {
			others = append(others, say("{} {}", plain(metricText(column)), r.valueFigure(other)))
		}
	}
	if others != nil {
		text = slices.Concat(text, say(", with "), list(others))
	}
	return append(text, plain("."))
}

// companions picks the metrics to give beside the first: the next main one, and a tail if there is one.
func companions(metrics []*dataset.Column) []*dataset.Column {
	main := slice.Filter(metrics[1:], func(c *dataset.Column) bool { return !c.Minor })
	var tail *dataset.Column
	highest := vocabulary.Percentile(50)
	for _, c := range main {
		if p, _, ok := vocabulary.ParsePercentile(c.Name); ok && p > highest && p <= 99 {
			tail, highest = c, p
		}
	}
	if tail == nil || tail == main[0] {
		return slice.First(main, 2)
	}
	// A rate says little that the first one has not.
	middle := max(0, slices.IndexFunc(main, func(c *dataset.Column) bool { return c.Unit.IsTime() && c != tail }))
	return []*dataset.Column{main[middle], tail}
}

func (r *Report) partsFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	total, sum := &aggregate{parts: all, total: true}, 0.0
	for _, e := range all {
		sum += e.Value
	}
	parts := slices.Clone(all)
	slice.SortDescending(parts, compare.ValueOf)
	subject := func(e *compare.Estimate) Figure { return name(nameWithin(e.Case, dimensions)) }
	share := ""
	if sum > 0 && all[0].Column.Unit.Base != unit.Percent {
		share = inBrackets(unit.Share(parts[0].Value / sum))
	}
	text := say("{} has the largest part, {} of {} in total"+share+", followed by ",
		subject(parts[0]), r.valueFigure(parts[0]), r.aggregateFigure(total, total.text()))
	return slices.Concat(text, r.listValues(slice.First(parts[1:], maxTold-1), dimensions), say("."))
}

func (r *Report) listValues(estimates []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	return list(slice.Map(estimates, func(e *compare.Estimate) Text {
		return say("{} ({})", name(nameWithin(e.Case, dimensions)), r.valueFigure(e))
	}))
}

// worstFirst sorts a copy of one metric's estimates. With no known direction, the highest come first.
func worstFirst(estimates []*compare.Estimate) []*compare.Estimate {
	sorted := slices.Clone(estimates)
	slice.SortDescending(sorted, func(e *compare.Estimate) float64 {
		if e.Column.Better == unit.Higher {
			return -e.Value
		}
		return e.Value
	})
	return sorted
}

// slowestFinding gives each of a few cases, or the worst of many. It sets none against another,
// since they may have nothing to do with each other.
func (r *Report) slowestFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	column, worst := all[0].Column, worstFirst(all)
	metric := plain(metricText(column))
	if len(all) <= maxTold+1 {
		return slices.Concat(say("The {} is ", metric), list(slice.Map(worst, func(e *compare.Estimate) Text {
			return say("{} for {}", r.valueFigure(e), name(nameWithin(e.Case, dimensions)))
		})), say("."))
	}
	opening := say(fmt.Sprintf("Of %s, the highest {} is in ", unit.Plural(len(all), "case")), metric)
	switch {
	case column.Better == unit.Higher:
		opening = say(fmt.Sprintf("Of %s, the lowest {} is in ", unit.Plural(len(all), "case")), metric)
	case column.Unit.IsTime() && !vocabulary.IsPercentile(column.Name):
		opening = say("The slowest of " + unit.Plural(len(all), "case") + " are ")
	}
	return slices.Concat(opening, r.listValues(worst[:maxTold], dimensions), say("."))
}

// sweep tells how a metric goes from one end of a dimension to the other, and of any peak or dip between.
func (r *Report) sweep(estimates []*compare.Estimate, along *dataset.Dimension, whose Text) Text {
	estimates = slices.Clone(estimates)
	slice.SortDescending(estimates, func(e *compare.Estimate) float64 {
		size, _ := along.Size(e.Case)
		return -size
	})
	first, last := estimates[0], estimates[len(estimates)-1]
	at := func(e *compare.Estimate) Text {
		place := cmp.Or(along.Value(e.Case), "1")
		if e == first {
			place = along.Name + " " + place
		}
		return say("{} at {}", r.valueFigure(e), name(place))
	}
	isBeyond := func(a, b *compare.Estimate) bool { return a.Value > b.Value+compare.LargeChange*max(b.Value, -b.Value) }
	least, most := slices.MinFunc(estimates, byValue), slices.MaxFunc(estimates, byValue)
	verb := " goes from "
	switch {
	case !isBeyond(most, least):
		verb = " changes little, from "
	case isBeyond(last, first):
		verb = " rises from "
	case isBeyond(first, last):
		verb = " falls from "
	}
	subject := say("The {}", plain(metricText(first.Column)))
	text := slices.Concat(subject, whose, say(verb), at(first), say(" to "), at(last))
	if isBeyond(most, first) && isBeyond(most, last) {
		text = slices.Concat(text, say(", with a peak of "), at(most))
	} else if isBeyond(first, least) && isBeyond(last, least) {
		text = slices.Concat(text, say(", with a low of "), at(least))
	}
	return append(text, plain("."))
}

func byValue(a, b *compare.Estimate) int { return cmp.Compare(a.Value, b.Value) }
