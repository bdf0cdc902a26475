package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A harness divides all the bytes that were allocated, its own too, by the number of operations.
// So bytes for each operation are exact only where each operation allocates them.
const (
	// wordSize is the step in which objects grow on the JVM and in .NET.
	wordSize = 8
	// leastObject is the size of their smallest.
	leastObject = 16
)

func isAllocatedBytes(c *dataset.Column) bool {
	return c.Exact && c.Unit.Base == unit.Bytes && (c.Unit.Name == "B/op" || vocabulary.Allocations.In(c.Name))
}

// allocations returns the most objects that an operation of a case allocated, or NaN if the file does not say.
func (p *Pool) allocations(c dataset.CaseID) float64 {
	i := slices.IndexFunc(p.Table.Columns, func(c *dataset.Column) bool { return c.Unit.Base == unit.Allocs })
	if i >= 0 {
		if e := p.Estimate(c, p.Table.Columns[i]); e != nil {
			return e.Value
		}
	}
	return math.NaN()
}

// markAmortised finds bytes that come with no allocation for each operation. They were allocated
// now and then, as by a map that grows, so they depend on how long the run was.
func (p *Pool) markAmortised() {
	for _, column := range slice.Filter(p.Table.Columns, isAllocatedBytes) {
		for _, e := range p.estimates[column].All() {
			if e.Value > 0 && p.allocations(e.Case) == 0 {
				e.amortised = true
				e.setInterval()
			}
		}
	}
}

// allocatedAlike reports whether two sides' runs allocated as much in all, as set-up does, and only
// divided it by different numbers of operations. Go rounds down to whole bytes, of which least is the fewer.
func (p *Pool) allocatedAlike(a, b *Estimate, least float64) bool {
	const tolerance = 0.02
	return math.Abs(p.bytesInAll(b)/p.bytesInAll(a)-1) <= tolerance+1/max(least, 4)
}

// bytesInAll returns what a typical run allocated over all its operations, or NaN.
func (p *Pool) bytesInAll(e *Estimate) float64 {
	var totals []float64
	for _, row := range p.AppendRows(nil, e) {
		if s := e.Column.Summary(row); s != nil && s.Operations > 0 {
			totals = append(totals, e.Column.Value(row)*s.Operations)
		}
	}
	if totals == nil {
		return math.NaN()
	}
	return stats.Median(totals)
}

// maySplitSetUp reports whether a small move in bytes is what dividing one set-up by two numbers of operations
// would give. The operations' own objects grow by whole words.
func (p *Pool) maySplitSetUp(a, b *Estimate, toBytes float64) bool {
	isWholeWords := math.Mod((b.Value-a.Value)*toBytes, wordSize) == 0
	operations := func(e *Estimate) float64 { return p.bytesInAll(e) / e.Value }
	rise, fall := math.Log(b.Value/a.Value), math.Log(operations(a)/operations(b))
	isExplained := rise*fall > 0 && math.Abs(rise) < math.Abs(fall)
	return isExplained && math.Abs(rise) < math.Log1p(LargeChange) && !isWholeWords
}

// compareBytes judges allocated bytes that may not be the operations' own, and reports whether they were such.
func (r *Row) compareBytes(p *Pool) bool {
	a, b, m := r.Baseline, r.Candidate, r.Contrast.Metric
	countA, countB := p.allocations(a.Case), p.allocations(b.Case)
	toBytes, _ := m.Unit.To(unit.Parse(unit.Bytes))
	isSetUp := countA > 0 && countA == countB && a.N == 1 && b.N == 1 && p.maySplitSetUp(a, b, toBytes)
	if (countA > 0 || countB > 0) && !isSetUp || a.Value == b.Value {
		return false
	}
	least, most := min(a.Value, b.Value)*toBytes, max(a.Value, b.Value)*toBytes
	apart := most - least
	r.Change = newChange(a.Value, b.Value)
	switch {
	case isSetUp && r.Size() > math.Log1p(m.Threshold)*slack:
		r.Verdict, r.Stray = Unclear, true
	case isSetUp:
		return false
	case most < 1:
		r.Change = newChange(0, 0)
		r.Verdict, r.Exact = Same, true
	case countA == 0 && countB == 0 && r.Size() > math.Log1p(LargeChange) && p.allocatedAlike(a, b, least):
		r.Verdict, r.Stray = Unclear, true
	case countA == 0 && countB == 0:
		r.assess(m, min(a.Value, b.Value), sampledNoise(a, b))
		if r.Verdict == Untested && most < leastObject {
			r.Leans = ""
		}
	case least < 1 && most >= leastObject:
		// JMH prints "≈ 10⁻⁵ B/op" for nothing.
		none := &Estimate{Basis: Reported, Column: a.Column, constant: true, noise: noise{df: math.Inf(1)}}
		if a.Value < b.Value {
			a = none
		} else {
			b = none
		}
		r.Change = newChange(a.Value, b.Value)
		r.assess(m, 0, noiseBetween(a, b))
	case a.Approximate || b.Approximate:
		return false
	case apart < 1:
		r.Verdict = Same
	case r.Size() > math.Log1p(m.Threshold)*slack && (apart < wordSize || most < leastObject):
		r.Verdict, r.Stray = Unclear, true
	default:
		return false
	}
	return true
}
