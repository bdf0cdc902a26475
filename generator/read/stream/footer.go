package stream

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
)

// cutFooters takes the rows that are named as totals off the end of some samples. They are skipped
// on trust, since only the whole table can show what they are.
func (t *longTable) cutFooters(samples []layout.Row) []layout.Row {
	n := len(samples)
	for t.sheet.IsDelimited() && n > 1 && layout.IsFooter(samples[n-1], samples[:n-1]) {
		n--
	}
	t.footers = slices.Clone(samples[n:])
	return samples[:n]
}

func (t *longTable) isFooter(cells []string) bool {
	return slices.ContainsFunc(t.footers, func(r layout.Row) bool { return r.Cells[0] == cells[0] })
}

// footersSumUp reports whether the rows that were skipped as totals end the table, and are such.
func (t *longTable) footersSumUp(table *dataset.Table) bool {
	if len(t.footers) == 0 {
		return true
	}
	if len(t.footerLines) != len(t.footers) || table.Len() == 0 || t.footerLines[0] < int(table.Lines[table.Len()-1]) {
		return false
	}
	head := t.sheet.Rows()
	figures := func(column int, total literal.Figure) ([]float64, bool) {
		header := t.sheet.Names[column]
		columns := slice.Filter(table.Columns, func(c *dataset.Column) bool { return c.Header == header })
		if len(columns) != 1 || total.Unit != "" {
			return nil, false
		}
		return columns[0].Numbers(), true
	}
	return !slices.ContainsFunc(t.footers, func(r layout.Row) bool {
		return !layout.IsFooter(r, head) || !layout.SumsUp(r, head[0], figures)
	})
}
