// Package jmh reads the Java Microbenchmark Harness: its text table, console log, CSV and JSON.
package jmh

import (
	"math"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// confidence is that of every error that JMH prints.
const confidence = 0.999

const noValue = "the row holds no value"

// A benchmark is one method, run in one mode with one set of parameters.
type benchmark struct {
	name, pkg        string // "Codec.encode" and "org.example"
	mode             string
	params           []dataset.Label
	threads, runtime string
	failure          dataset.Failure
}

// A score is one of a benchmark's metrics.
type score struct {
	secondary string // the metric's name, or "" for the main one
	value     float64
	unit      string
	decimals  int
	dataset.Summary
	distribution *dataset.Distribution // of the main score, in sample mode
}

func (s *score) setError(halfWidth float64) {
	if halfWidth >= 0 {
		s.Kind, s.Error, s.Confidence = dataset.Interval, halfWidth, confidence
	}
}

// setName takes a name such as "org.example.Codec.encode:·gc.count", and returns its secondary
// metric. The package is kept apart because the text table drops or shortens it.
func (b *benchmark) setName(full string) (secondary string) {
	full, secondary, _ = strings.Cut(full, ":")
	b.name = full
	for dots := strings.Count(full, "."); dots > 1 && !unicode.IsUpper(rune(b.name[0])); dots-- {
		_, b.name, _ = strings.Cut(b.name, ".")
	}
	b.pkg = strings.TrimSuffix(full[:len(full)-len(b.name)], ".")
	return b.metricName(secondary)
}

// metricName drops what JMH put before a secondary metric until 2023: a middle dot, however it
// was garbled, and for a percentile the method's own name.
func (b *benchmark) metricName(secondary string) string {
	if secondary == "" {
		return ""
	}
	parts := strings.FieldsFunc(secondary, func(r rune) bool {
		return r == ':' || r == '?' || r == 'Â' || r == '路' || r > unicode.MaxASCII && !unicode.IsLetter(r)
	})
	if len(parts) > 1 && strings.HasSuffix(b.name, "."+parts[0]) {
		parts = parts[1:]
	}
	if len(parts) == 0 {
		return secondary
	}
	return strings.Join(parts, ":")
}

// A writer puts each secondary score on the row of its benchmark's main score.
type writer struct {
	*harness.Sheet
	lastRow map[dataset.CaseID]int
	columns map[[2]string]*dataset.Column // by secondary metric and unit
	labels  []dataset.Label
	missing map[string]string // units of the metrics that failed, by name
}

func newWriter(doc *source.Document, format string) *writer {
	return &writer{Sheet: harness.NewSheet(doc, format),
		lastRow: map[dataset.CaseID]int{}, columns: map[[2]string]*dataset.Column{}, missing: map[string]string{}}
}

func (w *writer) add(b *benchmark, scores ...score) {
	if harness.TooWide(w.Doc, w.Table, scores[0].Line) {
		return
	}
	w.labels = append(append(w.labels[:0], harness.Name(b.name)), b.params...)
	w.labels = append(w.labels, dataset.Label{Name: "jmh_mode", Value: b.mode}, harness.Context(harness.Package, b.pkg),
		harness.Context("jmh_threads", b.threads), harness.Context(dataset.Runtime, b.runtime))
	c := w.Case(w.labels...)
	if b.failure != dataset.NoFailure {
		w.fail(b, w.AddRow(c, scores[0].Line))
		return
	}
	for _, s := range scores {
		if math.IsNaN(s.value) || harness.TooWide(w.Doc, w.Table, s.Line) {
			continue
		}
		column := w.column(s.secondary, s.unit)
		row, ok := w.lastRow[c]
		if !ok || s.secondary == "" || column.Has(row) {
			row = w.AddRow(c, s.Line)
			w.lastRow[c] = row
		}
		harness.Figure{Value: s.value, Decimals: s.decimals}.PutSummary(column, row, s.Summary)
	}
	if d := scores[0].distribution; d != nil {
		histogram.Attach(w.Table, w.lastRow[c], d)
	}
}

func (w *writer) fail(b *benchmark, row int) {
	w.Fail(row, b.failure)
	name, unitName := harness.Time, "s/op"
	if b.mode == "thrpt" {
		name, unitName = harness.Throughput, "ops/s"
	}
	w.missing[name] = unitName
}

// close makes sure of a column for each failure to stand in.
func (w *writer) close() {
	for _, name := range []string{harness.Time, harness.Throughput} {
		if unitName := w.missing[name]; unitName != "" && w.FindColumn(name) == nil {
			w.Main(name, unitName)
		}
	}
	w.Close()
}

func (w *writer) column(secondary, unitName string) *dataset.Column {
	key := [2]string{secondary, unitName}
	if w.columns[key] == nil {
		w.columns[key] = w.Column(metricOf(secondary, unitName))
	}
	return w.columns[key]
}

func metricOf(secondary, unitName string) dataset.Metric {
	m := dataset.NewMetric(secondary, unitName)
	last := secondary[strings.LastIndexByte(secondary, ':')+1:]
	switch {
	case secondary == "" && m.Unit.IsTime():
		m.Name = harness.Time
	case secondary == "" && m.Unit.IsRate():
		m.Name = harness.Throughput
	case secondary == "":
		m.Name = "score"
	case last == "p0.00", last == "p1.00":
		m.Minor = true // the least and the greatest; the percentiles between them lead
	case strings.HasPrefix(secondary, "gc."):
		// Only the bytes for each operation say much: the rest also rise when the code runs faster.
		m.Unit = unit.ParseBinary(unitName)
		m.Minor = secondary != "gc.alloc.rate.norm"
		if m.Unit.Base != unit.Bytes {
			m.Better = unit.Unknown
		}
	}
	return m
}

// parseNumber reads a figure in the JVM's locale. JMH never groups thousands, so a lone comma is
// a decimal mark.
func parseNumber(s string) (harness.Figure, bool) {
	if s == "NaN" || s == "Infinity" || s == "∞" {
		return harness.Figure{Value: math.NaN()}, true
	}
	if strings.Count(s, ",") == 1 && strings.LastIndexByte(s, ',') > strings.LastIndexByte(s, '.') {
		return harness.ParseFigure(s, ',', "")
	}
	return harness.ParseFigure(s, '.', "")
}
