package read

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

// citation says how closely the lines of a document's tables point at their values.
func citation(doc *source.Document, tables []*dataset.Table) dataset.Citation {
	found := dataset.ByLine
	for _, t := range tables {
		if t.Profiles != nil {
			return dataset.ByFile // a function's cost is a sum over any number of stacks
		}
		// A log of requests leads with its percentiles, each of which rests on every line.
		if len(t.Columns) > 0 && t.Columns[0].Distribution(0) != nil {
			return dataset.ByFile
		}
		for _, c := range t.Columns {
			if c.Has(0) && strings.HasSuffix(strings.TrimSpace(doc.Line(t.Line(0, c))), "{") {
				found = dataset.ByRecord
			}
		}
	}
	return found
}
