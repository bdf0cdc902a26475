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
	// With blanks in it, a setting may have been taken for a metric.
	mayBeSetting := c.role == Metric && c.whole && (c.isNamedSetting() || !c.isMeasured) && c.spaced().round
	if !c.role.isLabel() && c.role != metricName && !mayBeSetting {
		return false
	}
	s := c.spans()
	switch {
	case s.blanks == 0:
		return false
	case !c.survey.sheet.IsDelimited():
		return true
	case s.merged == s.labels && s.labels > 1:
		return s.mayBeMerged()
	}
	return s.mayBeMerged() && 2*s.merged > s.labels && !s.pools && c.beside(1).role != Metric
}

// spans describe the runs of blank cells under the labels of a column.
type spans struct {
	labels, merged int  // labels as written, and those with blanks under them
	blanks         int  // cells
	lone           int  // of those, the ones that are their row's only leading blank
	restated       bool // a label is written twice on end, which a merged cell would spare
	pools          bool // filling a blank would make two rows alike in the next column too
}

// mayBeMerged allows a label to be restated where several cells are left blank together.
func (s spans) mayBeMerged() bool { return !s.restated || s.blanks > 0 && s.lone == 0 }

func (c *column) spans() (s spans) {
	for _, p := range c.survey.parts {
		above, under := "", 0
		next := map[string]bool{}
		for _, r := range p.Rows {
			cell, blanks := r.Cells[c.index], leadingBlanks(r.Cells)
			switch {
			case cell != "":
				s.labels++
				s.restated = s.restated || cell == above && blanks == c.index
				above, under = cell, 0
				clear(next)
			case above == "" || blanks <= c.index:
				continue
			default:
				s.blanks++
				under++
				if under == 1 {
					s.merged++
				}
				if blanks == 1 {
					s.lone++
				}
				s.pools = s.pools || next[r.Cells[c.index+1]]
			}
			next[r.Cells[c.index+1]] = true
		}
	}
	return s
}
