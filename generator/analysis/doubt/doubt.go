// Package doubt lists the reasons not to trust an experiment's figures, and says which figures each
// undermines. It finds those that concern a comparison, such as sides that ran on different
// machines, and ties those that audit found in the rows to the cases that rest on them.
package doubt

import (
	"math/bits"
	"slices"
	"strings"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// Kinds of doubt about a comparison rather than about rows as read.
const (
	Confounded audit.Kind = "confounded" // its sides differ in more than what it compares
	Guessed    audit.Kind = "guessed"    // it rests on what a reader assumed of a column
	Renamed    audit.Kind = "renamed"    // a removed row and an added one are probably the same
	Unrecorded audit.Kind = "unrecorded" // its files would not show that the work failed
)

// maxNamed is how many files or renames a doubt names.
const maxNamed = 3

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
	guess   string // what was assumed, if it is of that kind
}

// A Set holds the numbers of doubts. Those past its size share the last.
type Set uint64

const setSize = 64

// Numbers lists the doubts in s.
func (s Set) Numbers() (numbers []int) {
	for ; s != 0; s &= s - 1 {
		numbers = append(numbers, bits.TrailingZeros64(uint64(s))+1)
	}
	return numbers
}

func (d *Doubt) set() Set { return 1 << (min(d.Number, setSize) - 1) }

// A List is all of an experiment's doubts.
type List []*Doubt

// Input is what doubts are found in.
type Input struct {
	Data        []config.Data
	Findings    []audit.Finding
	Derivations []shape.Derivation
	Pool        *compare.Pool
	Comparisons []*compare.Comparison
	Compares    []config.Compare // the block of each comparison
	// PairedByOrder is as in shape.Result.
	PairedByOrder []string
}

// checks look at one comparison each.
var checks = []func(Input, *compare.Comparison) List{
	differentMachines,
	differentDescriptors,
	guesses,
	sameLines,
	differentClocks,
	differentLoads,
	lessWork,
	renames,
	unseenExits,
	unseenFailures,
	unseenRequests,
	vastGains,
	scatteredRepeats,
	drift,
	movedTogether,
}

// Find returns the doubts about each comparison, and then those about the rows as read.
func Find(in Input) List {
	var doubts List
	for _, c := range in.Comparisons {
		for _, check := range checks {
			doubts = append(doubts, check(in, c)...)
		}
	}
	doubts = slices.Concat(doubts, unreadLines(in), uncomparedGuesses(in), pairedByOrder(in), fromFindings(in))
	open := 0
	for _, d := range doubts {
		if d.undermines != nil || len(d.cases) > 0 {
			open++
			d.Number = open
		}
	}
	return doubts
}

// OfEstimate returns the doubts about an estimate, which may be nil.
func (l List) OfEstimate(e *compare.Estimate) (set Set) {
	for _, d := range l {
		if e != nil && d.cases[e.Case] && (d.columns == nil || slices.Contains(d.columns, e.Column)) {
			set |= d.set()
		}
	}
	return set
}

// OfRows returns the doubts about a figure that was computed from some rows of one contrast.
func (l List) OfRows(rows ...*compare.Row) (set Set) {
	if len(l) == 0 || len(rows) == 0 {
		return 0
	}
	for _, row := range rows {
		set |= l.OfEstimate(row.Baseline) | l.OfEstimate(row.Candidate)
	}
	for _, d := range l {
		if d.undermines != nil && d.undermines(rows) {
			set |= d.set()
		}
	}
	return set
}

// Open returns the doubts that figures refer to.
func (l List) Open() List { return slice.Filter(l, func(d *Doubt) bool { return d.Number > 0 }) }

// Settled returns the doubts that no figure rests on.
func (l List) Settled() List { return slice.Filter(l, func(d *Doubt) bool { return d.Number == 0 }) }

// In returns the doubts whose numbers are in a set.
func (l List) In(set Set) List {
	return slice.Filter(l, func(d *Doubt) bool { return d.Number > 0 && set&d.set() != 0 })
}

// where names the lines behind some estimates of one metric.
func where(pool *compare.Pool, estimates []*compare.Estimate) string {
	excerpts := pool.Table.Excerpts(pool.AppendRows(nil, estimates...), estimates[0].Column)
	return strings.Join(slice.Map(slice.First(excerpts, maxNamed), dataset.Excerpt.Describe), "; ")
}

// isAbout reports whether a row sets a contrast's candidate against its baseline, in any metric.
func isAbout(row *compare.Row, c *compare.Contrast) bool {
	return row.Contrast.Metric.Comparison == c.Metric.Comparison && row.Contrast.Candidate == c.Candidate
}
