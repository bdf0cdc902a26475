// Benchbook turns raw benchmark and profiler results into reports.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/diag"
)

const (
	exitFailed   = 1 // a gate, claim or verification
	exitBadInput = 2
)

func main() { os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "benchbook",
		Short:         "Turn raw benchmark and profiler results into reports that colleagues can trust",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		compareCommand(),
		reportCommand(),
		buildCommand(),
		inspectCommand(),
		recordCommand(),
		trendCommand(),
		initCommand(),
		newCommand(),
		exportCommand(),
		verifyCommand(),
		serveCommand(),
	)
	addCompletions(root)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if failed, ok := errors.AsType[generator.Failure](err); ok {
		fmt.Fprintln(stderr, failed)
		return exitFailed
	}
	var problems diag.List
	problems.Add(err)
	fmt.Fprintln(stderr, problems)
	return exitBadInput
}

// warn prints problems that did not stop the command.
func warn(cmd *cobra.Command, warnings diag.List) {
	if len(warnings) > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), warnings)
	}
}
