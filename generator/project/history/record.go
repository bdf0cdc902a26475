package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"benchbook/generator"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/recorded"
	"benchbook/generator/unit"
)

// Record stores a run's results in an experiment's history, and makes the experiment if need be.
// Files that hold a history of their own give a run for each of theirs.
func Record(run *generator.Run, configFile, id string, stamp recorded.Stamp) ([]Receipt, error) {
	if err := config.CheckID(id); err != nil {
		return nil, err
	}
	// A fault in the config is for build to report. It must not cost a run.
	project, err := config.Load(configFile)
	if project == nil {
		return nil, err
	}
	defer project.Files.Close()
	e, newFile := project.Experiment(id), ""
	if e == nil {
		newFile = project.FileFor(id)
		if newFile == "" {
			return nil, diag.Position{File: configFile}.
				Errorf("there is no experiment %q, and include has no place for a new one", id).
				WithHint(`add include = ["reports/*/experiment.toml"]`)
		}
		e = &config.Experiment{History: path.Join(path.Dir(newFile), config.HistoryFolder)}
	}
	_, err = fs.Stat(project.Files.FS(), e.History)
	if config.IsInside(e.History) && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, project.Files.Problem(e.History, err) // as a build would, for a link that leads out
	}
	described, _, err := project.Files.Formats()
	if err != nil {
		return nil, err
	}
	for i := range run.Experiment.Data {
		data := &run.Experiment.Data[i]
		data.Formats = slices.Concat(data.Formats, described)
	}
	runs, err := runsOf(run, e, stamp)
	if err != nil {
		return nil, err
	}
	receipts, err := store(project.Files.Display(e.History), runs)
	// The run comes first, since an experiment without one would stop a build.
	if err == nil && newFile != "" {
		err = output.CreateFile(project.Files.Display(newFile), fmt.Appendf(nil, "title = %q\n", id))
		if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return receipts, err
}

// runsOf returns what the run's files hold, with only what an experiment may publish.
func runsOf(run *generator.Run, e *config.Experiment, stamp recorded.Stamp) ([]recorded.Run, error) {
	var histories, others []string
	for _, data := range run.Experiment.Data {
		names, _ := run.Files.Expand(data.Path) // reading reports any fault
		own, rest := recorded.Split(run.Files, names)
		histories = append(histories, own...)
		if own == nil {
			others = append(others, rest...)
		}
	}
	if histories != nil && others != nil {
		return nil, diag.Position{File: others[0]}.Errorf("these results cannot be recorded with a history").
			WithHint("import the history first, by itself")
	}
	if histories != nil {
		return imported(run, histories, e, stamp)
	}
	in, err := run.Read()
	if err != nil {
		return nil, err
	}
	table, omitted, err := shape.ForRecord(in.Blocks, e)
	if err != nil {
		return nil, err
	}
	stamp, problems := complete(stamp)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	run.Warnings = slices.Concat(run.Warnings, problems, omissionWarnings(omitted))
	return []recorded.Run{{Stamp: stamp, Table: table}}, nil
}

// imported returns the runs of a history. Of a stamp, they take only the branch and machine.
func imported(run *generator.Run, names []string, e *config.Experiment, stamp recorded.Stamp) ([]recorded.Run, error) {
	files := run.Files
	if stamp.Commit != "" || stamp.Subject != "" || !stamp.Date.IsZero() {
		return nil, diag.Position{}.Errorf("a history has its own commits, dates and subjects").
			WithHint("leave out --commit, --date and --subject")
	}
	found, _, err := recorded.Read(files, names)
	if err != nil {
		return nil, err
	}
	runs := make([]recorded.Run, len(found))
	var omitted shape.Omissions
	for i, r := range found {
		if stamp.Machine != "" && r.Machine != found[0].Machine {
			return nil, diag.Position{}.Errorf("this history is from several machines, which --machine would mix")
		}
		r.Table.Sources = []*dataset.Source{{Name: files.Display(names[0])}}
		// A label that all of one run share may still tell it from other runs, so each counts as chosen.
		input := shape.Input{Tables: []*dataset.Table{r.Table}}
		input.Labels = map[*dataset.Table][]dataset.Label{r.Table: r.Labels}
		for _, d := range r.Table.Dimensions {
			if len(d.Values) == 2 {
				input.Data.Dimensions = append(input.Data.Dimensions, d.Name)
			}
		}
		runs[i].Stamp = r.Stamp
		runs[i].Branch, runs[i].Machine = cmp.Or(stamp.Branch, r.Branch), cmp.Or(stamp.Machine, r.Machine)
		table, own, err := shape.ForRecord([]shape.Input{input}, e)
		if err != nil {
			return nil, err
		}
		runs[i].Table = table
		omitted.Rows, omitted.Names = omitted.Rows+own.Rows, max(omitted.Names, own.Names)
		omitted.Kept = slices.Compact(slices.Sorted(slices.Values(append(omitted.Kept, own.Kept...))))
	}
	run.Warnings = append(run.Warnings, omissionWarnings(omitted)...)
	addAncestry(runs)
	return runs, nil
}

// omissionWarnings says what cannot be had back. It gives counts only, since a CI log may be public.
func omissionWarnings(omitted shape.Omissions) (warnings diag.List) {
	if omitted.Rows > 0 {
		warnings.Add(diag.Position{}.Warnf("left out %s that the config excludes", unit.Plural(omitted.Rows, "row")).
			WithHint("removing the exclusion later will not bring back what was never recorded"))
	}
	if omitted.Names > 0 {
		warnings.Add(diag.Position{}.Warnf("recorded %s only as recoded", unit.Plural(omitted.Names, "name")).
			WithHint("changing that column later will not rename what is already recorded"))
	}
	for _, name := range omitted.Kept {
		warnings.Add(diag.Position{}.Warnf("recorded %s as written, since a block reads part of its names", name).
			WithHint("to keep them out of the run, test whole names with == or in"))
	}
	return warnings
}
