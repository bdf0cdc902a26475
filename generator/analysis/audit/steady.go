package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

const (
	// falseAlarms is the chance that either test flags anything in steady data, however many cases it has.
	falseAlarms = 0.001
	// leastShift between early and late runs, or between modes, is worth a finding.
	leastShift = 0.10
	// disturbed is the share of runs that any machine slows down now and then.
	disturbed = 0.05
	// sortedRuns all in order were sorted, since a real drift is never so smooth.
	sortedRuns = 30
)

// An unsteady is a series with two levels: early and late, or low and high.
type unsteady struct {
	*series
	from, to float64
	cut      float64 // between modes
	lowShare float64 // of the runs, in the low mode
}

func findUnsteady(file *read.File, all []*series, cases int, censor Censor) (findings []Finding) {
	alpha := falseAlarms / float64(cases)
	var drifting, split []unsteady
	inOrder := !wasSorted(all)
	for _, s := range all {
		if len(s.ordered) < minOrdered || s.least <= 0 {
			continue
		}
		if u, ok := drift(s, alpha); ok && inOrder {
			drifting = append(drifting, u)
		} else if u, ok := modes(s, alpha); ok {
			split = append(split, u)
		}
	}
	if drifting != nil {
		findings = append(findings, describeUnsteady(file, Drift, drifting, censor))
	}
	if split != nil {
		findings = append(findings, describeUnsteady(file, Modes, split, censor))
	}
	return findings
}

func wasSorted(all []*series) bool {
	runs := 0
	for _, s := range all {
		if !slices.IsSorted(s.ordered) && !slices.IsSortedFunc(s.ordered, func(a, b float64) int { return cmp.Compare(b, a) }) {
			return false
		}
		runs += len(s.ordered)
	}
	return runs >= sortedRuns
}

func apart(a, b, shift float64) bool { return max(a, b) >= (1+shift)*min(a, b) }

// drift tests for a trend from the first quarter of the runs to the last.
func drift(s *series, alpha float64) (unsteady, bool) {
	x, n := s.ordered, len(s.ordered)
	early, late := x[:n/4], x[n-n/4:]
	if !apart(stats.Mean(early), stats.Mean(late), leastShift/2) {
		return unsteady{}, false
	}
	u := unsteady{series: s, from: stats.Median(slices.Clone(early)), to: stats.Median(slices.Clone(late))}
	return u, apart(u.from, u.to, leastShift) && 2*min(slopeP(x), kendallP(x)) < alpha
}

// slopeP tests a straight line, which few runs are enough for.
func slopeP(x []float64) float64 {
	r, df := stats.OrderCorrelation(x), float64(len(x)-2)
	return stats.StudentTwoSidedP(r*math.Sqrt(df/max(0, 1-r*r)), df)
}

// kendallP is the Mann-Kendall test, which outliers do not blunt.
func kendallP(x []float64) float64 {
	rises, n := 0, float64(len(x))
	for i, a := range x {
		for _, b := range x[i+1:] {
			rises += cmp.Compare(b, a)
		}
	}
	return stats.StudentTwoSidedP(float64(rises)/math.Sqrt(n*(n-1)*(2*n+5)/18), math.Inf(1))
}

// modes tests for a gap that leaves at least a fifth of the runs on each side. It sorts the series.
func modes(s *series, alpha float64) (unsteady, bool) {
	x, n := s.ordered, len(s.ordered)
	mean, deviation := stats.Mean(x), 0.0
	for _, v := range x {
		deviation += math.Abs(v - mean)
	}
	if deviation < 0.3*leastShift*mean*float64(n) {
		return unsteady{}, false
	}
	slices.Sort(x)
	fewest := max(4, n/5)
	k := fewest
	for i := k + 1; i <= n-fewest; i++ {
		if x[i]-x[i-1] > x[k]-x[k-1] {
			k = i
		}
	}
	u := unsteady{series: s, from: x[k/2], to: x[(k+n)/2], cut: (x[k-1] + x[k]) / 2, lowShare: float64(k) / float64(n)}
	trim := n / 12
	filled := 1 - (x[k]-x[k-1])/(x[n-1-trim]-x[trim])
	if !apart(u.from, u.to, leastShift) || filled > 0.7 {
		return u, false
	}
	// Of all shapes with one mode, a flat one is the likeliest to leave such a gap.
	byChance := float64(n-2*fewest+1) * math.Pow(filled, float64(n-2*trim-2))
	lesser := float64(min(k, n-k))
	byDisturbance := stats.AtLeast(int(lesser), n, disturbed) * math.Pow(filled, lesser/2)
	// The ticks of a coarse timer leave gaps too, but no spread beside them.
	return u, max(byChance, byDisturbance) < alpha && x[0] < x[k-1] && x[k] < x[n-1] &&
		len(slices.Compact(slices.Clone(x))) > 4
}

func describeUnsteady(file *read.File, kind Kind, found []unsteady, censor Censor) Finding {
	f := Finding{Kind: kind, Source: file.Source}
	var all []*series
	for _, u := range found {
		all = append(all, u.series)
	}
	rows := rowsOf(all)
	var conditions []string
	var dropped []place
	for _, u := range found {
		dimensions := identifying(u.table, len(file.Tables) == 1, nil)
		where, suspects := selection(file.Source, u.id, dimensions), rows[u.series]
		if kind == Modes && !u.inRow {
			name, sign := dataset.Key(u.column.Name), ">"
			if u.lowShare < 0.5 {
				sign = "<"
			}
			// Relative to the mean, the cut holds in whatever unit the metric ends up.
			where += fmt.Sprintf(" && %s %s %.4g * %s", name, sign, u.cut/u.mean(), groupMean(name, dimensions))
			suspects = slices.DeleteFunc(suspects, func(row int) bool {
				return u.column.Value(row) < u.cut != (u.lowShare < 0.5)
			})
		}
		for _, row := range suspects {
			f.Lines = append(f.Lines, u.table.Line(row, u.column))
			dropped = append(dropped, place{u.table, row})
		}
		conditions = append(conditions, where)
		if !slices.Contains(f.Metrics, u.column.Name) {
			f.Metrics = append(f.Metrics, u.column.Name)
		}
	}
	u := slices.MaxFunc(found, func(a, b unsteady) int {
		return cmp.Compare(max(a.to/a.from, a.from/a.to), max(b.to/b.from, b.from/b.to))
	})
	subject := "The " + allowed(censor, u.column.Name, "result") + caseName("of", u.table, u.id, censor)
	from, to := unit.Format(u.from, u.column.Unit), unit.Format(u.to, u.column.Unit)
	advice, reason := "No setting can steady these runs. Measure them again, or leave them out:", "Drifted during the runs"
	if f.Message = fmt.Sprintf("%s drifts from %s in the first runs to %s in the last.", subject, from, to); kind == Modes {
		f.Message = fmt.Sprintf("%s has two modes, near %s (%s of runs) and %s, so its median can jump between them.",
			subject, from, unit.Share(u.lowShare), to)
		advice, reason = "Only if you know why the runs differ, and that these do not count:", "Two modes"
	}
	if len(found) > 1 {
		f.Message += " The same goes for " + unit.Plural(len(found)-1, "other case") + "."
	}
	if len(dropped) < rowCount(file) {
		f.exclusion = exclusion{advice: advice, reason: reason, file: file, conditions: conditions, rows: dropped}
	}
	return f
}
