package table

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A writer moves batches of rows into one table, in the order of the file.
type writer struct {
	doc      *source.Document
	plan     *plan
	table    *dataset.Table
	labels   []dataset.Label // scratch; the section comes last
	expected int             // rows, if more batches will follow
}

func newWriter(doc *source.Document, p *plan, title string) *writer {
	w := &writer{doc: doc, plan: p, table: doc.NewTable(p.sheet.format, title)}
	w.table.Ignored = p.ignored
	section := dataset.Section
	for _, c := range p.labels {
		d := w.table.AddDimension(c.header, c.role == context || c.role == private)
		d.Why = c.why
		w.labels = append(w.labels, dataset.Label{Name: d.Name})
		if dataset.SameName(d.Name, section) {
			section = "title"
		}
	}
	w.labels = append(w.labels, dataset.Label{Name: section, Value: title, Context: true})
	return w
}

const maxRemembered = 1 << 15

// write empties a batch into the table. The batch's lines count from firstLine.
func (w *writer) write(b *batch, firstLine int) {
	b.numberCases()
	t := w.table
	fresh := b.known.index.Len() - len(b.written)
	w.addCases(b, fresh)
	start, rows := t.Len(), len(b.cases)
	room := max(w.expected-start, rows)
	t.Cases, t.Lines = dataset.Reserve(t.Cases, room)[:start+rows], dataset.Reserve(t.Lines, room)[:start+rows]
	for i, id := range b.cases {
		t.Cases[start+i], t.Lines[start+i] = b.written[id], b.lines[i]+int32(firstLine)
	}
	if b.full = b.full || len(b.columns) > len(b.plain) && len(b.columns)*t.Len() > maxCells; b.full {
		w.doc.Problems.Add(w.doc.At(w.plan.sheet.line).Errorf(
			"the table has more than %d metrics or %d cells, which is the limit", MaxColumns, maxCells))
		return
	}
	for _, from := range b.columns {
		if len(from.Values) > 0 {
			appendValues(t.Column(from.Metric), from, start, room)
		}
		from.Values, from.Summaries = from.Values[:0], nil
	}
	slices.SortStableFunc(b.remarks, func(a, b remark) int { return a.line - b.line })
	for _, r := range b.remarks {
		if r.skipped {
			w.doc.Skip(firstLine+r.line, r.text)
		} else {
			w.doc.Warn(firstLine+r.line, r.text)
		}
	}
	// Where nearly every row is a new case, remembering them all would only be slow.
	if len(b.written) > maxRemembered && 20*fresh > 19*rows {
		b.known.reset()
		b.written = b.written[:0]
	}
	b.cases, b.numbered, b.lines, b.remarks = b.cases[:0], 0, b.lines[:0], b.remarks[:0]
}

// addCases gives the table a batch's n new cases.
func (w *writer) addCases(b *batch, n int) {
	for range n {
		key := b.known.keys.at(uint32(len(b.written)))
		for j, c := range w.plan.labels {
			var cell string
			cell, key = cutKey(key)
			w.labels[j].Value = w.label(c, cell)
		}
		b.written = append(b.written, w.table.Case(w.labels...))
	}
}

// appendValues copies a batch's column to a table's, from row start on.
func appendValues(to, from *dataset.Column, start, room int) {
	to.Values = dataset.Reserve(to.Values, start+room-len(to.Values))
	to.Set(start, from.Values[0])
	to.Values = append(to.Values, from.Values[1:]...)
	if from.Summaries != nil || to.Summaries != nil {
		to.Summaries = append(to.Summaries, make([]*dataset.Summary, len(to.Values)-len(to.Summaries))...)
		copy(to.Summaries[start:], from.Summaries)
	}
}

// label returns a cell as the value of a dimension. Numbers are spelt one way, so that they
// pair and sort however the file groups their digits.
func (w *writer) label(c *column, cell string) string {
	switch {
	case c.role == private && cell != "":
		return w.doc.Alias(strings.TrimSuffix(strings.Join(wordsOf(leafOf(c.header)), ""), "name"), strings.Clone(cell))
	case harness.IsWhole(cell):
		return cell
	case !c.isNumeric() || c.words.endIn(identityWords) && !isMissing(cell):
		return withPlainSpaces(cell)
	case isMissing(cell) && !strings.EqualFold(cell, "none") && !strings.Contains(strings.ToLower(cell), "inf"):
		return ""
	}
	mark := w.plan.mark
	if c.marks.Proven() {
		mark, _ = c.marks.Decimal()
	}
	if strings.ContainsAny(cell, ", '\u00a0\u202f") || (mark == ',' || c.whole) && strings.Contains(cell, ".") {
		if value, ok := number.Parse(cell, mark); ok {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return cell
}
