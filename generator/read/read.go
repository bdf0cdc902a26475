package read

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"os"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/htmltable"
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
	Ending         source.Ending
	TextSize       int // how many bytes were held while it was read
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
// A long table is read from an *os.File without being held in memory.
func Read(name string, r io.Reader, opts Options) (*File, error) {
	var sum hash.Hash
	if opts.Checksum {
		sum = sha256.New()
	}
	doc, err := readDocument(name, r, sum, opts.Options)
	if err != nil {
		var problems diag.List
		problems.AddAt(diag.Position{File: name}, err)
		return nil, problems
	}
	if sum == nil {
		return fileOf(doc, "")
	}
	return fileOf(doc, hex.EncodeToString(sum.Sum(nil)))
}

func fileOf(doc *source.Document, checksum string) (*File, error) {
	condenseLogs(doc)
	file := &File{Ending: doc.Ending, TextSize: len(doc.Text)}
	file.Source = &dataset.Source{Name: doc.Name, SHA256: checksum, Omits: doc.Omits, Unread: doc.Unread}
	file.Source.Complaints = complaints(doc)
	doc.Tables = slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() == 0 })
	file.Tables = doc.Tables
	for _, t := range file.Tables {
		t.Sources = []*dataset.Source{file.Source}
	}
	slices.SortStableFunc(file.Tables, func(a, b *dataset.Table) int { return int(a.Lines[0] - b.Lines[0]) })
	account(doc, file.Tables)
	file.Source.Citation = citation(doc, file.Tables)
	file.Skips, file.HeaderVariants, file.Warnings = doc.Skips, doc.HeaderVariants, doc.Problems
	return file, doc.Problems.Err()
}

// readDocument gives each format its turn at r, and writes the bytes as stored to sum, if any.
func readDocument(name string, r io.Reader, sum hash.Hash, opts source.Options) (*source.Document, error) {
	stored := wholeFile(r)
	var size int64
	if stored != nil {
		size = stored.Size()
		if doc := readStreamed(name, stored, opts); doc != nil {
			var err error
			if sum != nil {
				_, err = io.Copy(sum, stored)
			}
			return doc, err
		}
	}
	if sum != nil {
		r = io.TeeReader(r, sum)
	}
	data, err := load(name, r, stored)
	if err != nil {
		return nil, err
	}
	for _, format := range formats {
		if format.Binary && format.Detect(data) {
			doc := source.New(name, data, opts)
			format.Read(doc)
			return doc, nil
		}
	}
	if err := refuseForeign(name, data); err != nil {
		return nil, err
	}
	text := clean(data, opts)
	if text != data {
		if err := checkLineCount(strings.Count(text, "\n")); err != nil {
			return nil, err
		}
	}
	if stored == nil || int64(len(text)) != size {
		if doc := readStreamed(name, wholeFile(strings.NewReader(text)), opts); doc != nil {
			return doc, nil
		}
	}
	if opts.Pattern != nil {
		doc := source.New(name, text, opts)
		table.Read(doc)
		return doc, nil
	}
	text, cellLines := htmltable.Rewrite(text)
	doc := source.New(name, text, opts)
	doc.CellLines = cellLines
	readTools(doc, formats)
	readAroundCrashes(doc)
	return doc, nil
}

func readLastResorts(doc *source.Document) {
	for _, format := range slices.Concat(doc.Formats, formats) {
		if format.LastResort && !doc.HasResults() && doc.Problems.Err() == nil && format.Detect(doc.Text) {
			format.Read(doc)
			separateInvocations(doc)
		}
	}
}

// separateInvocations takes each result of a tool for one invocation, unless its reader knew better.
func separateInvocations(doc *source.Document) {
	for _, t := range doc.Tables {
		t.SeparateInvocations()
	}
}

// readTools runs the formats that show signs in the head of a document, then any others that show
// signs in what those leave. So a long file is not searched once for each format.
func readTools(doc *source.Document, formats []source.Format) {
	defer separateInvocations(doc)
	head := doc.Text[:doc.Offset(doc.LineAt(headSize)+1)]
	var others []source.Format
	for _, format := range slices.Concat(doc.Formats, formats) {
		switch {
		case format.Binary, format.LastResort:
		case format.Detect(head):
			if format.Read(doc); doc.NextFree(1) > doc.Len() {
				return
			}
		case len(head) < len(doc.Text):
			others = append(others, format)
		}
	}
	if others == nil {
		return
	}
	rest := doc.FreeText()
	detected := make([]bool, len(others))
	parallel.For(len(others), 1+len(others)*headSize/(len(rest)+1), func(i int) { detected[i] = others[i].Detect(rest) })
	for i, format := range others {
		if detected[i] {
			format.Read(doc)
		}
	}
}

// wholeFile returns what is left of r if it can be read in any order, and otherwise nil.
func wholeFile(r io.Reader) *io.SectionReader {
	switch r := r.(type) {
	case *os.File:
		info, err := r.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		if at, err := r.Seek(0, io.SeekCurrent); err == nil && at <= info.Size() {
			return io.NewSectionReader(r, at, info.Size()-at)
		}
	case *strings.Reader:
		return io.NewSectionReader(r, r.Size()-int64(r.Len()), int64(r.Len()))
	}
	return nil
}
