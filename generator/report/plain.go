package report

import (
	"cmp"
	"math"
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
	// The runs that are left of failed work say nothing of its speed, unless there is nothing else.
	isSound := func(e *compare.Estimate) bool { return !r.Pool.Failure(e.Case, e.Column).Any() }
	if sound := slice.Filter(all, isSound); len(sound) > 1 {
		all = sound
	}
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, compare.EstimateCases(all))
	switch whole := r.whole(); {
	case len(all) == 1:
		lone, detail := r.loneFinding(all[0], metrics), r.detailFinding(metrics[1:])
		if detail != nil && whole == nil && r.Pool.Estimate(all[0].Case, metrics[1]) != nil {
			return detail // the case is one of several, and only has a figure that the others lack
		}
		return joined(lone, detail)
	case metrics[0].Additive:
		return r.partsFinding(all, dimensions)
	case whole != nil:
		return joined(r.loneFinding(whole, r.Metrics(r.Pool.Cases)), r.detailFinding(metrics))
	}
	if text := r.groupsFinding(metrics[0]); text != nil {
		return text
	}
	if scalings := r.scalings(); scalings != nil {
		return joined(slice.Map(scalings, (*scaling).finding)...)
	}
	cases := compare.EstimateCases(all)
	along := dataset.Varying(dataset.WithSizes(dimensions), cases)
	isTask := func(d *dataset.Dimension) bool { return !areSizes(d, cases) || vocabulary.Tasks.Names(d.Name) }
	switch {
	case len(along) == 1 && len(all) > 2 && areSizes(along[0], cases) && !vocabulary.Split(along[0].Name).EndIn(" id "):
		return joined(r.sweep(all, along[0], nil), r.risingRate(all, along[0]))
	case len(all) > maxTold+1 && !slices.ContainsFunc(dimensions, isTask):
		return r.settingsFinding(all, dimensions)
	}
	return r.casesValues(all, metrics)
}

// whole returns the main result of a last case that sums up the others, or nil.
func (r *Report) whole() *compare.Estimate {
	last := r.Pool.Cases[len(r.Pool.Cases)-1]
	if metrics := r.Metrics([]dataset.CaseID{last}); len(metrics) > 0 && len(r.Pool.Cases) > 1 && r.isWhole(last) {
		return r.Pool.Estimate(last, metrics[0])
	}
	return nil
}

// parts returns the cases, less one that sums them up.
func (r *Report) parts() []dataset.CaseID {
	if r.whole() != nil {
		return r.Pool.Cases[:len(r.Pool.Cases)-1]
	}
	return r.Pool.Cases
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

// detailFinding tells of the first of some metrics, if it has a value for each of several cases.
func (r *Report) detailFinding(metrics []*dataset.Column) Text {
	if len(metrics) == 0 || metrics[0].Minor {
		return nil
	}
	all := r.Estimates(metrics[0], r.parts())
	if len(all) < 2 {
		return nil
	}
	return r.casesValues(all, metrics)
}

func areSizes(d *dataset.Dimension, cases []dataset.CaseID) bool {
	return !slices.ContainsFunc(cases, func(id dataset.CaseID) bool {
		_, ok := d.Size(id)
		return !ok
	})
}

// partsFinding names the largest parts of a whole, with their shares.
func (r *Report) partsFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	total, sum := &aggregate{parts: all, total: true}, 0.0
	for _, e := range all {
		sum += e.Value
	}
	parts := slices.Clone(all)
	slice.SortDescending(parts, compare.ValueOf)
	parts = slice.First(parts, maxTold)
	dimensions = dataset.Distinguishing(dimensions, compare.EstimateCases(parts))
	top, column := name(dataset.NameCase(parts[0].Case, dimensions)), all[0].Column
	if sum <= 0 || column.Unit.Base == unit.Percent {
		opening := say("{} takes the most, {}, followed by ", top, r.valueFigure(parts[0]))
		return slices.Concat(opening, r.listValues(parts[1:], dimensions), say("."))
	}
	share := func(e *compare.Estimate) Figure {
		told := &Explanation{Subject: "share of the total", Result: unit.Share(e.Value / sum)}
		told.Operands = operandsOf(e.Value, sum, math.NaN(), column.Unit)
		return r.aggregateFigure(&aggregate{parts: all, told: told, from: []Origin{estimateOrigin{e}, total}}, told.Result)
	}
	of := "total"
	if column.Unit.IsTime() {
		of = "time"
	}
	opening := say("{} takes {} of the "+of+" ({} of {}), followed by ",
		top, share(parts[0]), r.valueFigure(parts[0]), r.aggregateFigure(total, total.text()))
	return slices.Concat(opening, list(slice.Map(parts[1:], func(e *compare.Estimate) Text {
		return say("{} ({})", name(dataset.NameCase(e.Case, dimensions)), share(e))
	})), say("."))
}

func (r *Report) listValues(estimates []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	nameOf := briefNamer(estimates, dimensions)
	return list(slice.Map(estimates, func(e *compare.Estimate) Text { return say("{} ({})", nameOf(e), r.valueFigure(e)) }))
}

// briefNamer names a few results in a sentence, without a class that all the benchmarks belong to.
func briefNamer(estimates []*compare.Estimate, dimensions []*dataset.Dimension) func(*compare.Estimate) Figure {
	class := ""
	if len(estimates) > 1 && len(dimensions) > 0 && dimensions[0].Name == dataset.Benchmark {
		class = dataset.SharedQualifier(dimensions[0].Values[1:])
	}
	return func(e *compare.Estimate) Figure {
		return name(strings.TrimPrefix(dataset.NameCase(e.Case, dimensions), class))
	}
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

// settingsFinding gives the best and the worst of one piece of work's settings.
func (r *Report) settingsFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	first, second := slices.MaxFunc(all, byValue), slices.MinFunc(all, byValue)
	sentence := "The {} is highest at {} ({}), and lowest at {} ({})."
	if first.Column.Better == unit.Lower {
		first, second, sentence = second, first, "The {} is lowest at {} ({}), and highest at {} ({})."
	}
	return say(sentence, leadWord(first.Column), name(dataset.NameCase(first.Case, dimensions)), r.valueFigure(first),
		name(dataset.NameCase(second.Case, dimensions)), r.valueFigure(second))
}

// casesValues gives each of a few cases, or the worst of many. It sets none against another,
// since they may have nothing to do with each other.
func (r *Report) casesValues(all []*compare.Estimate, metrics []*dataset.Column) Text {
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, compare.EstimateCases(all))
	if len(all) <= maxTold+1 {
		return r.eachFinding(all, dimensions, metrics)
	}
	if text := r.familiesFinding(all, dimensions); text != nil {
		return text
	}
	column, worst := all[0].Column, worstFirst(all)
	told, cases := worst[:maxTold], unit.Plural(len(all), "case")
	if 3*len(all) < 2*(len(r.parts())-len(r.Pool.Failures())) && isTime(column) && len(metrics) > 1 {
		// Another case may be slower still, by a figure of its own.
		cases = "the " + cases + " that give a " + leadWord(column).Text
	}
	if len(r.listValues(told, dimensions).String()) > headlineLength*3/4 {
		told = told[:1]
	}
	opening := say("Of "+cases+", the highest {} is in ", leadWord(column))
	switch isPace := column.Unit.IsTime() && !vocabulary.IsPercentile(column.Name) || isRate(column); {
	case isPace && namesWork(column) && len(metrics) > 1 && strings.HasSuffix(leadWord(column).Text, " time"):
		// "The slowest" would not say at what.
	case isPace && len(told) == 1:
		opening = say("The slowest of " + cases + " is ")
	case isPace:
		opening = say("The slowest of " + cases + " are ")
	case column.Better == unit.Higher:
		opening = say("Of "+cases+", the lowest {} is in ", leadWord(column))
	}
	text := append(opening, r.listValues(told, dimensions)...)
	if len(all) > 2*maxTold && column.Unit.IsTime() && !vocabulary.IsPercentile(column.Name) {
		text = append(text, say("; half take {} or less", r.valueFigure(worst[len(worst)/2]))...)
	}
	return append(text, plain("."))
}

// eachFinding gives the value of each of a few cases, with its tail if one was measured.
func (r *Report) eachFinding(all []*compare.Estimate, dimensions []*dataset.Dimension, metrics []*dataset.Column) Text {
	others := slice.Filter(metrics, func(c *dataset.Column) bool { return !c.Minor && c != all[0].Column })
	tail := tailOf(others)
	nameOf := briefNamer(all, dimensions)
	preposition := prepositionAlong(dimensions, compare.EstimateCases(all), "for")
	if leadWord(all[0].Column).Text == "time" && preposition == "for" && (tail < 0 || len(all) > maxTold) {
		return r.longestFinding(all, dimensions)
	}
	items := slice.Map(all, func(e *compare.Estimate) Text {
		item := say("{} "+preposition+" {}", r.valueFigure(e), nameOf(e))
		if tail >= 0 && len(all) <= maxTold {
			for _, t := range r.Estimates(others[tail], []dataset.CaseID{e.Case}) {
				item = append(item, say(" ({} {})", tailWord(t.Column, e.Column), r.valueFigure(t))...)
			}
		}
		return item
	})
	return slices.Concat(say("The {} is ", leadWord(all[0].Column)), list(items), say("."))
}

// longestFinding gives the times of a few cases, from the longest.
func (r *Report) longestFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	all, nameOf := worstFirst(all), briefNamer(all, dimensions)
	if len(all) == 2 {
		return say("{} takes {}, and {} takes {}.",
			nameOf(all[0]), r.valueFigure(all[0]), nameOf(all[1]), r.valueFigure(all[1]))
	}
	others := slice.Map(all[1:], func(e *compare.Estimate) Text { return say("{} ({})", nameOf(e), r.valueFigure(e)) })
	if len(list(others).String()) > headlineLength*3/4 {
		others = others[:1]
	}
	opening := say("{} takes longest, {}, followed by ", nameOf(all[0]), r.valueFigure(all[0]))
	return slices.Concat(opening, list(others), say("."))
}

// familiesFinding gives the first and the last result of each of a few benchmarks that were run at
// several settings. It is empty unless the cases fall into such families.
func (r *Report) familiesFinding(all []*compare.Estimate, dimensions []*dataset.Dimension) Text {
	const longestSize = len("1 bytes")
	var stems []string
	families := map[string][]*compare.Estimate{}
	for _, e := range all {
		stem, setting := cutSetting(dataset.NameCase(e.Case, dimensions))
		isNumbered := setting == "" || strings.ContainsAny(setting[max(0, len(setting)-longestSize):], "0123456789")
		if families[stem] == nil {
			stems = append(stems, stem)
		}
		families[stem] = append(families[stem], e)
		if len(stems) > maxTold || len(families[stem]) > maxTold || !isNumbered {
			return nil
		}
	}
	at := func(e *compare.Estimate) Text {
		if _, setting := cutSetting(dataset.NameCase(e.Case, dimensions)); setting != "" {
			return say("{} at {}", r.valueFigure(e), name(setting))
		}
		return say("{}", r.valueFigure(e))
	}
	text := say("The {} of ", leadWord(all[0].Column))
	for i, stem := range stems {
		family := families[stem]
		if i > 0 {
			text = append(text, plain("; that of "))
		}
		if len(family) == 1 {
			text = slices.Concat(text, say("{} is ", name(stem)), at(family[0]))
		} else {
			first, last := family[0], family[len(family)-1]
			text = slices.Concat(text, say("{} goes from ", name(stem)), at(first), say(" to "), at(last), speedup(first, last))
		}
	}
	return append(text, plain("."))
}

// cutSetting divides a case's name such as "Copy, bytes 4096" or "decode @ 8k" after its first part.
func cutSetting(name string) (stem, setting string) {
	if stem, setting, ok := strings.Cut(name, " @ "); ok {
		return stem, setting
	}
	stem, setting, _ = strings.Cut(name, ", ")
	return stem, setting
}

// sweep tells how a metric goes from one end of a dimension to the other, and of any peak or dip between.
func (r *Report) sweep(estimates []*compare.Estimate, along *dataset.Dimension, whose Text) Text {
	estimates = slices.Clone(estimates)
	size := func(e *compare.Estimate) float64 {
		v, _ := along.Size(e.Case)
		return v
	}
	slice.SortDescending(estimates, func(e *compare.Estimate) float64 { return -size(e) })
	first, last := estimates[0], estimates[len(estimates)-1]
	at := func(e *compare.Estimate) Text {
		place := cmp.Or(along.Value(e.Case), "1")
		if e == first && !along.NamesBenchmarks() {
			place = along.Name + " " + place
		}
		return say("{} at {}", r.valueFigure(e), name(place))
	}
	isBeyond := func(a, b *compare.Estimate) bool { return a.Value > b.Value+compare.LargeChange*max(b.Value, -b.Value) }
	least, most := slices.MinFunc(estimates, byValue), slices.MaxFunc(estimates, byValue)
	subject := append(say("The {}", leadWord(first.Column)), whose...)
	// The ends alone would hide a turn, and may even point the other way.
	switch {
	case isBeyond(most, first) && isBeyond(most, last):
		return slices.Concat(subject, say(" rises from "), at(first), say(" to a peak of "), at(most),
			say(", then falls to "), at(last), say("."))
	case isBeyond(first, least) && isBeyond(last, least):
		return slices.Concat(subject, say(" falls from "), at(first), say(" to a low of "), at(least),
			say(", then rises to "), at(last), say("."))
	}
	verb := " changes little, from "
	if isBeyond(last, first) {
		verb = " rises from "
	} else if isBeyond(first, last) {
		verb = " falls from "
	}
	text := slices.Concat(subject, say(verb), at(first), say(" to "), at(last), speedup(first, last))
	level := len(estimates) - 1
	for level > 0 && !isBeyond(estimates[level-1], last) && !isBeyond(last, estimates[level-1]) {
		level--
	}
	if level > 0 && level < len(estimates)-2 && size(last) >= 2*size(estimates[level]) {
		text = append(text, say(", levelling off from {}", name(along.Value(estimates[level].Case)))...)
	}
	return append(text, plain("."))
}

// speedup remarks on a time that fell to half or less.
func speedup(first, last *compare.Estimate) Text {
	if !isTime(first.Column) || last.Value <= 0 || first.Value < 2*last.Value {
		return nil
	}
	return say(" ({} as fast)", Figure{Text: unit.Ratio(first.Value / last.Value), Origin: ratioOrigin{first, last}})
}

// risingRate tells of a throughput that grows along a sweep though the time does too. The work then grew
// faster than its time, so the time alone would pass for a slowdown.
func (r *Report) risingRate(times []*compare.Estimate, along *dataset.Dimension) Text {
	metrics := r.Metrics(r.Pool.Cases)
	i := slices.IndexFunc(metrics, func(c *dataset.Column) bool { return isRate(c) && !c.Minor })
	if i < 0 || !isTime(times[0].Column) {
		return nil
	}
	quick, slow := slices.MinFunc(times, byValue), slices.MaxFunc(times, byValue)
	if !(compare.ValueOf(r.Pool.Estimate(slow.Case, metrics[i])) > compare.ValueOf(r.Pool.Estimate(quick.Case, metrics[i]))) {
		return nil
	}
	return r.sweep(r.Estimates(metrics[i], compare.EstimateCases(times)), along, nil)
}

func byValue(a, b *compare.Estimate) int { return cmp.Compare(a.Value, b.Value) }
