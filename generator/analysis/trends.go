package analysis

import (
	"cmp"
	"maps"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// followTrend returns the trend that a block asks for, with a warning for each annotation that
// has no point to stand on.
func followTrend(block config.Trend, pool *compare.Pool, histories []History) (*trend.Trend, diag.List, error) {
	b := &binder{table: pool.Table, block: block.Place}
	opts := trend.Options{Known: map[string]trend.Point{}}
	if block.Over == trend.Commit && pool.Table.FindDimension(trend.Commit) == nil {
		b.blame("over", diag.Position{}.Errorf("these results have no commit to follow").
			WithHint("choose a dimension with --over, or over in a config: "+diag.Quote(pool.Table.DimensionKeys())))
	} else {
		opts.Over = b.dimension("over", block.Over)
	}
	where := b.condition("where", block.Where)
	opts.Metrics = b.columns("metrics", block.Metrics)
	opts.Thresholds = b.thresholds(block.Thresholds)
	if len(b.problems) > 0 {
		return nil, nil, b.problems
	}

	opts.Cases = keepCases(pool.Cases, where)
	opts.AllBranches = slices.ContainsFunc(formula.Names(block.Where), func(name string) bool {
		return dataset.SameName(name, trend.Branch)
	})
	link := block.Link
	if opts.Over.Name == trend.Commit {
		for _, h := range histories {
			maps.Copy(opts.Known, h.Points)
			link = cmp.Or(link, h.RangeLink)
		}
	}
	t, err := trend.Find(pool, opts)
	if err != nil {
		return nil, nil, block.Blame("over", err)
	}
	if len(t.Metrics) == 0 && t.Outages == nil {
		return nil, nil, block.At("where").Errorf("no results are left to follow over %s", opts.Over.Name).
			WithHint("check where and metrics against `benchbook inspect`")
	}
	t.Link = link

	var warnings diag.List
	for _, note := range block.Annotations {
		if p := t.FindPoint(note.At); p != nil {
			p.Annotation = note.Text
			continue
		}
		warnings.Add(block.At("annotations").Warnf("%s %q has no results to annotate", opts.Over.Name, note.At).
			WithHint("use the first one after it that was measured"))
	}
	return t, warnings, nil
}

// NeededDimensions lists the columns of a data block that must be read as dimensions for an
// experiment's trends and comparisons. A trend's dates are among them only where nothing else is
// asked for, since a date on each row would keep repeats apart.
func NeededDimensions(e *config.Experiment, data *config.Data) []string {
	var names []string
	need := func(name string) {
		if !slices.ContainsFunc(data.Labels, func(l config.Label) bool { return dataset.SameName(l.Name, name) }) {
			names = append(names, name)
		}
	}
	for _, block := range e.Trends {
		need(block.Over)
	}
	if names != nil && len(e.Compares)+len(e.Views) == 0 {
		names = append(names, trend.DateNames...)
	}
	for _, block := range e.Compares {
		if block.By != "" && vocabulary.Better(vocabulary.SplitHeader(block.By)) == unit.Unknown {
			need(block.By)
		}
	}
	return names
}
