package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"benchbook/generator"
	"benchbook/generator/analysis/gate"
	"benchbook/generator/diag"
	"benchbook/generator/render"
	"benchbook/generator/render/text"
	"benchbook/generator/report"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare FILE...",
		Short: "Say what got better or worse, in a terminal or in CI",
		Long: `Compare each file with the first, or the values of one dimension with --by.
Write name=path to name a file, and - for standard input. Files with the same
name are pooled. Given one file and no --by, it finds the alternatives in it: in
a dimension, across the columns or in the names. With none, it prints the values.

--fail-on exits with 1 if a result is worse, if nothing pairs, or on any other
condition that it names:
  worse      a confirmed or very large regression, or a new failure
  failed     failed in the baseline
  changed    a change in a metric with no known direction
  suspect    10% or more the wrong way, with too few runs to confirm it
  untested   too few runs to test
  removed    in the baseline only`,
		Example: `  benchbook compare old.txt new.txt
  benchbook compare results.csv --by version --baseline v1 --where 'size >= 1024'
  go test -bench . -count 10 | benchbook compare main=old.txt branch=-
  benchbook compare old.txt new.txt --format markdown --fail-on worse --threshold 5% --threshold allocs=0%`,
		Args: asUsed,
	}
	comparing, verdicts := addComparingFlags(cmd), addVerdictFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		run, err := comparing.run(cmd, files)
		if err != nil {
			return err
		}
		return verdicts.compare(cmd, run)
	}
	addHistoryFlags(cmd, comparing, verdicts)
	return cmd
}

// verdictFlags say how to print a comparison, and when to fail on it.
type verdictFlags struct {
	format string
	failOn []string
}

func addVerdictFlags(cmd *cobra.Command) *verdictFlags {
	f := &verdictFlags{}
	var formats []string
	for _, format := range render.Formats {
		formats = append(formats, format.Name)
	}
	addChoiceFlag(cmd, &f.format, "format", "the output's `format`", formats...)
	cmd.Flags().StringSliceVar(&f.failOn, "fail-on",
		nil, "exit with 1 on this `condition`: "+strings.Join(gate.Names(), ", "))
	cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(gate.Names(), cobra.ShellCompDirectiveNoFileComp))
	return f
}

// check checks the flags, once they are parsed.
func (f *verdictFlags) check() error { return gate.Gate(f.failOn).Validate() }

// compare analyzes a run, prints its comparisons and applies the gate.
func (f *verdictFlags) compare(cmd *cobra.Command, run *generator.Run) error {
	if err := f.check(); err != nil {
		return err
	}
	progress := startProgress(cmd, "comparing")
	a, err := run.Analyze()
	progress.stop()
	if warn(cmd, run.Warnings); err != nil {
		return err
	}
	// A gate must not rest on a guess at which side is the new one.
	isOpen := len(a.Comparisons) == 0 || a.Experiment.Compares[0].Guessed && !cmd.Flags().Changed("baseline")
	if isOpen && f.failOn != nil || len(a.Comparisons) == 0 && needsComparison(cmd) {
		return askForDimension(a)
	}
	return f.show(cmd, report.Brief(a))
}

// needsComparison reports whether a flag was given that only a comparison can obey.
func needsComparison(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"baseline", "where", "metric", "threshold", "test", "noise"}, cmd.Flags().Changed)
}

// show prints a report's comparisons and applies the gate.
func (f *verdictFlags) show(cmd *cobra.Command, r *report.Report) error {
	format := render.Formats[slices.IndexFunc(render.Formats, func(format render.Format) bool { return format.Name == f.format })]
	if err := format.Write(cmd.OutOrStdout(), r, screenOf(cmd.OutOrStdout())); err != nil {
		return err
	}
	var problems diag.List
	if format.ForScripts && r.Budget != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), diag.Printable(r.CurveFinding().String()))
	}
	if format.ForScripts {
		for _, doubt := range r.DoubtLines() {
			problems.Add(diag.Position{}.Warnf("%s", doubt))
		}
	}
	for _, c := range r.Comparisons {
		problems = append(problems, gate.Gate(f.failOn).Check(c)...)
	}
	if err := problems.Err(); err != nil {
		return generator.Failure{Err: err}
	}
	warn(cmd, problems)
	return nil
}

func screenOf(w io.Writer) (screen text.Screen) {
	if fd, ok := terminalOf(w); ok {
		screen.Width, _, _ = term.GetSize(fd)
		screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return screen
}
