package recorded

import (
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/hyperfine"
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// Format 1 has no failures. It kept the time of failed work, with any status or exit code beside it.

// recoverFailures fails the rows that reading their results would fail today, and drops what said so.
func recoverFailures(r *Run) {
	t := r.Table
	failures := make([]dataset.Failure, t.Len())
	note := func(name string, cell func(row int) string) bool {
		found := outcomes(r, name, cell)
		for row, why := range found {
			failures[row] = max(failures[row], why)
		}
		return found != nil
	}
	r.Labels = slices.DeleteFunc(r.Labels, func(l dataset.Label) bool {
		return note(l.Name, func(int) string { return l.Value })
	})
	for _, d := range t.Dimensions {
		if note(d.Name, func(row int) string { return r.label(d.Name, row) }) {
			t.Relabel(d.Name, func(int) string { return "" })
		}
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c *dataset.Column) bool {
		return len(t.Columns) > 1 && !c.Unit.Known() && note(c.Name, func(row int) string { return cellOf(c, row) })
	})
	for row, why := range failures {
		if why != dataset.NoFailure {
			t.Fail(row, why)
		}
	}
	// A home-made 0 is left to markHomeMade.
	isTools := func(c *dataset.Column) bool { return c.Header == "" && !c.Additive }
	harness.FailPlaceholders(slice.Filter(t.Columns, isTools))
}

// label returns a row's value in a dimension, which may be one that every row shares.
func (r *Run) label(name string, row int) string {
	for _, l := range slices.Concat(r.Labels, r.Table.Labels(r.Table.Cases[row])) {
		if l.Name == name {
			return l.Value
		}
	}
	return ""
}

func cellOf(c *dataset.Column, row int) string {
	if !c.Has(row) {
		return ""
	}
	return strconv.FormatFloat(c.Value(row), 'f', -1, 64)
}

// outcomes returns how each row failed by its cell in a column, or nil if the column says more than
// that. It asks the reader of home-made tables, so that the two agree.
func outcomes(r *Run, name string, cell func(row int) string) []dataset.Failure {
	const names = vocabulary.Outcomes + vocabulary.ExitCodes + vocabulary.Checks + vocabulary.Verdicts +
		vocabulary.Failures + vocabulary.TimeoutPhrases + vocabulary.Mishaps
	if !names.In(name) {
		return nil
	}
	part := &layout.Part{}
	for row := range r.Table.Len() {
		text := cell(row)
		if name == dataset.ExitCode && text == "not 0" {
			text = "2" // hyperfine's console does not say which
		} else if name == dataset.ExitCode && text == "1" && hyperfine.MayAnswer(r.label(dataset.Benchmark, row)) {
			text = "0"
		}
		part.Rows = append(part.Rows, layout.Row{Line: 1, Cells: []string{"1.5", text}})
	}
	doc := source.New("", "\n", source.Options{})
	infer.Table(doc, "", []infer.Column{{Name: "time (s)", Role: infer.Metric}, {Name: name}}, part)
	if len(doc.Tables) != 1 {
		return nil
	}
	t := doc.Tables[0]
	if t.Len() != r.Table.Len() || len(t.Columns) != 1 || t.FindDimension(name) != nil {
		return nil
	}
	failures := make([]dataset.Failure, t.Len())
	for row, why := range t.Columns[0].AllFailures() {
		failures[row] = why
	}
	return failures
}
