package table

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// A survey is what a sheet's rows, or a sample of them, show about its columns.
type survey struct {
	sheet    *sheet
	rows     []row
	columns  []*column
	grouping grouping // see cases
}

// A column is what is known about one column of a sheet.
type column struct {
	index   int
	header  string
	metric  dataset.Metric // what it would be as a metric
	words   words          // of its name, without the unit
	origin  origin
	role    role
	why     string
	summary summary
	grouped bool // whether the survey's grouping goes by it yet
	isRun   bool // whether it is one of several that repeat a measurement
	repeat  int  // and which, from 0

	first    string // cell of the first row
	constant bool
	whole    bool // every value, even if written as "16.0"
	marks    number.Marks
	values   []float64 // of the cells that are figures, in order
	cellUnit unit.Unit // of the last figure that has one

	// Counts of cells.
	texts, dates, sentences, compounds int
	lists, spreads, bareSpreads        int
	fractions, hundreds                int // by how the figure is written
}

func newSurvey(s *sheet, rows []row, opts source.Options) *survey {
	v := &survey{sheet: s, rows: rows}
	for i, header := range s.names {
		header = withPlainSpaces(header)
		c := &column{index: i, header: header, origin: s.origins[i], constant: true, metric: dataset.MetricFromHeader(header)}
		if c.metric.Unit.Name == "min" && slices.Contains(s.names, strings.Replace(header, "min", "max", 1)) {
			c.metric = dataset.NewMetric(header, "") // a minimum, not minutes
		}
		c.words = wordsOf(c.metric.Name)
		v.columns = append(v.columns, c)
	}
	const cellsInBatch = 8192
	batch := 1 + cellsInBatch/(len(rows)+1)
	parallel.For(len(v.columns), batch, func(i int) { v.columns[i].look(rows) })
	var marks number.Marks
	for _, c := range v.columns {
		marks.Add(c.marks)
	}
	usual, _ := marks.Decimal()
	parallel.For(len(v.columns), batch, func(i int) { v.columns[i].countCells(rows, cmp.Or(opts.Decimal, usual)) })
	v.findRepeats(opts)
	return v
}

var decimalMarks = [256]bool{'.': true, ',': true}

func (c *column) look(rows []row) {
	for i, r := range rows {
		cell := r.cells[c.index]
		if i == 0 {
			c.first = cell
		}
		c.constant = c.constant && cell == c.first
		if cell != "" && !isLetter(cell[0]) && hasByte(cell, &decimalMarks) {
			centre, spread, _ := cutPlusMinus(cell)
			c.marks.See(leadingNumber(withoutSigns(centre)))
			c.marks.See(leadingNumber(spread))
		}
	}
}

// countCells uses the table's decimal mark unless the column proves its own.
func (c *column) countCells(rows []row, mark byte) {
	if c.marks.Proven() {
		mark, _ = c.marks.Decimal()
	}
	if c.first != "" && isDigit(c.first[0]) {
		c.values = make([]float64, 0, len(rows))
	}
	for _, r := range rows {
		c.count(r.cells[c.index], mark)
	}
	c.whole = !slices.ContainsFunc(c.values, func(v float64) bool { return v != math.Trunc(v) })
}

// sentenceSpaces is how many spaces make a cell read as prose rather than as a name.
const sentenceSpaces = 8

func (c *column) count(cell string, mark byte) {
	if hasDate(cell) && (isDigit(cell[0]) && !(c.isMeasured() && isFigure(cell)) || c.words.endIn(clockWords)) {
		c.dates++
		return
	}
	f, ok := parseFigure(cell, mark)
	switch {
	case ok:
		c.countFigure(cell, f, mark)
	case isMissing(cell):
	case isList(cell):
		c.lists++
	default:
		c.texts++
		if strings.Count(cell, " ") >= sentenceSpaces {
			c.sentences++
		}
		if cell[0] == '[' && strings.ContainsAny(cell, `,;"'`) || cell[0] == '{' || isDigit(cell[0]) && strings.ContainsAny(cell, " /;") && !isNumberedName(cell) {
			c.compounds++
		}
	}
}

func (c *column) countFigure(cell string, f figure, mark byte) {
	c.values = append(c.values, f.value)
	if f.unit != "" && f.unit != c.cellUnit.Name {
		c.cellUnit = unit.Parse(f.unit)
	}
	if f.hasSpread {
		c.spreads++
	} else if !isDigit(cell[0]) {
		if before, _, found := cutPlusMinus(cell); found && before == "" {
			c.bareSpreads++
		}
	}
	if f.value != math.Trunc(f.value) || strings.IndexByte(cell, mark) >= 0 {
		c.fractions++
	} else if f.value >= 100 && f.value < 1000 {
		c.hundreds++
	}
}

func (c *column) filled() int { return len(c.values) + c.lists + c.texts + c.dates }

// isNumeric allows for cells that say why a run has no number.
func (c *column) isNumeric() bool {
	figures := len(c.values) + c.lists
	if c.index == 0 && c.texts > 0 && c.fractions == 0 && !c.words.any(counterWords) {
		return figures > 4*c.texts
	}
	return figures > 0 && (figures >= c.texts || c.isMeasured() || c.fractions > 0 && c.index > 0 && c.compounds == 0 && !c.words.endIn(identityWords))
}

// isMeasured reports whether the header alone names something that benchmarks measure.
func (c *column) isMeasured() bool {
	return c.isRun || unit.Better(strings.Join(c.words, " "), unit.Unit{}) != unit.Unknown || c.words.any(centreWords) ||
		c.metric.Name == c.header && (c.metric.Unit.IsTime() || c.metric.Unit.IsRate())
}

// marksFailures reports whether -1 would be the only negative number among fractions.
// It need not be there, since the sample of a long table can miss it.
func (c *column) marksFailures() bool {
	return !c.whole && !slices.ContainsFunc(c.values, func(v float64) bool { return v < 0 && v != -1 })
}

// unit returns the unit that the header or else the cells give.
func (c *column) unit() unit.Unit {
	if c.metric.Unit.Known() {
		return c.metric.Unit
	}
	return c.cellUnit
}

// marks gathers the evidence on the decimal mark from the metrics.
func (v *survey) marks() (marks number.Marks) {
	for _, c := range v.columns {
		if c.role == metric || c.role == spread {
			marks.Add(c.marks)
		}
	}
	return marks
}
