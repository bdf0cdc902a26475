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
		first := strings.TrimSpace(doc.Line(int(t.Lines[0])))
		if strings.HasSuffix(first, "{") || strings.HasSuffix(first, "[") {
			found = dataset.ByRecord
		}
	}
	return found
}
