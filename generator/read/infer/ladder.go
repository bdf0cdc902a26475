package infer

import (
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/read/layout"
)

// climbs reports whether a short table with no labels at all rises steeply from each row to the
// next. Its rows are then sizes that nobody wrote down, and no repeats.
func (v *survey) climbs() bool {
	const fewest, step = 4, 1.5
	isLabel := func(c *column) bool {
		return c.role.isLabel() && !c.constant || c.role == counter || c.isRun || c.lists > 0
	}
	if len(v.parts) != 1 || len(v.rows) < fewest || v.has(isLabel) {
		return false
	}
	return v.has(func(c *column) bool {
		if c.role != Metric || len(c.values) < len(v.rows) {
			return false
		}
		for i := 1; i < len(c.values); i++ {
			if c.values[i-1] <= 0 || c.values[i] < step*c.values[i-1] {
				return false
			}
		}
		return true
	})
}

// withRowNumbers surveys the sheet again, with a last column that numbers its rows.
func (v *survey) withRowNumbers(given []Column) *survey {
	s := *v.sheet
	s.Names = append(slices.Clip(s.Names), "row")
	s.Origins = append(slices.Clip(s.Origins), layout.OwnHeader)
	rows := slices.Clone(v.rows)
	for i := range rows {
		rows[i].Cells = append(slices.Clip(rows[i].Cells), strconv.Itoa(i+1))
	}
	given = append(slices.Clone(given), make([]Column, len(v.columns)-len(given))...)
	given = append(given, Column{Role: Dimension, Why: "the rows are too unlike to be repeats"})
	numbered := surveyParts(&s, []*layout.Part{{Title: v.parts[0].Title, Rows: rows}}, nil, given, v.opts)
	numbered.columns[len(v.columns)].guess = dataset.GuessedRows
	return numbered
}
