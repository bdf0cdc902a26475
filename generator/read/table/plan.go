package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A plan says how to read each row of a sheet. It does not change once made, so goroutines share it.
type plan struct {
	sheet    *sheet
	labels   []*column
	measures []measure
	ignored  []dataset.Ignored
	ordinals []*column // columns of numbers in which "mean" or "warmup" can mark a row
	fixed    []*column // columns left out only because they never change
	runs     *column
	mark     byte
}

// A measure is a column of values, and the columns that qualify it.
type measure struct {
	*column
	mark        byte
	kind        dataset.ErrorKind // of a "±" within a cell
	failures    bool              // -1 stands for a run that failed
	name, units *column           // in a long table
}

// newPlan follows a survey's roles. The marks are those of the whole file.
func newPlan(doc *source.Document, v *survey, marks number.Marks) *plan {
	p := &plan{sheet: v.sheet}
	own := v.marks()
	for _, c := range v.columns {
		marks.Add(c.marks)
	}
	p.mark, _ = own.Decimal()
	p.mark = cmp.Or(doc.Decimal, p.mark)
	v.nameColumns()
	for _, c := range v.columns {
		switch {
		case c.role.isLabel():
			p.labels = append(p.labels, c)
		case c.role == metric:
			p.measures = append(p.measures, v.measure(c, v.decimalMark(doc, c, own, marks)))
		case c.role == unitName, c.role == metricName, c.header == "":
		default:
			p.ignored = append(p.ignored, dataset.Ignored{Name: strings.Clone(c.header), Why: c.why})
		}
		switch {
		case c.role == counter, c.role == dimension && c.index < 4 && c.isNumeric() && c.lists == 0:
			p.ordinals = append(p.ordinals, c)
		case c.role == unvarying:
			p.fixed = append(p.fixed, c)
		case c.role == runCount:
			p.runs = c
		case c.why == whyCompound && v.sheet.style != nil:
			doc.Problems.Add(doc.At(v.sheet.line).Warnf("column %q not read: %s", c.header, c.why))
		}
	}
	p.markMinorMetrics()
	return p
}

// nameColumns names those that have no header, and tells apart those that have the same.
func (v *survey) nameColumns() {
	uses := map[string]int{}
	for _, c := range v.columns {
		if c.role != metric && !c.role.isLabel() {
			continue
		}
		switch {
		case c.header != "":
		case c.role == metric:
			c.header, c.metric.Name = "value", "value"
		case c.isNumeric():
			c.header = "param"
		default:
			c.header = dataset.Benchmark
		}
		if uses[c.header]++; uses[c.header] > 1 {
			for slices.Contains(v.sheet.names, c.header+" "+strconv.Itoa(uses[c.header])) {
				uses[c.header]++
			}
			suffix := " " + strconv.Itoa(uses[c.header])
			c.header, c.metric.Name = c.header+suffix, c.metric.Name+suffix
		}
	}
	// "size (KB)" and "size (%)" cannot both be "size".
	clear(uses)
	metrics := v.withRole(metric)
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

func (v *survey) measure(c *column, mark byte) measure {
	m := measure{column: c, mark: mark, kind: dataset.Unstated, failures: c.marksFailures()}
	c.metric.Why = c.why
	if kind, _ := spreadKind(wordsOf(c.header)); kind != dataset.NoError {
		m.kind = kind
	}
	if name, _, found := cutPlusMinus(c.metric.Name); found && name != "" {
		c.metric.Name = name
	}
	for _, other := range v.columns {
		switch {
		case other.why != c.header:
		case other.role == metricName:
			m.name = other
		case other.role == unitName:
			m.units = other
		}
	}
	return m
}

// decimalMark takes the nearest evidence: the column's own, its table's, then the whole file's.
// Where there is none and it matters, it reports an error.
func (v *survey) decimalMark(doc *source.Document, c *column, table, file number.Marks) byte {
	if doc.Decimal != 0 && (v.sheet.format != jsonFormat || c.marks.Ambiguous != "") {
		return doc.Decimal
	}
	for _, marks := range [...]number.Marks{c.marks, table, file} {
		if marks.Proven() {
			mark, _ := marks.Decimal()
			return mark
		}
	}
	// Beside a whole 987, a 1,234 is a thousand more and not a thousandth of it.
	if c.marks.Ambiguous == "" || slices.ContainsFunc(v.columns, func(c *column) bool {
		return c.role == metric && c.marks.Ambiguous != "" && c.hundreds > 0
	}) {
		return '.'
	}
	text := c.marks.Ambiguous
	at := slices.IndexFunc(v.rows, func(r row) bool { return strings.Contains(r.cells[c.index], text) })
	doc.Problems.Add(doc.At(v.rows[at].line).
		Errorf("%q could be %s or %s, and no other number in the file settles it", text,
			strings.ReplaceAll(text, ",", ""), strings.ReplaceAll(text, ",", ".")).
		WithHint(`if commas group thousands, set decimal = "." in the config or pass --decimal . (otherwise ",")`))
	return '.'
}

// markMinorMetrics folds away extremes and percentiles that stand beside a mean or median,
// and those too where the runs themselves are given.
func (p *plan) markMinorMetrics() {
	hasRuns := slices.ContainsFunc(p.measures, func(m measure) bool { return m.isRun })
	if !hasRuns && !slices.ContainsFunc(p.measures, func(m measure) bool { return m.words.any(centreWords) }) {
		return
	}
	for _, m := range p.measures {
		m.metric.Minor = m.words.are(extremeWords) || m.words.endIn(extremeWords) || hasRuns && !m.isRun && m.words.any(centreWords)
	}
}

// fillMergedCells gives the blank cells at the start of a row the labels above them.
func (p *plan) fillMergedCells(rows []row) {
	for i := 1; i < len(rows) && p.sheet.style != nil; i++ {
		for at, c := range p.labels {
			if c.index != at || rows[i].cells[at] != "" {
				break
			}
			rows[i].cells[at] = rows[i-1].cells[at]
		}
	}
}
