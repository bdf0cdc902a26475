package infer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// unnamed is the name of a metric that its file does not name.
const unnamed = "value"

// A plan says how to read each row of a sheet. It does not change once made, so goroutines share it.
type plan struct {
	sheet    *layout.Sheet
	parts    []*layout.Part
	labels   []*column
	measures []measure
	ignored  []dataset.Ignored
	outcomes []int     // the labels that say whether a run failed
	ordinals []*column // columns of numbers in which "mean" or "warmup" can mark a row
	runs     *column
	checksum *column
	mark     byte

	// What a plan made from a sample takes for granted.
	closed   []closedColumn
	notes    []int // columns of remarks, none of which was of a failure
	mayMerge bool  // a blank first cell may stand for the one above
}

// A measure is a column of values, and how to read them.
type measure struct {
	*column
	mark byte
	kind dataset.ErrorKind // of a "±" within a cell

	isInHours bool // so "1:30" is not a minute and a half
	isPace    bool // so "2 s/it" is half an iteration a second

	outcomes   []int   // those of the plan that are about it
	directions *column // says which way is good in each row, if any does
}

// A closedColumn has a role that rests on its holding only a few known cells.
type closedColumn struct {
	index int
	cells []string
}

// newPlan follows a survey's roles. The marks are those of the whole file.
func newPlan(doc *source.Document, v *survey, marks number.Marks) *plan {
	p := &plan{sheet: v.sheet, parts: v.parts}
	own := v.marks()
	for _, c := range v.columns {
		marks.Add(c.marks)
	}
	p.mark, _ = own.Decimal()
	p.mark = cmp.Or(doc.Decimal, p.mark)
	v.nameColumns()
	v.findDirections()
	for _, c := range v.columns {
		switch {
		case c.role.isLabel():
			p.labels = append(p.labels, c)
		case c.role == Metric:
			p.measures = append(p.measures, newMeasure(c, v.decimalMark(doc, c, own, marks)))
		}
		if why := c.whyIgnored(); why != "" {
			p.ignored = append(p.ignored, dataset.Ignored{Name: strings.Clone(c.header), Why: why})
		}
		switch {
		case c.role == counter, c.role == Dimension && c.index < 4 && c.isNumeric() && c.lists == 0:
			p.ordinals = append(p.ordinals, c)
		case c.role == status:
			p.outcomes = append(p.outcomes, len(p.labels)-1)
		case c.role == runCount:
			p.runs = c
		case c.isChecksumOfWork():
			p.checksum = c
		case c.isUnread():
			doc.Problems.Add(doc.At(v.sheet.Line).Warnf("column %q not read: %s", c.header, whyCompound))
		}
	}
	if unread := v.find((*column).isUnread); unread != nil && len(p.measures) == 1 && p.measures[0].index == 0 {
		// The first column then more likely names the rows.
		doc.Problems.Add(doc.At(v.sheet.Line).Errorf("no results found in %q: %s", unread.header, whyCompound).
			WithHint("give each figure a column of its own"))
	}
	for i, m := range p.measures {
		p.measures[i].outcomes = slice.Filter(p.outcomes, func(at int) bool { return p.labels[at].concerns(m.column) })
	}
	p.markMinorMetrics()
	p.markTestLength()
	p.markUnfilled()
	p.markRestated()
	p.markTraffic()
	return p
}

func (c *column) whyIgnored() string {
	switch {
	case c.header == "", c.role == Metric, c.role == unitName, c.role == metricName:
		return ""
	case c.role == spread && c.of != nil:
		return "read as the " + c.of.summary.kind.String() + " of " + c.of.metric.Name
	case c.role.isLabel() && c.role != status:
		return ""
	}
	return c.why
}

// isUnread reports whether a column is left out, though it seems to hold results.
func (c *column) isUnread() bool {
	if c.role != Ignored || !c.isWeighed {
		return false
	}
	startsWithFigure := c.first != "" && literal.IsDigit(c.first[0])
	return c.isText() && 2*c.compounds > c.texts && !c.isNote() && c.origin == layout.OwnHeader &&
		(c.survey.sheet.IsGrid() || startsWithFigure)
}

// nameColumns names those that have no header, and tells apart those that have the same.
func (v *survey) nameColumns() {
	uses := map[string]int{}
	var metrics []*column
	for _, c := range v.columns {
		if c.role == Metric {
			metrics = append(metrics, c)
		} else if !c.role.isLabel() {
			continue
		}
		switch {
		case c.index == 0 && c.role == Dimension && c.isText() && strings.Contains(c.header, "="):
			c.header = dataset.Benchmark // the corner describes the run, and would differ in the next
		case c.header != "":
		case c.role == Metric:
			c.header, c.metric.Name = unnamed, unnamed
		case c.isNumeric():
			c.header = "param"
		default:
			c.header = dataset.Benchmark
		}
		uses[c.header]++
		if uses[c.header] == 1 {
			continue
		}
		for slices.Contains(v.sheet.Names, c.header+" "+strconv.Itoa(uses[c.header])) {
			uses[c.header]++
		}
		suffix := " " + strconv.Itoa(uses[c.header])
		c.header, c.metric.Name = c.header+suffix, c.metric.Name+suffix
	}
	// "size (KB)" and "size (%)" cannot both be "size".
	clear(uses)
	for _, c := range metrics {
		if c.repeat == 0 {
			uses[c.metric.Name]++
		}
	}
	for _, c := range metrics {
		if uses[c.metric.Name] > 1 && !c.isRun {
			c.metric.Name = c.header
		}
	}
}

func newMeasure(c *column, mark byte) measure {
	m := measure{column: c, mark: mark, kind: dataset.Unstated}
	m.isInHours, m.isPace = isInHours(c), c.isPace()
	m.directions = c.survey.directionsOf(c)
	c.metric.Why = c.why
	c.metric.Guess = cmp.Or(c.guess, c.metric.Guess)
	if kind, _ := spreadKind(vocabulary.Split(c.header)); kind != dataset.NoError {
		m.kind = kind
	}
	if name, _, found := literal.CutPlusMinus(c.metric.Name); found && name != "" {
		c.metric.Name = name
	}
	return m
}

func isInHours(c *column) bool {
	header := strings.ToLower(c.header)
	factor, isTime := c.metric.Unit.To(unit.Parse("hours"))
	return isTime && factor == 1 || strings.Contains(header, "h:mm") && !strings.Contains(header, ":ss")
}

// noteAssumptions records what a row outside the survey must agree with, for the roles to hold for it.
func (p *plan) noteAssumptions(v *survey) {
	const few = 8
	for _, c := range v.columns {
		if c.role == Ignored && c.isNote() {
			p.notes = append(p.notes, c.index)
		}
		// Another value could show a column to be a setting, or a flag to be a count.
		isDoubtful := c.isWeighed && c.isNumeric() && c.role != Dimension && c.spaced().rarest >= few
		if c.role != unvarying && !(isDoubtful && c.spaced().distinct <= few) {
			continue
		}
		closed := closedColumn{index: c.index}
		for _, r := range v.rows {
			if cell := r.Cells[c.index]; len(closed.cells) < 2*few && !slices.Contains(closed.cells, cell) {
				closed.cells = append(closed.cells, cell)
			}
		}
		p.closed = append(p.closed, closed)
	}
	first := v.columns[0]
	p.mayMerge = v.sheet.IsGrid() && len(v.columns) > 1 && first.role.isLabel() && first.spans().mayBeMerged()
}
