package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file words the results of one case, such as a load test: its pace, its tail and its errors.

// loneFinding gives a case's first metric, and the others that are most often asked for.
func (r *Report) loneFinding(e *compare.Estimate, metrics []*dataset.Column) Text {
	subject := r.loneSubject(e.Case)
	text := say("The {} is {}", leadWord(e.Column), r.valueFigure(e))
	if subject != nil {
		text = slices.Concat(subject, say(", the {} is {}", leadWord(e.Column), r.valueFigure(e)))
	}
	if len(e.Samples) > 1 && slices.Min(e.Samples) < slices.Max(e.Samples) {
		least, most := r.format(e.Column, slices.Min(e.Samples)), r.format(e.Column, slices.Max(e.Samples))
		spread := " (" + basisText(e) + ", from " + least + " to " + most + ")"
		// A median of zero is below the clock's resolution, and the others are the news.
		if e.Value == 0 && slices.Min(e.Samples) == 0 {
			zeros := slice.Count(e.Samples, func(v float64) bool { return v == 0 })
			spread = fmt.Sprintf(" in %d of %d runs, and up to %s in the rest", zeros, len(e.Samples), most)
		}
		text = append(text, plain(spread))
	} else if spread := spreadText(e); spread != "" {
		text = append(text, plain(" "+spread))
	}
	others := r.loneEstimates(e, metrics)
	losses, others := r.heavyLosses(others)
	told := r.companions(e, others)
	if losses == nil {
		told = append(told, r.errorsAmong(others)...)
	}
	if len(told) > 0 {
		text = slices.Concat(text, say(", with "), list(told))
	}
	return joined(losses, append(text, plain(".")))
}

// heavyLosses tells of errors that are so large a part of the work that its pace means little.
// It also returns the estimates that it did not tell of.
func (r *Report) heavyLosses(estimates []*compare.Estimate) (Text, []*compare.Estimate) {
	const heavy = 0.05 // errors for each success
	find := func(matches func(name string) bool) int {
		return slices.IndexFunc(estimates, func(e *compare.Estimate) bool {
			return e.Column.Unit.Name == "" && e.Value == math.Trunc(e.Value) && matches(e.Column.Name)
		})
	}
	bad, good := find(vocabulary.CountsErrors), find(vocabulary.Successes.In)
	if bad < 0 || good < 0 || bad == good || estimates[bad].Value <= max(1, heavy*estimates[good].Value) {
		return nil, estimates
	}
	errors, successes := estimates[bad], estimates[good]
	text := slices.Concat(say("There were "), r.namedValue(errors), say(", against "), r.namedValue(successes), say("."))
	return text, slice.Filter(estimates, func(e *compare.Estimate) bool { return e != errors && e != successes })
}

// loneSubject says which case a sentence is about, if there is anything to say.
func (r *Report) loneSubject(id dataset.CaseID) Text {
	if r.isWhole(id) {
		return say("Overall")
	}
	dimensions := r.namingDimensions()
	if subject := dataset.DescribeCase(id, dimensions); subject != "" {
		return say(capitalize(prepositionAlong(dimensions, []dataset.CaseID{id}, "in"))+" {}", name(subject))
	}
	return nil
}

// namingDimensions returns those that tell the cases apart, or else that name the benchmark.
func (r *Report) namingDimensions() []*dataset.Dimension {
	all := r.Pool.Table.Dimensions
	if telling := slice.Filter(dataset.Distinguishing(all, r.Pool.Cases), tellsWork); len(telling) > 0 {
		return telling
	}
	return slice.Filter(all, (*dataset.Dimension).NamesBenchmarks)
}

// tellsWork reports whether a dimension is more than the way in which a tool measured.
func tellsWork(d *dataset.Dimension) bool { return !vocabulary.NeverSides.Names(d.Name) }

// isWhole reports whether a case sums up the others.
func (r *Report) isWhole(id dataset.CaseID) bool {
	return slices.ContainsFunc(r.Pool.Table.Dimensions, func(d *dataset.Dimension) bool {
		return !d.Context && vocabulary.Wholes.Has(strings.ToLower(d.Value(id))) && isOnlyCase(d, id, r.Pool.Cases)
	})
}

func isOnlyCase(d *dataset.Dimension, id dataset.CaseID, cases []dataset.CaseID) bool {
	return slice.Count(cases, func(other dataset.CaseID) bool { return d.Code(other) == d.Code(id) }) == 1
}

// loneEstimates returns what else was measured of the same work.
func (r *Report) loneEstimates(lead *compare.Estimate, metrics []*dataset.Column) (others []*compare.Estimate) {
	work := slice.Filter(r.Pool.Table.Dimensions, tellsWork)
	cases := slice.Filter(r.Pool.Cases, func(id dataset.CaseID) bool {
		return dataset.Varying(work, []dataset.CaseID{id, lead.Case}) == nil
	})
	for _, column := range metrics {
		if column != lead.Column {
			others = append(others, slice.First(r.Estimates(column, cases), 1)...)
		}
	}
	return others
}

// leadWord names a metric that opens a sentence. A rate under a tool's own name for it is a throughput.
func leadWord(c *dataset.Column) Figure {
	if isRate(c) && (strings.ContainsAny(c.Name, "_.") || strings.HasPrefix(c.Unit.Name, c.Name+"/")) {
		return plain("throughput")
	}
	return metricWord(c)
}

// companions gives the figures that belong beside the first: a typical time with its tail, or else the
// next two that say anything new.
func (r *Report) companions(lead *compare.Estimate, others []*compare.Estimate) []Text {
	item := r.namedValue
	main := slice.Filter(others, func(e *compare.Estimate) bool {
		return !e.Column.Minor && e.Value != 0 && !countsMishaps(e.Column)
	})
	// Two clocks that agree say one thing.
	main = slices.CompactFunc(main, func(a, b *compare.Estimate) bool {
		isTail := vocabulary.IsPercentile(a.Column.Name) || vocabulary.IsPercentile(b.Column.Name)
		return !isTail && a.Column.Unit.IsTime() && a.Column.Unit == b.Column.Unit && overlap(a, b)
	})
	typical := slices.IndexFunc(main, func(e *compare.Estimate) bool { return isTime(e.Column) })
	tail := tailOf(slice.Map(main, func(e *compare.Estimate) *dataset.Column { return e.Column }))
	ipc := slices.IndexFunc(others, func(e *compare.Estimate) bool { return e.Column.Name == explain.IPC })
	switch {
	case tail >= 0 && typical >= 0 && typical != tail && !isTime(lead.Column):
		label := tailWord(main[tail].Column, main[typical].Column)
		return []Text{append(item(main[typical]), say(" ({} {})", label, r.valueFigure(main[tail]))...)}
	case tail >= 0:
		return []Text{say("{} {}", tailWord(main[tail].Column, lead.Column), r.valueFigure(main[tail]))}
	case ipc >= 0:
		return append(slice.Map(slice.First(main, 1), item), say("{} instructions a cycle", r.valueFigure(others[ipc])))
	}
	return slice.Map(slice.First(main, 2), item)
}

// namedValue gives a value with its metric: "latency 2 ms", but "8 page faults".
func (r *Report) namedValue(e *compare.Estimate) Text {
	metric, value := metricWord(e.Column), r.valueFigure(e)
	isPlural := strings.HasSuffix(metric.Text, "s") && !strings.HasSuffix(metric.Text, "ss")
	switch {
	case strings.Contains(value.Text, " "+metric.Text):
		return say("{}", value)
	case isPlural && e.Column.Unit.Name == "" && e.Value > 1 && e.Value == math.Trunc(e.Value) && !isTime(e.Column):
		return say("{} {}", value, metric)
	}
	return say("{} {}", metric, value)
}

// tailOf returns the index of the first of the highest percentiles up to p99, or -1 if none is above the median.
func tailOf(columns []*dataset.Column) int {
	tail, highest := -1, vocabulary.Percentile(50)
	for i, c := range columns {
		p, _, ok := vocabulary.ParsePercentile(c.Name)
		if ok && p > highest && p <= 99 && (c.Unit.IsTime() || c.Unit.Name == "") {
			tail, highest = i, p
		}
	}
	return tail
}

// tailWord names a percentile that follows another metric, without saying again what both are of.
func tailWord(tail, beside *dataset.Column) Figure {
	p, quantity, _ := vocabulary.ParsePercentile(tail.Name)
	if beside.Better != unit.Higher && strings.Contains(dataset.Key(beside.Name), dataset.Key(quantity)) {
		return plain(p.String())
	}
	return metricWord(tail)
}

// errorsAmong tells how much of the work went wrong, if that was counted.
func (r *Report) errorsAmong(estimates []*compare.Estimate) []Text {
	counts := slice.Filter(estimates, func(e *compare.Estimate) bool { return countsMishaps(e.Column) })
	if counts == nil {
		return nil
	}
	if i := slices.IndexFunc(counts, func(e *compare.Estimate) bool { return e.Value != 0 }); i >= 0 {
		return []Text{r.namedValue(counts[i])}
	}
	return []Text{say("no errors")}
}

// countsMishaps reports whether a metric is of errors, or of packets that were lost. A model's loss is no percentage.
func countsMishaps(c *dataset.Column) bool {
	return vocabulary.CountsErrors(c.Name) || c.Unit.Base == unit.Percent && vocabulary.Split(c.Name).EndIn(" loss lost ")
}
