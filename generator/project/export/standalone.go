package export

import (
	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/internal/output"
	"benchbook/generator/render/html"
)

// A Standalone is the page of an experiment that belongs to no site, as one file.
type Standalone struct {
	Page *html.Page
	HTML []byte

	inputs []string
}

// NewStandalone takes a run through the pipeline.
func NewStandalone(run *generator.Run) (*Standalone, error) {
	page, err := run.Page()
	if err != nil {
		return nil, err
	}
	site, err := html.New(&config.Site{Experiments: []*config.Experiment{run.Experiment}, Files: run.Files}, false)
	if err != nil {
		return nil, err
	}
	data, err := site.Standalone(page, false)
	return &Standalone{Page: page, HTML: data, inputs: run.Inputs}, err
}

// Write writes the page to a file, which must not be one of its inputs.
func (s *Standalone) Write(path string) error {
	return output.WriteFile(path, s.HTML, output.Mark, s.inputs)
}
