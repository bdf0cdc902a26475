package infer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A Writer moves batches of rows into one table, in the order of the file.
type Writer struct {
	doc      *source.Document
	plan     *plan
	table    *dataset.Table
	labels   []dataset.Label                     // scratch; the section comes last
	columns  map[*dataset.Column]*dataset.Column // the table's, by those of the batches
	expected int                                 // rows, if more batches will follow
}

func newWriter(doc *source.Document, p *plan, title string) *Writer {
	w := &Writer{doc: doc, plan: p, table: doc.NewTable(p.sheet.Format, title)}
	w.table.Ignored, w.columns = p.ignored, map[*dataset.Column]*dataset.Column{}
	w.table.HasSemicolons = p.sheet.HasSemicolons()
	section := dataset.Section
	for _, c := range p.labels {
		label := dataset.Label{Name: strings.Clone(c.header), Context: c.role != Dimension}
		// A status is a dimension only once it says something other than how a run ended.
		if c.role != status {
			d := w.table.AddDimension(label.Name, label.Context)
			d.Why, d.Guess = c.why, c.guess
		}
		w.labels = append(w.labels, label)
		if dataset.SameName(label.Name, section) {
			section = "title"
		}
	}
	w.labels = append(w.labels, dataset.Label{Name: section, Value: title, Context: true})
	return w
}

// Table returns what has been written so far.
func (w *Writer) Table() *dataset.Table { return w.table }

// Expect makes room for so many more rows.
func (w *Writer) Expect(rows int) { w.expected = w.table.Len() + rows }

// Write empties a batch into the table. The batch's lines count from firstLine.
// It reports false, and adds an error to the document, if that takes the table past a limit.
func (w *Writer) Write(b *Batch, firstLine int) bool {
	t := w.table
	fresh := len(b.cases) - len(b.written)
	b.written = append(b.written, slices.Repeat([]dataset.CaseID{unwritten}, fresh)...)
	start, rows := t.Len(), len(b.rows)
	room := max(w.expected-start, rows)
	t.Cases = dataset.Reserve(t.Cases, room)[:start+rows]
	t.Lines = dataset.Reserve(t.Lines, room)[:start+rows]
	for i, id := range b.rows {
		if b.written[id] == unwritten {
			b.written[id] = t.Case(w.labelsOf(b.cases[id].key)...)
		}
		t.Cases[start+i] = b.written[id]
		t.Lines[start+i] = b.lines[i] + int32(firstLine)
	}
	if b.full || len(t.Columns) > layout.MaxColumns {
		const message = "the table has more than %d metrics, which is the limit"
		w.doc.Problems.Add(w.doc.At(w.plan.sheet.Line).Errorf(message, layout.MaxColumns))
		return false
	}
	for _, from := range b.columns {
		if from.IsBlank() {
			continue
		}
		to := w.columns[from]
		if to == nil {
			to = t.Column(from.Metric)
			w.columns[from] = to
		}
		to.Reserve(from.Size() * room / rows)
		to.Append(from, start)
		from.Clear()
	}
	w.writeRemarks(b.remarks, firstLine)
	w.writeGaps(b, firstLine)
	w.writeChecksums(b)
	// Where nearly every row is a new case, remembering them all would only be slow.
	const maxRemembered = 1 << 15
	if len(b.cases) > maxRemembered && 20*fresh > 19*rows {
		b.index.Reset()
		b.cases, b.written = b.cases[:0], b.written[:0]
	}
	b.rows, b.lines, b.remarks = b.rows[:0], b.lines[:0], b.remarks[:0]
	return true
}

const unwritten = ^dataset.CaseID(0)

// Close finishes the table, once every batch is written.
func (w *Writer) Close() {
	for _, i := range w.plan.outcomes {
		if d := w.table.FindDimension(w.labels[i].Name); d != nil {
			d.Why = "says something other than whether the run failed"
		}
	}
	w.table.FailPlaceholders()
	leadWithTotal(w.table)
}

// leadWithTotal puts first a time that is named as the total of several before it, which are its phases.
func leadWithTotal(t *dataset.Table) {
	const fewestPhases = 2
	isTime := func(c *dataset.Column) bool { return c.Unit.IsTime() || c.Guess == dataset.GuessedTime }
	first := slices.IndexFunc(t.Columns, isTime)
	at := slices.IndexFunc(t.Columns, func(c *dataset.Column) bool {
		return isTime(c) && vocabulary.Split(c.Name).Without(vocabulary.Durations+" t ").Are(vocabulary.Totals)
	})
	if at < 0 || t.Len() == 0 {
		return
	}
	total, phases, sum := t.Columns[at], 0, 0.0
	for _, c := range t.Columns[:at] {
		if c.Unit == total.Unit && c.Has(0) && c.Better != unit.Higher {
			phases, sum = phases+1, sum+c.Value(0)
		}
	}
	if phases >= fewestPhases && math.Abs(sum-total.Value(0)) < 0.1*total.Value(0) {
		t.Columns = slices.Insert(slices.Delete(t.Columns, at, at+1), first, total)
	}
}

func (w *Writer) writeRemarks(remarks []remark, firstLine int) {
	slices.SortStableFunc(remarks, func(a, b remark) int { return a.line - b.line })
	for _, r := range remarks {
		switch line := firstLine + r.line; {
		case r.kind == skip:
			w.doc.Skip(line, r.text)
		case r.kind == warning:
			w.doc.LeaveOut(line, r.text)
		case w.doc.Problems.Err() == nil:
			const message = "the unit %s is garbled: the file is not in UTF-8, or once was not"
			w.doc.Problems.Add(w.doc.At(line).Errorf(message, r.text).WithHint(`save the file as UTF-8, or write "us" for "µs"`))
		}
	}
}

// labelsOf returns the labels of a case, which are valid until the next call.
func (w *Writer) labelsOf(key string) []dataset.Label {
	for i, c := range w.plan.labels {
		var cell string
		cell, key = cutKey(key)
		w.labels[i].Value = w.label(c, cell)
	}
	return w.labels
}

// label returns a cell as the value of a dimension. Numbers are spelt one way, so that they
// pair and sort however the file groups their digits.
func (w *Writer) label(c *column, cell string) string {
	if c.role == status {
		if _, isVerdict := c.judge(cell); isVerdict {
			return ""
		}
	}
	switch {
	case harness.IsWhole(cell):
		return cell
	case !c.isNumeric(), c.words.EndIn(vocabulary.Identities) && !literal.IsMissing(cell):
		return literal.PlainSpaces(cell)
	case literal.IsMissing(cell) && !strings.EqualFold(cell, "none"):
		return ""
	}
	mark := c.mark(w.plan.mark)
	if strings.ContainsAny(cell, ", '\u00a0\u202f") || (mark == ',' || c.whole) && strings.Contains(cell, ".") {
		if value, ok := number.Parse(cell, mark); ok {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return cell
}
