package generator

import (
	"errors"
	"runtime"
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/render/html"
)

// BuildOptions say which site to build, and where.
type BuildOptions struct {
	Config, Output string
	Drafts         bool
	// Progress, if set, is told as pages are finished. Calls may overlap.
	Progress func(total int)
}

// headroomSize is held, unwritten, while pages are made. They leave much garbage and keep little, so
// the collector would otherwise run all the time: a site of 1,000 experiments would take 15% longer.
const headroomSize = 32 << 20

// Build writes a site and returns how many pages it has. With any error, which holds every
// problem that could be found, the output folder stays as it was.
func Build(opts BuildOptions) (pages int, warnings diag.List, err error) {
	var problems diag.List
	project, err := config.Load(opts.Config)
	if problems.Add(err); project == nil {
		return 0, nil, err
	}
	defer project.Files.Close()
	s, err := html.New(project, opts.Drafts)
	if problems.Add(err); s == nil {
		return 0, nil, problems
	}
	folder, err := output.Begin(opts.Output)
	if err != nil {
		problems.Add(err)
		return 0, nil, problems
	}
	defer folder.Abort()

	built := make([]*Built, len(s.Experiments))
	headroom := make([]byte, headroomSize)
	parallel.For(len(built), 1, func(i int) {
		built[i] = BuildPage(s, s.Experiments[i], folder.Write)
		if opts.Progress != nil {
			opts.Progress(len(built))
		}
	})
	runtime.KeepAlive(headroom)
	inputs := slices.Concat([]string{project.File}, s.Inputs)
	for _, b := range built {
		warnings, inputs = append(warnings, b.Warnings...), append(inputs, b.Inputs...)
	}
	if err := Finish(s, built, problems, folder.Write); err != nil {
		return 0, warnings, err
	}
	for i, name := range inputs {
		inputs[i] = project.Files.Display(name)
	}
	return len(built), warnings, folder.Commit(inputs)
}

// A Built is what remains of an experiment once its files are written.
type Built struct {
	Entry    *html.Entry // nil if the page could not be made
	Inputs   []string
	Warnings diag.List
	Err      error
}

// BuildPage writes one experiment's files.
func BuildPage(s *html.Site, e *config.Experiment, write html.Writer) *Built {
	run := &Run{Files: s.Files, Experiment: e, Neighbours: s.Site.Experiments}
	page, err := run.Page()
	b := &Built{Inputs: append(run.Inputs, e.File), Warnings: run.Warnings, Err: err}
	if page != nil {
		if b.Entry, err = s.WritePage(page, write); err != nil {
			b.Err = err
		}
	}
	return b
}

// Finish checks the links between pages and writes what they share. It returns the problems of
// all pages and those given, or else a Failure if only claims failed.
func Finish(s *html.Site, built []*Built, problems diag.List, write html.Writer) error {
	var failures diag.List
	var entries []*html.Entry
	for _, b := range built {
		if failure, ok := errors.AsType[Failure](b.Err); ok {
			failures.Add(failure.Err)
		} else {
			problems.Add(b.Err)
		}
		if b.Entry != nil {
			entries = append(entries, b.Entry)
		}
	}
	problems.Add(s.CheckLinks(entries))
	switch {
	case problems.Err() != nil:
		return append(problems, failures...)
	case len(failures) > 0:
		return Failure{failures}
	}
	return s.WriteShared(entries, write)
}
