package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
)

// A batch parses rows by a plan, and holds them until a writer moves them to their table.
// It keeps no part of the cells that it is given, and can be used again once written.
type batch struct {
	plan *plan

	known   caseCache        // numbered apart from the table's cases
	written []dataset.CaseID // the table's number for each of those that the writer has seen

	columns []*dataset.Column
	byName  map[columnKey]*dataset.Column
	plain   []*dataset.Column // by measure: where its bare numbers go, once there is one

	cases    []dataset.CaseID
	numbered int // the cases past this many are only places among those that wait
	lines    []int32
	remarks  []remark
	full     bool // past the limit on columns
}

type columnKey struct {
	measure    int
	name, unit string
}

// A remark is something to say about a line: why it was skipped, or a warning about one cell.
type remark struct {
	line    int
	text    string
	skipped bool
}

func newBatch(p *plan) *batch {
	return &batch{plan: p, byName: map[columnKey]*dataset.Column{},
		plain: make([]*dataset.Column, len(p.measures))}
}

func (b *batch) reserve(rows int) {
	b.cases, b.lines = slices.Grow(b.cases, rows), slices.Grow(b.lines, rows)
}

// add parses one row. Lists of numbers, or runs side by side, make it several rows, matched up by position.
func (b *batch) add(cells []string, line int) {
	if b.full {
		return
	}
	for _, c := range b.plan.ordinals {
		if cell := cells[c.index]; cell != "" && !isDigit(cell[0]) && wordsOf(cell).are(aggregateWords) {
			b.remarks = append(b.remarks, remark{line: line, text: "an aggregate or warm-up, not a run", skipped: true})
			return
		}
	}
	first, count, unread := len(b.cases), 0, false
	for i := range b.plan.measures {
		m := &b.plan.measures[i]
		cell := cells[m.index]
		if value, ok := number.Parse(cell, m.mark); ok && value == -1 && m.failures {
			b.remarks = append(b.remarks, remark{line: line, text: fmt.Sprintf("%.60q is left out: -1 among its positive numbers marks a failed run", m.header)})
		} else if ok && b.plain[i] != nil {
			b.plain[i].Set(first+m.repeat, value)
			count = max(count, m.repeat+1)
		} else if n := b.addCell(i, cells, first+m.repeat); n > 0 {
			count = max(count, m.repeat+n)
		} else if !isMissing(cell) && !isList(cell) {
			unread = true
			b.remarks = append(b.remarks, remark{line: line, text: whyUnread(m, cell)})
		}
	}
	if count == 0 {
		why := "every value is missing"
		if unread || len(b.plan.measures) == 0 {
			why = "no value is a number"
		}
		b.remarks = append(b.remarks, remark{line: line, text: why, skipped: true})
		return
	}
	id := b.known.add(b.plan.labels, cells)
	for range count {
		b.cases, b.lines = append(b.cases, id), append(b.lines, int32(line))
	}
	if id == maxWaiting-1 {
		b.numberCases()
	}
}

func (b *batch) numberCases() {
	b.known.number(b.cases[b.numbered:])
	b.numbered = len(b.cases)
}

func whyUnread(m *measure, cell string) string {
	if isFigure(cell) {
		return fmt.Sprintf("%.60q is left out: its decimal mark is not the %q of the other rows", m.header, string(m.mark))
	}
	return fmt.Sprintf("%.60q is left out: it is not a number", m.header)
}

// addCell stores what measure i has in a row, and returns how many rows that takes.
func (b *batch) addCell(i int, cells []string, row int) int {
	m := &b.plan.measures[i]
	cell := cells[m.index]
	key := columnKey{measure: i}
	if m.name != nil {
		key.name = cells[m.name.index]
	}
	if m.units != nil {
		key.unit = cells[m.units.index]
	}
	f, ok := parseFigure(cell, m.mark)
	if !ok {
		if !isList(cell) {
			return 0
		}
		items, column := listItems(cell), b.column(key, row)
		for at, item := range items {
			if value, ok := number.Parse(item, '.'); ok {
				column.Set(row+at, value)
			}
		}
		return len(items)
	}
	if f.unit != "" {
		key.unit = f.unit
	}
	column := b.column(key, row)
	if key == (columnKey{measure: i}) && m.name == nil && m.units == nil && m.summary.spread == nil {
		b.plain[i] = column
	}
	f.unit = column.Unit.Name
	if d := b.detail(m, f, cells); d.Kind != dataset.NoError {
		column.SetSummary(row, f.value, d)
	} else {
		column.Set(row, f.value)
	}
	return 1
}

// detail gathers a figure's error from its own cell or another, and the runs behind it.
func (b *batch) detail(m *measure, f figure, cells []string) (d dataset.Summary) {
	if f.hasSpread {
		d.Kind, d.Error = m.kind, f.spread
	} else if c := m.summary.spread; c != nil {
		if s, ok := parseFigure(cells[c.index], m.mark); ok {
			if s.unit == "" {
				s.unit = c.metric.Unit.Name
			}
			if f.unit == "" && s.unit != unit.Percent {
				s.unit = ""
			}
			if d.Error, ok = spreadIn(f, s.value, s.unit); ok {
				d.Kind = m.summary.kind
			}
		}
	}
	if d.Error < 0 || math.IsInf(d.Error, 0) {
		return dataset.Summary{}
	}
	if c := b.plan.runs; c != nil {
		if n, ok := number.Parse(cells[c.index], m.mark); ok && n > 0 && n < math.MaxInt32 {
			d.N = int(n)
		}
	}
	return d
}

// column finds or adds the column for one metric in one unit.
func (b *batch) column(key columnKey, rows int) *dataset.Column {
	if len(b.byName) > MaxColumns || len(b.byName) > len(b.plain) && len(b.byName)*rows > maxCells {
		b.full = true
		return b.columns[0]
	}
	if c := b.byName[key]; c != nil {
		return c
	}
	key.name, key.unit = strings.Clone(key.name), strings.Clone(key.unit)
	m := b.plan.measures[key.measure].metric
	switch {
	case key.name != "" && key.unit == "" && !m.Unit.Known():
		m = dataset.MetricFromHeader(key.name)
	case key.name != "":
		m = dataset.NewMetric(key.name, cmp.Or(key.unit, m.Unit.Name))
	case key.unit != "":
		m.Unit = unit.Parse(key.unit)
		m.Better = unit.Better(m.Name, m.Unit)
	}
	m.Why = b.plan.measures[key.measure].why
	// A cell may repeat the unit that its header gives.
	at := slices.IndexFunc(b.columns, func(c *dataset.Column) bool { return c.Name == m.Name && c.Unit == m.Unit })
	if at < 0 {
		at = len(b.columns)
		b.columns = append(b.columns, &dataset.Column{Metric: m, Values: make([]float64, 0, min(cap(b.cases), 1024))})
	}
	b.byName[key] = b.columns[at]
	return b.columns[at]
}
