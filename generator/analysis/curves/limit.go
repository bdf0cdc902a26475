package curves

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// A Limit bounds a metric.
type Limit struct {
	Column  *dataset.Column
	Value   float64 // in the column's unit
	Written string  // the value and its unit, as the user gave them
	IsFloor bool    // the metric must be above the value
	OrEqual bool
}

// A Budget is limits that must all hold.
type Budget []Limit

const limitHint = `write it as "p99 < 20 ms" or "speed >= 100 MB/s"`

// ParseBudget reads limits such as "p99 < 20 ms", which may be joined by commas or "&&".
// Its errors have no position.
func ParseBudget(t *dataset.Table, texts ...string) (budget Budget, err error) {
	spellings := strings.NewReplacer("&&", "\n", ", ", "\n", "≤", "<=", "≥", ">=", " under ", "<", " over ", ">")
	for _, text := range texts {
		for part := range strings.SplitSeq(spellings.Replace(text), "\n") {
			limit, err := parseLimit(t, strings.TrimSpace(part))
			if err != nil {
				return nil, err
			}
			budget = append(budget, limit)
		}
	}
	return budget, nil
}

func parseLimit(t *dataset.Table, text string) (l Limit, err error) {
	at := strings.LastIndexAny(text, "<>")
	if at < 1 {
		return l, errorf("%q is not a limit", text).WithHint(limitHint)
	}
	amount, orEqual := strings.CutPrefix(text[at+1:], "=")
	l = Limit{Written: strings.TrimSpace(amount), IsFloor: text[at] == '>', OrEqual: orEqual}
	l.Column, err = t.NeedColumn(strings.TrimSpace(text[:at]))
	if err != nil {
		return l, err
	}
	unitName := strings.TrimLeftFunc(l.Written, func(r rune) bool { return unicode.IsDigit(r) || r == '.' || r == '-' })
	number := strings.TrimSuffix(l.Written, unitName)
	l.Value, err = strconv.ParseFloat(number, 64)
	if err != nil || strings.HasPrefix(unitName, ",") {
		return l, errorf("%q is not a limit", text).WithHint(limitHint)
	}
	own := l.Column.Unit
	factor, converts := unit.Parse(unitName).To(own)
	switch unitName = strings.TrimSpace(unitName); {
	case unitName == "" && (own.IsTime() || strings.HasPrefix(own.Base, unit.Bytes) || own.Base == unit.Percent):
		// A page scales its units, so a bare number could be a thousand times what was meant.
		return l, errorf("the limit on %s needs a unit", l.Column.Name).WithHint("write it as " + text + " " + own.Name)
	case unitName == "":
	case own.Name == "":
		return l, errorf("%s has no unit to convert %s to", l.Column.Name, unitName).
			WithHint("give the metric its unit, or leave it out of the limit")
	case !converts:
		return l, errorf("%s is in %s, which %s does not convert to", l.Column.Name, own.Name, unitName)
	default:
		l.Value = unit.Convert(l.Value, factor)
		if own.Base != unit.Percent {
			l.Written = number + " " + unitName
		}
	}
	return l, nil
}

// Allows reports whether a value is within the limit. A missing one is not.
func (l Limit) Allows(v float64) bool {
	if v == l.Value {
		return l.OrEqual
	}
	return !math.IsNaN(v) && v > l.Value == l.IsFloor
}

// IsClose reports whether an estimate's interval lies on both sides of the limit.
func (l Limit) IsClose(e *compare.Estimate) bool {
	return e != nil && e.Low < l.Value && l.Value < e.High
}

// Columns returns the metric of each limit.
func (b Budget) Columns() []*dataset.Column {
	return slice.Map(b, func(l Limit) *dataset.Column { return l.Column })
}

// Limits reports whether the budget has a limit on a metric.
func (b Budget) Limits(c *dataset.Column) bool { return slices.Contains(b.Columns(), c) }

func errorf(format string, args ...any) diag.Problem { return diag.Position{}.Errorf(format, args...) }
