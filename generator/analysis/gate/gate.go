// Package gate decides whether a comparison should stop a build, and says what it could not check.
package gate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxNamed is how many results a message names before it only counts them.
const maxNamed = 5

// A condition is something that a gate can fail on.
type condition struct {
	name    string // empty if every gate has it as part of another
	meaning string // follows "3 results"
	holds   func(*compare.Change) bool
	warns   bool // when the gate does not fail on it
	hint    string
}

const settleHint = "`benchbook run` would settle it, by having the sides take turns"

// anyFailure is the condition that also fails on work that fails in the baseline. Every gate fails on a new failure.
const anyFailure = "failed"

var conditions = []condition{
	{name: "worse", meaning: "got worse",
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Worse }},
	{meaning: "moved too far the wrong way to pass, though that is not confirmed", hint: settleHint,
		holds: func(c *compare.Change) bool { return c.Alarming() }},
	{name: "changed", meaning: "changed, with no known direction for the metric", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Changed }},
	{name: "suspect", meaning: "moved far the wrong way, with too few runs to confirm it", warns: true,
		holds: func(c *compare.Change) bool { return isUnconfirmed(c) && c.Leans != compare.Changed }},
	{name: "suspect", meaning: "moved far, in a metric with no known direction, with too few runs to confirm it", warns: true,
		holds: func(c *compare.Change) bool { return isUnconfirmed(c) && c.Leans == compare.Changed }},
	{name: "suspect", meaning: "moved far the wrong way, which the history can neither confirm nor clear", warns: true,
		holds: func(c *compare.Change) bool { return c.Suspect() && c.ByHistory }},
	{name: "untested", meaning: "had too few runs to test", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Untested && !c.ByHistory && !c.Unlike }},
	{name: "untested", meaning: "could not be tested, being a mean against a median", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Untested && !c.ByHistory && c.Unlike }},
	{name: "untested", meaning: "had no recent history from this machine to test by", warns: true,
		holds: (*compare.Change).LacksHistory},
	{name: "removed", meaning: "went missing", warns: true,
		holds: func(c *compare.Change) bool { return c.Verdict == compare.Removed }},
}

func isUnconfirmed(c *compare.Change) bool { return c.Suspect() && !c.Alarming() && !c.ByHistory }

// Names lists what a gate can fail on.
func Names() (names []string) {
	for _, c := range conditions {
		if c.name != "" && !slices.Contains(names, c.name) {
			names = append(names, c.name)
		}
	}
	return append(names, anyFailure)
}

// A Gate is the names of the conditions to fail on. Any gate also fails on a regression or a new failure.
type Gate []string

// Validate checks the gate's names.
func (g Gate) Validate() error {
	for _, name := range g {
		if !slices.Contains(Names(), name) {
			return diag.Position{}.Errorf("there is no condition %q to fail on", name).
				WithHint(diag.Suggest(name, "conditions", Names()))
		}
	}
	return nil
}

// Check returns an error for each condition that fails the gate, and a warning for each kind of
// result that passes without having been cleared. An empty gate warns only if nothing pairs.
func (g Gate) Check(c *compare.Comparison) (problems diag.List) {
	paired := pairedCandidates(c)
	for _, candidate := range c.Candidates {
		if paired[candidate] {
			continue
		}
		problem := diag.Position{}.Warnf("%s and %s have no result in common", candidate, c.Baseline).
			WithHint(whyUnpaired(c, candidate))
		if len(g) > 0 {
			problem.Warning, problem.Message = false, "the gate failed: "+problem.Message
		}
		problems.Add(problem)
	}
	if len(g) == 0 {
		return problems
	}
	problems = slices.Concat(problems, checkRelabelled(c), checkRemeasured(c), checkUnread(c))
	problems = slices.Concat(problems, checkWork(c), checkBaseline(c))
	if n := len(c.Unlabelled); n > 0 {
		problems.Add(diag.Position{}.Warnf("the gate did not see %s with no %s", unit.Plural(n, "case"), c.By.Name))
	}
	problems = append(problems, g.checkPartial(c)...)
	problems = append(problems, g.checkFailures(c)...)
	problems = append(problems, checkUndirected(c)...)
	for _, condition := range conditions {
		var found []compare.Result
		results := 0
		for _, m := range c.Metrics {
			for r := range m.Results {
				results++
				if condition.holds(r.Change) {
					found = append(found, r)
				}
			}
		}
		if len(found) == 0 {
			continue
		}
		message := fmt.Sprintf("%d of %s %s: %s",
			len(found), unit.Plural(results, "result"), condition.meaning, list(found))
		if !condition.warns || slices.Contains(g, condition.name) {
			problems.Add(diag.Position{}.Errorf("the gate failed: %s", message).WithHint(condition.hint))
		} else {
			problems.Add(diag.Position{}.Warnf("%s", message).
				WithHint("--fail-on " + condition.name + " would fail on this"))
		}
	}
	return problems
}

// checkBaseline fails a gain that would fail as a regression if the rows came in another order.
func checkBaseline(c *compare.Comparison) diag.List {
	if !c.Arbitrary {
		return nil
	}
	for _, m := range c.Metrics {
		for r := range m.Results {
			if r.Verdict == compare.Better || r.Leans == compare.Better && r.IsFar() {
				const message = "the gate failed: %q did worse than %q, and is the baseline only because its row comes first"
				return diag.List{diag.Position{}.Errorf(message, c.Baseline, r.Contrast.Candidate).
					WithHint("name the baseline with --baseline")}
			}
		}
	}
	return nil
}

// checkWork keeps a regression from passing as the same time for less work.
func checkWork(c *compare.Comparison) diag.List {
	found := slice.Filter(c.Shortfalls(), compare.Shortfall.HidesRegression)
	if len(found) == 0 {
		return nil
	}
	return diag.List{diag.Position{}.Errorf("the gate failed: %s", found[0]).
		WithHint("give both sides the same work, or compare a rate; if the count does not matter, add --ignore " + dataset.Key(found[0].Work))}
}

// checkUndirected keeps a regression from passing because its metric's name does not say which way is good.
func checkUndirected(c *compare.Comparison) (problems diag.List) {
	isBlind := !slices.ContainsFunc(c.Metrics, func(m *compare.Metric) bool { return m.Better != unit.Unknown })
	for _, m := range c.Metrics {
		if m.Better != unit.Unknown || m.Declared {
			continue
		}
		var found []compare.Result
		what := "a rate with no known direction fell"
		switch {
		case vocabulary.MayBeWork(m.Name, m.Unit):
			found = moved(m, -1)
		case vocabulary.MayBeCost(m.Name, m.Unit), isBlind && vocabulary.Processors.Names(m.Name):
			found, what = moved(m, +1), "a metric with no known direction rose"
		case isBlind && vocabulary.IsNameless(m.Name):
			found, what = append(moved(m, +1), moved(m, -1)...), "values with no known direction moved"
		}
		if found != nil {
			problems.Add(diag.Position{}.
				Errorf("the gate failed: %s, which may be a regression: %s", what, list(found)).
				WithHint("say which way is good, with --better " + dataset.Key(m.Name) + "=higher, lower or unknown"))
		}
	}
	return problems
}

// moved returns the results that changed with some sign: surely, or twofold.
func moved(m *compare.Metric, sign float64) (found []compare.Result) {
	for r := range m.Results {
		isTwofold := r.Verdict != compare.Failed && math.Pow(r.Ratio, sign) >= 2
		if r.Verdict == compare.Changed && sign*r.Difference > 0 || isTwofold {
			found = append(found, r)
		}
	}
	return found
}

// checkFailures looks at every metric, since failed work is failed whatever was asked about it.
func (g Gate) checkFailures(c *compare.Comparison) (problems diag.List) {
	var fresh, known []string
	namers := map[*compare.Metric]func(*compare.Row) string{}
	for _, row := range c.Failed() {
		m := row.Contrast.Metric
		if namers[m] == nil {
			namers[m] = m.RowNamer()
		}
		name := row.FailureText()
		if subject := namers[m](row); subject != row.Contrast.Candidate && subject != harness.WholeRun {
			name = subject + " (" + name + ")"
		}
		if row.Failures.IsNew() {
			fresh = append(fresh, name)
		} else {
			known = append(known, name)
		}
	}
	if fresh != nil {
		cases, names := unit.Plural(len(fresh), "case"), firstFew(fresh, len(fresh))
		problems.Add(diag.Position{}.Errorf("the gate failed: %s newly failed: %s", cases, names))
	}
	if known == nil {
		return problems
	}
	message := fmt.Sprintf("%s failed in the baseline: %s", unit.Plural(len(known), "case"), firstFew(known, len(known)))
	if slices.Contains(g, anyFailure) {
		problems.Add(diag.Position{}.Errorf("the gate failed: %s", message))
	} else {
		problems.Add(diag.Position{}.Warnf("%s", message).WithHint("--fail-on " + anyFailure + " would fail on this"))
	}
	return problems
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
	return firstFew(names, len(results))
}

// firstFew lists the first of some names, and counts the rest of the total.
func firstFew(names []string, total int) string {
	text := strings.Join(names[:min(len(names), maxNamed)], "; ")
	if total > maxNamed {
		text += fmt.Sprintf("; and %d more", total-maxNamed)
	}
	return text
}
