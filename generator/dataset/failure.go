package dataset

import (
	"iter"
	"math"
	"slices"

	"benchbook/generator/vocabulary"
)

// A Failure says how the work behind a value went wrong. It never quotes the file, so it is safe to publish.
type Failure uint8

const (
	NoFailure   Failure = iota
	Failed              // the tool says so, and no more
	Crashed             // a panic, an exception or a signal
	TimedOut            // it was stopped before it finished
	NonZeroExit         // the command exited with a code other than 0
	Placeholder         // -1, 0 or infinity stands among real times
	ManyErrors          // too many of a load test's operations failed; its error rate keeps its value
	CutShort            // the output stops before it
	OtherAnswer         // a solver contradicts the baseline, or a checksum is not the baseline's
)

var failureNames = [...]string{
	"", "failed", "crashed", "timed out", "exited with an error", "gave no real value", "had too many errors",
	"was cut short", "gave another answer",
}

// String returns words that follow a benchmark's name: "timed out". Stored files hold them, so they must not change.
func (f Failure) String() string { return failureNames[f] }

// ParseFailure is the inverse of Failure.String.
func ParseFailure(s string) (Failure, bool) {
	for f, name := range failureNames {
		if name == s {
			return Failure(f), true
		}
	}
	return NoFailure, false
}

// Fail marks a row's work as failed. The row loses any value, so that no stage can take it for speed.
func (c *Column) Fail(row int, why Failure) {
	c.Set(row, math.NaN())
	if old := c.Summary(row); old != nil {
		c.summaries.Set(row, &Summary{Line: old.Line})
	}
	c.failures.Set(row, why)
}

// Void is like Fail for a row whose tool printed a value all the same.
func (c *Column) Void(row int, why Failure) {
	var summary Summary
	if c.Has(row) {
		summary.Voided = c.Value(row)
	}
	if old := c.Summary(row); old != nil {
		summary.Line = old.Line
	}
	c.Fail(row, why)
	c.SetSummary(row, math.NaN(), summary)
}

// Failure returns how a row's work failed, if it did.
func (c *Column) Failure(row int) Failure { return c.failures.At(row) }

// HasFailures reports whether any row failed.
func (c *Column) HasFailures() bool { return c.failures.Size() > 0 }

// AllFailures yields the rows that failed, in order.
func (c *Column) AllFailures() iter.Seq2[int, Failure] { return c.failures.All() }

// HasFailures reports whether any row failed in any column.
func (t *Table) HasFailures() bool { return slices.ContainsFunc(t.Columns, (*Column).HasFailures) }

// Fail marks a row as failed in every column that t has so far.
func (t *Table) Fail(row int, why Failure) {
	for _, c := range t.Columns {
		c.Fail(row, why)
	}
}

// FindAnswers returns the column of a home-made table that holds each run's answer, or nil. Beside
// a "result", a "status" is the answer that was expected.
func FindAnswers(dimensions []*Dimension) *Dimension {
	for _, names := range [...]vocabulary.List{vocabulary.Solutions, vocabulary.Endings} {
		for _, d := range dimensions {
			if d.Why != "" && d.Why != AsAsked && names.Names(d.Name) {
				return d
			}
		}
	}
	return nil
}
