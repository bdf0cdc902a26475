package shape

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxCells bounds rows times metrics, which unrelated tables can push far past the input's size.
const maxCells = 500_000_000

// Merge selects and labels the inputs' tables and joins them into one, with each metric in the
// first unit that it appears in. It changes none of the tables.
func Merge(inputs []Input) (*Result, error) {
	var problems diag.List
	var parts []*part
	for _, input := range inputs {
		selected, err := selectParts(input)
		problems.Add(err)
		parts = append(parts, selected...)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	r := &Result{Unused: unused(inputs, parts)}
	if len(parts) == 1 && parts[0].isWholeTable() {
		r.Table = parts[0].table.View()
	} else {
		m := &merger{table: &dataset.Table{}, sources: map[*dataset.Source]uint32{}, columns: map[string][]*dataset.Column{}}
		for _, p := range parts {
			m.rows += p.len()
		}
		for _, p := range parts {
			if err := m.add(p); err != nil {
				return nil, err
			}
		}
		r.Table, r.Warnings = m.table, m.warnings
		r.Table.Finish()
	}
	for _, c := range r.Table.Columns {
		c.Exact = c.Exact || !c.Additive && vocabulary.IsCounted(c.Name, c.Unit)
	}
	spreadFailures(r.Table)
	r.conceal(inputs)
	return r, nil
}

// unused returns the lines of results that no part took.
func unused(inputs []Input, parts []*part) (excerpts []dataset.Excerpt) {
	taken := map[*dataset.Table][]*part{}
	for _, p := range parts {
		taken[p.table] = append(taken[p.table], p)
	}
	var sources []*dataset.Source
	lines, seen := map[*dataset.Source][]int{}, map[*dataset.Table]bool{}
	for _, input := range inputs {
		for _, t := range input.Tables {
			if seen[t] || input.Data.Has == nil {
				continue
			}
			seen[t] = true
			used := make([]bool, t.Len())
			for _, p := range taken[t] {
				p.listRows()
				for _, row := range p.rows {
					used[row] = true
				}
			}
			for row, isUsed := range used {
				if source := t.Sources[0]; !isUsed && dataset.HasValues(t.Columns, row) {
					if lines[source] == nil {
						sources = append(sources, source)
					}
					lines[source] = append(lines[source], int(t.Lines[row]))
				}
			}
		}
	}
	for _, source := range sources {
		excerpts = append(excerpts, dataset.Excerpt{Source: source, Spans: dataset.Spans(lines[source])})
	}
	return excerpts
}

type merger struct {
	table    *dataset.Table
	rows     int // that it will have
	sources  map[*dataset.Source]uint32
	columns  map[string][]*dataset.Column // by folded name
	warnings diag.List

	lastInvocation dataset.Invocation
}

func (m *merger) add(p *part) error {
	t, first := m.table, m.table.Len()
	p.listRows()
	cases, err := p.cases(t)
	if err != nil {
		return err
	}
	source, ok := m.sources[p.table.Sources[0]]
	if !ok {
		source = uint32(len(t.Sources))
		m.sources[p.table.Sources[0]] = source
		t.Sources = append(t.Sources, p.table.Sources[0])
	}
	t.Cases = append(slices.Grow(t.Cases, m.rows-first), cases...)
	t.Lines, t.SourceOf = slices.Grow(t.Lines, m.rows-first), slices.Grow(t.SourceOf, m.rows-first)
	for _, row := range p.rows {
		t.Lines, t.SourceOf = append(t.Lines, p.table.Lines[row]), append(t.SourceOf, source)
	}
	m.copyInvocations(p, first)
	for i, from := range p.columns {
		known := len(t.Columns)
		to := m.column(p.metrics[i], p.metrics)
		if name := p.metrics[i].Name; len(t.Columns) > known && foldName(to.Name) != foldName(name) {
			at := diag.Position{File: p.table.Sources[0].Name, Line: int(p.table.Lines[p.rows[0]])}
			m.warnings.Add(at.Warnf("%s is in %s here, which does not convert to its earlier unit, so it is a metric of its own: %q",
				name, cmp.Or(to.Unit.Name, "no unit"), to.Name).WithHint("give the unit in every file's header, as in time (ms)"))
		}
		if len(t.Columns)*m.rows > maxCells {
			return p.data.At("path").Errorf("these results are past the limit of %d rows times metrics", maxCells).
				WithHint("split them between experiments, or ignore some columns")
		}
		p.copyValues(to, first, from, p.metrics[i].Unit)
	}
	for _, profile := range p.table.Profiles {
		profile.Labels = t.Labels(cases[0])
		profile.Labels = slices.DeleteFunc(profile.Labels, func(l dataset.Label) bool {
			d := p.table.FindDimension(l.Name)
			return d != nil && !d.Context && !slices.ContainsFunc(p.labels, func(own dataset.Label) bool { return own.Name == l.Name })
		})
		t.Profiles = append(t.Profiles, profile)
	}
	return nil
}

// copyInvocations numbers a part's invocations after those of the parts before it.
func (m *merger) copyInvocations(p *part, first int) {
	if len(p.table.Invocations) == 0 {
		return
	}
	if m.table.Invocations == nil {
		m.table.Invocations = make([]dataset.Invocation, m.rows)
	}
	before := m.lastInvocation
	for i, row := range p.rows {
		if n := p.table.Invocation(int(row)); n != dataset.Independent {
			m.table.Invocations[first+i] = before + n
			m.lastInvocation = max(m.lastInvocation, before+n)
		}
	}
}

// column finds or adds the column for a metric. Spellings of one name, such as "P99" and "99th", are
// one metric, unless a table has both. One name in units that do not convert is two metrics.
func (m *merger) column(metric dataset.Metric, siblings []dataset.Metric) *dataset.Column {
	folded := foldName(metric.Name)
	alike := m.columns[folded]
	i := slices.IndexFunc(alike, func(c *dataset.Column) bool {
		return c.Name == metric.Name || !slices.ContainsFunc(siblings, func(s dataset.Metric) bool { return s.Name == c.Name })
	})
	if i < 0 {
		c := m.table.Column(metric)
		m.columns[folded] = append(alike, c)
		return c
	}
	c := alike[i]
	if _, converts := metric.Unit.To(c.Unit); !converts {
		metric.Name, metric.Header = metric.Name+" ("+cmp.Or(metric.Unit.Base, "no unit")+")", ""
		return m.column(metric, siblings)
	}
	c.Better = cmp.Or(c.Better, metric.Better)
	c.Additive, c.Exact, c.Minor = c.Additive && metric.Additive, c.Exact && metric.Exact, c.Minor && metric.Minor
	return c
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == ' ' {
			return '_'
		}
		return r
	}, strings.ToLower(vocabulary.PercentileName(name)))
}

// copyValues copies the part's rows of a column, whose values are in u, to those of another from first on.
func (p *part) copyValues(to *dataset.Column, first int, from *dataset.Column, u unit.Unit) {
	factor, _ := u.To(to.Unit)
	for row, why := range from.AllFailures() {
		if i, ok := p.position(row); ok {
			to.Fail(first+i, why)
		}
	}
	for row, value := range from.All() {
		i, ok := p.position(row)
		if !ok {
			continue
		}
		summary := from.Summary(row)
		if factor != 1 {
			value = unit.Convert(value, factor)
		}
		switch {
		case summary == nil:
			to.Set(first+i, value)
		case factor == 1:
			to.SetSummary(first+i, value, *summary)
		default:
			to.SetSummary(first+i, value, *summary.Scaled(factor))
		}
		if from.HasDecimals() {
			to.SetDecimals(first+i, from.DecimalsOf(row))
		}
		if factor != 1 || from.IsConverted() {
			to.SetFactor(first+i, factor*from.Factor(row))
		}
	}
}

// position returns where a row of its table stands in the part, if it is there.
func (p *part) position(row int) (int, bool) {
	if p.len() == p.table.Len() {
		return row, true
	}
	return slices.BinarySearch(p.rows, int32(row))
}
