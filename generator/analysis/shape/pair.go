package shape

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
)

// A Pairing says which values of some metrics belong together. Metrics that share no case are
// joined as in a formula, by the dimensions that both have.
type Pairing struct {
	Cases []dataset.CaseID // one for each set of values

	pool    *compare.Pool
	columns []*dataset.Column
	join    *join // nil where the metrics share their cases
}

// Pair pairs some metrics. Where it has a choice, its cases are those that have the wanted dimensions.
// Its errors have no position.
func Pair(pool *compare.Pool, columns []*dataset.Column, wanted []*dataset.Dimension) (*Pairing, error) {
	p := &Pairing{pool: pool, columns: columns, Cases: pool.Cases}
	hasAll := func(id dataset.CaseID) bool {
		return !slices.ContainsFunc(columns, func(c *dataset.Column) bool {
			return pool.Estimate(id, c) == nil && !pool.Failure(id, c).Any()
		})
	}
	if len(columns) == 1 || slices.ContainsFunc(pool.Cases, hasAll) {
		return p, nil
	}
	var err error
	p.join, err = newJoin(pool.Table, columns, wanted)
	if err != nil {
		return nil, err
	}
	p.Cases = p.join.lead.cases
	return p, nil
}

// Value returns what is known of one of the metrics for one of the cases. The estimate may be nil.
func (p *Pairing) Value(id dataset.CaseID, column *dataset.Column) (*compare.Estimate, compare.Failure) {
	if p.join != nil {
		partner, ok := p.join.partners[slices.Index(p.columns, column)][id]
		if !ok {
			return nil, compare.Failure{}
		}
		id = partner
	}
	return p.pool.Estimate(id, column), p.pool.Failure(id, column)
}
