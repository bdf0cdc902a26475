package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/diag"
	"benchbook/generator/project/history"
)

func recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record ID FILE...",
		Short: "Add a run to an experiment's history",
		Long: `Store the results in the files as one run of an experiment, which is made if it
does not exist. The commit, its date and subject, and the branch come from the
git repository around the working folder, unless flags give them.`,
		Example: `  go test -bench . -count 5 | benchbook record speed -
  benchbook record speed results.json --machine bench-1
  benchbook record speed old/v1.2.txt --commit v1.2 --date 2026-03-31`,
		Args: asUsed,
	}
	var configFile, date string
	var stamp history.Stamp
	addConfigFlag(cmd, &configFile)
	reading, flags := addReadingFlags(cmd), cmd.Flags()
	flags.StringVar(&stamp.Commit, "commit", "", "the `revision` that was measured, or any label for it (default: HEAD)")
	flags.StringVar(&date, "date", "", "its `date`, as 2026-03-31 or 2026-03-31T12:00:00Z (default: the commit's, or else now)")
	flags.StringVar(&stamp.Subject, "subject", "", "its `subject` (default: the commit's)")
	flags.StringVar(&stamp.Branch, "branch", "", "its `branch` (default: the one checked out)")
	addMachineFlag(cmd, &stamp.Machine)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts, err := reading.options()
		if err != nil {
			return err
		}
		var ok bool
		if stamp.Date, ok = trend.ParseDate(date); date != "" && !ok {
			return diag.Position{}.Errorf("--date %q is not a date", date).WithHint("write it as 2026-03-31 or 2026-03-31T12:00:00Z")
		}
		run, err := generator.Arguments{Files: args[1:], Stdin: cmd.InOrStdin(), Reading: opts}.Run()
		if err != nil {
			return err
		}
		file, added, err := run.Record(configFile, args[0], stamp)
		if warn(cmd, run.Warnings); err != nil {
			return err
		}
		message := "recorded"
		if !added {
			message = "already recorded in"
		}
		fmt.Fprintln(cmd.ErrOrStderr(), message, diag.Printable(file))
		return nil
	}
	return cmd
}

func addMachineFlag(cmd *cobra.Command, label *string) {
	cmd.Flags().StringVar(label, "machine", "", "a `label` for the machine (default: its processor, CPU count and system)")
}
