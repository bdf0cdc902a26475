package generator

import (
	"path/filepath"

	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/input"
)

// Arguments are what a command line says in place of a config.
type Arguments input.Arguments

// Run returns the run of an experiment made in memory.
func (args Arguments) Run() (*Run, error) {
	loader, err := input.Arguments(args).Loader()
	if err != nil {
		return nil, err
	}
	return &Run{Files: loader.Files, Experiment: loader.Experiment, Settle: loader.Settle}, nil
}

// CompareWithHistory sets the files, as one run, against an experiment's recent history on a
// machine. args.Compare says how, and must have no By.
func (args Arguments) CompareWithHistory(configFile, id, machine string) (*analysis.Result, diag.List, error) {
	project, err := config.Load(configFile)
	if project == nil {
		return nil, nil, err
	}
	defer project.Files.Close()
	e := project.Experiment(id)
	switch {
	case err != nil && (e == nil || e.Incomplete):
		return nil, nil, err
	case e == nil || len(e.Trends) == 0:
		return nil, nil, diag.Position{File: configFile}.Errorf("experiment %q has no history", id).
			WithHint("add runs with `benchbook record`")
	}
	// The new results join the experiment's own, to get the same units, exclusions and columns.
	paths, err := input.Arguments(args).Paths()
	if err != nil {
		return nil, nil, err
	}
	labels := analysis.CandidateLabels(e.Trends[0])
	for _, name := range paths {
		if name != "-" {
			name, _ = filepath.Abs(name)
		}
		e.Data = append(e.Data, config.Data{Path: filepath.ToSlash(name), Options: args.Reading, Labels: labels})
	}
	e.Trends, e.Compares, e.Views, project.Files.Stdin = e.Trends[:1], nil, nil, args.Stdin
	run := &Run{Files: project.Files, Experiment: e}
	a, err := run.Analyze()
	if err != nil {
		return nil, run.Warnings, err
	}
	a, warnings, err := a.AgainstHistory(*args.Compare, machine)
	return a, append(run.Warnings, warnings...), err
}
