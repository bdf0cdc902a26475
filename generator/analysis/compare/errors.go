package compare

import (
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file judges a home-made load test by its errors, which are often answered faster than work is.

// errorsColumn returns a table's count or percentage of errors, or nil.
func errorsColumn(t *dataset.Table) *dataset.Column {
	at := slices.IndexFunc(t.Columns, func(c *dataset.Column) bool {
		isPercent := c.Unit.Base == unit.Percent
		isNamed := vocabulary.CountsErrors(c.Name) || isPercent && vocabulary.Split(c.Name).Are(" error ")
		isHomeMade := c.Why != "" // a tool's reader has judged its own
		return isHomeMade && isNamed && (isPercent || c.Unit.Name == "")
	})
	if at < 0 {
		return nil
	}
	return t.Columns[at]
}

// errorShare returns how much of a case's work went wrong, or NaN.
func (p *Pool) errorShare(id dataset.CaseID) float64 {
	errors := ValueOf(p.Estimate(id, p.errors))
	if p.errors.Unit.Base == unit.Percent {
		return errors / 100
	}
	for _, c := range p.Table.Columns {
		if vocabulary.Attempts.Names(c.Name) {
			return errors / ValueOf(p.Estimate(id, c))
		}
	}
	for _, d := range p.Table.Dimensions {
		if n, ok := d.Number(id); ok && vocabulary.Attempts.Names(d.Name) {
			return errors / n
		}
	}
	return math.NaN()
}

// turnedToErrors reports whether nearly none of one side's work went wrong, and nearly all of another's.
// A path that is meant to fail does so on both sides.
func (p *Pool) turnedToErrors(sound, e *Estimate) bool {
	const few, most = 0.05, 0.9
	if p.errors == nil || sound == nil || e == nil || e.Column == p.errors || ValueOf(p.Estimate(e.Case, p.errors)) == 0 {
		return false
	}
	share := p.errorShare(e.Case)
	// A bare "error" of 93% is as likely a distance from the right answer.
	isNearlyAll := share == 1 || most <= share && share < 1 && vocabulary.CountsErrors(p.errors.Name)
	return isNearlyAll && p.errorShare(sound.Case) <= few && e.Column.TakesTime()
}
