package main

import (
	"github.com/spf13/cobra"

	"benchbook/generator/project/scaffold"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new ID FILE...",
		Short: "Draft an experiment from files of results",
		Long: `Copy files of results into a new folder of the site, and draft its experiment.toml and
notes.md from what they hold. With several files, each is a variant and the first is the
baseline; name=path names one, and - is standard input. No file is overwritten.`,
		Example: `  benchbook new allocator results.csv
  benchbook new faster-sort before=old.txt after=new.txt
  go test -bench . -count 10 | benchbook new parser -`,
		Args: asUsed,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp // the id is a new one
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	var configFile string
	addConfigFlag(cmd, &configFile)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		progress := startProgress(cmd, "drafting")
		written, warnings, err := scaffold.New(configFile, args[0], args[1:], cmd.InOrStdin())
		progress.stop()
		if warn(cmd, warnings); err == nil {
			tellWritten(cmd, written, "run `benchbook serve`, and edit the last two")
		}
		return err
	}
	return cmd
}
