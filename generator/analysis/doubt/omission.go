package doubt

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/requests"
)

// vastGain is the factor from which any work is as likely to have been skipped as sped up.
const vastGain = 50

// unseenExits stands beside a large gain in a file that does not say how its command ended.
func unseenExits(in Input, c *compare.Comparison) List {
	const message = "The file of %s gives no exit status, and a command that failed early would show a gain like this."
	return aboutRows(in, c, message, func(row *compare.Row) bool {
		return gains(row, compare.SuddenGain) && omits(in.Pool, row.Candidate, dataset.ExitStatus)
	})
}

// vastGains stands beside a gain in speed from one file to another that may be too good to be true.
// The alternatives within one file may differ by any factor.
func vastGains(in Input, c *compare.Comparison) List {
	const message = "Work that failed early or was optimised away would show a gain like this. Check the output of %s."
	if u := c.Metrics[0].Unit; !u.IsTime() && !u.IsRate() || c.Metrics[0].Totalled {
		return nil
	}
	return aboutRows(in, c, message, func(row *compare.Row) bool {
		return gains(row, vastGain) && !omits(in.Pool, row.Candidate, dataset.ExitStatus) &&
			in.Pool.Source(row.Candidate) != in.Pool.Source(row.Baseline)
	})
}

func gains(row *compare.Row, factor float64) bool {
	return row.IsPaired() && row.Tendency() == compare.Better && row.Size() >= math.Log(factor)
}

// unseenFailures stands beside what is missing from a file that leaves out the tests that failed.
func unseenFailures(in Input, c *compare.Comparison) List {
	const message = "What %s lacks may have failed: its format leaves out a benchmark that raises an error."
	return aboutRows(in, c, message, func(row *compare.Row) bool {
		return row.Verdict == compare.Removed && omits(in.Pool, row.Baseline, dataset.FailedTests)
	})
}

// unseenRequests stands beside a log that is shorter than its pace explains, if it leaves out failures.
func unseenRequests(in Input, c *compare.Comparison) List {
	const message = "The log of %s has fewer requests. Its format leaves out those that got no response, so some may have failed."
	count, throughput := in.Pool.Table.FindColumn(requests.Count), in.Pool.Table.FindColumn(harness.Throughput)
	if count == nil || throughput == nil {
		return nil
	}
	return aboutRows(in, c, message, func(row *compare.Row) bool {
		ratio := func(of *dataset.Column) float64 {
			was, is := in.Pool.Estimate(row.Baseline.Case, of), in.Pool.Estimate(row.Candidate.Case, of)
			return compare.ValueOf(is) / compare.ValueOf(was)
		}
		return row.IsPaired() && omits(in.Pool, row.Candidate, dataset.Unanswered) &&
			ratio(count)*(1+compare.LargeChange) < min(1, ratio(throughput))
	})
}

// aboutRows returns a doubt for each candidate that has rows of some kind.
func aboutRows(in Input, c *compare.Comparison, message string, is func(*compare.Row) bool) List {
	var doubts List
	for _, contrast := range c.Metrics[0].Contrasts {
		rows := slice.Filter(contrast.Rows, is)
		if len(rows) > 0 {
			doubts = append(doubts, &Doubt{
				Kind:       Unrecorded,
				Message:    fmt.Sprintf(message, c.By.Describe(contrast.Candidate)),
				Where:      where(in.Pool, compare.SideEstimates(rows)),
				undermines: isAmong(rows),
			})
		}
	}
	return doubts
}

// isAmong returns a test for figures that rest on any of some rows.
func isAmong(doubted []*compare.Row) func([]*compare.Row) bool {
	set := make(map[*compare.Row]bool, len(doubted))
	for _, row := range doubted {
		set[row] = true
	}
	return func(rows []*compare.Row) bool {
		return slices.ContainsFunc(rows, func(row *compare.Row) bool { return set[row] })
	}
}

// omits reports whether an estimate's file has an omission. `run` saw for itself how each command ended.
func omits(pool *compare.Pool, e *compare.Estimate, o dataset.Omission) bool {
	source := pool.Source(e)
	return source.Omits == o && (!source.IsRound || o == dataset.Unanswered)
}

// unreadLines tells of results that are missing from every figure, since one of them may have been the best or the worst.
func unreadLines(in Input) List {
	unread := slice.Filter(in.Pool.Table.Sources, func(s *dataset.Source) bool { return s.Unread > 0 })
	if unread == nil {
		return nil
	}
	const message = "Some results could not be read, and are left out. The first is on line %d of %s."
	return List{{
		Kind:       Unrecorded,
		Message:    fmt.Sprintf(message, unread[0].Unread, unread[0].Public),
		undermines: func([]*compare.Row) bool { return false },
	}}
}
