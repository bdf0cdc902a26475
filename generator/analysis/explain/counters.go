// Package explain works out why a result is as it is: what hardware counters say of a change,
// how a metric scales, and which rows were only renamed. It words nothing; see report for that.
package explain

import (
	"math"
	"strconv"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Names of the derived columns that account for a change in time.
const (
	IPC   = "ipc"
	Clock = "clock"
	Busy  = "busy_cpus"
)

// Formulas returns the columns that follow from a table's counters, but for names that it has.
func Formulas(t *dataset.Table) (columns []config.Column) {
	c := t.Counters()
	quotient := func(name string, factor float64, top, bottom *dataset.Column, unitName string, better unit.Direction) {
		if math.IsNaN(factor) || math.IsNaN(typicalRatio(top, bottom)) || c[name] != nil || t.FindDimension(name) != nil {
			return
		}
		expr := dataset.Key(top.Name) + " / " + dataset.Key(bottom.Name)
		if factor = unit.Convert(factor, 1); factor > 1 {
			expr = strconv.FormatFloat(factor, 'f', -1, 64) + " * " + expr
		} else if factor < 1 {
			expr += " / " + strconv.FormatFloat(unit.Convert(1/factor, 1), 'f', -1, 64)
		}
		columns = append(columns, config.Column{Name: name, Expr: expr, Unit: new(unit.Parse(unitName)), Better: &better})
	}
	cycles, cpuTime := t.Cycles()
	quotient(IPC, 1, t.Instructions(), cycles, "", unit.Higher)
	if cpuTime != nil {
		elapsed := t.Elapsed()
		seconds := secondsIn(cpuTime, elapsed)
		// Counts that were divided by some power of ten still give ratios, but no gigahertz.
		if gigahertz := typicalRatio(cycles, cpuTime) / seconds / 1e9; gigahertz > 0.05 && gigahertz < 10 {
			quotient(Clock, 1e-9/seconds, cycles, cpuTime, "GHz", unit.Unknown)
		} else {
			quotient(Clock, 1, cycles, cpuTime, "", unit.Unknown)
		}
		if elapsed != nil && elapsed != cpuTime && (cycles != nil || cpuTime != c["cpu_time"]) {
			quotient(Busy, seconds/secondsIn(elapsed, nil), cpuTime, elapsed, "", unit.Unknown)
		}
	}
	for _, rate := range vocabulary.MissRates() {
		quotient(rate.Name, 100, c.Find(rate.Misses), c.Find(rate.Accesses), unit.Percent, unit.Lower)
	}
	return columns
}

// secondsIn returns the seconds in a time's unit, or NaN. perf's task clock comes bare in
// milliseconds or nanoseconds, which are far enough apart for the elapsed time to settle.
func secondsIn(time, elapsed *dataset.Column) float64 {
	if factor, ok := time.Unit.To(unit.Parse(unit.Seconds)); ok {
		return factor
	}
	if elapsed != nil && time.Unit.Name == "" && time.Is("task-clock") {
		for _, factor := range []float64{1e-3, 1e-9} {
			if busy := factor * typicalRatio(time, elapsed) / secondsIn(elapsed, nil); busy > 0.05 && busy < 500 {
				return factor
			}
		}
	}
	return math.NaN()
}

// typicalRatio returns the median quotient of the first rows that have one, or NaN.
func typicalRatio(top, bottom *dataset.Column) float64 {
	const enough = 99
	if top == nil || bottom == nil {
		return math.NaN()
	}
	var ratios []float64
	for row, v := range top.All() {
		if len(ratios) == enough {
			break
		}
		if bottom.Value(row) > 0 {
			ratios = append(ratios, v/bottom.Value(row))
		}
	}
	return stats.Median(ratios)
}
