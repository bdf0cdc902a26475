package generator

import (
	"maps"
	"path/filepath"
	"slices"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// The dimension, and its values, by which new results are set against recent history.
const (
	sideDimension = "compared side"
	historySide   = "history"
	candidateSide = "candidate"
)

// CompareWithHistory sets the files, as one run, against an experiment's recent history on a
// machine. args.Compare says how, and must have no By.
func (args Arguments) CompareWithHistory(configFile, id, machine string) (*analysis.Result, diag.List, error) {
	project, err := config.Load(configFile)
	if project == nil {
		return nil, nil, err
	}
	defer project.Files.Close()
	e := findExperiment(project, id)
	switch {
	case err != nil && (e == nil || e.Incomplete):
		return nil, nil, err
	case e == nil || len(e.Trends) == 0:
		return nil, nil, diag.Position{File: configFile}.Errorf("experiment %q has no history", id).WithHint("add runs with `benchbook record`")
	}
	// The new results join the experiment's own, to get the same units, exclusions and columns.
	_, paths, err := splitArguments(args.Files)
	if err != nil {
		return nil, nil, err
	}
	// Without a commit, even one that their files state, they stay out of the history itself.
	labels := []config.Label{{Name: sideDimension, Value: candidateSide}, {Name: e.Trends[0].Over}}
	for _, name := range paths {
		if name != "-" {
			name, _ = filepath.Abs(name)
		}
		e.Data = append(e.Data, config.Data{Path: filepath.ToSlash(name), Options: args.Reading, Labels: labels})
	}
	e.Trends, e.Compares, e.Views, project.Files.Stdin = e.Trends[:1], nil, nil, args.Stdin
	run := &Run{Files: project.Files, Experiment: e}
	a, err := run.Analyze()
	if err == nil {
		a, err = run.compareWithRecent(a, *args.Compare, machine)
	}
	return a, run.Warnings, err
}

// compareWithRecent returns the comparison of an analysis's new results with its recent history.
func (run *Run) compareWithRecent(a *analysis.Result, block config.Compare, machine string) (*analysis.Result, error) {
	r := &recent{pool: a.Pool, trend: a.Trends[0], table: &dataset.Table{Sources: a.Pool.Table.Sources}}
	if side := r.pool.Table.FindDimension(sideDimension); side != nil {
		r.candidates = slices.DeleteFunc(slices.Clone(r.pool.Cases), func(c dataset.CaseID) bool { return side.Code(c) == 0 })
	}
	if err := r.fill(machine); err != nil {
		return nil, err
	}
	own := run.Experiment.Trends[0]
	block.By, block.Baseline, block.ID = sideDimension, historySide, "comparison"
	block.Thresholds = slices.Concat(own.Thresholds, block.Thresholds)
	pool := compare.NewPool(r.table)
	comparison, err := (&analysis.Result{Pool: pool}).Compare(block)
	if err != nil {
		return nil, err
	}
	for _, m := range comparison.Metrics {
		for _, row := range m.Rows() {
			// History's noise has served for the test. What is shown is the runs that there were,
			// more of which would not lessen it.
			if e := row.Candidate; e != nil {
				measured := r.measured[m.Column][e.Case]
				e.Basis, e.N, e.Samples, e.Summary, row.RunsNeeded = measured.Basis, measured.N, measured.Samples, measured.Summary, 0
			}
		}
	}
	return a.WithComparison(pool, block, comparison), nil
}

// recent builds the table of both sides: a row for each recent point of a series, and a row for
// each new result, whose error is that series' noise from one point to the next.
type recent struct {
	pool       *compare.Pool
	trend      *trend.Trend
	candidates []dataset.CaseID

	table    *dataset.Table
	measured map[*dataset.Column]map[dataset.CaseID]*compare.Estimate // the new results, by their place in table
}

func (r *recent) fill(machine string) error {
	if r.candidates == nil {
		return diag.Position{}.Errorf("the experiment's exclusions leave none of these results")
	}
	// Results pair on all that tells either side's cases apart. Machines are chosen, not paired.
	paired := slices.DeleteFunc(slices.Clone(r.pool.Table.Dimensions), func(d *dataset.Dimension) bool {
		return r.isConstant(d) && (!slices.Contains(r.trend.Identity, d) || trend.DescribesMachine(d))
	})
	keys, others, found := dataset.NewGrouper(paired), map[string]bool{}, false
	r.measured = map[*dataset.Column]map[dataset.CaseID]*compare.Estimate{}
	for _, m := range r.trend.Metrics {
		column, byKey := r.table.Column(m.Metric), map[int]*trend.Series{}
		for _, s := range m.Series {
			if other := r.otherMachine(s, machine); other != "" {
				others[other] = true
			} else if key := keys.Group(s.Cases[0]); !s.Retired && (byKey[key] == nil || slices.Max(s.Places) > slices.Max(byKey[key].Places)) {
				byKey[key], found = s, true
			}
		}
		for _, s := range m.Series {
			for i := s.Recent(); i < len(s.Values) && byKey[keys.Group(s.Cases[0])] == s; i++ {
				column.Set(r.addRow(r.pool.Estimate(s.Cases[i], m.Column), paired, historySide), s.Values[i])
			}
		}
		r.measured[column] = map[dataset.CaseID]*compare.Estimate{}
		for _, c := range r.candidates {
			if e := r.pool.Estimate(c, m.Column); e != nil {
				row, detail := r.addRow(e, paired, candidateSide), dataset.Summary{Median: true, Approximate: e.Approximate}
				if s := byKey[keys.Group(c)]; s != nil && len(s.Values) >= compare.MinRuns {
					detail.Kind = dataset.StdErr
					detail.Error, detail.N = s.Noise()
				}
				column.SetSummary(row, e.Value, detail)
				r.measured[column][r.table.Cases[row]] = e
			}
		}
	}
	if r.table.Finish(); !found {
		return diag.Position{}.Errorf("there is no history from this machine, %q", machine).
			WithHint("record runs on it, or choose another with --machine; the history is from " + diag.Quote(slices.Sorted(maps.Keys(others))))
	}
	return nil
}

func (r *recent) isConstant(d *dataset.Dimension) bool {
	return !slices.ContainsFunc(r.candidates, func(c dataset.CaseID) bool { return d.Code(c) != d.Code(r.candidates[0]) })
}

// otherMachine returns what sets a series' machine apart from that of the new results, or "".
func (r *recent) otherMachine(s *trend.Series, machine string) string {
	for _, d := range r.trend.Identity {
		own, was := d.Value(r.candidates[0]), d.Value(s.Cases[0])
		if d.Name == trend.Machine {
			own = d.Shown(machine)
		}
		if trend.DescribesMachine(d) && own != "" && was != "" && was != own && r.isConstant(d) {
			return d.Name + " " + was
		}
	}
	return ""
}

// addRow adds a row that stands where an estimate's first did.
func (r *recent) addRow(e *compare.Estimate, paired []*dataset.Dimension, side string) int {
	labels := []dataset.Label{{Name: sideDimension, Value: side}}
	for _, d := range paired {
		labels = append(labels, dataset.Label{Name: d.Name, Value: d.Value(e.Case), Context: d.Context})
	}
	from, first := r.pool.Table, r.pool.AppendRows(nil, e)[0]
	r.table.SourceOf = append(r.table.SourceOf, from.SourceOf[first])
	return r.table.AddRow(r.table.Case(labels...), int(from.Lines[first]))
}
