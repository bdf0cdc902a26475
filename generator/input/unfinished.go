package input

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

// failUnfinished fails the benchmarks that a killed run never reached. Nothing in its own file shows
// that, since an excerpt has no closing line either. An earlier file does: it has that line, and
// goes on where this one stops.
func failUnfinished(readings []*reading) {
	var model *dataset.Table
	for _, r := range readings {
		if r.err != nil || len(r.file.Tables) != 1 {
			continue
		}
		switch t := r.file.Tables[0]; {
		case r.file.Ending == source.Finished:
			model = t
		case r.file.Ending == source.Unfinished && model != nil && !t.HasFailures():
			failUnreached(t, model)
		}
	}
}

// failUnreached adds a failure for each case of a model that comes after the last of t, if t has all before it.
func failUnreached(t, model *dataset.Table) {
	if t.CaseCount() >= model.CaseCount() {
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
