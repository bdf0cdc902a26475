package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
	"benchbook/generator/project/archive"
	"benchbook/generator/unit"
)

func verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "verify ZIP",
		Short:   "Check an archive's checksums, and recompute its figures from its raw results",
		Example: "  benchbook verify sort.zip",
		Args:    asUsed,
		RunE: func(cmd *cobra.Command, args []string) error {
			v, err := archive.Verify(args[0], version())
			if err != nil {
				return err
			}
			warn(cmd, v.Warnings)
			outcome := fmt.Sprintf("verified %s, archived by benchbook %s: %s and %s match",
				v.Experiment, v.Benchbook, unit.Plural(v.Files, "file"), unit.Plural(v.Figures-v.Departed, "figure"))
			if v.Departed > 0 {
				outcome += fmt.Sprintf("; the raw files bear out %d more, which this version reads or judges otherwise", v.Departed)
			}
			fmt.Fprintln(cmd.OutOrStdout(), diag.Printable(outcome))
			return nil
		},
	}
}
