package input

import (
	"regexp"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/alternatives"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// FindAlternatives is a Settle that compares whatever alternatives one data block holds.
func FindAlternatives(in analysis.Input) (analysis.Input, diag.List) {
	return withAlternatives(in, config.Compare{}), nil
}

// withAlternatives returns an input that compares the alternatives in its one block, if there are any.
// block says how, but not along what.
func withAlternatives(in analysis.Input, block config.Compare) analysis.Input {
	if in.Histories != nil {
		return in
	}
	merged, err := shape.Merge(in.Blocks)
	if err != nil {
		return in // the analysis reports it
	}
	opts := alternatives.Options{
		Baseline:  block.Baseline,
		Ranked:    slices.ContainsFunc(in.Blocks[0].Tables, func(t *dataset.Table) bool { return t.Ranked }),
		KeepNames: in.Experiment.Notes != "" || block.Where != "" || block.Metrics != nil || in.Experiment.Columns != nil,
	}
	choice := alternatives.Find(merged.Table, opts)
	switch {
	case choice == nil && opts.KeepNames:
		return in
	case choice == nil:
		return withSplit(in, alternatives.Tasks(merged.Table))
	}
	in = withSplit(in, choice.Split)
	e := in.Experiment
	block.ID, block.By, block.Baseline, block.Guessed = "comparison", choice.By, choice.Baseline, !choice.IsSure
	e.Columns, e.Compares = slices.Concat(e.Columns, choice.Columns), []config.Compare{block}
	return in
}

// withSplit returns a copy of an input whose one block takes its columns' names apart, if there is a pattern for that.
func withSplit(in analysis.Input, pattern string) analysis.Input {
	in = cloneInput(in)
	if pattern != "" {
		split := regexp.MustCompile("^" + pattern + "$")
		in.Experiment.Data[0].Split, in.Blocks[0].Data.Split = split, split
	}
	return in
}
