package report

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// maxShown is how many rows a table shows before it folds the rest, unless its view says.
const maxShown = 50

// A Table is rows of figures under headings.
type Table struct {
	Columns []Column
	Rows    []Row
	Shown   int  // rows past this many are folded away
	Rest    *Row // stands for the folded rows, where they add up
	// Unlisted stands for the end of a long tail that has no rows of its own, and follows Rows.
	Unlisted *Row
	Footer   []Row // totals and geomeans
}

// Cut returns the table without its folded rows. The row that stands for them, if any, comes last.
func (t *Table) Cut() *Table {
	rows := slices.Clone(t.Rows[:t.Shown])
	if t.Rest != nil {
		rows = append(rows, *t.Rest)
	}
	return &Table{Columns: t.Columns, Rows: rows, Shown: len(rows), Footer: t.Footer}
}

// AllRows returns the rows of the table unfolded, with the one for what is not listed and the footer.
func (t *Table) AllRows() []Row {
	if t.Unlisted == nil {
		return slices.Concat(t.Rows, t.Footer)
	}
	return slices.Concat(t.Rows, []Row{*t.Unlisted}, t.Footer)
}

// A Column heads a table's column.
type Column struct {
	Role    Role
	Group   string // a heading shared with its neighbours
	Name    string
	Unit    string // empty where the cells have their own
	Numeric bool
	// Metric, in a column of amounts or differences, has the unit of each Cell.Value.
	// It is nil where the rows differ in their metric.
	Metric *dataset.Column
}

// A Role is what a column holds. An output goes by that, never by the heading, which may be any
// name from the user's data.
type Role uint8

const (
	Label      Role = iota // says which case a row is
	Amount                 // a metric's value, whose note is its spread
	Change                 // from the baseline; its value is a ratio
	Interval               // of the change
	Difference             // from the baseline
	Share                  // of a whole
	Verdict                // on the change
	Detectable             // the change that an unclear row would have shown
	RunsNeeded             // to settle an unclear row
	Relative               // to the best side; its value is a ratio
	Other                  // any other figure or remark
)

func amountColumn(name string, metric *dataset.Column, shownUnit string) Column {
	return Column{Role: Amount, Name: name, Unit: shownUnit, Numeric: true, Metric: metric}
}

// Heading returns the column's whole name on one line.
func (c Column) Heading() string {
	text := c.Name
	if c.Group != "" {
		text = c.Group + ": " + text
	}
	if c.Unit != "" {
		text += " (" + c.Unit + ")"
	}
	return text
}

// A Row is one line of a table.
type Row struct {
	Change *compare.Change // of the table's first metric; nil for plain data

	// A comparison can have a million rows, so theirs are formatted only when they are asked for.
	cells  []Cell
	layout *changeLayout
	lead   *compare.Row
}

// NewRow returns a row of plain data.
func NewRow(cells ...Cell) Row { return Row{cells: cells} }

// RowsPerBatch is how many rows are enough to format for another core to pay.
const RowsPerBatch = 500

// Cells yields each of some rows with its cells, which are valid until the next.
// It may run on several cores at once.
func Cells(rows []Row) iter.Seq2[*Row, []Cell] {
	return func(yield func(*Row, []Cell) bool) {
		var cells []Cell
		for i := range rows {
			row := &rows[i]
			if row.layout == nil {
				cells = append(cells[:0], row.cells...)
			} else {
				cells = row.layout.appendRow(cells[:0], row.lead)
			}
			if !yield(row, cells) {
				return
			}
		}
	}
}

// A Cell is a figure with what qualifies it.
type Cell struct {
	Figure
	Note    string          // a spread, or what a verdict needs
	Value   float64         // to sort by; NaN for text and for missing values
	High    float64         // the other end of an interval that Value starts
	Verdict compare.Verdict // that it shows or leans to, if any
}

func textCell(text string) Cell { return Cell{Figure: plain(text), Value: math.NaN()} }

func labelCell(value string) Cell { return Cell{Figure: name(value), Value: math.NaN()} }

func (v *viewer) addTable() {
	build := v.comparisonTable
	if v.data.Comparison == nil {
		build = v.plainTable
	}
	v.view.Tables = append(v.view.Tables, build())
}

// shown returns how many of n rows to leave unfolded. Folding one row would save nothing.
func (v *viewer) shown(n int) int {
	if top := cmp.Or(v.data.Block.Top, maxShown); n > top+1 {
		return top
	}
	return n
}

// labelColumns heads the dimensions in which cases differ, and notes the others under the table.
func (v *viewer) labelColumns(dimensions []*dataset.Dimension, cases []dataset.CaseID) ([]*dataset.Dimension, []Column) {
	shown := dataset.Varying(dimensions, cases)
	var fixed []string
	for _, d := range dimensions {
		value := d.Value(cases[0])
		switch {
		case value == "" || slices.Contains(shown, d):
		case shown == nil && !d.Context:
			shown = append(shown, d)
		case dataset.Varying([]*dataset.Dimension{d}, v.Pool.Cases) != nil:
			fixed = append(fixed, d.Name+" is "+value)
		}
	}
	if fixed != nil {
		v.remark("In every row, " + diag.And(fixed) + ".")
	}
	shown = dataset.FoldRare(shown, cases)
	return shown, slice.Map(shown, func(d *dataset.Dimension) Column {
		return Column{Name: d.Name, Numeric: isNumeric(d, cases)}
	})
}

// These are the largest value over the smallest that one unit can serve, and one number of decimals.
const (
	maxSpan        = 1e6
	maxAlignedSpan = 100
)

// A scaler prints a metric's values in one unit, unless they are so far apart that those of each row
// need a unit of their own.
type scaler struct {
	unit        unit.Unit
	scale       unit.Scale
	least, most float64 // sizes, leaving zero aside
	shared      bool    // the scale's unit serves all the values, so a heading can have it
	aligned     bool    // so do its decimals
	fits        bool    // the scale serves the values of one row
}

func newScaler(u unit.Unit, values []float64) scaler {
	s := scaler{unit: u}
	s.scale, s.aligned = unit.SharedScale(u, values)
	s.least, s.most = unit.Extremes(values)
	// A count's multiple clings to each number, where "0.003M" would read badly.
	s.shared = s.aligned || s.most <= maxSpan*s.least && (hasMultiples(u) || s.scale.Factor == 1)
	s.aligned = s.most <= maxAlignedSpan*s.least
	return s
}

func hasMultiples(u unit.Unit) bool {
	return u.IsTime() || u.Base == unit.Bytes || u.Base == unit.Bandwidth
}

// scalerFor is newScaler for some of a metric's values, in the unit that all of them have on the page.
func (r *Report) scalerFor(column *dataset.Column, values []float64) scaler {
	s, page := newScaler(column.Unit, values), r.pageScaler(column)
	if page.shared {
		s.scale, _ = page.scale.Aligned(values)
		s.shared = true
	}
	return s
}

// pageScaler returns the scaler for all of a metric's values.
func (r *Report) pageScaler(column *dataset.Column) scaler {
	// A history's values are not all estimated unless they are asked for.
	if len(r.Trends) > 0 {
		return scaler{unit: column.Unit}
	}
	return remembered(r.memo, column, func() scaler {
		s := newScaler(column.Unit, slice.Map(r.Estimates(column, r.Pool.Cases), compare.ValueOf))
		// Parts of a whole are read beside their total, so the largest sets their unit.
		isTotalled := func(c *compare.Comparison) bool { return c.Metric(column) != nil && c.Metric(column).Totalled }
		if column.Additive || slices.ContainsFunc(r.Comparisons, isTotalled) {
			s.scale = unit.ScaleFor(column.Unit, s.most)
		}
		return s
	})
}

// format prints a value of a metric in prose. It has the page's unit if all the metric's values read well in that.
func (r *Report) format(column *dataset.Column, v float64) string {
	s := r.pageScaler(column)
	if s.servesProse() && s.readsWell(v) {
		return s.scale.Among(v).Format(v)
	}
	return unit.Format(v, column.Unit)
}

// servesProse reports whether each of the values can stand alone in the shared unit.
func (s scaler) servesProse() bool {
	return s.shared && hasMultiples(s.unit) && s.readsWell(s.least) && s.readsWell(s.most)
}

func (s scaler) readsWell(v float64) bool {
	return v == 0 || v*s.scale.Factor >= 0.01 && v*s.scale.Factor < 1e5
}

func (s scaler) label() string {
	if !s.shared {
		return ""
	}
	return s.scale.Label
}

// among returns the scaler for some values that stand together.
func (s scaler) among(values ...float64) scaler {
	switch {
	case !s.shared:
		s.scale, s.fits = unit.SharedScale(s.unit, values)
	case !s.aligned && s.unit.Base != unit.Percent:
		s.scale = s.scale.Among(values...)
	}
	return s
}

func (s scaler) format(v float64) string {
	switch {
	case s.shared:
		return s.scale.Number(v)
	case s.fits:
		return s.scale.Format(v)
	}
	return unit.Format(v, s.unit)
}

func (v *viewer) plainTable() *Table {
	t := &Table{Shown: v.shown(len(v.data.Cases))}
	var dimensions []*dataset.Dimension
	dimensions, t.Columns = v.labelColumns(v.Pool.Table.Dimensions, v.data.Cases)
	common, rare := v.divideByRarity()
	scalers := make([]scaler, len(common))
	for i, column := range common {
		scalers[i] = v.scalerFor(column, slice.Map(v.Estimates(column, v.data.Cases), compare.ValueOf))
		t.Columns = append(t.Columns, amountColumn(metricText(column), column, scalers[i].label()))
	}
	for _, id := range v.data.Cases {
		cells := make([]Cell, 0, len(t.Columns))
		for _, d := range dimensions {
			cells = append(cells, labelCell(d.Value(id)))
		}
		for i, column := range common {
			cells = append(cells, v.plainCell(id, column, scalers[i]))
		}
		t.Rows = append(t.Rows, Row{cells: cells})
	}
	if rare != nil {
		v.addRareMetrics(t, len(dimensions), rare)
	}
	v.remarkOnSpread(v.amounts)
	v.remark(directionRemark(v.data.Columns))
	return t
}

func (v *viewer) plainCell(id dataset.CaseID, column *dataset.Column, s scaler) Cell {
	cell := textCell(unit.Missing)
	if e := v.Pool.Estimate(id, column); e != nil {
		cell = Cell{Figure: v.estimateFigure(e, s.among(e.Value).format(e.Value)), Note: spreadText(e), Value: e.Value}
	}
	return withFailure(cell, v.Pool.Failure(id, column))
}

func directionRemark(columns []*dataset.Column) string {
	var sentences []string
	for _, direction := range []unit.Direction{unit.Lower, unit.Higher} {
		names := slice.Map(slice.Filter(columns, func(c *dataset.Column) bool { return c.Better == direction }), metricText)
		switch len(names) {
		case 0:
		case len(columns):
			sentences = append(sentences, capitalize(direction.String())+" is better.")
		default:
			sentences = append(sentences, capitalize(direction.String())+" is better for "+diag.And(names)+".")
		}
	}
	return strings.Join(sentences, " ")
}
