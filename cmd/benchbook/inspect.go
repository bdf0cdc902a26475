package main

import (
	"bufio"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/diag"
	"benchbook/generator/read"
	"benchbook/generator/render/inspect"
)

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "Show what is read from files, how, and what is skipped",
		Example: `  benchbook inspect results.csv
  benchbook inspect results.csv --dimension size
  benchbook inspect --findings old.txt new.txt
  go test -bench . | benchbook inspect --json -`,
		Args: asUsed,
	}
	asJSON := cmd.Flags().Bool("json", false, "print a line of JSON for each value, or each finding")
	findings := cmd.Flags().Bool("findings", false, "show what looks wrong in the results instead")
	reading := addReadingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		opts, err := reading.optionsHere()
		if err != nil {
			return err
		}
		show, showFindings := inspect.Text, inspect.Findings
		if *asJSON {
			show, showFindings = inspect.JSON, inspect.FindingsJSON
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		var problems diag.List
		var audited []*read.File
		for i, path := range paths {
			file, err := readPath(cmd, path, read.Options{Options: opts})
			if err != nil {
				problems.Add(err)
				continue
			}
			if problems = append(problems, file.Warnings...); *findings {
				file.Source.Public, audited = filepath.Base(path), append(audited, file)
				continue
			}
			if i > 0 && !*asJSON {
				fmt.Fprintln(out)
			}
			problems.Add(show(out, inspect.WithoutCredentials(file)))
		}
		if audited != nil {
			problems.Add(showFindings(out, audit.Check(audited, audit.Uncensored{})))
		}
		problems.Add(out.Flush())
		if err := problems.Err(); err != nil {
			return err
		}
		warn(cmd, problems)
		return nil
	}
	return cmd
}

// readPath reads a file, or standard input for "-".
func readPath(cmd *cobra.Command, path string, opts read.Options) (*read.File, error) {
	if path == "-" {
		return read.Read(path, cmd.InOrStdin(), opts)
	}
	return read.Open(path, opts)
}
