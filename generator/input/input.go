// Package input gathers what an analysis starts from. It finds and reads an experiment's files, and
// makes a config for the files on a command line.
//
// What only several files together can show is settled here: the sides of a run folder, a sweep in
// their names, a run that stopped early. What one file says is left to package read.
package input

import (
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// A Loader reads one experiment's files, and remembers what that involved.
type Loader struct {
	Files      *config.Files
	Experiment *config.Experiment
	Checksums  bool   // hash the files as they are read, as a page needs
	Settle     Settle // may be nil

	Inputs   []string // every file that was read, as Files takes it
	Raw      []string // those of them that the config publishes
	Warnings diag.List
}

// A Settle returns an input with what a command line leaves open until its files are read.
type Settle func(analysis.Input) (analysis.Input, diag.List)

// rerunFiles returns the files that re-runs name, which no folder or glob of the first run takes in.
func (loader *Loader) rerunFiles() map[string]bool {
	files := map[string]bool{}
	for _, rerun := range loader.Experiment.Reruns {
		for _, path := range rerun.Paths {
			names, _ := loader.Files.Expand(path) // reading the re-run reports any problem
			for _, name := range names {
				files[name] = true
			}
		}
	}
	return files
}
