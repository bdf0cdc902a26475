package table

// A grouping puts together the rows that are alike in some columns.
type grouping struct {
	of    []int // by row
	count int
}

func oneGroup(rows []row) grouping { return grouping{make([]int, len(rows)), 1} }

// split divides each group by one more column.
func (g grouping) split(rows []row, c *column) grouping {
	type key struct {
		group int
		cell  string
	}
	numbers := map[key]int{}
	of := make([]int, len(rows))
	for i, r := range rows {
		k := key{g.of[i], r.cells[c.index]}
		number, ok := numbers[k]
		if !ok {
			number = len(numbers)
			numbers[k] = number
		}
		of[i] = number
	}
	return grouping{of, len(numbers)}
}

// sweeps reports whether c at least doubles within a group, which repeats of a measurement seldom do.
func (g grouping) sweeps(rows []row, c *column) bool {
	type extent struct {
		low, high float64
		seen      bool
	}
	extents := make([]extent, g.count)
	for i, r := range rows {
		f, ok := parseFigure(r.cells[c.index], '.')
		if !ok {
			continue
		}
		e := &extents[g.of[i]]
		if !e.seen {
			*e = extent{f.value, f.value, true}
		}
		if e.low, e.high = min(e.low, f.value), max(e.high, f.value); e.high > e.low && e.high >= 2*e.low {
			return true
		}
	}
	return false
}

// cases groups the rows by the dimensions that are known so far.
func (v *survey) cases() grouping {
	if v.grouping.of == nil {
		v.grouping = oneGroup(v.rows)
	}
	for _, c := range v.columns {
		if c.role == dimension && !c.grouped {
			v.grouping, c.grouped = v.grouping.split(v.rows, c), true
		}
	}
	return v.grouping
}

// separates reports whether c tells apart rows that the dimensions so far do not.
func (v *survey) separates(c *column) bool {
	cases := v.cases()
	return cases.split(v.rows, c).count > cases.count
}

// crosses reports whether each value of c comes with each case so far.
func (v *survey) crosses(c *column, s spacing) bool {
	cases := v.cases()
	return cases.split(v.rows, c).count == cases.count*s.distinct
}
