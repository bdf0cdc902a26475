package bdn

import (
	"html"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Summary is the summary table, as Markdown or CSV, with or without the log above it.
var Summary = source.Format{Name: summaryName, Read: readSummary, Detect: harness.Mentions("Mean", "Median", logStart)}

const summaryName = "BenchmarkDotNet summary"

func readSummary(doc *source.Document) {
	t := harness.NewSheet(doc, summaryName)
	log := logReader{doc: doc}
	units, ignored := map[string]unit.Unit{}, map[string]bool{}
	for n, line := range doc.FreeLines() {
		if s := findSummary(doc, n, line, units); s != nil {
			s.write(t, &log, ignored)
			log.summarised()
		} else {
			log.read(n, line)
		}
	}
	log.writeUnsummarised(t)
	t.Close()
}

// A summary is one table.
type summary struct {
	doc       *source.Document
	header    harness.Header
	names     []string
	units     []string // from headers such as "Mean [ns]"
	firstStat int
	centre    int // Mean or, in old reports, Median
	rows      []summaryRow
	decimal   byte
	parsed    map[string]unit.Unit // by name, for the whole document
}

type summaryRow struct {
	line  int
	cells []string
}

// split cuts a line at the header's separator or, if it has none, at wide gaps.
func (s *summary) split(line string) []string {
	cells := make([]string, 0, len(s.names))
	if line = harness.Uncomment(line); len(s.header.Names) > 1 {
		cells = s.header.Split(cells, line)
	} else {
		for _, f := range grid.Fields(nil, line, 2) {
			cells = append(cells, f.Text)
		}
	}
	// A remark may follow a row's closing pipe.
	if s.names != nil && len(cells) == len(s.names)+1 && s.header.Separator == '|' && !grid.IsClosed(line) {
		cells = cells[:len(s.names)]
	}
	for i, cell := range cells {
		cells[i] = html.UnescapeString(grid.Plain(cell))
	}
	return cells
}

// findSummary claims the table whose header is line n, if it is BenchmarkDotNet's.
func findSummary(doc *source.Document, n int, line string, units map[string]unit.Unit) *summary {
	if !strings.Contains(line, "Mean") && !strings.Contains(line, "Median") {
		return nil
	}
	s := &summary{doc: doc, header: harness.ParseHeader(harness.Uncomment(line)), parsed: units}
	if !s.readHeader(s.split(line)) {
		return nil
	}
	last := n
	for at := n + 1; doc.IsFree(at) && at <= last+maxGap; at++ {
		cells := s.split(doc.Line(at))
		isRow := len(cells) > s.centre && s.holdsTime(cells[s.centre])
		switch {
		case strings.TrimSpace(doc.Line(at)) == "":
			continue
		case harness.IsBlank(cells), grid.IsRule(harness.Uncomment(doc.Line(at))):
		case isRow && (at == last+1 || len(cells) == len(s.names)), at == last+1 && s.isDamagedRow(cells):
			s.rows = append(dataset.Reserve(s.rows, 1), summaryRow{at, cells})
		default:
			return s.claim(n, last)
		}
		last = at
	}
	return s.claim(n, last)
}

// isDamagedRow reports whether a line that holds no mean still continues the table.
func (s *summary) isDamagedRow(cells []string) bool {
	return len(s.rows) > 0 && 2*len(cells) > len(s.names) && !slices.Contains(cells, s.names[s.centre])
}

// maxGap lets a table go on past a blank line or two.
const maxGap = 3

func (s *summary) claim(first, last int) *summary {
	if len(s.rows) == 0 {
		return nil
	}
	for n := first; n <= last; n++ {
		s.doc.Claim(n, source.Header)
	}
	return s
}

func (s *summary) readHeader(cells []string) bool {
	s.names, s.units = cells, make([]string, len(cells))
	for i, cell := range cells {
		s.names[i], s.units[i], _ = strings.Cut(strings.TrimSuffix(cell, "]"), " [")
	}
	s.firstStat = slices.IndexFunc(s.names, func(name string) bool { return slices.Contains([]string{"Mean", "Median", "Error", "StdDev"}, name) })
	if s.centre = slices.Index(s.names, "Mean"); s.centre < 0 {
		s.centre = slices.Index(s.names, "Median")
	}
	return s.centre >= 0 && (s.firstStat > 0 || slices.Contains(s.names, "Method")) && len(cells) <= harness.MaxWidth &&
		(slices.Contains(s.names, "Method") || slices.Contains(s.names, "Error") && slices.Contains(s.names, "StdDev"))
}

func (s *summary) holdsTime(cell string) bool {
	figure, u := s.cutUnit(s.centre, cell)
	return cell == "NA" || u.Base == unit.Seconds && figure != "" && !strings.ContainsAny(figure, "±()")
}

// cutUnit splits "1,522.8 us" into its figure and its unit.
func (s *summary) cutUnit(column int, cell string) (figure string, u unit.Unit) {
	end := len(cell)
	for end > 0 && !harness.StartsWithDigit(cell[end-1:]) {
		end--
	}
	name := strings.TrimSpace(cell[end:])
	if name == "" {
		name = s.units[column]
	}
	if u, ok := s.parsed[name]; ok {
		return cell[:end], u
	}
	u = unit.ParseBinary(name)
	if !u.Known() && len(name) > 1 && strings.HasSuffix(name, "s") && (name[0] == '?' || name[0] >= 0x80) {
		// The console could not show the mu.
		u = unit.Parse("μs")
	}
	s.parsed[name] = u
	return cell[:end], u
}

func (s *summary) quantity(column int, cell string) (harness.Figure, unit.Unit, bool) {
	text, u := s.cutUnit(column, cell)
	figure, ok := harness.ParseFigure(text, s.decimal, u.Name)
	return figure, u, ok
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
