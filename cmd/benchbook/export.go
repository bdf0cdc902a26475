package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
	"benchbook/generator/project/archive"
	"benchbook/generator/project/export"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export ID -o FILE",
		Short: "Write one experiment as an attachment or an archive",
		Long: `Write one experiment as an attachment or an archive.

  html      the page as one file that works offline
  markdown  the write-up, with its charts as SVG files beside it
  pdf       the page printed by Chrome, Chromium or Edge (or by $` + export.BrowserVariable + `)
  csv       the data after exclusions, one value to a row
  zip       the page with its config, notes and raw results; see verify
  svg, png  one chart`,
		Example: `  benchbook export sort -o sort.html
  benchbook export sort --format markdown -o docs/sort.md
  benchbook export sort --view by-size -o chart.png`,
		Args: asUsed,
	}
	var configFile string
	var flags export.Target
	addConfigFlag(cmd, &configFile)
	cmd.Flags().StringVarP(&flags.Path, "output", "o", "", "the `file` to write, or a folder to write it in")
	cmd.Flags().StringVar(&flags.Format, "format", "", "the `format` (default: from the output's extension)")
	cmd.Flags().StringVar(&flags.View, "view", "", "for svg and png, the `id` of the chart")
	cmd.Flags().BoolVar(&flags.NoScripts, "no-scripts",
		false, "for html, leave out the scripts: smaller, with static charts")
	cmd.MarkFlagRequired("output")
	cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(export.Formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		target, err := flags.Resolve(args[0])
		if err != nil {
			return err
		}
		e, err := export.Open(configFile, args[0])
		if err != nil {
			return err
		}
		defer e.Close()
		warn(cmd, e.Warnings)
		var remark string
		if target.Format == export.Zip {
			remark = ", which holds the raw results as they are, with any host names or paths in them"
			err = archive.Write(e, target.Path, version())
		} else {
			remark, err = e.Write(cmd.Context(), target)
		}
		if err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s%s\n", diag.Printable(target.Path), remark)
		}
		return err
	}
	return cmd
}
