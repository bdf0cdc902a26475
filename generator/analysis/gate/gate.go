// Package gate decides whether a comparison should stop a build, and says what it could not check.
package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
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
// result that passes without having been cleared. An empty gate warns only if nothing pairs.
func (g Gate) Check(c *compare.Comparison) (problems diag.List) {
	for _, candidate := range c.Candidates {
		if hasPair(c, candidate) {
			continue
		}
		problem := diag.Position{}.Warnf("%s and %s have no result in common", candidate, c.Baseline).WithHint(whyUnpaired(c, candidate))
		if len(g) > 0 {
			problem.Warning, problem.Message = false, "the gate failed: "+problem.Message
		}
		problems.Add(problem)
	}
	if len(g) == 0 {
		return problems
	}
	if n := len(c.Unlabelled); n > 0 {
		problems.Add(diag.Position{}.Warnf("the gate did not see %s with no %s", unit.Plural(n, "case"), c.By.Name))
	}
	for _, condition := range conditions {
		var found []compare.Result
		results := 0
		for _, m := range c.Metrics {
			for r := range m.Results {
				if results++; condition.holds(r.Change) {
					found = append(found, r)
				}
			}
		}
		if len(found) == 0 {
			continue
		}
		message := fmt.Sprintf("%d of %s %s: %s", len(found), unit.Plural(results, "result"), condition.meaning, list(found))
		if !condition.warns || slices.Contains(g, condition.name) {
			problems.Add(diag.Position{}.Errorf("the gate failed: %s", message))
		} else {
			problems.Add(diag.Position{}.Warnf("%s", message).WithHint("--fail-on " + condition.name + " would fail on this"))
		}
	}
	return problems
}

func hasPair(c *compare.Comparison, candidate string) bool {
	for _, m := range c.Metrics {
		for r := range m.Results {
			if r.Contrast.Candidate == candidate && r.Verdict != compare.Added && r.Verdict != compare.Removed {
				return true
			}
		}
	}
	return false
}

// whyUnpaired looks for a dimension in which a candidate shares no value with the baseline.
func whyUnpaired(c *compare.Comparison, candidate string) string {
	for _, d := range c.Paired {
		var removed, added []string
		for _, row := range c.Metrics[0].Rows() {
			switch {
			case row.Contrast.Candidate != candidate:
			case row.Verdict == compare.Removed:
				removed = append(removed, d.Value(row.Case()))
			case row.Verdict == compare.Added:
				added = append(added, d.Value(row.Case()))
			}
		}
		slices.Sort(removed)
		isShared := func(value string) bool {
			_, found := slices.BinarySearch(removed, value)
			return found
		}
		if added != nil && removed != nil && !slices.ContainsFunc(added, isShared) {
			return fmt.Sprintf("%s is %q on one side and %q on the other; to compare its values, use --by %s",
				d.Name, removed[0], added[0], dataset.Key(d.Name))
		}
	}
	return "`benchbook inspect` shows the names and units that must match"
}

// list names the largest changes.
func list(results []compare.Result) string {
	slices.SortStableFunc(results, func(a, b compare.Result) int { return cmp.Compare(b.Size(), a.Size()) })
	var names []string
	for _, r := range results[:min(len(results), maxNamed)] {
		m, name := r.Contrast.Metric, r.Contrast.Candidate+" in total"
		if r.Row != nil {
			name = m.RowNamer()(r.Row)
		}
		names = append(names, name+" ("+strings.TrimSuffix(m.Name+" "+r.Change.Text(m.Unit), " "+unit.Missing)+")")
	}
	if more := len(results) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, "; ")
}
