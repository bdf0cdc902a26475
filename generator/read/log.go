package read

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/requests"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"
)

// readStreamed reads a log of requests or a long table without holding it. It returns nil for any other file.
func readStreamed(name string, file *io.SectionReader, opts source.Options) *source.Document {
	readSample := func(text string) *dataset.Table {
		opts := opts
		opts.Requests = source.Never
		doc, err := readDocument(name, strings.NewReader(text), nil, opts)
		if err != nil || doc.Problems.Err() != nil {
			return nil
		}
		tables := slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() == 0 })
		if len(tables) != 1 || !isHomeMade(tables[0]) {
			return nil
		}
		return tables[0]
	}
	if doc := requests.Stream(name, file, opts, readSample); doc != nil {
		return doc
	}
	return readLong(name, file, opts)
}

// condenseLogs puts percentiles in place of each home-made table whose rows are requests, and gives
// fio's their histograms.
func condenseLogs(doc *source.Document) {
	// fio's description takes the whole document, and leaves no line for another format to be tried on.
	if slices.ContainsFunc(doc.Tables, func(t *dataset.Table) bool { return t.Format == "fio JSON" }) {
		histogram.AttachFioBins(doc)
	}
	for i, t := range doc.Tables {
		if isHomeMade(t) {
			doc.Tables[i] = requests.Condense(t, doc.Options, func(column string) *dataset.Table {
				return withDimension(doc, t, column)
			})
		}
	}
}

// withDimension reads a document's table again, keeping a column that was left out. It returns nil
// unless that gives the same rows.
func withDimension(doc *source.Document, t *dataset.Table, column string) *dataset.Table {
	opts := doc.Options
	opts.Dimensions = slices.Concat(opts.Dimensions, []string{column})
	var again *source.Document
	if doc.Long != nil {
		again = readLong(doc.Name, doc.Long, opts)
	}
	if again == nil {
		again = source.New(doc.Name, doc.Text, opts)
		table.Read(again)
	}
	for _, other := range again.Tables {
		if slices.Equal(other.Lines, t.Lines) {
			return other
		}
	}
	return nil
}

// isHomeMade tells a table of the general readers from a tool's, whose rows are known invocations.
func isHomeMade(t *dataset.Table) bool { return t.Len() > 0 && t.Invocations == nil }
