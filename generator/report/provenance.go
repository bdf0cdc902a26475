package report

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"benchbook/generator/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/shape"
	"benchbook/generator/unit"
)

// These keep a page small however many lines its numbers rest on.
const (
	maxValuesEach = 30     // source values listed for one figure
	maxValues     = 20_000 // and for a whole page; past that, figures name only their lines
	maxSubject    = 200    // bytes of a case's name
	maxParts      = 40     // figures listed under a total or a geomean
)

// An Origin explains a figure. It holds parsed values, never raw lines.
type Origin struct {
	Case     string // may be empty
	Subject  string // the metric, and the sides of a change
	Result   string
	Method   string
	Parts    []int // the figures that it was computed from, by number
	Excerpts []Excerpt
}

// An Excerpt is the lines of one file that a figure rests on.
type Excerpt struct {
	Source int // in Report.Sources
	Lines  string
	Values []SourceValue // of the first few
}

// A SourceValue is a value as read.
type SourceValue struct {
	Line int
	Text string
}

// Provenance explains every figure that the report has handed out so far, in order of number.
func (r *Report) Provenance() iter.Seq[Origin] {
	t := r.Pool.Table
	p := &explainer{Report: r, sources: map[string]int{}, subjects: make([]string, t.CaseCount())}
	p.dimensions, p.listValues = varying(t.Dimensions, r.Pool.Cases), maxValuesEach
	for i, source := range r.Sources() {
		p.sources[source.path] = i
	}
	if figures := len(r.origins.list); figures*min(maxValuesEach, t.Len()/max(1, len(r.Pool.Cases))) > maxValues {
		p.listValues = maxValues / figures
	}
	return func(yield func(Origin) bool) {
		// Explaining one figure can add its parts to the list.
		for i := 0; i < len(r.origins.list) && yield(p.explain(r.origins.list[i])); i++ {
		}
	}
}

type explainer struct {
	*Report
	dimensions []*dataset.Dimension
	sources    map[string]int
	subjects   []string // by case, once needed
	listValues int
	rows       []int // scratch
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
	parts := o.aggregate.parts
	explained := Origin{Subject: metricText(parts[0].Column), Result: o.aggregate.text(), Method: summaryMethod(o.aggregate.total, len(parts))}
	if told := o.aggregate.told; told != nil {
		explained = *told
	}
	if explained.Parts == nil {
		explained.Parts = mapped(parts[:min(len(parts), maxParts)], func(e *compare.Estimate) int { return p.origins.number(origin{estimate: e}) })
	}
	explained.Excerpts = p.excerpts(parts, 0)
	return explained
}

func (p *explainer) explainEstimate(e *compare.Estimate) Origin {
	if p.subjects[e.Case] == "" {
		p.subjects[e.Case] = shortened(caseText(e.Case, p.dimensions))
	}
	scale := unit.ScaleFor(e.Column.Unit, e.Value)
	o := Origin{Case: p.subjects[e.Case], Subject: metricText(e.Column), Result: scale.Format(e.Value), Method: capitalize(basisText(e)) + "."}
	if e.Low < e.High {
		o.Result += " (95% interval " + scale.Number(e.Low) + " to " + scale.Number(e.High) + ")"
	}
	if d := p.derivation(e.Column); d != nil {
		o.Method += " Each row's value is " + dataset.HideHome(d.Expr) + "."
	}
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

func (p *explainer) excerpts(estimates []*compare.Estimate, listValues int) (excerpts []Excerpt) {
	t, column := p.Pool.Table, estimates[0].Column
	rows := p.Pool.AppendRows(p.rows[:0], estimates...)
	p.rows = rows
	all := t.Excerpts(rows, column)
	for _, from := range all[:min(len(all), maxParts)] {
		excerpt := Excerpt{Source: p.sources[from.Source.Name], Lines: dataset.FormatSpans(from.Spans, maxSpans)}
		excerpt.Values = make([]SourceValue, 0, min(len(rows), listValues))
		for _, row := range rows[:min(len(rows), listValues)] {
			if t.Source(row) == from.Source {
				excerpt.Values = append(excerpt.Values, SourceValue{t.Line(row, column), p.valueAsRead(column, row)})
			}
		}
		excerpts = append(excerpts, excerpt)
	}
	return excerpts
}

func (p *explainer) valueAsRead(c *dataset.Column, row int) string {
	exact := func(v float64) string {
		if math.IsNaN(v) {
			return unit.Missing
		}
		if size := math.Abs(v); size >= 1e-4 && size < 1e15 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	text := exact(c.Values[row])
	if p.derivation(c) != nil {
		text = strconv.FormatFloat(c.Values[row], 'g', 6, 64)
	}
	if d := c.Detail(row); d != nil && d.Kind != dataset.NoError {
		text += " ± " + exact(d.Error)
	}
	if c.Unit.Name != "" {
		text += " " + c.Unit.Name
	}
	if d := p.derivation(c); d != nil {
		inputs := mapped(filtered(d.Inputs, func(input *dataset.Column) bool { return input.Has(row) }), func(input *dataset.Column) string {
			return dataset.Key(input.Name) + " " + exact(input.Values[row])
		})
		if len(inputs) > 0 {
			text += ", from " + strings.Join(inputs, ", ")
		}
	}
	return text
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
		return "the file's own summary of " + unit.Plural(e.N, "run") + errorText(e.Detail)
	case e.Basis == compare.Reported:
		return "the file's own summary" + errorText(e.Detail)
	case e.N == 1:
		return "one run"
	}
	return "the median of " + unit.Plural(e.N, "run")
}

func errorText(d *dataset.Detail) string {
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
	for _, e := range []*compare.Estimate{row.Candidate, row.Baseline} {
		if e != nil {
			o.Parts = append(o.Parts, p.origins.number(origin{estimate: e}))
		}
	}
	if !math.IsNaN(row.Share) {
		o.Method += " Its share is its difference over that of the total."
	}
	return o
}

func (p *explainer) explainSummary(s *compare.Summary) Origin {
	o := p.explainChange(outcome{summary: s})
	u := s.Contrast.Metric.Unit
	o.Result = unit.Format(s.Candidate, u) + " against " + unit.Format(s.Baseline, u) + ": " + o.Result
	o.Method = summaryMethod(s.Total, len(s.Rows)) + " " + o.Method
	for _, row := range s.Rows[:min(len(s.Rows), maxParts)] {
		o.Parts = append(o.Parts, p.origins.number(origin{row: row}))
	}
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
	o := Origin{Subject: metricText(m.Column), Result: changeText(c, m.Unit)}
	if of.row != nil {
		o.Case = shortened(caseText(of.row.Case(), filtered(p.dimensions, func(d *dataset.Dimension) bool { return d != m.Comparison.By })))
	}
	o.Subject += ", " + of.contrast().Candidate + " against " + m.Comparison.Baseline
	if o.Method = "The candidate minus the baseline."; !math.IsNaN(c.Ratio) {
		o.Method = "The candidate over the baseline."
		o.Result += ", a ratio of " + strconv.FormatFloat(c.Ratio, 'g', 4, 64)
	}
	if !math.IsNaN(c.P) {
		o.Result += ", p = " + strconv.FormatFloat(c.P, 'g', 2, 64)
	}
	o.Result += "; " + string(c.Verdict)
	switch {
	case c.Exact:
		o.Method += " Neither varies, so no test is needed."
	case c.Verdict == compare.Untested:
		o.Method += " The noise is unknown, so there is no test."
	case !math.IsNaN(c.P) && m.Comparison.Rank:
		o.Method += " p is for any difference, and is not corrected."
	case !math.IsNaN(c.P):
		o.Method += " p is for a change beyond " + percentText(m.Threshold) + ", before correction for the number of cases."
	}
	return o
}
