package infer

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A Batch parses rows by a plan, and holds them until a Writer moves them to their table.
// It keeps no part of the cells that it is given, and can be used again once written.
type Batch struct {
	plan *plan

	// Each combination of labels as written is tidied and interned once, rather than on every row.
	index   dataset.Index
	seed    maphash.Seed
	key     []byte
	cases   []batchCase
	written []dataset.CaseID // the table's number for each of the cases that the Writer has seen

	columns []*dataset.Column
	byName  map[columnKey]*dataset.Column
	plain   []*dataset.Column // by measure: where its bare numbers go, once there is one

	rows    []dataset.CaseID // into cases
	lines   []int32
	remarks []remark
	gaps    []gap
	full    bool // past the limit on columns
}

type batchCase struct {
	key       string
	failure   dataset.Failure // as its labels have it
	isSkipped bool            // likewise
	checksum  string
}

type columnKey struct {
	measure    int
	name, unit string
	better     unit.Direction // as the row states it
}

// A remark is something to say about a line.
type remark struct {
	line int
	text string
	kind remarkKind
}

type remarkKind uint8

const (
	warning remarkKind = iota
	skip
	garbled
)

// NewBatch returns an empty batch for w.
func (w *Writer) NewBatch() *Batch {
	return &Batch{
		plan:   w.plan,
		seed:   maphash.MakeSeed(),
		byName: map[columnKey]*dataset.Column{},
		plain:  make([]*dataset.Column, len(w.plan.measures)),
	}
}

func (b *Batch) reserve(rows int) {
	b.rows, b.lines = slices.Grow(b.rows, rows), slices.Grow(b.lines, rows)
}

// Skip says why a line holds no result.
func (b *Batch) Skip(line int, reason string) {
	// A line that became several rows is skipped once.
	if n := len(b.remarks); n == 0 || b.remarks[n-1].line != line || b.remarks[n-1].kind != skip {
		b.remarks = append(b.remarks, remark{line, reason, skip})
	}
}

// Warn says that a result on a line could not be read.
func (b *Batch) Warn(line int, message string) {
	b.remarks = append(b.remarks, remark{line, message, warning})
}

// Takes reports whether a row says nothing against a plan that was made from only some.
func (b *Batch) Takes(cells []string) bool {
	if cells[0] == "" && b.plan.mayMerge {
		return false
	}
	for _, i := range b.plan.notes {
		if failureInRemark(cells[i]) != dataset.NoFailure {
			return false
		}
	}
	for _, c := range b.plan.closed {
		if !slices.Contains(c.cells, cells[c.index]) {
			return false
		}
	}
	return true
}

// MayBeHeading reports whether a row could be a title, or a header with other units, rather than a run.
func (b *Batch) MayBeHeading(cells []string) bool {
	p := b.plan
	if !p.sheet.IsGrid() {
		return false
	}
	hasName := false
	for i := range p.measures {
		cell := cells[p.measures[i].index]
		if cell != "" && literal.IsDigit(cell[0]) {
			return false
		}
		hasName = hasName || cell != "" && !literal.IsStandIn(cell)
	}
	isAlone := !slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != "" })
	return (hasName || isAlone) && !slices.ContainsFunc(cells, literal.IsFigure)
}

// Add parses one row. Lists of numbers, or runs side by side, make it several, matched up by position.
func (b *Batch) Add(r layout.Row) {
	if b.full {
		return
	}
	for _, c := range b.plan.ordinals {
		if cell := r.Cells[c.index]; cell != "" && !literal.IsDigit(cell[0]) && vocabulary.Aggregates.Names(cell) {
			b.Skip(r.Line, "an aggregate or warm-up, not a run")
			return
		}
	}
	id := b.caseOf(r.Cells)
	if b.cases[id].isSkipped {
		b.Skip(r.Line, "its status says that it did not run")
		return
	}
	if c := b.plan.checksum; c != nil {
		b.cases[id].checksum = withChecksum(b.cases[id].checksum, r.Cells[c.index])
	}
	failure := b.cases[id].failure
	isPlain := failure == dataset.NoFailure && r.CellLines == nil
	first, count, remarks := len(b.rows), 0, len(b.remarks)
	for i := range b.plan.measures {
		m := &b.plan.measures[i]
		cell, row := r.Cells[m.index], first+m.repeat
		value, length := number.CutPlain(cell, m.mark)
		if column := b.plain[i]; column != nil && isPlain && length > 0 && length == len(cell) {
			column.Set(row, value)
			if cell[length-1] == '0' {
				keepZeros(column, row, cell, m.mark)
			}
			count = max(count, m.repeat+1)
		} else if n := b.addCell(i, &r, row, b.failureOf(m, failure, r.Cells)); n > 0 {
			count = max(count, m.repeat+n)
		} else {
			b.noteGap(m, cell, id, r.Line)
		}
	}
	switch {
	case count > 0:
	case len(b.remarks) > remarks || len(b.plan.measures) == 0:
		b.Skip(r.Line, "no value is a number")
	default:
		b.Skip(r.Line, "every value is missing")
	}
	for range count {
		b.rows = append(b.rows, id)
		b.lines = append(b.lines, int32(r.Line))
	}
}

// caseOf numbers the labels of a row.
func (b *Batch) caseOf(cells []string) dataset.CaseID {
	key := b.key[:0]
	for _, c := range b.plan.labels {
		cell := cells[c.index]
		key = append(binary.AppendUvarint(key, uint64(len(cell))), cell...)
	}
	b.key = key
	id, isNew := b.index.Intern(maphash.Bytes(b.seed, key), func(n uint32) bool { return b.cases[n].key == string(key) })
	if !isNew {
		return dataset.CaseID(id)
	}
	added := batchCase{key: string(key), failure: b.plan.worstOf(b.plan.outcomes, cells), isSkipped: b.plan.skips(cells)}
	b.cases = append(dataset.Reserve(b.cases, 1), added)
	return dataset.CaseID(id)
}

// worstOf returns the worst failure that some outcomes give a row.
func (p *plan) worstOf(outcomes []int, cells []string) (worst dataset.Failure) {
	for _, i := range outcomes {
		c := p.labels[i]
		failure, _ := c.judge(cells[c.index])
		worst = max(worst, failure)
	}
	return worst
}

// skips reports whether a row's only status says that it was skipped. Its time is then that of doing nothing.
func (p *plan) skips(cells []string) bool {
	if len(p.outcomes) != 1 {
		return false
	}
	c := p.labels[p.outcomes[0]]
	return c.leaf.Are(vocabulary.Endings+" state ") && vocabulary.Skips.Names(cells[c.index])
}

// failureOf returns how much of a row's failure is that of one measure.
func (b *Batch) failureOf(m *measure, ofRow dataset.Failure, cells []string) dataset.Failure {
	if ofRow == dataset.NoFailure || len(m.outcomes) == len(b.plan.outcomes) {
		return ofRow
	}
	return b.plan.worstOf(m.outcomes, cells)
}

// cutKey returns the first cell of a key that caseOf made.
func cutKey(key string) (cell, rest string) {
	length, size := binary.Uvarint([]byte(key[:min(len(key), binary.MaxVarintLen64)]))
	return key[size : size+int(length)], key[size+int(length):]
}

// addCell stores what measure i has in a row, and returns how many rows that takes.
func (b *Batch) addCell(i int, r *layout.Row, row int, failure dataset.Failure) int {
	m := &b.plan.measures[i]
	cell := r.Cells[m.index]
	key := columnKey{measure: i}
	if m.names != nil {
		key.name = r.Cells[m.names.index]
	}
	if m.units != nil {
		key.unit = r.Cells[m.units.index]
	}
	if m.directions != nil {
		key.better = vocabulary.StatedDirection(m.directions.leaf, r.Cells[m.directions.index])
	}
	if m.isInHours && strings.Count(cell, ":") == 1 && literal.IsDigit(cell[len(cell)-1]) {
		cell += " h"
	}
	f, isFigure := literal.Parse(cell, m.mark)
	guess := ""
	if isFigure {
		failure = max(failure, literal.FailureAfter(cell))
	} else if cell != "" {
		f, guess = roughFigure(cell, m.mark)
		isFigure = guess != ""
	}
	if f.Unit != "" {
		f = m.settle(f)
	}
	key.unit = cmp.Or(f.Unit, key.unit)
	switch {
	case isFigure && strings.ContainsRune(key.unit, utf8.RuneError):
		b.remarks = append(b.remarks, remark{r.Line, fmt.Sprintf("%.60q", key.unit), garbled})
		return 0
	case isFigure && failure == dataset.NoFailure:
		b.addFigure(m, key, f, r, row)
		if guess != "" {
			b.column(key).Guess = guess
		}
		return 1
	case failure != dataset.NoFailure:
	case literal.IsList(cell):
		return b.addList(m, key, r, row)
	case b.gaveNothing(m, cell, r):
		key.unit, failure = "", dataset.Placeholder
	default:
		key.unit = "" // a failed figure may have had another
		failure = b.failureIn(m, cell, r.Line)
		if failure == dataset.NoFailure {
			return 0
		}
	}
	if m.units != nil {
		key.unit = cmp.Or(key.unit, r.Cells[m.units.index])
	} else if m.names == nil {
		key.unit = cmp.Or(key.unit, m.cellUnit.Name)
	}
	column := b.column(key)
	if isFigure {
		column.Set(row, f.Value)
		column.Void(row, failure)
	} else {
		column.Fail(row, failure)
	}
	return 1
}

// roughFigure reads a range or a bound as one number, and says how. It says nothing of any other cell.
func roughFigure(cell string, mark byte) (f literal.Figure, guess string) {
	if f, ok := literal.ParseRange(cell, mark); ok {
		return f, dataset.GuessedMiddle
	}
	if f, ok := literal.ParseBound(cell, mark); ok {
		return f, dataset.GuessedBound
	}
	return f, ""
}

// keepZeros records the decimals of a number, where its value alone would not show them all.
func keepZeros(column *dataset.Column, row int, digits string, mark byte) {
	end := len(digits)
	switch {
	case end > len("e-03") && digits[end-len("e-03")]|0x20 == 'e':
		column.SetDecimals(row, number.Decimals(digits, mark))
	case end > 0 && digits[end-1] == '0':
		if at := strings.LastIndexByte(digits, mark); at >= 0 && !strings.ContainsAny(digits[at:], "eE") {
			column.SetDecimals(row, end-at-1)
		}
	}
}

// gaveNothing reports whether a time is NaN in a row that has no other value, as a script writes a run
// that failed. Beside values, or in a grid, a NaN is as often a cell that nobody filled.
func (b *Batch) gaveNothing(m *measure, cell string, r *layout.Row) bool {
	if !strings.EqualFold(cell, "nan") || !m.isTimeOrRate() || m.origin == layout.Crossing {
		return false
	}
	isFilled := func(other measure) bool { return !literal.IsMissing(r.Cells[other.index]) }
	return !slices.ContainsFunc(b.plan.measures, isFilled)
}

// failureIn returns the failure that a cell with no number stands for, and warns of one that is unclear.
func (b *Batch) failureIn(m *measure, cell string, line int) dataset.Failure {
	if literal.IsOmitted(cell) {
		return dataset.NoFailure
	}
	failure := literal.Failure(cell)
	switch {
	case failure == dataset.Placeholder && m.metric.Better == unit.Higher && !m.isTimeOrRate():
		return dataset.NoFailure // a score or a ratio can truly be infinite
	case failure != dataset.NoFailure:
		return failure
	case literal.IsFigure(cell):
		const message = "%.60q is left out: its decimal mark is not the %q of the other rows"
		b.Warn(line, fmt.Sprintf(message, m.header, string(m.mark)))
	case cell[0] == '>' && (m.isTimeOrRate() || m.isMeasured || literal.IsTimed(strings.TrimSpace(cell[1:]))):
		return dataset.Placeholder // the limit at which the run was stopped
	case m.names != nil && m.survey.sheet.IsGrid() && !m.survey.sheet.IsDelimited() && !literal.HasDigit(cell):
		// Someone's list of metrics may go on to features, with a "yes" or a "no".
	case m.isTimeOrRate() && !strings.ContainsFunc(cell, unicode.IsDigit) && !unit.Parse(cell).Known():
		return dataset.Placeholder
	default:
		b.Warn(line, fmt.Sprintf("%.60q is left out: it is not a number", m.header))
	}
	return dataset.NoFailure
}

func (b *Batch) addFigure(m *measure, key columnKey, f literal.Figure, r *layout.Row, row int) {
	column := b.column(key)
	if f.HasSecond {
		column.Guess = dataset.GuessedFirst
	}
	if key.unit == "" && !m.isQualified() && m.directions == nil {
		b.plain[key.measure] = column
	}
	f.Unit = column.Unit.Name
	summary := b.summaryOf(m, f, r.Cells)
	if line := cellLine(*r, m.index); line != r.Line {
		summary.Line = line
	}
	if summary.Kind != dataset.NoError || summary.Line != 0 {
		column.SetSummary(row, f.Value, summary)
	} else {
		column.Set(row, f.Value)
	}
	keepZeros(column, row, f.Digits, m.mark)
}

// cellLine returns the line on which a cell starts.
func cellLine(r layout.Row, column int) int {
	if column < len(r.CellLines) && r.CellLines[column] != 0 {
		return r.CellLines[column]
	}
	return r.Line
}

// An item is one of a list's, which may run over several lines.
type item struct {
	text string
	line int
}

func itemsOf(r layout.Row, column int) []item {
	rest, line := r.Cells[column], cellLine(r, column)
	return slice.Map(literal.ListItems(rest), func(text string) item {
		var before string
		before, rest, _ = strings.Cut(rest, text)
		line += strings.Count(before, "\n")
		return item{text, line}
	})
}

func (b *Batch) addList(m *measure, key columnKey, r *layout.Row, row int) int {
	items, column := itemsOf(*r, m.index), b.column(key)
	for i, item := range items {
		value, ok := number.Parse(item.text, '.')
		switch {
		case ok && item.line != r.Line:
			column.SetSummary(row+i, value, dataset.Summary{Line: item.line})
		case ok:
			column.Set(row+i, value)
		case literal.Failure(item.text) != dataset.NoFailure:
			column.Fail(row+i, literal.Failure(item.text))
		}
		keepZeros(column, row+i, item.text, '.')
	}
	return len(items)
}

// summaryOf gathers a figure's error from its own cell or another, and the runs behind it.
func (b *Batch) summaryOf(m *measure, f literal.Figure, cells []string) (s dataset.Summary) {
	if f.HasSpread {
		s.Kind, s.Error = m.kind, f.Spread
	} else if m.summary.spread != nil {
		s.Kind, s.Error = m.spreadBeside(f, cells)
	}
	if s.Kind == dataset.NoError || s.Error < 0 || math.IsInf(s.Error, 0) {
		return dataset.Summary{}
	}
	s.Median = m.words.Any(vocabulary.Medians + " p50 ")
	if c := b.plan.runs; c != nil {
		if n, ok := number.Parse(cells[c.index], m.mark); ok && n > 0 && n < math.MaxInt32 {
			s.N = int(n)
		}
	}
	return s
}

// spreadBeside reads the error of f from its own column, in the unit of f.
func (m *measure) spreadBeside(f literal.Figure, cells []string) (dataset.ErrorKind, float64) {
	c := m.summary.spread
	spread, ok := literal.Parse(cells[c.index], m.mark)
	if !ok {
		return dataset.NoError, 0
	}
	spread.Unit = cmp.Or(spread.Unit, c.metric.Unit.Name)
	if f.Unit == "" && spread.Unit != unit.Percent {
		spread.Unit = ""
	}
	size, ok := f.Convert(spread)
	if !ok {
		return dataset.NoError, 0
	}
	return m.summary.kind, size
}

// column finds or adds the column for one metric in one unit.
func (b *Batch) column(key columnKey) *dataset.Column {
	if len(b.byName) > layout.MaxColumns {
		b.full = true
		return b.columns[0]
	}
	if c := b.byName[key]; c != nil {
		return c
	}
	key.name, key.unit = strings.Clone(key.name), strings.Clone(key.unit)
	of := &b.plan.measures[key.measure]
	m := of.metricFor(key.name, key.unit)
	if key.better != unit.Unknown {
		m.Better, m.Guess = key.better, ""
		if key.name == "" && !of.directions.constant {
			m.Name += " (" + key.better.String() + " is better)"
		}
	}
	// A cell may repeat the unit that its header gives.
	at := slices.IndexFunc(b.columns, func(c *dataset.Column) bool { return c.Name == m.Name && c.Unit == m.Unit })
	if at < 0 {
		at = len(b.columns)
		b.columns = append(b.columns, &dataset.Column{Metric: m})
	}
	b.byName[key] = b.columns[at]
	return b.columns[at]
}

// metricFor returns the metric of a value whose row or cell gives it a name or a unit of its own.
func (m *measure) metricFor(name, unitName string) dataset.Metric {
	metric := m.metric
	switch {
	case name != "":
		metric = dataset.MetricFromHeader(name)
		if unitName = cmp.Or(unitName, m.metric.Unit.Name); unitName != "" && !metric.Unit.Known() {
			metric = dataset.NewMetric(name, unitName)
		} else if unitName != "" {
			metric = dataset.NewMetric(metric.Name, unitName)
		}
		if m.isBareStatistic() {
			better := metric.Better
			metric = dataset.NewMetric(metric.Name+" "+m.header, metric.Unit.Name)
			metric.Better = cmp.Or(better, metric.Better)
		}
		metric.Why, metric.Minor = m.why, m.metric.Minor
	case unitName != "":
		metric.Unit = unit.Parse(unitName)
		if metric.Unit.Known() && metric.Guess == dataset.GuessedTime {
			metric.Guess = ""
		}
		metric.Better = cmp.Or(vocabulary.Better(metric.Name, metric.Unit), m.stated)
	}
	return metric
}
