package formats

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/vocabulary"
)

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
	return &collector{
		Description: d,
		variables:   map[string]string{},
		recalled:    map[string][]field{},
		roles:       map[string]role{},
	}
}

// role remembers roleOf, which tries every glob.
func (c *collector) role(f field) role {
	r, ok := c.roles[f.name]
	if !ok {
		r = c.roleOf(f.name)
		c.roles[f.name] = r
	}
	if r == variable && f.isSetting && c.within[f.name] == nil && !vocabulary.Notes.Names(f.name) {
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
				inner := p.captures(f.text, match, f.line)
				for i := range inner {
					inner[i].isSetting = inner[i].isComputed() && slices.Contains(c.settings, f.name)
				}
				fields = append(fields, c.resolve(inner, true)...)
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
