// Package analysis works out what an experiment's results say. Tables as read go in, and a Result
// comes out. Each of its packages does one step: audit, shape, compare, trend, explain, doubt.
//
// It opens no files and lays nothing out; see read and report for those.
package analysis

import (
	"slices"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/analysis/doubt"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read"
)

// An Input is an experiment with all that was read for it.
type Input struct {
	Experiment *config.Experiment
	Blocks     []shape.Input // the tables of each data block
	Files      []*read.File  // each file of results, once
	Histories  []History     // whose tables are among the Blocks
}

// A Result is all that is known of an experiment. Nothing changes it once Analyze has returned it.
type Result struct {
	Experiment  *config.Experiment
	Files       []File // the files of results, and then the histories
	Findings    []audit.Finding
	Shaped      *shape.Result
	Censor      *shape.Censor // for any name that does not come from the shaped table
	Pool        *compare.Pool
	Comparisons []*compare.Comparison // one for each compare block
	Trends      []*trend.Trend        // one for each trend block
	Doubts      doubt.List
	Claims      []Claim       // one for each claim block
	Views       []View        // one for each view block
	Reruns      []Rerun       // one for each rerun block
	Budget      curves.Budget // nil unless the experiment has one
	// Sweep or TradeOff, if either is set, is what the finding tells of besides the comparisons.
	Sweep    *curves.Sweep
	TradeOff *curves.TradeOff
	// Unrecorded are the cases of the experiment's own files, if it also has recorded runs.
	Unrecorded []dataset.CaseID
}

// Analyze audits, shapes and compares an experiment's data, and follows its trends.
// The error holds every problem that could be found, and the warnings stand with or without it.
func Analyze(in Input) (result *Result, warnings diag.List, err error) {
	e, histories, hasOwnFiles := in.Experiment, in.Histories, len(in.Files) > 0
	r := &Result{Experiment: e}
	r.Shaped, err = shape.Merge(shape.WeighProfiles(in.Blocks))
	if err != nil {
		return nil, nil, err
	}
	var problems diag.List
	problems.Add(r.Shaped.Apply(e.Excludes, e.Columns))
	deriveFromCounters(r.Shaped)
	r.Censor = r.Shaped.Finish(slice.Map(in.Files, func(file *read.File) *dataset.Source { return file.Source }))
	// This is the last use of the tables as read, which may be as large as the shaped one.
	r.Files, r.Findings = summarize(in.Files, histories, r.Censor), audit.Check(in.Files, r.Censor)
	warnings = slices.Clone(r.Shaped.Warnings)

	if len(e.Trends) > 0 && len(e.Compares)+len(e.Views) == 0 {
		r.Pool = compare.NewLazyPool(r.Shaped.Table)
	} else {
		r.Pool = compare.NewPool(r.Shaped.Table)
	}
	if hasOwnFiles && len(histories) > 0 {
		r.Unrecorded = unrecordedCases(r.Pool, histories)
	}
	for _, block := range e.Compares {
		comparison, err := r.Compare(block)
		problems.Add(err)
		r.Comparisons = append(r.Comparisons, comparison)
	}
	for _, block := range e.Trends {
		t, unplaced, err := followTrend(block, r.Pool, histories)
		problems.Add(err)
		warnings = append(warnings, unplaced...)
		r.Trends = append(r.Trends, t)
	}
	r.Budget, err = curves.ParseBudget(r.Pool.Table, e.Budget...)
	problems.Add(e.Blame("budget", err))
	if err := problems.Err(); err != nil {
		return nil, warnings, err
	}
	r.conclude()
	if err := r.findCurves(); err != nil {
		return nil, warnings, err
	}
	return r, warnings, nil
}

// conclude works out all that follows from the comparisons. A faulty view or claim keeps its error
// to itself, so that one build can report the faults of the notes as well.
func (r *Result) conclude() {
	r.Doubts = doubt.Find(doubt.Input{
		Data:        r.Experiment.Data,
		Findings:    r.Findings,
		Derivations: r.Shaped.Derivations,
		Pool:        r.Pool,
		Comparisons: r.Comparisons,
		Compares:    r.Experiment.Compares,

		PairedByOrder: r.Shaped.PairedByOrder,
	})
	r.Views = slice.Map(r.Experiment.Views, r.bindView)
	r.Claims = slice.Map(r.Experiment.Claims, r.checkClaim)
}

// WithComparison returns a result of the same files that has just one comparison, made by a block
// from another pool. It has no trends, views or claims.
func (r *Result) WithComparison(pool *compare.Pool, block config.Compare, c *compare.Comparison) *Result {
	e := *r.Experiment
	e.Compares, e.Trends, e.Views, e.Claims = []config.Compare{block}, nil, nil, nil
	result := &Result{
		Experiment: &e, Files: r.Files, Findings: r.Findings, Shaped: r.Shaped, Censor: r.Censor,
		Pool: pool, Comparisons: []*compare.Comparison{c},
	}
	result.conclude()
	return result
}

// deriveFromCounters adds what follows from hardware counters, as minor metrics.
func deriveFromCounters(shaped *shape.Result) {
	for _, block := range explain.Formulas(shaped.Table) {
		if shaped.Apply(nil, []config.Column{block}) == nil {
			shaped.Table.FindColumn(block.Name).Minor = true
		}
	}
}

// CasesFor returns the cases that a block or note is about, given the names that it uses.
// Recording a run leaves them as they were, unless it asks for a commit, branch or machine.
func (r *Result) CasesFor(names ...string) []dataset.CaseID {
	isStamp := func(name string) bool {
		return slices.Contains([]string{trend.Commit, trend.Branch, trend.Machine}, dataset.Key(name))
	}
	if r.Unrecorded == nil || slices.ContainsFunc(names, isStamp) {
		return r.Pool.Cases
	}
	return r.Unrecorded
}

// Estimates returns a metric's value in each of some cases that has one.
func (r *Result) Estimates(column *dataset.Column, cases []dataset.CaseID) []*compare.Estimate {
	var found []*compare.Estimate
	for _, id := range cases {
		if e := r.Pool.Estimate(id, column); e != nil {
			found = append(dataset.Reserve(found, 1), e)
		}
	}
	return found
}

// Metrics returns those that have values in some cases, most important first.
func (r *Result) Metrics(cases []dataset.CaseID) []*dataset.Column {
	return slice.Filter(compare.ByImportance(r.Pool.Table.Columns, nil), func(c *dataset.Column) bool {
		return slices.ContainsFunc(cases, func(id dataset.CaseID) bool { return r.Pool.Estimate(id, c) != nil })
	})
}

// Derivation returns how a column was derived, or nil for one that was read.
func (r *Result) Derivation(c *dataset.Column) *shape.Derivation {
	for i := range r.Shaped.Derivations {
		if d := &r.Shaped.Derivations[i]; d.Column == c {
			return d
		}
	}
	return nil
}
