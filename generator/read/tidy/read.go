package tidy

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

const formatName = "benchbook CSV"

// CSV reads what Write wrote, also once a spreadsheet has saved it with other separators.
var CSV = source.Format{
	Name:   formatName,
	Detect: func(text string) bool { return strings.HasPrefix(strings.TrimPrefix(text, `"`), Mark) },
	Read:   read,
}

type reader struct {
	doc      *source.Document
	table    *dataset.Table
	mark     byte
	fieldAt  [fieldCount]int // 0 for one that the file lacks
	labelAt  []int
	labels   []dataset.Label
	columns  map[[2]string]*dataset.Column // by metric and unit
	cells    []string
	lastRow  string
	unusable bool // some cell of this line could not be read
}

func read(doc *source.Document) {
	after := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(doc.Line(1), `"`), Mark), `"`)
	if after == "" || !doc.IsFree(1) {
		return
	}
	separator := after[0]
	header, _ := grid.Split(nil, doc.Line(1), separator)
	r := &reader{doc: doc, columns: map[[2]string]*dataset.Column{}}
	if !r.plan(header) {
		return // with its columns rearranged, it is a table like any other
	}
	doc.Claim(1, source.Header)
	r.mark = r.decimalMark(separator)
	for n, line := range doc.FreeLines() {
		r.cells, _ = grid.Split(r.cells[:0], line, separator)
		switch {
		case strings.Trim(line, " \t,;") == "":
		case slices.Equal(r.cells, header):
			doc.Claim(n, source.Header)
			r.lastRow = ""
		case len(r.cells) != len(header):
			doc.Damaged(n, "its cells do not match the columns of the header")
		case len(r.table.Columns) > layout.MaxColumns:
			if doc.Problems.Err() == nil {
				doc.Problems.Add(doc.At(n).Errorf("the table has more than %d metrics, which is the limit", layout.MaxColumns))
			}
			doc.Skip(n, "past the limit")
		default:
			r.add(n)
		}
	}
}

// plan finds each column's place, and reports whether those that matter are there.
func (r *reader) plan(header []string) bool {
	for at, name := range header[1:min(len(header), layout.MaxColumns)] {
		f := field(slices.Index(headings[:], name))
		// Files from before these fields may have dimensions of their names, which stand outside the fields.
		isOutside := r.fieldAt[metric] == 0 || r.fieldAt[origin] != 0
		if f >= 0 && !(isOutside && decimals <= f && f <= failure) {
			r.fieldAt[f] = at + 1
		} else if name != "" {
			r.labelAt = append(r.labelAt, at+1)
			r.labels = append(r.labels, dataset.Label{Name: unquote(strings.TrimSuffix(name, dimensionSuffix)), Context: r.fieldAt[metric] != 0})
		}
	}
	if len(header) > layout.MaxColumns || slices.Contains(r.fieldAt[:better+1], 0) {
		return false
	}
	r.table = r.doc.NewTable(formatName, "")
	r.table.Invocations = []dataset.Invocation{} // a row that names none is independent
	for _, l := range r.labels {
		r.table.AddDimension(l.Name, l.Context)
	}
	return true
}

// decimalMark takes 1,234 for a fraction unless some number shows otherwise: Write groups no digits.
func (r *reader) decimalMark(separator byte) byte {
	if r.doc.Decimal != 0 {
		return r.doc.Decimal
	}
	var marks number.Marks
	for _, line := range r.doc.FreeLines() {
		r.cells, _ = grid.Split(r.cells[:0], line, separator)
		marks.See(r.cell(value))
		marks.See(r.cell(spread))
	}
	if mark, settled := marks.Decimal(); settled {
		return mark
	}
	return ','
}

func unquote(cell string) string { return strings.TrimPrefix(cell, "'") }

func (r *reader) cell(f field) string {
	if at := r.fieldAt[f]; at != 0 && at < len(r.cells) {
		return r.cells[at]
	}
	return ""
}

// number reads an empty cell as 0.
func (r *reader) number(f field) float64 {
	v, ok := number.Parse(r.cell(f), r.mark)
	r.unusable = r.unusable || !ok && r.cell(f) != ""
	return v
}

func (r *reader) count(f field) int { return int(max(0, min(r.number(f), math.MaxInt32))) }

func (r *reader) has(trait string) bool { return strings.Contains(r.cell(traits), trait) }

func (r *reader) add(line int) {
	why, isKnown := dataset.ParseFailure(r.cell(failure))
	r.unusable = !isKnown || r.cell(value) == "" && why == dataset.NoFailure || r.cell(metric) == ""
	digits, started := r.count(decimals), r.count(invocation)
	v, scale, detail := r.number(value), r.number(factor), r.detail()
	if r.unusable || scale < 0 {
		r.doc.Damaged(line, "a cell is missing or is not a number")
		return
	}
	r.doc.Claim(line, source.Result)
	for i, at := range r.labelAt {
		r.labels[i].Value = unquote(r.cells[at])
	}
	t := r.table
	id, column, row := t.Case(r.labels...), r.column(), t.Len()-1
	if row < 0 || r.cells[0] != r.lastRow || t.Cases[row] != id || hasLine(column, row) {
		row, r.lastRow = t.AddRow(id, line), r.cells[0]
	} else {
		detail.Line = line
	}
	if detail.Line != 0 || detail.Kind != dataset.NoError || detail.N != 0 || detail.Samples != nil || detail.Approximate || detail.Median || detail.Running != 0 {
		column.SetSummary(row, v, detail)
	} else {
		column.Set(row, v)
	}
	if why != dataset.NoFailure {
		column.Fail(row, why)
	}
	if digits > 0 {
		column.SetDecimals(row, digits)
	}
	if started > 0 {
		t.SetInvocation(row, dataset.Invocation(started))
	}
	if scale != 0 {
		column.SetFactor(row, scale)
	}
}

func (r *reader) column() *dataset.Column {
	key := [2]string{r.cell(metric), r.cell(units)}
	if r.columns[key] == nil {
		m := dataset.Metric{Name: unquote(key[0]), Unit: unit.Parse(unquote(key[1]))}
		if r.has(binary) {
			m.Unit = unit.ParseBinary(m.Unit.Name)
		}
		for _, direction := range []unit.Direction{unit.Lower, unit.Higher} {
			if r.cell(better) == direction.String() {
				m.Better = direction
			}
		}
		for _, trait := range traitsOf(&m) {
			*trait.flag = r.has(trait.word)
		}
		r.columns[key] = r.table.Column(m)
	}
	return r.columns[key]
}

func (r *reader) detail() dataset.Summary {
	d := dataset.Summary{
		Error: r.number(spread), Low: r.number(low), High: r.number(high), Confidence: r.number(confidence),
		N: r.count(runs), Running: r.number(running), Approximate: r.has(approximate), Median: r.has(median),
	}
	if r.cell(spread) != "" {
		for d.Kind = dataset.StdDev; d.Kind < dataset.Unstated && d.Kind.String() != r.cell(spreadKind); {
			d.Kind++
		}
	}
	var err error
	if list := r.cell(samples); strings.HasPrefix(list, "[[") {
		var processes [][]float64
		err = json.Unmarshal([]byte(list), &processes)
		for _, own := range processes {
			d.Samples, d.Processes = append(d.Samples, own...), append(d.Processes, len(own))
		}
	} else if list != "" {
		err = json.Unmarshal([]byte(list), &d.Samples)
	}
	r.unusable = r.unusable || err != nil || d.Error < 0
	return d
}
