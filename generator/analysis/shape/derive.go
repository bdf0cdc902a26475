package shape

import (
	"cmp"
	"slices"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// A Derivation is a column that an expression made.
type Derivation struct {
	Name, Expr string
	Column     *dataset.Column   // nil for a dimension
	Inputs     []*dataset.Column // the metrics that it read
	Joins      []Join
}

// A Join is several values of a dimension that were given one name, as after a rename.
type Join struct {
	Into string
	From []string
}

func (r *Result) derive(block config.Column) error {
	t := r.Table
	column := t.FindColumn(block.Name)
	if block.Expr == "" {
		column, err := t.NeedColumn(block.Name)
		if err == nil {
			describe(column, block)
		}
		return block.Blame("name", err)
	}
	v, err := formula.Compile(block.Expr, formula.RowScope(t))
	if err != nil {
		// A stand-in keeps every later use of the name from failing too.
		if column == nil && t.FindDimension(block.Name) == nil {
			t.Column(dataset.Metric{Name: block.Name})
			t.Finish()
		}
		return block.Blame("expr", err)
	}
	derivation := Derivation{Name: block.Name, Expr: block.Expr, Inputs: v.Metrics}
	isDimension := t.FindDimension(block.Name) != nil && column == nil
	if isDimension || v.IsCondition || v.Text != nil && block.Unit == nil && block.Better == nil {
		derivation.Joins = r.deriveDimension(block, formula.Label(v))
		t.Columns = slices.DeleteFunc(t.Columns, func(c *dataset.Column) bool { return c == column })
	} else if v.Number != nil {
		derivation.Column = r.deriveMetric(block, v, column)
	} else {
		return block.At("expr").Errorf("column %q is text, so it cannot have a unit or a direction", block.Name).
			WithHint("convert it with number(…)")
	}
	r.Derivations = append(r.Derivations, derivation)
	return nil
}

// describe applies a block's unit and direction. The unit names the values; it does not convert them.
func describe(c *dataset.Column, block config.Column) {
	if block.Unit != nil {
		c.Unit = *block.Unit
		c.Better = cmp.Or(unit.Better(c.Name, c.Unit), c.Better)
	}
	if block.Better != nil {
		c.Better = *block.Better
	}
}

func (r *Result) deriveMetric(block config.Column, v *formula.Value, replaced *dataset.Column) *dataset.Column {
	t := r.Table
	c := &dataset.Column{Metric: dataset.Metric{Name: block.Name}, Values: make([]float64, t.Len())}
	_, c.Unit = unit.SplitHeader(block.Name)
	c.Better = unit.Better(c.Name, c.Unit)
	for row := range c.Values {
		c.Values[row] = v.Number(row)
	}
	if from := v.Multiple; from != nil {
		c.Better, c.Exact = cmp.Or(from.Better, c.Better), from.Exact
		if unscaled := carryOver(c, from); unscaled && c.Unit.Name == "" {
			c.Unit, c.Additive = from.Unit, from.Additive
		}
	}
	describe(c, block)
	if replaced != nil {
		t.Columns[slices.Index(t.Columns, replaced)] = c
	} else {
		t.Columns = append(t.Columns, c)
	}
	return c
}

// carryOver gives c, a multiple of from, its errors, samples and timer steps in proportion.
// It reports whether c is from under another name.
func carryOver(c, from *dataset.Column) (unscaled bool) {
	unscaled = true
	c.Factors = make([]float64, len(c.Values))
	for row, value := range c.Values {
		factor := 1.0
		if c.Has(row) && from.Values[row] != 0 {
			factor = value / from.Values[row]
		}
		unscaled = unscaled && factor == 1
		if c.Factors[row] = 1; factor <= 0 {
			c.Better = unit.Unknown
			continue
		}
		if c.Factors[row] = factor; from.Factors != nil {
			c.Factors[row] *= from.Factors[row]
		}
		if d := from.Summary(row); d != nil {
			c.SetSummary(row, value, *d.Scaled(factor))
		}
	}
	return unscaled
}

func (r *Result) deriveDimension(block config.Column, label func(row int) string) (joins []Join) {
	t := r.Table
	old := t.FindDimension(block.Name)
	if old == nil {
		t.Relabel(block.Name, label)
		return nil
	}
	oldCases := t.Cases
	t.Relabel(old.Name, label)
	d := t.FindDimension(old.Name)

	from := make([]dataset.CaseID, t.CaseCount()) // by new case, the first old one plus 1
	pooled := false
	type rename struct{ into, from string }
	seen, joinOf := map[rename]bool{}, map[string]int{}
	for row, c := range t.Cases {
		if from[c] == oldCases[row]+1 {
			continue
		}
		pooled, from[c] = pooled || from[c] != 0, oldCases[row]+1
		if d == nil {
			continue
		}
		if change := (rename{d.Value(c), old.Value(oldCases[row])}); !seen[change] {
			if seen[change] = true; joinOf[change.into] == 0 {
				joins = append(joins, Join{Into: change.into})
				joinOf[change.into] = len(joins)
			}
			join := &joins[joinOf[change.into]-1]
			join.From = append(join.From, change.from)
		}
	}
	if pooled {
		r.Warnings.Add(block.At("expr").Warnf("rows that differed only in %s now count as repeats of each other", old.Name).
			WithHint("to group rows and keep them apart, give the column a new name; to pool them on purpose, ignore the dimension in [[data]]"))
	}
	return slices.DeleteFunc(joins, func(j Join) bool { return len(j.From) < 2 })
}
