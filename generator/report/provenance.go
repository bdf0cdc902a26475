package report

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// These keep a page small however many lines its numbers rest on.
const (
	maxValuesEach = 30        // source values listed for one figure
	maxValues     = 20_000    // and for a whole page; past that, figures name only their lines
	maxSubject    = 200       // bytes of a case's name
	maxTracedEach = 500       // inputs of a formula whose lines are named for one figure
	maxTraced     = 1_000_000 // and for a whole page
	maxParts      = 40        // figures listed under a total or a geomean
)

const originsPerBatch = 512

// An Explanation says where a figure came from. It holds parsed values, never raw lines.
type Explanation struct {
	Case     string // may be empty
	Subject  string // the metric, and the sides of a change
	Result   string
	Method   string
	Parts    []int // the figures that it was computed from, by number
	Excerpts []Excerpt
	Operands Operands // of a change; otherwise zero
}

// Operands are what every form of a change is worked out from: its ratio, percentage, difference and share.
type Operands struct {
	Candidate, Baseline float64
	Whole               float64 // the difference that a share is part of, or 0
	Unit                string
}

func operandsOf(candidate, baseline, share float64, u unit.Unit) Operands {
	if math.IsNaN(candidate-baseline) || math.IsInf(candidate-baseline, 0) {
		return Operands{}
	}
	scale := unit.ScaleFor(u, candidate, baseline)
	if scale.Label == unit.ScaleFor(u).Label {
		scale.Factor = 1 // a count's multiple is no part of its label
	}
	o := Operands{Candidate: candidate * scale.Factor, Baseline: baseline * scale.Factor, Unit: scale.Label}
	if whole := (o.Candidate - o.Baseline) / share; !math.IsNaN(whole) && !math.IsInf(whole, 0) {
		o.Whole = whole
	}
	return o
}

// Explain explains each origin in a ledger, in order of number. It adds to the ledger those that
// they were computed from, and explains them too.
func (r *Report) Explain(ledger *Ledger) iter.Seq[Explanation] {
	t := r.Pool.Table
	all := &provenance{
		Report:     r,
		dimensions: slice.Filter(dataset.Varying(t.Dimensions, r.Pool.Cases), tellsCasesApart),
		sources:    map[string]int{},
		listValues: maxValuesEach,
		traceCells: min(maxTracedEach, max(maxValuesEach, maxTraced/max(1, len(ledger.origins)))),
	}
	for i, source := range r.Sources() {
		all.sources[source.path] = i
	}
	rowsPerCase := t.Len() / max(1, len(r.Pool.Cases))
	if figures := len(ledger.origins); figures*min(maxValuesEach, rowsPerCase) > maxValues {
		all.listValues = maxValues / figures
	}
	return func(yield func(Explanation) bool) {
		for done := 0; done < len(ledger.origins); {
			batches := slices.Collect(slices.Chunk(ledger.origins[done:], originsPerBatch))
			done = len(ledger.origins)
			explain := func(p *explainer, i int) {
				p.provenance, p.explained = all, slices.Grow(p.explained[:0], len(batches[i]))
				for _, o := range batches[i] {
					p.explained = append(p.explained, o.explain(p))
				}
			}
			emit := func(p *explainer, i int) error {
				for j, e := range p.explained {
					e.Parts = batches[i][j].numberParts(ledger)
					if !yield(e) {
						return io.EOF
					}
				}
				return nil
			}
			if parallel.InOrder(len(batches), explain, emit) != nil {
				return
			}
		}
	}
}

// tellsCasesApart rules out a circumstance, such as the CPU, that only some files state.
func tellsCasesApart(d *dataset.Dimension) bool {
	return !d.Context || len(d.Values) > 2 || !slices.Contains(d.Values, "")
}

// A provenance is what the explanations of one page have in common.
type provenance struct {
	*Report
	dimensions []*dataset.Dimension
	sources    map[string]int
	listValues int // for one figure
	traceCells int // likewise
}

// An explainer works on one core.
type explainer struct {
	*provenance
	explained []Explanation

	// Neighbouring estimates are mostly made alike.
	lastBasis  basis
	lastMethod string

	rows []int // scratch
	text []byte
}

// A basis is what an estimate's method depends on.
type basis struct {
	basis  compare.Basis
	n      int
	detail *dataset.Summary
	column *dataset.Column
}

func (p *explainer) explainAggregate(a *aggregate) Explanation {
	var e Explanation
	if a.told != nil {
		e = *a.told
	} else {
		e.Subject, e.Result = metricText(a.parts[0].Column), a.text()
		e.Method = summaryMethod(a.total, len(a.parts))
	}
	e.Excerpts = p.excerpts(a.parts, 0)
	return e
}

func (p *explainer) explainEstimate(e *compare.Estimate) Explanation {
	o := Explanation{Case: shortened(dataset.DescribeCase(e.Case, p.dimensions)), Subject: metricText(e.Column)}
	if scale := unit.ScaleFor(e.Column.Unit, e.Value); e.Low < e.High {
		o.Result = scale.Format(e.Value) + " (95% interval " + scale.Number(e.Low) + " to " + scale.Number(e.High) + ")"
	} else {
		o.Result = scale.Format(e.Value)
	}
	if made := (basis{e.Basis, e.N, e.Summary, e.Column}); made != p.lastBasis {
		p.lastBasis, p.lastMethod = made, capitalize(basisText(e))+"."
		if d := p.Derivation(e.Column); d != nil {
			p.lastMethod += " Each row's value is " + p.formulaText(d) + "."
		}
	}
	o.Method = p.lastMethod
	o.Excerpts = p.excerpts([]*compare.Estimate{e}, p.listValues)
	return o
}

// formulaText returns a derivation's expression, and those of the derived columns that it reads.
func (r *Report) formulaText(d *shape.Derivation) string {
	all := []*shape.Derivation{d}
	var clauses []string
	for i := 0; i < len(all); i++ {
		for _, input := range all[i].Inputs {
			if earlier := r.Derivation(input); earlier != nil && !slices.Contains(all, earlier) {
				all = append(all, earlier)
				clauses = append(clauses, earlier.Name+" is "+r.Censor.Rule(earlier.Expr))
			}
		}
	}
	if clauses == nil {
		return r.Censor.Rule(d.Expr)
	}
	return r.Censor.Rule(d.Expr) + ", where " + diag.And(clauses)
}

// shortened keeps the two ends of a long name, which the page has in full beside its figure.
func shortened(text string) string {
	if len(text) <= maxSubject {
		return text
	}
	return strings.ToValidUTF8(text[:maxSubject/2]+"…"+text[len(text)-maxSubject/2:], "")
}

// basisText says how an estimate was made: "the median of 10 runs".
func basisText(e *compare.Estimate) string {
	runs := unit.Plural(e.N, "run")
	isRepeated := e.Invocations > 0 && e.Invocations < e.N
	if isRepeated {
		runs = unit.Plural(e.N, "repeat") + " in " + unit.Plural(e.Invocations, "invocation")
	}
	switch {
	case e.Invocations > 1 && vocabulary.IsPercentile(e.Column.Name):
		return fmt.Sprintf("the median of %d invocations' own percentiles (not the percentile of them all)", e.Invocations)
	case e.Summary != nil && e.Summary.Distribution != nil && e.N > 0:
		return "a percentile of " + unit.Plural(e.N, "request")
	case e.Basis == compare.Invocations && e.Repeats > e.N:
		return fmt.Sprintf("the median of %d invocations, which hold %s in all", e.N, unit.Plural(e.Repeats, "repeat"))
	case e.Basis == compare.Processes && e.N > 1:
		return "the median of the means of " + strconv.Itoa(e.N) + " processes"
	case e.Averaged:
		return "the mean of " + runs
	case e.Basis == compare.Reported && e.N > 0:
		return "the file's own summary of " + runs + errorText(e.Summary)
	case e.Basis == compare.Reported:
		return "the file's own summary" + errorText(e.Summary)
	case e.N == 1 && (e.Column.Minor || vocabulary.IsPercentile(e.Column.Name)):
		return "a single figure" // such as the least of any number of runs
	case e.N == 1:
		return "one run"
	}
	return "the median of " + runs
}

func errorText(d *dataset.Summary) string {
	switch {
	case d.Kind == dataset.NoError:
		return ""
	case d.Kind == dataset.Interval && d.Confidence > 0:
		return ", with its " + percentText(d.Confidence) + " confidence interval"
	}
	return ", with its " + d.Kind.String()
}

func (p *explainer) explainRow(row *compare.Row) Explanation {
	o := p.explainChange(analysis.Outcome{Row: row})
	o.Operands = rowOperands(row)
	return o
}

// rowOperands counts a missing side as nothing where the row has a share, as the total does.
func rowOperands(row *compare.Row) Operands {
	value := func(e *compare.Estimate) float64 {
		switch {
		case e != nil:
			return e.Value
		case math.IsNaN(row.Share):
			return math.NaN()
		}
		return 0
	}
	return operandsOf(value(row.Candidate), value(row.Baseline), row.Share, row.Contrast.Metric.Unit)
}

func (p *explainer) explainSummary(s *compare.Aggregate) Explanation {
	o := p.explainChange(analysis.Outcome{Summary: s})
	u := s.Contrast.Metric.Unit
	o.Method = strings.TrimSpace(summaryMethod(s.Total, len(s.Rows)) + " " + o.Method)
	share := math.NaN()
	if whole := s.Contrast.Overall; s.Total && whole != nil {
		share = s.Difference / whole.Difference
	}
	o.Operands = operandsOf(s.Candidate, s.Baseline, share, u)
	if len(s.Rows) > 0 {
		o.Excerpts = p.excerpts(compare.SideEstimates(s.Rows), 0)
	}
	return o
}

func summaryMethod(total bool, cases int) string {
	text := "The geometric mean of "
	if total {
		text = "The sum of "
	}
	if text += unit.Plural(cases, "case"); cases > maxParts {
		text += fmt.Sprintf(", of which the first %d are listed", maxParts)
	}
	return text + "."
}

func (p *explainer) explainChange(of analysis.Outcome) Explanation {
	c, m := of.Change(), of.Contrast().Metric
	o := Explanation{Subject: metricText(m.Column) + ", " + of.Contrast().Candidate + " against " + m.Comparison.Baseline}
	if of.Row != nil {
		shared := slice.Filter(p.dimensions, func(d *dataset.Dimension) bool { return d != m.Comparison.By })
		o.Case = shortened(dataset.DescribeCase(of.Row.Case(), shared))
	}
	chance, test := "", ""
	switch {
	case c.P < 0.001:
		chance = ", p < 0.001"
	case !math.IsNaN(c.P):
		chance = ", p = " + strconv.FormatFloat(c.P, 'g', 2, 64)
	}
	switch {
	case c.Verdict == compare.Failed:
		test = " The work failed, so its figures say nothing of speed."
	case c.Stray:
		test = " Such bytes may be the harness's own."
	case c.Exact:
		test = " Neither varies, so no test is needed."
	case c.Verdict == compare.Untested:
		test = " The noise is unknown, so there is no test."
	case !math.IsNaN(c.P) && m.Comparison.Rank:
		test = " p is for any difference, and is not corrected."
	case !math.IsNaN(c.P):
		test = " p is for a change beyond " + percentText(m.Threshold) + ", before correction for the number of cases."
	}
	if c.InRounds {
		test += " The test is of the ratios within rounds, " +
			"whose trimmed mean is given where the values' own lies outside its interval."
	} else if c.Unseen > 0 {
		test += " It allows for the ratio to vary by " + unit.Share(c.Unseen) + " between invocations."
	}
	o.Result, o.Method = c.Text(m.Unit)+", "+string(c.Verdict)+chance, strings.TrimSpace(test)
	return o
}
