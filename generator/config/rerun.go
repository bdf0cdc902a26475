package config

import (
	"slices"

	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/unit"
)

// A Rerun is a later measurement of the same thing. It is judged apart, so the published numbers stay.
type Rerun struct {
	Place
	Date   string   // YYYY-MM-DD
	Reason string   // may be empty
	Paths  []string // one in place of each data block's
}

func decodeRerun(t *tomldoc.Table, dir string, blocks int) Rerun {
	r := Rerun{Place: t.Place, Date: checkDate(t, "date", t.RequiredText("date")), Reason: t.Text("reason")}
	for _, path := range t.Texts("path") {
		r.Paths = append(r.Paths, Join(dir, path))
	}
	switch {
	case len(r.Paths) != blocks:
		t.Fail("path", "give one for each [[data]] block, in their order", "this re-run has %s, and the experiment has %s",
			unit.Plural(len(r.Paths), "path"), unit.Plural(blocks, "data block"))
	case slices.ContainsFunc(r.Paths, func(path string) bool { return !IsInside(path) }):
		t.Fail("path", "copy them into the experiment's folder", "a re-run's results must be inside the project")
	}
	return r
}

// AsRerun returns the experiment with a re-run's results in place of its own, and only its comparisons and claims.
func (e *Experiment) AsRerun(r Rerun) *Experiment {
	again := *e
	again.Data = slices.Clone(e.Data[:len(r.Paths)])
	for i, path := range r.Paths {
		again.Data[i].Place, again.Data[i].Path, again.Data[i].Publish = r.Place, path, false
	}
	again.Reruns, again.Trends, again.Views = nil, nil, nil
	return &again
}
