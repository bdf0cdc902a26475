package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

// addConfigFlag gives a command the flag that names a site's config.
func addConfigFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "config", "c", "config.toml", "the site's config `file`")
	cmd.MarkFlagFilename("config", "toml")
}

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build the site: an index, and a page for each experiment",
		Example: `  benchbook build
  benchbook build -c perf/config.toml -o site --drafts`,
		Args: cobra.NoArgs,
	}
	var opts generator.BuildOptions
	addConfigFlag(cmd, &opts.Config)
	cmd.Flags().StringVarP(&opts.Output, "output", "o", "public", "the `folder` to write")
	cmd.Flags().BoolVar(&opts.Drafts, "drafts", false, "include experiments marked as drafts")
	cmd.MarkFlagDirname("output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		progress := startProgress(cmd, "building")
		opts.Progress = progress.step
		pages, warnings, err := generator.Build(opts)
		progress.stop()
		if warn(cmd, warnings); err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "built %s in %s\n",
				unit.Plural(pages, "experiment"), diag.Printable(opts.Output))
		}
		return err
	}
	return cmd
}
