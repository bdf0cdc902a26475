package generator

import (
	"io"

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
	var problems, failures diag.List
	note := run.readNote()
	defer note.close()
	problems.Add(run.takeFrontMatter(note))
	e, lend := run.Experiment, run.lender()
	run.Checksums = true
	a, err := run.Analyze()
	if err != nil || a == nil || e.Incomplete {
		problems.Add(err)
		problems.Add(e.Blame("notes", note.err))
		return nil, problems.Err()
	}
	page := &html.Page{}
	page.Report, err = report.New(a)
	problems.Add(err)
	if e.Finding != "" {
		finding, err := notes.Sentence(e.Finding, page.Report, lend)
		page.Report = page.WithFinding(finding)
		problems.Add(e.Blame("finding", err))
	}
	problems.Add(e.Blame("notes", run.bindNotes(note, page, lend)))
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

// readRaw loads the results that the config chose to publish as they are.
func (run *Run) readRaw(page *html.Page) error {
	published := map[string]string{} // by the name that messages give it
	for _, name := range run.raw {
		published[run.Files.Display(name)] = name
	}
	for _, file := range page.Files {
		name, ok := published[file.Source.Name]
		if !ok {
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
