package records

import (
	"bufio"
	"encoding/csv"
	"io"
	"iter"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/diag"
	"benchbook/generator/internal/spreadsheet"
	"benchbook/generator/report"
)

// estimates yields every value of a report, the most important metric first, with how its work failed
// if it did. Work that failed in every run has an estimate with no figures.
func estimates(r *report.Report) iter.Seq2[*compare.Estimate, compare.Failure] {
	return func(yield func(*compare.Estimate, compare.Failure) bool) {
		nan := math.NaN()
		for _, column := range compare.ByImportance(r.Pool.Table.Columns, nil) {
			for _, c := range r.Pool.Cases {
				e, failure := r.Pool.Estimate(c, column), r.Pool.Failure(c, column)
				if e == nil && failure.Any() {
					e = &compare.Estimate{Case: c, Column: column, Value: nan, Low: nan, High: nan}
				}
				if e != nil && !yield(e, failure) {
					return
				}
			}
		}
	}
}

// WriteValuesJSON writes an object on a line for each value of a report that compares nothing.
func WriteValuesJSON(w io.Writer, r *report.Report) error {
	out := bufio.NewWriter(w)
	var l jsonLine
	for e, failure := range estimates(r) {
		l = append(l[:0], `{"dims":{`...)
		comma := ""
		for _, label := range r.Pool.Table.Labels(e.Case) {
			l.text(comma, label.Name)
			l.text(":", label.Value)
			comma = ","
		}
		l.text(`},"metric":`, e.Column.Name)
		l.text(`,"unit":`, e.Column.Unit.Name)
		l.number(`,"value":`, e.Value)
		l.number(`,"n":`, count(e.N))
		l.number(`,"low":`, e.Low)
		l.number(`,"high":`, e.High)
		l.failure(failure)
		l = append(l, "}\n"...)
		out.Write(l.inert())
	}
	return out.Flush()
}

var valueHeadings = []string{"metric", "unit", "value", "n", "low", "high", "failure"}

// WriteValuesCSV writes a line for each value of a report that compares nothing.
func WriteValuesCSV(w io.Writer, r *report.Report) error {
	out, dimensions := csv.NewWriter(w), r.Pool.Table.Dimensions
	field := func(text string) string { return spreadsheet.Field(diag.Printable(text)) }
	var fields []string
	for _, d := range dimensions {
		name := d.Name
		for slices.Contains(valueHeadings, name) {
			name += "_"
		}
		fields = append(fields, field(name))
	}
	out.Write(append(fields, valueHeadings...))
	for e, failure := range estimates(r) {
		fields = fields[:0]
		for _, d := range dimensions {
			fields = append(fields, field(d.Value(e.Case)))
		}
		fields = append(fields, field(e.Column.Name), field(e.Column.Unit.Name))
		for _, v := range []float64{e.Value, count(e.N), e.Low, e.High} {
			fields = append(fields, string(appendNumber(nil, v, "")))
		}
		out.Write(append(fields, failure.String()))
	}
	out.Flush()
	return out.Error()
}
