package shape

import (
	"cmp"
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// A part is some rows and columns of a table that all gain the same labels.
type part struct {
	data    config.Data
	table   *dataset.Table
	rows    []int32 // nil for all of them, until they have to be copied
	columns []*dataset.Column
	metrics []dataset.Metric // what each of the columns becomes
	labels  []dataset.Label

	isRecorded bool
}

// selectParts applies a data block's has, ignore, split and label.
func selectParts(input Input) (parts []*part, err error) {
	data := input.Data
	var names []string
	var tables []*dataset.Table
	for _, t := range input.Tables {
		names = append(append(names, t.DimensionKeys()...), t.MetricKeys()...)
		if !slices.ContainsFunc(data.Has, func(name string) bool { return !hasName(t, name) }) {
			tables = append(tables, t)
		}
	}
	var problems diag.List
	check := func(key string, wanted []string, tables []*dataset.Table, has func(*dataset.Table, string) bool) {
		for _, name := range wanted {
			if !slices.ContainsFunc(tables, func(t *dataset.Table) bool { return has(t, name) }) {
				slices.Sort(names)
				problems.Add(data.At(key).Errorf("%s: the results have no such column as %q", key, name).
					WithHint(diag.Suggest(name, "columns", slices.Compact(names))))
			}
		}
	}
	check("has", data.Has, input.Tables, hasName)
	check("ignore", data.Ignore, input.Tables, func(t *dataset.Table, name string) bool {
		return hasName(t, name) || slices.ContainsFunc(t.Ignored, func(i dataset.Ignored) bool { return dataset.SameName(i.Name, name) })
	})
	check("dimensions", data.Dimensions, input.Tables, func(t *dataset.Table, name string) bool {
		return t.FindDimension(name) != nil
	})
	check("metrics", data.Metrics, input.Tables, func(t *dataset.Table, name string) bool {
		return t.FindColumn(name) != nil || t.StatisticsOf(name) != nil
	})
	if len(problems) > 0 {
		return nil, problems
	}
	didSplit := false
	for _, t := range tables {
		for _, p := range splitColumns(data, t) {
			didSplit = didSplit || len(p.labels) > len(data.Labels)
			shared := slice.Filter(input.Labels[t], func(l dataset.Label) bool { return !isIdleSecret(l.Name, 1) })
			p.labels, p.isRecorded = slices.Concat(shared, p.labels), input.isRecorded()
			if p.selectRows() {
				parts = append(parts, p)
			}
		}
	}
	switch {
	case len(parts) == 0:
		return nil, data.At("has").Errorf("this block selects no results").
			WithHint("`benchbook inspect` shows the columns of each table")
	case data.Split != nil && !didSplit:
		return nil, data.At("split").Errorf("split matches no metric's whole name").
			WithHint("the metrics are " + diag.Quote(headers(tables[0])))
	}
	return parts, nil
}

func hasName(t *dataset.Table, name string) bool {
	return t.FindDimension(name) != nil || t.FindColumn(name) != nil
}

func headers(t *dataset.Table) (headers []string) {
	for _, c := range t.Columns {
		headers = append(headers, cmp.Or(c.Header, c.Name))
	}
	return headers
}

// splitColumns gathers a table's columns by the labels that their names hold.
func splitColumns(data config.Data, t *dataset.Table) (parts []*part) {
	for _, c := range t.Columns {
		if slices.ContainsFunc(data.Ignore, c.Is) {
			continue
		}
		var labels []dataset.Label
		for _, l := range data.Labels {
			labels = append(labels, dataset.Label{Name: l.Name, Value: privacy.HideHome(l.Value), Context: vocabulary.Circumstances.In(l.Name)})
		}
		metric := c.Metric
		metric.Name, metric.Header = privacy.HideHome(metric.Name), privacy.HideHome(metric.Header)
		metric, split := splitName(data, metric)
		metric = respellPercentile(metric)
		labels = append(labels, split...)
		i := slices.IndexFunc(parts, func(p *part) bool { return slices.Equal(p.labels, labels) })
		if i < 0 {
			i, parts = len(parts), append(parts, &part{data: data, table: t, labels: labels})
		}
		parts[i].columns, parts[i].metrics = append(parts[i].columns, c), append(parts[i].metrics, concealMetric(metric))
	}
	return parts
}

// respellPercentile gives every tool's percentiles one spelling. Their own still finds them.
// A name that the user wrote as a header stays as it is.
func respellPercentile(m dataset.Metric) dataset.Metric {
	if name := vocabulary.PercentileName(m.Name); name != m.Name && m.Header == "" {
		// Go's "p99-ns" is both a name and a unit.
		if within, u := vocabulary.SplitHeader(m.Name); m.Name == m.Unit.Name && !m.Unit.Known() && u.Known() {
			name, m.Unit = vocabulary.PercentileName(within), u
		}
		m.Name, m.Header = name, m.Name
	}
	return m
}

func splitName(data config.Data, m dataset.Metric) (dataset.Metric, []dataset.Label) {
	if data.Split == nil {
		return m, nil
	}
	match := data.Split.FindStringSubmatch(m.Name)
	if match == nil {
		match = data.Split.FindStringSubmatch(m.Header)
	}
	if match == nil || match[0] == "" {
		return m, nil
	}
	name := "value"
	if m.Unit.IsTime() {
		name = "time"
	}
	var labels []dataset.Label
	for i, group := range data.Split.SubexpNames() {
		if group == "metric" {
			name = cmp.Or(match[i], name)
		} else if group != "" {
			labels = append(labels, dataset.Label{Name: group, Value: match[i]})
		}
	}
	named := dataset.MetricFromHeader(name)
	m.Name, m.Header, m.Unit = named.Name, named.Header, cmp.Or(m.Unit, named.Unit)
	if name != "value" { // which says nothing that the reader did not know
		m.Better = cmp.Or(vocabulary.Better(m.Name, m.Unit), m.Better)
	}
	return m, labels
}

// selectRows takes the rows that have a value in the part and everything that the block asks for.
// It reports whether there are any.
func (p *part) selectRows() bool {
	t := p.table
	if _, isComplete := p.columns[0].Complete(t.Len()); isComplete && p.data.Has == nil {
		return t.Len() > 0
	}
	var dimensions []*dataset.Dimension
	filled := [][]bool{t.Filled(p.columns)}
	for _, name := range p.data.Has {
		if d := t.FindDimension(name); d != nil {
			dimensions = append(dimensions, d)
		} else {
			// A metric in several units has several columns.
			filled = append(filled, t.Filled(slice.Filter(t.Columns, func(c *dataset.Column) bool { return c.Is(name) })))
		}
	}
	p.rows = make([]int32, 0, t.Len())
rows:
	for row, c := range t.Cases {
		for _, d := range dimensions {
			if d.Code(c) == 0 {
				continue rows
			}
		}
		for _, isFilled := range filled {
			if !isFilled[row] {
				continue rows
			}
		}
		p.rows = append(p.rows, int32(row))
	}
	return len(p.rows) > 0
}

func (p *part) len() int { return cmp.Or(len(p.rows), p.table.Len()) }

func (p *part) listRows() {
	if p.rows == nil {
		p.rows = make([]int32, p.table.Len())
		for row := range p.rows {
			p.rows[row] = int32(row)
		}
	}
}

// isWholeTable reports whether the part is its table unchanged, so that nothing need be copied.
func (p *part) isWholeTable() bool {
	t := p.table
	if p.len() < t.Len() || p.labels != nil || p.data.Spread != nil || p.data.Ignore != nil {
		return false
	}
	names := map[string]bool{}
	for i, c := range t.Columns {
		if names[c.Name] || p.metrics[i] != c.Metric {
			return false
		}
		names[c.Name] = true
	}
	return !slices.ContainsFunc(t.Dimensions, func(d *dataset.Dimension) bool {
		return withoutHomes(d) != nil || privacy.Mask(d.Name) != d.Name
	})
}

// appendCases adds the case of each of a part's rows.
func (m *merger) appendCases(p *part) error {
	t, dest := p.table, m.table
	var kept []*dataset.Dimension
	var own []dataset.Label
	var values [][]string
	for _, d := range t.Dimensions {
		isIgnored := slices.ContainsFunc(p.data.Ignore, func(name string) bool { return dataset.SameName(d.Name, name) })
		if !isIgnored && !(p.isRecorded && isIdleSecret(d.Name, len(d.Values)-1)) {
			kept, own = append(kept, d), append(own, dataset.Label{Name: privacy.Mask(d.Name), Context: d.Context})
			if values = append(values, withoutHomes(d)); values[len(values)-1] == nil {
				values[len(values)-1] = d.Values
			}
		}
	}
	labels, deals := slices.Concat(own, p.labels), []string{""}
	if spread := p.data.Spread; spread != nil {
		labels, deals = append(labels, dataset.Label{Name: spread.Name}), spread.Values
	}
	spellAlike(dest, labels, len(own))
	for i, d := range kept {
		if !d.Context {
			values[i] = m.respell(labels[i].Name, values[i])
		}
	}
	repeats, err := p.repeats(kept)
	if err != nil {
		return err
	}
	known := make([]dataset.CaseID, t.CaseCount()*len(deals)) // plus 1
	var stated []dataset.Label
	for i, row := range p.rows {
		from, deal := t.Cases[row], 0
		if repeats != nil {
			deal = repeats[i]
		}
		to := &known[int(from)*len(deals)+deal]
		if *to == 0 {
			stated = stated[:0]
			for j, d := range kept {
				if code := d.Code(from); code != 0 {
					labels[j].Value = values[j][code]
					stated = append(stated, labels[j])
				}
			}
			if repeats != nil {
				labels[len(labels)-1].Value = deals[deal]
			}
			stated = append(stated, labels[len(kept):]...)
			*to = dest.Case(stated...) + 1
		}
		dest.Cases = append(dest.Cases, *to-1)
	}
	for i, from := range kept {
		if d := dest.FindDimension(labels[i].Name); d != nil {
			d.Why, d.Guess = cmp.Or(d.Why, from.Why), cmp.Or(d.Guess, from.Guess)
		}
	}
	return nil
}

// repeats numbers each row among those of its case, where the block spreads them.
func (p *part) repeats(dimensions []*dataset.Dimension) ([]int, error) {
	spread := p.data.Spread
	if spread == nil {
		return nil, nil
	}
	order := make([]int, len(p.rows))
	for i := range order {
		order[i] = i
	}
	repeats := make([]int, len(p.rows))
	for _, group := range dataset.GroupBy(order, func(i int) dataset.CaseID { return p.table.Cases[p.rows[i]] }, dimensions...) {
		if len(group) != len(spread.Values) {
			return nil, p.data.At("spread").Errorf("spread has %s for %s, but the case at %s:%d has %s",
				unit.Plural(len(spread.Values), "value"), spread.Name,
				p.table.Sources[0].Name, p.table.Lines[p.rows[group[0]]], unit.Plural(len(group), "repeat")).
				WithHint("give one value for each repeat, or narrow the block with has")
		}
		for repeat, i := range group {
			repeats[i] = repeat
		}
	}
	return repeats, nil
}
