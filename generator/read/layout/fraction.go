package layout

// This file rejoins numbers that a program wrote with decimal commas into comma-separated text.

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// findFractions notes the columns whose numbers each take two cells. That needs one extra cell for
// each time or rate, or for each measurement, and a number that can only be a fraction, such as "3,07".
// The rows start at line n.
func (b *block) findFractions(n int) {
	first, _ := b.style.split(b.doc.Line(n))
	if b.style != commas || len(first) <= len(b.header) {
		return
	}
	for _, hasFractions := range [...]func(string) bool{isTimed, isMeasurement} {
		b.fractions = slice.Map(b.header, hasFractions)
		if b.provesFractions(n) {
			return
		}
	}
	b.fractions = nil
}

func isTimed(name string) bool {
	u := dataset.MetricFromHeader(name).Unit
	return u.IsTime() || u.IsRate() || (vocabulary.Durations + vocabulary.Ratios).In(name)
}

func (b *block) provesFractions(first int) bool {
	const most = 50
	proven := false
	for n := first; n < first+most && b.doc.IsFree(n) && !isBlank(b.doc.Line(n)); n++ {
		cells, _ := b.style.split(b.doc.Line(n))
		joined := b.withFractions(cells)
		if len(joined) != len(b.header) || len(joined) == len(cells) {
			return false
		}
		proven = proven || slices.ContainsFunc(joined, func(cell string) bool {
			whole, fraction, _ := strings.Cut(cell, ",")
			return len(fraction) > 1 && (whole == "0" || fraction[0] == '0' && len(fraction) != 3)
		})
	}
	return proven
}

// withFractions returns cells with the halves of each fraction joined, or as they are if they do not fit.
func (b *block) withFractions(cells []string) []string {
	isDigits := func(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }
	var joined []string
	rest := cells
	for _, isSplit := range b.fractions {
		switch {
		case len(rest) > 0 && !isSplit:
			joined, rest = append(joined, rest[0]), rest[1:]
		case len(rest) > 1 && isDigits(strings.TrimPrefix(rest[0], "-")) && isDigits(rest[1]):
			joined, rest = append(joined, rest[0]+","+rest[1]), rest[2:]
		default:
			return cells
		}
	}
	if len(rest) > 0 {
		return cells
	}
	return joined
}
