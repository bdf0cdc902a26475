package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/vocabulary"
)

// A Failure counts the rows of one case whose work failed. The zero Failure is none.
type Failure struct {
	Why        dataset.Failure // of the first
	Runs, Of   int
	isBorrowed bool // only another metric says so
}

// Any reports whether any run failed.
func (f Failure) Any() bool { return f.Runs > 0 }

// All reports whether every run failed.
func (f Failure) All() bool { return f.Any() && f.Runs == f.Of }

// String returns words that follow a benchmark's name: "timed out in 2 of 10 runs".
func (f Failure) String() string {
	if f.Any() && !f.All() {
		return fmt.Sprintf("%s in %d of %d runs", f.Why, f.Runs, f.Of)
	}
	return f.Why.String()
}

// Failure returns how a case's work failed, as far as that concerns a metric.
// A row that failed and has no value at all failed in every metric.
func (p *Pool) Failure(c dataset.CaseID, column *dataset.Column) Failure {
	if !p.failing[c] {
		return Failure{}
	}
	f := Failure{isBorrowed: true}
	for _, row := range p.CaseRows(c) {
		why := column.Failure(int(row))
		if why != dataset.NoFailure {
			f.isBorrowed = false
		} else if !column.Has(int(row)) {
			why = wholeFailure(p.Table, int(row))
		}
		if why != dataset.NoFailure || column.Has(int(row)) {
			f.Of++
		}
		if why != dataset.NoFailure {
			f.Runs++
		}
		if f.Why == dataset.NoFailure {
			f.Why = why
		}
	}
	if !f.Any() {
		return Failure{}
	}
	return f
}

func wholeFailure(t *dataset.Table, row int) (why dataset.Failure) {
	for _, column := range t.Columns {
		if column.Has(row) {
			return dataset.NoFailure
		}
		why = max(why, column.Failure(row))
	}
	return why
}

// failingCases returns the cases in which any row failed.
func failingCases(t *dataset.Table) map[dataset.CaseID]bool {
	failing := map[dataset.CaseID]bool{}
	for _, column := range t.Columns {
		for row := range column.AllFailures() {
			failing[t.Cases[row]] = true
		}
	}
	return failing
}

// A FailedCase is a case whose work failed in some metric.
type FailedCase struct {
	Case   dataset.CaseID
	Column *dataset.Column // the first such metric
	Failure
}

// Failures lists the cases whose work failed, in order.
func (p *Pool) Failures() (failed []FailedCase) {
	if len(p.failing) == 0 {
		return nil
	}
	for _, c := range p.Cases {
		for _, column := range p.Table.Columns {
			if f := p.Failure(c, column); f.isOwn() {
				failed = append(failed, FailedCase{c, column, f})
				break
			}
		}
	}
	return failed
}

// FailedSides returns the cases that failed behind some rows of one comparison. References do not count.
func (p *Pool) FailedSides(rows []*Row) (cases []dataset.CaseID) {
	if len(rows) == 0 || len(p.failing) == 0 {
		return nil
	}
	c := rows[0].Contrast.Metric.Comparison
	type side struct {
		pair int
		name string
	}
	pairs, failed := dataset.NewGrouper(c.Paired), map[side]bool{}
	for _, row := range rows {
		if f := row.Failures; f != nil && !row.Reference {
			pair := pairs.Group(row.Case())
			failed[side{pair, c.Baseline}] = f.Baseline.Any()
			failed[side{pair, row.Contrast.Candidate}] = f.Candidate.Any()
		}
	}
	for _, id := range p.Cases {
		if p.failing[id] && failed[side{pairs.Group(id), c.By.Value(id)}] {
			cases = append(cases, id)
		}
	}
	return cases
}

func (f Failure) isOwn() bool { return f.Any() && !f.isBorrowed }

// Failures says how each side of a row failed. One of them may be none.
type Failures struct{ Baseline, Candidate Failure }

// IsNew reports whether the candidate failed where the baseline did not, or plainly more often.
func (f *Failures) IsNew() bool {
	was, is := f.Baseline, f.Candidate
	switch {
	case !is.Any() || was.All():
		return false
	case !was.Any() || is.All():
		return true
	}
	return stats.AtLeast(is.Runs, is.Of, float64(was.Runs)/float64(was.Of)) < Alpha
}

// FailureText says which sides of a row failed, and how: "new timed out". It is empty if neither did.
func (r *Row) FailureText() string {
	if r.Failures == nil {
		return ""
	}
	var sides []string
	if f := r.Failures.Candidate; f.Any() {
		sides = append(sides, r.Contrast.Candidate+" "+f.String())
	}
	if f := r.Failures.Baseline; f.Any() {
		sides = append(sides, r.Contrast.Metric.Comparison.Baseline+" "+f.String())
	}
	return strings.Join(sides, ", and ")
}

// Failed lists the rows in which either side's work failed, each case once, whatever the metric.
// References do not count.
func (c *Comparison) Failed() (rows []*Row) {
	places := map[rowKey]int{}
	for _, m := range c.Metrics {
		for _, contrast := range m.Contrasts {
			for _, row := range contrast.Rows {
				if row.Failures == nil || row.Reference {
					continue
				}
				k := row.key()
				i, isListed := places[k]
				switch {
				case !isListed:
					places[k], rows = len(rows), append(rows, row)
				case row.Failures.IsNew() && !rows[i].Failures.IsNew():
					rows[i] = row
				}
			}
		}
	}
	return rows
}

// failureBesideBaseline returns a failure of the candidate that only the baseline shows.
func (r *Row) failureBesideBaseline(p *Pool) dataset.Failure {
	switch {
	case r.Baseline == nil || r.Candidate == nil:
		return dataset.NoFailure
	case r.fellToZero(p):
		return dataset.Placeholder
	case r.isContradicted():
		return dataset.OtherAnswer
	case p.turnedToErrors(r.Baseline, r.Candidate):
		return dataset.ManyErrors
	case r.stoppedAtComplaint(p):
		return dataset.Failed
	}
	return dataset.NoFailure
}

func failureOfAll(e *Estimate, why dataset.Failure) Failure {
	runs := max(e.N, 1)
	return Failure{Why: why, Runs: runs, Of: runs}
}

// SuddenGain is the factor from which a command that failed early is as likely as a faster one.
const SuddenGain = 3

// stoppedAtComplaint reports whether only the candidate's last words were an error, and it ended far sooner.
func (r *Row) stoppedAtComplaint(p *Pool) bool {
	complained := func(e *Estimate) bool {
		lines := p.Source(e).Complaints
		return lines != nil && slices.ContainsFunc(p.CaseRows(e.Case), func(row int32) bool {
			return slices.Contains(lines, p.Table.Lines[row])
		})
	}
	was, is := r.Baseline, r.Candidate
	isSooner := was.Value >= SuddenGain*is.Value && is.Column.Unit.IsTime() && !is.Column.Minor
	return isSooner && complained(is) && !complained(was)
}

// isContradicted reports whether one side solved the problem that the other found to have no solution.
func (r *Row) isContradicted() bool {
	d := dataset.FindAnswers(r.Contrast.Metric.Comparison.Descriptors)
	contradicts := func(yes, no *Estimate) bool {
		return vocabulary.Solvables.Names(d.Value(yes.Case)) && vocabulary.Unsolvables.Names(d.Value(no.Case))
	}
	return d != nil && (contradicts(r.Baseline, r.Candidate) || contradicts(r.Candidate, r.Baseline))
}

// fellToZero reports whether the candidate took no time, or -1, where the baseline took several ticks of
// its clock. Among such coarse times, only the other side can tell a 0 from a fast result.
// Alternatives within one file are left to its reader, since they may differ by any factor.
func (r *Row) fellToZero(p *Pool) bool {
	const ticks = 4
	was, is := r.Baseline, r.Candidate
	if is.Value > 0 || !is.Column.TakesTime() {
		return false
	}
	if is.Approximate || !is.constant && is.Samples != nil || is.Value != math.Trunc(is.Value) {
		return false
	}
	step := stats.Step([]float64{was.Value}, 1, 0)
	return was.Value > 0 && was.Value >= ticks*step && p.Source(was) != p.Source(is)
}

// markFailed keeps failed work from passing for speed. Of the runs that remain, only bad news is kept.
func (c *Change) markFailed(isNew bool) {
	switch {
	case c.Tendency() != Worse:
		*c = newChange(math.NaN(), math.NaN())
		c.Verdict = Failed
	case isNew || c.Verdict != Worse:
		c.Verdict, c.Leans = Failed, Worse
	}
}
