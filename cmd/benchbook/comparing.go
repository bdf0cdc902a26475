package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// comparingFlags say what to compare and how, as a compare block does in a config.
type comparingFlags struct {
	reading    *readingFlags
	columns    columnFlags
	compare    config.Compare
	thresholds []string
	budget     []string
	noise      string
	test       string
}

func addComparingFlags(cmd *cobra.Command) *comparingFlags {
	f := &comparingFlags{reading: addReadingFlags(cmd)}
	f.columns.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.compare.By, "by", "", "compare along this `dimension` (default: file against file)")
	flags.StringVar(&f.compare.Baseline, "baseline", "",
		"the `value` or file name to compare against (default: the first file, or a value such as old or main)")
	flags.StringVar(&f.compare.Where, "where", "", "compare only the cases for which this `expression` holds")
	flags.StringSliceVar(&f.compare.Metrics, "metric", nil, "compare only this `metric`; may be repeated")
	flags.StringSliceVar(&f.thresholds, "threshold",
		nil, "the smallest change that matters, as `[metric=]N%`; may be repeated (default 1%)")
	flags.StringVar(&f.noise, "noise", "",
		"how much results vary between invocations, as `N%`; 0 counts every repeat as a run (default: estimated)")
	flags.StringArrayVar(&f.budget, "budget", nil,
		"find the best of a sweep or trade-off within this `limit`, such as 'p99 < 20 ms'; may be repeated")
	addChoiceFlag(cmd, &f.test, "test", "how to judge; rank is benchstat's `test`", "median", "rank")
	return f
}

// block checks the flags, once they are parsed.
func (f *comparingFlags) block() (config.Compare, error) {
	var problems diag.List
	block := f.compare
	block.Rank = f.test == "rank"
	for _, text := range f.thresholds {
		metric, percent := cutAssignment(text)
		fraction, err := config.ParsePercent(percent)
		problems.Add(err)
		block.Thresholds = append(block.Thresholds, config.Threshold{Metric: metric, Fraction: fraction})
	}
	if f.noise != "" {
		noise, err := config.ParsePercent(f.noise)
		problems.Add(err)
		block.Noise = &noise
	}
	_, err := f.columns.blocks()
	problems.Add(err)
	refuse := func(flag string) {
		problems.Add(diag.Position{}.Errorf("--test rank takes no --%s", flag).
			WithHint("it judges as benchstat does; leave one of them out"))
	}
	if block.Rank && f.thresholds != nil {
		refuse("threshold")
	}
	if block.Rank && block.Noise != nil {
		refuse("noise")
	}
	return block, problems.Err()
}

// run returns the run that compares files as the flags say.
func (f *comparingFlags) run(cmd *cobra.Command, files []string) (*generator.Run, error) {
	var problems diag.List
	block, err := f.block()
	problems.Add(err)
	reading, err := f.reading.options()
	if problems.Add(err); len(problems) > 0 {
		return nil, problems
	}
	run, err := generator.Arguments{Files: files, Stdin: cmd.InOrStdin(), Reading: reading, Compare: &block}.Run()
	if err != nil {
		return nil, err
	}
	run.Experiment.Budget = f.budget
	return run, f.columns.amend(run.Experiment)
}

// askForDimension is the error for one file that has not been told what to compare.
func askForDimension(a *analysis.Result) error {
	var choices []string
	keys := a.Pool.Table.DimensionKeys()
	for i, d := range a.Pool.Table.Dimensions {
		if values := d.Values[1:]; len(values) > 1 {
			choices = append(choices, fmt.Sprintf("--by %s (%s)", keys[i], diag.Quote(values)))
		}
	}
	if choices == nil {
		return diag.Position{}.Errorf("these results have only one case, so there is nothing to compare").
			WithHint("give a second file, or use --dimension if a column was taken for a metric")
	}
	return diag.Position{}.Errorf("with one file, say which dimension to compare along").
		WithHint("choose " + strings.Join(choices, " or "))
}

// A choice is the value of a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

// addChoiceFlag adds a flag whose default is the first of its words.
func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	*value = words[0]
	cmd.Flags().Var(choice{value, words}, name, usage+": "+strings.Join(words, ", "))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "word" }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("%s", diag.Suggest(word, "choices", c.words))
	}
	*c.value = word
	return nil
}
