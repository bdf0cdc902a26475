package explain

import (
	"math"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// most is the share of a change that must pass through a function for it to be blamed. It is under
// a half so that one of two equal causes is named, and not the caller that they share.
const most = 0.4

// A Cost is what a function took on each side, with all that it called.
type Cost struct {
	Function            string
	Baseline, Candidate *compare.Estimate // nil where it was never sampled
}

func (c Cost) values() (baseline, candidate float64) {
	if c.Baseline != nil {
		baseline = c.Baseline.Value
	}
	if c.Candidate != nil {
		candidate = c.Candidate.Value
	}
	return baseline, candidate
}

// Difference returns the candidate's cost less the baseline's.
func (c Cost) Difference() float64 {
	baseline, candidate := c.values()
	return candidate - baseline
}

func (c Cost) size() float64 { return max(c.values()) }

// Costs gathers the estimates of a profile's inclusive metric by function, for the sides of a contrast.
func Costs(c *compare.Contrast, function *dataset.Dimension, estimates []*compare.Estimate) []Cost {
	comparison := c.Metric.Comparison
	compared := map[dataset.CaseID]int{}
	costs := make([]Cost, len(c.Rows))
	for i, row := range c.Rows {
		costs[i].Function = function.Value(row.Case())
		for _, e := range []*compare.Estimate{row.Baseline, row.Candidate} {
			if e != nil {
				compared[e.Case] = i
			}
		}
	}
	for _, e := range estimates {
		i, ok := compared[e.Case]
		switch {
		case !ok:
		case comparison.By.Value(e.Case) == comparison.Baseline:
			costs[i].Baseline = e
		default:
			costs[i].Candidate = e
		}
	}
	return costs
}

// Blame finds the innermost of the program's own functions through which most of a change passes:
// a rise if sign is positive, and otherwise a fall.
// Callers cost at least as much as their callees, so the innermost is the cheapest.
func Blame(costs []Cost, sign float64) (blamed *Cost) {
	isOwn := func(c Cost) bool { return !vocabulary.IsLibraryFunction(c.Function) }
	change := func(c Cost) float64 { return math.Copysign(1, sign) * c.Difference() }
	largest := 0.0
	for _, c := range costs {
		if isOwn(c) {
			largest = max(largest, change(c))
		}
	}
	if largest == 0 {
		return nil
	}
	// A function that is new, or gone, says less than the one that took to calling it.
	for _, mustPair := range []bool{true, false} {
		for i, c := range costs {
			isPaired := c.Baseline != nil && c.Candidate != nil
			isSuspect := isOwn(c) && change(c) >= most*largest && (isPaired || !mustPair)
			if isSuspect && (blamed == nil || c.size() < blamed.size()) {
				blamed = &costs[i]
			}
		}
		if blamed != nil {
			break
		}
	}
	return blamed
}

// Callees adds to sums what a function's calls to each other function took in a profile, times a weight.
func Callees(sums map[string]float64, p dataset.Profile, function string, weight float64) {
	for _, stack := range p.Stacks {
		// Under recursion, the innermost call is the one that led to the work.
		callee, isNext := "", false
		for calls := stack.Calls; calls != ""; {
			var id int
			id, calls = calls.Cut()
			switch name := p.Functions[id]; {
			case name == function:
				callee, isNext = "", true
			case isNext:
				callee, isNext = name, false
			}
		}
		if callee != "" {
			sums[callee] += weight * stack.Value
		}
	}
}

// IsOwnDoing reports whether a function of the program's own explains a change without its callees,
// given the share of the change that is in the function itself.
func IsOwnDoing(function string, share float64) bool {
	return share >= most && !vocabulary.IsLibraryFunction(function)
}
