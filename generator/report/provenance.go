package report

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/unit"
)

// These keep a page small however many lines its numbers rest on.
const (
	maxValuesEach = 30     // source values listed for one figure
	maxValues     = 20_000 // and for a whole page; past that, figures name only their lines
	maxSubject    = 200    // bytes of a case's name
	maxParts      = 40     // figures listed under a total or a geomean
)

const originsPerBatch = 512

// An Origin explains a figure. It holds parsed values, never raw lines.
type Origin struct {
	Case     string // may be empty
	Subject  string // the metric, and the sides of a change
	Result   string
	Method   string
	Parts    []int // the figures that it was computed from, by number
	Excerpts []Excerpt
}

// Provenance explains every figure that the report has handed out so far, in order of number.
func (r *Report) Provenance() iter.Seq[Origin] {
	t := r.Pool.Table
	all := &provenance{Report: r, sources: map[string]int{}, dimensions: varying(t.Dimensions, r.Pool.Cases), listValues: maxValuesEach}
	for i, source := range r.Sources() {
		all.sources[source.path] = i
	}
	if figures := len(r.origins.list); figures*min(maxValuesEach, t.Len()/max(1, len(r.Pool.Cases))) > maxValues {
		all.listValues = maxValues / figures
	}
	return func(yield func(Origin) bool) {
		// Numbering one figure's parts can add them to the list.
		for done := 0; done < len(r.origins.list); {
			batches := slices.Collect(slices.Chunk(r.origins.list[done:], originsPerBatch))
			done = len(r.origins.list)
			if parallel.InOrder(len(batches), func(p *explainer, i int) {
				p.provenance, p.explained = all, slices.Grow(p.explained[:0], len(batches[i]))
				for _, o := range batches[i] {
					p.explained = append(p.explained, p.explain(o))
				}
			}, func(p *explainer, i int) error {
				for j, o := range p.explained {
					if o.Parts == nil {
						o.Parts = r.origins.numberParts(batches[i][j])
					}
					if !yield(o) {
						return io.EOF
					}
				}
				return nil
			}) != nil {
				return
			}
		}
	}
}

// numberParts returns the figures that one was computed from.
func (t *originTable) numberParts(o origin) (parts []int) {
	estimates := func(list ...*compare.Estimate) {
		for _, e := range list[:min(len(list), maxParts)] {
			if e != nil {
				parts = append(parts, t.number(origin{estimate: e}))
			}
		}
	}
	switch {
	case o.row != nil:
		estimates(o.row.Candidate, o.row.Baseline)
	case o.aggregate != nil:
		estimates(o.aggregate.parts...)
	case o.summary != nil:
		for _, row := range o.summary.Rows[:min(len(o.summary.Rows), maxParts)] {
			parts = append(parts, t.number(origin{row: row}))
		}
	}
	return parts
}

// A provenance is what the explanations of one page have in common.
type provenance struct {
	*Report
	dimensions []*dataset.Dimension
	sources    map[string]int
	listValues int
}

// An explainer works on one core.
type explainer struct {
	*provenance
	explained []Origin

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

func (p *explainer) explain(o origin) Origin {
	switch {
	case o.estimate != nil:
		return p.explainEstimate(o.estimate)
	case o.row != nil:
		return p.explainRow(o.row)
	case o.summary != nil:
		return p.explainSummary(o.summary)
	}
	var explained Origin
	parts := o.aggregate.parts
	if told := o.aggregate.told; told != nil {
		explained = *told
	} else {
		explained = Origin{Subject: metricText(parts[0].Column), Result: o.aggregate.text(), Method: summaryMethod(o.aggregate.total, len(parts))}
	}
	explained.Excerpts = p.excerpts(parts, 0)
	return explained
}

func (p *explainer) explainEstimate(e *compare.Estimate) Origin {
	o := Origin{Case: shortened(caseText(e.Case, p.dimensions)), Subject: metricText(e.Column)}
	if scale := unit.ScaleFor(e.Column.Unit, e.Value); e.Low < e.High {
		o.Result = scale.Format(e.Value) + " (95% interval " + scale.Number(e.Low) + " to " + scale.Number(e.High) + ")"
	} else {
		o.Result = scale.Format(e.Value)
	}
	if made := (basis{e.Basis, e.N, e.Summary, e.Column}); made != p.lastBasis {
		p.lastBasis, p.lastMethod = made, capitalize(basisText(e))+"."
		if d := p.derivation(e.Column); d != nil {
			p.lastMethod += " Each row's value is " + dataset.HideHome(d.Expr) + "."
		}
	}
	o.Method = p.lastMethod
	o.Excerpts = p.excerpts([]*compare.Estimate{e}, p.listValues)
	return o
}

// shortened keeps the two ends of a long name, which the page has in full beside its figure.
func shortened(text string) string {
	if len(text) <= maxSubject {
		return text
	}
	return strings.ToValidUTF8(text[:maxSubject/2]+"…"+text[len(text)-maxSubject/2:], "")
}

func (r *Report) derivation(c *dataset.Column) *shape.Derivation {
	for i, d := range r.Shaped.Derivations {
		if d.Column == c {
			return &r.Shaped.Derivations[i]
		}
	}
	return nil
}

// basisText says how an estimate was made: "the median of 10 runs".
func basisText(e *compare.Estimate) string {
	switch {
	case e.Basis == compare.Processes && e.N > 1:
		return "the median of the means of " + strconv.Itoa(e.N) + " processes"
	case e.Basis == compare.Reported && e.N > 0:
		return "the file's own summary of " + unit.Plural(e.N, "run") + errorText(e.Summary)
	case e.Basis == compare.Reported:
		return "the file's own summary" + errorText(e.Summary)
	case e.N == 1:
		return "one run"
	}
	return "the median of " + unit.Plural(e.N, "run")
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

func (p *explainer) explainRow(row *compare.Row) Origin {
	o := p.explainChange(outcome{row: row})
	if !math.IsNaN(row.Share) {
		o.Method += " Its share is its difference over that of the total."
	}
	return o
}

func (p *explainer) explainSummary(s *compare.Aggregate) Origin {
	o := p.explainChange(outcome{summary: s})
	u := s.Contrast.Metric.Unit
	o.Result = unit.Format(s.Candidate, u) + " against " + unit.Format(s.Baseline, u) + ": " + o.Result
	o.Method = summaryMethod(s.Total, len(s.Rows)) + " " + o.Method
	if len(s.Rows) > 0 {
		o.Excerpts = p.excerpts(sideEstimates(s.Rows), 0)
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

func (p *explainer) explainChange(of outcome) Origin {
	c, m := of.change(), of.contrast().Metric
	o := Origin{Subject: metricText(m.Column) + ", " + of.contrast().Candidate + " against " + m.Comparison.Baseline}
	if of.row != nil {
		o.Case = shortened(caseText(of.row.Case(), filtered(p.dimensions, func(d *dataset.Dimension) bool { return d != m.Comparison.By })))
	}
	operation, ratio, chance, test := "The candidate minus the baseline.", "", "", ""
	if !math.IsNaN(c.Ratio) {
		operation, ratio = "The candidate over the baseline.", ", a ratio of "+strconv.FormatFloat(c.Ratio, 'g', 4, 64)
	}
	if !math.IsNaN(c.P) {
		chance = ", p = " + strconv.FormatFloat(c.P, 'g', 2, 64)
	}
	switch {
	case c.Exact:
		test = " Neither varies, so no test is needed."
	case c.Verdict == compare.Untested:
		test = " The noise is unknown, so there is no test."
	case !math.IsNaN(c.P) && m.Comparison.Rank:
		test = " p is for any difference, and is not corrected."
	case !math.IsNaN(c.P):
		test = " p is for a change beyond " + percentText(m.Threshold) + ", before correction for the number of cases."
	}
	o.Result, o.Method = changeText(c, m.Unit)+ratio+chance+"; "+string(c.Verdict), operation+test
	return o
}
