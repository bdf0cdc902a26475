package compare

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
)

// An origin is the invocation that a row came from. Files are apart, whatever they hold.
type origin struct {
	source     uint32
	invocation dataset.Invocation
}

func originOf(t *dataset.Table, row int) origin {
	o := origin{invocation: t.Invocation(row)}
	if t.SourceOf != nil {
		o.source = t.SourceOf[row]
	}
	return o
}

func (o origin) compare(other origin) int {
	return cmp.Or(cmp.Compare(o.source, other.source), cmp.Compare(o.invocation, other.invocation))
}

// Source returns the first file that an estimate rests on.
func (p *Pool) Source(e *Estimate) *dataset.Source {
	if len(p.Table.Sources) == 1 {
		return p.Table.Sources[0] // which spares a long table the sorting of its rows
	}
	return p.Table.Source(int(p.CaseRows(e.Case)[0]))
}

// A provenance says how the rows of a case came about.
type provenance struct {
	seen    bool
	first   origin
	several bool // they have more than one origin
}

// provenances returns one for each case.
func provenances(t *dataset.Table) []provenance {
	byCase := make([]provenance, t.CaseCount())
	if t.Invocations == nil && len(t.Sources) < 2 {
		return byCase
	}
	for row, c := range t.Cases {
		p, o := &byCase[c], originOf(t, row)
		if !p.seen {
			p.seen, p.first = true, o
		}
		p.several = p.several || o != p.first
	}
	return byCase
}

// byInvocation divides rows by their origin, in the order of the files and then of their contents.
// It reorders rows.
func byInvocation(t *dataset.Table, rows []int) (groups [][]int) {
	order := func(a, b int) int { return originOf(t, a).compare(originOf(t, b)) }
	if !slices.IsSortedFunc(rows, order) {
		slices.SortStableFunc(rows, order)
	}
	first := 0
	for i := range rows {
		if i+1 == len(rows) || order(rows[i], rows[i+1]) != 0 {
			groups, first = append(groups, rows[first:i+1]), i+1
		}
	}
	return groups
}

// overInvocations estimates from the rows of a case that has several origins.
func (s *estimator) overInvocations(e *Estimate, rows []int) {
	t := s.pool.Table
	groups := byInvocation(t, rows)
	isMarked := t.Invocation(rows[0]) != dataset.Independent
	// An invocation with one plain number is its own centre.
	if len(groups) >= MinRuns && (len(groups) < len(rows) || e.Column.HasSummaries()) {
		s.overCentres(e, groups, rows)
	} else {
		s.overRepeats(e, valuesAt(e.Column, rows), rows)
	}
	if len(groups) < MinRuns && (!isMarked || e.Basis == Processes) {
		return
	}
	if len(groups) == 2 {
		// Two invocations that disagree show noise that the repeats within each cannot.
		parts := s.parts(e, groups)
		e.raiseNoise(math.Abs(parts[0].Value-parts[1].Value) / 2)
	}
	e.Invocations = len(groups)
	// Real invocations have heavier tails than the normal distribution, which five are too few to show.
	if e.Invocations == 5 {
		e.df = 4
	}
}

// overCentres takes the centre of each invocation as one run.
func (s *estimator) overCentres(e *Estimate, groups [][]int, rows []int) {
	parts := s.parts(e, groups)
	isMean := func(part Estimate) bool { return part.centre == mean }
	if !s.means && slices.ContainsFunc(parts, isMean) {
		parts = (&estimator{pool: s.pool, means: true}).parts(e, groups)
	}
	centres, constant := make([]float64, len(parts)), true
	var within []float64
	for i, part := range parts {
		centres[i], constant = part.Value, constant && part.constant
		e.Approximate = e.Approximate || part.Approximate
		e.Repeats += max(part.N, 1)
		if part.Tested() && !part.coarse {
			within = append(within, part.stdErr)
		}
	}
	s.fromRuns(e, centres, rows)
	e.constant = e.constant && constant
	if e.Repeats > e.N {
		e.Basis = Invocations
	}
	if slices.ContainsFunc(parts, isMean) {
		e.centre = mean
	}
	// A few invocations may agree by luck more closely than their own repeats allow.
	if within != nil {
		e.raiseNoise(stats.Median(within) / math.Sqrt(float64(e.N)))
	}
}

// parts returns an estimate for each group of rows.
func (s *estimator) parts(whole *Estimate, groups [][]int) []Estimate {
	parts := make([]Estimate, len(groups))
	for i, rows := range groups {
		parts[i].Case, parts[i].Column = whole.Case, whole.Column
		s.overRepeats(&parts[i], valuesAt(whole.Column, rows), rows)
		s.takeMean(&parts[i], rows)
	}
	return parts
}

// raiseNoise makes a standard error at least as large as another, if it is known at all.
func (e *Estimate) raiseNoise(stdErr float64) {
	if stdErr > e.stdErr {
		e.stdErr, e.logStdErr, e.coarse = stdErr, max(e.logStdErr, stdErr/e.Value), false
	}
}

func valuesAt(column *dataset.Column, rows []int) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = column.Value(row)
	}
	return values
}
