package doubt

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Confounds reports whether a context differs between the sides in a way that could explain any change.
func Confounds(context compare.Context) bool {
	name := context.Dimension.Name
	return context.Differs() && (vocabulary.IsMachine(name) || vocabulary.Toolchains.In(name))
}

// differentMachines stands beside what was sampled on another machine than the baseline's.
func differentMachines(_ Input, c *compare.Comparison) List {
	var differences []string
	subject := "tool versions"
	apart := map[string]bool{} // the candidates that differ from the baseline
	for _, context := range slice.Filter(c.Context, Confounds) {
		if slices.Equal(context.Values, append([]string{c.Baseline}, c.Candidates...)) {
			continue // it is what the sides are named after
		}
		differences = append(differences, c.DescribeContext(context))
		for i, candidate := range c.Candidates {
			if context.Values[i+1] != context.Values[0] {
				apart[candidate] = true
			}
		}
		if vocabulary.IsMachine(context.Dimension.Name) {
			subject = "machines"
		}
	}
	if differences == nil {
		return nil
	}
	return List{{
		Kind: Confounded,
		Message: fmt.Sprintf("The %s differ, which could explain any change: %s.",
			subject, strings.Join(differences, "; ")),
		undermines: func(rows []*compare.Row) bool {
			contrast := rows[0].Contrast
			return contrast.Metric.Comparison == c && apart[contrast.Candidate] && !rows[0].Exact
		},
	}}
}

// clockTolerance is how far the clocks of two sides may differ unremarked.
const clockTolerance = 0.04

// differentClocks stands beside the times of each candidate whose processor ran at another speed.
func differentClocks(in Input, c *compare.Comparison) (doubts List) {
	pool := in.Pool
	cycles, cpuTime := pool.Table.Cycles()
	if cycles == nil || cpuTime == nil {
		return nil
	}
	clock := func(e *compare.Estimate) float64 {
		return compare.ValueOf(pool.Estimate(e.Case, cycles)) / compare.ValueOf(pool.Estimate(e.Case, cpuTime))
	}
	isTimed := func(m *compare.Metric) bool { return m.Unit.IsTime() || m.Unit.IsRate() || m.Column == cpuTime }
	lead := slices.IndexFunc(c.Metrics, isTimed)
	if lead < 0 {
		return nil
	}
	cause := "The clocks differ"
	if cpuTime.Is("time") || strings.Contains(cycles.Name, ":") {
		cause = "The clocks, or the time that the counter does not see, differ"
	}
	for _, contrast := range c.Metrics[lead].Contrasts {
		var ratios []float64
		var estimates []*compare.Estimate
		for _, row := range slice.Filter(contrast.Rows, (*compare.Row).IsPaired) {
			if ratio := clock(row.Candidate) / clock(row.Baseline); ratio > 0 && !math.IsInf(ratio, 0) {
				ratios = append(ratios, ratio)
				estimates = append(estimates, pool.Estimate(row.Candidate.Case, cycles))
			}
		}
		typical := stats.Median(ratios)
		agreeing := slice.Count(ratios, func(ratio float64) bool { return (ratio > 1) == (typical > 1) })
		if !(math.Abs(typical-1) > clockTolerance) || 4*agreeing < 3*len(ratios) {
			continue
		}
		doubts = append(doubts, &Doubt{
			Kind:  Confounded,
			Where: where(pool, estimates),
			Message: fmt.Sprintf(
				"%s, which could explain a change in time: cycles for each second of CPU time are %s for %s against %s.",
				cause, unit.Change(typical), c.By.Describe(contrast.Candidate), c.By.Describe(c.Baseline)),
			Resolve: "# Measure again at one clock speed. Until then, in the [[compare]] block:\n" +
				"metrics = [" + config.Quote(dataset.Key(cycles.Name)) + "]",
			undermines: func(rows []*compare.Row) bool {
				return isAbout(rows[0], contrast) && isTimed(rows[0].Contrast.Metric)
			},
		})
	}
	return doubts
}

// sameLines catches one file given as both sides, which is read once and so copies nothing.
func sameLines(in Input, c *compare.Comparison) (doubts List) {
	if slice.Count(in.Data, func(d config.Data) bool { return d.Labels != nil }) < 2 {
		return nil
	}
	pool, t := in.Pool, in.Pool.Table
	differs := func(row *compare.Row) bool {
		if !row.IsPaired() || row.Baseline.Value != row.Candidate.Value {
			return true
		}
		a, b := int(pool.CaseRows(row.Baseline.Case)[0]), int(pool.CaseRows(row.Candidate.Case)[0])
		return t.Source(a) != t.Source(b) || t.Lines[a] != t.Lines[b]
	}
	for _, contrast := range c.Metrics[0].Contrasts {
		if slices.ContainsFunc(contrast.Rows, differs) {
			continue
		}
		doubts = append(doubts, &Doubt{
			Kind:  audit.Copy,
			Where: where(pool, compare.SideEstimates(contrast.Rows)),
			Message: fmt.Sprintf("%s and %s are the same lines of one file, so they cannot differ. One path is wrong.",
				c.By.Describe(c.Baseline), c.By.Describe(contrast.Candidate)),
			undermines: func(rows []*compare.Row) bool { return isAbout(rows[0], contrast) },
		})
	}
	return doubts
}
