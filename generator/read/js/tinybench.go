package js

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// Tinybench reads the table of any version of tinybench, as console.table or Markdown draws it.
var Tinybench = source.Format{Name: "tinybench", Detect: harness.Mentions("Task name", "Task Name"), Read: readTinybench}

type tinyMetric struct {
	header, name, unit string
	isMedian           bool
}

// tinyMetrics are in the order of the columns that they make. Latency leads, since the throughput
// is the mean of each call's rate, in which slow calls hardly count.
var tinyMetrics = []tinyMetric{
	{"Latency avg (ns)", harness.Latency, "ns", false},
	{"Latency average (ns)", harness.Latency, "ns", false},
	{"Average Time (ns)", harness.Latency, "ns", false},
	{"Throughput avg (ops/s)", harness.Throughput, "ops/s", false},
	{"Throughput average (ops/s)", harness.Throughput, "ops/s", false},
	{"ops/sec", harness.Throughput, "ops/sec", false},
	{"Throughput med (ops/s)", "throughput median", "ops/s", true},
	{"Throughput median (ops/s)", "throughput median", "ops/s", true},
	{"Latency med (ns)", "latency median", "ns", true},
	{"Latency median (ns)", "latency median", "ns", true},
}

// A tinyHeader gives the place of each column, or -1.
type tinyHeader struct {
	width, name, margin, samples int
	metrics                      []int // like tinyMetrics
	percentiles                  []tinyPercentile
}

// A tinyPercentile is a column that a custom table adds, such as "Latency p99 (ns)".
type tinyPercentile struct {
	place      int
	name, unit string
}

func readTinybench(doc *source.Document) {
	s := harness.NewSheet(doc, "tinybench")
	s.Ranked = true
	var header *tinyHeader
	var cells []string
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		if strings.Contains(line, "Task ") {
			if h := parseTinyHeader(grid.Pipes(cells[:0], line)); h != nil {
				header = h
				doc.Claim(n, source.Header)
				if doc.IsFree(n-1) && grid.IsRule(harness.Bare(doc.Line(n-1))) {
					doc.Claim(n-1, source.Header)
				}
				continue
			}
		}
		switch {
		case header == nil:
		case grid.IsRule(line):
			doc.Claim(n, source.Header)
		case grid.HasPipe(line):
			cells = grid.Pipes(cells[:0], line)
			header.readRow(s, n, cells)
		default:
			header = nil
		}
	}
	s.Close()
}

// parseTinyHeader returns nil for a table that has columns of its author's own.
func parseTinyHeader(cells []string) *tinyHeader {
	known := 0
	find := func(name string) int {
		i := slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
		if i >= 0 {
			known++
		}
		return i
	}
	h := &tinyHeader{width: len(cells)}
	for _, m := range tinyMetrics {
		h.metrics = append(h.metrics, find(m.header))
	}
	hasMetric := known > 0 || slices.Contains(cells, "Error") && slices.Contains(cells, "Stack")
	for i, cell := range cells {
		if name, u := vocabulary.SplitHeader(cell); u.IsTime() && vocabulary.IsPercentile(name) {
			h.percentiles = append(h.percentiles, tinyPercentile{i, strings.ToLower(name), u.Name})
			known++
		}
	}
	h.name, h.margin, h.samples = find("Task name"), find("Margin"), find("Samples")
	for _, other := range []string{"(index)", "(idx)", "", "Error", "Stack", "Remarks"} {
		find(other)
	}
	if !hasMetric || h.name < 0 || known < len(cells) {
		return nil
	}
	return h
}

func (h *tinyHeader) readRow(s *harness.Sheet, n int, cells []string) {
	if len(cells) != h.width {
		s.Doc.Damaged(n, "the row does not have as many cells as the header")
		return
	}
	var buffer [2]harness.Figure
	figure := func(i int) (harness.Figure, bool) {
		if i >= 0 {
			if figures := harness.Figures(buffer[:0], cells[i]); len(figures) == 1 {
				return figures[0], true
			}
		}
		return harness.Figure{}, false
	}
	samples, _ := figure(h.samples)
	margin, hasMargin := figure(h.margin)
	name, row := harness.Name(unquote(cells[h.name])), -1
	for i, m := range tinyMetrics {
		if h.metrics[i] < 0 {
			continue
		}
		cell := cells[h.metrics[i]]
		if m.header == "ops/sec" && strings.HasPrefix(cell, "'") {
			// This is a whole number, grouped as the locale has it.
			cell = strings.Map(keepDigits, cell)
		}
		figures := harness.Figures(buffer[:0], cell)
		if len(figures) == 0 {
			continue
		}
		value, detail := figures[0].Value, dataset.Summary{N: samples.Count(), Median: m.isMedian}
		switch {
		case len(figures) > 1 && m.isMedian:
			detail.Kind, detail.Error = dataset.Deviation, figures[1].Value
		case len(figures) > 1:
			detail = harness.Margin(value, figures[1].Value, detail.N)
		case hasMargin && !m.isMedian:
			detail = harness.Margin(value, margin.Value, detail.N)
		}
		leads := row < 0
		if leads {
			row = s.Row(n, name)
		}
		column := s.Define(m.name, m.unit, func(metric *dataset.Metric) {
			metric.Minor = !leads
			if m.header == "Average Time (ns)" {
				metric.Header = "average time"
			}
		})
		figures[0].PutSummary(column, row, detail)
	}
	if row < 0 {
		s.Main(harness.Latency, "ns")
		s.FailedRow(n, dataset.Failed, name)
		return
	}
	for _, p := range h.percentiles {
		if f, ok := figure(p.place); ok {
			f.Put(s.Percentile(p.name, p.unit), row)
		}
	}
}

func keepDigits(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

// unquote removes whichever quotes console.table chose for a string.
func unquote(cell string) string {
	if last := len(cell) - 1; last > 0 && cell[0] == cell[last] && strings.Contains("'\"`", cell[:1]) {
		return cell[1:last]
	}
	return cell
}
