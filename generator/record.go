package generator

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/project/history"
)

// Record stores a run's results in an experiment's history, and makes the experiment if need be.
// It returns the run's file, and whether that is new.
func (run *Run) Record(configFile, id string, stamp history.Stamp) (file string, added bool, err error) {
	if err := config.CheckID(id); err != nil {
		return "", false, err
	}
	// A fault in the config is for build to report. It must not cost a run.
	project, err := config.Load(configFile)
	if project == nil {
		return "", false, err
	}
	defer project.Files.Close()
	folder, newFile := "", ""
	e := findExperiment(project, id)
	if e != nil {
		folder = e.History
	} else if newFile = project.FileFor(id); newFile != "" {
		folder = path.Join(path.Dir(newFile), config.HistoryFolder)
	} else {
		return "", false, diag.Position{File: configFile}.Errorf("there is no experiment %q, and include has no place for a new one", id).
			WithHint(`add include = ["reports/*/experiment.toml"]`)
	}
	if _, err := fs.Stat(project.Files.FS(), folder); config.IsInside(folder) && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, project.Files.Problem(folder, err) // as a build would, for a link that leads out
	}
	table, err := run.results(cmp.Or(e, &config.Experiment{}))
	if err != nil {
		return "", false, err
	}
	stamp.Complete()
	file, added, err = history.Store(project.Files.Display(folder), &history.Run{Stamp: stamp, Table: table})
	// The run comes first, since an experiment without one would stop a build.
	if err == nil && newFile != "" {
		err = output.CreateFile(project.Files.Display(newFile), fmt.Appendf(nil, "title = %q\n", id))
		if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return file, added, err
}

func findExperiment(project *config.Site, id string) *config.Experiment {
	if i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool { return strings.EqualFold(e.ID, id) }); i >= 0 {
		return project.Experiments[i]
	}
	return nil
}

// results returns what the run's files hold, as one table that an experiment may publish.
func (run *Run) results(e *config.Experiment) (*dataset.Table, error) {
	in, err := run.Read()
	if err != nil {
		return nil, err
	}
	return shape.ForRecord(in.Blocks, e.Excludes, e.Columns)
}
