package formats

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// This file passes over the text that only repeats, or stands around, results that were read already.

// skipAsRead keeps the lines that were read in a fork of a document from the readers of home-made results.
func skipAsRead(doc, trial *source.Document, reason string) {
	last := -1
	for n := range doc.FreeLines() {
		// What stands before a report, such as its command, may name other results too.
		if role := trial.Role(n); role == source.Result || role != source.Free && n == last+1 {
			doc.Skip(n, reason)
			last = n
		}
	}
}

// readTextBeside is like readText, but skips results that only repeat some JSON.
func (d *Description) readTextBeside(doc *source.Document, json *dataset.Table) bool {
	trial := doc.Fork()
	if !d.readText(trial) {
		return false
	}
	if areOneRun(json, trial.Tables[len(trial.Tables)-1]) {
		skipAsRead(doc, trial, "it repeats the JSON")
	} else {
		*doc = *trial
	}
	return true
}

// areOneRun reports whether a run printed its results both ways, as fio can.
func areOneRun(json, text *dataset.Table) bool {
	shared := 0
	for _, exact := range json.Columns {
		rounded := text.FindColumn(exact.Name)
		// A percentile may be printed in whole milliseconds.
		if rounded == nil || exact.Minor || vocabulary.IsPercentile(exact.Name) {
			continue
		}
		factor, _ := rounded.Unit.To(exact.Unit)
		agree := func(a, b float64) bool { return math.Abs(b*factor-a) <= 0.01*a }
		if !slices.EqualFunc(exact.Numbers(), rounded.Numbers(), agree) {
			return false
		}
		shared++
	}
	return shared > 1
}
