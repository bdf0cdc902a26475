package tidy

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/spreadsheet"
	"benchbook/generator/unit"
)

const valuesPerBatch = 4096

// Write returns a table as CSV that is safe to open in a spreadsheet.
func Write(t *dataset.Table) []byte {
	s := newSheet(t)
	var out bytes.Buffer
	w := csv.NewWriter(&out) // a buffer takes any write
	w.Write(s.record(nil, Mark, &headings, func(i int) string {
		name := s.dimensions[i].Name
		if slices.Contains(headings[:], name) || strings.HasSuffix(name, dimensionSuffix) {
			name += dimensionSuffix
		}
		return quote(name)
	}))
	w.Flush()
	batch := 1 + valuesPerBatch/(1+len(t.Columns))
	pieces := make([][]byte, 1+(t.Len()+batch-1)/batch)
	pieces[0] = out.Bytes()
	parallel.Batches(t.Len(), batch, func(first, end int) { pieces[1+first/batch] = s.lines(first, end) })
	return bytes.Join(pieces, nil)
}

// A sheet is a table with the cells that its lines share.
type sheet struct {
	*dataset.Table
	dimensions []*dataset.Dimension // those that have values
	labels     [][]string           // by dimension and code
	metrics    [][fieldCount]string // by column
	used       [fieldCount]bool
	byFile     []bool // by case: its files are invocations, though its rows name none
}

func newSheet(t *dataset.Table) *sheet {
	s := &sheet{Table: t, byFile: spanManyFiles(t)}
	for _, d := range t.Dimensions {
		if slices.ContainsFunc(t.Cases, func(id dataset.CaseID) bool { return d.Code(id) != 0 }) {
			labels := make([]string, len(d.Values))
			for code, label := range d.Values {
				labels[code] = quote(label)
			}
			s.dimensions, s.labels = append(s.dimensions, d), append(s.labels, labels)
		}
	}
	for _, c := range t.Columns {
		cells, hasValues := metricCells(&c.Metric), false
		s.metrics = append(s.metrics, cells)
		for row := range t.Len() {
			if hasLine(c, row) {
				hasValues = true
				s.qualify(&cells, c, row)
			}
		}
		for f, cell := range cells {
			s.used[f] = s.used[f] || hasValues && (cell != "" || field(f) <= better || field(f) == origin)
		}
	}
	return s
}

// spanManyFiles marks the cases that are in enough files for each file to count as one run.
func spanManyFiles(t *dataset.Table) []bool {
	many := make([]bool, t.CaseCount())
	files, last := make([]int, t.CaseCount()), make([]uint32, t.CaseCount())
	for row, source := range t.SourceOf {
		c := t.Cases[row]
		if files[c] == 0 || last[c] != source {
			files[c]++
		}
		last[c], many[c] = source, files[c] >= dataset.MinRuns
	}
	return many
}

func hasLine(c *dataset.Column, row int) bool {
	return c.Has(row) || c.Failure(row) != dataset.NoFailure
}

// lines returns those of the values in some rows.
func (s *sheet) lines(first, end int) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	var record []string
	for row := first; row < end; row++ {
		number, source := strconv.Itoa(row+1), quote(s.Source(row).Public)
		for i, c := range s.Columns {
			if !hasLine(c, row) {
				continue
			}
			cells := s.metrics[i]
			cells[value], cells[origin] = numberCell(c.Value(row)), source+":"+strconv.Itoa(s.Line(row, c))
			s.qualify(&cells, c, row)
			record = s.record(record[:0], number, &cells, func(i int) string { return s.labels[i][s.dimensions[i].Code(s.Cases[row])] })
			w.Write(record)
		}
	}
	w.Flush()
	return out.Bytes()
}

// record appends the cells of a line, in their order.
func (s *sheet) record(record []string, first string, cells *[fieldCount]string, label func(dimension int) string) []string {
	labels := func(context bool) {
		for i, d := range s.dimensions {
			if d.Context == context {
				record = append(record, label(i))
			}
		}
	}
	record = append(record, first)
	labels(false)
	for f, cell := range cells {
		if s.used[f] {
			record = append(record, cell)
		}
	}
	labels(true)
	return record
}

// quote keeps text from being a formula. Reading takes one apostrophe off any text.
func quote(text string) string {
	if text = diag.Printable(text); strings.HasPrefix(text, "'") {
		return "'" + text
	}
	return spreadsheet.Field(text)
}

// qualify fills the cells that only some values have. It empties none.
func (s *sheet) qualify(cells *[fieldCount]string, c *dataset.Column, row int) {
	written := c.Value(row)
	if c.Factor(row) != 1 {
		cells[factor], written = numberCell(c.Factor(row)), written/c.Factor(row)
	}
	// The value shows its digits, but for zeros at its end.
	if n := c.DecimalsOf(row); n > 0 && math.Mod(math.Round(written*math.Pow10(n)), 10) == 0 {
		cells[decimals] = strconv.Itoa(n)
	}
	if n := s.Invocation(row); n != dataset.Independent {
		cells[invocation] = strconv.Itoa(int(n))
	} else if s.byFile[s.Cases[row]] {
		cells[invocation] = strconv.Itoa(int(s.SourceOf[row]) + 1)
	}
	if why := c.Failure(row); why != dataset.NoFailure {
		cells[failure] = why.String()
	}
	if d := c.Summary(row); d != nil {
		describe(cells, d)
	}
}

func metricCells(m *dataset.Metric) (cells [fieldCount]string) {
	var words []string
	for _, trait := range traitsOf(m) {
		if *trait.flag {
			words = append(words, trait.word)
		}
	}
	if m.Unit != unit.Parse(m.Unit.Name) && m.Unit == unit.ParseBinary(m.Unit.Name) {
		words = append(words, binary)
	}
	cells[metric], cells[units], cells[traits] = quote(m.Name), quote(m.Unit.Name), strings.Join(words, " ")
	if m.Better != unit.Unknown {
		cells[better] = m.Better.String()
	}
	return cells
}

func describe(cells *[fieldCount]string, d *dataset.Summary) {
	for f, v := range [...]float64{confidence: d.Confidence, low: d.Low, high: d.High, runs: float64(d.N), running: d.Running} {
		if v != 0 {
			cells[f] = numberCell(v)
		}
	}
	if d.Kind != dataset.NoError {
		cells[spread], cells[spreadKind] = numberCell(d.Error), d.Kind.String()
	}
	addTrait := func(word string, holds bool) {
		if holds && !strings.Contains(cells[traits], word) {
			cells[traits] = strings.TrimSpace(cells[traits] + " " + word)
		}
	}
	addTrait(approximate, d.Approximate)
	addTrait(median, d.Median)
	if len(d.Samples) == 0 {
		return
	}
	var list any = d.Samples
	if d.Processes != nil {
		processes, rest := [][]float64{}, d.Samples
		for _, n := range d.Processes {
			n = min(n, len(rest))
			processes, rest = append(processes, rest[:n]), rest[n:]
		}
		list = processes
	}
	text, _ := json.Marshal(list) // samples are finite
	cells[samples] = string(text)
}

// numberCell prints every digit, with an exponent only where a number would be unwieldy without.
func numberCell(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	if size := cmp.Or(math.Abs(v), 1); size < 1e-9 || size >= 1e21 {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
