package generator

import (
	"io"
	"slices"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/html"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

// A Failure is a check that valid input did not pass: a claim, a gate or a verification.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }

// Page takes the experiment through to a report with its notes bound.
// If only claims fail, the page is returned with a Failure. An incomplete experiment has no page.
func (run *Run) Page() (*html.Page, error) {
	e := run.Experiment
	run.Checksums = true
	var problems, failures diag.List
	a, err := run.Analyze()
	if err != nil || a == nil || e.Incomplete {
		problems.Add(err)
		problems.Add(run.checkNotesExist())
		return nil, problems.Err()
	}
	page := &html.Page{}
	page.Report, err = report.New(a)
	problems.Add(err)
	if e.Finding != "" {
		finding, err := notes.Sentence(e.Finding, page.Report)
		page.Report = page.WithFinding(finding)
		problems.Add(e.Blame("finding", err))
	}
	problems.Add(e.Blame("notes", run.readNotes(page)))
	problems.Add(e.Blame("data", run.readRaw(page)))
	if err := problems.Err(); err != nil {
		return nil, err
	}
	for _, claim := range page.Claims {
		failures.Add(claim.Failure)
	}
	if len(failures) > 0 {
		return page, Failure{failures}
	}
	return page, nil
}

func (run *Run) checkNotesExist() error {
	e := run.Experiment
	if e.Notes == "" {
		return nil
	}
	_, err := run.Files.Expand(e.Notes)
	return e.Blame("notes", err)
}

func (run *Run) readNotes(page *html.Page) error {
	if run.Experiment.Notes == "" {
		return nil
	}
	run.Inputs = append(run.Inputs, run.Experiment.Notes)
	files, name, err := run.Files.Within(run.Experiment.Notes)
	if err != nil {
		return run.Files.Problem(run.Experiment.Notes, err)
	} else if files != run.Files {
		defer files.Close()
	}
	if page.Note, err = notes.Read(files, name, page.Report); page.Note != nil {
		run.Warnings = append(run.Warnings, page.Note.Warnings...)
		for _, image := range page.Note.Images {
			if files == run.Files {
				run.Inputs = append(run.Inputs, image.Path)
			} else {
				run.Inputs = append(run.Inputs, files.Display(image.Path))
			}
		}
	}
	return err
}

// readRaw loads the results that the config chose to publish as they are.
func (run *Run) readRaw(page *html.Page) error {
	for i, file := range page.Files {
		name := run.Inputs[i]
		if !slices.Contains(run.raw, name) {
			continue
		}
		if !config.IsInside(name) {
			return diag.Position{}.Errorf("%s is outside the project, so it cannot be published", run.Files.Display(name)).
				WithHint("copy it into the experiment's folder")
		}
		r, err := run.Files.OpenResults(name)
		if err != nil {
			return err
		}
		data, err := io.ReadAll(r)
		if r.Close(); err != nil {
			return run.Files.Problem(name, err)
		}
		page.Raw = append(page.Raw, html.Raw{Path: name, Name: file.Source.Public, Data: data})
	}
	return nil
}
