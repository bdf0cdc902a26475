package analysis

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// A Standing says what a re-run made of one result. A larger one is worse news for the write-up.
type Standing uint8

const (
	Held        Standing = iota
	Smaller              // the same way, by under half as much
	Unconfirmed          // too noisy to say
	NotMeasured
	Appeared // a change or a failure where there was none
	Overturned
)

// A Rerun is a later measurement, set against the one that was written up.
type Rerun struct {
	config.Rerun
	Result *Result
	// Checks has each result that changed in either, or each value if nothing is compared. The worst are first.
	Checks []Check
	// Broken are the claims that are false of it.
	Broken []Claim
}

// A Check is one result, then and in a re-run. It is of a change, or else of a value.
type Check struct {
	Standing            Standing
	Change, ChangeAgain compare.Result    // ChangeAgain is zero if it was not measured
	Value, ValueAgain   *compare.Estimate // ValueAgain is nil if it was not measured
}

// Standing returns the worst that the re-run made of any result or claim.
func (r *Rerun) Standing() Standing {
	switch {
	case r.Broken != nil:
		return Overturned
	case r.Checks == nil:
		return Held
	}
	return r.Checks[0].Standing
}

// WithRerun returns a copy of r that also has a re-run.
func (r *Result) WithRerun(block config.Rerun, again *Result) *Result {
	rerun := Rerun{Rerun: block, Result: again}
	for i, c := range r.Comparisons {
		rerun.Checks = append(rerun.Checks, checkChanges(c, again.Comparisons[i])...)
	}
	if len(r.Comparisons) == 0 {
		rerun.Checks = r.checkValues(again)
	}
	slices.SortStableFunc(rerun.Checks, func(a, b Check) int { return int(b.Standing) - int(a.Standing) })
	for _, claim := range again.Claims {
		if claim.Err != nil || len(claim.Against) > 0 || len(claim.For) == 0 {
			rerun.Broken = append(rerun.Broken, claim)
		}
	}
	with := *r
	with.Reruns = append(slices.Clip(r.Reruns), rerun)
	return &with
}

// A caseKey names a value or a change alike in two tables.
type caseKey struct{ metric, side, labels string }

// labelsOf leaves out circumstances that are constant, since a re-run may be on another machine.
func labelsOf(dimensions []*dataset.Dimension, id dataset.CaseID) string {
	var labels []string
	for _, d := range dimensions {
		if value := d.Value(id); value != "" && (!d.Context || len(d.Values) > 2) {
			labels = append(labels, dataset.Key(d.Name)+"="+value)
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, "\x00")
}

func changeKey(r compare.Result) caseKey {
	m := r.Contrast.Metric
	key := caseKey{metric: dataset.Key(m.Name), side: r.Contrast.Candidate}
	if r.Row != nil {
		key.labels = labelsOf(m.Comparison.Paired, r.Row.Case())
	}
	return key
}

func checkChanges(first, again *compare.Comparison) (checks []Check) {
	byKey := map[caseKey]compare.Result{}
	for _, m := range again.Metrics {
		for result := range m.Results {
			byKey[changeKey(result)] = result
		}
	}
	for _, m := range first.Metrics {
		for was := range m.Results {
			is := byKey[changeKey(was)]
			if standing, matters := standingOf(was.Change, is.Change); matters {
				checks = append(checks, Check{Standing: standing, Change: was, ChangeAgain: is})
			}
		}
	}
	return checks
}

// standingOf reports false where neither measurement found anything. is may be nil.
func standingOf(was, is *compare.Change) (standing Standing, matters bool) {
	isPaired := func(c *compare.Change) bool {
		return c != nil && c.Verdict != compare.Added && c.Verdict != compare.Removed
	}
	hadFound := was.Tendency().IsChange() || was.Verdict == compare.Failed
	switch {
	case !isPaired(is):
		return NotMeasured, isPaired(was)
	case !hadFound:
		return Appeared, is.Verdict.IsChange() || is.Verdict == compare.Failed || is.Alarming()
	case was.Verdict == compare.Failed || is.Verdict == compare.Failed:
		if was.Verdict == is.Verdict {
			return Held, true
		}
		return Overturned, true
	}
	isSameWay := is.Difference != 0 && (is.Difference > 0) == (was.Difference > 0)
	isSmall := !isSameWay || is.Size() < was.Size()/2
	isRuledOut := is.Verdict == compare.Same || was.Ratio < is.Low || was.Ratio > is.High
	switch {
	case is.Tendency().IsChange() && !isSameWay:
		return Overturned, true
	case is.Tendency().IsChange() && isSmall:
		return Smaller, true
	case is.Tendency().IsChange():
		return Held, true
	case isSmall && isRuledOut:
		return Overturned, true
	}
	return Unconfirmed, true
}

// checkValues takes a value to have held if it moved by less than a large change.
func (r *Result) checkValues(again *Result) (checks []Check) {
	keyOf := func(in *Result, e *compare.Estimate) caseKey {
		return caseKey{metric: dataset.Key(e.Column.Name), labels: labelsOf(in.Pool.Table.Dimensions, e.Case)}
	}
	byKey := map[caseKey]*compare.Estimate{}
	for _, column := range again.Pool.Table.Columns {
		for _, e := range again.Estimates(column, again.Pool.Cases) {
			byKey[keyOf(again, e)] = e
		}
	}
	for _, column := range r.Pool.Table.Columns {
		if column.Minor {
			continue
		}
		for _, was := range r.Estimates(column, r.Pool.Cases) {
			is := byKey[keyOf(r, was)]
			checks = append(checks, Check{Standing: valueStanding(was, is), Value: was, ValueAgain: is})
		}
	}
	return checks
}

func valueStanding(was, is *compare.Estimate) Standing {
	if is == nil {
		return NotMeasured
	}
	factor, converts := is.Column.Unit.To(was.Column.Unit)
	value := is.Value * factor
	switch {
	case !converts:
		return NotMeasured
	case math.Abs(value-was.Value) <= compare.LargeChange*min(math.Abs(value), math.Abs(was.Value)):
		return Held
	case is.Low*factor <= was.High && was.Low <= is.High*factor:
		return Unconfirmed
	}
	return Overturned
}
