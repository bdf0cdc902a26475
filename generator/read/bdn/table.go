package bdn

import (
	"html"
	"slices"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/sheet"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Summary is the summary table, as Markdown or CSV, with or without the log above it.
var Summary = source.Format{Name: summaryName, Read: readSummary, Detect: sheet.Mentions("Mean", "Median", logStart)}

const summaryName = "BenchmarkDotNet summary"

func readSummary(doc *source.Document) {
	t := doc.NewTable(summaryName, "")
	log := logReader{doc: doc}
	for n, line := range doc.FreeLines() {
		if s := findSummary(doc, n, line); s != nil {
			s.write(t, &log)
			log.summarised()
		} else {
			log.read(n, line)
		}
	}
	log.writeUnsummarised(t)
	harness.Sections(doc, t)
}

// A summary is one table. The columns before its first statistic describe the benchmark.
type summary struct {
	doc       *source.Document
	names     []string
	units     []string // from headers such as "Mean [ns]"
	firstStat int
	centre    int // Mean or, in old reports, Median
	rows      []summaryRow
	decimal   byte
}

type summaryRow struct {
	line  int
	cells []string
}

// split cuts a line at pipes, at another separator, or where it is a space, at wide gaps.
func split(line string, separator byte) []string {
	var cells []string
	line = harness.Uncomment(line)
	switch separator {
	case '|':
		cells = grid.Pipes(nil, line)
	case ' ':
		for _, f := range grid.Fields(nil, line, 2) {
			cells = append(cells, f.Text)
		}
	default:
		cells, _ = grid.Split(nil, line, separator)
	}
	for i, cell := range cells {
		cells[i] = html.UnescapeString(grid.Plain(cell))
	}
	return cells
}

// findSummary claims the table whose header is line n, if it is BenchmarkDotNet's.
func findSummary(doc *source.Document, n int, line string) *summary {
	if !strings.Contains(line, "Mean") && !strings.Contains(line, "Median") {
		return nil
	}
	separator := byte(' ')
	if i := strings.IndexAny(strings.TrimSpace(line), "\t,;"); grid.HasPipe(line) {
		separator = '|'
	} else if i >= 0 {
		separator = strings.TrimSpace(line)[i]
	}
	s := &summary{doc: doc}
	if !s.readHeader(split(line, separator)) {
		return nil
	}
	last := n
	for doc.IsFree(last+1) && (separator == ' ' && strings.Contains(doc.Line(last+1), "  ") ||
		separator != ' ' && strings.IndexByte(doc.Line(last+1), separator) >= 0 || grid.IsRule(harness.Uncomment(doc.Line(last+1)))) {
		last++
		cells := split(doc.Line(last), separator)
		if grid.IsRule(harness.Uncomment(doc.Line(last))) || !slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
			continue
		}
		if len(s.rows) > 0 && slices.Contains(cells, s.names[s.centre]) {
			last--
			break
		}
		s.rows = append(s.rows, summaryRow{last, cells})
		if len(s.rows) == 1 && (len(cells) <= s.centre || !s.holdsTime(cells[s.centre])) {
			return nil
		}
	}
	if len(s.rows) == 0 {
		return nil
	}
	for at := n; at <= last; at++ {
		doc.Claim(at, source.Header)
	}
	return s
}

func (s *summary) readHeader(cells []string) bool {
	for _, cell := range cells {
		name, unitName, _ := strings.Cut(strings.TrimSuffix(cell, "]"), " [")
		s.names, s.units = append(s.names, name), append(s.units, unitName)
	}
	s.firstStat = slices.IndexFunc(s.names, func(name string) bool { return slices.Contains([]string{"Mean", "Median", "Error", "StdDev"}, name) })
	if s.centre = slices.Index(s.names, "Mean"); s.centre < 0 {
		s.centre = slices.Index(s.names, "Median")
	}
	return s.centre > 0 && s.firstStat > 0 &&
		(slices.Contains(s.names, "Method") || slices.Contains(s.names, "Error") && slices.Contains(s.names, "StdDev"))
}

func (s *summary) holdsTime(cell string) bool {
	figure, u := s.cutUnit(s.centre, cell)
	return cell == "NA" || u.Base == unit.Seconds && figure != "" && !strings.ContainsAny(figure, "±()")
}

// cutUnit splits "1,522.8 us" into its figure and its unit.
func (s *summary) cutUnit(column int, cell string) (figure string, u unit.Unit) {
	end := strings.LastIndexAny(cell, "0123456789") + 1
	name := strings.TrimSpace(cell[end:])
	if name == "" {
		name = s.units[column]
	}
	u = unit.ParseBinary(name)
	if !u.Known() && len(name) > 1 && strings.HasSuffix(name, "s") && (name[0] == '?' || name[0] >= 0x80) {
		// The console could not show the mu.
		u = unit.Parse("μs")
	}
	return cell[:end], u
}

func (s *summary) quantity(column int, cell string) (float64, unit.Unit, bool) {
	figure, u := s.cutUnit(column, cell)
	v, ok := number.Parse(figure, s.decimal)
	return v, u, ok
}

func (s *summary) findDecimal() {
	if s.decimal = s.doc.Decimal; s.decimal != 0 {
		return
	}
	var marks number.Marks
	for _, row := range s.rows {
		for i := s.firstStat; i < min(len(row.cells), len(s.names)); i++ {
			figure, _ := s.cutUnit(i, row.cells[i])
			marks.See(figure)
		}
	}
	var settled bool
	if s.decimal, settled = marks.Decimal(); !settled {
		s.doc.Warn(s.rows[0].line, `the comma in "`+marks.Ambiguous+`" was read as grouping thousands; if it is a decimal mark, set decimal = ","`)
	}
}
