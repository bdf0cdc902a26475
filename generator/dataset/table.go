// Package dataset holds measurements in columns: a table of rows, each with an interned case,
// a source line and one number for each metric. It knows no file format and no statistics.
package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A CaseID numbers a table's distinct sets of labels, in order of first appearance.
type CaseID uint32

// A Label is the value of one dimension. An empty Value is the same as no label.
type Label struct {
	Name, Value string
	// Context marks a circumstance of the run, such as the CPU or a section's title.
	// It does not block pairing while it is constant within each side of a comparison.
	Context bool
}

// A Dimension is something that tells cases apart.
type Dimension struct {
	Name    string
	Context bool           // see Label
	Why     string         // the reader's reason, where it had to guess the column's role
	Guess   string         // see Metric
	Values  []string       // in order of first appearance; Values[0] is "", for cases that lack it
	codes   Vector[uint32] // by case, into Values
	index   Index
	last    uint32     // the code interned last
	sizes   *sizeSplit // nil unless it belongs to a table
	concealment
}

// Code returns the index in d.Values of the value that case c has.
func (d *Dimension) Code(c CaseID) uint32 { return d.codes.At(int(c)) }

// Value returns the value that case c has, or "".
func (d *Dimension) Value(c CaseID) string { return d.Values[d.Code(c)] }

// CodeOf returns the index of a value in d.Values, or 0 if it is not there.
func (d *Dimension) CodeOf(value string) uint32 {
	code, _ := d.index.Find(HashText(value), func(n uint32) bool { return d.Values[n] == value })
	return code
}

func (d *Dimension) intern(value string) uint32 {
	// Most dimensions keep one value for many cases on end.
	if d.Values != nil && d.Values[d.last] == value {
		return d.last
	}
	code, isNew := d.index.Intern(HashText(value), func(n uint32) bool { return d.Values[n] == value })
	if d.last = code; isNew {
		// The clone lets go of the file that the value was cut from.
		d.Values = append(Reserve(d.Values, 1), strings.Clone(value))
	}
	return code
}

// A Source is a file that rows were read from.
type Source struct {
	Name     string // as the user gave it
	Public   string // a name fit to publish, free of the build machine's folders
	SHA256   string // of the bytes as stored, in hex; empty unless asked for
	Citation Citation
	Omits    Omission
	Unread   int  // the first line with a result that could not be read, or 0
	IsRound  bool // `run` saved it, so the sides are known to have taken turns
	// Complaints are the lines of the rows whose program printed an error as it ended, with no exit status to go by.
	Complaints []int32
}

// A Citation says what the line of a row leads to.
type Citation uint8

const (
	ByLine   Citation = iota // its values
	ByRecord                 // the start of a record of several lines, as in indented JSON
	ByFile                   // nothing that a reader could look up, as in a binary file or a folder
)

// An Ignored is a column or field that was read as neither a dimension nor a metric.
type Ignored struct{ Name, Why string }

// Reasons for a column's role that later stages go by.
const (
	EmptyColumn = "empty"             // so it is ignored
	AsAsked     = "as asked"          // by the config or a flag
	DatesRows   = "dates the history" // though it is not named as a date
)

// MaxGaps keeps a sparse table, which is nearly all gaps, from costing rows times columns.
const MaxGaps = 1000

// A Gap is a time that a table leaves blank, or a NaN. Only another file can show that it is a failure.
type Gap struct {
	Labels []Label
	Line   int
	Header string // of its column
}

// Checksums are what a home-made table gives as proof that its work was done.
type Checksums struct {
	Header string
	ByCase map[CaseID]string
}

// VariedChecksum stands for the checksum of a case whose runs disagree.
const VariedChecksum = "varied"

// A Table is a set of rows. Rows with the same case are repeats of one measurement.
// The zero Table is empty and ready to fill.
type Table struct {
	Title       string // the heading that it stood under, if any
	Format      string // the reader that made it; for people, not for later stages
	Ranked      bool   // its benchmarks are meant to be set against each other, as hyperfine's commands are
	Description string // the file that describes that format, if one does
	// HasSemicolons says that they separate its cells, as where the decimal mark is a comma.
	HasSemicolons bool

	Dimensions []*Dimension
	Columns    []*Column
	Ignored    []Ignored
	Gaps       []Gap
	Checksums  *Checksums // nil if it has none
	Profiles   []Profile
	Window     *Window // of a profile whose amounts grow with its length; otherwise nil

	Cases []CaseID // by row
	Lines []int32  // by row, from 1
	// Invocations says which start of the tool each row came from. Rows past its end are Independent.
	Invocations []Invocation

	Sources  []*Source
	SourceOf []uint32 // by row, into Sources; nil while there is one source

	caseIndex Index
	codes     []uint32 // scratch for Case
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Cases) }

// CaseCount returns the number of cases. Some may have no rows.
func (t *Table) CaseCount() int { return t.caseIndex.Len() }

// ReserveCases makes room for n cases in all.
func (t *Table) ReserveCases(n int) { t.caseIndex.Reserve(n) }

// Source returns the file that a row came from.
func (t *Table) Source(row int) *Source {
	if t.SourceOf == nil {
		return t.Sources[0]
	}
	return t.Sources[t.SourceOf[row]]
}

// Case interns a set of labels, adding the dimensions that are new. Order does not matter, and
// a later label overrides an earlier one of the same name. It costs a look-up for each
// label, so a reader of many rows should remember the result by the text that it came from.
func (t *Table) Case(labels ...Label) CaseID {
	t.codes = append(t.codes[:0], make([]uint32, len(t.Dimensions)+len(labels))...)
	for hint, l := range labels {
		if i := t.dimensionIndex(l, hint); i >= 0 {
			t.codes[i] = t.Dimensions[i].intern(l.Value)
		}
	}
	n, isNew := t.caseIndex.Intern(hashCodes(t.codes), func(n uint32) bool {
		return hasCodes(CaseID(n), t.Dimensions, t.codes)
	})
	c := CaseID(n)
	if !isNew {
		return c
	}
	for i, d := range t.Dimensions {
		if t.codes[i] != 0 {
			d.codes.Set(int(c), t.codes[i])
		}
	}
	return c
}

func hasCodes(c CaseID, dimensions []*Dimension, codes []uint32) bool {
	for i, d := range dimensions {
		if d.Code(c) != codes[i] {
			return false
		}
	}
	return true
}

// dimensionIndex finds or adds l's dimension, trying position hint first.
// It returns -1 rather than add a dimension for an empty label.
func (t *Table) dimensionIndex(l Label, hint int) int {
	if hint < len(t.Dimensions) && t.Dimensions[hint].Name == l.Name {
		return hint
	}
	i := slices.IndexFunc(t.Dimensions, func(d *Dimension) bool { return d.Name == l.Name })
	if i < 0 && l.Value != "" {
		t.AddDimension(l.Name, l.Context)
		return len(t.Dimensions) - 1
	}
	return i
}

// AddDimension adds a dimension ahead of its labels, which fixes its place in the order.
func (t *Table) AddDimension(name string, context bool) *Dimension {
	d := &Dimension{Name: strings.Clone(name), Context: context, sizes: &sizeSplit{}}
	d.intern("")
	t.Dimensions = append(t.Dimensions, d)
	return d
}

// Labels returns the labels that case c has, in the order of the dimensions.
func (t *Table) Labels(c CaseID) []Label {
	labels := make([]Label, 0, len(t.Dimensions))
	for _, d := range t.Dimensions {
		if value := d.Value(c); value != "" {
			labels = append(labels, Label{Name: d.Name, Value: value, Context: d.Context})
		}
	}
	return labels
}

// ContextOf returns those of a case's labels that are context.
func (t *Table) ContextOf(c CaseID) []Label {
	return slices.DeleteFunc(t.Labels(c), func(l Label) bool { return !l.Context })
}

// AddRow adds a row with no values yet and returns its index.
func (t *Table) AddRow(c CaseID, line int) int {
	t.Cases = append(t.Cases, c)
	t.Lines = append(t.Lines, int32(line))
	return len(t.Cases) - 1
}

// Column returns the column with m's name and unit, adding it if need be. A metric that a file
// prints in several units has a column for each, so values stay as they were written.
func (t *Table) Column(m Metric) *Column {
	for _, c := range t.Columns {
		if c.Name == m.Name && c.Unit == m.Unit {
			return c
		}
	}
	m.Name, m.Header = strings.Clone(m.Name), strings.Clone(m.Header)
	m.Unit.Name, m.Unit.Base = strings.Clone(m.Unit.Name), strings.Clone(m.Unit.Base)
	t.Columns = append(t.Columns, &Column{Metric: m})
	return t.Columns[len(t.Columns)-1]
}

// Line returns the line on which a row's value in column c stands.
func (t *Table) Line(row int, c *Column) int {
	if d := c.Summary(row); d != nil && d.Line != 0 {
		return d.Line
	}
	return int(t.Lines[row])
}

// Number returns the value that case c has, if that is a number.
func (d *Dimension) Number(c CaseID) (float64, bool) { return ParseLabel(d.Value(c)) }

// ParseLabel returns a dimension's value as a finite number, if it is one.
func ParseLabel(value string) (float64, bool) {
	if value == "" || value[0] > '9' {
		return 0, false
	}
	// An underscore groups the digits of 10_000, but not those of 3_10 or 31_12_2026.
	if last := strings.LastIndexByte(value, '_'); last >= 0 && len(value)-last != len("_000") {
		return 0, false
	}
	v, err := strconv.ParseFloat(value, 64)
	return v, err == nil && !math.IsInf(v, 0) && !math.IsNaN(v)
}
