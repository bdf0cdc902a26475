package report

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// Kinds of doubt about a comparison rather than about rows as read.
const (
	Confounded audit.Kind = "confounded" // its sides differ in more than what it compares
	Renamed    audit.Kind = "renamed"    // a removed row and an added one are probably the same
)

// A Doubt is a reason not to trust some figures.
type Doubt struct {
	Kind    audit.Kind
	Message string
	Where   string // file and lines, if it has any
	Resolve string // config lines that deal with it
	// Number is how figures refer to it, from 1. It is 0 if no figure rests on what it names.
	Number int

	// A doubt about a comparison says whether it undermines a figure from some rows of one contrast.
	undermines func(rows []*compare.Row) bool
	// One about rows as read undermines the figures of these cases, in these columns or else in all.
	cases   map[dataset.CaseID]bool
	columns []*dataset.Column
}

// A DoubtSet holds the numbers of doubts. Those past its size share the last.
type DoubtSet uint64

const maxDoubts = 64

// Numbers lists the doubts in s.
func (s DoubtSet) Numbers() (numbers []int) {
	for ; s != 0; s &= s - 1 {
		numbers = append(numbers, bits.TrailingZeros64(uint64(s))+1)
	}
	return numbers
}

func (d *Doubt) set() DoubtSet { return 1 << (min(d.Number, maxDoubts) - 1) }

// machineWords mark the context in which a difference between the sides confounds a comparison.
var machineWords = []string{dataset.CPU, dataset.Cores, dataset.OS, dataset.Arch, dataset.Runtime, "host", "machine", "gpu"}

func (r *Report) gatherDoubts() {
	for _, c := range r.Comparisons {
		var differences []string
		subject, apart := "tool versions", map[string]bool{}
		for _, context := range c.Context {
			if context.Differs() && dataset.HasWord(context.Dimension.Name, machineWords) {
				differences = append(differences, describeContext(c, context))
				for i, candidate := range c.Candidates {
					apart[candidate] = apart[candidate] || context.Values[i+1] != context.Values[0]
				}
				if context.Dimension.Name != dataset.Runtime {
					subject = "machines"
				}
			}
		}
		if differences != nil {
			isSampled := func(rows []*compare.Row) bool {
				return rows[0].Contrast.Metric.Comparison == c && apart[rows[0].Contrast.Candidate] && !rows[0].Exact
			}
			r.Doubts = append(r.Doubts, &Doubt{Kind: Confounded, undermines: isSampled, Message: fmt.Sprintf(
				"The %s differ, which could explain any change: %s.", subject, strings.Join(differences, "; "))})
		}
		r.doubtSameRuns(c)
		r.doubtClocks(c)
		r.doubtRenames(c)
	}
	r.addFindings()
	open := 0
	for _, d := range r.Doubts {
		if d.undermines != nil || len(d.cases) > 0 {
			open++
			d.Number = open
		}
	}
}

// describeContext says what each side has: "cpu is A for old and B for new".
func describeContext(c *compare.Comparison, context compare.Context) string {
	var sides []string
	for i, side := range append([]string{c.Baseline}, c.Candidates...) {
		if value := context.Values[i]; value != "" {
			sides = append(sides, value+" for "+side)
		}
	}
	return context.Dimension.Name + " is " + diag.And(sides)
}

// addFindings ties each audit finding to the cases whose rows, after exclusions, it still names.
func (r *Report) addFindings() {
	for _, f := range r.Findings {
		d := &Doubt{Kind: f.Kind, Message: f.Message, Resolve: f.Resolve, cases: map[dataset.CaseID]bool{}}
		d.Where = describeExcerpt(dataset.Excerpt{Source: f.Source, Spans: dataset.Spans(f.Lines)})
		d.columns = filtered(mapped(f.Metrics, r.Pool.Table.FindColumn), func(c *dataset.Column) bool { return c != nil })
		r.Doubts = append(r.Doubts, d)
	}
	if len(r.Findings) == 0 {
		return
	}
	t, doubts := r.Pool.Table, r.Doubts[len(r.Doubts)-len(r.Findings):]
	bySource := map[*dataset.Source][]int{}
	for i, f := range r.Findings {
		bySource[f.Source] = append(bySource[f.Source], i)
	}
	var source *dataset.Source
	var own []int // the findings in source
	for row, id := range t.Cases {
		if t.Source(row) != source {
			source, own = t.Source(row), bySource[t.Source(row)]
		}
		for _, i := range own {
			f, d := &r.Findings[i], doubts[i]
			names := func(line int) bool {
				_, found := slices.BinarySearch(f.Lines, line)
				return found
			}
			if f.Metrics == nil && names(int(t.Lines[row])) ||
				slices.ContainsFunc(d.columns, func(c *dataset.Column) bool { return c.Has(row) && names(t.Line(row, c)) }) {
				d.cases[id] = true
			}
		}
	}
}

// whereEstimates names the lines behind some estimates of one metric.
func (r *Report) whereEstimates(estimates []*compare.Estimate) string {
	excerpts := r.Pool.Table.Excerpts(r.Pool.AppendRows(nil, estimates...), estimates[0].Column)
	return strings.Join(mapped(excerpts[:min(len(excerpts), maxTold)], describeExcerpt), "; ")
}

const maxSpans = 12

func describeExcerpt(e dataset.Excerpt) string {
	noun := "lines"
	if len(e.Spans) == 1 && e.Spans[0].First == e.Spans[0].Last {
		noun = "line"
	}
	return e.Source.Public + ", " + noun + " " + dataset.FormatSpans(e.Spans, maxSpans)
}

func (r *Report) estimateDoubts(e *compare.Estimate) (set DoubtSet) {
	for _, d := range r.Doubts {
		if e != nil && d.cases[e.Case] && (d.columns == nil || r.restsOn(e.Column, d.columns)) {
			set |= d.set()
		}
	}
	return set
}

// restsOn reports whether a column is one of some others, or was derived from one.
func (r *Report) restsOn(column *dataset.Column, inputs []*dataset.Column) bool {
	d := r.derivation(column)
	return slices.Contains(inputs, column) || d != nil && slices.ContainsFunc(d.Inputs, func(c *dataset.Column) bool { return r.restsOn(c, inputs) })
}

func (r *Report) rowDoubts(rows ...*compare.Row) (set DoubtSet) {
	if len(r.Doubts) == 0 {
		return 0
	}
	for _, row := range rows {
		set |= r.estimateDoubts(row.Baseline) | r.estimateDoubts(row.Candidate)
	}
	for _, d := range r.Doubts {
		if len(rows) > 0 && d.undermines != nil && d.undermines(rows) {
			set |= d.set()
		}
	}
	return set
}
