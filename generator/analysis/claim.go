package analysis

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// A Claim is a conclusion, with the data that it was checked against.
type Claim struct {
	config.Claim
	For, Against []Evidence
	// Dimensions tell the cases of plain data apart, if the claim is about those.
	Dimensions []*dataset.Dimension
	// Err says why the claim could not be checked. One that is merely false has none.
	Err error
}

// Evidence is one thing that a claim was checked on: a value of plain data, or else an outcome.
type Evidence struct {
	Estimate *compare.Estimate
	Failure  compare.Failure // of the estimate's case
	Outcome
}

// failed reports whether the work that a claim would speak well of failed.
func (e Evidence) failed() bool {
	switch {
	case e.Row != nil:
		return e.Row.Failures != nil && e.Row.Failures.Candidate.Any()
	case e.Summary != nil:
		return e.Summary.Verdict == compare.Failed
	}
	return e.Failure.Any()
}

func (r *Result) checkClaim(block config.Claim) Claim {
	claim := Claim{Claim: block}
	b := r.binder(block.Place)
	comparisons, err := r.comparisons(block.Of)
	if err != nil {
		claim.Err = block.Blame("of", err)
		return claim
	}

	var scope formula.Scope
	var evidence func(i int) Evidence
	named := formula.Names(block.Where)
	isAboutValues := block.Of == "" && slices.Contains(formula.Names(block.Holds), "value")
	if len(comparisons) == 0 || isAboutValues {
		cases := r.CasesFor(named...)
		var estimates []*compare.Estimate
		for _, column := range b.table.Columns {
			estimates = append(estimates, r.attempts(column, cases)...)
		}
		claim.Dimensions = dataset.Distinguishing(b.table.Dimensions, cases)
		scope = estimateScope(b.table, estimates)
		evidence = func(i int) Evidence {
			e := estimates[i]
			return Evidence{Estimate: e, Failure: r.Pool.Failure(e.Case, e.Column)}
		}
	} else {
		outcomes := claimableOutcomes(comparisons, named)
		scope = outcomeScope(b.table, outcomes)
		evidence = func(i int) Evidence { return Evidence{Outcome: outcomes[i]} }
	}

	where := b.conditionOver("where", block.Where, scope)
	holds := b.conditionOver("holds", block.Holds, scope)
	if len(b.problems) > 0 {
		claim.Err = b.problems
		return claim
	}
	// Otherwise a crash would bear out verdict != "worse".
	allowsFailure := slices.Contains(formula.Texts(block.Holds), string(compare.Failed))
	for i := range scope.Rows {
		switch {
		case !where(i):
		case holds(i) && (allowsFailure || !evidence(i).failed()):
			claim.For = append(claim.For, evidence(i))
		default:
			claim.Against = append(claim.Against, evidence(i))
		}
	}
	return claim
}

// attempts is like Estimates, but also has one with no value for each case that failed in every run.
func (r *Result) attempts(column *dataset.Column, cases []dataset.CaseID) []*compare.Estimate {
	found := r.Estimates(column, cases)
	for _, id := range cases {
		if r.Pool.Failure(id, column).All() {
			found = append(found, &compare.Estimate{Case: id, Column: column, Value: math.NaN()})
		}
	}
	return found
}

// claimableOutcomes returns every row of some comparisons. It adds totals and geomeans only if a
// claim's where names summary, and those of groups only if it names what they are grouped by.
func claimableOutcomes(comparisons []*compare.Comparison, named []string) []Outcome {
	isNamed := func(d *dataset.Dimension) bool {
		return slices.ContainsFunc(named, func(name string) bool { return dataset.SameName(name, d.Name) })
	}
	var outcomes []Outcome
	for _, c := range comparisons {
		for _, m := range c.Metrics {
			for _, contrast := range m.Contrasts {
				outcomes = append(outcomes, rowOutcomes(contrast.Rows)...)
				if !slices.Contains(named, "summary") {
					continue
				}
				for _, s := range append([]*compare.Aggregate{contrast.Overall}, contrast.Groups...) {
					if s.Group == nil || slices.ContainsFunc(s.Group, isNamed) {
						outcomes = append(outcomes, Outcome{Summary: s})
					}
				}
			}
		}
	}
	return outcomes
}

func rowOutcomes(rows []*compare.Row) []Outcome {
	return slice.Map(rows, func(row *compare.Row) Outcome { return Outcome{Row: row} })
}
