package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/read/source"
)

// A History is a folder of recorded runs.
type History struct {
	Source *dataset.Source
	Runs   int
	// Points describes each value that the runs have of the dimension trend.Commit.
	Points map[string]trend.Point
	// RangeLink is the pattern of an address that shows a range of commits, if one is known.
	RangeLink string
}

// A File is what a Result remembers of a file of results, or of a History.
type File struct {
	Source  *dataset.Source
	Formats []string // of its tables, each once
	Skips   []source.Skip
	Runs    int // of a History; 0 for a file of results
}

func summarize(files []*read.File, histories []History, censor *shape.Censor) []File {
	var summaries []File
	for _, file := range files {
		summary := File{Source: censor.Source(file.Source), Skips: file.Skips}
		for _, t := range file.Tables {
			if !slices.Contains(summary.Formats, t.Format) {
				summary.Formats = append(summary.Formats, t.Format)
			}
		}
		summaries = append(summaries, summary)
	}
	for _, h := range histories {
		summaries = append(summaries, File{Source: h.Source, Runs: h.Runs})
	}
	return summaries
}

// unrecordedCases returns the cases that have a row from outside the histories.
func unrecordedCases(pool *compare.Pool, histories []History) []dataset.CaseID {
	t := pool.Table
	unrecorded := make([]bool, t.CaseCount())
	for row, c := range t.Cases {
		if !slices.ContainsFunc(histories, func(h History) bool { return h.Source == t.Source(row) }) {
			unrecorded[c] = true
		}
	}
	return keepCases(pool.Cases, func(c dataset.CaseID) bool { return unrecorded[c] })
}

// keepCases returns the cases that pass a test, or nil if none does.
func keepCases(cases []dataset.CaseID, keep func(dataset.CaseID) bool) []dataset.CaseID {
	var kept []dataset.CaseID
	for _, c := range cases {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
