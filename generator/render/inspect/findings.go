package inspect

import (
	"encoding/json"
	"io"
	"strings"
	"text/tabwriter"

	"benchbook/generator/analysis/audit"
	"benchbook/generator/dataset"
)

// Findings describes what the audit found, with the config lines that resolve each.
func Findings(w io.Writer, findings []audit.Finding) error {
	p := printer{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	if len(findings) == 0 {
		p.line("Nothing looks wrong.")
	}
	for i, f := range findings {
		if i > 0 {
			p.line()
		}
		p.line(f.Source.Name + ", " + lines(dataset.Spans(f.Lines)) + ": " + string(f.Kind))
		p.line("  " + f.Message)
		if f.Resolve != "" {
			p.heading("  To resolve it in an experiment's config:")
		}
		for line := range strings.Lines(f.Resolve) {
			p.line(strings.TrimRight("    "+line, " \n"))
		}
	}
	return p.out.Flush()
}

// FindingsJSON writes an object for each finding.
func FindingsJSON(w io.Writer, findings []audit.Finding) error {
	type finding struct {
		Kind    audit.Kind `json:"kind"`
		File    string     `json:"file"`
		Lines   []int      `json:"lines"`
		Metrics []string   `json:"metrics,omitempty"`
		Message string     `json:"message"`
		Resolve string     `json:"resolve,omitempty"`
	}
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	for _, f := range findings {
		if err := out.Encode(finding{f.Kind, f.Source.Name, f.Lines, f.Metrics, f.Message, f.Resolve}); err != nil {
			return err
		}
	}
	return nil
}
