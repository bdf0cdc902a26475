package main

import (
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
	"benchbook/generator/project/serve"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site, drafts included, and reload it on every edit",
		Long: `Serve the site from memory to this machine alone. An edit rebuilds the pages that it touches
and reloads the browser. Errors are shown in the page, over the last version that built.`,
		Example: `  benchbook serve
  benchbook serve -c perf/config.toml --port 0`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var opts serve.Options
	addConfigFlag(cmd, &opts.Config)
	cmd.Flags().IntVarP(&opts.Port, "port", "p", 8420, "the `number` of the port; 0 for any that is free")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		progress := startProgress(cmd, "building")
		opts.Progress = progress.step
		server, err := serve.Start(opts)
		if progress.stop(); err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
		defer stop()
		warn(cmd, server.Problems)
		fmt.Fprintf(cmd.ErrOrStderr(), "serving at %s (Ctrl+C to stop)\n", server.URL)
		return server.Run(ctx, func(problems diag.List, took time.Duration) {
			if warn(cmd, problems); problems.Err() == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "rebuilt in %d ms\n", took.Milliseconds())
			}
		})
	}
	return cmd
}
