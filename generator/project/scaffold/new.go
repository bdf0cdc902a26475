package scaffold

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/diag"
)

const (
	experimentFile = "experiment.toml"
	notesFile      = "notes.md"
)

// A variant is a file, folder or glob of results. Of several, the first is the baseline.
type variant struct{ Name, Path string }

// parseVariants names files as compare and report do.
func parseVariants(files []string) (variants []variant, err error) {
	run, err := generator.Arguments{Files: files, Compare: &config.Compare{}}.Run()
	if err != nil {
		return nil, err
	}
	for _, data := range run.Experiment.Data {
		v := variant{path.Base(data.Path), data.Path}
		if data.Labels != nil {
			v.Name = data.Labels[0].Value
		}
		variants = append(variants, v)
	}
	return variants, nil
}

// New adds an experiment to a site: a copy of its results, and a config and notes drafted from
// them. It returns the paths that it wrote. Unless the draft builds, it leaves nothing.
func New(configFile, id string, files []string, stdin io.Reader) (written []string, warnings diag.List, err error) {
	if err := config.CheckID(id); err != nil {
		return nil, nil, err
	}
	variants, err := parseVariants(files)
	if err != nil {
		return nil, nil, err
	}
	// Faults in other experiments are for build to report.
	project, err := config.Load(configFile)
	if project == nil {
		return nil, nil, err
	}
	defer project.Files.Close()
	if i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool { return strings.EqualFold(e.ID, id) }); i >= 0 {
		return nil, nil, project.Experiments[i].At("id").Errorf("experiment %q already exists", id).
			WithHint("nothing was changed; choose another id")
	}
	dir, isIncluded := folderFor(project, id)
	if !isIncluded {
		warnings.Add(diag.Position{File: configFile}.Warnf("include does not cover %s, so the site will not have its page", dir).
			WithHint(fmt.Sprintf("add %q to include", path.Join(path.Dir(dir), "*", experimentFile))))
	}
	b, err := begin(project.Files.Dir)
	if err != nil {
		return nil, nil, err
	}
	defer b.end(&err)
	for _, name := range []string{experimentFile, notesFile} {
		if b.exists(path.Join(dir, name)) {
			return nil, nil, b.taken(path.Join(dir, name))
		}
	}
	c := newCopier(b, dir, stdin)
	copies, err := c.copyAll(variants)
	if err != nil {
		return nil, nil, err
	}
	d, err := newDraft(project.Files, id, dir, copies)
	if err != nil {
		return nil, nil, c.citeOriginals(err)
	}
	// The config comes last, so that a running preview never sees it without its notes.
	for _, file := range []File{{notesFile, d.notes()}, {experimentFile, d.config(time.Now())}} {
		if err := b.create(path.Join(dir, file.Name), strings.NewReader(file.Text)); err != nil {
			return nil, nil, err
		}
	}
	e, err := config.LoadExperiment(project.Files, path.Join(dir, experimentFile))
	if err != nil {
		return nil, nil, err
	}
	run := &generator.Run{Files: project.Files, Experiment: e}
	if _, err := run.Page(); err != nil {
		return nil, nil, err
	}
	return b.files, append(warnings, run.Warnings...), nil
}

// folderFor returns a folder for an experiment, where possible one that the config includes.
func folderFor(project *config.Site, id string) (dir string, isIncluded bool) {
	if file := project.FileFor(id); path.Base(file) == experimentFile {
		return path.Dir(file), true
	}
	return path.Join("reports", id), false
}
