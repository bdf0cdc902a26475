package generator

import (
	"cmp"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/html"
	"benchbook/generator/render/notes"
)

// A noteFile is an experiment's notes as they were saved. The zero noteFile stands for none.
type noteFile struct {
	files  *config.Files // that reach it and its images
	isOwn  bool          // files were opened for it alone
	name   string        // as files takes it
	source []byte
	err    error
}

func (run *Run) readNote() (note noteFile) {
	path := run.Experiment.Notes
	if path == "" {
		return note
	}
	files, name, err := run.Files.Within(path)
	if err != nil {
		return noteFile{err: run.Files.Problem(path, err)}
	}
	note = noteFile{files: files, isOwn: files != run.Files, name: name}
	note.source, err = files.ReadFile(name)
	if err != nil {
		note.err = files.Problem(name, err)
	}
	return note
}

func (note noteFile) close() {
	if note.isOwn {
		note.files.Close()
	}
}

// takeFrontMatter has the notes' front matter supply what the config leaves out.
func (run *Run) takeFrontMatter(note noteFile) error {
	front, length := notes.ReadFrontMatter(note.source)
	if length == 0 {
		return nil
	}
	e := *run.Experiment
	run.Experiment = &e
	if e.Untitled {
		e.Title = cmp.Or(front.Title, e.Title)
	}
	e.Date, e.Updated = cmp.Or(e.Date, front.Date), cmp.Or(e.Updated, front.Updated)
	if e.Authors == nil {
		e.Authors = front.Authors
	}
	if e.Tags == nil {
		e.Tags = front.Tags
	}
	// Which pages a site has is settled before any note is read.
	if front.Draft && !e.Draft && e.File != "" {
		return diag.Position{File: note.files.Display(note.name), Line: 1, Column: 1}.
			Errorf("the notes say that they are a draft, but the experiment would be published").
			WithHint("set draft = true in " + run.Files.Display(e.File) + ", or take it out of the notes")
	}
	return nil
}

// bindNotes gives a page its notes, with their numbers filled in.
func (run *Run) bindNotes(note noteFile, page *html.Page, lend notes.Lender) (err error) {
	if run.Experiment.Notes == "" {
		return nil
	}
	run.Inputs = append(run.Inputs, run.Experiment.Notes)
	if note.err != nil {
		return note.err
	}
	page.Note, err = notes.Bind(note.files, note.name, note.source, page.Report, lend)
	run.Warnings = append(run.Warnings, page.Note.Warnings...)
	for _, image := range page.Note.Images {
		if note.isOwn {
			run.Inputs = append(run.Inputs, note.files.Display(image.Path))
		} else {
			run.Inputs = append(run.Inputs, image.Path)
		}
	}
	return err
}
