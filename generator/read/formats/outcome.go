package formats

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
)

// errorRate is the metric for the share of operations that failed, in percent.
const errorRate = "error rate"

// strayErrorRate is the share, in percent, below which errors are shown but not judged.
// One error against two in a million requests is no regression.
const strayErrorRate = 0.1

// maxErrorRate is the share of failed operations, in percent, past which a run counts as failed.
// Errors are often answered faster than work is, so such a run's speed says little.
const maxErrorRate = 5

// failure returns how the tool says that a row's work failed, if it does.
func (r *row) failure() dataset.Failure {
	for _, f := range r.outcomes {
		if f.name != failureField || slices.Contains([]string{"0", "false"}, f.text) || isAbsent(f.text) {
			continue
		}
		if v, ok := number.Parse(f.text, '.'); ok && v == 0 {
			continue
		}
		if why, ok := dataset.ParseFailure(f.text); ok {
			return why
		}
		return dataset.Failed
	}
	return dataset.NoFailure
}

// A tally counts a row's operations.
type tally struct {
	failed, total float64
	line          int // of the first count of failures, or else of any count
}

func (r *row) tally(decimal byte) tally {
	var t tally
	var succeeded, attempted, unanswered, irregular, expectedBytes, receivedBytes float64
	for _, f := range r.outcomes {
		count, ok := parseCount(f.text, decimal)
		if !ok {
			continue
		}
		failed := t.failed
		switch f.name {
		case failureField:
			continue
		case expectedBytesField:
			expectedBytes = count
			continue
		case receivedBytesField:
			receivedBytes = count
			continue
		case failedField:
			t.failed += count
		case unansweredField:
			t.failed, unanswered = t.failed+count, unanswered+count
		case irregularField:
			irregular = count
		case succeededField:
			succeeded += count
		case attemptedField:
			attempted = count
		}
		if t.line == 0 || failed == 0 && (t.failed > 0 || f.name == irregularField && count > 0) {
			t.line = f.line
		}
	}
	if expectedBytes > 0 && receivedBytes == (attempted-irregular)*expectedBytes {
		t.failed = max(t.failed, irregular)
	} else if irregular > 0 && t.failed == 0 {
		return t // they may have been errors, so the rate is unknown
	}
	// A count of failures alone says nothing of their share.
	if has(r.outcomes, succeededField) || has(r.outcomes, attemptedField) {
		t.total = max(attempted+unanswered, succeeded+t.failed)
	}
	return t
}

// parseCount reads "1 200", or "32k".
func parseCount(text string, decimal byte) (float64, bool) {
	digits := strings.TrimRight(text, "kKM")
	count, ok := number.Parse(digits, decimal)
	multiple, _ := unit.Multiple(text[len(digits):])
	return count * multiple, ok && count >= 0
}

// rate returns the share of the operations that failed, in percent, if that is known.
func (t tally) rate() (float64, bool) {
	rate := 100 * (t.failed / t.total)
	return rate, t.total > 0 && rate >= 0 && rate <= 100
}
