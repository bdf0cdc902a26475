package shape

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// A join pairs the cases of metrics that share no row, such as sizes in one file and times in
// another, by the dimensions that both have. The result stands on the rows of one of them, the lead.
type join struct {
	pool     *compare.Pool
	lead     *measured
	partners []map[dataset.CaseID]dataset.CaseID // for each operand, by the lead's case
}

// measured says where a metric has values.
type measured struct {
	column     *dataset.Column
	cases      []dataset.CaseID
	dimensions []*dataset.Dimension // those that any of the cases has
	runs       int
}

func whereMeasured(t *dataset.Table, c *dataset.Column) *measured {
	m := &measured{column: c}
	seen := make([]bool, t.CaseCount())
	for row, id := range t.Cases {
		if !c.Has(row) && c.Failure(row) == dataset.NoFailure {
			continue
		}
		m.runs++
		if s := c.Summary(row); s != nil {
			m.runs += max(s.N, len(s.Samples), 1)
		}
		if !seen[id] {
			seen[id] = true
			m.cases = append(m.cases, id)
		}
	}
	for _, d := range t.Dimensions {
		if slices.ContainsFunc(m.cases, func(id dataset.CaseID) bool { return d.Code(id) != 0 }) {
			m.dimensions = append(m.dimensions, d)
		}
	}
	return m
}

// borrowingScope is a table's rows, in which a dimension that one of some metrics lacks stands as
// a metric, so that it can be joined. The size of an input is often such a dimension.
func borrowingScope(t *dataset.Table, metrics []*dataset.Column) formula.Scope {
	where := slice.Map(metrics, func(c *dataset.Column) *measured { return whereMeasured(t, c) })
	scope := formula.RowScope(t)
	lookup, borrowed := scope.Lookup, map[*dataset.Dimension]*dataset.Column{}
	scope.Lookup = func(name string) (*formula.Value, error) {
		v, err := lookup(name)
		d := t.FindDimension(name)
		lacksIt := func(m *measured) bool { return !slices.Contains(m.dimensions, d) }
		if err != nil || d == nil || v.Text == nil || !slices.ContainsFunc(where, lacksIt) {
			return v, err
		}
		if borrowed[d] == nil {
			borrowed[d] = &dataset.Column{Metric: dataset.Metric{Name: d.Name}}
			for row := range t.Len() {
				borrowed[d].Set(row, v.Number(row))
			}
		}
		if borrowed[d].Count() == 0 {
			return v, nil
		}
		return &formula.Value{Number: borrowed[d].Centre, Multiple: borrowed[d]}, nil
	}
	return scope
}

// newJoin leads with the metric that has the most runs, so as to keep them, unless only another
// has one partner for each of its cases, or has more of the wanted dimensions.
func newJoin(t *dataset.Table, columns []*dataset.Column, wanted []*dataset.Dimension) (*join, error) {
	var all []*measured
	for _, c := range columns {
		all = append(all, whereMeasured(t, c))
	}
	has := func(m *measured) int {
		return slice.Count(wanted, func(d *dataset.Dimension) bool { return slices.Contains(m.dimensions, d) })
	}
	byFitness := func(a, b *measured) int { return cmp.Or(has(b)-has(a), b.runs-a.runs) }
	var firstErr error
	for _, lead := range slices.SortedStableFunc(slices.Values(all), byFitness) {
		partners, err := lead.matchAll(all)
		if err == nil {
			return &join{pool: compare.NewLazyPool(t), lead: lead, partners: partners}, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, firstErr
}

func (m *measured) matchAll(others []*measured) ([]map[dataset.CaseID]dataset.CaseID, error) {
	partners := make([]map[dataset.CaseID]dataset.CaseID, len(others))
	for i, other := range others {
		var err error
		partners[i], err = m.match(other)
		if err != nil {
			return nil, err
		}
	}
	return partners, nil
}

// match finds, for each of m's cases, the case of other that agrees with it in every dimension that both have.
func (m *measured) match(other *measured) (map[dataset.CaseID]dataset.CaseID, error) {
	var shared []*dataset.Dimension
	var sharedNames, extraNames []string
	for _, d := range other.dimensions {
		if slices.Contains(m.dimensions, d) {
			shared, sharedNames = append(shared, d), append(sharedNames, d.Name)
		} else if !dataset.Determines(other.cases, nil, d) {
			extraNames = append(extraNames, d.Name)
		}
	}
	grouper := dataset.NewGrouper(shared)
	for i, id := range other.cases {
		if grouper.Group(id) != i {
			return nil, diag.Position{}.Errorf("%s and %s are in different rows, and each %[1]s has several %[2]s to choose from",
				m.column.Name, other.column.Name).
				WithHint("give " + m.column.Name + " a label or a [[column]] for " + diag.And(extraNames))
		}
	}
	partners := map[dataset.CaseID]dataset.CaseID{}
	for _, id := range m.cases {
		if group := grouper.Group(id); group < len(other.cases) {
			partners[id] = other.cases[group]
		}
	}
	if len(partners) == 0 {
		return nil, diag.Position{}.Errorf("%s and %s are in different rows, and none agree in %s",
			m.column.Name, other.column.Name, diag.And(sharedNames)).
			WithHint("spell those values alike in both files, or ignore a dimension that is not meant to match")
	}
	return partners, nil
}

// evaluate fills e's column on the lead's rows. It returns the cases that lack a partner.
func (j *join) evaluate(e *evaluator) (unmatched []dataset.CaseID) {
	for _, id := range j.lead.cases {
		if slices.ContainsFunc(j.partners, func(of map[dataset.CaseID]dataset.CaseID) bool {
			_, ok := of[id]
			return !ok
		}) {
			unmatched = append(unmatched, id)
			continue
		}
		j.evaluateCase(e, id)
	}
	return unmatched
}

// evaluateCase keeps the lead's runs where its partners are fixed, as sizes are. Runs in different
// rows do not correspond, so where a partner varies too, the case gets one value with an interval.
func (j *join) evaluateCase(e *evaluator, id dataset.CaseID) {
	rows := j.rowsOf(id, j.lead.column)
	pooled := make([]operand, len(e.operands))
	varies := false
	for i, c := range e.formula.Own {
		var isFixed bool
		pooled[i], isFixed = j.pooled(j.partners[i][id], c)
		varies = varies || !isFixed && !c.Has(rows[0]) && c != j.lead.column
	}
	if varies {
		copy(e.operands, pooled)
		e.evaluate(rows[0])
		return
	}
	for _, row := range rows {
		for i, c := range e.formula.Own {
			e.operands[i] = operand{centre: pooled[i].centre, failure: pooled[i].failure}
			if c == j.lead.column || c.Has(row) {
				e.operands[i] = operandAt(c, row)
			}
		}
		e.evaluate(row)
	}
}

// rowsOf returns the rows of a case that have a value or a failure in a column.
func (j *join) rowsOf(id dataset.CaseID, c *dataset.Column) (rows []int) {
	for _, row := range j.pool.CaseRows(id) {
		if dataset.HasValues([]*dataset.Column{c}, int(row)) {
			rows = append(rows, int(row))
		}
	}
	return rows
}

// pooled returns a case's estimate as an operand, and whether it is free of noise.
func (j *join) pooled(id dataset.CaseID, c *dataset.Column) (o operand, isFixed bool) {
	for _, row := range j.rowsOf(id, c) {
		if failure := c.Failure(row); failure != dataset.NoFailure {
			return operand{centre: math.NaN(), failure: failure}, true
		}
	}
	estimate := j.pool.Estimate(id, c)
	o.centre = estimate.Value
	isTimed := c.Unit.IsTime() || c.Unit.IsRate()
	isConstant := estimate.Summary == nil && slices.Min(estimate.Samples) == slices.Max(estimate.Samples)
	if isConstant && !isTimed {
		return o, true
	}
	o.summary = &dataset.Summary{N: estimate.N}
	if estimate.Tested() {
		o.summary.Kind, o.summary.Confidence = dataset.Interval, 1-compare.Alpha
		o.summary.Error = (estimate.High - estimate.Low) / 2
	}
	return o, false
}

// cells returns the values that the join gave a formula for some rows of one case.
func (j *join) cells(columns []*dataset.Column, id dataset.CaseID) (cells []formula.Cell) {
	for i, c := range columns {
		partner, ok := j.partners[i][id]
		if !ok {
			continue
		}
		for _, row := range j.rowsOf(partner, c) {
			cells = append(cells, formula.Cell{Column: c, Row: row})
		}
	}
	return cells
}
