// Package gate decides whether a comparison should stop a build, and says what it could not check.
package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/compare"
	"benchbook/generator/diag"
	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// maxNamed is how many results a message names before it only counts them.
const maxNamed = 5

// A condition is something that a gate can fail on.
type condition struct {
	name    string
	meaning string // follows "3 results"
	holds   func(*compare.Change) bool
	warns   bool // when the gate does not fail on it
}

var conditions = []condition{
	{name: "worse", meaning: "got worse",
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Worse }},
	{name: "changed", meaning: "changed, with no known direction for the metric", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Changed }},
	{name: "suspect", meaning: "moved far the wrong way, with too few runs to confirm it", warns: true,
		holds: (*compare.Change).Suspect},
	{name: "untested", meaning: "had too few runs to test", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Untested }},
	{name: "removed", meaning: "went missing", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Removed }},
}

// Names lists what a gate can fail on.
func Names() (names []string) {
	for _, c := range conditions {
		names = append(names, c.name)
	}
	return names
}

// A Gate is the names of the conditions to fail on. Any gate also fails on a regression.
type Gate []string

// Validate checks the gate's names.
func (g Gate) Validate() error {
	for _, name := range g {
		if !slices.Contains(Names(), name) {
			return diag.Position{}.Errorf("there is no condition %q to fail on", name).WithHint(diag.Suggest(name, "conditions", Names()))
		}
	}
	return nil
}

// Check returns an error for each condition that fails the gate, and a warning for each kind of
// result that passes without having been cleared.
func (g Gate) Check(c *compare.Comparison) (problems diag.List) {
	if len(g) == 0 {
		return nil
	}
	results := gated(c)
	for _, candidate := range c.Candidates {
		if !slices.ContainsFunc(results, func(r result) bool {
			return r.contrast.Candidate == candidate && r.Verdict != compare.Added && r.Verdict != compare.Removed
		}) {
			problems.Add(diag.Position{}.Errorf("the gate failed: %s and %s have no result in common", candidate, c.Baseline).
				WithHint("`benchbook inspect` shows the names that must match"))
		}
	}
	for _, condition := range conditions {
		found := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !condition.holds(r.Change) })
		if len(found) == 0 {
			continue
		}
		message := fmt.Sprintf("%d of %s %s: %s", len(found), unit.Plural(len(results), "result"), condition.meaning, list(found))
		if !condition.warns || slices.Contains(g, condition.name) {
			problems.Add(diag.Position{}.Errorf("the gate failed: %s", message))
		} else {
			problems.Add(diag.Position{}.Warnf("%s", message).WithHint("--fail-on " + condition.name + " would fail on this"))
		}
	}
	return problems
}

// A result is a row, or a total.
type result struct {
	*compare.Change
	contrast *compare.Contrast
	row      *compare.Row // nil for a total
}

// gated returns the results that count. References do not, nor do minor metrics. Parts of a whole
// count as their total, since work that moves from one function to another is no regression.
func gated(c *compare.Comparison) (results []result) {
	for _, m := range c.Metrics {
		for _, contrast := range m.Contrasts {
			switch {
			case m.Supporting:
			case m.Totalled:
				results = append(results, result{&contrast.Overall.Change, contrast, nil})
			default:
				for _, row := range contrast.Rows {
					if !row.Reference {
						results = append(results, result{&row.Change, contrast, row})
					}
				}
			}
		}
	}
	return results
}

// list names the largest changes.
func list(results []result) string {
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.Size(), a.Size()) })
	var names []string
	for _, r := range results[:min(len(results), maxNamed)] {
		m, name := r.contrast.Metric, r.contrast.Candidate+" in total"
		if r.row != nil {
			name = report.RowNamer(m)(r.row)
		}
		names = append(names, name+" ("+strings.TrimSuffix(m.Name+" "+report.ChangeText(m, r.Change), " "+unit.Missing)+")")
	}
	if more := len(results) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, "; ")
}
