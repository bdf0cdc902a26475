package shape

import (
	"math"
	"slices"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
)

// An operand is one metric's part in a formula at one row.
type operand struct {
	centre  float64
	summary *dataset.Summary // nil for a plain number
	failure dataset.Failure
}

func operandAt(c *dataset.Column, row int) operand {
	return operand{centre: c.Centre(row), summary: c.Summary(row), failure: c.Failure(row)}
}

// An evaluator fills a column from a formula, and carries its operands' uncertainty through.
type evaluator struct {
	formula *formula.Value
	column  *dataset.Column

	operands []operand // one for each of formula.Own
	given    []float64
}

func newEvaluator(v *formula.Value, c *dataset.Column) *evaluator {
	return &evaluator{formula: v, column: c, operands: make([]operand, len(v.Own)), given: make([]float64, len(v.Own))}
}

// evaluateRows evaluates the formula on each row's own values.
func (e *evaluator) evaluateRows(rows int) {
	for row := range rows {
		for i, c := range e.formula.Own {
			e.operands[i] = operandAt(c, row)
		}
		e.evaluate(row)
	}
}

// evaluate gives a row its value from e.operands.
func (e *evaluator) evaluate(row int) {
	var first *dataset.Summary
	for i, o := range e.operands {
		if o.failure != dataset.NoFailure {
			e.column.Fail(row, o.failure)
			return
		}
		e.given[i] = o.centre
		if first == nil {
			first = o.summary
		}
	}
	if e.formula.LacksFailedWork(row) {
		// Rows that did their own work have not failed, but there is no value to give them.
		for _, c := range e.formula.Metrics {
			if why := c.Failure(row); why != dataset.NoFailure {
				e.column.Fail(row, why)
			}
		}
		return
	}
	value := e.formula.With(row, e.given)
	e.column.Set(row, value)
	// What is read from other rows has noise too, so an error from this row alone would be too small.
	if first == nil || math.IsNaN(value) || e.formula.ReadsOtherRows {
		return
	}
	summary := dataset.Summary{Line: first.Line, N: first.N}
	summary.Approximate = slices.ContainsFunc(e.operands, func(o operand) bool {
		return o.summary != nil && o.summary.Approximate
	})
	if runs := e.overRuns(row); runs != nil {
		summary.Samples = runs
		if first.Processes != nil {
			summary.Processes = slices.Repeat([]int{1}, len(runs))
		}
		value = stats.Median(slices.Clone(runs))
	} else {
		e.addErrors(row, &summary)
	}
	e.column.SetSummary(row, value, summary)
}

// overRuns evaluates the formula on each run in turn. It returns nil unless every operand that has
// a summary has as many runs as the others, and each gives a number.
func (e *evaluator) overRuns(row int) []float64 {
	runs, count := make([][]float64, len(e.operands)), 0
	for i, o := range e.operands {
		if o.summary == nil {
			continue
		}
		runs[i] = o.summary.Runs()
		if runs[i] == nil || count > 0 && len(runs[i]) != count {
			return nil
		}
		count = len(runs[i])
	}
	results, given := make([]float64, count), slices.Clone(e.given)
	for run := range results {
		for i := range runs {
			if runs[i] != nil {
				given[i] = runs[i][run]
			}
		}
		results[run] = e.formula.With(row, given)
	}
	if slices.ContainsFunc(results, math.IsNaN) {
		return nil
	}
	return results
}

// addErrors gives a summary the first-order error of the formula, if the operands' errors are of one kind.
// They add whole, not in quadrature, since figures of one run may move together.
func (e *evaluator) addErrors(row int, sum *dataset.Summary) {
	var total dataset.Summary
	for i, o := range e.operands {
		s := o.summary
		if s == nil {
			continue
		}
		isLike := total.Kind == dataset.NoError || s.Kind == total.Kind && s.Confidence == total.Confidence
		if s.Kind == dataset.NoError || !isLike {
			return
		}
		total.Kind, total.Confidence = s.Kind, s.Confidence
		total.Error += math.Abs(e.slope(row, i)) * max(s.Error, (s.High-s.Low)/2)
		sum.N = min(sum.N, s.N)
	}
	if !math.IsNaN(total.Error) {
		sum.Kind, sum.Confidence, sum.Error = total.Kind, total.Confidence, total.Error
	}
}

// slope returns the formula's derivative in one operand.
func (e *evaluator) slope(row, operand int) float64 {
	const step = 1e-6
	centre := e.given[operand]
	h := step * max(math.Abs(centre), step)
	e.given[operand] = centre + h
	above := e.formula.With(row, e.given)
	e.given[operand] = centre - h
	below := e.formula.With(row, e.given)
	e.given[operand] = centre
	return (above - below) / (2 * h)
}
