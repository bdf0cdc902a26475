package read

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/read/stream"
)

const (
	headSize    = 32 << 10
	minLongSize = 8 * headSize
)

// readLong reads a large file in parallel chunks, if its head is the start of one home-made table.
// It returns nil for a file that has to be read whole.
func readLong(name string, file *io.SectionReader, opts source.Options) *source.Document {
	if file.Size() < minLongSize || opts.Pattern != nil {
		return nil
	}
	head, err := new(source.Chunker).Lines(file, 0, headSize)
	if err != nil || clean(head, opts) != strings.ReplaceAll(strings.TrimPrefix(head, "\ufeff"), "\r\n", "\n") || strings.IndexByte(head, 0) >= 0 {
		return nil
	}
	others := stream.Others{Untag: cutLevel, IsCrash: isCrash}
	others.Account = func(doc *source.Document) { accountForLines(doc, true) }
	others.Open = func(text string) *source.Document {
		doc := source.New(name, clean(text, opts), opts)
		readTools(doc, formats)
		doc.Tables = slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() == 0 })
		return doc
	}
	doc := others.Open(head)
	if len(doc.Tables) > 0 || findCrashes(doc) != nil || !stream.Read(doc, head, file, others) {
		return nil
	}
	doc.Long = file
	return doc
}
