package layout

import (
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// dropSetup leaves out a table of two columns that lists the machine or the settings, beside the
// results of a write-up.
func (b *block) dropSetup() {
	if b.style != pipes && !b.isKeyed() || len(b.header) != 2 {
		return
	}
	for _, p := range b.parts {
		if b.isSetup(p) {
			for _, r := range p.Rows {
				b.doc.Skip(r.Line, "describes the setup")
			}
			p.Rows = nil
		}
	}
}

// isKeyed reports whether an aligned header is only one more line of a list, such as lscpu's.
func (b *block) isKeyed() bool { return b.style.gap > 0 && strings.HasSuffix(b.header[0], ":") }

func (b *block) isSetup(p *Part) bool {
	isTimed := func(r Row) bool { return literal.IsTimed(r.Cells[len(r.Cells)-1]) }
	if isMeasurement(b.header[1]) || 2*slice.Count(p.Rows, isTimed) >= len(p.Rows) {
		return false
	}
	namesMachine := func(r Row) bool {
		return vocabulary.Machines.Names(r.Cells[0]) && isText(r.Cells[len(r.Cells)-1])
	}
	mentionsMachine := func(r Row) bool { return vocabulary.Machines.In(r.Cells[0]) }
	isTitled := vocabulary.Split(p.Title).EndIn(vocabulary.SetupTitles) || vocabulary.Givings.Names(b.header[0]) ||
		strings.EqualFold(p.Title, "system") || b.isKeyed() && slices.ContainsFunc(p.Rows, mentionsMachine)
	namesResult := func(r Row) bool { return isMeasurement(r.Cells[0]) && !vocabulary.Memories.In(r.Cells[0]) }
	return (isTitled || slices.ContainsFunc(p.Rows, namesMachine)) && 2*slice.Count(p.Rows, namesResult) < len(p.Rows)
}

// isInBody reports whether line n stands well within a ruled table that gave no rows so far.
// The header of that table is then above the rule, however blank or wordy.
func isInBody(doc *source.Document, n int) bool {
	if grid.IsRule(doc.Line(n + 1)) {
		return false
	}
	for above := n - 1; above >= n-LookAhead && doc.IsFree(above) && grid.HasPipe(doc.Line(above)); above-- {
		if grid.IsRule(doc.Line(above)) {
			return above < n-1 && grid.HasPipe(doc.Line(above-1))
		}
	}
	return false
}
