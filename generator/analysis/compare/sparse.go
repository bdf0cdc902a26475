package compare

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"benchbook/generator/dataset"
)

// sparseRows lists the rows of the columns that have too few to be worth a pass over the table.
func sparseRows(t *dataset.Table) map[*dataset.Column][]int32 {
	const rowsPerValue = 8
	byColumn := map[*dataset.Column][]int32{}
	for _, column := range t.Columns {
		if column.Size()*rowsPerValue >= t.Len() {
			continue
		}
		var rows []int32
		for row := range column.All() {
			rows = append(rows, int32(row))
		}
		for row := range column.AllFailures() {
			rows = append(rows, int32(row))
		}
		slices.SortFunc(rows, func(a, b int32) int {
			return cmp.Or(cmp.Compare(t.Cases[a], t.Cases[b]), cmp.Compare(a, b))
		})
		byColumn[column] = rows
	}
	return byColumn
}

// rowsIn is like CaseRows, but may leave out rows that have neither a value nor a failure in a column.
func (p *Pool) rowsIn(c dataset.CaseID, column *dataset.Column) []int32 {
	rows, isSparse := p.sparseRows[column]
	if !isSparse {
		return p.CaseRows(c)
	}
	start := func(c dataset.CaseID) int {
		return sort.Search(len(rows), func(i int) bool { return p.Table.Cases[rows[i]] >= c })
	}
	return rows[start(c):start(c+1)]
}

// CasesIn returns the cases that have a value or a failure in a column, if it is sparse.
func (p *Pool) CasesIn(column *dataset.Column) (cases []dataset.CaseID, isSparse bool) {
	rows, isSparse := p.sparseRows[column]
	for _, row := range rows {
		cases = append(cases, p.Table.Cases[row])
	}
	return slices.Compact(cases), isSparse
}

// A place is where a pair stands among those of one candidate.
type place struct{ candidate, index int }

// A pairIndex finds the pairs that a metric may concern, without a look at the others.
type pairIndex struct {
	pairs  [][]pair          // by candidate
	places map[int32][]place // by case; nil until it is needed
}

// in yields the number of each candidate that may have a metric on either side, and its pairs that may.
func (x *pairIndex) in(p *Pool, column *dataset.Column) iter.Seq2[int, []pair] {
	cases, isSparse := p.CasesIn(column)
	if !isSparse {
		return slices.All(x.pairs)
	}
	var places []place
	for _, id := range cases {
		places = append(places, x.placesOf(id)...)
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(a.candidate-b.candidate, a.index-b.index) })
	places = slices.Compact(places)
	return func(yield func(int, []pair) bool) {
		var pairs []pair
		for i, at := range places {
			pairs = append(pairs, x.pairs[at.candidate][at.index])
			if i+1 < len(places) && places[i+1].candidate == at.candidate {
				continue
			}
			if !yield(at.candidate, pairs) {
				return
			}
			pairs = nil
		}
	}
}

func (x *pairIndex) placesOf(id dataset.CaseID) []place {
	if x.places == nil {
		x.places = map[int32][]place{}
		for candidate, pairs := range x.pairs {
			for i, pair := range pairs {
				x.places[pair.baseline] = append(x.places[pair.baseline], place{candidate, i})
				x.places[pair.candidate] = append(x.places[pair.candidate], place{candidate, i})
			}
		}
	}
	return x.places[int32(id)]
}
