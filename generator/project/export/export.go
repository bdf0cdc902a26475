// Package export turns one experiment into an attachment: HTML, Markdown, PDF, CSV or a chart.
// It computes no numbers and replaces no file; see report and output for those, and archive for zip.
package export

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/html"
)

// An Experiment is one page of a project, ready to be written in any format.
type Experiment struct {
	Site     *html.Site
	Page     *html.Page
	Inputs   []string // its results, notes and images, as config.Files takes them
	Warnings diag.List
}

// Open takes one experiment through the pipeline, whatever state the others are in.
// A claim that fails is a generator.Failure. Unless there is an error, the caller calls Close.
func Open(configFile, id string) (_ *Experiment, err error) {
	project, loadErr := config.Load(configFile)
	if project == nil {
		return nil, loadErr
	}
	defer func() {
		if err != nil {
			project.Files.Close()
		}
	}()
	var problems diag.List
	problems.Add(loadErr)
	var ids []string
	for _, e := range project.Experiments {
		ids = append(ids, e.ID)
	}
	i := slices.Index(ids, id)
	if i < 0 {
		// Any of the problems could be why it is missing.
		return nil, append(problems, diag.Position{File: configFile}.Errorf("there is no experiment %q", id).
			WithHint(diag.Suggest(id, "experiments", ids)))
	}
	problems = slices.DeleteFunc(problems, func(p diag.Problem) bool { return !concerns(p, project, i) })
	s, err := html.New(project, true)
	problems.Add(err)
	run := &generator.Run{Files: project.Files, Experiment: project.Experiments[i], Neighbours: project.Experiments}
	page, err := run.Page()
	if problems.Err() != nil {
		problems.Add(err)
		return nil, problems
	} else if err != nil {
		return nil, err
	}
	return &Experiment{s, page, run.Inputs, append(problems, run.Warnings...)}, nil
}

// concerns reports whether a problem in the config lies in experiment i, or is a second use of its id.
func concerns(p diag.Problem, project *config.Site, i int) bool {
	e := project.Experiments[i]
	start := e.At("")
	switch {
	case strings.HasPrefix(strings.ToLower(p.Message), "id "+strconv.Quote(strings.ToLower(e.ID))):
		return true
	case p.File != start.File || p.Line != 0 && p.Line < start.Line:
		return false
	case i+1 < len(project.Experiments) && project.Experiments[i+1].File == e.File:
		return p.Line < max(project.Experiments[i+1].At("").Line, start.Line+1)
	}
	return true
}

// Close releases the project's folder.
func (e *Experiment) Close() { e.Site.Files.Close() }

// Protected lists the files that no output may replace, as the working folder sees them.
func (e *Experiment) Protected() []string {
	names := slices.Concat(e.Inputs, e.Site.Inputs, []string{e.Site.File, e.Page.Experiment.File})
	for i, name := range names {
		names[i] = e.Site.Files.Display(name)
	}
	return names
}
