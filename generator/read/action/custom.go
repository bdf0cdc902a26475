// Package action reads the results that a project writes for github-action-benchmark's custom tools.
// Package recorded reads the history that the action keeps.
package action

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Custom is a list of objects with a name, a value and a unit, and perhaps a range and a remark.
var Custom = source.Format{Name: customName, Detect: mayBeCustom, Read: readCustom}

const customName = "github-action-benchmark JSON"

var customKeys = []string{"name", "value", "unit", "range", "extra"}

func mayBeCustom(text string) bool {
	head := harness.Head(text)
	return strings.HasPrefix(strings.TrimSpace(head), "[") && harness.MentionsAll(`"unit"`, `"value"`)(head)
}

// MetricOf names a metric by its unit, which is all that the action knows of it.
func MetricOf(unitName string) dataset.Metric {
	name := cmp.Or(unitName, "value")
	switch u := unit.Parse(unitName); {
	case u.IsTime():
		name = harness.Time
	case u.IsRate():
		name = harness.Throughput
	}
	return dataset.NewMetric(name, unitName)
}

func readCustom(doc *source.Document) {
	s := harness.NewSheet(doc, customName)
	for list := range jsondoc.Values(doc) {
		if !isCustom(list) {
			break
		}
		for entry := range list.Elements() {
			add(s, entry)
		}
		list.Claim(source.Header)
	}
	s.Close()
}

// isCustom leaves any list with other keys, or other kinds of value, to be read as home-made.
func isCustom(list jsondoc.Value) bool {
	for entry := range list.Elements() {
		for key := range entry.Members() {
			if !slices.Contains(customKeys, key) {
				return false
			}
		}
		_, isNumber := valueOf(entry)
		if !isNumber || !entry.Member("name").IsString() || !entry.Member("unit").IsString() {
			return false
		}
	}
	return list.Err == nil && list.First().IsObject()
}

func valueOf(entry jsondoc.Value) (float64, bool) {
	return number.Parse(entry.Member("value").String(), '.')
}

// add leaves out the remark, which tends to differ in every run.
func add(s *harness.Sheet, entry jsondoc.Value) {
	row := s.Row(entry.Line(), dataset.Label{Name: "name", Value: entry.Member("name").String()})
	unitName := entry.Member("unit").String()
	column := s.Define(MetricOf(unitName).Name, unitName, func(m *dataset.Metric) {
		m.Header, m.Better = "value", MetricOf(unitName).Better
	})
	value, _ := valueOf(entry)
	var summary dataset.Summary
	if spread, ok := number.Parse(strings.TrimLeft(entry.Member("range").String(), "±+/- "), '.'); ok {
		summary = dataset.Summary{Error: spread, Kind: dataset.Unstated}
	}
	decimals := number.Decimals(entry.Member("value").String(), '.')
	harness.Figure{Value: value, Decimals: decimals}.PutSummary(column, row, summary)
}
