package gate

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// This file keeps a regression from passing because its two sides did not pair.

// checkUnread fails a result that went missing from a file with a line that could not be read.
func checkUnread(c *compare.Comparison) diag.List {
	if c.Unread == nil {
		return nil
	}
	for _, m := range c.Metrics {
		for r := range m.Results {
			if r.Verdict == compare.Removed {
				at := diag.Position{File: c.Unread.Name, Line: c.Unread.Unread, Column: 1}
				const message = "the gate failed: this result could not be read, and %s went missing"
				return diag.List{at.Errorf(message, list([]compare.Result{r})).WithHint("mend the line, or delete it")}
			}
		}
	}
	return nil
}

// checkRemeasured fails a case that the candidate measured in another way.
func checkRemeasured(c *compare.Comparison) diag.List {
	found := c.Remeasured()
	if len(found) == 0 {
		return nil
	}
	was, is := found[0].Removed.Contrast, found[0].Added.Contrast
	const message = "the gate failed: %s cannot be compared, having %s for %s and %s for %s"
	return diag.List{diag.Position{}.
		Errorf(message, is.Metric.RowNamer()(found[0].Added), withUnit(was.Metric), c.Baseline, withUnit(is.Metric), is.Candidate).
		WithHint("give both sides one name and unit, or choose what counts with --metric")}
}

func withUnit(m *compare.Metric) string {
	if m.Unit.Name == "" || m.Unit.Name == m.Name {
		return m.Name
	}
	return m.Name + " in " + m.Unit.Name
}

// checkRelabelled keeps a regression from passing as one case removed and another added.
func checkRelabelled(c *compare.Comparison) (problems diag.List) {
	hidden := c.HiddenRegressions()
	if len(hidden) == 0 {
		return nil
	}
	h := hidden[0]
	m := h.Added.Contrast.Metric
	const message = "the gate failed: %s is new, and in %s at least twice as bad as the case with %s %q, which went missing"
	problems.Add(diag.Position{}.
		Errorf(message, m.RowNamer()(h.Added), m.Name, h.Dimension.Name, h.Dimension.Value(h.Removed.Case())).
		WithHint("if they are one case, compare them with --ignore " + dataset.Key(h.Dimension.Name)))
	return problems
}

// checkPartial speaks for the missing cases that have no rows.
func (g Gate) checkPartial(c *compare.Comparison) diag.List {
	message := "the candidates lack most of the cases of " + c.Baseline
	switch {
	case !c.Partial:
		return nil
	case slices.Contains(g, "removed"):
		return diag.List{diag.Position{}.Errorf("the gate failed: %s", message)}
	}
	return diag.List{diag.Position{}.Warnf("%s", message).WithHint("--fail-on removed would fail on this")}
}

// pairedCandidates returns those that have a result in common with the baseline.
func pairedCandidates(c *compare.Comparison) map[string]bool {
	paired := map[string]bool{}
	for _, m := range c.Metrics {
		for r := range m.Results {
			if r.Verdict != compare.Added && r.Verdict != compare.Removed {
				paired[r.Contrast.Candidate] = true
			}
		}
	}
	return paired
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
