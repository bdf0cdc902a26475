package gbench

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// JSON is what --benchmark_format=json prints and --benchmark_out writes.
var JSON = source.Format{Name: jsonName, Read: readJSON, Detect: harness.MentionsAll(`"real_time"`, `"cpu_time"`)}

const jsonName = "Google Benchmark JSON"

func readJSON(doc *source.Document) {
	var records []record
	var reports []jsondoc.Value
	for v := range jsondoc.Values(doc) {
		list := v.Member("benchmarks")
		if v.IsArray() {
			list = v
		}
		if first := list.First(); !first.Has("name") || !first.Has("iterations") || !first.Has("real_time") {
			continue
		}
		cores := v.Member("context").Member("num_cpus").String()
		for element := range list.Elements() {
			if r, ok := jsonRecord(element); ok {
				r.cores = cores
				records = append(dataset.Reserve(records, 1), r)
			}
		}
		reports = append(reports, v)
	}
	write(doc, jsonName, records)
	for _, v := range reports {
		v.Claim(source.Header)
	}
}

// jsonRecord reads an object in which any number that is not bookkeeping is a counter.
func jsonRecord(element jsondoc.Value) (r record, ok bool) {
	r = record{first: element.Line(), last: element.LastLine(),
		figures: []figure{{metric: harness.Time, value: math.NaN()}, {metric: cpuTime, value: math.NaN()}}}
	timeUnit, repetitions, err := "ns", 0, element.Err
	var skipped, hasTime bool
	for name, member := range element.Members() {
		v, isNumber := member.Float()
		switch err = cmp.Or(err, member.Err); name {
		case "name":
			r.name = member.String()
		case "run_type":
			r.marked = true
		case "aggregate_name":
			r.aggregate = member.String()
		case "time_unit":
			timeUnit = member.String()
		case "iterations":
			r.count = harness.Count(member.Text)
		case "repetitions":
			repetitions = harness.Count(member.Text)
		case "error_occurred":
			if member.Text == "true" {
				r.failure = harness.FailureIn(element.Member("error_message").String())
			}
		case "skipped":
			skipped = member.Text == "true"
		case "real_time":
			if isNumber {
				r.figures[0].value, hasTime = v, true
			}
		case cpuTime:
			if isNumber {
				r.figures[1].value = v
			}
		case "family_index", "per_family_instance_index", "repetition_index", "threads":
		default:
			if isNumber && !math.IsNaN(v) {
				r.figures = append(r.figures, figure{metric: name, value: v, unit: counterUnit(name)})
			}
		}
	}
	u := unit.Parse(timeUnit)
	r.figures[0].unit, r.figures[1].unit = u, u
	hasFailed := r.failure != dataset.NoFailure || hasTime && math.IsNaN(r.figures[0].value)
	switch {
	case err != nil:
		element.Damaged(err)
	case skipped:
		element.Skip(harness.NotRun)
	case isFit(r.name) && (r.aggregate != "" || r.count == 0), r.aggregate == "cv":
		element.Skip(harness.Derived)
	case r.name != "" && r.aggregate == "" && hasFailed:
		r.failure = cmp.Or(r.failure, dataset.Placeholder)
		return r, true
	case r.name == "" || math.IsNaN(r.figures[0].value) || u.Base != unit.Seconds:
		element.Damaged(errors.New("the result has no name or no time"))
	default:
		if r.aggregate != "" {
			r.name, r.count = strings.TrimSuffix(r.name, "_"+r.aggregate), cmp.Or(repetitions, r.count)
		}
		return r, true
	}
	return r, false
}
