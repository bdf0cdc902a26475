package read

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/gobench"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"
)

const (
	headSize    = 32 << 10
	minLongSize = 8 * headSize
)

// readLong reads a large file in parallel chunks, if its head is the start of one home-made table
// or of go test's output. It returns nil for a file that has to be read whole.
func readLong(name string, file *io.SectionReader, opts source.Options) *source.Document {
	if file.Size() < minLongSize || opts.Pattern != nil {
		return nil
	}
	head, err := new(source.Chunker).Lines(file, 0, headSize)
	text := clean(head, opts)
	if err != nil || text != strings.ReplaceAll(strings.TrimPrefix(head, "\ufeff"), "\r\n", "\n") || strings.IndexByte(text, 0) >= 0 {
		return nil
	}
	doc := source.New(name, text, opts)
	readTools(doc, formats)
	if slices.ContainsFunc(doc.Tables, func(t *dataset.Table) bool { return t.Format == gobench.Text.Name && t.Len() > 0 }) {
		return skim(name, file, opts)
	}
	rest := io.NewSectionReader(file, int64(len(head)), file.Size()-int64(len(head)))
	if len(doc.Tables) > 0 || !table.Stream(doc, rest) {
		return nil
	}
	return doc
}

// skim takes the plain results out of go test's output, and gives each format its turn at the rest.
func skim(name string, file *io.SectionReader, opts source.Options) *source.Document {
	if file.Size() > maxSize {
		return nil
	}
	skimmed, err := gobench.NewSkim(file)
	if err != nil || strings.Count(skimmed.Text, "\n") > maxLines {
		return nil
	}
	doc := source.New(name, clean(skimmed.Text, opts), opts)
	turns := slices.Clone(formats)
	turns[slices.IndexFunc(turns, func(f source.Format) bool { return f.Name == gobench.Text.Name })] = skimmed.Claim(doc)
	readTools(doc, turns)
	table.Read(doc)
	return doc
}
