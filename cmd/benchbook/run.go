package main

import (
	"errors"
	"fmt"
	"io"
	"os/signal"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	turns "benchbook/generator/project/run"
	"benchbook/generator/unit"
)

var errInterrupted = errors.New("interrupted")

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run NAME=COMMAND...",
		Short: "Have benchmarks take turns, save their outputs and compare them",
		Long: `Run shell commands in turn, in a balanced order, and compare each with the first.
Taking turns tells a change in the code from a change in the machine.

With --revisions, give one command. It runs in a temporary work tree of each git
revision, and the working copy is left alone.

Results are what a command prints, or the file that --results names. Every output
is saved, and "benchbook compare DIR" gives the same verdicts later; so do report
and new. If a command fails, its output is shown and run exits with 1.`,
		Example: `  benchbook run old='./old.test -test.bench .' new='./new.test -test.bench .' -o runs
  benchbook run --revisions main,HEAD 'go test -run "^$" -bench . ./...' --fail-on worse
  benchbook run --revisions v1,v2 --build make --results out.json 'hyperfine --export-json out.json ./app'`,
		Args: asUsed,
	}
	comparing, verdicts := addComparingFlags(cmd), addVerdictFlags(cmd)
	var plan turns.Plan
	flags := cmd.Flags()
	flags.IntVar(&plan.Rounds, "rounds", 10, "run each command `N` times")
	flags.StringVarP(&plan.Output, "output", "o", "", "the `folder` for the outputs (default: a new temporary one)")
	revisions := flags.StringSlice("revisions", nil, "run one command at each of these git `revisions`")
	flags.StringVar(&plan.Build, "build", "", "with --revisions, a `command` to run once for each, beforehand")
	flags.StringVar(&plan.Results, "results", "", "the `file` that the commands write, if they do not print results")
	flags.DurationVar(&plan.Timeout, "timeout", 0, "fail a command that takes longer than this `duration`, such as 5m")
	cmd.MarkFlagDirname("output")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		// A mistake in the flags should not wait until everything has run.
		var problems diag.List
		_, err = comparing.block()
		problems.Add(err)
		problems.Add(verdicts.check())
		plan.Reading, err = comparing.reading.optionsHere()
		problems.Add(err)
		plan.Sides, err = sidesOf(cmd, args, *revisions)
		problems.Add(err)
		if err := problems.Err(); err != nil {
			return err
		}
		outcome, err := takeTurns(cmd, plan)
		if err != nil {
			return err
		}
		run, err := comparing.run(cmd, []string{outcome.Folder})
		if err != nil {
			return err
		}
		err = verdicts.compare(cmd, run)
		if err == nil && outcome.Failures > 0 {
			total := unit.Plural(outcome.Rounds*len(plan.Sides), "invocation")
			return generator.Failure{Err: diag.Position{}.Errorf("%d of %s failed", outcome.Failures, total)}
		}
		return err
	}
	return cmd
}

func sidesOf(cmd *cobra.Command, args, revisions []string) ([]turns.Side, error) {
	if revisions == nil {
		return turns.ParseSides(args)
	}
	if len(args) > 1 {
		return nil, diag.Position{}.Errorf("--revisions takes one command").WithHint("put quotes around it")
	}
	sides, warnings, err := turns.ResolveRevisions(revisions, args[0])
	warn(cmd, warnings)
	return sides, err
}

// takeTurns runs the plan until it is done or interrupted, and says what it saved.
func takeTurns(cmd *cobra.Command, plan turns.Plan) (turns.Outcome, error) {
	ctx, stop := signal.NotifyContext(cmd.Context(), turns.Interrupts...)
	defer stop()
	log := &turnLog{w: cmd.ErrOrStderr()}
	plan.Observer = log
	outcome, err := plan.Run(ctx)
	log.clear()
	if outcome.Rounds > 0 {
		fmt.Fprintf(log.w, "saved %d of %s; to see the verdicts again: benchbook compare %s\n",
			outcome.Rounds, unit.Plural(plan.Rounds, "round"), diag.Printable(outcome.Folder))
	}
	switch {
	case ctx.Err() != nil:
		return outcome, errInterrupted
	case errors.Is(err, turns.ErrBuild):
		return outcome, generator.Failure{Err: diag.Position{}.Errorf("%v", err)}
	}
	return outcome, err
}

// A turnLog keeps one line up to date on a terminal. Elsewhere it prints a line for each round.
type turnLog struct {
	w     io.Writer
	width int // of the line on the terminal
}

func (l *turnLog) clear() {
	if l.width > 0 {
		fmt.Fprintf(l.w, "\r%*s\r", l.width, "")
		l.width = 0
	}
}

func (l *turnLog) Building(side string) { fmt.Fprintln(l.w, "building", diag.Printable(side)) }

func (l *turnLog) Starting(p turns.Progress) {
	line := fmt.Sprintf("round %d of %d", p.Round, p.Rounds)
	if p.Left > 0 {
		line += fmt.Sprintf(", about %v left", max(time.Second, p.Left.Round(time.Second)))
	}
	if isTerminal(l.w) {
		l.clear()
		l.width, _ = fmt.Fprintf(l.w, "%s: %s", line, diag.Printable(p.Side))
	} else if p.Turn == 0 {
		fmt.Fprintln(l.w, line)
	}
}

func (l *turnLog) Failed(f *turns.Failure) {
	l.clear()
	fmt.Fprintln(l.w, diag.Printable(fmt.Sprintf("%s failed: `%s` %s", f.Side, f.Command, f.How)))
	for _, line := range append(f.Stdout, f.Stderr...) {
		fmt.Fprintln(l.w, "  |", diag.Printable(strings.ReplaceAll(line, "\t", "    ")))
	}
	if f.Why == dataset.Placeholder {
		fmt.Fprintln(l.w, "  hint: name a file of results with --results, or read other lines with --pattern;",
			"to time a whole program, run it under hyperfine")
	}
}
