package infer

import (
	"slices"

	"benchbook/generator/read/layout"
)

// withMergedCellsFilled returns the parts with the blank cells at the start of each row given the
// labels above them, or nil if no cells are merged.
func (v *survey) withMergedCellsFilled() []*layout.Part {
	depth := 0
	for v.sheet.IsGrid() && depth < len(v.columns)-1 && v.columns[depth].isMerged() {
		depth++
	}
	if depth == 0 {
		return nil
	}
	parts := make([]*layout.Part, len(v.parts))
	for i, p := range v.parts {
		rows := slices.Clone(p.Rows)
		for j := 1; j < len(rows); j++ {
			if blanks := leadingBlanks(rows[j].Cells[:depth]); blanks > 0 {
				rows[j].Cells = slices.Concat(rows[j-1].Cells[:blanks], rows[j].Cells[blanks:])
			}
		}
		parts[i] = &layout.Part{Title: p.Title, Rows: rows}
	}
	return parts
}

func leadingBlanks(cells []string) int {
	if i := slices.IndexFunc(cells, func(cell string) bool { return cell != "" }); i >= 0 {
		return i
	}
	return len(cells)
}

// isMerged reports whether the blank cells of a label stand for the cell above. A program writes a
// blank to mean "none", as for a build with no flags, so delimited text has to look merged by hand.
func (c *column) isMerged() bool {
	if !c.role.isLabel() && c.role != metricName && (c.role != Metric || !c.isNamedSetting() && c.isMeasured || !c.whole) {
		return false
	}
	spans := c.spans()
	switch {
	case spans.blanks == 0 || spans.restated && c.survey.sheet.IsDelimited():
		return false
	case c.role == Metric && !c.spaced().round:
		return false
	case !c.survey.sheet.IsDelimited():
		return true
	}
	isEveryLabelMerged := spans.merged == spans.labels && spans.labels > 1
	return isEveryLabelMerged || 2*spans.merged > spans.labels && !spans.pools && c.beside(1).role != Metric
}

// spans describe the runs of blank cells under the labels of a column.
type spans struct {
	labels, merged int  // labels as written, and those with blanks under them
	blanks         int  // cells
	restated       bool // a label is written twice on end, which a merged cell would spare
	pools          bool // filling a blank would make two rows alike in the next column too
}

func (c *column) spans() (s spans) {
	for _, p := range c.survey.parts {
		var above string
		next := map[string]bool{}
		for _, r := range p.Rows {
			cell := r.Cells[c.index]
			isContinued := leadingBlanks(r.Cells[:c.index]) == c.index
			switch {
			case cell != "":
				s.labels++
				s.restated = s.restated || cell == above && isContinued
				above = cell
				clear(next)
			case above == "" || !isContinued:
				continue
			default:
				s.blanks++
				if len(next) == 1 && !next[""] {
					s.merged++
				}
				s.pools = s.pools || next[r.Cells[c.index+1]]
				next[""] = true
			}
			next[r.Cells[c.index+1]] = true
		}
	}
	return s
}
