package read

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/requests"
	"benchbook/generator/read/source"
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
			doc.Tables[i] = requests.Condense(t, doc.Options)
		}
	}
}

// isHomeMade tells a table of the general readers from a tool's, whose rows are known invocations.
func isHomeMade(t *dataset.Table) bool { return t.Len() > 0 && t.Invocations == nil }
