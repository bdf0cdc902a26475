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
	exitFailed      = 1 // a gate, claim or verification
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() { os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	stdout, stderr = &diag.Guard{W: stdout}, &messageGuard{diag.Guard{W: stderr}}
	root := &cobra.Command{
		Use:           "benchbook",
		Short:         "Turn raw benchmark and profiler results into reports that colleagues can trust",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownCommand,
		// Otherwise the flags meant for a misspelt command would be blamed.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(args) > 0 {
				return diag.Position{}.Errorf("%q is not a command", args[0]).WithHint("`benchbook help` lists them")
			}
			return cmd.Help()
		},
	}
	root.AddCommand(
		compareCommand(),
		runCommand(),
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
	if errors.Is(err, errInterrupted) {
		fmt.Fprintln(stderr, err)
		return exitInterrupted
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

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	return diag.Position{}.Errorf("unknown command %q", args[0]).WithHint(diag.Suggest(args[0], "commands", names))
}

// warn prints problems that did not stop the command.
func warn(cmd *cobra.Command, warnings diag.List) {
	if len(warnings) > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), warnings)
	}
}
