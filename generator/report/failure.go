package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/report/plot"
)

// A failedCase is a case's name, which may be empty, and how its work failed.
type failedCase struct {
	name string
	compare.Failure
	id dataset.CaseID // unless it stands for several sides
}

// failures says what work failed, which comes before anything that is said of speed.
func (r *Report) failures() Text {
	if len(r.Comparisons) == 0 {
		return r.failedCases()
	}
	c := r.Comparisons[0]
	rows := c.Failed()
	if rows == nil {
		return nil
	}
	dimensions := dataset.Distinguishing(c.Paired, comparedCases(c))
	bySide, seen := map[string][]failedCase{}, map[int]bool{}
	for _, row := range rows {
		name := dataset.DescribeCase(row.Case(), dimensions)
		if f := row.Failures.Candidate; f.Any() {
			bySide[row.Contrast.Candidate] = append(bySide[row.Contrast.Candidate], failedCase{name: name, Failure: f})
		}
		if f := row.Failures.Baseline; f.Any() && !seen[row.Pair] {
			bySide[c.Baseline], seen[row.Pair] = append(bySide[c.Baseline], failedCase{name: name, Failure: f}), true
		}
	}
	var sentences []Text
	sides := append(slices.Clone(c.Candidates), c.Baseline)
	sides = slices.DeleteFunc(sides, func(side string) bool { return bySide[side] == nil })
	for len(sides) > 0 {
		// Candidates that failed alike share a sentence.
		cases, alike := bySide[sides[0]], 1
		for alike < min(len(sides), maxTold) && sides[alike] != c.Baseline && slices.Equal(bySide[sides[alike]], cases) {
			alike++
		}
		names := slice.Map(sides[:alike], func(side string) Text { return say("{}", name(r.shortSide(c, side))) })
		opening := append(list(names), plain(" failed"))
		sides, cases = sides[alike:], withoutWholeRun(cases)
		if cases[0].name != "" {
			opening = append(opening, plain(" in "))
		}
		sentences = append(sentences, append(opening, listFailures(cases, max(1, maxTold/len(bySide)))...))
		if len(sentences) == maxTold && len(sides) > 1 {
			return joined(append(sentences, say(fmt.Sprintf("So did %d others.", len(sides))))...)
		}
	}
	return joined(sentences...)
}

// failedCases is failures for results that are not compared.
func (r *Report) failedCases() Text {
	cases := r.failedWork()
	if cases == nil || len(r.Trends) > 0 {
		return nil
	}
	if cases[0].name == "" {
		return append(say("The run failed"), listFailures(cases, maxTold)...)
	}
	return append(say("The run failed in "), listFailures(cases, maxTold)...)
}

// failedWork names every case whose work failed, with its side if it has one.
func (r *Report) failedWork() []failedCase {
	failed := r.Pool.Failures()
	if failed == nil {
		return nil
	}
	dimensions := dataset.Distinguishing(r.Pool.Table.Dimensions, r.Pool.Cases)
	return withoutWholeRun(slice.Map(failed, func(f compare.FailedCase) failedCase {
		return failedCase{dataset.DescribeCase(f.Case, dimensions), f.Failure, f.Case}
	}))
}

// maxFailedRows leaves a chart room for its results. The last of so many rows counts the rest.
const maxFailedRows = 6

// drawFailures adds the failures to a chart. They have no value, so each is a row of words, or a
// mark at its size along lines.
func (r *Report) drawFailures(c *plot.Chart) {
	failed := slice.Filter(r.failedWork(), func(f failedCase) bool { return f.name != "" })
	switch {
	case len(failed) == 0 || len(c.Panels) == 0:
	case c.Kind == plot.Ratio:
		prependFailures(&c.Panels[0], slice.Map(failed, r.withoutCandidate))
	case c.Kind == plot.Bars, c.Kind == plot.Samples:
		if panel := c.Panels[0]; len(panel.Points) > len(panel.Categories) {
			c.Panels = slices.Insert(c.Panels, 0, plot.Panel{}) // or each would be as tall as a group of bars
		}
		prependFailures(&c.Panels[0], failed)
	case c.Kind == plot.Lines && c.Panels[0].Categories == nil:
		for _, d := range dataset.WithSizes(r.Pool.Table.Dimensions) {
			for _, f := range slice.First(failed, maxTold) {
				if x, ok := d.Size(f.id); ok && d.Name == c.X.Title {
					c.Panels[0].Marks = append(c.Panels[0].Marks, plot.Mark{X: x, Label: f.name + " " + f.String(), Tone: plot.Worse})
				}
			}
		}
	}
}

// withoutCandidate names a failure of the only candidate as the other rows of a chart of ratios are named.
func (r *Report) withoutCandidate(f failedCase) failedCase {
	c := r.Comparisons[0]
	if len(c.Candidates) == 1 && c.By.Value(f.id) == c.Candidates[0] {
		f.name = cmp.Or(dataset.DescribeCase(f.id, dataset.Distinguishing(c.Paired, comparedCases(c))), f.name)
	}
	return f
}

func hasFailed(row *compare.Row) bool { return row.Failures != nil && !row.Reference }

// failedMarks returns a mark with no value for each case of a view that failed in every run.
func (v *viewer) failedMarks(column *dataset.Column) (marks []mark) {
	cases := v.data.Cases
	if v.data.Comparison != nil {
		cases = v.Pool.FailedSides(v.data.Rows[column])
	}
	for _, id := range cases {
		if f := v.Pool.Failure(id, column); f.All() {
			marks = append(marks, mark{id, plot.Point{Value: math.NaN(), Failure: f.String()}})
		}
	}
	return marks
}

// labelShortStacks moves failures from a stack's parts to its label, since the stack looks the faster for them.
func labelShortStacks(c *plot.Chart) {
	isMissing := func(p plot.Point) bool { return p.Failure != "" }
	for i := range c.Panels {
		panel := &c.Panels[i]
		labels := slices.Clone(panel.Categories)
		for _, p := range slice.Filter(panel.Points, isMissing) {
			labels[p.Category] = panel.Categories[p.Category] + " (a part " + p.Failure + ")"
		}
		panel.Categories = labels
		panel.Points = slices.DeleteFunc(panel.Points, func(p plot.Point) bool { return isMissing(p) && p.Value == 0 })
		for j := range panel.Points {
			panel.Points[j].Failure = ""
		}
	}
}

func prependFailures(panel *plot.Panel, failed []failedCase) {
	told := slice.First(failed, maxFailedRows)
	for i := range panel.Points {
		panel.Points[i].Category += len(told)
	}
	for i, f := range told {
		name, how := f.name, f.String()
		if more := len(failed) - i; i == maxFailedRows-1 && more > 1 {
			name, how = fmt.Sprint(more, " more"), dataset.Failed.String()
		}
		panel.Categories = slices.Insert(panel.Categories, i, name)
		panel.Points = slices.Insert(panel.Points, i, plot.Point{Category: i, Value: math.NaN(), Failure: how})
	}
}

// withoutWholeRun leaves a failure of the whole run nameless, or out if particular cases failed too.
func withoutWholeRun(cases []failedCase) []failedCase {
	named := slice.Filter(cases, func(c failedCase) bool { return !strings.Contains(c.name, harness.WholeRun) })
	if named == nil {
		return []failedCase{{Failure: cases[0].Failure}}
	}
	return named
}

// listFailures ends a sentence with the first few cases and how each failed.
func listFailures(cases []failedCase, named int) Text {
	var items []Text
	told := slice.First(cases, named)
	for i, c := range told {
		var item Text
		if c.name != "" {
			item = say("{}", name(c.name))
		}
		// "Failed" has been said, and what holds for all need only be said of the last.
		how := strings.TrimPrefix(c.String(), "failed in ")
		areAlike := !slices.ContainsFunc(told, func(other failedCase) bool { return other.String() != c.String() })
		areAlike = areAlike && how == c.String()
		if areAlike && len(told) > 1 {
			how = "each " + how
		}
		if c.String() != dataset.Failed.String() && (!areAlike || i == len(told)-1) {
			item = append(item, plain(inBrackets(how)))
		}
		items = append(items, item)
	}
	if more := len(cases) - named; more > 0 {
		items = append(items, say(fmt.Sprint(more, " more")))
	}
	return append(list(items), plain("."))
}
