// Package gbench reads Google Benchmark: its console output, JSON and CSV.
package gbench

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const (
	cpuTime        = "cpu_time"
	bytesPerSecond = "bytes_per_second"
	itemsPerSecond = "items_per_second"
)

// A record is one line of output: a repetition, or an aggregate of repetitions.
type record struct {
	name        string
	aggregate   string // "mean" or "stddev"; cut from the name
	marked      bool   // the file says whether it is an aggregate
	count       int    // of iterations or, for an aggregate, repetitions
	cores       string
	failure     dataset.Failure
	figures     []figure // wall time first
	first, last int      // lines
}

type figure struct {
	metric   string
	value    float64
	unit     unit.Unit
	decimals int
}

func (f figure) written() harness.Figure { return harness.Figure{Value: f.value, Decimals: f.decimals} }

var bytesUnit, itemsUnit, countUnit = unit.Parse(unit.Bandwidth), unit.Parse(unit.Rate), unit.Parse(unit.Count)

// counterUnit returns the unit of a counter in JSON or CSV, which say nothing of it.
func counterUnit(name string) unit.Unit {
	switch name {
	case bytesPerSecond:
		return bytesUnit
	case itemsPerSecond:
		return itemsUnit
	}
	return countUnit
}

// isFit reports whether a row is named like a fitted complexity. Such a row has no iterations, unlike a benchmark.
func isFit(name string) bool {
	return strings.HasSuffix(name, "_BigO") || strings.HasSuffix(name, "_RMS")
}

// markAggregates finds aggregates by their names, where the file does not mark them. A benchmark
// may itself be called "BM_mean", so the name must stand beside its repetitions or its fellows.
func markAggregates(records []record) {
	seen := map[string]bool{}
	for i := 0; i < len(records); i++ {
		r := &records[i]
		base, isMean := strings.CutSuffix(r.name, "_mean")
		end := i + 1
		for isMean && end < len(records) && records[end].follows(r, base) {
			end++
		}
		if r.marked || !isMean || end == i+1 && !seen[base] {
			seen[r.name] = true
			continue
		}
		for ; i < end; i++ {
			records[i].name, records[i].aggregate = base, records[i].name[len(base)+1:]
		}
		i--
	}
}

func (r *record) follows(mean *record, base string) bool {
	suffix, ok := strings.CutPrefix(r.name, base+"_")
	return ok && !r.marked && !strings.HasSuffix(r.name, "_mean") && !strings.Contains(suffix, "/") &&
		(r.count == mean.count || suffix == "stddev" && r.count == 0)
}

// write adds a row for each repetition. Aggregates give a row only where those are not shown.
func write(doc *source.Document, format string, records []record) {
	markAggregates(records)
	sheet := harness.NewSheet(doc, format)
	t := sheet.Table
	repeated := map[string]bool{}
	var invocation dataset.Invocation
	previous := &record{}
	for len(records) > 0 && !harness.TooWide(doc, t, records[0].first) {
		r, end := &records[0], 1
		for r.aggregate != "" && end < len(records) && records[end].name == r.name &&
			records[end].aggregate != "" && records[end].aggregate != r.aggregate {
			end++
		}
		switch {
		case r.failure != dataset.NoFailure:
			sheet.Fail(r.addRow(doc, t), r.failure)
		case r.aggregate == "":
			row := r.addRow(doc, t)
			for _, f := range r.figures {
				f.written().Put(f.column(t), row)
			}
		case !repeated[r.name]:
			summarise(doc, t, records[:end])
		}
		// The repetitions of one process stand together.
		if r.name != previous.name || previous.aggregate != "" || r.first > previous.last+1 {
			invocation++
		}
		if len(t.Invocations) < t.Len() {
			t.SetInvocation(t.Len()-1, invocation)
		}
		previous, repeated[r.name] = r, r.aggregate == ""
		for _, unused := range records[:end] {
			for n := unused.first; n <= unused.last; n++ {
				if doc.IsFree(n) {
					doc.Skip(n, harness.Derived)
				}
			}
		}
		records = records[end:]
	}
	sheet.Close()
}

func summarise(doc *source.Document, t *dataset.Table, aggregates []record) {
	find := func(name string) *record {
		if i := slices.IndexFunc(aggregates, func(r record) bool { return r.aggregate == name }); i >= 0 {
			return &aggregates[i]
		}
		return nil
	}
	centre, spread := cmp.Or(find("mean"), find("median")), find("stddev")
	if centre == nil {
		return
	}
	row := centre.addRow(doc, t)
	for i, f := range centre.figures {
		d := dataset.Summary{Median: centre.aggregate == "median"}
		// Old versions print the iterations of the loop, and 0 beside the standard deviation.
		if centre.marked && centre.count > 0 || spread != nil && spread.count == centre.count {
			d.N = centre.count
		}
		if spread != nil && i < len(spread.figures) && spread.figures[i].metric == f.metric {
			if factor, ok := spread.figures[i].unit.To(f.unit); ok && spread.figures[i].value >= 0 {
				d.Kind, d.Error = dataset.StdDev, spread.figures[i].value*factor
			}
			spread.claim(doc)
		}
		f.written().PutSummary(f.column(t), row, d)
	}
	for i := range aggregates {
		r := &aggregates[i]
		isOrder := slices.Contains([]string{"median", "min", "max"}, r.aggregate)
		if r == centre || len(r.figures) == 0 || !isOrder && !vocabulary.IsPercentile(r.aggregate) {
			continue
		}
		m := harness.Metric(vocabulary.PercentileName(r.aggregate), r.figures[0].unit)
		m.Minor = isOrder
		r.figures[0].written().PutSummary(t.Column(m), row, dataset.Summary{Line: r.first})
		r.claim(doc)
	}
}

func (f figure) column(t *dataset.Table) *dataset.Column {
	return harness.Column(t, f.metric, f.unit, func(name string, u unit.Unit) dataset.Metric {
		m := harness.Metric(name, u)
		m.Minor = name == cpuTime
		return m
	})
}

func (r *record) claim(doc *source.Document) {
	for n := r.first; n <= r.last; n++ {
		doc.Claim(n, source.Result)
	}
}

func (r *record) addRow(doc *source.Document, t *dataset.Table) int {
	r.claim(doc)
	return t.AddRow(t.Case(append(nameLabels(r.name), harness.Context(dataset.Cores, r.cores))...), r.first)
}

// maxParams bounds the dimensions that one name can add; further parts stay in the name.
const maxParams = 32

// nameLabels takes "BM_Copy/fast/64/threads:2" apart. Words stay in the name.
func nameLabels(name string) []dataset.Label {
	parts := strings.Split(name, "/")
	labels, kept, unnamed := make([]dataset.Label, 1, min(len(parts), maxParams)+1), parts[:1], 0
	for _, part := range parts[1:] {
		key, value, named := strings.Cut(part, ":")
		if !named {
			key, value = "param"+strconv.Itoa(unnamed+1), part
		}
		param := harness.Param(key, value)
		isValue := value != "" && (named && value[0] != ':' || harness.IsWhole(strings.TrimRight(strings.TrimPrefix(value, "-"), "kMG")))
		if !isValue || key == "" || len(labels) > maxParams ||
			slices.ContainsFunc(labels, func(l dataset.Label) bool { return l.Name == param.Name }) {
			kept = append(kept, part)
			continue
		}
		if labels = append(labels, param); !named {
			unnamed++
		}
	}
	labels[0] = harness.Name(strings.Join(kept, "/"))
	return labels
}
