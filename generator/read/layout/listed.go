package layout

// This file reads cells that list several figures, bare or under keys.

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// listed returns the figures of a cell such as "1.2; 1.3" or "(1.2, 1.3)", or nil.
func listed(cell string) []string {
	if cell == "" || !literal.IsDigit(cell[0]) && cell[0] != '(' || literal.IsFigure(cell) {
		return nil
	}
	cell = strings.TrimSuffix(strings.TrimPrefix(cell, "("), ")")
	for _, separator := range [...]string{";", "|", ", ", " ", ","} {
		pieces := nonBlank(slice.Map(strings.Split(cell, separator), strings.TrimSpace))
		if len(pieces) > 1 && figures(pieces) == len(pieces) {
			return pieces
		}
	}
	return nil
}

// listedNames is like slashedNames for a header such as "min, mean, max (ms)".
func listedNames(header string) []string {
	for _, separator := range [...]string{"; ", ";", ", ", ","} {
		if strings.Contains(header, separator) {
			return slashedNames(strings.ReplaceAll(header, separator, " / "))
		}
	}
	return nil
}

// holdsRuns reports whether a column of measurements lists bare numbers. Lists that always rise are more
// likely a minimum, a mean and a maximum, so they need a name that speaks of runs.
func holdsRuns(rows []Row, column int, name string) bool {
	found, falls := false, false
	for _, r := range rows {
		cell := r.Cells[column]
		if cell == "" || literal.IsStandIn(cell) {
			continue
		}
		var values []float64
		for _, piece := range listed(cell) {
			value, ok := number.Parse(piece, '.')
			if !ok {
				return false
			}
			values = append(values, value)
		}
		if values == nil {
			return false
		}
		found, falls = true, falls || !slices.IsSorted(values)
	}
	return found && (vocabulary.Series.In(name) || falls && isMeasurement(name))
}

func bracketed(cell string) []string { return []string{"[" + strings.Join(listed(cell), ", ") + "]"} }

var keyedFigure = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^["']?(\pL[\w./%-]*)["']? ?[=:] ?(-?\d[\d.]*(?:[eE][-+]?\d+)?(?: ?[\pL/%]+)??)(?:[,;|] ?| |$)`)
})

// keyed returns the keys and figures of a cell such as "mean=1.3ms, p99=2.5ms" or "{'mean': 1.3}", or nil.
func keyed(cell string) (keys, values []string) {
	if !strings.ContainsAny(cell, "=:") {
		return nil, nil
	}
	for rest := strings.Trim(cell, "{}"); rest != ""; {
		match := keyedFigure().FindStringSubmatch(rest)
		if match == nil {
			return nil, nil
		}
		rest = rest[len(match[0]):]
		// A unit after a space is told from the next key by what follows it.
		word, after, _ := strings.Cut(rest, " ")
		if name := strings.TrimRight(word, ",;"); unit.Parse(name).Known() {
			match[2], rest = match[2]+" "+name, after
		}
		keys, values = append(keys, match[1]), append(values, match[2])
	}
	return keys, values
}

func keyedFigures(cell string) []string {
	_, values := keyed(cell)
	return values
}

// keysIn returns the keys that every cell of a column has, if one of them names a measurement.
func keysIn(rows []Row, column int) (keys []string) {
	for _, r := range rows {
		cell := r.Cells[column]
		if cell == "" || literal.IsStandIn(cell) {
			continue
		}
		own, _ := keyed(cell)
		if keys == nil && slices.ContainsFunc(own, isMeasurement) {
			keys = own
		}
		if keys == nil || !slices.Equal(own, keys) {
			return nil
		}
	}
	return keys
}

// keyedNames puts each key before its header, unless that only says "results".
func keyedNames(header string, keys []string) []string {
	if !isMeasurement(header) {
		return keys
	}
	return slice.Map(keys, func(key string) string { return key + " " + header })
}

// withTrailingRuns makes one list of the cells from the last named column on, if that is a measurement
// and they agree as its runs would. Whole numbers may be the halves of fractions, so they need a plural name.
func (b *block) withTrailingRuns(cells []string) []string {
	last := len(trimBlank(b.header)) - 1
	if last < 0 || len(trimBlank(cells)) <= len(b.header) {
		return cells
	}
	runs, isPlural := trimBlank(cells[last:]), vocabulary.Series.In(b.header[last])
	low, high := math.Inf(1), 0.0
	for _, cell := range runs {
		value, ok := number.Parse(cell, '.')
		switch {
		case ok:
			low, high = min(low, value), max(high, value)
		case cell != "" && (!literal.IsStandIn(cell) || strings.Contains(cell, " ")):
			return cells
		}
	}
	list := "[" + strings.Join(runs, ", ") + "]"
	agree := len(runs) > 2 && high < 2*low && strings.Contains(list, ".") && isMeasurement(b.header[last])
	if !agree && !(isPlural && len(runs) > 2) {
		return cells
	}
	return append(cells[:last], list)
}
