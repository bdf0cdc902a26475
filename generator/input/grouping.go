package input

import (
	"math"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/number"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// checkGrouping refuses numbers like 1.234 in a column where another file has only whole ones like 987.
// Between semicolons their points may group thousands, and neither file alone could show it.
func checkGrouping(readings []*reading) error {
	if len(readings) < 2 {
		return nil
	}
	first := readings[0].onlyTable()
	for _, r := range readings[1:] {
		t := r.onlyTable()
		if first == nil || t == nil || r.data.Decimal != 0 || !first.HasSemicolons || !t.HasSemicolons {
			continue
		}
		for _, c := range t.Columns {
			switch model := withHeader(first, headerOf(c)); {
			case model == nil || c.Why == "" || c.Unit != model.Unit:
			case c.TakesTime() && c.Better == unit.Lower: // three decimals are usual in a time
			case mayGroupThousands(c, model):
				return ambiguousPoint(t, c)
			case mayGroupThousands(model, c):
				return ambiguousPoint(first, model)
			}
		}
	}
	return nil
}

// mayGroupThousands reports whether c would be nearer to some whole hundreds if its points were no decimal marks.
func mayGroupThousands(c, hundreds *dataset.Column) bool {
	for _, v := range hundreds.All() {
		if v < 100 || v >= 1000 || v != math.Trunc(v) {
			return false
		}
	}
	for row, v := range c.All() {
		hasThreeDecimals := c.DecimalsOf(row) == 3 || stats.Step([]float64{v}, 1, 0) == 0.001
		if v < 1 || !hasThreeDecimals {
			return false
		}
	}
	return c.Has(0) && hundreds.Has(0) && c.Value(0)*math.Sqrt(1000) < hundreds.Value(0)
}

func ambiguousPoint(t *dataset.Table, c *dataset.Column) error {
	const message = "%.3f could be %.0f, since another file has whole hundreds under %q"
	return diag.Position{File: t.Source(0).Name, Line: t.Line(0, c), Column: 1}.
		Errorf(message, c.Value(0), 1000*c.Value(0), headerOf(c)).
		WithHint(number.MarkHint)
}
