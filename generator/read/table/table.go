// Package table reads home-made results, for which no tool says what the columns mean.
// Package layout finds their cells, and package infer decides what they are.
package table

import (
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

// Read claims the home-made results among a document's free lines.
func Read(doc *source.Document) { infer.Sheets(doc, layout.Find(doc)) }

// MaxColumns limits the width of a table.
const MaxColumns = layout.MaxColumns
