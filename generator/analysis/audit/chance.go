package audit

import (
	"math"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

const (
	// maxRowOdds keeps one long number, which may have been computed from a short one, from deciding alone.
	maxRowOdds = 1e3
	// sampledRows are enough to tell how a column behaves.
	sampledRows = 256
)

// A judge weighs how unlikely a table's rows are to recur by chance. Only the digits that noise
// would change count, so exact counts and the ticks of a coarse timer weigh nothing.
type judge struct {
	table *dataset.Table
	noisy []*dataset.Column
	ticks []float64 // by noisy column; 0 if its timer is fine
}

func newJudge(t *dataset.Table) *judge {
	j := &judge{table: t}
	hasTime := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return c.Unit.IsTime() })
	for _, c := range t.Columns {
		// A rate beside a time is that time again, with more digits.
		if !c.Exact && !(hasTime && c.Unit.IsRate()) && (isTiming(c) || variesInRepeats(t, c)) {
			j.noisy, j.ticks = append(j.noisy, c), append(j.ticks, tick(c))
		}
	}
	return j
}

// isTiming reports whether a metric is a time, or follows from one.
func isTiming(c *dataset.Column) bool {
	return c.Unit.IsTime() || c.Unit.IsRate() || vocabulary.Timings.In(c.Name+" "+c.Unit.Name)
}

func variesInRepeats(t *dataset.Table, c *dataset.Column) bool {
	first := map[dataset.CaseID]float64{}
	for row, v := range c.Between(0, sampledRows) {
		if before, seen := first[t.Cases[row]]; seen && before != v {
			// Several sizes under one label are not noise.
			return math.Abs(before-v) < math.Abs(before)/4
		}
		first[t.Cases[row]] = v
	}
	return false
}

// tick returns the step of which a column's first values are all multiples, such as 15.625 ms, or 0.
func tick(c *dataset.Column) float64 {
	levels := []float64{0}
	for _, v := range c.Between(0, sampledRows) {
		levels = append(levels, v)
	}
	slices.Sort(levels)
	levels = slices.CompactFunc(levels, func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Abs(a) })
	if len(levels) < 4 {
		return 0
	}
	step := math.Inf(1)
	for i, v := range levels[1:] {
		step = min(step, v-levels[i])
	}
	for _, v := range levels {
		ticks := math.Round(v / step)
		if math.Abs(v/step-ticks) > 0.05 {
			return 0
		} else if ticks > 0 {
			step = v / ticks // a larger multiple gives it more precisely
		}
	}
	return step
}

// odds returns the odds against some rows recurring in runs that agree to within noise.
// It stops counting at enough.
func (j *judge) odds(first, rows int, noise, enough float64) float64 {
	odds := 1.0
	var counted []uint64
	for row := first; row < first+rows && odds < enough && len(counted) < sampledRows; row++ {
		own := 1.0
		for i, c := range j.noisy {
			if c.Has(row) {
				own *= max(1, noise*steps(c.Value(row), j.ticks[i]))
			}
		}
		if hash := rowHash(j.table, row); own > 1 && !slices.Contains(counted, hash) {
			odds, counted = odds*min(own, maxRowOdds), append(counted, hash)
		}
	}
	return odds
}

// steps returns a value in ticks, or else in units of its last significant digit.
func steps(v, tick float64) (n float64) {
	var text [32]byte
	for _, digit := range strconv.AppendFloat(text[:0], math.Abs(v), 'e', -1, 64) {
		if digit == 'e' {
			break
		} else if digit != '.' {
			n = 10*n + float64(digit-'0')
		}
	}
	return min(n, math.Abs(v)/max(tick, math.SmallestNonzeroFloat64))
}
