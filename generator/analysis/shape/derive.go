package shape

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// A Derivation is a column that an expression made.
type Derivation struct {
	Name, Expr string
	Column     *dataset.Column   // nil for a dimension
	Inputs     []*dataset.Column // the metrics that it read
	Joins      []Join

	formula *formula.Value
	join    *join // nil unless its metrics come from different rows
}

// Trace returns the first limit values that a derived metric read for some rows of one case.
// They may be in other rows, and in columns that were themselves derived.
func (d *Derivation) Trace(rows []int, limit int) []formula.Cell {
	cells := d.formula.Trace(rows, limit)
	if d.join == nil || len(rows) == 0 {
		return cells
	}
	cells = slices.DeleteFunc(cells, func(c formula.Cell) bool { return slices.Contains(d.formula.Own, c.Column) })
	cells = append(d.join.cells(d.formula.Own, d.join.pool.Table.Cases[rows[0]]), cells...)
	return cells[:min(len(cells), limit)]
}

// A Join is several values of a dimension that were given one name, as after a rename.
type Join struct {
	Into  string
	Names int // how many; they are not published
}

func (r *Result) derive(block config.Column) error {
	t := r.Table
	column := t.FindColumn(block.Name)
	if statistics := t.StatisticsOf(block.Name); block.Expr == "" && column == nil && statistics != nil {
		for _, c := range statistics {
			describe(c, block)
		}
		return nil
	}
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
		}
		return block.Blame("expr", err)
	}
	derivation := Derivation{Name: block.Name, Expr: block.Expr, Inputs: v.Metrics, formula: v}
	isDimension := t.FindDimension(block.Name) != nil && column == nil
	if isDimension || v.IsCondition || v.Text != nil && block.Unit == nil && block.Better == nil {
		derivation.Joins = r.deriveDimension(block, formula.Label(v))
		t.Columns = slices.DeleteFunc(t.Columns, func(c *dataset.Column) bool { return c == column })
	} else if v.Number != nil {
		derivation.formula = withBorrowed(t, block.Expr, v)
		if err := r.deriveMetric(block, &derivation, column); err != nil {
			return block.Blame("expr", err)
		}
		if c := derivation.Column; len(c.Numbers()) == 0 && !c.HasFailures() {
			r.Warnings.Add(block.At("expr").Warnf("column %q has no value in any row", block.Name).
				WithHint("no row has all that it reads, or it divides by zero; `benchbook inspect` shows the rows"))
		}
	} else {
		return block.At("expr").Errorf("column %q is text, so it cannot have a unit or a direction", block.Name).
			WithHint("convert it with number(…)")
	}
	r.Derivations = append(r.Derivations, derivation)
	return nil
}

// withBorrowed returns a formula as it is, unless it has no value because it reads a dimension
// that only other rows have.
func withBorrowed(t *dataset.Table, expr string, v *formula.Value) *formula.Value {
	for row := range t.Len() {
		if !math.IsNaN(v.Number(row)) {
			return v
		}
	}
	borrowing, err := formula.Compile(expr, borrowingScope(t, v.Own))
	if err != nil {
		return v // the dimension is used as text
	}
	return borrowing
}

// describe applies a block's unit and direction. The unit names the values; it does not convert them.
func describe(c *dataset.Column, block config.Column) {
	if block.Unit != nil {
		c.NameUnit(*block.Unit)
		c.Better = cmp.Or(vocabulary.Better(c.Name, c.Unit), c.Better)
	}
	if block.Better != nil {
		c.Better, c.Declared = *block.Better, true
	}
	if c.Guess != dataset.GuessedMetric && (block.Unit != nil || block.Better != nil) {
		c.Guess = ""
	}
}

// deriveMetric adds a derivation's column, or puts it in the place of another.
// It does so even after an error, so that later uses of the name do not fail too.
func (r *Result) deriveMetric(block config.Column, d *Derivation, replaced *dataset.Column) (err error) {
	t, v := r.Table, d.formula
	c := &dataset.Column{Metric: dataset.Metric{Name: block.Name}}
	_, c.Unit = vocabulary.SplitHeader(block.Name)
	c.Better = vocabulary.Better(c.Name, c.Unit)
	c.OverRows = v.ReadsOtherRows || slices.ContainsFunc(v.Own, func(c *dataset.Column) bool { return c.OverRows })
	if from := v.Multiple; from != nil {
		c.Better, c.Exact = cmp.Or(from.Better, c.Better), from.Exact
		unscaled := multiply(c, v)
		if unscaled && c.Unit.Name == "" {
			c.Unit, c.Additive = from.Unit, from.Additive
		}
	} else {
		e := newEvaluator(v, c)
		e.evaluateRows(t.Len())
		if len(v.Own) > 1 && len(c.Numbers()) == 0 && !dataset.ShareRow(v.Own...) {
			d.join, err = r.evaluateJoined(block, e)
		}
	}
	describe(c, block)
	if replaced != nil {
		t.Columns[slices.Index(t.Columns, replaced)] = c
	} else {
		t.Columns = append(t.Columns, c)
	}
	d.Column = c
	return err
}

func (r *Result) evaluateJoined(block config.Column, e *evaluator) (*join, error) {
	// The copy keeps the cases as they are now, whatever later blocks relabel.
	j, err := newJoin(new(*r.Table), e.formula.Own, nil)
	if err != nil {
		return nil, err
	}
	if unmatched := j.evaluate(e); unmatched != nil {
		row := j.rowsOf(unmatched[0], j.lead.column)[0]
		r.Warnings.Add(block.At("expr").Warnf("%s is missing for %s of %s with no partner, the first at %s:%d", block.Name,
			unit.Plural(len(unmatched), "case"), j.lead.column.Name, r.Table.Source(row).Name, r.Table.Lines[row]))
	}
	return j, nil
}

// multiply fills c from a multiple of one metric, whose errors, samples and timer steps it keeps in
// proportion. It reports whether c is that metric under another name.
func multiply(c *dataset.Column, v *formula.Value) (unscaled bool) {
	from := v.Multiple
	for row, why := range from.AllFailures() {
		c.Fail(row, why)
	}
	unscaled = true
	given := make([]float64, 1)
	for row, written := range from.All() {
		given[0] = written
		value := v.With(row, given)
		c.Set(row, value)
		if from.HasDecimals() {
			c.SetDecimals(row, from.DecimalsOf(row))
		}
		factor := 1.0
		if c.Has(row) && written != 0 {
			factor = value / written
		}
		unscaled = unscaled && factor == 1
		if factor <= 0 {
			c.Set(row, v.Number(row))
			c.Better = unit.Unknown
			continue
		}
		c.SetFactor(row, factor*from.Factor(row))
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
		concealDerived(t, block.Name, privacy.ColumnOf(block.Name).Chosen())
		return nil
	}
	oldCases := t.Cases
	t.Relabel(old.Name, func(row int) string { return recodedValue(old, oldCases[row], label(row)) })
	concealDerived(t, old.Name, privacy.ColumnOf(old.Name).Chosen())
	d := t.FindDimension(old.Name)
	followInProfiles(t, old, oldCases)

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
			joins[joinOf[change.into]-1].Names++
		}
	}
	if pooled {
		r.Warnings.Add(block.At("expr").Warnf("rows that differed only in %s now count as repeats of each other", old.Name).
			WithHint("to group rows and keep them apart, give the column a new name; to pool them on purpose, ignore the dimension in [[data]]"))
	}
	return slices.DeleteFunc(joins, func(j Join) bool { return j.Names < 2 })
}

// recodedValue returns the new value of a case, given what the expression made of it.
func recodedValue(old *dataset.Dimension, c dataset.CaseID, made string) string {
	shown := old.Value(c)
	switch written := old.Written(shown); {
	case privacy.IsRecoded(written):
		return privacy.Recoded(written)
	case made == written:
		return shown // what is only passed on stays hidden
	}
	return made
}

// followInProfiles renames in the call stacks what was just renamed in a dimension.
func followInProfiles(t *dataset.Table, old *dataset.Dimension, oldCases []dataset.CaseID) {
	if t.Profiles == nil {
		return
	}
	d, renamed := t.FindDimension(old.Name), map[string]string{}
	for row, c := range oldCases {
		renamed[old.Value(c)] = privacy.Hidden
		if d != nil {
			renamed[old.Value(c)] = cmp.Or(d.Value(t.Cases[row]), privacy.Hidden)
		}
	}
	for i := range t.Profiles {
		renameInProfile(&t.Profiles[i], old.Name, func(name string) string { return cmp.Or(renamed[name], name) })
	}
}
