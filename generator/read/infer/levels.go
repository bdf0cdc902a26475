package infer

// This file holds the evidence from how a column divides the rows, and what the metrics do then.

import (
	"math"
	"slices"

	"benchbook/generator/internal/slice"
)

// A grouping puts together the rows that are alike in some columns.
type grouping struct {
	of    []int // by row
	count int
	by    []*column
}

func oneGroup(rows int) grouping { return grouping{of: make([]int, rows), count: 1} }

// split divides each group by one more column.
func (g grouping) split(c *column) grouping {
	type key struct {
		group int
		cell  string
	}
	numbers := map[key]int{}
	of := make([]int, len(g.of))
	for i, r := range c.survey.rows {
		k := key{g.of[i], r.Cells[c.index]}
		number, ok := numbers[k]
		if !ok {
			number = len(numbers)
			numbers[k] = number
		}
		of[i] = number
	}
	return grouping{of: of, count: len(numbers), by: append(slices.Clip(g.by), c)}
}

// knownCases groups the rows by their titles, and by the labels that are known so far.
func (v *survey) knownCases() grouping {
	if v.cases.of == nil {
		v.cases = v.titleGroups()
	}
	for _, c := range v.columns {
		isLabel := c.role == Dimension || c.role == context || c.role == metricName
		if isLabel && !c.constant && v.cases.count < len(v.rows) && !slices.Contains(v.cases.by, c) {
			v.cases = v.cases.split(c)
		}
	}
	return v.cases
}

func (v *survey) titleGroups() grouping {
	g := oneGroup(len(v.rows))
	numbers := map[string]int{}
	row := 0
	for _, p := range v.parts {
		if _, ok := numbers[p.Title]; !ok {
			numbers[p.Title] = len(numbers)
		}
		for range p.Rows {
			g.of[row] = numbers[p.Title]
			row++
		}
	}
	g.count = max(1, len(numbers))
	return g
}

// An effect is what a column would do to the known cases, were it a dimension.
type effect struct {
	cases, finer grouping // without it and with it
	levels       int      // its distinct cells
	separates    bool
	doubles      bool    // within some case, which repeats of a measurement seldom do
	widest       float64 // the largest ratio of two of its values within a case
}

// onCases returns the effect of c on the cases as they stand when it is weighed.
func (c *column) onCases() *effect {
	if c.effect != nil {
		return c.effect
	}
	cases := c.survey.knownCases()
	e := &effect{cases: cases, finer: cases, levels: 1, widest: 1}
	c.effect = e
	if c.constant || cases.count == len(cases.of) {
		return e
	}
	e.finer = cases.split(c)
	e.separates = e.finer.count > cases.count
	if c.isText() {
		e.levels = oneGroup(len(cases.of)).split(c).count
		return e
	}
	e.levels = c.spaced().distinct
	e.widest = slices.Max(extents(cases, c.numbers()))
	e.doubles = e.widest >= 2
	return e
}

// extents returns the ratio of the largest positive value in each group to the smallest, or 1.
func extents(g grouping, values []float64) []float64 {
	low, high := make([]float64, g.count), make([]float64, g.count)
	for row, value := range values {
		if group := g.of[row]; value > 0 {
			high[group] = max(high[group], value)
			if low[group] == 0 || value < low[group] {
				low[group] = value
			}
		}
	}
	for group := range high {
		if high[group] == 0 {
			high[group], low[group] = 1, 1
		}
		high[group] /= low[group]
	}
	return high
}

// hasFewLevels spares a column of measurements the work of grouping by it.
func (c *column) hasFewLevels() bool {
	if c.isText() {
		return c.onCases().levels <= maxLevels
	}
	return c.spaced().distinct <= maxLevels
}

// crossesCases reports whether each value of c comes with each of several cases, or nearly.
func (c *column) crossesCases() bool {
	if c.isText() && !c.isDoubtfulText() || !c.hasFewLevels() || c.isNumeric() && c.spaced().clustered {
		return false
	}
	e := c.onCases()
	return e.separates && e.cases.count > 1 && e.levels > 1 && 10*e.finer.count >= 9*e.cases.count*e.levels
}

func (c *column) isDoubtfulText() bool { return c.isNote() || 2*(c.sentences+c.compounds) > c.texts }

// splitsLevels reports whether some metric differs far more between the values of c than within them.
// Another setting that is yet to be found can hide that, so it also tries with those held still.
func (c *column) splitsLevels() bool {
	if c.isText() && !c.isDoubtfulText() || !c.hasFewLevels() || !c.onCases().separates {
		return false
	}
	e := c.onCases()
	if c.movesMetrics(e.cases, e.finer) {
		return true
	}
	held, finer := e.cases, e.finer
	for _, other := range slice.First(c.survey.columns, maxHeld) {
		if other == c || other.role != Undecided || !other.isNumeric() || !other.spaced().balanced || other.constant {
			continue
		}
		if g, f := held.split(other), finer.split(other); g.count < f.count && f.count < len(f.of) {
			held, finer = g, f
		}
	}
	return held.count > e.cases.count && c.movesMetrics(held, finer)
}

// maxHeld is how many columns are looked at to hold still, since each costs a pass over the rows.
const maxHeld = 16

func (c *column) movesMetrics(coarse, fine grouping) bool {
	return slices.ContainsFunc(c.survey.responses, func(metric *column) bool {
		return metric != c && differsBetween(coarse, fine, metric.numbers())
	})
}

// differsBetween reports whether the fine groups within each coarse one lie well apart, against the
// noise within them. It measures the size of the gap, so more rows do not make it more eager.
func differsBetween(coarse, fine grouping, values []float64) bool {
	levels := make([]moments, fine.count)
	parent := make([]int, fine.count)
	for row, value := range values {
		if value > 0 {
			levels[fine.of[row]].add(math.Log(value))
			parent[fine.of[row]] = coarse.of[row]
		}
	}
	between := make([]moments, coarse.count)
	var noise float64
	var df int
	for i, level := range levels {
		if level.n >= 2 {
			between[parent[i]].add(level.mean)
			noise += level.squares
			df += level.n - 1
		}
	}
	var gap float64
	var gaps int
	for _, b := range between {
		if b.n >= 2 {
			gap += b.squares
			gaps += b.n - 1
		}
	}
	// With no noise at all, the metric is worked out from the column or the column from the metric.
	const ratio, noNoise = 3, 1e-20
	return gaps > 0 && noise > noNoise && gap/float64(gaps) > ratio*ratio*noise/float64(df)
}

// moments accumulate a mean and the squared deviations from it, by Welford's method.
type moments struct {
	n             int
	mean, squares float64
}

func (m *moments) add(x float64) {
	m.n++
	delta := x - m.mean
	m.mean += delta / float64(m.n)
	m.squares += delta * (x - m.mean)
}

// explainsUnlikeRows reports whether rows that would be repeats differ twofold in a metric, in step with c.
func (c *column) explainsUnlikeRows() bool {
	s := c.spaced()
	isPlausible := s.round && !s.small && c.isBare()
	if c.leads() {
		isPlausible = s.round || !c.isOftenMeasured() && !c.isTimeOrRate()
	}
	if !isPlausible || !c.hasFewLevels() || !c.onCases().doubles {
		return false
	}
	cases := c.onCases().cases
	return slices.ContainsFunc(c.survey.responses, func(metric *column) bool {
		values := metric.numbers()
		isUnlike := metric != c && slices.Max(extents(cases, values)) >= 2
		return isUnlike && math.Abs(fitLogs(cases, c.numbers(), values).r) > 0.8
	})
}

// A fit is a least-squares line: its slope, and Pearson's correlation.
type fit struct{ slope, r float64 }

// fitLogs fits the logarithm of y to that of x, within groups. It gives NaN where x is constant.
func fitLogs(g grouping, x, y []float64) fit {
	mx, my := make([]moments, g.count), make([]moments, g.count)
	var products, xSquares, ySquares float64
	for row, group := range g.of {
		if x[row] > 0 && y[row] > 0 {
			logX, logY := math.Log(x[row]), math.Log(y[row])
			delta := logX - mx[group].mean
			mx[group].add(logX)
			my[group].add(logY)
			products += delta * (logY - my[group].mean)
		}
	}
	for group := range g.count {
		xSquares += mx[group].squares
		ySquares += my[group].squares
	}
	return fit{products / xSquares, products / math.Sqrt(xSquares*ySquares)}
}
