package gbench

import (
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// CSV is what --benchmark_format=csv prints.
var CSV = source.Format{Name: csvName, Read: readCSV, Detect: func(text string) bool { return strings.Contains(text, csvHeader) }}

const (
	csvName   = "Google Benchmark CSV"
	csvHeader = "name,iterations,real_time,cpu_time,"
)

func readCSV(doc *source.Document) {
	var records []record
	var header, cells []string
	machine := preamble{doc: doc}
	for n, line := range doc.FreeLines() {
		if machine.read(n, line) {
			continue
		}
		cells, _ = grid.Split(cells[:0], line, ',')
		switch {
		case strings.HasPrefix(strings.TrimSpace(line), csvHeader):
			header, cells = cells, nil
			machine.claim()
			doc.Claim(n, source.Header)
		case header == nil || len(cells) < 3 || line[0] != '"' && len(cells) != len(header):
		case isFit(cells[0]):
			doc.Skip(n, harness.Derived)
		default:
			if r, ok := csvRecord(doc, n, header, cells); ok {
				r.cores = machine.cores
				records = append(records, r)
			}
		}
	}
	write(doc, csvName, records)
}

func csvRecord(doc *source.Document, n int, header, cells []string) (r record, ok bool) {
	r = record{name: cells[0], first: n, last: n}
	r.count = harness.Count(cells[1])
	timeUnit := "ns" // before there was a column for it
	var counters []figure
	for i := 4; i < min(len(header), len(cells)); i++ {
		switch name, cell := header[i], cells[i]; {
		case name == "time_unit":
			timeUnit = cell
		case name == "error_occurred" && cell == "true":
			doc.Skip(n, harness.Failed)
			return r, false
		case name == "error_occurred" && cell != "" && cells[2] == "":
			doc.Skip(n, harness.NotRun)
			return r, false
		case name != "label" && name != "error_message":
			if v, ok := number.Parse(cell, '.'); ok {
				counters = append(counters, figure{name, v, counterUnit(name)})
			}
		}
	}
	if len(cells) < len(header) {
		doc.Damaged(n, harness.CutShort)
		return r, false
	}
	if timeUnit == "" && strings.HasSuffix(r.name, "_cv") {
		doc.Skip(n, harness.Derived)
		return r, false
	}
	wall, u, ok := harness.Duration(cells[2], timeUnit)
	cpu, _, cpuOK := harness.Duration(cells[3], timeUnit)
	if !ok || !cpuOK {
		doc.Damaged(n, harness.Unreadable)
	}
	r.figures = append([]figure{{harness.Time, wall, u}, {cpuTime, cpu, u}}, counters...)
	return r, ok && cpuOK
}
