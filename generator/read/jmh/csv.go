package jmh

import (
	"cmp"
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// CSV is what -rf csv and -rf scsv write.
var CSV = source.Format{Name: csvName, Read: readCSV,
	Detect: harness.Mentions("(99.9%)", "(99,9%)")}

const csvName = "JMH CSV"

// A csvLayout says where a header has its columns. Those that someone left out are -1.
type csvLayout struct {
	harness.Header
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
		cells = layout.Split(cells[:0], line)
		switch {
		case found != nil, grid.IsRule(line):
			doc.Claim(n, source.Header)
		case len(cells) < 2:
			if strings.TrimSpace(line) != "" && !doc.Unterminated(n) {
				layout = nil
			}
		case harness.IsBlank(cells):
		case len(cells) != len(layout.Names):
			doc.Damaged(n, harness.Ragged)
		default:
			layout.readRow(doc, w, n, cells)
		}
	}
	w.close()
}

func csvHeader(line string) *csvLayout {
	if !strings.Contains(line, "9%)") {
		return nil
	}
	h := harness.ParseHeader(line)
	if len(h.Names) < 4 { // the log has "(99.9%)" too
		return nil
	}
	l := &csvLayout{Header: h, name: h.Index("Benchmark"), mode: h.Index("Mode"), threads: h.Index("Threads"),
		samples: h.Index("Samples"), score: h.Index("Score"), halfWidth: h.Index("Score Error (99.9%)"), unit: h.Index("Unit")}
	if min(l.name, l.score, l.halfWidth, l.unit) < 0 {
		return nil
	}
	return l
}

func (l *csvLayout) readRow(doc *source.Document, w *writer, n int, cells []string) {
	var b benchmark
	s := score{unit: cells[l.unit], Summary: dataset.Summary{Line: n}}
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
				s.setError(halfWidth.Value)
			}
		default:
			if name := l.Names[i]; name != "" {
				b.params = append(b.params, harness.Param(strings.TrimPrefix(name, "Param: "), cell))
			}
		}
	}
	figure, ok := parseNumber(cells[l.score])
	s.value, s.decimals = figure.Value, figure.Decimals
	if math.IsNaN(s.value) {
		b.failure = dataset.Placeholder
	}
	switch {
	case doc.Unterminated(n) && isCut(s.unit):
		doc.Damaged(n, harness.CutShort)
	case !ok:
		doc.Damaged(n, harness.Unreadable)
	case math.IsNaN(s.value) && s.secondary != "":
		doc.Skip(n, noValue)
	default:
		w.add(&b, s)
		doc.Claim(n, source.Result)
	}
}
