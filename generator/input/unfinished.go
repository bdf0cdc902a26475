package input

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

// failUnfinished fails the benchmarks that a killed run never reached. Nothing in its own file shows
// that, since an excerpt has no closing line either, and not every error is fatal. An earlier file
// does: it ends well, and goes on where this one stops.
func failUnfinished(readings []*reading) {
	var finished, untroubled *dataset.Table
	for _, r := range readings {
		if r.err != nil || len(r.file.Tables) != 1 {
			continue
		}
		switch t := r.file.Tables[0]; r.file.Ending {
		case source.Finished:
			finished, untroubled = t, t
		case source.NoEnding:
			untroubled = t
		case source.Unfinished:
			failUnreached(t, finished)
		case source.Troubled:
			failUnreached(t, untroubled)
		}
	}
}

// failUnreached adds a failure for each case of a model that comes after the last of t, if t has all before it.
func failUnreached(t, model *dataset.Table) {
	if model == nil || t.HasFailures() || t.CaseCount() >= model.CaseCount() {
		return
	}
	last := t.Len() - 1
	for c := range dataset.CaseID(t.CaseCount()) {
		if !isSameBenchmark(t.Labels(c), model.Labels(c)) {
			return
		}
	}
	context := t.ContextOf(t.Cases[last])
	for c := dataset.CaseID(t.CaseCount()); int(c) < model.CaseCount(); c++ {
		labels := append(withoutContext(model.Labels(c)), context...)
		t.Columns[0].Fail(t.AddRow(t.Case(labels...), int(t.Lines[last])), dataset.CutShort)
	}
}

func isSameBenchmark(a, b []dataset.Label) bool {
	a, b = withoutContext(a), withoutContext(b)
	return len(a) == len(b) && !slices.ContainsFunc(a, func(l dataset.Label) bool { return !slices.Contains(b, l) })
}

func withoutContext(labels []dataset.Label) []dataset.Label {
	return slices.DeleteFunc(labels, func(l dataset.Label) bool { return l.Context })
}
