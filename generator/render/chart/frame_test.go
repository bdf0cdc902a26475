package chart

import (
	"fmt"
	"strings"
	"testing"

	"benchbook/generator/dataset"
	"benchbook/generator/report/plot"
)

// oneStack returns a profile of one chain of calls.
func oneStack(names []string, value, baseline float64) plot.Weighted {
	var calls []byte
	for i := range names {
		calls = dataset.AppendCall(calls, i)
	}
	return plot.Weighted{Profile: dataset.Profile{Functions: names, Stacks: []dataset.Stack{{Calls: dataset.Calls(calls), Value: 1}}}, Value: value, Baseline: baseline}
}

func TestFlameIsPruned(t *testing.T) {
	var stacks []plot.Weighted
	for i, name := range numbered("f%d", 1500) {
		stacks = append(stacks, oneStack([]string{name}, float64(10000+i), 0))
	}
	if f := newFlame(&plot.Chart{Root: plot.NewRoot(stacks...)}); len(f.bars) != maxFrames || len(f.notes) != 1 {
		t.Errorf("%d frames, with notes %q", len(f.bars), f.notes)
	}
	root := plot.NewRoot(oneStack(numbered("f%d", 1000), 1, 3), oneStack([]string{"gone"}, 0, 1))
	if f := newFlame(&plot.Chart{Root: root, Differential: true}); f.depth != maxDepth || !strings.Contains(fmt.Sprint(f.notes), "25.0% of the baseline") {
		t.Errorf("%d deep, with notes %q", f.depth, f.notes)
	}
}

func TestCallsThatAreGoneCountUnderFramesTooSmallToDraw(t *testing.T) {
	root := plot.NewRoot(oneStack([]string{"large"}, 1e6, 5), oneStack([]string{"small", "kept"}, 1, 2), oneStack([]string{"small", "gone"}, 0, 3))
	if small := root.Children[1]; root.Vanished != 3 || small.Value != 1 || small.Baseline != 5 || small.Children != nil {
		t.Errorf("got %+v", root)
	}
}

func TestRootHasTheColourOfItsName(t *testing.T) {
	f := newFlame(&plot.Chart{Root: plot.NewRoot(oneStack([]string{"all"}, 1, 0))})
	if root, callee := f.style(&f.bars[0]), f.style(&f.bars[1]); root != callee {
		t.Errorf("the root is %+v, and a function of its name %+v", root, callee)
	}
}
