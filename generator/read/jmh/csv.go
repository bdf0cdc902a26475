package jmh

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// CSV is what -rf csv and -rf scsv write.
var CSV = source.Format{Name: csvName, Read: readCSV,
	Detect: func(text string) bool { return strings.Contains(text, " Error (99") }}

const csvName = "JMH CSV"

// The columns before the parameters.
const (
	nameCell = iota
	modeCell
	threadsCell
	samplesCell
	scoreCell
	errorCell
	unitCell
	firstParamCell
)

func readCSV(doc *source.Document) {
	w := newWriter(doc, csvName)
	var header, cells []string
	var separator byte
	for n, line := range doc.FreeLines() {
		if found, mark := csvHeader(line); found != nil {
			header, separator = found, mark
			doc.Claim(n, source.Header)
			continue
		}
		if header == nil {
			continue
		}
		cells, _ = grid.Split(cells[:0], line, separator)
		if len(cells) <= modeCell || !slices.Contains(modes, cells[modeCell]) {
			continue
		}
		if len(cells) != len(header) {
			doc.Damaged(n, "the row does not have as many cells as its header")
			continue
		}
		b := benchmark{mode: cells[modeCell], threads: cells[threadsCell]}
		for i := firstParamCell; i < len(header); i++ {
			b.params = append(b.params, harness.Param(strings.TrimPrefix(header[i], "Param: "), cells[i]))
		}
		value, ok := parseNumber(cells[scoreCell])
		switch {
		case doc.Unterminated(n) && isCut(cells[unitCell]):
			doc.Damaged(n, harness.CutShort)
		case !ok:
			doc.Damaged(n, harness.Unreadable)
		case math.IsNaN(value):
			doc.Skip(n, noValue)
		default:
			s := score{secondary: b.setName(cells[nameCell]), value: value, unit: cells[unitCell]}
			s.Line = n
			s.N, _ = strconv.Atoi(cells[samplesCell])
			if halfWidth, ok := parseNumber(cells[errorCell]); ok {
				s.setError(halfWidth)
			}
			w.add(&b, s)
			doc.Claim(n, source.Result)
		}
	}
	harness.Sections(doc, w.table)
}

func csvHeader(line string) (cells []string, separator byte) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, `" `), "Benchmark")
	if rest = strings.TrimPrefix(rest, `"`); !ok || rest == "" {
		return nil, 0
	}
	cells, _ = grid.Split(nil, line, rest[0])
	if len(cells) < firstParamCell || cells[modeCell] != "Mode" || cells[threadsCell] != "Threads" || cells[unitCell] != "Unit" {
		return nil, 0
	}
	return cells, rest[0]
}
