package requests

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/vocabulary"
)

// An outcome reports whether a cell says that its request failed.
type outcome func(cell string) bool

// httpFailed follows vegeta and k6, for which only 2xx and 3xx succeed. Three digits compare as text.
func httpFailed(cell string) bool {
	return len(cell) < 3 || cell[0] < '1' || cell[0] > '3' || len(cell) > 3 && cell[3] != ' ' && cell[3] != '.'
}

func isHTTPStatus(cell string) bool {
	digits, _, _ := strings.Cut(cell, " ")
	code, err := strconv.ParseFloat(digits, 64)
	return err == nil && code >= 100 && code < 600
}

func isSuccess(cell string) bool {
	return (vocabulary.Successes + vocabulary.Affirmatives).Has(strings.ToLower(cell))
}

func flagFailed(cell string) bool { return !isSuccess(cell) }

func faultFailed(cell string) bool {
	return cell != "" && !vocabulary.Negatives.Has(strings.ToLower(cell))
}

// codeFailed reads an exit code, or a word such as gRPC's "OK" or "UNAVAILABLE".
func codeFailed(cell string) bool { return cell != "0" && (cell == "1" || !isSuccess(cell)) }

func wordFailed(cell string) bool { return vocabulary.Failures.In(cell) }

// endings sums up what a table's columns say of how its requests ended.
type endings struct{ known, byHTTP bool }

// add is like outcomeOf, and takes note of the column.
func (e *endings) add(name string, values []string) outcome {
	failed := outcomeOf(name, values)
	if failed != nil {
		e.known = true
		e.byHTTP = e.byHTTP || slices.ContainsFunc(values, isHTTPStatus)
	}
	return failed
}

// mayBeOutcome reports whether a name is that of an outcome, given the right values.
func mayBeOutcome(name string) bool { return outcomeOf(name, []string{"200"}) != nil }

// outcomeOf returns how to read a column with a name and some of its values, or nil if it says
// nothing of failure, as a "result" of "hit" or "miss" does not.
func outcomeOf(name string, values []string) outcome {
	words := vocabulary.Split(name).Without(vocabulary.Auxiliaries)
	switch {
	case words.Are(vocabulary.Flags):
		return flagFailed
	case words.Are(vocabulary.Faults):
		return faultFailed
	case !words.Are(vocabulary.Statuses) && !words.EndIn(" status "):
		return nil
	case slices.ContainsFunc(values, isHTTPStatus):
		return httpFailed
	case slices.ContainsFunc(values, func(cell string) bool { return !codeFailed(cell) }):
		return codeFailed
	case slices.ContainsFunc(values, wordFailed):
		return wordFailed
	}
	return nil
}
