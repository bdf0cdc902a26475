package recorded

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

const damagedHint = "restore the file from version control, or delete it"

// A Decoder reads stored runs. One run has much the same cases as the last, so the tables that
// it returns share their dimensions, and must not be used until it has read them all.
type Decoder struct {
	run        *Run
	varying    []dataset.Label    // that a result gives
	results    int                // in the run
	invocation dataset.Invocation // of the results that follow

	shared     dataset.Table
	sharedWith []dataset.Label // varying, as it was declared for shared

	fields, buffer []string
	err            error // the first thing wrong with the line in hand
}

// Decode reads a stored run. name is for messages.
func (d *Decoder) Decode(name, text string) (*Run, error) {
	d.run, d.varying, d.results, d.err = &Run{Table: &dataset.Table{}}, nil, strings.Count(text, "\nresult\t"), nil
	d.invocation = dataset.Independent
	at, ended := diag.Position{File: name}, false
	for line := range strings.Lines(text) {
		at.Line++
		d.split(strings.TrimRight(line, "\r\n"))
		switch keyword := d.next(); {
		case at.Line == 1:
			stored, err := strconv.Atoi(d.next())
			d.run.version = stored
			if keyword != signature || err != nil {
				return nil, at.Errorf("this is not a recorded run").WithHint("add results with `benchbook record`")
			} else if stored > version {
				return nil, at.Errorf("this run is in format %d, and this benchbook reads up to format %d",
					stored, version).
					WithHint("upgrade benchbook")
			}
		case keyword == "" && len(d.fields) == 0:
		case ended:
			d.fail("there is more after the end")
		case keyword == "end":
			ended = true
		default:
			d.entry(keyword, at.Line)
		}
		if len(d.fields) > 0 {
			d.fail("the line has too many fields")
		}
		if d.err != nil {
			return nil, at.Errorf("this recorded run is damaged: %v", d.err).WithHint(damagedHint)
		}
	}
	if !ended || d.run.Table.Len() == 0 {
		return nil, at.Errorf("this recorded run is cut short").WithHint(damagedHint)
	}
	own, t := *d.run.Table, d.run.Table
	*t = d.shared
	t.Cases, t.Lines, t.Columns = own.Cases, own.Lines, own.Columns
	t.Invocations = own.Invocations
	if d.run.version == 1 {
		migrate(d.run)
	}
	return d.run, nil
}

func (d *Decoder) fail(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

func (d *Decoder) split(line string) {
	d.buffer = slices.AppendSeq(d.buffer[:0], strings.SplitSeq(line, "\t"))
	d.fields = d.buffer
	for i, field := range d.fields {
		if strings.HasPrefix(field, `"`) {
			var err error
			if d.fields[i], err = strconv.Unquote(field); err != nil {
				d.fail("field %d is badly quoted", i+1)
			}
		}
	}
}

func (d *Decoder) next() (field string) {
	if len(d.fields) == 0 {
		d.fail("the line has too few fields")
		return ""
	}
	field, d.fields = d.fields[0], d.fields[1:]
	return field
}

// label returns the next field as a dimension's value.
func (d *Decoder) label() string {
	if d.run.version == 1 {
		return migrateLabel(d.next())
	}
	return d.next()
}

func (d *Decoder) number(text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		d.fail("%q is not a number", text)
	}
	return v
}

func (d *Decoder) count(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		d.fail("%q is not a count", text)
	}
	return n
}

// options takes the rest of a line as flags and key=value pairs.
func (d *Decoder) options(set func(key, value string) (known bool)) {
	for len(d.fields) > 0 {
		if key, value, _ := strings.Cut(d.next(), "="); !set(key, value) {
			d.fail("%q means nothing here", key)
		}
	}
}

func (d *Decoder) entry(keyword string, line int) {
	r := d.run
	// A clone lets go of the file's text.
	text := func() string { return strings.Clone(d.next()) }
	switch keyword {
	case "result":
		d.result(line)
	case "detail":
		d.detail()
	case "metric":
		d.metric()
	case "dimension", "label":
		label, list := dataset.Label{Name: text()}, &d.varying
		if keyword == "label" {
			label.Value, list = strings.Clone(d.label()), &r.Labels
		}
		d.options(func(key, _ string) bool { label.Context = true; return key == "context" })
		if *list = append(*list, label); r.Table.Len() > 0 {
			d.fail("a %s comes after the results", keyword)
		}
	case "commit":
		r.Commit = text()
	case "parent":
		r.Parent = text()
	case "imported":
		r.Imported = text()
	case "invocation":
		d.invocation = dataset.Invocation(d.count(d.next()))
	case "date":
		var err error
		if r.Date, err = time.Parse(time.RFC3339, d.next()); err != nil {
			d.fail("the date is not like 2026-03-31T12:00:00Z")
		}
	case "depth":
		r.Depth = d.count(d.next())
	case "subject":
		r.Subject = text()
	case "branch":
		r.Branch = text()
	case "machine":
		r.Machine = text()
	case "repository":
		r.Repository = text()
	default:
		d.fail("no line starts with %q", keyword)
	}
}

func (d *Decoder) metric() {
	m := dataset.Metric{Name: strings.Clone(d.next()), Unit: unit.Parse(strings.Clone(d.next()))}
	d.options(func(key, value string) bool {
		switch value = strings.Clone(value); key {
		case "base":
			m.Unit = unit.One(m.Unit.Name, value)
		case "header":
			m.Header = value
		case "lower":
			m.Better = unit.Lower
		case "higher":
			m.Better = unit.Higher
		case "adds":
			m.Additive = true
		case "exact":
			m.Exact = true
		case "minor":
			m.Minor = true
		default:
			return false
		}
		return true
	})
	d.run.Table.Columns = append(d.run.Table.Columns, &dataset.Column{Metric: m})
}

func (d *Decoder) result(line int) {
	t := d.run.Table
	if t.Len() == 0 {
		t.Cases, t.Lines = slices.Grow(t.Cases, d.results), slices.Grow(t.Lines, d.results)
		if !slices.Equal(d.varying, d.sharedWith) {
			d.shared, d.sharedWith = dataset.Table{}, slices.Clone(d.varying)
			for _, l := range d.varying {
				d.shared.AddDimension(l.Name, l.Context)
			}
		}
	}
	for i := range d.varying {
		d.varying[i].Value = d.label()
	}
	row := t.AddRow(d.shared.Case(d.varying...), line)
	if d.invocation != dataset.Independent {
		t.SetInvocation(row, d.invocation)
	}
	for _, c := range t.Columns {
		d.value(c, row, d.next())
	}
}

func (d *Decoder) value(c *dataset.Column, row int, text string) {
	if text == "-" {
		c.Set(row, math.NaN())
		return
	}
	if why, _ := dataset.ParseFailure(text); why != dataset.NoFailure {
		c.Fail(row, why)
		return
	}
	c.Set(row, d.number(text))
	// Other digits show in the value itself.
	if _, decimals, _ := strings.Cut(text, "."); strings.HasSuffix(decimals, "0") && !strings.Contains(decimals, "e") {
		c.SetDecimals(row, len(decimals))
	}
}

func (d *Decoder) detail() {
	t := d.run.Table
	column, row := d.count(d.next())-1, t.Len()-1
	if column < 0 || column >= len(t.Columns) || row < 0 || t.Columns[column].IsBlank() {
		d.fail("the detail belongs to no value")
		return
	}
	var detail dataset.Summary
	d.options(func(key, value string) bool {
		switch key {
		case "error":
			detail.Error = d.number(value)
		case "low":
			detail.Low = d.number(value)
		case "high":
			detail.High = d.number(value)
		case "confidence":
			detail.Confidence = d.number(value)
		case "running":
			detail.Running = d.number(value)
		case "n":
			detail.N = d.count(value)
		case "operations":
			detail.Operations = d.number(value)
		case "furthest":
			detail.Furthest = true
		case "median":
			detail.Median = true
		case "approximate":
			detail.Approximate = true
		case "processes":
			for text := range strings.FieldsSeq(value) {
				detail.Processes = append(detail.Processes, d.count(text))
			}
		case "samples":
			for text := range strings.FieldsSeq(value) {
				detail.Samples = append(detail.Samples, d.number(text))
			}
		default:
			i := slices.IndexFunc(errorKinds, func(k namedKind) bool { return k.name == key })
			if i < 0 {
				return false
			}
			detail.Kind = errorKinds[i].kind
		}
		return true
	})
	c := t.Columns[column]
	c.SetSummary(row, c.Value(row), detail)
}
