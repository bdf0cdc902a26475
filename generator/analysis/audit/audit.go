// Package audit looks for signs that results cannot be believed. It works on rows as they were
// read, and removes nothing: a finding says what it saw and which config lines would act on it.
//
// Every check runs on every input, so each is linear and has a cheap screen before its real test.
package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary/privacy"
)

// A Kind is a sort of finding.
type Kind string

const (
	Copy        Kind = "copy"        // rows that repeat others digit for digit
	Aborted     Kind = "aborted"     // runs that did a tiny share of their peers' work
	Header      Kind = "header"      // a header spelt differently from its twins
	Drift       Kind = "drift"       // runs that get slower or faster as they go
	Modes       Kind = "modes"       // runs that fall into two groups
	Multiplexed Kind = "multiplexed" // counters that ran for part of the time
)

// A Finding is something suspect in one file.
type Finding struct {
	Kind    Kind
	Source  *dataset.Source
	Lines   []int    // the suspect lines, in order
	Metrics []string // those in doubt; nil for whole rows
	Message string   // fit to publish: it quotes no raw line and no path
	Resolve string   // config lines that deal with it, if any can

	exclusion exclusion
}

// A Censor says which of the files' names a finding may quote. A config may exclude or recode any.
type Censor interface {
	Allows(name string) bool
	Source(*dataset.Source) *dataset.Source
}

// Uncensored allows every name that has nothing private in it, for files that no config shapes.
type Uncensored struct{}

func (Uncensored) Allows(name string) bool { return privacy.Hide(name) == name }

func (Uncensored) Source(source *dataset.Source) *dataset.Source { return source }

// manyRows are enough for a second core to pay.
const manyRows = 5000

// Check returns the findings on a set of files, which are checked against each other too.
func Check(files []*read.File, censor Censor) []Finding {
	var findings []Finding
	series := make([][]*series, len(files))
	cases, rows := 0, 0
	for _, file := range files {
		rows += rowCount(file)
	}
	parallel.Both(rows >= manyRows, func() { findings = findCopies(files, rows, censor) }, func() {
		for i, file := range files {
			for _, t := range file.Tables {
				series[i] = append(series[i], gatherSeries(t)...)
			}
			cases += len(series[i])
		}
	})
	for i, file := range files {
		findings = append(findings, findAborted(file, series[i], censor)...)
		findings = append(findings, findUnsteady(file, series[i], cases, censor)...)
		findings = append(findings, findMultiplexed(file, censor)...)
		for _, v := range file.HeaderVariants {
			message := "A header is spelt differently from its twins, and was read as they are."
			if censor.Allows(v.ReadAs) {
				message = fmt.Sprintf("A header has %q where its twins have %q, and was read as they are.",
					privacy.Hide(v.Found), v.ReadAs)
			}
			findings = append(findings, Finding{Kind: Header, Source: file.Source, Lines: []int{v.Line}, Message: message})
		}
	}
	for i := range findings {
		f := &findings[i]
		slices.Sort(f.Lines)
		f.Lines = slices.Compact(f.Lines)
		f.Resolve = cmp.Or(f.Resolve, f.exclusion.offer(censor))
		f.Source, f.exclusion = censor.Source(f.Source), exclusion{}
	}
	return findings
}

// fullTime is the share of a run from which a counter is as good as always on.
const fullTime = 0.99

func findMultiplexed(file *read.File, censor Censor) []Finding {
	f, least, others := Finding{Kind: Multiplexed, Source: file.Source}, 1.0, false
	for _, t := range file.Tables {
		for _, c := range t.Columns {
			before := len(f.Lines)
			for row, d := range c.AllSummaries() {
				if d.Running > 0 && d.Running < fullTime {
					f.Lines, least = append(f.Lines, t.Line(row, c)), min(least, d.Running)
				}
			}
			if len(f.Lines) == before {
				others = true
			} else if !slices.Contains(f.Metrics, c.Name) {
				f.Metrics = append(f.Metrics, c.Name)
			}
		}
	}
	if f.Lines == nil {
		return nil
	}
	describe := func(name string) string { return allowed(censor, name, privacy.Omitted) }
	f.Message = fmt.Sprintf("%s ran for as little as %s of the time, and the rest is estimated: %s. Count fewer events in each run.",
		unit.Plural(len(f.Metrics), "counter"), unit.Share(least), diag.Quote(slice.Map(f.Metrics, describe)))
	if others && slice.Count(f.Metrics, censor.Allows) == len(f.Metrics) {
		var names []string
		for _, name := range f.Metrics {
			names = append(names, config.Quote(name))
		}
		f.Resolve = "# In the [[data]] block that reads this file:\nignore = [" + strings.Join(names, ", ") + "]"
	}
	return []Finding{f}
}
