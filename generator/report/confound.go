package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/meaning"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// clockTolerance is how far the clocks of two sides may differ unremarked.
const clockTolerance = 0.04

func isAbout(row *compare.Row, c *compare.Comparison, candidate string) bool {
	return row.Contrast.Metric.Comparison == c && row.Contrast.Candidate == candidate
}

// doubtClocks stands beside the times of each candidate whose processor ran at another speed.
func (r *Report) doubtClocks(c *compare.Comparison) {
	cycles, cpuTime := meaning.Cycles(r.Pool.Table)
	if cycles == nil || cpuTime == nil {
		return
	}
	clock := func(e *compare.Estimate) float64 {
		return valueOf(r.Pool.Estimate(e.Case, cycles)) / valueOf(r.Pool.Estimate(e.Case, cpuTime))
	}
	isTimed := func(m *compare.Metric) bool { return m.Unit.IsTime() || m.Unit.IsRate() || m.Column == cpuTime }
	lead := slices.IndexFunc(c.Metrics, isTimed)
	if lead < 0 {
		return
	}
	for _, contrast := range c.Metrics[lead].Contrasts {
		var ratios []float64
		var estimates []*compare.Estimate
		for _, row := range filtered(contrast.Rows, isPaired) {
			if ratio := clock(row.Candidate) / clock(row.Baseline); ratio > 0 && !math.IsInf(ratio, 0) {
				ratios, estimates = append(ratios, ratio), append(estimates, r.Pool.Estimate(row.Candidate.Case, cycles))
			}
		}
		typical := stats.Median(ratios)
		agreeing := filtered(ratios, func(ratio float64) bool { return ratio > 1 == (typical > 1) })
		if !(math.Abs(typical-1) > clockTolerance) || 4*len(agreeing) < 3*len(ratios) {
			continue
		}
		cause := "The clocks differ"
		if cpuTime.Is("time") || strings.Contains(cycles.Name, ":") {
			cause = "The clocks, or the time that the counter does not see, differ"
		}
		r.Doubts = append(r.Doubts, &Doubt{
			Kind: Confounded, Where: r.whereEstimates(estimates),
			Message: fmt.Sprintf("%s, which could explain a change in time: cycles for each second of CPU time are %s for %s against %s.",
				cause, unit.Change(typical), labelText(c.By, contrast.Candidate), labelText(c.By, c.Baseline)),
			Resolve: "# Measure again at one clock speed. Until then, in the [[compare]] block:\nmetrics = [" + config.Quote(dataset.Key(cycles.Name)) + "]",
			undermines: func(rows []*compare.Row) bool {
				return isAbout(rows[0], c, contrast.Candidate) && isTimed(rows[0].Contrast.Metric)
			},
		})
	}
}

// doubtSameRuns catches one file given as both sides, which is read once and so copies nothing.
func (r *Report) doubtSameRuns(c *compare.Comparison) {
	t := r.Pool.Table
	for _, contrast := range c.Metrics[0].Contrasts {
		differs := func(row *compare.Row) bool {
			if !isPaired(row) || row.Baseline.Value != row.Candidate.Value {
				return true
			}
			a, b := int(r.Pool.CaseRows(row.Baseline.Case)[0]), int(r.Pool.CaseRows(row.Candidate.Case)[0])
			return t.Source(a) != t.Source(b) || t.Lines[a] != t.Lines[b]
		}
		readings := filtered(r.Experiment.Data, func(d config.Data) bool { return d.Labels != nil })
		if len(readings) < 2 || slices.ContainsFunc(contrast.Rows, differs) {
			continue
		}
		r.Doubts = append(r.Doubts, &Doubt{
			Kind: audit.Copy, Where: r.whereEstimates(sideEstimates(contrast.Rows)),
			Message: fmt.Sprintf("%s and %s are the same lines of one file, so they cannot differ. One path is wrong.",
				labelText(c.By, c.Baseline), labelText(c.By, contrast.Candidate)),
			undermines: func(rows []*compare.Row) bool { return isAbout(rows[0], c, contrast.Candidate) },
		})
	}
}
