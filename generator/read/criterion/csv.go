package criterion

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A csvLayout says where a header has its columns. Old versions have no unit.
type csvLayout struct {
	harness.Header
	name                    [3]int // the group, the function and its argument
	total, iterations, unit int
}

// mentionsIterations finds the header, however a spreadsheet or its user has re-cased it.
func mentionsIterations(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "iteration_count") || strings.Contains(text, "iteration count")
}

func csvHeader(line string) *csvLayout {
	if !mentionsIterations(line) {
		return nil
	}
	h := harness.ParseHeader(line)
	l := &csvLayout{Header: h, name: [3]int{h.Index("group"), h.Index("function"), h.Index("value")},
		total:      max(h.Index("sample_measured_value"), h.Index("sample_time_nanos")),
		iterations: h.Index("iteration_count"), unit: h.Index("unit")}
	if min(l.total, l.iterations, slices.Min(l.name[:])) < 0 {
		return nil
	}
	return l
}

// A series is the samples of one benchmark so far.
type series struct {
	sample
	name, unit string
	line       int
}

func (x *series) end(s *harness.Sheet) {
	if x.line > 0 && !x.add(s, x.line, x.name, x.unit) {
		s.Doc.Damaged(x.line, harness.Unreadable)
	}
	*x = series{}
}

func readCSV(doc *source.Document) {
	s := harness.NewSheet(doc, csvName)
	var layout *csvLayout
	var open series
	var cells []string
	for n, line := range doc.FreeLines() {
		if found := csvHeader(line); found != nil {
			open.end(s)
			layout = found
			doc.Claim(n, source.Header)
			continue
		}
		if layout == nil {
			continue
		}
		cells = layout.Split(cells[:0], line)
		switch {
		case len(cells) < 2 || harness.IsBlank(cells):
		case len(cells) != len(layout.Names):
			doc.Damaged(n, harness.Ragged)
		default:
			layout.readRow(s, &open, n, cells)
		}
	}
	open.end(s)
	s.Close()
}

func (l *csvLayout) readRow(s *harness.Sheet, open *series, n int, cells []string) {
	decimal := byte('.')
	if l.Separator == ';' && strings.Contains(cells[l.total], ",") {
		decimal = ','
	}
	total, hasTotal := number.Parse(cells[l.total], cmp.Or(s.Doc.Decimal, decimal))
	iterations, _ := number.Parse(cells[l.iterations], cmp.Or(s.Doc.Decimal, decimal))
	// Samples never get shorter, so a last count that did has lost some digits.
	isCut := s.Doc.Unterminated(n) && len(open.Iterations) > 0 && iterations < open.Iterations[len(open.Iterations)-1]
	switch {
	case isCut:
		s.Doc.Damaged(n, harness.CutShort)
		return
	case !hasTotal || iterations < 1:
		s.Doc.Damaged(n, harness.Unreadable)
		return
	}
	parts := []string{cells[l.name[0]], cells[l.name[1]], cells[l.name[2]]}
	name := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
	if open.line == 0 || name != open.name {
		open.end(s)
		open.name, open.unit, open.line = name, nanoseconds, n
		if l.unit >= 0 {
			open.unit = cells[l.unit]
		}
	}
	open.Totals, open.Iterations = append(open.Totals, total), append(open.Iterations, iterations)
	s.Doc.Claim(n, source.Result)
}
