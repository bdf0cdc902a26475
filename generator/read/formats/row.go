package formats

import (
	"cmp"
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

// A collector sorts fields into rows. A label holds until it is given again or its record ends.
// A row ends when one of its labels changes, or when it is given a metric that it has.
type collector struct {
	*Description
	rows []*row

	record      int
	recordStart int // its first row
	labels      []field
	variables   map[string]string
	recalled    map[string][]field // by the value of the recall dimension
	open        *row
	stated      []string // the labels given since the last row ended
	trailing    []string // the context that first came after some results, and so follows its rows
	first       int      // the first line with a field since the last value
	roles       map[string]role
}

func newCollector(d *Description) *collector {
	return &collector{Description: d, variables: map[string]string{}, recalled: map[string][]field{}, roles: map[string]role{}}
}

// role remembers roleOf, which tries every glob.
func (c *collector) role(f field) role {
	r, ok := c.roles[f.name]
	if !ok {
		r = c.roleOf(f.name)
		c.roles[f.name] = r
	}
	if r == variable && f.isSetting && c.within[f.name] == nil {
		return label
	}
	return r
}

// resolve names some captures, and adds the fields that lie within them.
func (c *collector) resolve(captures []capture, nested bool) []field {
	for _, found := range captures {
		if !found.isConstant && !found.isComputed() {
			c.variables[found.name] = strings.TrimSpace(found.text)
		}
	}
	var fields []field
	for _, found := range captures {
		f := found.field(found.text, found.line, func(name string) string { return c.variables[name] })
		f.isSetting = found.isSetting
		if found.isConstant {
			c.variables[f.name] = f.text
		}
		fields = append(fields, f)
		if nested {
			continue
		}
		for _, p := range c.within[f.name] {
			for _, match := range p.find(f.text) {
				fields = append(fields, c.resolve(p.captures(f.text, match, f.line), true)...)
			}
		}
	}
	return fields
}

// add takes fields that were found together, and so belong to one row.
func (c *collector) add(fields []field) {
	if len(fields) == 0 {
		return
	}
	for _, f := range fields {
		if c.open != nil && c.open.values != nil && slices.Contains(c.context, f.name) && !has(c.labels, f.name) {
			c.trailing = append(c.trailing, f.name)
		}
	}
	if c.open != nil && slices.ContainsFunc(fields, c.endsRow) {
		c.endRow()
	}
	if c.first == 0 {
		c.first = fields[0].line
	}
	if slices.Contains(c.fallback, fields[0].name) {
		c.first = 0 // what a command prints is not the tool's to claim
	}
	c.addLabels(fields)
	for _, f := range fields {
		if f.text != "" {
			c.addResult(f)
		}
	}
}

func (c *collector) endsRow(f field) bool {
	switch c.role(f) {
	case label:
		if c.open.values == nil {
			// A failure or a count of runs may come before the labels that it belongs with.
			return slices.Contains(c.stated, f.name) && textOf(c.labels, f.name) != f.text
		}
		return textOf(c.labels, f.name) != f.text && !slices.Contains(c.trailing, f.name)
	case measure:
		column := c.metricOf(f.name).nameOf(f.name)
		return f.text != "" && c.open.find(column) >= 0
	case support:
		return f.text != "" && textOf(c.open.supports, f.name) != ""
	case outcome:
		return f.name == attemptedField && f.text != "" && textOf(c.open.outcomes, f.name) != ""
	}
	return false
}

func (c *collector) addLabels(fields []field) {
	var labels []field
	for _, f := range fields {
		if c.role(f) == label {
			labels = set(labels, f)
		}
	}
	if key := textOf(labels, c.recall); key != "" {
		for _, f := range labels {
			c.recalled[key] = set(c.recalled[key], f)
		}
		labels = c.recalled[key]
	}
	for _, f := range labels {
		c.labels = set(c.labels, f)
		if !slices.Contains(c.stated, f.name) {
			c.stated = append(c.stated, f.name)
		}
	}
}

func (c *collector) addResult(f field) {
	role := c.role(f)
	if role == variable || role == label {
		return
	}
	if c.open == nil {
		c.open = &row{record: c.record, first: cmp.Or(c.first, f.line), firstValue: f.line}
	}
	c.open.last, c.first = max(c.open.last, f.line), 0
	switch role {
	case measure:
		m := c.metricOf(f.name)
		v := value{f, m, m.nameOf(f.name)}
		i := c.open.find(v.column)
		if i >= 0 {
			c.open.values[i] = v
		} else if len(c.open.values) <= maxValues {
			c.open.values = append(c.open.values, v)
		}
	case support:
		c.open.supports = set(c.open.supports, f)
	case outcome:
		c.open.outcomes = append(c.open.outcomes, f)
	}
}

func (c *collector) endRow() {
	r := c.open
	c.open, c.stated = nil, nil
	if r == nil {
		return
	}
	r.labels = slices.Clone(c.labels)
	c.rows = append(c.rows, r)
}

// endRecord forgets the labels, so that none passes to the next run.
func (c *collector) endRecord() {
	c.endRow()
	rows := c.rows[c.recordStart:]
	for _, r := range rows {
		for _, f := range c.labels {
			if slices.Contains(c.trailing, f.name) && !has(r.labels, f.name) {
				r.labels = append(r.labels, f)
			}
		}
	}
	if c.keepLast {
		supersede(rows)
	}
	if len(rows) > 0 {
		c.record, c.recordStart = c.record+1, len(c.rows)
	}
	c.labels, c.trailing, c.first = nil, nil, 0
	c.variables, c.recalled = map[string]string{}, map[string][]field{}
}

// hasResults reports whether the record has any so far.
func (c *collector) hasResults() bool { return c.open != nil || len(c.rows) > c.recordStart }

// supersede moves what each row has into the next row of its case, unless that has its own.
func supersede(rows []*row) {
	latest := map[string]*row{}
	for _, r := range slices.Backward(rows) {
		var key []string
		for _, f := range r.labels {
			if f.text != "" {
				key = append(key, f.name+"\x00"+f.text)
			}
		}
		slices.Sort(key)
		later := latest[strings.Join(key, "\x00")]
		if later == nil {
			latest[strings.Join(key, "\x00")] = r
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
		r.values, r.outcomes = nil, nil
	}
}

// isSkipped reports whether the description drops a row.
func (d *Description) isSkipped(r *row) bool {
	fields := slices.Concat(r.labels, r.supports, r.outcomes)
	for _, v := range r.values {
		fields = append(fields, v.field)
	}
	return slices.ContainsFunc(fields, func(f field) bool { return d.skip[f.name] != nil && d.skip[f.name].matches(f.text) })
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
