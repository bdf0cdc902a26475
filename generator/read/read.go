// Package read turns a file of results, in any known format, into tables as written.
// It converts no units and pools no repeats; see shape and compare for those.
package read

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"
)

// Options say how to read a file.
type Options struct {
	source.Options
	Checksum bool // fill in Source.SHA256
}

// A File is what was found in one input.
type File struct {
	Source         *dataset.Source
	Tables         []*dataset.Table // in order of their first line
	Skips          []source.Skip
	HeaderVariants []source.HeaderVariant
	Warnings       diag.List
}

// Open reads the file at path.
func Open(path string, opts Options) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, diag.Position{File: path}.Errorf("%v", errors.Unwrap(err))
	}
	defer f.Close()
	return Read(path, f, opts)
}

// Read reads r to its end. The error, if any, holds diag problems.
func Read(name string, r io.Reader, opts Options) (*File, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, diag.Position{File: name}.Errorf("%v", err)
	}
	file := &File{Source: &dataset.Source{Name: name}}
	if opts.Checksum {
		sum := sha256.Sum256(data)
		file.Source.SHA256 = hex.EncodeToString(sum[:])
	}
	doc := source.New(name, string(data), opts.Options)
	for _, format := range formats {
		if opts.Pattern == nil && format.Detect(doc.Text) {
			format.Read(doc)
		}
	}
	table.Read(doc)
	for n, line := range doc.FreeLines() {
		if strings.TrimSpace(line) != "" {
			doc.Skip(n, "text around the results")
		}
	}
	file.Tables = slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() == 0 })
	for _, t := range file.Tables {
		t.Sources = []*dataset.Source{file.Source}
		t.Finish()
	}
	slices.SortStableFunc(file.Tables, func(a, b *dataset.Table) int { return int(a.Lines[0] - b.Lines[0]) })
	if len(file.Tables) == 0 {
		doc.Problems.Add(doc.At(1).Errorf("no results found"))
	}
	file.Skips, file.HeaderVariants, file.Warnings = doc.Skips, doc.HeaderVariants, doc.Problems
	return file, doc.Problems.Err()
}
