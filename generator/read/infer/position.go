package infer

// This file keeps values that nothing labels from being pooled, where they are plainly no repeats.

import (
	"slices"
	"strconv"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/vocabulary"
)

// climbs reports whether a short table with no labels at all rises steeply from each row to the
// next. Its rows are then sizes that nobody wrote down, and no repeats.
func (v *survey) climbs() bool {
	const fewest = 4
	isLabel := func(c *column) bool {
		return c.role.isLabel() && !c.constant || c.role == counter || c.isRun || c.lists > 0
	}
	if len(v.parts) == 0 {
		return false
	}
	first := len(v.rows) / len(v.parts)
	isUnlike := func(p *layout.Part) bool { return len(p.Rows) != len(v.parts[0].Rows) }
	if first < fewest || slices.ContainsFunc(v.parts, isUnlike) || v.has(isLabel) {
		return false
	}
	return v.pairsUnlikeRows() || v.has(func(c *column) bool {
		// The values that are missing may be those of whole lists.
		if c.role != Metric || len(c.values) == 0 || len(c.values)%first != 0 {
			return false
		}
		// Beside other lists of the same length, one shows what the rows are.
		return isSteep(c.values[:first]) || risesFar(c.values[:first])
	})
}

// pairsUnlikeRows reports whether a before and an after rise and fall together, over a wide range.
// Each row is then a case of its own, and to pool them would hide the change in their scatter.
func (v *survey) pairsUnlikeRows() bool {
	const most, far = 500, 3
	ofSide := func(side vocabulary.Side) *column {
		return v.find(func(c *column) bool { return c.role == Metric && vocabulary.SideOf(c.header) == side })
	}
	before, after := ofSide(vocabulary.Baseline), ofSide(vocabulary.Candidate)
	if before == nil || after == nil || len(v.rows) > most || before.spaced().highest < far*before.spaced().lowest {
		return false
	}
	return fitLogs(oneGroup(len(v.rows)), before.numbers(), after.numbers()).r > 0.8
}

// isSteep reports whether each value is half as much again as the one before, or more.
func isSteep(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i-1] <= 0 && !isTooQuick(values[i-1], values[i]) || values[i] < 1.5*values[i-1] {
			return false
		}
	}
	return true
}

// isTooQuick reports whether a 0 is a time below the clock's tick, going by the next value. Counts start from 0 too.
func isTooQuick(value, next float64) bool { return value == 0 && next > 0 && next < 1 }

// risesFar reports whether many values nearly always rise, and too far to be sorted runs of one case.
func risesFar(values []float64) bool {
	const fewest, most, far = 10, 500, 4
	if len(values) < fewest || len(values) > most {
		return false
	}
	rises, _ := turns(values)
	sorted := slices.Sorted(slices.Values(values))
	lower, upper := sorted[len(sorted)/4], sorted[3*len(sorted)/4]
	return 10*rises >= 9*(len(values)-1) && lower > 0 && upper >= far*lower
}

// holdsTuples reports whether the items of every list in c differ tenfold, a warm-up aside, or always
// rise. They are then percentiles, sizes or the like, and no repeats.
func (c *column) holdsTuples() bool {
	const fewest, most, ratio = 3, 16, 10
	if c.role != Metric || c.lists == 0 {
		return false
	}
	if !c.words.Any(vocabulary.Series) && c.survey.listsAllRise() {
		return true
	}
	for _, r := range c.survey.rows {
		if !literal.IsList(r.Cells[c.index]) {
			continue
		}
		values := positiveItems(r.Cells[c.index])
		if len(values) < fewest || len(values) > most {
			return false
		}
		if isSteep(values) {
			continue
		}
		if c.lists < 2 || slices.Max(values[1:]) < ratio*slices.Min(values[1:]) {
			return false
		}
	}
	return true
}

func positiveItems(list string) (values []float64) {
	for _, item := range literal.ListItems(list) {
		if value, ok := number.Parse(item, '.'); ok && value > 0 {
			values = append(values, value)
		}
	}
	return values
}

// listsAllRise reports whether the sheet has several short lists and each rises, as percentiles do.
// Runs in the order that they ran would do so less than once in a thousand times.
func (v *survey) listsAllRise() bool {
	const shortest, longest, several = 3, 5, 4
	lists := 0
	for _, c := range slice.Filter(v.columns, func(c *column) bool { return c.role == Metric && c.lists > 0 }) {
		for _, r := range v.rows {
			if !literal.IsList(r.Cells[c.index]) {
				continue
			}
			values := positiveItems(r.Cells[c.index])
			if len(values) < shortest || len(values) > longest || falters(values) {
				return false
			}
			lists++
		}
	}
	return lists >= several
}

// withPositions surveys the sheet again, with the rows that number makes and a last column for their numbers.
func (v *survey) withPositions(name, guess string, number func([]layout.Row) []layout.Row) *survey {
	s := *v.sheet
	s.Names = append(slices.Clip(s.Names), name)
	s.Origins = append(slices.Clip(s.Origins), layout.OwnHeader)
	parts := slice.Map(v.parts, func(p *layout.Part) *layout.Part {
		return &layout.Part{Title: p.Title, Rows: number(p.Rows)}
	})
	// The other columns keep the roles that they have.
	given := slice.Map(v.columns, func(c *column) Column { return Column{Role: c.role, Why: c.why} })
	given = append(given, Column{Role: Dimension, Why: "the values are too unlike to be repeats"})
	numbered := surveyParts(&s, parts, nil, given, v.opts)
	numbered.columns[len(v.columns)].guess = guess
	return numbered
}

func numberRows(rows []layout.Row) []layout.Row {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Cells = append(slices.Clip(rows[i].Cells), strconv.Itoa(i+1))
	}
	return rows
}

// numberItems gives each item of the tuples a row. The other metrics stay in a row with no number.
func (v *survey) numberItems(rows []layout.Row) (numbered []layout.Row) {
	tuples := slice.Filter(v.columns, (*column).holdsTuples)
	for _, r := range rows {
		rest := r
		rest.Cells = append(slices.Clone(r.Cells), "")
		labels := slices.Clone(rest.Cells)
		for _, c := range v.columns {
			if c.role == Metric {
				labels[c.index] = ""
			}
		}
		var items []layout.Row
		for _, c := range tuples {
			if !literal.IsList(r.Cells[c.index]) {
				continue
			}
			rest.Cells[c.index] = ""
			for i, item := range itemsOf(r, c.index) {
				if i == len(items) {
					cells := append(slices.Clone(labels[:len(r.Cells)]), strconv.Itoa(i+1))
					items = append(items, layout.Row{Line: r.Line, Cells: cells, CellLines: make([]int, len(cells))})
				}
				items[i].Cells[c.index], items[i].CellLines[c.index] = item.text, item.line
			}
		}
		hasValue := func(c *column) bool { return c.role == Metric && rest.Cells[c.index] != "" }
		if items == nil || v.has(hasValue) {
			numbered = append(numbered, rest)
		}
		numbered = append(numbered, items...)
	}
	return numbered
}
