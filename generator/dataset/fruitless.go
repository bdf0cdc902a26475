package dataset

import (
	"math"
	"slices"

	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// FailFruitless fails the other measurements of a row in which most of the counted work went wrong.
// Errors are often answered faster than work is.
func (t *Table) FailFruitless() {
	isRate := func(c *Column) bool { return c.Unit.Base == unit.Percent }
	errorsAt := slices.IndexFunc(t.Columns, func(c *Column) bool {
		isCount := c.Unit.Name == "" || isRate(c)
		return isCount && vocabulary.CountsErrors(c.Name) || isRate(c) && vocabulary.Split(c.Name).Are(" error ")
	})
	if errorsAt < 0 {
		return
	}
	errors, attempts := t.Columns[errorsAt], t.attempts()
	for row, count := range errors.All() {
		// A percentage may also be a distance from the right answer, so only the whole counts.
		if count == 0 || isRate(errors) && count != 100 || !isRate(errors) && !(2*count > attempts(row)) {
			continue
		}
		for _, c := range t.Columns {
			if c.Has(row) && isTimeOrSpeed(c) {
				c.Void(row, ManyErrors)
			}
		}
	}
}

// attempts returns how many requests a row made, or NaN.
func (t *Table) attempts() func(row int) float64 {
	for _, c := range t.Columns {
		if vocabulary.Attempts.Names(c.Name) {
			return c.Value
		}
	}
	at := slices.IndexFunc(t.Dimensions, func(d *Dimension) bool { return vocabulary.Attempts.Names(d.Name) })
	return func(row int) float64 {
		if at >= 0 {
			if n, ok := t.Dimensions[at].Number(t.Cases[row]); ok {
				return n
			}
		}
		return math.NaN()
	}
}
