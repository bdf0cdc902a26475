package gobench

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

var standardUnits = []string{"ns/op", "B/op", "allocs/op", "MB/s"}

// MetricOf returns the metric that a unit in a result line stands for.
func MetricOf(unitName string) dataset.Metric {
	m := dataset.NewMetric(unitName, unitName)
	switch unitName {
	case "ns/op", "sec/op":
		m.Name = harness.Time
	case "B/op":
		m.Name, m.Exact = harness.Memory, true
	case "allocs/op":
		m.Name, m.Exact = harness.Allocs, true
	case "MB/s", "B/s":
		m.Name = harness.Throughput
	}
	return m
}

func parseValue(word string) (float64, bool) {
	if v, ok := number.Parse(word, '.'); ok {
		return v, true
	}
	return math.NaN(), word == "NaN" || word == "+Inf" || word == "-Inf"
}

// isPlaceholder reports whether a NaN or an infinity shows that the work failed. A custom metric
// is NaN where there was nothing to measure, and a score can truly be infinite.
func isPlaceholder(word string, c *dataset.Column) bool {
	return c.Name == harness.Time || word != "NaN" && (c.Better == unit.Lower || c.TakesTime())
}

// results is a table in the making. What a name means depends on the names around it, so until
// finish a row's case is only the number of its entry.
type results struct {
	doc        *source.Document
	sheet      *harness.Sheet
	table      *dataset.Table
	entries    []entry
	columns    map[columnKey]*dataset.Column // by unit
	lastRow    []*dataset.Column             // the columns of the row before, which most rows share
	firstRows  []int                         // of the invocations that a header or a trailer sets apart
	unitLines  [][]string
	notes      []note
	gaps       []gap
	lone       quotient        // of the latest row, until the next shows whether it is a repeat
	logKeys    map[string]bool // of "key: value" lines that a benchmark printed
	hasTrailer bool
}

// An entry is a name as printed, and the settings that it was printed under.
type entry struct {
	batch   *batch
	name    string
	variant string // benchstat's column, or a side of a diff
}

// A gap is a custom metric's NaN, which is a failure only if the baseline has a number there.
type gap struct {
	row    int
	column *dataset.Column
}

// A note is a line that is go test's only if the file turns out to hold its results.
type note struct {
	line int
	role source.Role
}

func newResults(doc *source.Document, format string) *results {
	sheet := harness.NewSheet(doc, format)
	return &results{doc: doc, sheet: sheet, table: sheet.Table,
		columns: map[columnKey]*dataset.Column{}, logKeys: map[string]bool{}}
}

func (r *results) note(n int, role source.Role) { r.notes = append(r.notes, note{n, role}) }

// number returns the number of an entry, adding it if need be.
func (r *results) number(e entry) dataset.CaseID {
	if last := len(r.entries) - 1; last >= 0 && r.entries[last] == e {
		return dataset.CaseID(last)
	}
	b, id := e.batch, dataset.CaseID(len(r.entries))
	b.isUsed = true
	n, isNew := b.index.Intern(dataset.HashText(e.name), func(n uint32) bool { return b.names[n] == e.name })
	if isNew {
		b.names, b.entries = append(dataset.Reserve(b.names, 1), e.name), append(dataset.Reserve(b.entries, 1), id)
	} else if r.entries[b.entries[n]] == e {
		return b.entries[n]
	}
	r.entries, b.entries[n] = append(dataset.Reserve(r.entries, 1), e), id
	return id
}

type columnKey struct {
	unit    string
	isFirst bool
}

// column returns the column for the unit of a row's i'th figure.
func (r *results) column(i int, unitName string) *dataset.Column {
	if i < len(r.lastRow) && r.lastRow[i].Unit.Name == unitName {
		return r.lastRow[i]
	}
	key := columnKey{unitName, i == 0}
	c := r.columns[key]
	if c == nil {
		m := MetricOf(unitName)
		// The first figure is the time, in whatever unit. After it, another is a custom metric.
		if key.isFirst && m.Unit.Base == unit.Seconds && strings.HasSuffix(unitName, "/op") {
			m.Name = harness.Time
		}
		c = r.table.Column(m)
		r.columns[key] = c
	}
	r.lastRow = append(r.lastRow[:i], c)
	return c
}

// reserve makes room for more rows like the first, since most lines of a long file are results.
func (r *results) reserve(rows int) {
	t := r.table
	t.Cases, t.Lines = slices.Grow(t.Cases, rows), slices.Grow(t.Lines, rows)
	for _, c := range t.Columns[:min(len(t.Columns), len(standardUnits))] {
		c.Reserve(rows)
	}
}

func (r *results) finish() {
	r.lone.keep()
	// Any Go program may panic, so that alone does not show that the file is go test's.
	isGoTest := r.hasTrailer || slices.ContainsFunc(r.entries, func(e entry) bool {
		return e.name != harness.WholeRun || e.batch.settings != batch{}.settings
	})
	if r.table.Len() == 0 || !isGoTest {
		*r.table = dataset.Table{}
		return
	}
	for _, n := range r.notes {
		if r.doc.IsFree(n.line) {
			r.doc.Claim(n.line, n.role)
		}
	}
	for _, words := range r.unitLines {
		for _, c := range r.table.Columns {
			if c.Unit.Name == words[0] || c.Name == harness.Time && unit.Parse(words[0]) == unit.Parse("sec/op") {
				describe(&c.Metric, words[1:])
			}
		}
	}
	// Before Go 1.9 only the closing "ok" line named the package.
	first := r.entries[0].batch.trailer
	useTrailers := slices.ContainsFunc(r.entries, func(e entry) bool { return e.batch.trailer != first && e.batch.trailer != "" })
	cases := make([]dataset.CaseID, len(r.entries))
	r.table.ReserveCases(len(cases))
	var labels []dataset.Label
	for i, e := range r.entries {
		if useTrailers && e.batch.trailer != "" {
			e.batch.settings[pkgSetting] = e.batch.trailer
		}
		labels = r.appendCustom(e.appendLabels(labels[:0]), e.batch)
		if cases[i] = r.table.Case(labels...); harness.TooWide(r.doc, r.table, int(r.table.Lines[0])) {
			break
		}
	}
	for row, id := range r.table.Cases {
		r.table.Cases[row] = cases[id]
	}
	r.markInvocations()
	r.sheet.Close()
	for _, g := range r.gaps {
		t := r.table
		t.Gaps = append(t.Gaps, dataset.Gap{Labels: t.Labels(t.Cases[g.row]), Line: int(t.Lines[g.row]), Header: g.column.Name})
	}
}

// endInvocation notes that the next row is from another start of the test binary.
func (r *results) endInvocation() {
	if row, n := r.table.Len(), len(r.firstRows); n == 0 || r.firstRows[n-1] != row {
		r.firstRows = append(r.firstRows, row)
	}
}

// markInvocations gives one number to the repeats that -count prints on end. A benchmark that comes
// back after others is from another invocation, even if the lines between the two were cut.
func (r *results) markInvocations() {
	t, firstRows := r.table, r.firstRows
	t.Invocations = make([]dataset.Invocation, t.Len())
	var n dataset.Invocation
	for row, c := range t.Cases {
		isFirst := len(firstRows) > 0 && firstRows[0] == row
		if isFirst {
			firstRows = firstRows[1:]
		}
		if isFirst || row == 0 || c != t.Cases[row-1] {
			n++
		}
		t.Invocations[row] = n
	}
}
