package recorded

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// An encoder writes lines of fields between tabs.
type encoder struct{ text []byte }

func (e *encoder) line(keyword string, fields ...string) {
	if e.text != nil {
		e.text = append(e.text, '\n')
	}
	e.text = append(e.text, keyword...)
	for _, field := range fields {
		e.field(field)
	}
}

// field quotes text that could pass for something else, or that an editor might trim.
func (e *encoder) field(text string) {
	e.text = append(e.text, '\t')
	isOdd := func(r rune) bool { return !strconv.IsPrint(r) || r == '\ufffd' }
	if text == "" || text[0] == '"' || text != strings.TrimSpace(text) || strings.ContainsFunc(text, isOdd) {
		e.text = strconv.AppendQuote(e.text, text)
	} else {
		e.text = append(e.text, text...)
	}
}

// option writes key=value, unless the value is empty or zero.
func (e *encoder) option(key, value string) {
	if value != "" && value != "0" {
		e.field(key + "=" + value)
	}
}

func (e *encoder) flag(name string, set bool) {
	if set {
		e.field(name)
	}
}

func formatNumber(v float64) string {
	if size := math.Abs(v); size != 0 && (size < 1e-6 || size > 1e18) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func formatList[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, " ")
}

// Encode returns a run as it is stored.
func (r *Run) Encode() []byte {
	e := &encoder{}
	e.line(signature, strconv.Itoa(version))
	date := ""
	if !r.Date.IsZero() {
		date = r.Date.UTC().Format(time.RFC3339Nano)
	}
	for _, entry := range [][2]string{
		{"commit", r.Commit}, {"parent", r.Parent}, {"date", date}, {"depth", strconv.Itoa(r.Depth)},
		{"subject", r.Subject}, {"branch", r.Branch}, {"machine", r.Machine}, {"repository", r.Repository},
		{"imported", r.Imported},
	} {
		if entry[1] != "" && entry != [2]string{"depth", "0"} {
			e.line(entry[0], entry[1])
		}
	}
	t := r.Table
	var varying []*dataset.Dimension
	for _, d := range t.Dimensions {
		if slices.ContainsFunc(t.Cases, func(c dataset.CaseID) bool { return d.Code(c) != d.Code(t.Cases[0]) }) {
			e.line("dimension", d.Name)
			varying = append(varying, d)
		} else {
			e.line("label", d.Name, d.Value(t.Cases[0]))
		}
		e.flag("context", d.Context)
	}
	factors := make([]float64, len(t.Columns))
	for i, c := range t.Columns {
		factors[i] = e.metric(c.Metric)
	}
	invocation := dataset.Independent
	for row, id := range t.Cases {
		if t.Invocation(row) != invocation {
			invocation = t.Invocation(row)
			e.line("invocation", strconv.Itoa(int(invocation)))
		}
		e.line("result")
		for _, d := range varying {
			e.field(d.Value(id))
		}
		for i, c := range t.Columns {
			e.field(formatValue(c, row, factors[i]))
		}
		for i, c := range t.Columns {
			if d := c.Summary(row); d != nil && c.Has(row) {
				e.detail(i, d.Scaled(factors[i]))
			}
		}
	}
	e.line("end")
	return append(e.text, '\n')
}

// formatValue gives a value the trailing zeros that it was written with, unless it was converted since.
func formatValue(c *dataset.Column, row int, factor float64) string {
	if why := c.Failure(row); why != dataset.NoFailure {
		return why.String()
	}
	if !c.Has(row) {
		return "-"
	}
	text := formatNumber(c.Value(row) * factor)
	converted := factor != 1 || c.Factor(row) != 1
	padded := strconv.FormatFloat(c.Value(row), 'f', c.DecimalsOf(row), 64)
	if !converted && strings.HasPrefix(padded, text) {
		return padded
	}
	return text
}

// metric returns what to multiply the values by. A unit that its name alone would get wrong,
// such as a KB of 1024 bytes, gives way to its base.
func (e *encoder) metric(m dataset.Metric) (factor float64) {
	u, base := m.Unit, ""
	if factor = 1; u != unit.Parse(u.Name) && u.Known() {
		base = u.Base
		if factor, _ = u.To(unit.One(base, base)); factor != 1 {
			u.Name = base
		}
	}
	e.line("metric", m.Name, u.Name)
	e.option("base", base)
	e.option("header", m.Header)
	e.flag("lower", m.Better == unit.Lower)
	e.flag("higher", m.Better == unit.Higher)
	e.flag("adds", m.Additive)
	e.flag("exact", m.Exact)
	e.flag("minor", m.Minor)
	return factor
}

func (e *encoder) detail(column int, d *dataset.Summary) {
	e.line("detail", strconv.Itoa(column+1))
	for _, k := range errorKinds {
		e.flag(k.name, k.kind == d.Kind)
	}
	e.option("error", formatNumber(d.Error))
	e.option("low", formatNumber(d.Low))
	e.option("high", formatNumber(d.High))
	e.option("confidence", formatNumber(d.Confidence))
	e.option("n", strconv.Itoa(d.N))
	e.option("running", formatNumber(d.Running))
	e.option("operations", formatNumber(d.Operations))
	e.flag("furthest", d.Furthest)
	e.flag("median", d.Median)
	e.flag("approximate", d.Approximate)
	e.option("processes", formatList(d.Processes, strconv.Itoa))
	if len(d.Samples) > 0 {
		e.field("samples=" + formatList(d.Samples, formatNumber))
	}
}
