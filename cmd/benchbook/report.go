package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
	"benchbook/generator/project/export"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Write one self-contained page from files of results, with no config",
		Long: `Write the page that a site would have for these files, as one file that opens
offline. Files are compared as by "benchbook compare". One file with no --by is
shown as a history if it has many commits or dates. Otherwise it is searched for
alternatives in the same way, or shown as it is.`,
		Example: `  benchbook report old.txt new.txt -o report.html
  benchbook report results.csv --by version --notes notes.md --title "Is v2 faster?"
  benchbook report cpu.pprof -o profile.html`,
		Args: asUsed,
	}
	comparing := addComparingFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "report.html", "the `file` to write, or - for standard output")
	notes := cmd.Flags().String("notes", "", "a Markdown `file` to put on the page")
	title := cmd.Flags().String("title", "", "the page's `title` (default: from the files' names)")
	cmd.MarkFlagFilename("output", "html")
	cmd.MarkFlagFilename("notes", "md")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if format := export.FormatNamed(filepath.Ext(*path)); format != "html" && slices.Contains(export.Formats, format) {
			return diag.Position{}.Errorf("report writes HTML, not %s", format).
				WithHint("draft an experiment with `benchbook new`, and then use `benchbook export`")
		}
		run, err := comparing.run(cmd, files)
		if err != nil {
			return err
		}
		e := run.Experiment
		run.MayBeHistory = len(e.Data) == 1 && e.Compares == nil && !needsComparison(cmd)
		e.Notes, e.Title, e.Untitled = *notes, cmp.Or(*title, e.Title), *title == ""
		progress := startProgress(cmd, "writing")
		report, err := export.NewStandalone(run)
		progress.stop()
		if warn(cmd, run.Warnings); err != nil {
			return err
		}
		if len(report.Page.Comparisons) == 0 && needsComparison(cmd) {
			return diag.Position{}.Errorf("these flags need something to compare").WithHint("give a second file, or --by")
		}
		if *path == "-" {
			_, err = cmd.OutOrStdout().Write(report.HTML)
		} else if err = report.Write(*path); err == nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", diag.Printable(*path))
		}
		return err
	}
	return cmd
}
