// Package generator runs the pipeline: config, read, audit, shape, compare, report, site.
// Commands that take files rather than a config run the same pipeline on a config made in memory.
package generator

import (
	"slices"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/project/history"
	"benchbook/generator/report"
)

// A Run takes one experiment through the pipeline, and remembers what that involved.
type Run struct {
	Files      *config.Files
	Experiment *config.Experiment
	// Checksums has files hashed as they are read, as a page needs.
	Checksums bool

	Inputs   []string // every file that was read, as Files takes it
	Warnings diag.List

	raw []string // the results that the config publishes
	// afterReading, if set, settles what a config made in memory cannot know beforehand.
	afterReading func([]shape.Input)
	recorded     []*history.Log
}

// Analyze reads, audits, shapes and compares the experiment's data.
func (run *Run) Analyze() (*report.Analysis, error) {
	e := run.Experiment
	a := &report.Analysis{Experiment: e}
	var problems diag.List
	inputs, err := run.read(a)
	if err != nil {
		problems.Add(err)
		problems.Add(checkLabelledBaselines(e))
		return nil, problems
	}
	if len(inputs) == 0 {
		return nil, nil // its config has already been faulted for that
	}
	if run.afterReading != nil {
		run.afterReading(inputs)
	}
	a.Findings = audit.Check(a.Files)
	if a.Shaped, err = shape.Merge(inputs); err != nil {
		return nil, err
	}
	problems.Add(a.Shaped.Apply(e.Excludes, e.Columns))
	deriveFromCounters(a.Shaped)
	run.Warnings = append(run.Warnings, a.Shaped.Warnings...)
	if len(e.Trends) > 0 && len(e.Compares)+len(e.Views) == 0 {
		a.Pool = compare.NewLazyPool(a.Shaped.Table)
	} else {
		a.Pool = compare.NewPool(a.Shaped.Table)
	}
	a.Unrecorded = run.unrecorded(a)
	for _, block := range e.Compares {
		comparison, err := compareAs(block, a)
		problems.Add(err)
		a.Comparisons = append(a.Comparisons, comparison)
	}
	problems.Add(run.followTrends(a))
	return a, problems.Err()
}

// checkLabelledBaselines checks the baselines that can be checked though results are unreadable:
// those along a dimension that every data block gives as a label.
func checkLabelledBaselines(e *config.Experiment) error {
	var problems diag.List
	for _, block := range e.Compares {
		var values []string
		for _, data := range e.Data {
			if i := slices.IndexFunc(data.Labels, func(l config.Label) bool { return dataset.SameName(l.Name, block.By) }); i >= 0 && data.Split == nil {
				values = append(values, data.Labels[i].Value)
			}
		}
		if len(values) == len(e.Data) && len(e.Columns) == 0 && !e.Incomplete {
			_, err := compare.FindBaseline(block.By, slices.Compact(values), block.Baseline)
			problems.Add(block.Blame("baseline", err))
		}
	}
	return problems.Err()
}

// deriveFromCounters adds what follows from hardware counters, as minor metrics.
func deriveFromCounters(shaped *shape.Result) {
	for _, block := range explain.Formulas(shaped.Table) {
		if shaped.Apply(nil, []config.Column{block}) == nil {
			shaped.Table.FindColumn(block.Name).Minor = true
		}
	}
}

// compareAs checks a compare block's names against the data, and runs it.
func compareAs(block config.Compare, a *report.Analysis) (*compare.Comparison, error) {
	t := a.Pool.Table
	var problems diag.List
	dimensions := func(key string, names ...string) (found []*dataset.Dimension) {
		for _, name := range names {
			d, err := t.NeedDimension(name)
			problems.Add(block.Blame(key, err))
			found = append(found, d)
		}
		return found
	}
	columns := func(key string, names ...string) (found []*dataset.Column) {
		for _, name := range names {
			c, err := t.NeedColumn(name)
			if problems.Add(block.Blame(key, err)); !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
		return found
	}
	condition := func(key, text string) func(dataset.CaseID) bool {
		v, err := formula.Condition(text, formula.CaseScope(t))
		problems.Add(block.Blame(key, err))
		return func(c dataset.CaseID) bool { return v.Holds(int(c)) }
	}
	opts := compare.Options{
		ID: block.ID, By: dimensions("by", block.By)[0], Baseline: block.Baseline, Rank: block.Rank,
		Metrics: columns("metrics", block.Metrics...), Total: columns("total", block.Total...),
		Group: dimensions("group", block.Group...),
	}
	where := condition("where", block.Where)
	if block.Reference != "" {
		opts.Reference = condition("reference", block.Reference)
	}
	thresholds := map[*dataset.Column]float64{nil: compare.DefaultThreshold}
	for _, threshold := range block.Thresholds {
		var column *dataset.Column
		if threshold.Metric != "" {
			column = columns("threshold", threshold.Metric)[0]
		}
		thresholds[column] = threshold.Fraction
	}
	opts.Threshold = func(c *dataset.Column) float64 {
		if fraction, ok := thresholds[c]; ok {
			return fraction
		}
		return thresholds[nil]
	}
	if len(problems) > 0 {
		return nil, problems
	}
	cases := a.CasesFor(slices.Concat(formula.Names(block.Where), block.Group, []string{block.By})...)
	opts.Cases = slices.DeleteFunc(slices.Clone(cases), func(c dataset.CaseID) bool { return !where(c) })
	if len(opts.Cases) == 0 {
		return nil, block.At("where").Errorf("%s selects no rows to compare", block.Where).WithHint("check its values against `benchbook inspect`")
	}
	comparison, err := a.Pool.Compare(opts)
	return comparison, block.Blame("baseline", err)
}
