package analysis

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// Verbs are the figures that a note can ask for.
var Verbs = []string{"value", "ratio", "change", "speedup", "difference", "share", "best", "which"}

// A Selection names one figure, as a note does.
type Selection struct {
	Verb, Metric string
	Labels       []dataset.Label // "compare" names a comparison, and "within" limits the best
	Summary      string          // "total" or "geomean", which let it match several rows
}

// An Answer is the number that a Selection names, and what it rests on.
type Answer struct {
	Value  float64
	Column *dataset.Column
	// Estimates are, for the verb "value", the one that was selected or those that are summed up.
	Estimates []*compare.Estimate
	Outcome   Outcome // for the verbs of a comparison
	// For "best" and "which", Best is the point that was chosen from those of Plane.
	Plane *curves.Plane
	Best  *curves.Point
}

// A selector is a Selection with its names bound.
type selector struct {
	Selection
	column      *dataset.Column
	comparisons []*compare.Comparison
	isScoped    bool // it named a comparison
	budget      curves.Budget
	dimensions  []*dataset.Dimension
	values      []string // of those dimensions
}

// Select answers a selection. Its errors have no position.
func (r *Result) Select(selection Selection) (Answer, error) {
	s, err := r.bindSelection(selection)
	if err != nil {
		return Answer{}, err
	}
	if s.Verb == "value" {
		return r.selectValue(s)
	}
	if s.seeksBest() {
		return r.selectBest(s)
	}
	o, err := r.selectOutcome(s)
	if err != nil {
		return Answer{}, err
	}
	value, whyNot := o.Change().Ratio, "a ratio needs a value above zero on both sides; try difference"
	switch {
	case s.Verb == "change" && s.column.Unit.Base == unit.Percent:
		value = o.Change().Difference
	case s.Verb == "speedup" && s.column.Better == unit.Unknown:
		return Answer{}, errorf("a speedup needs to know which way %s is better", s.column.Name).
			WithHint(`set better = "lower" or "higher" in a [[column]] block, or use ratio`)
	case s.Verb == "speedup" && s.column.Better == unit.Lower:
		value = 1 / value
	case s.Verb == "difference":
		value, whyNot = o.Change().Difference, "the case is on one side only"
	case s.Verb == "share":
		value, whyNot = o.Share(), "shares need the metric to be listed in the comparison's total, and the total to change"
	}
	if o.Change().Verdict == compare.Failed {
		whyNot = "its work failed, in whole or in part"
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Answer{}, errorf("this selection has no %s", s.Verb).WithHint(whyNot)
	}
	return Answer{Value: value, Column: s.column, Outcome: o}, nil
}

// bindSelection stops at the first name that it cannot find, since a selection has one position.
func (r *Result) bindSelection(selection Selection) (s selector, err error) {
	t := r.Pool.Table
	s.Selection, s.comparisons = selection, r.Comparisons
	s.column, err = t.NeedColumn(s.Metric)
	if err != nil {
		return s, err
	}
	for _, l := range s.Labels {
		if l.Name == "within" && s.seeksBest() {
			limits, err := r.budgetNamed(l.Value)
			if err != nil {
				return s, err
			}
			s.budget = append(s.budget, limits...)
			continue
		}
		if l.Name == "compare" {
			s.comparisons, err = r.comparisons(l.Value)
			if err != nil {
				return s, err
			}
			s.isScoped = true
			continue
		}
		d, err := t.NeedDimension(l.Name)
		if err != nil {
			return s, err
		}
		i := dataset.IndexValue(d.Values, d.Shown(l.Value))
		if i < 0 {
			return s, errorf("%q is not a value of %s", l.Value, l.Name).
				WithHint(diag.Suggest(l.Value, "values", d.Values[1:]))
		}
		s.dimensions, s.values = append(s.dimensions, d), append(s.values, d.Values[i])
	}
	return s, nil
}

func (s Selection) seeksBest() bool { return s.Verb == "best" || s.Verb == "which" }

// budgetNamed returns the experiment's budget for the word "budget", and otherwise reads some limits.
func (r *Result) budgetNamed(text string) (curves.Budget, error) {
	switch {
	case text != "budget":
		return curves.ParseBudget(r.Pool.Table, text)
	case r.Budget == nil:
		return nil, errorf("this experiment has no budget").WithHint(`give it one, or write within="p99 < 20 ms"`)
	}
	return r.Budget, nil
}

// misses counts the labels of the selection that something does not have.
func (s selector) misses(label func(*dataset.Dimension) string) (n int) {
	for i, d := range s.dimensions {
		if label(d) != s.values[i] {
			n++
		}
	}
	return n
}

// closest returns the items that miss the fewest labels, and whether they miss none.
func closest[T any](items []T, misses func(T) int) (best []T, exact bool) {
	fewest := math.MaxInt
	for _, item := range items {
		if n := misses(item); n < fewest {
			best, fewest = []T{item}, n
		} else if n == fewest {
			best = append(best, item)
		}
	}
	return best, fewest == 0
}

// selectableEstimates returns the values of the selection's metric, in its comparison if it names one.
func (r *Result) selectableEstimates(s selector) []*compare.Estimate {
	if !s.isScoped {
		names := slice.Map(s.Labels, func(l dataset.Label) string { return l.Name })
		return r.Estimates(s.column, r.CasesFor(names...))
	}
	m := s.comparisons[0].Metric(s.column)
	if m == nil {
		return nil
	}
	counts := func(row *compare.Row) bool { return !row.Reference || s.Summary == "" }
	return compare.SideEstimates(slice.Filter(m.Rows(), counts))
}

func (r *Result) selectValue(s selector) (Answer, error) {
	labelOf := func(e *compare.Estimate) func(*dataset.Dimension) string {
		return func(d *dataset.Dimension) string { return d.Value(e.Case) }
	}
	found, exact := closest(r.selectableEstimates(s), func(e *compare.Estimate) int { return s.misses(labelOf(e)) })
	if !exact || s.Summary == "" && len(found) > 1 {
		dimensions := s.toTellApart(r.Pool.Table.Dimensions, compare.EstimateCases(found), exact)
		return Answer{}, s.mismatch(exact, len(found), func(i int) string {
			return selectionText(dimensions, labelOf(found[i]))
		})
	}
	answer := Answer{Value: found[0].Value, Column: s.column, Estimates: found}
	if s.Summary == "" {
		return answer, nil
	}
	if f, ok := r.failureWithin(s); ok {
		name := selectionText(dataset.Distinguishing(r.Pool.Table.Dimensions, r.Pool.Cases),
			func(d *dataset.Dimension) string { return d.Value(f.Case) })
		return Answer{}, errorf("this selection has no %s, since %s %s", s.Summary, name, f.Failure).
			WithHint("select only work that finished, or exclude that case on every side")
	}
	answer.Value = SumUp(found, s.Summary == "total")
	if math.IsNaN(answer.Value) {
		return Answer{}, errorf("this selection has no geomean").WithHint("a geomean needs every value to be above zero")
	}
	return answer, nil
}

// failureWithin finds a selected case whose work failed, which would flatter a summary.
func (r *Result) failureWithin(s selector) (compare.FailedCase, bool) {
	cases := r.CasesFor(slice.Map(s.Labels, func(l dataset.Label) string { return l.Name })...)
	if s.isScoped {
		cases = r.Pool.FailedSides(s.comparisons[0].Failed())
	}
	for _, id := range cases {
		f := r.Pool.Failure(id, s.column)
		if f.Any() && s.misses(func(d *dataset.Dimension) string { return d.Value(id) }) == 0 {
			return compare.FailedCase{Case: id, Column: s.column, Failure: f}, true
		}
	}
	return compare.FailedCase{}, false
}

// SumUp returns the total of some estimates, or else their geomean.
func SumUp(estimates []*compare.Estimate, total bool) float64 {
	values := slice.Map(estimates, compare.ValueOf)
	if total {
		return stats.Sum(values)
	}
	return stats.Geomean(values)
}

func (r *Result) selectOutcome(s selector) (Outcome, error) {
	var all []*compare.Row
	for _, c := range s.comparisons {
		if m := c.Metric(s.column); m != nil {
			all = append(all, m.Rows()...)
		}
	}
	if all == nil {
		return Outcome{}, errorf("no comparison covers %s", s.column.Name).
			WithHint("add a [[compare]] block, or add the metric to its metrics")
	}
	found, exact := closest(all, func(row *compare.Row) int { return s.misses(Outcome{Row: row}.Label) })
	oneContrast := found[0].Contrast == found[len(found)-1].Contrast
	switch {
	case exact && oneContrast && s.Summary == "total":
		return Outcome{Summary: compare.Total(found)}, nil
	case exact && oneContrast && s.Summary == "geomean":
		return Outcome{Summary: compare.Geomean(found)}, nil
	case exact && len(found) == 1:
		return Outcome{Row: found[0]}, nil
	}

	comparisonOf := func(row *compare.Row) *compare.Comparison { return row.Contrast.Metric.Comparison }
	several := comparisonOf(found[0]) != comparisonOf(found[len(found)-1])
	dimensions := s.toTellApart(r.Pool.Table.Dimensions, compare.RowCases(found), exact)
	if exact && s.Summary != "" {
		found = slices.CompactFunc(found, func(a, b *compare.Row) bool { return a.Contrast == b.Contrast })
	}
	return Outcome{}, s.mismatch(exact, len(found), func(i int) string {
		c := comparisonOf(found[i])
		if exact && s.Summary != "" {
			dimensions = []*dataset.Dimension{c.By}
		}
		text := selectionText(dimensions, Outcome{Row: found[i]}.Label)
		if several {
			text = strings.TrimSpace("compare=" + c.ID + " " + text)
		}
		return text
	})
}

// toTellApart returns the dimensions to list for the closest cases: those that would narrow the
// selection, after its own if those did not match.
func (s selector) toTellApart(all []*dataset.Dimension, cases []dataset.CaseID, exact bool) []*dataset.Dimension {
	narrowing := dataset.Distinguishing(all, cases, s.dimensions...)
	if exact {
		return narrowing
	}
	return slices.Concat(s.dimensions, narrowing)
}

// mismatch is the error for a selection that matches several things, or nothing.
func (s selector) mismatch(several bool, n int, choice func(i int) string) error {
	const maxChoices = 5
	var choices []string
	for i := range min(n, maxChoices) {
		choices = append(choices, choice(i))
	}
	list := strings.Join(choices, "; ")
	if n > maxChoices {
		list += "; and " + strconv.Itoa(n-maxChoices) + " more"
	}
	switch {
	case n == 0:
		return errorf("this selection matches nothing").WithHint(s.column.Name + " has no values there")
	case !several:
		return errorf("this selection matches nothing").WithHint("the closest are: " + list)
	case s.Summary == "":
		list += ". Or end it with total or geomean"
	}
	return errorf("this selection matches %d things", n).WithHint("add one of: " + list)
}

// selectionText writes labels as a note would.
func selectionText(dimensions []*dataset.Dimension, label func(*dataset.Dimension) string) string {
	words := slice.Map(dimensions, func(d *dataset.Dimension) string { return SelectionWord(d.Name, label(d)) })
	return strings.Join(words, " ")
}

// SelectionWord writes one label of a selection, in quotes if it needs them.
func SelectionWord(dimension, value string) string {
	if value == "" || strings.ContainsAny(value, `"'{}`) || strings.ContainsFunc(value, unicode.IsSpace) {
		value = strconv.Quote(value)
	}
	return dataset.Key(dimension) + "=" + value
}
