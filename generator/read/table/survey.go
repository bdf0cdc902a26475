package table

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// A survey is what a sheet's rows, or a sample of them, show about its columns.
type survey struct {
	sheet   *sheet
	rows    []row
	columns []*column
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

	first    string // cell of the first row
	constant bool
	marks    number.Marks
	values   []float64 // of the cells that are figures, in order
	cellUnit unit.Unit // of the last figure that has one

	// Counts of cells.
	texts, dates, sentences, compounds int
	lists, spreads, bareSpreads        int
	fractions, wholes                  int // by how the figure is written
}

func newSurvey(s *sheet, rows []row, opts source.Options) *survey {
	v := &survey{sheet: s, rows: rows}
	for i, header := range s.names {
		c := &column{index: i, header: header, origin: s.origins[i], constant: true, metric: dataset.MetricFromHeader(header)}
		c.words = wordsOf(c.metric.Name)
		c.look(rows, opts)
		v.columns = append(v.columns, c)
	}
	return v
}

var decimalMarks = [256]bool{'.': true, ',': true}

func (c *column) look(rows []row, opts source.Options) {
	for i, r := range rows {
		cell := r.cells[c.index]
		if i == 0 {
			c.first = cell
		}
		c.constant = c.constant && cell == c.first
		if cell != "" && !isLetter(cell[0]) && hasByte(cell, &decimalMarks) {
			centre, spread, _ := cutPlusMinus(cell)
			c.marks.See(leadingNumber(centre))
			c.marks.See(leadingNumber(spread))
		}
	}
	mark, _ := c.marks.Decimal()
	if !c.marks.Proven() && opts.Decimal != 0 {
		mark = opts.Decimal
	}
	if c.first != "" && isDigit(c.first[0]) {
		c.values = make([]float64, 0, len(rows))
	}
	for _, r := range rows {
		c.count(r.cells[c.index], mark)
	}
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
		if cell[0] == '[' || cell[0] == '{' || isDigit(cell[0]) && strings.ContainsAny(cell, " /;") {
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
		c.wholes++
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
	return unit.Better(strings.Join(c.words, " "), unit.Unit{}) != unit.Unknown || c.words.any(centreWords) ||
		c.metric.Unit.Known() && c.metric.Name == c.header && c.metric.Unit.Base != unit.Count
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

// A spacing describes how a column's numbers are laid out, which is what tells the values that
// someone chose from those that were measured.
type spacing struct {
	distinct    int
	round       bool // nearly all are numbers that people pick
	small       bool // so small that any of them would pass for round
	repeating   bool // each comes up twice or more, on average
	balanced    bool // and about equally often, or in long runs
	ordered     bool // only rising, or only falling
	consecutive bool // mostly one apart
	lowest      float64
}

const smallNumber = 16

func spacingOf(values []float64) spacing {
	if len(values) == 0 {
		return spacing{}
	}
	sorted := slices.Sorted(slices.Values(values))
	s := spacing{lowest: sorted[0], small: sorted[len(sorted)-1] <= smallNumber}
	round, steps, fewest, most := 0, 0, len(values), 0
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		s.distinct++
		fewest, most = min(fewest, end-start), max(most, end-start)
		if isRound(sorted[start]) {
			round++
		}
		if start > 0 && sorted[start]-sorted[start-1] == 1 {
			steps++
		}
	}
	rises, falls := 0, 0
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else if values[i] < values[i-1] {
			falls++
		}
	}
	s.round = 4*round >= 3*s.distinct
	s.repeating = 2*s.distinct <= len(values)
	s.balanced = s.repeating && (fewest >= 2 && 2*fewest >= most || 4*(rises+falls) <= len(values))
	s.ordered = s.distinct > 1 && (rises == 0 || falls == 0)
	s.consecutive = 2*steps > s.distinct-1
	return s
}

// isRound reports whether v is like 3, 0.25, 2500, 768 or 102400.
func isRound(v float64) bool {
	v = math.Abs(v)
	if v != math.Trunc(v) {
		thousandths := math.Round(v * 1000)
		return v < 10 && thousandths/1000 == v && isRound(thousandths) && math.Mod(thousandths, 10) == 0 &&
			(v < 1 && math.Mod(thousandths, 100) == 0 || math.Mod(thousandths, 250) == 0 || v < 0.1)
	}
	if v <= smallNumber || v > 1<<62 {
		return v <= smallNumber
	}
	n := uint64(v)
	odd := n / (n & -n)
	leading := n
	for leading%10 == 0 {
		leading /= 10
	}
	return odd <= 3 || n%1024 == 0 || n%5 == 0 && leading < 100 || n%1000 == 0
}

// groups counts the distinct combinations of cells in some columns.
func (v *survey) groups(columns []*column) int {
	seen := map[string]bool{}
	var key []byte
	for _, r := range v.rows {
		key = key[:0]
		for _, c := range columns {
			key = appendKey(key, r.cells[c.index])
		}
		if !seen[string(key)] {
			seen[string(key)] = true
		}
	}
	return len(seen)
}
