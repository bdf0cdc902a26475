package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/vocabulary"
)

// DefaultThreshold is the smallest change that matters, unless the user says otherwise.
const DefaultThreshold = 0.01

// Options say what to compare.
type Options struct {
	ID       string
	By       *dataset.Dimension
	Baseline string // a value of By; the likeliest if empty
	Ordered  bool   // the likeliest is the first, whatever its name

	Cases     []dataset.CaseID          // in order
	Reference func(dataset.CaseID) bool // rows to show but keep out of summaries; may be nil
	Metrics   []*dataset.Column         // most important first; every metric if nil
	Total     []*dataset.Column         // metrics whose rows add up, besides those that say so
	Group     []*dataset.Dimension      // summarise each combination of these too

	Threshold func(*dataset.Column) float64 // as a fraction; DefaultThreshold if nil
	Rank      bool                          // judge as benchstat does
	// Noise is the standard deviation from one invocation to the next, as a fraction, if the user
	// knows it. At 0, every repeat counts as a run.
	Noise *float64
	// Expected has what a history says of the baselines that come from one. It takes the place of their noise.
	Expected map[Measure]*Expected
}

// A Comparison sets every other value of one dimension against a baseline.
type Comparison struct {
	ID         string
	By         *dataset.Dimension
	Baseline   string
	Arbitrary  bool // the baseline is that only because its row comes first
	Candidates []string
	Rank       bool
	Noise      *float64              // see Options
	Expected   map[Measure]*Expected // see Options

	Paired      []*dataset.Dimension // those that both sides of a row share
	Context     []Context
	Descriptors []*dataset.Dimension // those that were set aside so that more cases pair
	Metrics     []*Metric            // most important first

	// Partial is set where most candidates have few of the baseline's cases. Then a case that one
	// lacks has no row, unless they all lack it. In that event the first has a row to say so.
	Partial bool

	// Unlabelled are the cases that were left out because they lack the dimension By.
	Unlabelled []dataset.CaseID

	// Unread is a file of the candidates in which some result could not be read, or nil.
	Unread *dataset.Source
}

// A Context is a circumstance that is constant within each side.
type Context struct {
	Dimension *dataset.Dimension
	Values    []string // the baseline's, then each candidate's; "" where unknown
}

// Differs reports whether two sides are known to have run in different circumstances.
func (c Context) Differs() bool {
	if !c.Dimension.Context {
		return true // a setting is here only because the sides differ in it
	}
	known := slices.DeleteFunc(slices.Clone(c.Values), func(v string) bool { return v == "" })
	return len(slices.Compact(known)) > 1
}

// A Metric is the part of a comparison that concerns one column.
type Metric struct {
	*dataset.Column
	Comparison *Comparison
	Threshold  float64
	Totalled   bool // its rows add up, so it has totals and shares in place of geomeans
	Supporting bool // it is minor, was not asked for, and is not the first
	Erratic    bool // it was not asked for, is not the first, and differs severalfold between single runs
	Multiples  bool // its changes are so large that they read better as "2.5×" than as percentages
	Contrasts  []*Contrast
}

// A Contrast is one candidate against the baseline in one metric. Its rows are corrected together.
type Contrast struct {
	Metric    *Metric
	Candidate string
	Rows      []*Row // in order of first appearance

	Overall  *Aggregate
	Groups   []*Aggregate
	Reversal *Reversal // nil unless the effect changes direction along a dimension
	Drifted  bool      // its sides seem to have run one after the other, on a machine whose speed changed
}

// A Row is one case on both sides.
type Row struct {
	Contrast            *Contrast
	Baseline, Candidate *Estimate // nil for a side that lacks the case, or all of whose runs failed
	Failures            *Failures // nil unless some runs did
	Pair                int       // the same for this case in every contrast
	Reference           bool
	IsSum               bool // the tool's own total of other rows, which would count twice in a geomean
	Change
	Share float64 // of the total's difference; NaN unless the metric is totalled

	id          dataset.CaseID // of a row with failures, which may have no estimate
	usualUnseen float64        // what Unseen would be but for the scatter of the other rows
}

// A rowKey is the same for a row in every metric.
type rowKey struct {
	candidate string
	pair      int
}

func (r *Row) key() rowKey { return rowKey{r.Contrast.Candidate, r.Pair} }

// Case returns a case that has the row's paired labels.
func (r *Row) Case() dataset.CaseID {
	switch {
	case r.Failures != nil:
		return r.id
	case r.Candidate != nil:
		return r.Candidate.Case
	}
	return r.Baseline.Case
}

// Rows returns the metric's rows for every candidate in turn.
func (m *Metric) Rows() []*Row {
	var rows []*Row
	for _, contrast := range m.Contrasts {
		rows = append(rows, contrast.Rows...)
	}
	return rows
}

// A Result is a row, or a contrast's total.
type Result struct {
	*Change
	Contrast *Contrast
	Row      *Row // nil for a total
}

// Results yields what a metric is judged by. References do not count, nor does a supporting
// metric, nor an erratic one that could not be tested. Parts of a whole count as their total,
// since work that moves from one function to another is no regression.
func (m *Metric) Results(yield func(Result) bool) {
	for _, c := range m.Contrasts {
		for result := range c.results {
			if !yield(result) {
				return
			}
		}
	}
}

func (c *Contrast) results(yield func(Result) bool) {
	switch m := c.Metric; {
	case m.Supporting:
	case m.Totalled:
		yield(Result{&c.Overall.Change, c, nil})
	default:
		for _, row := range c.Rows {
			counts := !row.Reference && !(m.Erratic && row.Verdict == Untested)
			if counts && !yield(Result{&row.Change, c, row}) {
				return
			}
		}
	}
}

// Metric returns the part of c that concerns a column, or nil.
func (c *Comparison) Metric(column *dataset.Column) *Metric {
	if i := slices.IndexFunc(c.Metrics, func(m *Metric) bool { return m.Column == column }); i >= 0 {
		return c.Metrics[i]
	}
	return nil
}

// Compare pairs and judges. Its errors concern the baseline, and have no position.
func (p *Pool) Compare(opts Options) (*Comparison, error) {
	c := &Comparison{ID: opts.ID, By: opts.By, Rank: opts.Rank, Noise: opts.Noise, Expected: opts.Expected}
	sides, err := c.takeSides(opts)
	if err != nil {
		return nil, err
	}
	c.Unread = p.findUnread(sides[1:])
	columns := opts.Metrics
	if columns == nil {
		columns = ByImportance(p.Table.Columns, opts.Total)
	}
	isTotalled := func(column *dataset.Column) bool { return column.Additive || slices.Contains(opts.Total, column) }
	// A total needs all of the baseline's parts.
	c.Partial = arePartial(sides) && !slices.ContainsFunc(columns, isTotalled)
	index := pairIndex{pairs: c.pair(p.Table, sides)}
	var contrasts []*Contrast
	rows := 0
	for _, column := range columns {
		m := &Metric{Column: column, Comparison: c, Threshold: DefaultThreshold}
		m.Totalled = isTotalled(column)
		if opts.Metrics == nil && len(c.Metrics) > 0 {
			m.Supporting, m.Erratic = column.Minor, isErratic(column)
		}
		if opts.Threshold != nil {
			m.Threshold = opts.Threshold(column)
		}
		if c.Rank {
			m.Threshold = 0
		}
		for i, pairs := range index.in(p, column) {
			contrast := &Contrast{Metric: m, Candidate: c.Candidates[i]}
			contrast.fill(p, pairs, opts.Reference)
			if len(contrast.Rows) > 0 {
				rows += len(contrast.Rows)
				m.Contrasts = append(m.Contrasts, contrast)
				// A side that did not measure the metric at all has no total, not one of zero.
				m.Totalled = m.Totalled && contrast.hasBothSides()
			}
		}
		if len(m.Contrasts) > 0 {
			c.Metrics, contrasts = append(c.Metrics, m), append(contrasts, m.Contrasts...)
		}
	}
	parallel.For(len(contrasts), batchOf(len(contrasts), rows*valuesPerTest), func(i int) {
		contrasts[i].judge(p)
		contrasts[i].summarize(c.Paired, opts.Group)
	})
	for _, m := range c.Metrics {
		m.Multiples = m.needsMultiples()
	}
	// A metric that only one side measured would make a poor opening.
	if i := slices.IndexFunc(c.Metrics, func(m *Metric) bool {
		return !m.Supporting && slices.ContainsFunc(m.Contrasts, (*Contrast).hasBothSides)
	}); i > 0 && opts.Metrics == nil {
		first := c.Metrics[i]
		c.Metrics = slices.Insert(slices.Delete(c.Metrics, i, i+1), 0, first)
	}
	if len(c.Metrics) == 0 {
		return nil, diag.Position{}.Errorf("the rows to compare have no values for these metrics")
	}
	return c, nil
}

// FindBaseline returns the index of a baseline among a dimension's values: the likeliest, if it is "".
func FindBaseline(dimension string, values []string, baseline string) (int, error) {
	if baseline == "" {
		return vocabulary.DefaultBaseline(dimension, values), nil
	}
	if i := dataset.IndexValue(values, baseline); i >= 0 {
		return i, nil
	}
	return 0, diag.Position{}.Errorf("baseline %q is not a value of %s", baseline, dimension).
		WithHint(diag.Suggest(baseline, "values", values))
}

// takeSides names the sides and returns their cases, the baseline's first.
func (c *Comparison) takeSides(opts Options) ([][]dataset.CaseID, error) {
	groups := dataset.GroupBy(opts.Cases, func(id dataset.CaseID) dataset.CaseID { return id }, c.By)
	var names []string
	var sides [][]dataset.CaseID
	for _, cases := range groups {
		if name := c.By.Value(cases[0]); name == "" {
			c.Unlabelled = cases
		} else {
			names, sides = append(names, name), append(sides, cases)
		}
	}
	if len(names) == 0 {
		return nil, diag.Position{}.Errorf("none of the rows to compare has a %s", c.By.Name)
	}
	if opts.Ordered && opts.Baseline == "" {
		opts.Baseline = names[0]
	}
	baseline, err := FindBaseline(c.By.Name, names, c.By.Shown(opts.Baseline))
	if err != nil {
		return nil, err
	}
	c.Baseline = names[baseline]
	rotated := slices.Concat(names[1:], names[:1])
	c.Arbitrary = opts.Baseline == "" && rotated[vocabulary.DefaultBaseline(c.By.Name, rotated)] != c.Baseline
	if c.Candidates = slices.Delete(names, baseline, baseline+1); len(c.Candidates) == 0 {
		return nil, diag.Position{}.Errorf("there is nothing to compare with %q: it is the only value of %s",
			c.Baseline, c.By.Name)
	}
	first := sides[baseline]
	return slices.Insert(slices.Delete(sides, baseline, baseline+1), 0, first), nil
}

// isErratic reports whether one slow call or the scheduler's whim can multiply a metric.
func isErratic(c *dataset.Column) bool {
	p, _, ok := vocabulary.ParsePercentile(c.Name)
	return ok && p > 99 || vocabulary.Interruptions.In(c.Name)
}

func (c *Contrast) fill(p *Pool, pairs []pair, isReference func(dataset.CaseID) bool) {
	column := c.Metric.Column
	has := func(id int32) bool {
		own := dataset.CaseID(id)
		return id != absent && (p.Estimate(own, column) != nil || p.Failure(own, column).isOwn())
	}
	lacksMetric := func(pair pair) bool { return !has(pair.baseline) && !has(pair.candidate) }
	pairs = slices.DeleteFunc(slices.Clone(pairs), lacksMetric)
	c.Rows = make([]*Row, len(pairs))
	parallel.Batches(len(pairs), rowsPerBatch, func(first, end int) {
		rows := make([]Row, end-first)
		for i, pair := range pairs[first:end] {
			rows[i] = Row{Contrast: c, Pair: int(pair.id), Share: math.NaN()}
			rows[i].takeSides(p, pair)
			c.Rows[first+i] = &rows[i]
		}
	})
	for i := 0; isReference != nil && i < len(c.Rows); i++ {
		c.Rows[i].Reference = isReference(c.Rows[i].Case())
	}
}

// takeSides gives a row its estimates, like for like, and its failures.
func (r *Row) takeSides(p *Pool, cases pair) {
	column, comparison := r.Contrast.Metric.Column, r.Contrast.Metric.Comparison
	s := estimator{pool: p, pooled: comparison.Rank || comparison.Noise != nil && *comparison.Noise == 0}
	side := func(id int32) (*Estimate, Failure) {
		if id == absent {
			return nil, Failure{}
		}
		e := p.Estimate(dataset.CaseID(id), column)
		if e != nil && s.pooled && e.Invocations > 1 {
			e = s.anew(e.Case, column)
		}
		return e, p.Failure(dataset.CaseID(id), column)
	}
	var failures Failures
	r.Baseline, failures.Baseline = side(cases.baseline)
	r.Candidate, failures.Candidate = side(cases.candidate)
	if why := r.failureBesideBaseline(p); why != dataset.NoFailure {
		r.Candidate, failures.Candidate = nil, failureOfAll(r.Candidate, why)
	} else if p.turnedToErrors(r.Candidate, r.Baseline) {
		r.Baseline, failures.Baseline = nil, failureOfAll(r.Baseline, dataset.ManyErrors)
	}
	if failures != (Failures{}) {
		r.Failures, r.id = new(failures), dataset.CaseID(cases.candidate)
		if cases.candidate == absent {
			r.id = dataset.CaseID(cases.baseline)
		}
	}
	if r.Baseline != nil && r.Candidate != nil && areUnlike(r.Baseline, r.Candidate) {
		s.means = true
		r.Baseline, r.Candidate = s.anew(r.Baseline.Case, column), s.anew(r.Candidate.Case, column)
	}
}

func (c *Contrast) hasBothSides() bool {
	return slices.ContainsFunc(c.Rows, func(r *Row) bool { return r.Baseline != nil }) &&
		slices.ContainsFunc(c.Rows, func(r *Row) bool { return r.Candidate != nil })
}
