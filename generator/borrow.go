package generator

import (
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

// lender gives a note the reports of the experiments beside its own, each worked out once.
func (run *Run) lender() notes.Lender {
	reports := map[string]*report.Report{}
	return func(id string) (*report.Report, error) {
		if r := reports[id]; r != nil {
			return r, nil
		}
		r, err := run.neighbourReport(id)
		reports[id] = r
		return r, err
	}
}

func (run *Run) neighbourReport(id string) (*report.Report, error) {
	fail := diag.Position{}.Errorf
	i := slices.IndexFunc(run.Neighbours, func(e *config.Experiment) bool { return e.ID == id })
	if i < 0 {
		ids := slice.Map(run.Neighbours, func(e *config.Experiment) string { return e.ID })
		return nil, fail("there is no experiment %q to take a number from", id).
			WithHint(diag.Suggest(id, "experiments", ids))
	}
	e := run.Neighbours[i]
	if e.Draft && !run.Experiment.Draft {
		return nil, fail("%q is a draft, so its numbers cannot be published here", id)
	}
	neighbour := &Run{Files: run.Files, Experiment: e}
	result, err := neighbour.Analyze()
	run.Inputs = append(append(run.Inputs, neighbour.Inputs...), e.File)
	if err != nil || result == nil {
		return nil, fail("experiment %q has problems of its own, so no number can be taken from it", id)
	}
	return report.Brief(result), nil
}
