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

// A Format is one way to print a report's comparisons.
type Format struct {
	Name       string
	Write      func(io.Writer, *report.Report, text.Screen) error
	ForScripts bool // it has no place for prose, so doubts belong on standard error too
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "text", Write: text.Write},
	{Name: "markdown", Write: onAnyScreen(markdown.WriteComment)},
	{Name: "csv", Write: onAnyScreen(records.WriteCSV), ForScripts: true},
	{Name: "json", Write: onAnyScreen(records.WriteJSON), ForScripts: true},
}

func onAnyScreen(write func(io.Writer, *report.Report) error) func(io.Writer, *report.Report, text.Screen) error {
	return func(w io.Writer, r *report.Report, _ text.Screen) error { return write(w, r) }
}
