package formats

import (
	"slices"
	"strings"
)

// A row is what the output says of one case in one run, still as text.
type row struct {
	record     int
	invocation int // shared by the rows that one process gave; 0 if each row is its own
	labels     []field
	values     []value
	supports   []field
	outcomes   []field
	// The row was stated on these lines, from its first label to its last value.
	first, firstValue, last int
	isSuperseded            bool
}

// A value is a field that a metric takes.
type value struct {
	field
	metric *metric
	column string // its name in the results
}

// line returns where the row's first value stands, or else its failure.
func (r *row) line() int {
	if r.values != nil {
		return r.values[0].line
	}
	return r.outcomes[0].line
}

// find returns the index of the value that has a name in the results, or -1.
func (r *row) find(column string) int {
	return slices.IndexFunc(r.values, func(v value) bool { return v.column == column })
}

// key returns a text that is the same for the rows of one case.
func (r *row) key() string {
	var labels []string
	for _, f := range r.labels {
		if f.text != "" {
			labels = append(labels, f.name+"\x00"+f.text)
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, "\x00")
}

// continues reports whether r can be later totals of an earlier row's run. A count that falls, or
// counts on lines that follow each other, were gathered from several runs.
func (r *row) continues(earlier *row) bool {
	if !has(r.outcomes, attemptedField) || !has(earlier.outcomes, attemptedField) {
		return true
	}
	return r.tally('.').total >= earlier.tally('.').total && r.firstValue > earlier.last+1
}

// supersede moves what each row has into the next row of its case, unless that has its own.
func supersede(rows []*row) {
	latest := map[string]*row{}
	for _, r := range slices.Backward(rows) {
		later := latest[r.key()]
		if later == nil || !later.continues(r) {
			latest[r.key()] = r
			continue
		}
		for _, v := range r.values {
			if later.find(v.column) < 0 {
				later.values = append(later.values, v)
			}
		}
		if later.outcomes == nil {
			later.outcomes = r.outcomes
		}
		r.values, r.outcomes, r.isSuperseded = nil, nil, true
	}
}

// isSkipped reports whether the description drops a row.
func (d *Description) isSkipped(r *row) bool {
	fields := slices.Concat(r.labels, r.supports, r.outcomes)
	for _, v := range r.values {
		fields = append(fields, v.field)
	}
	return slices.ContainsFunc(fields, func(f field) bool {
		return d.skip[f.name] != nil && d.skip[f.name].matches(f.text)
	})
}

// set replaces the field that has f's name, or adds f.
func set(fields []field, f field) []field {
	for i := range fields {
		if fields[i].name == f.name {
			fields[i] = f
			return fields
		}
	}
	return append(fields, f)
}

func has(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
}

// textOf returns the text of the field that has a name, or "".
func textOf(fields []field, name string) string {
	for _, f := range fields {
		if f.name == name {
			return f.text
		}
	}
	return ""
}
