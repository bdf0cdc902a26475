package main

import (
	"github.com/spf13/cobra"

	"benchbook/generator"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/records"
	"benchbook/generator/render/text"
	"benchbook/generator/report"
)

func trendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trend FILE...",
		Short: "Find lasting steps and drift along commits, versions or dates",
		Long: `Follow each benchmark along one dimension and list where it changed for good.
Spikes are ignored. A file may be a table with a column for that dimension, or
the history folder of an experiment.`,
		Example: `  benchbook trend reports/speed/history
  benchbook trend nightly.csv --over date --format json
  benchbook trend v1=a.txt v2=b.txt v3=c.txt v4=d.txt v5=e.txt v6=f.txt --over file`,
		Args: asUsed,
	}
	var format string
	var comparing comparingFlags
	reading, flags := addReadingFlags(cmd), cmd.Flags()
	comparing.columns.addTo(cmd)
	over := flags.String("over", trend.Commit, "the `dimension` to follow")
	where := flags.String("where", "", "follow only the cases for which this `expression` holds")
	metrics := flags.StringSlice("metric", nil, "follow only this `metric`; may be repeated")
	flags.StringSliceVar(&comparing.thresholds, "threshold",
		nil, "the smallest change that matters, as `[metric=]N%`; may be repeated (default 1%)")
	addChoiceFlag(cmd, &format, "format", "the output's `format`", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		var problems diag.List
		block, err := comparing.block()
		problems.Add(err)
		opts, err := reading.options()
		if problems.Add(err); len(problems) > 0 {
			return problems
		}
		run, err := generator.Arguments{Files: files, Stdin: cmd.InOrStdin(), Reading: opts}.Run()
		if err != nil {
			return err
		}
		if err := comparing.columns.amend(run.Experiment); err != nil {
			return err
		}
		run.Experiment.Trends = []config.Trend{{Over: *over, Where: *where, Metrics: *metrics, Thresholds: block.Thresholds}}
		a, err := run.Analyze()
		if warn(cmd, run.Warnings); err != nil {
			return err
		}
		r := report.Brief(a)
		if format == "text" {
			return text.WriteTrend(cmd.OutOrStdout(), r, screenOf(cmd.OutOrStdout()))
		}
		for _, doubt := range r.DoubtLines() {
			problems.Add(diag.Position{}.Warnf("%s", doubt))
		}
		warn(cmd, problems)
		return records.WriteTrendJSON(cmd.OutOrStdout(), r)
	}
	return cmd
}
