// Package render lists the ways to print a comparison. Each of its packages is one kind of output.
// They escape and arrange a report's figures, and compute none.
package render

import (
	"io"

	"benchbook/generator/render/markdown"
	"benchbook/generator/render/records"
	"benchbook/generator/render/text"
	"benchbook/generator/report"
)

// A Format is one way to print a report.
type Format struct {
	Name       string
	ForScripts bool // it has no place for prose, so doubts belong on standard error too

	comparisons, values writer
}

type writer func(io.Writer, *report.Report, text.Screen) error

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "text", comparisons: text.Write, values: text.WriteValues},
	{Name: "markdown", comparisons: onAnyScreen(markdown.WriteComment), values: onAnyScreen(markdown.WriteValues)},
	{Name: "csv", comparisons: onAnyScreen(records.WriteCSV), values: onAnyScreen(records.WriteValuesCSV),
		ForScripts: true},
	{Name: "json", comparisons: onAnyScreen(records.WriteJSON), values: onAnyScreen(records.WriteValuesJSON),
		ForScripts: true},
}

// Write prints a report's comparisons or, if it has none, its values.
func (f Format) Write(w io.Writer, r *report.Report, screen text.Screen) error {
	if len(r.Comparisons) == 0 {
		return f.values(w, r, screen)
	}
	return f.comparisons(w, r, screen)
}

func onAnyScreen(write func(io.Writer, *report.Report) error) writer {
	return func(w io.Writer, r *report.Report, _ text.Screen) error { return write(w, r) }
}
