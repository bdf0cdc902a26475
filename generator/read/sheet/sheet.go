// Package sheet fills a table from a tool's output, whose reader knows what each figure means.
// It finds the figures in a line, and keeps the columns so that a reader can ask for them by name.
package sheet

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// maxWidth bounds the metrics and the dimensions of a table, since each costs memory in every row.
const maxWidth = 1000

// A Sheet is a table being filled.
type Sheet struct {
	*dataset.Table
	Doc *source.Document

	columns map[columnKey]*dataset.Column
	spare   *dataset.Column
}

type columnKey struct{ name, unit string }

// New adds an empty table to a document.
func New(doc *source.Document, format string) *Sheet {
	return &Sheet{Table: doc.NewTable(format, ""), Doc: doc, columns: map[columnKey]*dataset.Column{}}
}

// Row claims a line as a result, and adds a row for it.
func (s *Sheet) Row(line int, labels ...dataset.Label) int {
	s.Doc.Claim(line, source.Result)
	if len(s.Dimensions) >= maxWidth || len(labels) >= maxWidth {
		s.refuse(line)
		labels = nil
	}
	return s.AddRow(s.Case(labels...), line)
}

// Main returns the column of a metric that leads.
func (s *Sheet) Main(name, unit string) *dataset.Column { return s.Define(name, unit, nil) }

// Minor returns the column of a metric that supports another.
func (s *Sheet) Minor(name, unit string) *dataset.Column {
	return s.Define(name, unit, func(m *dataset.Metric) { m.Minor = true })
}

// Define returns the column of a metric, and lets describe adjust the metric when it is new.
func (s *Sheet) Define(name, unit string, describe func(*dataset.Metric)) *dataset.Column {
	if c := s.columns[columnKey{name, unit}]; c != nil {
		return c
	}
	if len(s.Columns) >= maxWidth {
		s.refuse(int(s.Lines[s.Len()-1]))
		return s.spare
	}
	m := dataset.NewMetric(name, unit)
	if describe != nil {
		describe(&m)
	}
	c := s.Column(m)
	s.columns[columnKey{name, unit}] = c
	return c
}

func (s *Sheet) refuse(line int) {
	if s.spare == nil {
		s.spare = &dataset.Column{}
		s.Doc.Problems.Add(s.Doc.At(line).Errorf("a table may have at most %d metrics and %[1]d dimensions", maxWidth))
	}
}

// Close finishes a table whose rows were added in the order of their lines,
// or withdraws it if there are none.
func (s *Sheet) Close() {
	if s.Len() == 0 {
		s.Doc.Tables = slices.DeleteFunc(s.Doc.Tables, func(t *dataset.Table) bool { return t == s.Table })
		return
	}
	s.Columns = slices.DeleteFunc(s.Columns, func(c *dataset.Column) bool { return len(c.Values) == 0 })
	if s.CaseCount() < s.Len() {
		harness.Sections(s.Doc, s.Table)
	}
}

// Mentions returns a Detect function that looks for any of a tool's phrases.
func Mentions(phrases ...string) func(text string) bool {
	return func(text string) bool {
		if head := Head(text); strings.Contains(head, "\u00a0") && containsAny(Spaced(head), phrases) {
			return true
		}
		return containsAny(text, phrases)
	}
}

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, p) })
}

// Head returns the whole lines at the start of a text, where an exported file shows its format.
func Head(text string) string {
	const size = 16 << 10
	if len(text) > size {
		if end := strings.IndexByte(text[size:], '\n'); end >= 0 {
			return text[:size+end+1]
		}
	}
	return text
}
