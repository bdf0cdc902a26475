package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// An Excerpt is the lines of one file that a figure rests on.
type Excerpt struct {
	Source int    // in Report.Sources
	Lines  string // empty if the file has none to look up
	// InRecords says that each line is the first of a record, which holds the values further on.
	InRecords bool
	Values    []SourceValue // of the first few
}

// A SourceValue is a value as its line has it.
type SourceValue struct {
	Line int // 0 if it is not known
	Text string
}

// excerpts returns the lines behind some estimates of one metric, and quotes the first few values.
func (p *explainer) excerpts(estimates []*compare.Estimate, listValues int) []Excerpt {
	t, column := p.Pool.Table, estimates[0].Column
	if p.Derivation(column) != nil {
		return p.inputExcerpts(estimates, listValues)
	}
	rows := p.rowsOf(estimates)
	var excerpts []Excerpt
	for _, from := range slice.First(t.Excerpts(rows, column), maxParts) {
		excerpt := p.newExcerpt(from)
		excerpt.Values = make([]SourceValue, 0, min(len(rows), listValues))
		for _, row := range slice.First(rows, listValues) {
			if t.Source(row) == from.Source {
				excerpt.Values = append(excerpt.Values, SourceValue{citedLine(t, column, row), p.quote(column, row)})
			}
		}
		excerpts = append(excerpts, excerpt)
	}
	return excerpts
}

func (p *explainer) newExcerpt(from dataset.Excerpt) Excerpt {
	excerpt := Excerpt{Source: p.sources[from.Source.Name], InRecords: from.Source.Citation == dataset.ByRecord}
	if from.Source.Citation != dataset.ByFile {
		excerpt.Lines = dataset.FormatSpans(from.Spans, dataset.FewSpans)
	}
	return excerpt
}

// citedLine returns the line that holds a value, or 0 if its file does not say which does.
func citedLine(t *dataset.Table, c *dataset.Column, row int) int {
	if t.Source(row).Citation != dataset.ByLine {
		return 0
	}
	return t.Line(row, c)
}

// inputExcerpts is excerpts for a derived metric. No line holds its values, so it cites those that
// its formula read, which may stand in other rows and other files.
func (p *explainer) inputExcerpts(estimates []*compare.Estimate, listValues int) []Excerpt {
	t := p.Pool.Table
	cells, complete := p.Inputs(estimates, p.traceCells)
	line := func(c formula.Cell) int { return t.Line(c.Row, c.Column) }
	var sources []*dataset.Source
	bySource := map[*dataset.Source][]formula.Cell{}
	for _, cell := range cells {
		source := t.Source(cell.Row)
		if bySource[source] == nil {
			sources = append(sources, source)
		}
		bySource[source] = append(bySource[source], cell)
	}

	var excerpts []Excerpt
	for _, source := range slice.First(sources, maxParts) {
		own := bySource[source]
		slices.SortStableFunc(own, func(a, b formula.Cell) int { return line(a) - line(b) })
		excerpt := p.newExcerpt(dataset.Excerpt{Source: source, Spans: dataset.Spans(slice.Map(own, line))})
		if !complete && excerpt.Lines != "" {
			excerpt.Lines += ", among others"
		}
		for _, cell := range slice.First(own, listValues) {
			text := dataset.Key(cell.Column.Name) + " = " + p.quote(cell.Column, cell.Row)
			excerpt.Values = append(excerpt.Values, SourceValue{citedLine(t, cell.Column, cell.Row), text})
		}
		excerpts = append(excerpts, excerpt)
	}
	return excerpts
}

// rowsOf returns the rows of some estimates, until the next call. Those of a total can be most of
// the table, and then come in order, since to pick them out costs far less than to sort them.
func (p *explainer) rowsOf(estimates []*compare.Estimate) []int {
	t := p.Pool.Table
	if len(estimates) == 1 || len(estimates) <= t.CaseCount()/16 {
		p.rows = p.Pool.AppendRows(p.rows[:0], estimates...)
		return p.rows
	}
	marked := make([]bool, t.CaseCount())
	for _, e := range estimates {
		marked[e.Case] = true
	}
	column := estimates[0].Column
	p.rows = slices.Grow(p.rows[:0], column.Size())
	for row := range column.All() {
		if marked[t.Cases[row]] {
			p.rows = append(p.rows, row)
		}
	}
	return p.rows
}

// quote prints a value that was read. One that was converted to its column's unit is given in both forms.
func (p *explainer) quote(c *dataset.Column, row int) string {
	b := p.text[:0]
	s := cmp.Or(c.Summary(row), &dataset.Summary{})
	// A tool that was stopped has printed its samples, but neither their mean nor its error.
	isComputed := c.Computed || len(s.Samples) > 1 && s.Kind == dataset.NoError
	if isComputed {
		b = append(b, "works out as "...)
	}
	if c.Factor(row) != 1 {
		b = append(appendExact(b, unit.Convert(c.Value(row), 1/c.Factor(row))), ", which is "...)
	}
	value := c.Value(row)
	if isComputed {
		value = rounded(value)
	}
	b = appendExact(b, value)
	if s.Kind != dataset.NoError {
		// Many tools give the error as a percentage, so it was worked out too.
		b = appendExact(append(b, " ± "...), unit.Convert(s.Error, 1))
	}
	if c.Unit.Name != "" {
		b = append(append(b, ' '), c.Unit.Name...)
	}
	if isComputed || p.Pool.Table.Source(row).Citation == dataset.ByRecord {
		b = appendSamples(b, s.Samples)
	}
	p.text = b
	return string(b)
}

// appendSamples lists the runs behind a mean, if they are few. A median on the page is of those.
func appendSamples(b []byte, samples []float64) []byte {
	const few = 12
	if len(samples) < 2 || len(samples) > few {
		return b
	}
	b = append(b, ", from"...)
	for _, v := range samples {
		b = append(appendExact(append(b, ' '), rounded(v)), ',')
	}
	return b[:len(b)-1]
}

// rounded drops the digits that only arithmetic gave a value.
func rounded(v float64) float64 {
	const digits = 10
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// appendExact prints a value with all its digits.
func appendExact(b []byte, v float64) []byte {
	if math.IsNaN(v) {
		return append(b, unit.Missing...)
	}
	if size := math.Abs(v); size >= 1e-4 && size < 1e15 {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	return strconv.AppendFloat(b, v, 'g', -1, 64)
}
