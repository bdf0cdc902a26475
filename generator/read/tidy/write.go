package tidy

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/spreadsheet"
	"benchbook/generator/unit"
)

// Write returns a table as CSV that is safe to open in a spreadsheet.
func Write(t *dataset.Table) []byte {
	var used [fieldCount]bool
	for _, cells := range values(t) {
		for f, cell := range cells {
			used[f] = used[f] || cell != "" || field(f) <= better
		}
	}
	dimensions := slices.DeleteFunc(slices.Clone(t.Dimensions), func(d *dataset.Dimension) bool {
		return !slices.ContainsFunc(t.Cases, func(id dataset.CaseID) bool { return d.Code(id) != 0 })
	})
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	var record []string
	line := func(first string, cells *[fieldCount]string, label func(*dataset.Dimension) string) {
		labels := func(context bool) {
			for _, d := range dimensions {
				if d.Context == context {
					record = append(record, quote(label(d)))
				}
			}
		}
		record = append(record[:0], first)
		labels(false)
		for f, cell := range cells {
			if used[f] {
				record = append(record, cell)
			}
		}
		labels(true)
		w.Write(record) // a buffer takes any write
	}
	line(Mark, &headings, func(d *dataset.Dimension) string {
		if slices.Contains(headings[:], d.Name) || strings.HasSuffix(d.Name, dimensionSuffix) {
			return d.Name + dimensionSuffix
		}
		return d.Name
	})
	for row, cells := range values(t) {
		line(strconv.Itoa(row+1), cells, func(d *dataset.Dimension) string { return d.Value(t.Cases[row]) })
	}
	w.Flush()
	return out.Bytes()
}

// quote keeps text from being a formula. Reading takes one apostrophe off any text.
func quote(text string) string {
	if text = diag.Printable(text); strings.HasPrefix(text, "'") {
		return "'" + text
	}
	return spreadsheet.Field(text)
}

// values yields the fields of each value, with its row. They are valid until the next.
func values(t *dataset.Table) iter.Seq2[int, *[fieldCount]string] {
	return func(yield func(int, *[fieldCount]string) bool) {
		shared := make([][fieldCount]string, len(t.Columns))
		for i, c := range t.Columns {
			shared[i] = metricCells(&c.Metric)
		}
		var cells [fieldCount]string
		for row := range t.Len() {
			for i, c := range t.Columns {
				if !c.Has(row) {
					continue
				}
				cells = shared[i]
				cells[value] = numberCell(c.Values[row])
				cells[origin] = quote(t.Source(row).Public) + ":" + strconv.Itoa(t.Line(row, c))
				if c.Factors != nil && c.Factors[row] != 1 {
					cells[factor] = numberCell(c.Factors[row])
				}
				if d := c.Detail(row); d != nil {
					describe(&cells, d)
				}
				if !yield(row, &cells) {
					return
				}
			}
		}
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

func describe(cells *[fieldCount]string, d *dataset.Detail) {
	for f, v := range [...]float64{confidence: d.Confidence, low: d.Low, high: d.High, runs: float64(d.N), running: d.Running} {
		if v != 0 {
			cells[f] = numberCell(v)
		}
	}
	if d.Kind != dataset.NoError {
		cells[spread], cells[spreadKind] = numberCell(d.Error), d.Kind.String()
	}
	if d.Approximate {
		cells[traits] = strings.TrimSpace(cells[traits] + " " + approximate)
	}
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
	if size := cmp.Or(math.Abs(v), 1); size < 1e-9 || size >= 1e21 {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
