package report

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"benchbook/generator/audit"
	"benchbook/generator/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// Confounded is the kind of doubt about a comparison whose sides differ in more than what it compares.
const Confounded audit.Kind = "confounded"

// A Doubt is a reason not to trust some figures.
type Doubt struct {
	Kind    audit.Kind
	Message string
	Where   string // file and lines, if it has any
	Resolve string // config lines that deal with it
	// Number is how figures refer to it, from 1. It is 0 if no figure rests on what it names.
	Number int

	comparison *compare.Comparison // all of whose changes it undermines, or nil
	cases      map[dataset.CaseID]bool
	column     *dataset.Column // nil for all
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

func describesMachine(d *dataset.Dimension) bool {
	return slices.ContainsFunc(strings.Split(dataset.Key(d.Name), "_"), func(word string) bool {
		return slices.Contains(machineWords, word)
	})
}

func (r *Report) gatherDoubts() {
	for _, c := range r.Comparisons {
		var differences []string
		subject := "tool versions"
		for _, context := range c.Context {
			if context.Differs() && describesMachine(context.Dimension) {
				differences = append(differences, describeContext(c, context))
				if context.Dimension.Name != dataset.Runtime {
					subject = "machines"
				}
			}
		}
		if differences != nil {
			r.Doubts = append(r.Doubts, &Doubt{Kind: Confounded, comparison: c, Message: fmt.Sprintf(
				"The %s differ, which could explain any change: %s.", subject, strings.Join(differences, "; "))})
		}
	}
	r.addFindings()
	open := 0
	for _, d := range r.Doubts {
		if d.comparison != nil || len(d.cases) > 0 {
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
	t := r.Pool.Table
	type place struct {
		source string
		line   int
	}
	suspects := map[place][]*Doubt{}
	var columns []*dataset.Column // whose values may stand on lines of their own
	for _, f := range r.Findings {
		d := &Doubt{Kind: f.Kind, Message: f.Message, Resolve: f.Resolve, cases: map[dataset.CaseID]bool{}}
		d.Where = describeExcerpt(dataset.Excerpt{Source: f.Source, Spans: dataset.Spans(f.Lines)})
		if f.Metric != "" {
			if d.column = t.FindColumn(f.Metric); d.column != nil && !slices.Contains(columns, d.column) {
				columns = append(columns, d.column)
			}
		}
		for _, line := range f.Lines {
			suspects[place{f.Source.Name, line}] = append(suspects[place{f.Source.Name, line}], d)
		}
		r.Doubts = append(r.Doubts, d)
	}
	for row := 0; row < t.Len() && len(suspects) > 0; row++ {
		mark := func(line int) {
			for _, d := range suspects[place{t.Source(row).Name, line}] {
				d.cases[t.Cases[row]] = true
			}
		}
		mark(int(t.Lines[row]))
		for _, c := range columns {
			if c.Detail(row) != nil {
				mark(t.Line(row, c))
			}
		}
	}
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
		if e != nil && d.cases[e.Case] && (d.column == nil || r.restsOn(e.Column, d.column)) {
			set |= d.set()
		}
	}
	return set
}

// restsOn reports whether a column is another, or was derived from it.
func (r *Report) restsOn(column, input *dataset.Column) bool {
	d := r.derivation(column)
	return column == input || d != nil && slices.ContainsFunc(d.Inputs, func(c *dataset.Column) bool { return r.restsOn(c, input) })
}

func (r *Report) rowDoubts(rows ...*compare.Row) (set DoubtSet) {
	if len(r.Doubts) == 0 {
		return 0
	}
	for _, row := range rows {
		set |= r.estimateDoubts(row.Baseline) | r.estimateDoubts(row.Candidate)
	}
	for _, d := range r.Doubts {
		if len(rows) > 0 && d.comparison == rows[0].Contrast.Metric.Comparison && !rows[0].Exact {
			set |= d.set()
		}
	}
	return set
}
