package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
	"benchbook/generator/project/scaffold"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a site, in this folder or in DIR",
		Example: `  benchbook init
  benchbook init perf
  benchbook init --action OWNER/REPO/.github/actions/benchbook@main`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
	}
	action := cmd.Flags().String("action", "",
		"also write a GitHub Pages workflow that uses the benchbook action at `OWNER/REPO/PATH@REF`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir := filepath.Clean(append(args, ".")[0])
		var extra []scaffold.File
		if cmd.Flags().Changed("action") {
			workflow, err := scaffold.Workflow(*action)
			if err != nil {
				return err
			}
			extra = append(extra, scaffold.File{Name: scaffold.WorkflowPath, Text: string(workflow)})
		}
		written, err := scaffold.Init(dir, extra...)
		if err != nil {
			return err
		}
		next := "add results with `benchbook new ID FILE...`"
		if dir != "." {
			next = "in " + dir + ", " + next
		}
		tellWritten(cmd, written, next)
		return nil
	}
	return cmd
}

// tellWritten lists the files that a command made, and what to do with them.
func tellWritten(cmd *cobra.Command, written []string, next string) {
	const most = 10
	if extra := len(written) - most; extra > 1 {
		written = append([]string{fmt.Sprint(extra, " files of results")}, written[extra:]...)
	}
	for _, name := range written {
		fmt.Fprintln(cmd.ErrOrStderr(), "wrote", diag.Printable(name))
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "next:", diag.Printable(next))
}
