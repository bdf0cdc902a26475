package formula

import (
	"math"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary/privacy"
)

// RowScope ranges over a table's rows. Its names are the dimensions and metrics, then file, file_line
// and is_copy.
// It goes on seeing the labels that t has now.
func RowScope(t *dataset.Table) Scope {
	t = new(*t)
	return Scope{Rows: t.Len(), Table: t, Lookup: func(name string) (*Value, error) {
		d, c := t.FindDimension(name), t.FindColumn(name)
		switch {
		case d != nil && (c == nil || c.Name != name):
			v := Dimension(d, func(row int) uint32 { return d.Code(t.Cases[row]) })
			v.ofCase = true
			return v, nil
		case c != nil:
			return &Value{Number: c.Centre, Multiple: c}, nil
		case name == "file":
			return &Value{Text: func(row int) string { return t.Source(row).Public }}, nil
		case name == "file_line":
			return &Value{Number: func(row int) float64 { return float64(t.Lines[row]) }}, nil
		case name == "is_copy":
			originals := t.Originals()
			return Truth(func(row int) bool { return int(originals[row]) != row }), nil
		}
		return nil, Unknown(name, slices.Concat(t.DimensionKeys(), t.MetricKeys(), []string{"file", "file_line", "is_copy"}))
	}}
}

// CaseScope ranges over a table's cases, by id. Its names are the dimensions.
func CaseScope(t *dataset.Table) Scope {
	return Scope{Rows: t.CaseCount(), Lookup: func(name string) (*Value, error) {
		if d := t.FindDimension(name); d != nil {
			return Dimension(d, func(c int) uint32 { return d.Code(dataset.CaseID(c)) }), nil
		}
		if t.FindColumn(name) != nil {
			return nil, failf("%q is a metric, and only dimensions can select cases", name).
				WithHint("drop rows by their values with [[exclude]], or sort them into a dimension with [[column]]")
		}
		return nil, Unknown(name, t.DimensionKeys())
	}}
}

// Unknown returns the error for a name that a scope lacks.
func Unknown(name string, names []string) error {
	return failf("unknown name %q in the expression", name).WithHint(diag.Suggest(name, "names", names))
}

// Dimension returns a dimension as a variable, given the index of its value at each row.
func Dimension(d *dataset.Dimension, code func(row int) uint32) *Value {
	var numbers []float64
	v := &Value{
		Text: func(row int) string { return d.Written(d.Values[code(row)]) },
		Number: func(row int) float64 {
			for len(numbers) < len(d.Values) {
				numbers = append(numbers, parseNumber(d.Written(d.Values[len(numbers)])))
			}
			return numbers[code(row)]
		},
	}
	if d.HasHidden() {
		// A name may be given as its file has it, or as the page shows it.
		v.Canonical = func(name string) string { return d.Written(d.Shown(name)) }
		written := slice.Map(d.Values, d.Written)
		if slices.ContainsFunc(written, privacy.IsMask) && !slices.ContainsFunc(written, privacy.IsRecoded) {
			v.masked = d
		}
	}
	return v
}

func parseNumber(text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return finite(v)
}
