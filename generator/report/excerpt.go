package report

import (
	"math"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// An Excerpt is the lines of one file that a figure rests on.
type Excerpt struct {
	Source int // in Report.Sources
	Lines  string
	Values []SourceValue // of the first few
}

// A SourceValue is a value as read.
type SourceValue struct {
	Line int
	Text string
}

func (p *explainer) excerpts(estimates []*compare.Estimate, listValues int) (excerpts []Excerpt) {
	t, column := p.Pool.Table, estimates[0].Column
	rows := p.rowsOf(estimates)
	all := t.Excerpts(rows, column)
	for _, from := range all[:min(len(all), maxParts)] {
		excerpt := Excerpt{Source: p.sources[from.Source.Name], Lines: dataset.FormatSpans(from.Spans, dataset.FewSpans)}
		excerpt.Values = make([]SourceValue, 0, min(len(rows), listValues))
		for _, row := range rows[:min(len(rows), listValues)] {
			if t.Source(row) == from.Source {
				p.text = p.appendAsRead(p.text[:0], column, row)
				excerpt.Values = append(excerpt.Values, SourceValue{t.Line(row, column), string(p.text)})
			}
		}
		excerpts = append(excerpts, excerpt)
	}
	return excerpts
}

// rowsOf returns the rows of some estimates, until the next call. Those of a total can be most of
// the table, and then come in order, since to mark them costs far less than to sort them.
func (p *explainer) rowsOf(estimates []*compare.Estimate) []int {
	p.rows = p.Pool.AppendRows(p.rows[:0], estimates...)
	if all := p.Pool.Table.Len(); len(p.rows) > all/16 && len(estimates) > 1 {
		marked := make([]bool, all)
		for _, row := range p.rows {
			marked[row] = true
		}
		p.rows = p.rows[:0]
		for row, isMarked := range marked {
			if isMarked {
				p.rows = append(p.rows, row)
			}
		}
	}
	return p.rows
}

func (r *Report) appendAsRead(b []byte, c *dataset.Column, row int) []byte {
	derived := r.Derivation(c)
	if derived != nil {
		b = strconv.AppendFloat(b, c.Values[row], 'g', 6, 64)
	} else {
		b = appendExact(b, c.Values[row])
	}
	if d := c.Summary(row); d != nil && d.Kind != dataset.NoError {
		b = appendExact(append(b, " ± "...), d.Error)
	}
	if c.Unit.Name != "" {
		b = append(append(b, ' '), c.Unit.Name...)
	}
	if derived != nil {
		before := ", from "
		for _, input := range derived.Inputs {
			if input.Has(row) {
				b, before = appendExact(append(b, before+dataset.Key(input.Name)+" "...), input.Values[row]), ", "
			}
		}
	}
	return b
}

func appendExact(b []byte, v float64) []byte {
	if math.IsNaN(v) {
		return append(b, unit.Missing...)
	}
	if size := math.Abs(v); size >= 1e-4 && size < 1e15 {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	return strconv.AppendFloat(b, v, 'g', -1, 64)
}
