package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// hasRows reports whether the header is one, which is so if rows follow that match it.
// It completes a header that takes two lines or lacks a name for the first column.
func (b *block) hasRows() bool {
	if len(b.fields) == 1 && b.style.gap > 0 && b.fields[0].Start == 0 {
		return false // a lone name, with no room for a column before it
	}
	n := b.next(b.line)
	if b.style.gap > 0 && n != 0 && shareKey(b.doc.Line(b.line), b.doc.Line(n)) {
		return false
	}
	isRuled := grid.IsRule(b.doc.Line(b.line + 1))
	if n == 0 || len(b.header) == 0 || !b.couldBeHeader(isRuled, n) || b.isBoxedTitle(b.line) {
		return false
	}
	n = b.completeHeader(n)
	if len(trimBlank(b.header)) < 2 {
		return false
	}
	b.findFractions(n)
	if b.couldBeChance(isRuled) {
		return b.hasPlainRows(n)
	}
	for tries := 0; n != 0 && tries < LookAhead; n, tries = b.next(n), tries+1 {
		cells, _ := b.cells(n)
		switch {
		case b.isRow(cells):
			return true
		case cells == nil && tries == 0 && b.isTitle(n):
		case cells == nil:
			// A damaged row or a line of log output may come first.
			return b.style.gap == 0 && b.isPlainRow(n+1) && (b.isPlainRow(n+2) || b.isPlainRow(n+3))
		case b.resemblesHeader(cells):
			return false
		case b.lacksItsValue(cells):
			return true
		case !isRuled && !b.hasGap(cells):
			return false
		}
	}
	return false
}

// shareKey reports whether two lines have their first "key=value" in common, and so are both records.
func shareKey(a, b string) bool {
	keyOf := func(line string) string {
		before, _, found := strings.Cut(line, "=")
		if !found {
			return ""
		}
		return before[strings.LastIndexByte(before, ' ')+1:]
	}
	return keyOf(a) != "" && keyOf(a) == keyOf(b) && strings.Count(a, "=") == strings.Count(b, "=")
}

// isBoxedTitle reports whether line n has a box of its own on top of a table, whose header is the next row.
func (b *block) isBoxedTitle(n int) bool {
	isRule := func(n int) bool { return grid.IsRule(b.doc.Line(n)) }
	if b.style != pipes || !isRule(n+1) || !isRule(n+3) || !isRule(n-1) {
		return false
	}
	title, _ := b.style.split(b.doc.Line(n))
	header, _ := b.style.split(b.doc.Line(n + 2))
	_, group := repetition(header)
	return figures(header) == 0 && group == 0 && slices.ContainsFunc(header, isMeasurement) &&
		len(nonBlank(header)) == len(header) && slices.ContainsFunc(title, literal.HasDigit)
}

// hasPlainRows reports whether two rows start at line n, of which one may be a run that failed.
func (b *block) hasPlainRows(n int) bool {
	plain, failed := 0, 0
	for ; plain < 2 && plain+failed < LookAhead; n++ {
		cells, _ := b.cells(n)
		switch {
		case b.isPlainRow(n):
			plain++
		case b.doc.IsFree(n) && b.lacksItsValue(cells):
			failed++
		default:
			return plain > 0 && failed > 0
		}
	}
	return plain > 0
}

// completeHeader takes in a second row of the header or a first column with no name, and returns
// the line of the first row. Line n is the first after the header.
func (b *block) completeHeader(n int) int {
	if b.listsTypes(n) || b.takeIndexNames(n) || b.joinsLineBelow(n) {
		b.end, n = n, b.next(n)
	}
	if b.end > b.line && b.takeIndexNames(n) {
		b.end, n = n, b.next(n)
	}
	first, _ := b.style.split(b.doc.Line(n))
	if below := b.next(n); below != 0 && figures(first) == 0 && b.style.gap == 0 {
		cells, _ := b.style.split(b.doc.Line(below))
		if figures(cells) > 0 && b.stack(first, len(cells)) {
			b.end, n, first = n, below, cells
		}
	}
	if b.lacksFirstName(n, first) {
		b.header = slices.Insert(b.header, 0, "")
		if b.style.gap > 0 {
			b.fields = slices.Insert(b.fields, 0, grid.Field{End: b.fields[0].Start - 1})
		}
	}
	return n
}

// lacksItsValue reports whether cells with no number are a run that gave none, under a header that
// names a measurement in its place.
func (b *block) lacksItsValue(cells []string) bool {
	if len(cells) != len(b.header) || slices.Contains(trimBlank(b.header)[1:], "") {
		return false
	}
	if b.style.separator == 0 && !slices.ContainsFunc(cells[1:], literal.IsStandIn) {
		return false
	}
	found := false
	for i := 1; i < len(cells); i++ {
		switch {
		case !literal.IsStandIn(cells[i]) && isMeasurement(cells[i]):
			return false // the better header
		case isMeasurement(b.header[i]):
			found = found || b.style.separator != 0 || literal.IsStandIn(cells[i])
		}
	}
	return found
}

// hasGap reports whether a named column after the first has a blank, or a word such as "timeout".
func (b *block) hasGap(cells []string) bool {
	for i := 1; i < len(cells); i++ {
		if literal.IsStandIn(cells[i]) || cells[i] == "" && b.header[i] != "" {
			return true
		}
	}
	return false
}

// isMeasurement reports whether a name is that of a metric.
func isMeasurement(name string) bool {
	m := dataset.MetricFromHeader(name)
	return m.Better != unit.Unknown || m.Unit.Known() || vocabulary.Centres.In(name)
}

// couldBeHeader allows numbers in a header only where they are settings, as in "threads 1 2 4".
func (b *block) couldBeHeader(isRuled bool, firstRow int) bool {
	isProse := b.style.gap == 1 && (isSentence(b.doc.Line(b.line)) || b.namesOneThing())
	if b.style != pipes && (isProse || slices.ContainsFunc(b.header, isNoName)) {
		return false
	}
	var settings []float64
	for _, cell := range b.header {
		f, ok := literal.Parse(cell, '.')
		switch {
		case ok && f.Unit == unit.Percent && vocabulary.IsPercentile(cell) && slices.ContainsFunc(b.header, isMeasurement):
			if strings.Contains(cell, ".") && !strings.HasPrefix(cell, "99.") {
				return false
			}
		case ok && (f.Unit == "" || unit.Parse(f.Unit).Known()):
			scale, _ := unit.Parse(f.Unit).To(unit.Parse(unit.Bytes))
			settings = append(settings, f.Value*cmp.Or(scale, 1))
		case !ok && literal.IsFigure(cell):
			return false
		}
	}
	switch {
	case len(settings) == 0, isRuled && b.style == pipes:
		return true
	case len(settings) == 1, len(settings) == 2 && !isRuled && b.header[0] != "":
		return false
	case !areSteps(settings):
		return false
	}
	below, _ := b.style.split(b.doc.Line(firstRow))
	if literal.IsFigure(b.header[0]) {
		// Nothing but sizes can head a file whose next line has nothing but fractions.
		isWhole := func(cell string) bool { return !strings.Contains(cell, ".") }
		isFirst := b.line == 1 && len(settings) == len(b.header) && !strings.Contains(b.doc.Line(1), ".")
		return isFirst && len(below) == len(b.header) && !slices.ContainsFunc(below, isWhole)
	}
	return len(below) > 0 && below[0] != b.header[0]
}

// namesOneThing knows a title such as "Bubble sort", which has as many words as the rows under it have cells.
func (b *block) namesOneThing() bool {
	last := len(b.header) - 1
	return last > 0 && vocabulary.Kinds.Names(b.header[last]) && !slices.ContainsFunc(b.header, isMeasurement) &&
		!vocabulary.Split(b.header[0]).NameSetting()
}

// areSteps reports whether numbers are whole and rising, and nearly all round.
func areSteps(values []float64) bool {
	round := 0
	for i, v := range values {
		if v != math.Trunc(v) || i > 0 && v <= values[i-1] {
			return false
		}
		if number.IsRound(v) {
			round++
		}
	}
	return 4*round >= 3*len(values)
}

// SentenceSpaces is how many spaces make a cell read as prose rather than as a name.
const SentenceSpaces = 8

// isNoName reports whether a cell is a scrap of prose or code, and so cannot name a column.
func isNoName(cell string) bool {
	switch {
	case cell == "=", cell == "-", strings.HasSuffix(cell, ","):
		return true
	case !strings.ContainsAny(cell, ";{}/ ()"):
		return false
	case strings.ContainsAny(cell, ";{}"), strings.Contains(cell, "//"):
		return true
	}
	isBalanced := strings.Count(cell, "(") == strings.Count(cell, ")")
	return !isBalanced || strings.Count(cell, " ") > SentenceSpaces || isSentence(cell)
}

func isSentence(text string) bool {
	return strings.Count(text, " ") >= 3 && strings.ContainsAny(text[len(text)-1:], ".:!?")
}

// couldBeChance reports whether running text might happen to look like this header and a row.
func (b *block) couldBeChance(isRuled bool) bool {
	line := b.doc.Line(b.line)
	switch {
	case isRuled:
		// A banner's last line is ruled too, and is seldom a row of words like this.
		return b.style.gap == 1 && slices.ContainsFunc(b.header, vocabulary.Connectives.Has) && !b.isPlainRow(b.next(b.line))
	case b.style.gap > 0:
		return b.style.gap == 1 || len(b.doc.Tables) > 0 || strings.Contains(line, ":")
	}
	return b.style == commas && strings.Contains(line, ", ") && strings.Count(line, " ") >= 2*len(b.header)
}

// lacksFirstName reports whether the rows start with a name that has no header above it.
func (b *block) lacksFirstName(n int, first []string) bool {
	if b.style.gap > 0 {
		fields := alignedFields(b.doc.Line(n), b.style.gap)
		return len(fields) == len(b.header)+1 && fields[0].End < b.fields[0].Start
	}
	if b.style == pipes || len(b.header) < 2 || len(first) != len(b.header)+1 || slices.Contains(first, "") {
		return false
	}
	// Between commas, the extra cell may be half of a decimal number, unless it is quoted as R writes it.
	if b.style == commas && !strings.HasPrefix(b.doc.Line(n), `"`) {
		return false
	}
	second, _ := b.style.split(b.doc.Line(b.next(n)))
	return len(second) == len(first)
}
