package jmh

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// CSV is what -rf csv and -rf scsv write.
var CSV = source.Format{Name: csvName, Read: readCSV,
	Detect: func(text string) bool { return strings.Contains(text, " Error (99") }}

const csvName = "JMH CSV"

// A csvLayout says where a header has its columns. Those that someone left out are -1.
type csvLayout struct {
	header                                               []string
	separator                                            byte
	name, mode, threads, samples, score, halfWidth, unit int
}

func readCSV(doc *source.Document) {
	w := newWriter(doc, csvName)
	var layout *csvLayout
	var cells []string
	for n, line := range doc.FreeLines() {
		found := csvHeader(line)
		if layout = cmp.Or(found, layout); layout == nil {
			continue
		}
		cells = layout.split(cells[:0], line)
		switch {
		case found != nil, grid.IsRule(line):
			doc.Claim(n, source.Header)
		case len(cells) < 2:
			if strings.TrimSpace(line) != "" && !doc.Unterminated(n) {
				layout = nil
			}
		case !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }):
		case len(cells) != len(layout.header):
			doc.Damaged(n, harness.Ragged)
		default:
			layout.readRow(doc, w, n, cells)
		}
	}
	harness.Sections(doc, w.table)
}

// csvHeader also takes the header as a spreadsheet or a Markdown table has it.
func csvHeader(line string) *csvLayout {
	_, rest, ok := strings.Cut(line, "Benchmark")
	if rest = strings.TrimLeft(rest, `" *`); !ok || rest == "" {
		return nil
	}
	l := &csvLayout{separator: rest[0]}
	l.header = l.split(nil, line)
	at := func(name string) int { return slices.Index(l.header, name) }
	l.name, l.mode, l.threads, l.samples, l.score, l.unit = at("Benchmark"), at("Mode"), at("Threads"), at("Samples"), at("Score"), at("Unit")
	l.halfWidth = slices.IndexFunc(l.header, func(name string) bool { return strings.HasPrefix(name, "Score Error (99") })
	if min(l.name, l.score, l.halfWidth, l.unit) < 0 {
		return nil
	}
	return l
}

func (l *csvLayout) split(cells []string, line string) []string {
	if l.separator == '|' {
		return grid.Pipes(cells, line)
	}
	cells, _ = grid.Split(cells, line, l.separator)
	return cells
}

func (l *csvLayout) readRow(doc *source.Document, w *writer, n int, cells []string) {
	var b benchmark
	s := score{unit: cells[l.unit], Detail: dataset.Detail{Line: n}}
	s.secondary = b.setName(cells[l.name])
	for i, cell := range cells {
		switch i {
		case l.name, l.score, l.unit:
		case l.mode:
			b.mode = cell
		case l.threads:
			b.threads = cell
		case l.samples:
			s.N = harness.Count(cell)
		case l.halfWidth:
			if halfWidth, ok := parseNumber(cell); ok {
				s.setError(halfWidth)
			}
		default:
			if name := l.header[i]; name != "" {
				b.params = append(b.params, harness.Param(strings.TrimPrefix(name, "Param: "), cell))
			}
		}
	}
	var ok bool
	switch s.value, ok = parseNumber(cells[l.score]); {
	case doc.Unterminated(n) && isCut(s.unit):
		doc.Damaged(n, harness.CutShort)
	case !ok:
		doc.Damaged(n, harness.Unreadable)
	case math.IsNaN(s.value):
		doc.Skip(n, noValue)
	default:
		w.add(&b, s)
		doc.Claim(n, source.Result)
	}
}
