package report

import (
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// An origin is what a figure was computed from. One field is set.
type origin struct {
	estimate  *compare.Estimate
	aggregate *aggregate
	row       *compare.Row
	summary   *compare.Aggregate
}

// An aggregate is the total or geomean of several estimates of one metric.
type aggregate struct {
	parts []*compare.Estimate
	total bool
	// told, if set, explains a figure that was computed from the parts in some other way.
	told *Origin
}

func (a *aggregate) value() float64 {
	if a.total {
		return stats.Sum(mapped(a.parts, valueOf))
	}
	return stats.Geomean(mapped(a.parts, valueOf))
}

func (a *aggregate) text() string { return unit.Format(a.value(), a.parts[0].Column.Unit) }

func (r *Report) aggregateFigure(a *aggregate, text string) Figure {
	f := Figure{Text: text, Origin: r.origins.number(origin{aggregate: a})}
	for _, e := range a.parts {
		f.Doubts |= r.estimateDoubts(e)
	}
	return f
}

// An originTable numbers the origins of a page's figures, from 1. A nil one numbers none.
type originTable struct {
	list []origin
	// There can be millions of these two kinds, so their numbers are found by position.
	estimates map[*dataset.Column][]int32   // by case
	rows      map[*compare.Contrast][]int32 // by pair
	others    map[origin]*int32
}

func newOriginTable() *originTable {
	return &originTable{estimates: map[*dataset.Column][]int32{}, rows: map[*compare.Contrast][]int32{}, others: map[origin]*int32{}}
}

func (t *originTable) number(o origin) int {
	var n *int32
	switch {
	case t == nil:
		return 0
	case o.estimate != nil:
		n = slot(t.estimates, o.estimate.Column, int(o.estimate.Case))
	case o.row != nil:
		n = slot(t.rows, o.row.Contrast, o.row.Pair)
	default:
		if n = t.others[o]; n == nil {
			n = new(int32)
			t.others[o] = n
		}
	}
	if *n == 0 {
		t.list = append(dataset.Reserve(t.list, 1), o)
		*n = int32(len(t.list))
	}
	return int(*n)
}

// numberRow numbers a row and its sides, after which any goroutine may look their numbers up.
func (t *originTable) numberRow(row *compare.Row) {
	if t == nil || row == nil {
		return
	}
	for _, o := range []origin{{estimate: row.Baseline}, {estimate: row.Candidate}, {row: row}} {
		if o != (origin{}) {
			t.number(o)
		}
	}
}

func slot[K comparable](lists map[K][]int32, key K, i int) *int32 {
	list := lists[key]
	if i >= len(list) {
		list = append(list, make([]int32, i+1)...)
		lists[key] = list
	}
	return &list[i]
}
