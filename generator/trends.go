package generator

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/project/history"
	"benchbook/generator/read"
	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// separateRuns divides a block's files into recorded runs and results to read. An experiment's
// own runs are left to the block that stands for them, even where another names their folder.
func (run *Run) separateRuns(data *config.Data, paths []string) (runs, others []string) {
	own := run.Experiment.History + "/"
	for _, name := range paths {
		switch isOwn := own != "/" && strings.HasPrefix(name, own) && path.Ext(name) == config.RunExtension; {
		case data.Recorded && isOwn, !isOwn && history.IsRun(name):
			runs = append(runs, name)
		case !data.Recorded && !isOwn:
			others = append(others, name)
		}
	}
	return runs, others
}

func (run *Run) readRecorded(paths []string, input *shape.Input, public map[string]bool) error {
	if len(paths) == 0 {
		return nil
	}
	log, err := history.Load(run.Files, paths, input)
	if err == nil {
		log.Source.Public = run.publicName(input.Data.Path, public)
		run.recorded, run.Inputs = append(run.recorded, log), append(run.Inputs, paths...)
	}
	return err
}

// unrecorded returns the cases that the experiment's own files give, or nil unless it has both
// those and recorded runs.
func (run *Run) unrecorded(a *report.Analysis) (cases []dataset.CaseID) {
	if len(run.recorded) == 0 || len(a.Files) == 0 {
		return nil
	}
	t := a.Pool.Table
	seen := make([]bool, t.CaseCount())
	for row, c := range t.Cases {
		seen[c] = seen[c] || !slices.ContainsFunc(run.recorded, func(log *history.Log) bool { return log.Source == t.Source(row) })
	}
	for _, c := range a.Pool.Cases {
		if seen[c] {
			cases = append(cases, c)
		}
	}
	return cases
}

// trendDimensions lists the columns of a block that trends need as dimensions. Dates are among them
// only where nothing else is asked for, since a date on each row would keep repeats apart.
func (run *Run) trendDimensions(data *config.Data) (names []string) {
	e := run.Experiment
	for _, block := range e.Trends {
		if !slices.ContainsFunc(data.Labels, func(l config.Label) bool { return dataset.SameName(l.Name, block.Over) }) {
			names = append(names, block.Over)
		}
	}
	if names != nil && len(e.Compares)+len(e.Views) == 0 {
		names = append(names, trend.DateNames...)
	}
	return names
}

// followTrends runs the trend blocks. It also lists each history among the files, which until now
// are only those to audit.
func (run *Run) followTrends(a *report.Analysis) error {
	for _, log := range run.recorded {
		summary := &dataset.Table{Format: unit.Plural(log.Runs, "recorded run"), Sources: []*dataset.Source{log.Source}}
		a.Files = append(a.Files, &read.File{Source: log.Source, Tables: []*dataset.Table{summary}})
	}
	var problems diag.List
	for _, block := range run.Experiment.Trends {
		t, err := run.trendAs(block, a.Pool, a.Pool.Cases)
		problems.Add(err)
		a.Trends = append(a.Trends, t)
	}
	return problems.Err()
}

// trendAs checks a trend block's names against the data, and runs it on some cases.
func (run *Run) trendAs(block config.Trend, pool *compare.Pool, cases []dataset.CaseID) (*trend.Trend, error) {
	table := pool.Table
	var problems diag.List
	over, err := table.NeedDimension(block.Over)
	if err != nil && block.Over == trend.Commit {
		err = diag.Position{}.Errorf("these results have no commit to follow").
			WithHint("choose a dimension with --over, or over in a config: " + diag.Quote(table.DimensionKeys()))
	}
	problems.Add(block.Blame("over", err))
	scope, choosesBranch := formula.CaseScope(table), false
	lookup := scope.Lookup
	scope.Lookup = func(name string) (*formula.Value, error) {
		choosesBranch = choosesBranch || dataset.SameName(name, trend.Branch)
		return lookup(name)
	}
	where, err := formula.Condition(block.Where, scope)
	problems.Add(block.Blame("where", err))
	opts := trend.Options{
		Over: over, AllBranches: choosesBranch,
		Thresholds: map[*dataset.Column]float64{nil: compare.DefaultThreshold}, Known: map[string]trend.Point{},
	}
	for _, name := range block.Metrics {
		column, err := table.NeedColumn(name)
		if problems.Add(block.Blame("metrics", err)); !slices.Contains(opts.Metrics, column) {
			opts.Metrics = append(opts.Metrics, column)
		}
	}
	for _, threshold := range block.Thresholds {
		column, err := table.NeedColumn(threshold.Metric)
		if opts.Thresholds[column] = threshold.Fraction; threshold.Metric != "" {
			problems.Add(block.Blame("threshold", err))
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	link := block.Link
	for _, log := range run.recorded {
		if over.Name == trend.Commit {
			maps.Copy(opts.Known, log.Points)
			link = cmp.Or(link, log.RangeLink())
		}
	}
	opts.Cases = slices.DeleteFunc(slices.Clone(cases), func(c dataset.CaseID) bool { return !where.Holds(int(c)) })
	t := trend.Find(pool, opts)
	if t.Link = link; len(t.Metrics) == 0 {
		return nil, block.At("where").Errorf("no results are left to follow over %s", over.Name).WithHint("check where and metrics against `benchbook inspect`")
	}
	for _, note := range block.Annotations {
		if p := t.FindPoint(note.At); p != nil {
			p.Annotation = note.Text
		} else {
			run.Warnings.Add(block.At("annotations").Warnf("%s %q has no results to annotate", over.Name, note.At).
				WithHint("use the first one after it that was measured"))
		}
	}
	return t, nil
}
