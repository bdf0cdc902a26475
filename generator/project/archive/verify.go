package archive

import (
	"errors"
	"io"
	"os"
	"slices"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/requests"
	"benchbook/generator/read/source"
)

// A Verified is an archive that has passed.
type Verified struct {
	Experiment     string
	Benchbook      string // the version that wrote it
	Files, Figures int
	Departed       int       // figures that the raw files bear out, though this version gives others
	Warnings       diag.List // what those are
}

// Verify checks an archive's checksums, and computes its figures anew from its raw files.
// Differences are a generator.Failure. version is benchbook's own.
//
// The archive is not trusted. It is read in place, its config can reach nothing outside it,
// and its templates are not run.
func Verify(name, version string) (*Verified, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, diag.Position{File: name}.Errorf("%v", errors.Unwrap(err))
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return verify(name, file, info.Size(), version)
}

func verify(name string, r io.ReaderAt, size int64, version string) (*Verified, error) {
	a, err := open(name, r, size)
	if err != nil {
		return nil, err
	}
	var damage diag.List
	// Go gives this one name to every build that it knows no commit for.
	sameVersion := a.Benchbook == version && version != "(devel)"
	v := &Verified{Experiment: a.Experiment, Benchbook: a.Benchbook, Files: len(a.Files), Figures: len(a.Figures)}
	parallel.Both(true, func() { damage = a.checkSums() }, func() {
		var run *generator.Run
		if run, err = a.run(config.ConfinedFiles(name, a.contents)); err != nil {
			return
		}
		if sameVersion {
			err = a.recompute(run)
		} else {
			v.Departed, v.Warnings, err = a.reconsider(run)
		}
	})
	damage.Add(err)
	if damage.Err() != nil {
		return nil, generator.Failure{Err: damage}
	}
	return v, nil
}

// run finds the archive's experiment in its config.
func (a *archive) run(files *config.Files) (*generator.Run, error) {
	project, err := config.LoadFrom(files, a.Config)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool { return e.ID == a.Experiment })
	if i < 0 {
		return nil, a.at.Errorf("its config has no experiment %q", a.Experiment)
	}
	return &generator.Run{Files: files, Experiment: project.Experiments[i]}, nil
}

// recompute checks an archive that this version wrote: its figures, claims and notes must all hold.
func (a *archive) recompute(run *generator.Run) error {
	page, err := run.Page()
	if page == nil {
		return err
	}
	var problems diag.List
	for _, claim := range page.Claims {
		problems.Add(claim.Failure)
	}
	return append(problems, compareFigures(a.at, a.Figures, figuresOf(page.Result, a.Dimensions))...).Err()
}

// reconsider checks an archive that another version wrote; see review.
// A claim, a view or the notes may fail only where this version departs from that one.
func (a *archive) reconsider(run *generator.Run) (departed int, warnings diag.List, err error) {
	run = a.withRowsAsRecorded(run)
	inputs, err := rawFiles(run)
	if err != nil {
		return 0, nil, err
	}
	result := analyzeWhatRemains(run)
	r := a.review(run, result, inputs)
	problems, warnings := r.failures, r.warnings()
	note := func(err error, isExcused bool) {
		if !isExcused {
			problems.Add(err)
			return
		}
		var excused diag.List
		excused.Add(err)
		for _, p := range excused {
			warnings.Add(p.Warnf("under this version, %s", p.Message))
		}
	}
	page, err := run.Page()
	if page == nil {
		note(err, len(r.moved) > 0)
		return r.departed(), warnings, problems.Err()
	}
	for _, claim := range page.Claims {
		note(claim.Failure, len(r.moved) > 0 || r.departed() > 0 && restsOnJudgement(claim.Claim))
	}
	return r.departed(), warnings, problems.Err()
}

func rawFiles(run *generator.Run) ([]string, error) {
	var names []string
	var problems diag.List
	for _, data := range run.Experiment.Data {
		paths, err := run.Files.Expand(data.Path)
		problems.Add(data.Blame("path", err))
		names = append(names, paths...)
	}
	return names, problems.Err()
}

// analyzeWhatRemains analyzes as much of an experiment as this version can, since its config may name
// what is now read otherwise. If the files themselves are now refused, the result has no rows.
func analyzeWhatRemains(run *generator.Run) *analysis.Result {
	e := *run.Experiment
	for _, giveUp := range []func(){
		func() { e.Views, e.Claims = nil, nil },
		func() { e.Compares, e.Trends = nil, nil },
		func() { e.Columns, e.Excludes = nil, nil },
	} {
		giveUp()
		if result, _ := (&generator.Run{Files: run.Files, Experiment: &e}).Analyze(); result != nil {
			return result
		}
	}
	return &analysis.Result{Shaped: &shape.Result{}, Pool: compare.NewPool(&dataset.Table{})}
}

// withRowsAsRecorded has rows read as repeats, as they were before there were logs of requests,
// unless the archive's figures count requests.
func (a *archive) withRowsAsRecorded(run *generator.Run) *generator.Run {
	if slices.ContainsFunc(a.Figures, func(f figure) bool { return f.Metric == requests.Count }) {
		return run
	}
	e := *run.Experiment
	e.Data = slices.Clone(e.Data)
	for i := range e.Data {
		e.Data[i].Requests = source.Never
	}
	return &generator.Run{Files: run.Files, Experiment: &e}
}

// restsOnJudgement reports whether a claim reads more than values and ratios.
func restsOnJudgement(claim config.Claim) bool {
	names := slices.Concat(formula.Names(claim.Where), formula.Names(claim.Holds))
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains([]string{"verdict", "leans", "low", "high", "p"}, name)
	})
}
