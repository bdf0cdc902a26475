package dataset

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// OfferedRate is the metric for the requests that a load tester sent in a second, answered or not.
const OfferedRate = "offered rate"

// Names of dimensions that files leave unnamed, and of context that several tools report.
const (
	Benchmark = "benchmark"
	Function  = "function"
	Section   = "section" // a title above a table
	Variant   = "variant" // a second header row
	CPU       = "cpu"
	Cores     = "procs"
	OS        = "os"
	Arch      = "arch"
	Runtime   = "runtime" // the harness, compiler or virtual machine, with its version
)

// Key returns a name as configs and notes spell it: "Job-type" is "job_type".
func Key(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
}

// SameName reports whether two spellings name the same thing.
func SameName(a, b string) bool {
	if a == b {
		return true
	}
	key := Key(a)
	return key != "" && key == Key(b)
}

// Is reports whether name refers to m, with or without its unit.
func (m *Metric) Is(name string) bool {
	name = privacy.Mask(name)
	return SameName(m.Name, name) || m.Header != "" && SameName(m.Header, name)
}

// FindDimension returns the dimension that name refers to, or nil.
// The exact spelling wins where two names share a key.
func (t *Table) FindDimension(name string) *Dimension {
	return find(t.Dimensions,
		func(d *Dimension) bool { return d.Name == name },
		func(d *Dimension) bool { return SameName(d.Name, name) })
}

// FindColumn returns the column that name refers to, or nil.
func (t *Table) FindColumn(name string) *Column {
	return find(t.Columns,
		func(c *Column) bool { return c.Name == name },
		func(c *Column) bool { return c.Is(name) })
}

func find[T any](items []*T, tests ...func(*T) bool) *T {
	for _, test := range tests {
		if i := slices.IndexFunc(items, test); i >= 0 {
			return items[i]
		}
	}
	return nil
}

// NeedDimension is like FindDimension, with an error that lists the choices.
func (t *Table) NeedDimension(name string) (*Dimension, error) {
	if d := t.FindDimension(name); d != nil {
		return d, nil
	}
	return nil, diag.Position{}.Errorf("there is no dimension %q", name).
		WithHint(diag.Suggest(name, "dimensions", t.DimensionKeys()))
}

// onlyPercentile returns, for a name such as "p99", the one main metric that is that percentile, or nil.
func (t *Table) onlyPercentile(name string) *Column {
	want, quantity, ok := vocabulary.ParsePercentile(name)
	if !ok || quantity != "" {
		return nil
	}
	found := slice.Filter(t.Columns, func(c *Column) bool {
		p, _, ok := vocabulary.ParsePercentile(c.Name)
		return ok && p == want
	})
	if main := slice.Filter(found, func(c *Column) bool { return !c.Minor }); len(main) > 0 {
		found = main
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// NeedColumn is like FindColumn, with an error that lists the choices. It also takes "p99" for "latency p99".
func (t *Table) NeedColumn(name string) (*Column, error) {
	if c := cmp.Or(t.FindColumn(name), t.onlyPercentile(name)); c != nil {
		return c, nil
	}
	return nil, diag.Position{}.Errorf("there is no metric %q", name).
		WithHint(diag.Suggest(name, "metrics", t.MetricKeys()))
}

// DimensionKeys lists the dimensions as configs spell them.
func (t *Table) DimensionKeys() []string {
	keys := make([]string, len(t.Dimensions))
	for i, d := range t.Dimensions {
		keys[i] = Key(d.Name)
	}
	return keys
}

// MetricKeys lists the metrics as configs spell them.
func (t *Table) MetricKeys() []string {
	keys := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		keys[i] = Key(c.Name)
	}
	return keys
}
