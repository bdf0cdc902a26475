package report

import (
	"math"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// An Origin is what a figure was computed from. Figures with the same origin compare equal in it.
// An output that lets readers trace its figures numbers them in a Ledger.
type Origin interface {
	explain(*explainer) Explanation
	// numberParts returns the numbers of the first few figures that this one was computed from.
	numberParts(*Ledger) []int
}

type estimateOrigin struct{ *compare.Estimate }

func (o estimateOrigin) explain(p *explainer) Explanation { return p.explainEstimate(o.Estimate) }
func (o estimateOrigin) numberParts(*Ledger) []int        { return nil }

type rowOrigin struct{ *compare.Row }

func (o rowOrigin) explain(p *explainer) Explanation { return p.explainRow(o.Row) }
func (o rowOrigin) numberParts(l *Ledger) []int      { return l.numberEstimates(o.Candidate, o.Baseline) }

type summaryOrigin struct{ *compare.Aggregate }

func (o summaryOrigin) explain(p *explainer) Explanation { return p.explainSummary(o.Aggregate) }

func (o summaryOrigin) numberParts(l *Ledger) []int {
	return slice.Map(slice.First(o.Rows, maxParts), func(row *compare.Row) int { return l.Number(rowOrigin{row}) })
}

// A ratioOrigin is one side's value over another's, where neither need be the baseline.
type ratioOrigin struct{ value, over *compare.Estimate }

func (o ratioOrigin) explain(p *explainer) Explanation {
	return Explanation{
		Subject:  metricText(o.value.Column) + ", the first value over the second",
		Result:   unit.Ratio(o.value.Value / o.over.Value),
		Operands: operandsOf(o.value.Value, o.over.Value, math.NaN(), o.value.Column.Unit),
	}
}

func (o ratioOrigin) numberParts(l *Ledger) []int { return l.numberEstimates(o.value, o.over) }

// An aggregate is the origin of a total or geomean of several estimates of one metric.
type aggregate struct {
	parts []*compare.Estimate
	total bool
	// told, if set, explains a figure that was computed from the parts in some other way.
	told *Explanation
	// from, if set, are the figures that stand between it and the parts.
	from []Origin
}

func (a *aggregate) text() string {
	return unit.Format(analysis.SumUp(a.parts, a.total), a.parts[0].Column.Unit)
}

func (a *aggregate) explain(p *explainer) Explanation { return p.explainAggregate(a) }

func (a *aggregate) numberParts(l *Ledger) []int {
	if a.from != nil {
		return slice.Map(a.from, l.Number)
	}
	return l.numberEstimates(slice.First(a.parts, maxParts)...)
}

// A Ledger numbers the origins of the figures on one page, from 1. The zero Ledger is empty.
// Several goroutines may ask for numbers at once only if all have been given already.
type Ledger struct {
	origins []Origin
	// There can be millions of these two kinds, so their numbers are found by position.
	estimates slots[*dataset.Column]   // by case
	rows      slots[*compare.Contrast] // by pair
	others    map[Origin]*int32
}

// Number returns the number of an origin, and gives it the next one if it has none.
func (l *Ledger) Number(origin Origin) int {
	var n *int32
	switch o := origin.(type) {
	case estimateOrigin:
		n = l.estimates.at(o.Column, int(o.Case))
	case rowOrigin:
		n = l.rows.at(o.Contrast, o.Pair)
	default:
		if l.others == nil {
			l.others = map[Origin]*int32{}
		}
		if l.others[o] == nil {
			l.others[o] = new(int32)
		}
		n = l.others[o]
	}
	if *n == 0 {
		l.origins = append(dataset.Reserve(l.origins, 1), origin)
		*n = int32(len(l.origins))
	}
	return int(*n)
}

// NumberRows numbers every figure in some rows of a table, without formatting them.
func (l *Ledger) NumberRows(rows []Row) {
	for i := range rows {
		row := &rows[i]
		for _, cell := range row.cells {
			if cell.Origin != nil {
				l.Number(cell.Origin)
			}
		}
		if row.layout == nil {
			continue
		}
		for _, m := range row.layout.metrics {
			l.numberChange(m.row(row.lead))
		}
	}
}

// numberChange numbers a comparison's row, which may be nil, and its sides.
func (l *Ledger) numberChange(row *compare.Row) {
	if row == nil {
		return
	}
	for _, e := range [...]*compare.Estimate{row.Baseline, row.Candidate} {
		if e != nil {
			l.Number(estimateOrigin{e})
		}
	}
	l.Number(rowOrigin{row})
}

// numberEstimates passes over those that are nil.
func (l *Ledger) numberEstimates(estimates ...*compare.Estimate) []int {
	numbers := make([]int, 0, len(estimates))
	for _, e := range estimates {
		if e != nil {
			numbers = append(numbers, l.Number(estimateOrigin{e}))
		}
	}
	return numbers
}

// slots holds a list of numbers for each key, which grows as it is asked for more.
type slots[K comparable] map[K][]int32

func (s *slots[K]) at(key K, i int) *int32 {
	list := (*s)[key]
	if i >= len(list) {
		if *s == nil {
			*s = slots[K]{}
		}
		list = append(list, make([]int32, i+1)...)
		(*s)[key] = list
	}
	return &list[i]
}
