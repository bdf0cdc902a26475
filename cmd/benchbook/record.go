package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/diag"
	"benchbook/generator/project/history"
	"benchbook/generator/recorded"
)

func recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record ID FILE...",
		Short: "Add a run to an experiment's history",
		Long: `Store the results in the files as one run of an experiment, which is made if it
does not exist. The commit, its date and subject, and the branch come from the
git repository around the working folder, unless flags give them.

Given github-action-benchmark's data.js or asv's results folder, import each of
its runs that is not there yet.`,
		Example: `  go test -bench . -count 5 | benchbook record speed -
  benchbook record speed results.json --machine bench-1
  benchbook record speed old/v1.2.txt --commit v1.2 --date 2026-03-31
  benchbook record speed dev/bench/data.js`,
		Args: asUsed,
	}
	var configFile, date string
	var stamp recorded.Stamp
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
			return diag.Position{}.Errorf("--date %q is not a date", date).
				WithHint("write it as 2026-03-31 or 2026-03-31T12:00:00Z")
		}
		run, err := generator.Arguments{Files: args[1:], Stdin: cmd.InOrStdin(), Reading: opts}.Run()
		if err != nil {
			return err
		}
		receipts, err := history.Record(run, configFile, args[0], stamp)
		warn(cmd, run.Warnings)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), diag.Printable(receiptText(receipts)))
		return nil
	}
	return cmd
}

func receiptText(receipts []history.Receipt) string {
	first := receipts[0]
	added := len(slices.DeleteFunc(slices.Clone(receipts), func(r history.Receipt) bool { return !r.Added }))
	switch {
	case len(receipts) > 1:
		return fmt.Sprintf("imported %d of %d runs into %s", added, len(receipts), filepath.Dir(first.File))
	case first.Added:
		return "recorded " + first.File
	}
	return "already recorded in " + first.File
}

func addMachineFlag(cmd *cobra.Command, label *string) {
	cmd.Flags().StringVar(label, "machine", "", "a `label` for the machine (default: its processor, CPU count and system)")
}
