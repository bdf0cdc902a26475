package dataset

import (
	"hash/maphash"
	"math"
	"slices"
)

// View returns a table that shares t's rows. Keep, Relabel and changes to its columns' metrics
// leave t as it is. No row or case may be added to it.
func (t *Table) View() *Table {
	view := *t
	view.Dimensions = slices.Clone(t.Dimensions)
	view.Columns = make([]*Column, len(t.Columns))
	for i, c := range t.Columns {
		view.Columns[i] = new(*c)
	}
	return &view
}

// Keep drops the rows for which keep is false.
func (t *Table) Keep(keep []bool) {
	t.Cases, t.Lines, t.SourceOf = kept(t.Cases, keep), kept(t.Lines, keep), kept(t.SourceOf, keep)
	t.Invocations = kept(t.Invocations, keep)
	to := renumber(keep)
	for _, c := range t.Columns {
		*c = *c.Moved(to)
	}
}

// renumber returns where each row is once only some are kept, or -1.
func renumber(keep []bool) []int32 {
	to, next := make([]int32, len(keep)), int32(0)
	for row, isKept := range keep {
		to[row] = -1
		if isKept {
			to[row] = next
			next++
		}
	}
	return to
}

func kept[T any](byRow []T, keep []bool) []T {
	if byRow == nil {
		return nil
	}
	rest := make([]T, 0, len(byRow))
	for row, v := range byRow {
		if keep[row] {
			rest = append(rest, v)
		}
	}
	return rest
}

// HasValues reports whether a row has a value, or a failure in place of one, in any of the columns.
func HasValues(columns []*Column, row int) bool {
	return slices.ContainsFunc(columns, func(c *Column) bool { return c.Has(row) || c.Failure(row) != NoFailure })
}

// Filled is HasValues for every row.
func (t *Table) Filled(columns []*Column) []bool {
	filled := make([]bool, t.Len())
	for _, c := range columns {
		for row := range c.All() {
			filled[row] = true
		}
		for row := range c.AllFailures() {
			filled[row] = true
		}
	}
	return filled
}

// Originals returns, for each row, the first row whose metrics all equal its own:
// itself, unless it is a copy.
func (t *Table) Originals() []int32 {
	hashes := make([]uint64, t.Len())
	seed := maphash.MakeSeed()
	for i, c := range t.Columns {
		for row, v := range c.All() {
			hashes[row] = maphash.Comparable(seed, [3]uint64{hashes[row], uint64(i), math.Float64bits(v)})
		}
	}
	originals, firsts := make([]int32, t.Len()), make([]int32, 0, t.Len())
	var index Index
	index.Reserve(t.Len())
	for row, hash := range hashes {
		n, isNew := index.Intern(hash, func(n uint32) bool { return t.SameValues(int(firsts[n]), row) })
		if isNew {
			firsts = append(firsts, int32(row))
		}
		originals[row] = firsts[n]
	}
	return originals
}

// SameValues reports whether two rows agree in every metric.
func (t *Table) SameValues(a, b int) bool {
	return !slices.ContainsFunc(t.Columns, func(c *Column) bool {
		return c.Value(a) != c.Value(b) && (c.Has(a) || c.Has(b))
	})
}

// Relabel gives each row the value that label returns for it in the dimension of that name,
// which it adds if need be. Cases are numbered anew, and a dimension left with no values goes.
func (t *Table) Relabel(name string, label func(row int) string) {
	fresh := &Table{}
	for _, d := range t.Dimensions {
		kept := fresh.AddDimension(d.Name, d.Context)
		kept.Why = d.Why
		if d.Name != name {
			kept.concealment = d.concealment
		}
	}
	type change struct {
		from  CaseID
		value string
	}
	known := map[change]CaseID{}
	cases := make([]CaseID, t.Len())
	for row, from := range t.Cases {
		key := change{from, label(row)}
		to, ok := known[key]
		if !ok {
			others := slices.DeleteFunc(t.Labels(from), func(l Label) bool { return l.Name == name })
			to = fresh.Case(append(others, Label{Name: name, Value: key.value})...)
			known[key] = to
		}
		cases[row] = to
	}
	t.Cases, t.Dimensions, t.caseIndex = cases, fresh.Dimensions, fresh.caseIndex
	if i := slices.IndexFunc(t.Dimensions, func(d *Dimension) bool { return d.Name == name && len(d.Values) == 1 }); i >= 0 {
		// The keys of cases depend on the positions of dimensions, so none can be added after this.
		t.Dimensions = slices.Delete(t.Dimensions, i, i+1)
	}
}

// An Excerpt is some lines of one file.
type Excerpt struct {
	Source *Source
	Spans  []Span
}

// Excerpts returns where rows stand, file by file. With a column, it is where their values in it do.
// It reorders rows.
func (t *Table) Excerpts(rows []int, c *Column) []Excerpt {
	if slices.Sort(rows); t.SourceOf != nil {
		slices.SortStableFunc(rows, func(a, b int) int { return int(t.SourceOf[a]) - int(t.SourceOf[b]) })
	}
	var excerpts []Excerpt
	var spans []Span
	for i, row := range rows {
		line := int(t.Lines[row])
		if c != nil {
			line = t.Line(row, c)
		}
		spans = appendLine(spans, line)
		if i+1 == len(rows) || t.Source(rows[i+1]) != t.Source(row) {
			excerpts, spans = append(excerpts, Excerpt{t.Source(row), joinSpans(spans)}), nil
		}
	}
	return excerpts
}
