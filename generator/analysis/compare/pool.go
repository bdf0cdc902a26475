package compare

import (
	"slices"
	"sync"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
)

// valuesPerBatch is the least work that pays for a goroutine.
const valuesPerBatch = 10_000

// valuesPerTest is how many values can be pooled in the time that it takes to judge a row.
const valuesPerTest = 20

// A Pool holds a table's estimates: one for each case and metric that has values.
// Every figure in every output comes from here.
type Pool struct {
	Table *dataset.Table
	Cases []dataset.CaseID // those that have rows, in order of first appearance

	estimates map[*dataset.Column]*dataset.Vector[*Estimate] // by case
	starts    []int32                                        // by case, into its rows or samples
	// sparseRows has the rows with a value or a failure, case by case, of each column in which they are few.
	sparseRows map[*dataset.Column][]int32

	provenances []provenance            // by case
	failing     map[dataset.CaseID]bool // the cases in which any row failed
	errors      *dataset.Column         // counts them, in a home-made table; otherwise nil

	rowsOnce sync.Once
	rows     []int32
}

// NewPool pools the repeats in t.
func NewPool(t *dataset.Table) *Pool {
	p := NewLazyPool(t)
	p.estimates = map[*dataset.Column]*dataset.Vector[*Estimate]{}
	values := 0
	for _, column := range t.Columns {
		p.estimates[column] = &dataset.Vector[*Estimate]{}
		values += column.Size()
	}
	batch := batchOf(len(t.Columns), values)
	parallel.For(len(t.Columns), batch, func(i int) { p.poolColumn(t.Columns[i]) })
	p.markAmortised()
	return p
}

// NewLazyPool is like NewPool, but makes an estimate each time that it is asked for and keeps
// none. It suits a long history, whose many cases are each wanted once.
func NewLazyPool(t *dataset.Table) *Pool {
	p := &Pool{Table: t, Cases: make([]dataset.CaseID, 0, t.CaseCount()), starts: make([]int32, t.CaseCount()+1)}
	for _, c := range t.Cases {
		if p.starts[c+1] == 0 {
			p.Cases = append(p.Cases, c)
		}
		p.starts[c+1]++
	}
	accumulate(p.starts)
	p.sparseRows = sparseRows(t)
	p.provenances, p.failing, p.errors = provenances(t), failingCases(t), errorsColumn(t)
	return p
}

// batchOf returns how many of n items, which have some values in all, are worth a worker's while.
func batchOf(n, values int) int { return 1 + n*valuesPerBatch/max(1, values) }

// samplesOf returns a column's values case by case, and where those of each case start.
func (p *Pool) samplesOf(column *dataset.Column) (samples []float64, starts []int32) {
	cases, starts := p.Table.Cases, p.starts
	if values, ok := column.Complete(len(cases)); !ok {
		starts = make([]int32, len(p.starts))
		for row := range column.All() {
			starts[cases[row]+1]++
		}
		accumulate(starts)
	} else if slices.IsSorted(cases) {
		return values, starts // most tools print a case's runs together
	}
	samples = make([]float64, starts[len(starts)-1])
	next := slices.Clone(starts)
	for row, v := range column.All() {
		c := cases[row]
		samples[next[c]] = v
		next[c]++
	}
	return samples, starts
}

func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

func (p *Pool) poolColumn(column *dataset.Column) {
	cases, samplesIn := p.gather(column)
	estimates := make([]Estimate, len(cases))
	parallel.Batches(len(cases), min(rowsPerBatch, batchOf(len(cases), column.Size())), func(first, end int) {
		s := estimator{pool: p}
		for i := first; i < end; i++ {
			e := &estimates[i]
			e.Case, e.Column = cases[i], column
			s.estimate(e, samplesIn(e.Case))
		}
	})
	byCase := p.estimates[column]
	byCase.Reserve(len(cases))
	for i, c := range cases {
		byCase.Set(int(c), &estimates[i])
	}
}

// gather returns the cases that have values in a column, rising, and a function that gives those of each.
func (p *Pool) gather(column *dataset.Column) (cases []dataset.CaseID, samplesIn func(dataset.CaseID) []float64) {
	if cases, isSparse := p.CasesIn(column); isSparse {
		rowsOf := func(c dataset.CaseID) []int { return p.AppendRows(nil, &Estimate{Case: c, Column: column}) }
		cases = slices.DeleteFunc(cases, func(c dataset.CaseID) bool { return len(rowsOf(c)) == 0 })
		return cases, func(c dataset.CaseID) []float64 { return valuesAt(column, rowsOf(c)) }
	}
	samples, starts := p.samplesOf(column)
	cases = make([]dataset.CaseID, 0, len(p.Cases))
	for c := range p.Table.CaseCount() {
		if starts[c] < starts[c+1] {
			cases = append(cases, dataset.CaseID(c))
		}
	}
	return cases, func(c dataset.CaseID) []float64 { return slices.Clip(samples[starts[c]:starts[c+1]]) }
}

// Estimate returns what is known of a metric in a case, or nil.
func (p *Pool) Estimate(c dataset.CaseID, column *dataset.Column) *Estimate {
	if p.estimates != nil {
		return p.estimates[column].At(int(c))
	}
	return (&estimator{pool: p}).anew(c, column)
}

// anew makes an estimate that the pool does not keep, or returns nil.
func (s *estimator) anew(c dataset.CaseID, column *dataset.Column) *Estimate {
	e := &Estimate{Case: c, Column: column}
	rows := s.pool.AppendRows(nil, e)
	if len(rows) == 0 {
		return nil
	}
	s.estimate(e, valuesAt(column, rows))
	return e
}

// CaseRows returns the rows of a case, in order. The caller must not change them.
func (p *Pool) CaseRows(c dataset.CaseID) []int32 {
	p.rowsOnce.Do(func() {
		p.rows = make([]int32, p.Table.Len())
		next := append([]int32(nil), p.starts...)
		for row, c := range p.Table.Cases {
			p.rows[next[c]] = int32(row)
			next[c]++
		}
	})
	return p.rows[p.starts[c]:p.starts[c+1]]
}

// AppendRows appends the rows that each of some estimates rests on, in order.
func (p *Pool) AppendRows(rows []int, estimates ...*Estimate) []int {
	for _, e := range estimates {
		all := p.rowsIn(e.Case, e.Column)
		rows = slices.Grow(rows, len(all))
		for _, row := range all {
			if e.Column.Has(int(row)) {
				rows = append(rows, int(row))
			}
		}
	}
	return rows
}
