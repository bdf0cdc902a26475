package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// Compare returns the comparison that a block asks for. It is not added to r.
func (r *Result) Compare(block config.Compare) (*compare.Comparison, error) {
	return r.compareExpecting(block, nil)
}

func (r *Result) compareExpecting(block config.Compare, expected map[compare.Measure]*compare.Expected) (*compare.Comparison, error) {
	b := r.binder(block.Place)
	opts := compare.Options{
		ID:       block.ID,
		By:       b.dimension("by", block.By),
		Baseline: block.Baseline,
		Ordered:  block.Ordered,
		Rank:     block.Rank,
		Noise:    block.Noise,
		Expected: expected,
		Metrics:  b.columns("metrics", block.Metrics),
		Total:    b.columns("total", block.Total),
		Group:    b.dimensions("group", block.Group),
	}
	where := b.condition("where", block.Where)
	if block.Reference != "" {
		opts.Reference = b.condition("reference", block.Reference)
	}
	thresholds := b.thresholds(block.Thresholds)
	opts.Threshold = func(c *dataset.Column) float64 {
		if fraction, ok := thresholds[c]; ok {
			return fraction
		}
		return thresholds[nil]
	}
	if len(b.problems) > 0 {
		return nil, b.problems
	}

	names := slices.Concat(formula.Names(block.Where), block.Group, []string{block.By})
	opts.Cases = keepCases(r.CasesFor(names...), where)
	if len(opts.Cases) == 0 {
		return nil, block.At("where").Errorf("%s selects no rows to compare", block.Where).
			WithHint("check its values against `benchbook inspect`")
	}
	comparison, err := r.Pool.Compare(opts)
	return comparison, block.Blame("baseline", err)
}

// CheckBaselines checks the baselines that can be checked though the results are unreadable:
// those along a dimension that every data block gives as a label.
func CheckBaselines(e *config.Experiment) error {
	if len(e.Columns) > 0 || e.Incomplete {
		return nil
	}
	var problems diag.List
	for _, block := range e.Compares {
		var values []string
		for _, data := range e.Data {
			i := slices.IndexFunc(data.Labels, func(l config.Label) bool { return dataset.SameName(l.Name, block.By) })
			if i >= 0 && data.Split == nil {
				values = append(values, data.Labels[i].Value)
			}
		}
		if len(values) == len(e.Data) {
			_, err := compare.FindBaseline(block.By, slices.Compact(values), block.Baseline)
			problems.Add(block.Blame("baseline", err))
		}
	}
	return problems.Err()
}
