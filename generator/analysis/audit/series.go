package audit

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

const (
	// minPeers is the fewest runs among which one can stand out.
	minPeers = 3
	// minOrdered is the fewest runs that can show a drift or two modes.
	minOrdered = 8
	// maxOrdered is how many evenly spaced runs stand for a longer series.
	maxOrdered = 64
)

// A series is the runs of one case in its table's leading metric.
type series struct {
	runs       int32
	skip, wait int32 // runs between those kept, and until the next
	least, sum float64
	ordered    []float64 // nil if there are too few runs

	table  *dataset.Table
	column *dataset.Column
	id     dataset.CaseID
	inRow  bool // the runs are the samples of one row, not rows
}

func (s *series) mean() float64 { return s.sum / float64(s.runs) }

// expect makes room for about n runs.
func (s *series) expect(n int) {
	if s.least = math.Inf(1); n >= minOrdered {
		s.skip = int32((n - 1) / maxOrdered)
		s.ordered = make([]float64, 0, min(n, maxOrdered))
	} else {
		s.wait = math.MaxInt32
	}
}

func (s *series) add(v float64) {
	s.runs++
	s.sum += v
	if v < s.least {
		s.least = v
	}
	if s.wait--; s.wait < 0 {
		s.ordered, s.wait = append(s.ordered, v), s.skip
	}
}

// leading returns the metric whose runs are checked: the first that is a timing.
func leading(t *dataset.Table) *dataset.Column {
	for _, test := range []func(*dataset.Column) bool{
		func(c *dataset.Column) bool { return c.Unit.IsTime() || c.Unit.IsRate() },
		isTiming,
		func(c *dataset.Column) bool { return c.Unit.Base != unit.Bytes && len(t.Columns) == 1 },
	} {
		if i := slices.IndexFunc(t.Columns, func(c *dataset.Column) bool { return !c.Minor && !c.Additive && !c.Exact && test(c) }); i >= 0 {
			return t.Columns[i]
		}
	}
	return nil
}

// gatherSeries returns the series of a table that have a few runs, in two passes over its rows.
func gatherSeries(t *dataset.Table) (all []*series) {
	column := leading(t)
	if column == nil {
		return nil
	}
	if t.Len() >= t.CaseCount()+minPeers-1 {
		slots, n := make([]int32, t.CaseCount()), 0 // first the count of a case's rows, then its series or -1
		for _, c := range t.Cases {
			if slots[c]++; slots[c] == minPeers {
				n++
			}
		}
		repeated := make([]series, n)
		all = make([]*series, 0, n)
		for c, rows := range slots {
			if slots[c] = -1; rows >= minPeers {
				s := &repeated[len(all)]
				s.table, s.column, s.id = t, column, dataset.CaseID(c)
				s.expect(int(rows))
				slots[c], all = int32(len(all)), append(all, s)
			}
		}
		for row, v := range column.All() {
			if slot := slots[t.Cases[row]]; slot >= 0 {
				repeated[slot].add(v)
			}
		}
	}
	for row, d := range column.AllSummaries() {
		if samples := inOrder(d); len(samples) >= minPeers {
			s := &series{table: t, column: column, id: t.Cases[row], inRow: true}
			s.expect(len(samples))
			for _, v := range samples {
				s.add(v)
			}
			all = append(all, s)
		}
	}
	return all
}

// inOrder returns a value's samples. Processes differ among themselves, and compare allows for
// that, so of several it returns the mean of each iteration.
func inOrder(d *dataset.Summary) []float64 {
	if len(d.Processes) < 2 {
		return d.Samples
	}
	n := d.Processes[0]
	if n < minOrdered || n*len(d.Processes) != len(d.Samples) {
		return nil
	}
	means := make([]float64, n)
	for i, v := range d.Samples {
		means[i%n] += v / float64(len(d.Processes))
	}
	return means
}

// rowsOf returns the rows of each of some series, with one pass over each of their tables.
func rowsOf(some []*series) map[*series][]int {
	rows := map[*series][]int{}
	for len(some) > 0 {
		t := some[0].table
		byCase := make([]*series, t.CaseCount())
		for ; len(some) > 0 && some[0].table == t; some = some[1:] {
			byCase[some[0].id] = some[0]
		}
		for row, c := range t.Cases {
			if s := byCase[c]; s != nil && s.column.Has(row) {
				rows[s] = append(rows[s], row)
			}
		}
	}
	return rows
}
