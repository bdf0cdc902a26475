package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

// Verbs are the figures that a note can ask for.
var Verbs = []string{"value", "ratio", "change", "speedup", "difference", "share"}

// A Selection names one figure, as a note does.
type Selection struct {
	Verb, Metric string
	Labels       []dataset.Label // "compare" names a comparison
	Summary      string          // "total" or "geomean", which let it match several rows
}

// A Selected is a figure with its unrounded value.
type Selected struct {
	Figure
	Value float64
}

// A selector is a Selection that has been checked against the data.
type selector struct {
	Selection
	column      *dataset.Column
	comparisons []*compare.Comparison
	isScoped    bool // it named a comparison
	dimensions  []*dataset.Dimension
	values      []string
}

// Select returns the figure that a selection names. Its errors have no position.
func (r *Report) Select(selection Selection) (Selected, error) {
	s, err := r.selector(selection)
	switch {
	case err != nil:
		return Selected{}, err
	case s.Verb == "value":
		return r.selectValue(s)
	}
	o, err := r.selectOutcome(s)
	if err != nil {
		return Selected{}, err
	}
	value, text := o.change().Ratio, ""
	why := "a ratio needs a value above zero on both sides; try difference"
	switch s.Verb {
	case "ratio":
		text = unit.Ratio(value)
	case "change":
		if text = unit.Change(value); s.column.Unit.Base == unit.Percent {
			value, text = o.change().Difference, changeText(o.change(), s.column.Unit)
		}
	case "speedup":
		if s.column.Better == unit.Unknown {
			return Selected{}, failf("a speedup needs to know which way %s is better", s.column.Name).
				WithHint(`set better = "lower" or "higher" in a [[column]] block, or use ratio`)
		} else if s.column.Better == unit.Lower {
			value = 1 / value
		}
		text = unit.Ratio(value)
	case "difference":
		value, why = o.change().Difference, "the case is on one side only"
		text = differenceText(value, s.column.Unit)
	case "share":
		value, why = o.share(), "shares need the metric to be listed in the comparison's total, and the total to change"
		text = unit.Share(value)
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Selected{}, failf("this selection has no %s", s.Verb).WithHint(why)
	}
	return Selected{r.figure(o, text), value}, nil
}

func (r *Report) selector(selection Selection) (s selector, err error) {
	t := r.Pool.Table
	s.Selection, s.comparisons = selection, r.Comparisons
	if s.column, err = t.NeedColumn(s.Metric); err != nil {
		return s, err
	}
	for _, l := range s.Labels {
		if l.Name == "compare" {
			if s.comparisons, err = r.comparisons(l.Value); err != nil {
				return s, err
			}
			s.isScoped = true
			continue
		}
		d, err := t.NeedDimension(l.Name)
		if err != nil {
			return s, err
		}
		i := dataset.IndexValue(d.Values, l.Value)
		if i < 0 {
			return s, failf("%q is not a value of %s", l.Value, l.Name).WithHint(diag.Suggest(l.Value, "values", d.Values[1:]))
		}
		s.dimensions, s.values = append(s.dimensions, d), append(s.values, d.Values[i])
	}
	return s, nil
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

func (r *Report) selectValue(s selector) (Selected, error) {
	all := r.estimates(s.column, r.CasesFor(mapped(s.Labels, func(l dataset.Label) string { return l.Name })...))
	if s.isScoped {
		all = nil
		if m := s.comparisons[0].Metric(s.column); m != nil {
			all = sideEstimates(filtered(m.Rows(), func(row *compare.Row) bool { return !row.Reference || s.Summary == "" }))
		}
	}
	found, exact := closest(all, func(e *compare.Estimate) int {
		return s.misses(func(d *dataset.Dimension) string { return d.Value(e.Case) })
	})
	switch {
	case exact && s.Summary != "":
		a := &aggregate{parts: found, total: s.Summary == "total"}
		if math.IsNaN(a.value()) {
			return Selected{}, failf("this selection has no geomean").WithHint("a geomean needs every value to be above zero")
		}
		return Selected{r.aggregateFigure(a, a.text()), a.value()}, nil
	case exact && len(found) == 1:
		return Selected{r.valueFigure(found[0]), found[0].Value}, nil
	}
	dimensions := s.toTellApart(r.Pool.Table.Dimensions, mapped(found, estimateCase), exact)
	return Selected{}, s.mismatch(exact, len(found), func(i int) string {
		return selectionText(dimensions, func(d *dataset.Dimension) string { return d.Value(found[i].Case) })
	})
}

// sideEstimates returns the estimates on both sides of some rows, each once, baselines first.
func sideEstimates(rows []*compare.Row) (estimates []*compare.Estimate) {
	estimates = make([]*compare.Estimate, 0, 2*len(rows))
	// Only several candidates can share a baseline.
	shared := slices.ContainsFunc(rows, func(row *compare.Row) bool { return row.Contrast != rows[0].Contrast })
	seen := map[*compare.Estimate]bool{}
	for _, row := range rows {
		if row.Baseline != nil && !seen[row.Baseline] {
			if estimates = append(estimates, row.Baseline); shared {
				seen[row.Baseline] = true
			}
		}
		if row.Candidate != nil {
			estimates = append(estimates, row.Candidate)
		}
	}
	return estimates
}

func (r *Report) selectOutcome(s selector) (outcome, error) {
	var all []*compare.Row
	for _, c := range s.comparisons {
		if m := c.Metric(s.column); m != nil {
			all = append(all, m.Rows()...)
		}
	}
	if all == nil {
		return outcome{}, failf("no comparison covers %s", s.column.Name).
			WithHint("add a [[compare]] block, or add the metric to its metrics")
	}
	found, exact := closest(all, func(row *compare.Row) int { return s.misses(outcome{row: row}.label) })
	oneContrast := found[0].Contrast == found[len(found)-1].Contrast
	switch {
	case exact && oneContrast && s.Summary == "total":
		return outcome{summary: compare.Total(found)}, nil
	case exact && oneContrast && s.Summary == "geomean":
		return outcome{summary: compare.Geomean(found)}, nil
	case exact && len(found) == 1:
		return outcome{row: found[0]}, nil
	}
	comparisonOf := func(row *compare.Row) *compare.Comparison { return row.Contrast.Metric.Comparison }
	several := comparisonOf(found[0]) != comparisonOf(found[len(found)-1])
	dimensions := s.toTellApart(r.Pool.Table.Dimensions, rowCases(found), exact)
	if exact && s.Summary != "" {
		found = slices.CompactFunc(found, func(a, b *compare.Row) bool { return a.Contrast == b.Contrast })
	}
	return outcome{}, s.mismatch(exact, len(found), func(i int) string {
		c := comparisonOf(found[i])
		if exact && s.Summary != "" {
			dimensions = []*dataset.Dimension{c.By}
		}
		text := selectionText(dimensions, outcome{row: found[i]}.label)
		if several {
			text = strings.TrimSpace("compare=" + c.ID + " " + text)
		}
		return text
	})
}

// toTellApart returns the dimensions to list for the closest cases: those that would narrow the
// selection, after its own if those did not match.
func (s selector) toTellApart(all []*dataset.Dimension, cases []dataset.CaseID, exact bool) []*dataset.Dimension {
	narrowing := distinguishing(all, cases, s.dimensions...)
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
		return failf("this selection matches nothing").WithHint(s.column.Name + " has no values there")
	case !several:
		return failf("this selection matches nothing").WithHint("the closest are: " + list)
	case s.Summary == "":
		list += ". Or end it with total or geomean"
	}
	return failf("this selection matches %d things", n).WithHint("add one of: " + list)
}

// selectionText writes labels as a note would.
func selectionText(dimensions []*dataset.Dimension, label func(*dataset.Dimension) string) string {
	return strings.Join(mapped(dimensions, func(d *dataset.Dimension) string { return SelectionWord(d.Name, label(d)) }), " ")
}

// SelectionWord writes one label of a selection, in quotes if it needs them.
func SelectionWord(dimension, value string) string {
	if value == "" || strings.ContainsAny(value, `"'{}`) || strings.ContainsFunc(value, unicode.IsSpace) {
		value = strconv.Quote(value)
	}
	return dataset.Key(dimension) + "=" + value
}
