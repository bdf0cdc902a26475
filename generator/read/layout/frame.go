package layout

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// This file reads the headers and summaries that data frames print.

// listsTypes reports whether line n gives the type of each column, as Polars and R do.
func (b *block) listsTypes(n int) bool {
	cells, _ := b.style.split(b.doc.Line(n))
	if b.style.gap > 0 {
		cells = strings.Fields(b.doc.Line(n))
	}
	isType := func(cell string) bool {
		return vocabulary.DataTypes.Has(cell) || len(cell) > 2 && cell[0] == '<' && cell[len(cell)-1] == '>'
	}
	return len(cells) == len(b.header) && slice.Count(cells, isType) == len(cells) && b.next(n) != 0
}

// takeIndexNames reports whether line n has only the names of the labels, which pandas gives a line of
// their own, and if so adds them to the header.
func (b *block) takeIndexNames(n int) bool {
	if n != b.end+1 || b.next(n) != n+1 || b.style == pipes || len(b.header) < 2 {
		return false
	}
	if b.style.gap > 0 {
		return b.takeAlignedNames(n)
	}
	cells, _ := b.style.split(b.doc.Line(n))
	names := trimBlank(cells)
	if len(cells) != len(b.header) || len(names) == 0 || len(names) == len(cells) || !areNames(names) {
		return false
	}
	row, _ := b.style.split(b.doc.Line(n + 1))
	if len(nonBlank(b.header[:len(names)])) > 0 || b.header[len(names)] == "" || len(row) == 0 || row[0] == "" {
		return false
	}
	copy(b.header, names)
	return true
}

func (b *block) takeAlignedNames(n int) bool {
	names, columns := alignedFields(b.doc.Line(n), 1), b.fields
	if len(names) == 0 || names[0].Start != 0 || !areNames(texts(names)) {
		return false
	}
	last := &names[len(names)-1]
	if columns[0].Start == 0 {
		if !namesLevels(b.header[0]) {
			return false
		}
		last.Text, columns = last.Text+corner+b.header[0], columns[1:]
	}
	row := alignedFields(b.doc.Line(n+1), 1)
	if last.End >= columns[0].Start || len(row) != len(names)+len(columns) {
		return false
	}
	b.fields = slices.Concat(names, columns)
	b.header = texts(b.fields)
	return true
}

func areNames(cells []string) bool { return slice.Count(cells, isText) == len(cells) }

// joinStatistics names columns such as "time mean" and "time std", where one row of the header has
// measurements and the other their statistics. Neither then names variants.
func (b *block) joinStatistics() {
	header, size := b.groupedHeader(), b.groupSize()
	outer, inner := b.upper, header[len(header)-size:]
	if b.lower != nil {
		outer, inner, size = slices.Compact(slices.Clone(header[len(header)-size*len(b.lower):])), b.lower, len(b.lower)
	}
	isQuantity := func(name string) bool { return isSurelyMeasurement(name) && !IsStatistic(name) }
	if slice.Count(outer, isQuantity) < len(outer) || slice.Count(inner, IsStatistic) < len(inner) {
		return
	}
	joined := slices.Clone(header[:len(header)-size*len(outer)])
	for _, quantity := range outer {
		for _, statistic := range inner {
			joined = append(joined, statistic+" "+quantity)
		}
	}
	b.header, b.upper, b.lower = joined, nil, nil
}

// transposeSummary makes a column of each row, if the rows are "count", "mean", "std" and so on.
func (s *Sheet) transposeSummary() {
	const fewest, most = 3, 16
	rows := s.Rows()
	if len(s.Parts) != 1 || len(rows) < fewest || len(rows) > most || slices.Contains(s.Names[1:], "") {
		return
	}
	names, lines := []string{dataset.Variant}, []int{rows[0].Line}
	for _, r := range rows {
		name := r.Cells[0]
		if !IsStatistic(name) || slices.Contains(names, name) || figures(r.Cells[1:]) < len(r.Cells)-1 {
			return
		}
		names, lines = append(names, name), append(lines, r.Line)
	}
	// Without a mean and its spread, "min", "max" and "count" may be the functions that were timed.
	if !slices.ContainsFunc(names, vocabulary.Means.Names) || !slices.ContainsFunc(names, vocabulary.Deviations.Names) ||
		vocabulary.Tasks.In(s.Names[0]) || len(s.Names) < 2 {
		return
	}
	if at := slices.Index(names, "count"); at >= 0 {
		names[at] = "samples"
	}
	if 2*slice.Count(s.Names[1:], isSurelyMeasurement) >= len(s.Names)-1 {
		names[0] = "metric"
	}
	turned := &Part{Title: s.Parts[0].Title}
	for i := 1; i < len(s.Names); i++ {
		cells := slice.Map(rows, func(r Row) string { return r.Cells[i] })
		turned.Rows = append(turned.Rows, Row{Line: lines[0], CellLines: lines, Cells: slices.Insert(cells, 0, s.Names[i])})
	}
	s.Names, s.Origins, s.Parts, s.reshaped = names, make([]Origin, len(names)), []*Part{turned}, true
}
