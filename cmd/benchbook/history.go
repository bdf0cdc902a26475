package main

import (
	"slices"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/analysis/gate"
	"benchbook/generator/diag"
	"benchbook/generator/project/history"
	"benchbook/generator/report"
)

// addHistoryFlags lets the compare command take an experiment's recent history as its baseline.
func addHistoryFlags(cmd *cobra.Command, comparing *comparingFlags, verdicts *verdictFlags) {
	var configFile, machine string
	id := cmd.Flags().String("history", "",
		"compare the files, as one run, with the recent history of the experiment with this `id`")
	addConfigFlag(cmd, &configFile)
	addMachineFlag(cmd, &machine)
	cmd.Example += "\n  benchbook compare --history speed new.txt --fail-on worse"
	withoutHistory := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		switch changed := cmd.Flags().Changed; {
		case !changed("history") && (changed("config") || changed("machine")):
			return diag.Position{}.Errorf("--config and --machine are for --history")
		case !changed("history"):
			return withoutHistory(cmd, files)
		case slices.ContainsFunc([]string{"by", "baseline", "test"}, changed):
			return diag.Position{}.Errorf("--history takes no --by, --baseline or --test").
				WithHint("the history is the baseline, and gives the noise")
		case slices.ContainsFunc([]string{"unit", "better", "ignore"}, changed):
			return diag.Position{}.Errorf("--history takes no --unit, --better or --ignore").
				WithHint("say it in the experiment's config, so that it holds for the history too")
		}
		var problems diag.List
		problems.Add(gate.Gate(verdicts.failOn).Validate())
		block, err := comparing.block()
		problems.Add(err)
		reading, err := comparing.reading.options()
		if problems.Add(err); len(problems) > 0 {
			return problems
		}
		if machine == "" {
			machine = history.ThisMachine()
		}
		args := generator.Arguments{Files: files, Stdin: cmd.InOrStdin(), Reading: reading, Compare: &block}
		a, warnings, err := args.CompareWithHistory(configFile, *id, machine)
		if warn(cmd, warnings); err != nil {
			return err
		}
		return verdicts.show(cmd, report.Brief(a))
	}
}
