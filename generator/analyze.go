// Package generator runs the pipeline: config, read, analysis, report, render.
// Commands that take files rather than a config run the same pipeline on a config made in memory.
package generator

import (
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/input"
)

// A Run takes one experiment through the pipeline, and remembers what that involved.
type Run struct {
	Files      *config.Files
	Experiment *config.Experiment
	// Neighbours are the site's experiments, from which its notes may take numbers.
	Neighbours []*config.Experiment
	// Checksums has files hashed as they are read, as a page needs.
	Checksums bool
	Settle    input.Settle // may be nil
	// MayBeHistory has results of many commits or days followed as a trend. It reads them again.
	MayBeHistory bool

	Inputs   []string // every file that was read, as Files takes it
	Warnings diag.List

	raw []string // the results that the config publishes, as Files takes them
}

// Read reads what the experiment's data blocks name.
func (run *Run) Read() (analysis.Input, error) {
	loader := &input.Loader{Files: run.Files, Experiment: run.Experiment, Checksums: run.Checksums, Settle: run.Settle}
	in, err := loader.Read()
	run.Inputs = append(run.Inputs, loader.Inputs...)
	run.Warnings = append(run.Warnings, loader.Warnings...)
	run.raw = loader.Raw
	return in, err
}

// Analyze reads the experiment's data and analyzes it. It returns neither a result nor an error
// for an experiment with no data, which its config has already been faulted for.
func (run *Run) Analyze() (*analysis.Result, error) {
	in, err := run.Read()
	if err != nil {
		var problems diag.List
		problems.Add(err)
		problems.Add(analysis.CheckBaselines(run.Experiment))
		return nil, problems
	}
	if len(in.Blocks) == 0 {
		return nil, nil
	}
	if run.MayBeHistory && in.Histories == nil {
		if result := run.asHistory(in); result != nil {
			return result, nil
		}
	}
	result, warnings, err := analysis.Analyze(in)
	run.Warnings = append(run.Warnings, warnings...)
	if err != nil {
		return nil, err
	}
	return run.addReruns(result)
}
