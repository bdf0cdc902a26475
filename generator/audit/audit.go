// Package audit looks for signs that results cannot be believed. It works on rows as they were
// read, and removes nothing: a finding says what it saw and which config lines would act on it.
package audit

import (
	"fmt"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
)

// A Kind is a sort of finding.
type Kind string

const Header Kind = "header" // a header spelt differently from its twins

// A Finding is something suspect in one file.
type Finding struct {
	Kind    Kind
	Source  *dataset.Source
	Lines   []int  // the suspect lines, in order
	Metric  string // the one metric in doubt; empty for whole rows
	Message string // fit to publish: it quotes no raw line and no path
	Resolve string // config lines that deal with it, if any can
}

// Check returns the findings on a set of files, which are checked against each other too.
func Check(files []*read.File) (findings []Finding) {
	for _, file := range files {
		for _, v := range file.HeaderVariants {
			findings = append(findings, Finding{
				Kind: Header, Source: file.Source, Lines: []int{v.Line},
				Message: fmt.Sprintf("A header has %q where its twins have %q, and was read as they are.", v.Found, v.ReadAs),
			})
		}
	}
	return findings
}
