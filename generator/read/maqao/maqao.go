// Package maqao reads the CSV tables of functions, loops and modules in a MAQAO ONE View report.
package maqao

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/profile"
	"benchbook/generator/read/source"
)

// CSV reads files such as lprof_functions.csv and lprof_loops.csv.
var CSV = source.Format{Name: "MAQAO", Read: read,
	Detect: func(text string) bool { return strings.Contains(harness.Head(text), "time_p") }}

type metric struct{ header, name, unit string }

// metrics are in the order of the columns that they make. Newer tables have "exc_" before the
// headers that older ones have bare. Deviations are across the threads of one run, so they are
// figures of their own and say nothing of noise.
var metrics = [...]metric{
	{"time_s", dataset.Self, "s"},
	{"inc_time_s", dataset.Total, "s"},
	{"time_p", dataset.Self + dataset.Share, "%"},
	{"inc_time_p", dataset.Total + dataset.Share, "%"},
	{"time_s_min", "thread min", "s"},
	{"time_s_avg", "thread mean", "s"},
	{"time_s_max", "thread max", "s"},
	{"time_deviation", "thread deviation", "s"},
	{"cov_deviation", "thread share deviation", "%"},
}

// A header gives the place of each column, or -1.
type header struct {
	width     int
	separator byte
	metrics   []int // like metrics
	labels    []labelColumn
}

type labelColumn struct {
	name  string
	place int
}

func read(doc *source.Document) {
	p := profile.NewParts(doc, "MAQAO")
	var h *header
	var cells []string
	for n, line := range doc.FreeLines() {
		if found := parseHeader(p, line); found != nil {
			h = found
			p.StartRun()
			doc.Claim(n, source.Header)
			continue
		}
		if h == nil || strings.Trim(line, ";,\t ") == "" {
			continue
		}
		if cells, _ = grid.Split(cells[:0], line, h.separator); len(cells) == 1 {
			h = nil
		} else if !h.readRow(p, n, cells) {
			doc.Damaged(n, harness.Unreadable)
		}
	}
	p.Close()
}

func parseHeader(p *profile.Parts, line string) *header {
	at := strings.IndexAny(line, ";,\t")
	if at < 0 || !strings.Contains(line, "time_p") {
		return nil
	}
	names, _ := grid.Split(nil, line, line[at])
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	h := &header{width: len(names), separator: line[at]}
	used := make([]bool, len(names))
	find := func(name string) int {
		i := max(slices.Index(names, name), slices.Index(names, "exc_"+name))
		if i >= 0 {
			used[i] = true
		}
		return i
	}
	label := func(name, column string) {
		if i := find(column); i >= 0 {
			h.labels = append(h.labels, labelColumn{name, i})
		}
	}
	// Ids differ between builds, so a loop goes by its source range.
	switch {
	case slices.Contains(names, "loop_id"):
		label("source", "source_info")
		label("level", "level")
		fallthrough
	case slices.Contains(names, "function_name"):
		label(dataset.Function, "function_name")
		label(profile.Module, "module")
	case slices.Contains(names, "cpi_ratio"):
		label(profile.Module, "name")
	}
	for _, m := range metrics {
		h.metrics = append(h.metrics, find(m.header))
	}
	if h.labels == nil || h.metrics[0] < 0 || find("time_p") < 0 {
		return nil
	}
	if p.Len() == 0 {
		p.Ignored = nil
		for i, name := range names {
			if !used[i] {
				p.Ignored = append(p.Ignored, dataset.Ignored{Name: strings.Clone(name), Why: "an identifier, or a detail of MAQAO's own"})
			}
		}
	}
	return h
}

func (h *header) readRow(p *profile.Parts, n int, cells []string) bool {
	if len(cells) < h.width || strings.Join(cells[h.width:], "") != "" {
		return false
	}
	var values [len(metrics)]float64
	for i, place := range h.metrics {
		values[i] = math.NaN()
		if place < 0 || cells[place] == "" || cells[place] == "NA" {
			continue
		}
		// MAQAO groups no digits, so a comma is a spreadsheet's decimal mark.
		var ok bool
		if values[i], ok = number.Parse(strings.Replace(cells[place], ",", ".", 1), '.'); !ok {
			return false
		}
	}
	labels := make([]dataset.Label, 0, 4)
	for _, column := range h.labels {
		value := cells[column.place]
		if column.name == profile.Module {
			value = profile.BaseName(value)
		}
		labels = append(labels, dataset.Label{Name: column.name, Value: value})
	}
	if !slices.ContainsFunc(labels, func(l dataset.Label) bool { return l.Value != "" }) {
		return false
	}
	row := p.Part(n, labels...)
	for i, m := range metrics {
		if !math.IsNaN(values[i]) {
			p.Cost(m.name, m.unit).Set(row, values[i])
		}
	}
	return true
}
